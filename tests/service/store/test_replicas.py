"""Any replica serves any request."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tapete_service.store.exports import _checksum
from tests.support.server import SeatClient, ok, problem
from tests.support.stores import on

pytestmark = pytest.mark.slow

HERO = {"id": "hero", "wild_card": True, "player": True, "bennies": 3}


def test_a_write_is_seen_at_once_by_the_other_replica(replicas):
    gm = replicas[0].open_table()
    for number in range(6):
        here, there = on(replicas[number % 2], gm), on(replicas[1 - number % 2], gm)
        ok(here.post("/characters", {"id": f"ork{number}"}), 201)
        assert len(ok(there.get())["characters"]) == number + 1


def test_racing_commands_all_land_one_after_another(replicas):
    gm = replicas[0].open_table(HERO)
    award = {"action": "award_bennies", "characters": ["hero"]}
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda n: ok(on(replicas[n % 2], gm).post("/rulings", award)), range(40)))
    assert sorted(answer["characters"]["hero"]["bennies"] for answer in answers) == list(range(4, 44))
    assert [event["seq"] for event in gm.events()] == list(range(1, ok(gm.get())["seq"] + 1))


def test_of_answers_that_race_across_replicas_one_wins(replicas):
    gm = replicas[0].open_table(HERO)
    (soak,) = ok(gm.post("/apply-damage", {"target": "hero", "damage": 9}))["decisions"]
    with ThreadPoolExecutor(8) as pool:
        path = f"/decisions/{soak['id']}"
        answers = list(pool.map(lambda n: on(replicas[n % 2], gm).post(path, {"option": "soak"}), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert ok(gm.get())["characters"]["hero"]["bennies"] == 2


def test_a_token_that_one_replica_revokes_fails_on_the_other_at_once(replicas):
    gm = replicas[0].open_table()
    player = on(replicas[1], gm.seat("Ana"))
    ok(player.post("/roll", {"notation": "d6"}, key="k"))
    ok(gm.request("DELETE", f"/seats/{player.id}"))
    problem(player.get(), 401, "unauthenticated")
    problem(player.post("/roll", {"notation": "d6"}, key="k"), 401, "unauthenticated")


def test_a_table_that_one_replica_deletes_is_gone_from_the_other(replicas):
    gm = replicas[0].open_table()
    ok(on(replicas[1], gm).get())
    assert gm.request("DELETE").status_code == 204
    problem(on(replicas[1], gm).post("/roll", {"notation": "d6"}), 401, "unauthenticated")


def test_an_export_moves_a_table_from_sqlite_to_postgresql(sqlite_replicas, postgresql_replicas):
    gm = sqlite_replicas[0].open_table(HERO)
    ok(gm.post("/apply-damage", {"target": "hero", "damage": 9}))
    restored = ok(postgresql_replicas[0].http.post("/v1/restore", json=ok(gm.get("/export"))), 201)
    moved = SeatClient(postgresql_replicas[1], restored["id"], "gm", restored["token"])
    assert (ok(moved.get()), moved.events()) == (ok(gm.get()), gm.events())


@pytest.mark.parametrize("seat", ["g\x00m", "g" * 10_000], ids=["null", "long"])
def test_an_export_with_a_seat_id_that_no_database_should_hold_is_refused(replicas, seat):
    export = ok(replicas[0].open_table().get("/export"))
    seated = next(event for event in export["events"] if event["type"] == "seat_set")
    seated["seat"] = seated["snapshot"]["id"] = seat
    export["sha256"] = _checksum(export["events"])
    problem(replicas[0].http.post("/v1/restore", json=export), 422, "invalid_export")

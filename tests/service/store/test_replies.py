"""Idempotency keys, and the tokens that pass through them."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy.exc import IntegrityError

from tapete_engine.referee.commands.rulings import SetCounter
from tapete_engine.referee.commands.table import OpenTable
from tapete_service.store.access import Credentials
from tapete_service.store.replies import Idempotency
from tapete_service.store.schema import METADATA
from tapete_service.store.submissions import Submission
from tapete_service.store.tables import Tables
from tests.support.programs import eventually
from tests.support.server import SeatClient, Server, ok, problem
from tests.support.stores import on, opened, sql, url_of

pytestmark = pytest.mark.slow

ROLL = {"notation": "10d1000"}
DAY = 86_400_000


def test_a_repeat_on_any_replica_gets_the_first_answer_and_does_nothing(replicas):
    gm = replicas[0].open_table()
    first = gm.post("/roll", ROLL, key="k")
    latest = ok(gm.post("/roll", ROLL))
    assert on(replicas[1], gm).post("/roll", ROLL, key="k").content == first.content
    assert ok(gm.get())["seq"] == latest["seq"]


def test_of_racing_repeats_one_is_carried_out_and_all_get_its_answer(replicas):
    gm = replicas[0].open_table()
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda n: ok(on(replicas[n % 2], gm).post("/roll", ROLL, key="k")), range(8)))
    assert answers == [answers[0]] * 8
    assert ok(gm.get())["seq"] == answers[0]["seq"]


def test_the_same_key_on_another_request_is_refused(replicas):
    gm = replicas[0].open_table({"id": "a"}, {"id": "b"})
    seq = ok(gm.request("DELETE", "/characters/a", key="k"))["seq"]
    problem(gm.request("DELETE", "/characters/b", key="k"), 422, "idempotency_key_reused")
    problem(gm.post("/roll", ROLL, key="k"), 422, "idempotency_key_reused")
    assert ok(gm.get())["seq"] == seq


def test_a_key_belongs_to_its_seat_and_table(replicas):
    gm, elsewhere = replicas[0].open_table(), replicas[0].open_table()
    player = gm.seat("Ana")
    answers = [ok(seat.post("/roll", ROLL, key="k")) for seat in (gm, player, elsewhere)]
    assert answers[0]["seq"] < answers[1]["seq"]
    assert ok(elsewhere.get())["seq"] == answers[2]["seq"] < answers[0]["seq"]
    assert ok(gm.post("/roll", ROLL, key="j", as_seat=player.id)) != ok(player.post("/roll", ROLL, key="j"))


def test_a_refused_request_does_not_use_its_key_up(replicas):
    gm, damage = replicas[0].open_table(), {"target": "ork", "damage": 1}
    problem(gm.post("/apply-damage", damage, key="k"), 404, "unknown_character")
    ok(gm.post("/characters", {"id": "ork"}), 201)
    ok(gm.post("/apply-damage", damage, key="k"))


def test_events_are_not_kept_if_their_reply_cannot_be(database_url):
    async def command_whose_reply_is_null(tables):
        table = await tables.open(OpenTable())
        credentials, command = Credentials(*table), SetCounter(action="set_counter", name="warp", value=1)
        before = await tables.visit(credentials, lambda visit: visit._state)
        with pytest.raises(IntegrityError):
            await tables.execute(Submission(credentials, command, lambda *_: None, Idempotency("k", "f")))
        assert await tables.visit(credentials, lambda visit: visit._state) == before
        assert sql(database_url, "SELECT max(seq) FROM events") == [(before.seq,)]

    with opened(database_url) as database:
        database.migrate()
        asyncio.run(command_whose_reply_is_null(Tables(database)))


def test_a_seats_token_is_repeated_to_its_issuer_and_stored_nowhere(replicas):
    gm = replicas[0].open_table()
    seated = ok(gm.post("/seats", {"name": "Ana"}, key="k"), 201)
    assert ok(on(replicas[1], gm).post("/seats", {"name": "Ana"}, key="k"), 201) == seated
    ok(SeatClient(gm.server, gm.table, seated["id"], seated["token"]).get())

    stored = str([sql(url_of(gm.server), f"SELECT * FROM {name}") for name in METADATA.tables])
    assert gm.table in stored
    for token in (gm.token, seated["token"]):
        assert token not in stored + replicas[0].log + replicas[1].log


def test_a_seats_token_is_replayed_to_no_other_caller(replicas):
    gm = replicas[0].open_table()
    other_gm, player = gm.seat("Bo", role="gm"), gm.seat("Cy")
    seated = ok(gm.post("/seats", {"name": "Ana"}, key="k"), 201)
    assert ok(other_gm.post("/seats", {"name": "Ana"}, key="k"), 201)["token"] != seated["token"]
    problem(player.post("/seats", {"name": "Ana"}, key="k"), 403, "gm_only")

    successor = SeatClient(gm.server, gm.table, "gm", ok(other_gm.post("/seats/gm/token"), 201)["token"])
    problem(gm.post("/seats", {"name": "Ana"}, key="k"), 401, "unauthenticated")
    problem(successor.post("/seats", {"name": "Ana"}, key="k"), 422, "idempotency_key_reused")


def test_a_key_lasts_seven_days_and_then_expires(replicas, tmp_path):
    gm, url, now = replicas[0].open_table(), url_of(replicas[0]), int(time.time() * 1000)
    kept, expired = (ok(gm.post("/roll", ROLL, key=key)) for key in ("kept", "expired"))
    for key, age in (("kept", 7 * DAY - 3_600_000), ("expired", 7 * DAY + 1)):
        sql(url, "UPDATE replies SET created_at = :at WHERE key = :key", at=now - age, key=key)
    sql(
        url,
        "WITH RECURSIVE many(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM many WHERE n < 1200) "
        "INSERT INTO replies SELECT :t, 'gm', CAST(n AS TEXT), '', '', 0 FROM many",
        t=gm.table,
    )
    with Server(tmp_path, database_url=url):
        eventually(lambda: sql(url, "SELECT key FROM replies WHERE table_id = :t", t=gm.table) == [("kept",)])
    assert ok(gm.post("/roll", ROLL, key="kept")) == kept
    assert ok(gm.post("/roll", ROLL, key="expired"))["seq"] > expired["seq"]

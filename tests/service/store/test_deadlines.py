import asyncio

import pytest

from tapete_service.store.tables import Tables
from tests.support.programs import eventually
from tests.support.server import Server, frames, ok
from tests.support.stores import on, opened, sql, url_of

pytestmark = pytest.mark.slow

HERO = {"id": "hero", "wild_card": True, "player": True, "bennies": 3}
ONE_SECOND = {"deadline_seconds": 1}


def awaiting_soak(server):
    gm = server.open_table(HERO, settings=ONE_SECOND)
    gm.seat("Ana", "hero")
    (soak,) = ok(gm.post("/apply-damage", {"target": "hero", "damage": 9}))["decisions"]
    assert soak["deadline"]
    return gm


def firings(gm):
    return [event for event in gm.events() if event.get("command") == "expire_deadlines"]


def assert_fired_once(gm):
    eventually(lambda: not ok(gm.get())["decisions"])
    hero = ok(gm.get())["characters"]["hero"]
    assert (len(firings(gm)), hero["wounds"], hero["bennies"]) == (1, 1, 3)
    assert sql(url_of(gm.server), "SELECT next_deadline FROM tables WHERE id = :t", t=gm.table) == [(None,)]


def test_a_deadline_that_two_replicas_watch_fires_once(replicas):
    for gm in [awaiting_soak(replicas[number % 2]) for number in range(6)]:
        assert_fired_once(gm)


def test_a_deadline_reaches_the_sockets_of_every_replica(replicas):
    gm = awaiting_soak(replicas[0])
    with gm.feed() as here, on(replicas[1], gm).feed() as there:
        heard = [
            next(it for it in frames(socket) if it.get("command") == "expire_deadlines") for socket in (here, there)
        ]
    assert heard == firings(gm) * 2


def test_a_turn_that_times_out_ends_once(replicas):
    gm = replicas[0].open_table(HERO, {"id": "ork"}, settings=ONE_SECOND)
    gm.seat("Ana", "hero")
    ok(gm.post("/encounters", {"combatants": ["hero", "ork"], "next_cards": ["AS", "2C"]}), 201)
    eventually(lambda: firings(gm))
    assert [event["characters"] for event in gm.events() if event["type"] == "turn_timed_out"] == [["hero"]]
    assert sql(url_of(gm.server), "SELECT next_deadline FROM tables WHERE id = :t", t=gm.table) == [(None,)]


def test_paused_deadlines_leave_nothing_to_fire(replicas):
    gm = replicas[0].open_table(HERO, settings={"deadline_seconds": 600})
    gm.seat("Ana", "hero")
    ok(gm.post("/apply-damage", {"target": "hero", "damage": 9}))
    due = "SELECT next_deadline FROM tables WHERE id = :t"
    assert sql(url_of(gm.server), due, t=gm.table) != [(None,)]
    ok(gm.request("PATCH", body={"settings": {"deadlines_paused": True}}))
    assert sql(url_of(gm.server), due, t=gm.table) == [(None,)]


def test_a_deadline_outlives_the_server_that_set_it_and_fires_once_however_many_race(database_url, tmp_path):
    async def race(stores):
        (table,) = await stores[0].overdue()
        await asyncio.gather(*(store.expire(table) for store in stores * 3))

    with Server(tmp_path, database_url=database_url, poll_seconds=3_600) as server:
        raced = awaiting_soak(server)
        with opened(database_url) as one, opened(database_url) as other:
            eventually(lambda: asyncio.run(Tables(one).overdue()))
            asyncio.run(race([Tables(one), Tables(other)]))
        assert_fired_once(raced)

        slept_through = awaiting_soak(server)
        server.settings["poll_seconds"] = 0.05
        server.restart_after_sigkill()
        assert_fired_once(slept_through)
        assert_fired_once(raced)

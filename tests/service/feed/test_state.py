"""State, agenda and words on the feed."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tapete_service.feed.frames import Close
from tests.support.cast import boss, hero, ork
from tests.support.mirror import EVERYTHING, canonical, mirror_of
from tests.support.server import backlog, frames, ok
from tests.support.sockets import until_closed
from tests.support.stores import on

pytestmark = pytest.mark.slow

ROLL = {"notation": "d6"}


def kinds(received):
    return ["event" if "seq" in frame else frame["type"] for frame in received]


def test_a_group_of_frames_comes_in_order_and_equals_the_routes(server):
    gm = server.open_table(hero(bennies=3))
    ana = gm.seat("Ana", "hero")
    with mirror_of(ana, **EVERYTHING) as mirror:
        assert list(dict.fromkeys(kinds(mirror.frames))) == ["event", "words", "state", "agenda", "synced", "caught_up"]
        assert mirror.table == ok(ana.get())
        hurt = ok(gm.post("/apply-damage", {"target": "hero", "damage": 14}))
        assert list(dict.fromkeys(kinds(mirror.through(hurt["seq"])))) == [
            "event",
            "words",
            "patch",
            "agenda",
            "synced",
        ]
        assert mirror.agenda == ok(ana.get("/agenda"))
        assert mirror.decision_words == ok(ana.get("/text/decisions", lang="es"))
        entries = [entry for frame in mirror.of_type("words") for entry in frame["entries"]]
        assert entries == ok(ana.get("/text/log", lang="es"))["entries"]


def test_a_patch_holds_only_what_changed_and_a_secret_sends_nothing(server):
    gm = server.open_table(hero("a~b", bennies=3), boss(hidden=True))
    with mirror_of(gm.seat("Ana"), state=True, events=False, synced=True) as mirror:
        assert kinds(mirror.frames) == ["state", "synced", "caught_up"]
        ok(gm.request("PATCH", "/characters/boss", {"name": "Traitor"}))
        ok(gm.request("PATCH", "/characters/a~b", {"gm_notes": "Doomed"}))
        seq = ok(gm.request("PATCH", "/characters/a~b", {"bennies": 1}))["seq"]
        assert mirror.through(seq) == [
            {"type": "patch", "as_of": seq, "ops": [{"op": "add", "path": "/characters/a~0b/bennies", "value": 1}]},
            {"type": "synced", "as_of": seq},
        ]


def test_a_followers_derived_values_are_patched_when_only_the_leader_changes(server):
    gm = server.open_table(hero(edges=["Command", "Hold the Line"]), ork(leaders={"hero": 2}))
    with mirror_of(gm, state=True, synced=True) as mirror:
        led = mirror.table["characters"]["ork"]["derived"]["toughness"]
        mirror.through(ok(gm.request("PATCH", "/characters/hero", {"edges": []}))["seq"])
        assert mirror.table["characters"]["ork"]["derived"]["toughness"] == led - 1


def test_a_socket_can_start_from_now(server):
    gm = server.open_table(hero())
    for wants in ({}, {"state": True}):
        with mirror_of(gm, after=None, **wants) as mirror:
            assert mirror.events == []
            rolled = ok(gm.post("/roll", ROLL))
            mirror.until(lambda frame, last=rolled["seq"]: frame.get("seq") == last)
            assert mirror.events == rolled["events"]


def test_sockets_that_join_during_racing_writes_miss_and_repeat_nothing(replicas):
    gm = replicas[0].open_table(hero())
    ana = gm.seat("Ana", "hero")

    def write(number):
        ok(on(replicas[number % 2], gm).post("/rulings", {"action": "set_counter", "name": f"c{number}", "value": 1}))

    def read(seat):
        with mirror_of(seat, state=True) as mirror:
            if "c59" not in mirror.table["counters"]:
                mirror.until(lambda _: "c59" in mirror.table["counters"])
            return mirror

    seats = [on(server, seat) for server in replicas for seat in (gm, ana)] * 2
    with ThreadPoolExecutor(4) as writers, ThreadPoolExecutor(len(seats)) as readers:
        writes, reads = [writers.submit(write, number) for number in range(59)], []
        for number, seat in enumerate(seats):
            writes[number * 7].result()
            reads.append(readers.submit(read, seat))
        for one in writes:
            one.result()
        write(59)
    for seat, reading in zip(seats, reads, strict=True):
        assert reading.result().events == seat.events()
        assert canonical(reading.result().table) == canonical(ok(seat.get()))


def test_a_replaced_token_gets_no_patch_of_what_follows(replicas):
    gm = replicas[0].open_table()
    ana = on(replicas[1], gm.seat("Ana"))
    with mirror_of(ana, state=True) as mirror:
        ok(gm.post(f"/seats/{ana.id}/token"), 201)
        ok(gm.post("/characters", hero()), 201)
        with pytest.raises(ConnectionClosed) as closed:
            mirror.until(lambda _: False)
    assert closed.value.rcvd.code == Close.UNAUTHENTICATED
    assert "hero" not in str(mirror.frames)


def test_a_deleted_table_closes_its_sockets(server):
    gm = server.open_table()
    with mirror_of(gm, state=True) as mirror:
        gm.request("DELETE")
        assert until_closed(mirror.socket)[1] == Close.UNAUTHENTICATED


def test_a_frame_after_the_first_gets_an_error_and_the_feed_goes_on(server):
    gm = server.open_table()
    with gm.feed(additional_headers={"Accept-Language": "es"}) as socket:
        backlog(socket)
        socket.send(json.dumps(ROLL))
        error = next(frame for frame in frames(socket) if frame["type"] != "heartbeat")
        assert (error["type"], error["code"]) == ("error", "unexpected_frame")
        assert "Envía las órdenes por HTTP" in error["detail"]
        rolled = ok(gm.post("/roll", ROLL))
        assert next(frame for frame in frames(socket) if "seq" in frame) == rolled["events"][0]

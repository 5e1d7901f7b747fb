import json
import socket as sockets
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, takewhile

import pytest
from websockets.sync.client import connect

from tapete_service.feed.frames import MAX_FRAME_BYTES, Close
from tests.support.programs import eventually
from tests.support.server import SeatClient, backlog, events_through, frames, ok
from tests.support.sockets import until_closed
from tests.support.stores import on

pytestmark = pytest.mark.slow

ROLL = {"notation": "d6"}
SECRET_ROLL = {**ROLL, "visibility": "gm"}


def test_the_backlog_starts_after_the_cursor_and_live_events_follow(replicas):
    gm = replicas[0].open_table({"id": "ork"})
    with on(replicas[1], gm).feed(after=2) as socket:
        assert backlog(socket) == gm.events(after=2)
        rolled = ok(gm.post("/roll", ROLL))
        assert events_through(socket, rolled["seq"]) == rolled["events"]


def test_readers_who_join_during_racing_writes_miss_and_repeat_nothing(replicas):
    gm = replicas[0].open_table()
    player = gm.seat("Ana")

    def write(number):
        ok(on(replicas[number % 2], gm).post("/roll", SECRET_ROLL if number % 3 else ROLL))

    def read(seat):
        with seat.feed() as socket:
            events = (frame for frame in frames(socket) if "seq" in frame)
            return list(takewhile(lambda event: event["type"] != "counter_set", events))

    seats = [on(server, seat) for server in replicas for seat in (gm, player)] * 3
    with ThreadPoolExecutor(6) as writers, ThreadPoolExecutor(len(seats)) as readers:
        writes, reads = [writers.submit(write, number) for number in range(240)], []
        for number, seat in enumerate(seats):
            writes[number * 18].result()
            reads.append(readers.submit(read, seat))
        for one in writes:
            one.result()
        ok(gm.post("/rulings", {"action": "set_counter", "name": "the end", "value": 1}))
    for seat, heard in zip(seats, reads, strict=True):
        assert heard.result() == seat.events()[:-1]
    assert len(player.events()) < len(gm.events())


def test_a_quiet_socket_gets_heartbeats_whose_cursor_moves_past_secrets(replicas):
    gm = replicas[0].open_table()
    with gm.seat("Ana").feed() as socket:
        backlog(socket)
        assert list(islice(frames(socket), 2)) == [{"type": "heartbeat", "next_after": ok(gm.get())["seq"]}] * 2
        seq = ok(gm.post("/roll", SECRET_ROLL))["seq"]
        assert next(it for it in frames(socket) if "seq" in it or it["next_after"] == seq)["type"] == "heartbeat"


def test_a_slow_reader_is_told_to_resume_and_holds_up_nobody(replicas):
    server = replicas[0]
    gm = server.open_table()
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4_096)
    narrow.connect(("127.0.0.1", server.port))
    closes = f'tapete_feed_closes_total{{code="{Close.RESUME.value}"}} 1.0'
    with gm.feed(sock=narrow, max_queue=1) as slow, gm.feed(max_queue=None) as quick:
        for batch in range(4):
            seq = ok(gm.post("/characters", {"id": f"ork{batch}", "notes": "x" * 10_000}, copies=100), 201)["seq"]
        assert events_through(quick, seq) == gm.events()
        eventually(lambda: closes in server.http.get("/metrics").text)
        heard, code = until_closed(slow)
    assert code == Close.RESUME
    assert heard[-1]["seq"] < seq
    with gm.feed(after=heard[-1]["seq"]) as resumed:
        assert heard + backlog(resumed) == gm.events()


@pytest.mark.parametrize(("method", "path"), [("DELETE", "/seats/{}"), ("POST", "/seats/{}/token")])
def test_revoking_or_reissuing_a_token_closes_its_sockets_on_every_replica(replicas, method, path):
    gm = replicas[0].open_table()
    player, bystander = gm.seat("Ana"), gm.seat("Bo")
    with player.feed() as here, on(replicas[1], player).feed() as there, bystander.feed() as other:
        for socket in (here, there, other):
            backlog(socket)
        assert gm.request(method, path.format(player.id)).is_success
        seq = ok(gm.post("/roll", ROLL))["seq"]
        assert until_closed(here) == until_closed(there) == ([], Close.UNAUTHENTICATED)
        assert events_through(other, seq)[-1]["seq"] == seq


def test_deleting_the_table_closes_its_sockets_on_every_replica(replicas):
    gm = replicas[0].open_table()
    with gm.feed() as here, on(replicas[1], gm).feed() as there:
        backlog(here), backlog(there)
        gm.request("DELETE")
        assert until_closed(here) == until_closed(there) == ([], Close.UNAUTHENTICATED)


def test_a_hello_that_will_not_do_gets_its_close_code_and_no_event(replicas):
    gm = replicas[0].open_table()
    player = gm.seat("Ana")
    for hello, code in (
        ("hello", Close.BAD_HELLO),
        (b"\xff", Close.BAD_HELLO),
        ('{"token": "\\ud800"}', Close.BAD_HELLO),
        (json.dumps({"token": gm.token, "after": -1}), Close.BAD_HELLO),
        (json.dumps({"token": gm.token, "after": 10**6}), Close.BAD_HELLO),
        (json.dumps({"token": gm.token, "é" * 300: 1}), Close.BAD_HELLO),
        (json.dumps({"token": replicas[0].open_table().token}), Close.UNAUTHENTICATED),
        (json.dumps({"token": player.token, "as_seat": "gm"}), Close.FORBIDDEN),
        ("x" * (MAX_FRAME_BYTES + 1), 1009),
    ):
        with gm.feed(hello=hello) as socket:
            assert until_closed(socket) == ([], code), hello


@pytest.mark.parametrize("table", ["0" * 20, "%00"])
def test_a_table_that_does_not_exist_looks_like_a_wrong_token(replicas, table):
    with SeatClient(replicas[0], table, "gm", "token").feed() as socket:
        assert until_closed(socket) == ([], Close.UNAUTHENTICATED)


def test_a_socket_that_never_says_hello_is_closed(sqlite_replicas):
    with connect(f"ws://127.0.0.1:{sqlite_replicas[0].port}/v1/tables/any/feed", proxy=None) as socket:
        assert until_closed(socket) == ([], Close.NO_HELLO)

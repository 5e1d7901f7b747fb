"""One event to 1,000 sockets, against socket.io: the time from its request to its last delivery.

Then one change as a patch, against the same change as an event, at a small table and at a large one.
"""

import json
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

from benchmarks import skirmish
from benchmarks.run import Run, milliseconds, ratio, resident_kilobytes
from tests.support.server import SeatClient, backlog, frames, ok

SOCKETS = 1_000
_GOAL_KILOBYTES = 50
_EVENTS_IN_A_TURN = 21
_SPECTATORS_SEATS = 20


def measure(run: Run) -> Iterator[str]:
    yield from _against_socket_io(run)
    yield from _patches(run)


def _a_patch(gm: SeatClient) -> Any:
    spectator = gm.seat("Audience", role="spectator")
    with spectator.feed(hello=json.dumps({"token": spectator.token, "state": True, "events": False})) as socket:
        backlog(socket)
        ok(gm.post("/rulings", {"action": "set_condition", "character": "ork-0", "condition": "prone"}))
        return next(frame for frame in frames(socket) if frame["type"] == "patch")


def _patches(run: Run) -> Iterator[str]:
    as_event = {"type": '"condition_', "hello": {"after": None}}
    as_patch = {"type": '"patch"', "hello": {"state": True, "events": False}}
    # By name: the characters at its table, its sockets, and what they ask for.
    audiences = {
        f"an event to {SOCKETS:,} sockets": (16, SOCKETS, as_event),
        f"a patch to {SOCKETS:,} sockets": (16, SOCKETS, as_patch),
        "a patch at a table of 16": (16, _SPECTATORS_SEATS, as_patch),
        "a patch at a table of 1,000": (1_000, _SPECTATORS_SEATS, as_patch),
    }
    with (
        run.server() as server,
        run.peers.run("socketio_server.cjs") as peer,
        run.peers.run("listeners.cjs") as listeners,
    ):

        def delivery(name: str, url: str, token: str, turns: Iterator[int]) -> float:
            def change() -> float:
                action = "end_condition" if next(turns) % 2 else "set_condition"
                body = {"action": action, "character": "ork-0", "condition": "prone"}
                return float(listeners.ask(audience=name, publish={"url": url, "body": body, "token": token}))

            return statistics.median(change() for _ in range(_EVENTS_IN_A_TURN))

        contenders: dict[str, Callable[[], float]] = {}
        for name, (characters, sockets, wants) in audiences.items():
            gm = skirmish.open_skirmish(server, characters)
            table = f"{server.url}/v1/tables/{gm.table}"
            seats = [gm.seat(f"Audience {number}", role="spectator") for number in range(_SPECTATORS_SEATS)]
            for seat in seats:
                hello = {"token": seat.token, **wants["hello"]}
                join = {**wants, "url": f"{table}/feed", "hello": hello, "sockets": sockets // len(seats)}
                listeners.ask(audience=name, join=join)
            contenders[name] = partial(delivery, name, f"{table}/rulings", gm.token, count())
        peer_url, sample = peer.ask(), _a_patch(skirmish.open_skirmish(server))
        join = {"url": f"{peer_url}/socket.io/?EIO=4&transport=websocket", "sockets": SOCKETS, "type": '"patch"'}
        listeners.ask(audience="socket.io", join=join)
        contenders[f"socket.io, that patch to {SOCKETS:,} sockets"] = lambda: statistics.median(
            listeners.ask(audience="socket.io", publish={"url": f"{peer_url}/publish", "body": sample})
            for _ in range(_EVENTS_IN_A_TURN)
        )
        times = run.in_turns(contenders)
    event, patch, small, large, theirs = times.values()
    yield from (f"{name}: {milliseconds(own)}" for name, own in times.items())
    yield f"a patch against socket.io: {ratio(patch, theirs, most=1.2)}"
    yield f"a patch against an event: {ratio(patch, event, most=1)}"
    yield f"a patch at a table of 1,000 against one of 16: {ratio(large, small, most=1.5)}"


def _against_socket_io(run: Run) -> Iterator[str]:
    with (
        run.server() as server,
        run.peers.run("socketio_server.cjs") as peer,
        run.peers.run("listeners.cjs") as listeners,
    ):
        gm = skirmish.open_skirmish(server)
        spectator = gm.seat("Audience", role="spectator")
        rolled = ok(gm.post("/roll", skirmish.TRAIT_ROLL))
        (event,) = spectator.events(after=rolled["events"][0]["seq"] - 1)
        table, peer_url = f"{server.url}/v1/tables/{gm.table}", peer.ask()
        audiences = {
            "Tapete": (server.process.pid, f"{table}/feed", {"token": spectator.token, "after": rolled["seq"]}),
            "socket.io": (peer.pid, f"{peer_url}/socket.io/?EIO=4&transport=websocket", None),
        }
        requests = {
            "Tapete": {"url": f"{table}/roll", "body": skirmish.TRAIT_ROLL, "token": gm.token},
            "socket.io": {"url": f"{peer_url}/publish", "body": event},
        }
        before = {name: resident_kilobytes(pid) for name, (pid, _, _) in audiences.items()}
        for name, (_, url, hello) in audiences.items():
            listeners.ask(audience=name, join={"url": url, "hello": hello, "sockets": SOCKETS, "type": event["type"]})

        def delivery(name: str) -> float:
            times = [listeners.ask(audience=name, publish=requests[name]) for _ in range(_EVENTS_IN_A_TURN)]
            return statistics.median(times)

        times = run.in_turns({name: lambda name=name: delivery(name) for name in audiences})
        each = {name: (resident_kilobytes(pid) - before[name]) / SOCKETS for name, (pid, _, _) in audiences.items()}
    for name in audiences:
        yield f"{name}: {milliseconds(times[name])}, {each[name]:.0f} KB a socket"
    yield f"time against socket.io: {ratio(times['Tapete'], times['socket.io'], most=1.5)}"
    yield f"goal {_GOAL_KILOBYTES} KB a socket or less: {'met' if each['Tapete'] <= _GOAL_KILOBYTES else 'MISSED'}"

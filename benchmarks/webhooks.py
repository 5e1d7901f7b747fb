"""How soon a webhook posts, and what hanging receivers cost the rest: `uv run python -m benchmarks.webhooks`."""

import argparse
import asyncio
import multiprocessing
import resource
import signal
import socket
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import NamedTuple

from benchmarks.run import milliseconds, ratio
from tests.support.programs import eventually
from tests.support.receivers import LOOPBACK, Inbox, Listener
from tests.support.server import SeatClient, Server, ok

GOAL_SECONDS, GOAL_RATIO = 1, 1.2
_ROLL = {"notation": "2d6"}
# Longer than the courier rests between looks, so that each roll finds it idle, as in a game.
_PAUSE_SECONDS = 0.12
_SHARE_HANGING = 0.8
_SECONDS_TO_CATCH_UP = 2


class Timed(NamedTuple):
    """Seconds from sending each command to its reply, and to its post."""

    commands: list[float]
    deliveries: list[float]
    commands_at_their_tables: list[float]
    """At a table of the crowd, whose own receiver hangs on one of the servers."""


def _hang(listening: socket.socket, held: "Synchronized[int]") -> None:
    """Reads every request and answers none. It has a process of its own, so that it does not slow the timing."""

    async def hold(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        held.value += 1
        await reader.read()
        held.value -= 1
        writer.close()

    async def serve() -> None:
        await (await asyncio.start_server(hold, sock=listening, backlog=4_096)).serve_forever()

    asyncio.run(serve())


def _time(inbox: Inbox, crowd: Iterator[SeatClient], rolls: int) -> Timed:
    timed = Timed([], [], [])
    for _ in range(rolls):
        gm, began = next(crowd), time.time()
        ok(gm.post("/roll", _ROLL))
        timed.commands_at_their_tables.append(time.time() - began)
        time.sleep(_PAUSE_SECONDS / 2)
        count, began = len(inbox.accepted), time.time()
        ok(inbox.seat.post("/roll", _ROLL))
        timed.commands.append(time.time() - began)
        time.sleep(_PAUSE_SECONDS)
        inbox.messages(count + 1)
        timed.deliveries.append(inbox.accepted[count].at - began)
    return timed


def _crowd(server: Server, url: str | None, tables: int) -> list[SeatClient]:
    def open_one(_: int) -> SeatClient:
        gm = server.open_table()
        if url:
            ok(gm.post("/webhooks", {"url": url}), 201)
        return gm

    with ThreadPoolExecutor(8) as pool:
        seats = list(pool.map(open_one, range(tables)))
        list(pool.map(lambda gm: ok(gm.post("/roll", _ROLL)), seats))
    return seats


def _retry_now(gm: SeatClient) -> None:
    (webhook,) = ok(gm.get("/webhooks"))["webhooks"]
    ok(gm.request("PATCH", f"/webhooks/{webhook['id']}", {"paused": False}))


def _keep_hanging(crowd: list[SeatClient], held: "Synchronized[int]") -> None:
    """Left alone they would back off for minutes, and the later rounds would be timed beside nothing."""
    if held.value < _SHARE_HANGING * len(crowd):
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(_retry_now, crowd))
        eventually(lambda: held.value >= _SHARE_HANGING * len(crowd))


def measure(tables: int, rounds: int, rolls: int) -> None:
    """Two servers take turns, each with a crowd. On one, its posts hang, time out and are tried again."""
    held = multiprocessing.Value("q", 0)
    with ExitStack() as running:
        listening = running.enter_context(socket.create_server(("127.0.0.1", 0)))
        hanging = multiprocessing.get_context("fork").Process(target=_hang, args=(listening, held), daemon=True)
        hanging.start()
        running.callback(hanging.kill)
        listener, sides = running.enter_context(Listener()), []
        for url in (None, f"http://127.0.0.1:{listening.getsockname()[1]}/"):
            folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="tapete-benchmark-")))
            server = running.enter_context(Server(folder, **LOOPBACK, log_level="warning", poll_seconds=1))
            inbox = Inbox(listener).hook(server.open_table())
            _time(inbox, cycle([server.open_table()]), 3)
            crowd = _crowd(server, url, tables)
            sides.append((inbox, cycle(crowd)))
        quiet, crowded, hung = [], [], []
        for _ in range(rounds):
            _keep_hanging(crowd, held)
            hung.append(held.value)
            crowded.append(_time(*sides[1], rolls))
            hung.append(held.value)
            # Or the other's retries would slow the yardstick too.
            server.process.send_signal(signal.SIGSTOP)
            try:
                quiet.append(_time(*sides[0], rolls))
            finally:
                server.process.send_signal(signal.SIGCONT)
            time.sleep(_SECONDS_TO_CATCH_UP)
    print(f"{tables} tables hang, with {min(hung)} to {max(hung)} posts open as their turns begin and end")
    for name, side in (("alone", quiet), ("beside them", crowded)):
        took = [seconds for one in side for seconds in one.deliveries]
        verdict = "met" if max(took) <= GOAL_SECONDS else "MISSED"
        print(f"delivery {name}: {milliseconds(took)}, slowest {max(took):.3f} s; goal {GOAL_SECONDS} s: {verdict}")
    for part in Timed._fields:
        beside, alone = ([statistics.median(getattr(one, part)) for one in side] for side in (crowded, quiet))
        against = f"{milliseconds(beside)} against {milliseconds(alone)}, {ratio(beside, alone, most=GOAL_RATIO)}"
        print(f"{part.replace('_', ' ')}: {against}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.webhooks", description=__doc__)
    parser.add_argument("--tables", type=int, default=1_000, help="whose receivers hang (default: 1000)")
    parser.add_argument("--rounds", type=int, default=7, help="turns that each server gets (default: 7)")
    parser.add_argument("--rolls", type=int, default=30, help="commands in a turn (default: 30)")
    given = parser.parse_args()
    # Each hanging post holds a socket at both ends.
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    measure(given.tables, given.rounds, given.rolls)


if __name__ == "__main__":
    main()

"""How soon a webhook posts, and what hanging receivers cost the rest: `uv run python -m benchmarks.webhooks`."""

import argparse
import asyncio
import multiprocessing
import resource
import socket
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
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


class Timed(NamedTuple):
    """Seconds from sending each command to its reply, and to its post."""

    commands: list[float]
    deliveries: list[float]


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


def _time(inbox: Inbox, rolls: int) -> Timed:
    timed = Timed([], [])
    for _ in range(rolls):
        count, began = len(inbox.accepted), time.time()
        ok(inbox.seat.post("/roll", _ROLL))
        timed.commands.append(time.time() - began)
        time.sleep(_PAUSE_SECONDS)
        inbox.messages(count + 1)
        timed.deliveries.append(inbox.accepted[count].at - began)
    return timed


def _crowd(server: Server, url: str, tables: int) -> None:
    def open_one(_: int) -> SeatClient:
        gm = server.open_table()
        ok(gm.post("/webhooks", {"url": url}), 201)
        return gm

    with ThreadPoolExecutor(8) as pool:
        seats = list(pool.map(open_one, range(tables)))
        list(pool.map(lambda gm: ok(gm.post("/roll", _ROLL)), seats))


def measure(tables: int, rounds: int, rolls: int) -> None:
    """Two servers take turns, and one has the crowd, whose posts time out and are tried again all the while."""
    held = multiprocessing.Value("q", 0)
    with ExitStack() as running:
        listening = running.enter_context(socket.create_server(("127.0.0.1", 0)))
        hanging = multiprocessing.get_context("fork").Process(target=_hang, args=(listening, held), daemon=True)
        hanging.start()
        running.callback(hanging.kill)
        listener, inboxes = running.enter_context(Listener()), []
        for _ in range(2):
            folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="tapete-benchmark-")))
            server = running.enter_context(Server(folder, **LOOPBACK, log_level="warning", poll_seconds=1))
            inboxes.append(Inbox(listener).hook(server.open_table()))
            _time(inboxes[-1], 3)
        _crowd(server, f"http://127.0.0.1:{listening.getsockname()[1]}/", tables)
        eventually(lambda: held.value)
        turns = [(held.value, *(_time(inbox, rolls) for inbox in inboxes)) for _ in range(rounds)]
    hung, quiet, crowded = zip(*turns, strict=True)
    print(f"{tables} tables hang, with {min(hung)} to {max(hung)} posts open as a round begins")
    for name, side in (("alone", quiet), ("beside them", crowded)):
        took = [seconds for one in side for seconds in one.deliveries]
        verdict = "met" if max(took) <= GOAL_SECONDS else "MISSED"
        print(f"delivery {name}: {milliseconds(took)}, slowest {max(took):.3f} s; goal {GOAL_SECONDS} s: {verdict}")
    for part in Timed._fields:
        beside, alone = ([statistics.median(getattr(one, part)) for one in side] for side in (crowded, quiet))
        print(f"{part}: {milliseconds(beside)} against {milliseconds(alone)}, {ratio(beside, alone, most=GOAL_RATIO)}")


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

"""What one client's worst does to another table: `uv run python -m benchmarks.neighbours`."""

import argparse
import json
import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from http.client import HTTPConnection
from itertools import cycle
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import NamedTuple

from websockets.sync.client import connect

from benchmarks import skirmish
from benchmarks.hogs import HOGS, Call, Hog
from tests.support.server import SeatClient, Server

GOAL = 10
_PAUSE_SECONDS = 0.005


class Probed(NamedTuple):
    """Times in milliseconds."""

    table: list[float]
    health: list[float]

    @property
    def p99(self) -> float:
        return statistics.quantiles(self.table, n=100, method="inclusive")[-1]


def _send(connection: HTTPConnection, call: Call) -> float:
    began = time.perf_counter()
    connection.request(
        call.method, call.path, call.body, {"Authorization": f"Bearer {call.token}"} if call.token else {}
    )
    response = connection.getresponse()
    body = response.read()
    if response.status not in call.statuses:
        raise RuntimeError(f"{call.method} {call.path} gave {response.status}: {body[:300]!r}")
    return 1000 * (time.perf_counter() - began)


def _read_feed(port: int, call: Call) -> None:
    with connect(f"ws://127.0.0.1:{port}{call.path}", proxy=None, max_size=None) as socket:
        socket.send(json.dumps({"token": call.token, "after": 0} | json.loads(call.body or "{}")))
        while "caught_up" not in str(socket.recv()):
            pass


def _hog(port: int, hog: Hog, answered: "Synchronized[int]") -> None:
    def keep_sending() -> None:
        connection = HTTPConnection("127.0.0.1", port)
        for call in cycle(hog.calls):
            _read_feed(port, call) if call.method == "FEED" else _send(connection, call)
            with answered.get_lock():
                answered.value += 1

    threads = ThreadPoolExecutor(hog.connections)
    failed, _ = wait([threads.submit(keep_sending) for _ in range(hog.connections)], return_when=FIRST_EXCEPTION)
    answered.value = -(10**9)
    failed.pop().result()


def _probe(gm: SeatClient, seconds: float) -> Probed:
    """A table that rolls and is read in turn, one request at a time."""
    connection, probed = HTTPConnection("127.0.0.1", gm.server.port), Probed([], [])
    roll = Call("POST", f"/v1/tables/{gm.table}/roll", json.dumps(skirmish.TRAIT_ROLL).encode(), gm.token)
    calls = [roll, Call("GET", f"/v1/tables/{gm.table}", None, gm.token)] * 5
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        for call in calls:
            probed.table.append(_send(connection, call))
            time.sleep(_PAUSE_SECONDS)
        probed.health.append(_send(connection, Call("GET", "/healthz")))
    connection.close()
    return probed


def _beside(name: str, folder: Path, seconds: float) -> str:
    """On a server of its own, which has not met the client before."""
    with Server(folder, log_level="warning", poll_seconds=1) as server:
        gm, hog = skirmish.open_skirmish(server), HOGS[name](server)
        _probe(gm, 0.3)
        quiet = _probe(gm, seconds / 3)
        answered = multiprocessing.Value("q", 0)
        client = multiprocessing.Process(target=_hog, args=(server.port, hog, answered))
        client.start()
        try:
            loaded = _probe(gm, seconds)
        finally:
            client.kill()
            client.join()
            # An orderly stop would first answer all that the client left waiting.
            server.process.kill()
    if (count := answered.get_obj().value) < 0:
        raise RuntimeError(f"the client of {name} failed")
    times = loaded.p99 / quiet.p99
    verdict = "met" if times < GOAL else "MISSED"
    return (
        f"{name}: p99 {loaded.p99:.0f} ms against {quiet.p99:.1f}, {times:.1f}×: {verdict}; "
        f"median {statistics.median(loaded.table):.1f} ms, slowest {max(loaded.table):.0f} ms of {len(loaded.table)}; "
        f"slowest /healthz {max(loaded.health):.0f} ms; the client got {count} answers"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.neighbours", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=HOGS, default=list(HOGS), help="what the client does")
    parser.add_argument("--seconds", type=float, default=5, help="how long it does each (default: 5)")
    given = parser.parse_args()
    for name in given.only:
        with tempfile.TemporaryDirectory(prefix="tapete-benchmark-") as folder:
            print(_beside(name, Path(folder), given.seconds), flush=True)


if __name__ == "__main__":
    main()

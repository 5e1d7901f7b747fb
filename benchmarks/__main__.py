"""Measures Tapete beside its peers: `uv run python -m benchmarks`. docs/performance.md has the method."""

import argparse
import platform
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import broadcast, cold, growth, memory, mob, notation, replicas, start_up, throughput, workers
from benchmarks.peers import Peers
from benchmarks.run import Run

PARTS: dict[str, Callable[[Run], Iterator[str]]] = {
    "throughput": throughput.measure,
    "broadcast": broadcast.measure,
    "notation": notation.measure,
    "growth": growth.measure,
    "mob": mob.measure,
    "replicas": replicas.measure,
    "workers": workers.measure,
    "cold": cold.measure,
    "start-up": start_up.measure,
    "memory": memory.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure Tapete beside its peers.")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--rounds", type=int, default=7, help="turns that each contender gets (default: 7)")
    parser.add_argument("--seconds", type=int, default=2, help="length of a turn (default: 2)")
    parser.add_argument("--tables", type=int, default=10_000, help="that `memory` stores (default: 10000)")
    parser.add_argument("--peers", type=Path, default=Path.home() / ".cache/tapete-peers", help="where they install")
    given = parser.parse_args()
    peers = Peers.installed(given.peers.absolute())
    print(f"Python {platform.python_version()} on {platform.platform()}; medians of {given.rounds} rounds")
    for name in given.only:
        print(f"\n{name}", flush=True)
        with tempfile.TemporaryDirectory(prefix="tapete-benchmark-") as folder:
            for line in PARTS[name](Run(peers, Path(folder), given.rounds, given.seconds, given.tables)):
                print(f"  {line}", flush=True)


main()

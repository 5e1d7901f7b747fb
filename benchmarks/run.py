"""What the parts of a run share: its length, its servers, and the way that contenders take turns."""

import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from benchmarks.peers import Peers
from tapete_service.settings import Settings
from tapete_service.store.database import Database
from tests.support.server import Server

_Result = TypeVar("_Result")

# The limiter counts as usual, but one address sends everything. No peer writes an access log, so neither does Tapete.
_SETTINGS = {"rate_limit": 10**9, "log_level": "warning", "poll_seconds": 1}


class Run(NamedTuple):
    peers: Peers
    folder: Path
    rounds: int
    seconds: int
    tables: int

    def server(self, **settings: Any) -> Server:
        return Server(Path(tempfile.mkdtemp(dir=self.folder)), **(_SETTINGS | settings))

    def in_turns(self, contenders: Mapping[str, Callable[[], _Result]]) -> dict[str, list[_Result]]:
        """Every contender once in each round, so that a busy machine slows all alike. The first round only warms up."""
        results: dict[str, list[_Result]] = {name: [] for name in contenders}
        for _ in range(self.rounds + 1):
            for name, contender in contenders.items():
                results[name].append(contender())
        return {name: own[1:] for name, own in results.items()}


def database_of(server: Server) -> Database:
    return Database(Settings(database_url=f"sqlite:///{server.folder}/tapete.db"))


def ratio(
    ours: Iterable[float], theirs: Iterable[float], *, least: float | None = None, most: float | None = None
) -> str:
    """The median of each round's ratio, their range, and whether the median meets its goal."""
    ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
    middle = statistics.median(ratios)
    found = f"{middle:.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"
    if least is not None:
        return f"{found}; goal {least:g}× or more: {'met' if middle >= least else 'MISSED'}"
    return found if most is None else f"{found}; goal {most:g}× or less: {'met' if middle <= most else 'MISSED'}"


def milliseconds(seconds: Sequence[float]) -> str:
    return f"{1000 * statistics.median(seconds):.2f} ms"


def processor_seconds(pid: int) -> float:
    """What the process has used so far, to the second."""
    used = subprocess.run(["ps", "-o", "time=", "-p", str(pid)], check=True, capture_output=True, text=True).stdout
    return sum(float(part) * 60**place for place, part in enumerate(reversed(used.split(":"))))


def resident_kilobytes(pid: int) -> int:
    return int(subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], check=True, capture_output=True).stdout)

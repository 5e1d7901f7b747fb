"""Sends requests over 32 connections, each of which waits for its reply before it sends the next."""

import statistics
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from benchmarks import skirmish
from benchmarks.peers import Program
from tests.support.server import SeatClient

CONNECTIONS = 32


class Target(NamedTuple):
    """What one connection sends: these bodies, round and round."""

    url: str
    bodies: Sequence[Any]
    token: str | None = None
    keyed: bool = False
    """Each request has an idempotency key of its own."""
    minimal: bool = False
    """Each asks for the minimal reply."""


class Load(NamedTuple):
    rate: float
    p99: float
    """In milliseconds."""


def at_table(seat: SeatClient, path: str, bodies: Sequence[Any], *, keyed: bool = False) -> Target:
    return Target(f"{seat.server.url}/v1/tables/{seat.table}{path}", bodies, seat.token, keyed)


def loading(generator: Program, seconds: int, *targets: Target) -> Callable[[], Load]:
    return lambda: _send(generator, targets, seconds=seconds)


def send_exactly(generator: Program, requests: int, *targets: Target) -> Load:
    return _send(generator, targets, requests=requests)


def attack_healed_orks(
    generator: Program, seconds: int, tables: Sequence[SeatClient], *, minimal: bool = False
) -> Load:
    for gm in tables:
        skirmish.heal(gm)
    targets = [at_table(gm, "/resolve-attack", skirmish.attacks())._replace(minimal=minimal) for gm in tables]
    return _send(generator, targets, seconds=seconds)


def _send(generator: Program, targets: Sequence[Target], **length: int) -> Load:
    """The connections are dealt out among the targets. Any reply but a 200 ends the run."""
    return Load(**generator.ask(targets=[target._asdict() for target in targets], connections=CONNECTIONS, **length))


def rates(loads: Sequence[Load]) -> list[float]:
    return [load.rate for load in loads]


def summary(loads: Sequence[Load]) -> str:
    return f"{statistics.median(rates(loads)):,.0f}/s, p99 {statistics.median(load.p99 for load in loads):.0f} ms"

"""How the cost of a command, and of a cold load, grows with the log and with the cast."""

import asyncio
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, cycle

from benchmarks import skirmish
from benchmarks.load import at_table, send_exactly
from benchmarks.peers import Program
from benchmarks.run import Run, database_of, milliseconds, ratio
from tapete_service.store.access import Credentials
from tapete_service.store.database import Database
from tapete_service.store.log import SNAPSHOT_EVERY
from tapete_service.store.tables import Tables
from tests.support.server import SeatClient, Server, ok

_COMMANDS_IN_A_TURN = 80
_LOADS_IN_A_TURN = 5


def _grown(server: Server, generator: Program, events: int) -> SeatClient:
    """Its log stops just short of a snapshot, which is the most that a cold load can have to replay."""
    gm = skirmish.open_skirmish(server)
    rolls = (events - 2 * SNAPSHOT_EVERY - ok(gm.get())["seq"]) // 2
    send_exactly(generator, rolls, at_table(gm, "/roll", [skirmish.TRAIT_ROLL]))
    # One at a time, since a snapshot is taken at the end of a group of commands.
    while ok(gm.post("/roll", skirmish.TRAIT_ROLL))["seq"] < events - 2:
        pass
    return gm


def _cold_load(database: Database, gm: SeatClient) -> float:
    async def load() -> float:
        began = time.perf_counter()
        await Tables(database).visit(Credentials(gm.table, gm.token), lambda visit: visit.seq)
        return time.perf_counter() - began

    return statistics.median(asyncio.run(load()) for _ in range(_LOADS_IN_A_TURN))


def seconds_answering(server: Server) -> float:
    """By the server's own metrics, since the client's work would hide a difference."""
    lines = server.http.get("/metrics").text.splitlines()
    sums = (line for line in lines if line.startswith("tapete_request_duration_seconds_sum") and "{table}" in line)
    return sum(float(line.rpartition(" ")[2]) for line in sums)


def _mean_seconds(server: Server, count: int, send: Callable[[], object]) -> float:
    before = seconds_answering(server)
    for _ in range(count):
        send()
    return (seconds_answering(server) - before) / count


def _attack(gm: SeatClient) -> float:
    skirmish.heal(gm)
    attacks = cycle(skirmish.attacks())
    return _mean_seconds(gm.server, _COMMANDS_IN_A_TURN, lambda: ok(gm.post("/resolve-attack", next(attacks))))


def _in_a_fight(server: Server, characters: int) -> Callable[[], float]:
    """Everyone is in it, in 16 groups that each have a card. The commands end turns, and so also deal rounds."""
    gm = skirmish.open_skirmish(server, 0)
    groups = [[f"ork-{group}-{n}" for n in range(characters // 16)] for group in range(16)]
    for ork in chain(*groups):
        ok(gm.post("/characters", {"id": ork, **skirmish.ORK}), 201)
    ok(gm.post("/encounters", {"combatants": [{"characters": group} for group in groups]}), 201)

    def end_turn() -> None:
        nonlocal encounter
        acting = next(one for one in encounter["combatants"] if one["id"] == encounter["acting"][-1])
        encounter = ok(gm.post("/actions", {"action": "end_turn", "character": acting["characters"][0]}))["encounter"]

    (encounter,) = ok(gm.get())["encounters"]
    return partial(_mean_seconds, server, _COMMANDS_IN_A_TURN, end_turn)


def measure(run: Run) -> Iterator[str]:
    with run.server() as server, run.peers.run("load.cjs") as generator, closing(database_of(server)) as database:
        long, *short = (_grown(server, generator, events) for events in (100_000, *[1_000] * (run.rounds + 1)))
        loads = run.in_turns({gm.table: partial(_cold_load, database, gm) for gm in (long, short[0])})
        # Attacks lengthen a log, so each round has a new short one.
        commands = run.in_turns({"long": partial(_attack, long), "short": lambda: _attack(short.pop())})
        casts = run.in_turns({str(size): partial(_attack, skirmish.open_skirmish(server, size)) for size in (160, 16)})
        fights = run.in_turns({str(size): _in_a_fight(server, size) for size in (160, 16)})
    for what, (large, small), goal in (
        ("an attack at 100,000 events, and at 1,000", commands.values(), 1.2),
        ("a cold load at 100,000 events, and at 1,000", loads.values(), 2),
        ("an attack with 160 characters, and with 16", casts.values(), 3),
        ("passing the turn in a fight of 160, and of 16", fights.values(), 3),
    ):
        yield f"{what}: {milliseconds(large)} and {milliseconds(small)}, {ratio(large, small, most=goal)}"

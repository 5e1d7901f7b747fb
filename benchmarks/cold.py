"""Attacks at tables that are not in memory, as play by post finds them, against the same tables in memory."""

import asyncio
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from benchmarks import skirmish
from benchmarks.load import CONNECTIONS, Load, at_table, rates, send_exactly, summary
from benchmarks.run import Run, database_of, ratio
from benchmarks.stock import copies_of, played_a_while
from tests.support.server import SeatClient, Server

_TABLES = 10 * CONNECTIONS
_ATTACKS_AT_A_TABLE = 2


def _tables_on(server: Server) -> list[SeatClient]:
    gm = played_a_while(skirmish.open_skirmish(server))
    with closing(database_of(server)) as database:
        tables = asyncio.run(copies_of(database, gm, _TABLES))
    return [SeatClient(server, table.id, "gm", table.token) for table in tables]


def measure(run: Run) -> Iterator[str]:
    """Two servers get the same requests. One keeps every table, and the other forgets each before its next turn."""
    with (
        run.server() as remembering,
        run.server(cached_tables=CONNECTIONS) as forgetting,
        run.peers.run("load.cjs") as generator,
    ):

        def attack(tables: list[SeatClient], pairs: Iterator[int]) -> Load:
            body = skirmish.attacks()[next(pairs) % skirmish.PAIRS]
            targets = [at_table(gm, "/resolve-attack", [body]) for gm in tables]
            return send_exactly(generator, _ATTACKS_AT_A_TABLE * len(targets), *targets)

        servers = {"in memory": remembering, "not in memory": forgetting}
        loads = run.in_turns(
            {name: partial(attack, _tables_on(one), iter(range(run.rounds + 1))) for name, one in servers.items()}
        )
    yield from (f"{name}: {summary(own)}" for name, own in loads.items())
    warm, cold = map(rates, loads.values())
    yield f"not in memory against in memory: {ratio(cold, warm, least=0.6)}"

"""Memory, and the cost of a table that is not in it, as 10,000 tables are used in turn."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing

from benchmarks import skirmish
from benchmarks.load import at_table, send_exactly, summary
from benchmarks.run import Run, database_of, resident_kilobytes
from benchmarks.stock import copies_of, played_a_while
from tapete_service.store.database import Database
from tapete_service.store.tables import NewTable, Tables
from tests.support.server import SeatClient, ok

_READINGS_IN_A_PASS = 5
_PASSES = 3


async def _seconds_to_poll(database: Database, tables: list[NewTable]) -> float:
    began = time.perf_counter()
    await Tables(database).heads([table.id for table in tables])
    return time.perf_counter() - began


def measure(run: Run) -> Iterator[str]:
    with run.server() as server, run.peers.run("load.cjs") as generator, closing(database_of(server)) as database:
        gm, attacks = played_a_while(skirmish.open_skirmish(server)), skirmish.attacks()
        events = ok(gm.get())["seq"]
        tables = asyncio.run(copies_of(database, gm, run.tables))
        stored = (server.folder / "tapete.db").stat().st_size
        seats = (SeatClient(server, table.id, "gm", table.token) for table in tables)
        targets = [at_table(seat, "/resolve-attack", attacks[1:2]) for seat in seats]
        yield f"at the start: {resident_kilobytes(server.process.pid) / 1024:.0f} MB"
        loads, at_once = [], run.tables // _READINGS_IN_A_PASS
        for number in range(1, _PASSES + 1):
            readings = []
            for start in range(0, _READINGS_IN_A_PASS * at_once, at_once):
                some = targets[start : start + at_once]
                loads.append(send_exactly(generator, len(some), *some))
                readings.append(f"{resident_kilobytes(server.process.pid) / 1024:.0f}")
            yield f"pass {number}, after each {at_once:,} tables: {', '.join(readings)} MB"
        yield f"attacks at tables that are not in memory: {summary(loads)}"
        grown = (server.folder / "tapete.db").stat().st_size - stored
        yield f"disk: {stored / run.tables / 1024:.0f} KB a table of {events} events"
        yield f"disk: {grown / run.tables / _PASSES / 1024:.1f} KB more for each attack, with no idempotency key"
        polled = min(asyncio.run(_seconds_to_poll(database, tables)) for _ in range(run.rounds))
        yield f"one poll of {run.tables:,} watched tables: {1000 * polled:.0f} ms"

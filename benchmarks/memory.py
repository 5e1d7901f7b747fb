"""Memory, and the cost of a table that is not in it, as 10,000 tables are used in turn."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing

from benchmarks import skirmish
from benchmarks.load import at_table, send_exactly, summary
from benchmarks.run import Run, database_of, resident_kilobytes
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState
from tapete_service.store.access import Credentials
from tapete_service.store.creation import whole_log
from tapete_service.store.database import Database
from tapete_service.store.log import SNAPSHOT_EVERY, Log
from tapete_service.store.tables import NewTable, Tables
from tests.support.server import SeatClient, ok

TABLES = 10_000
_BETWEEN_READINGS = 2_000
_PASSES = 3
# Halfway to the next snapshot, as the average table is.
_EVENTS = SNAPSHOT_EVERY * 3 // 2


async def _copies(database: Database, gm: SeatClient) -> list[NewTable]:
    tables = Tables(database)
    head = await tables.visit(Credentials(gm.table, gm.token), lambda it: it.seq)

    def read(log: Log) -> list[tuple[list[Event], TableState]]:
        return [
            (log.events(after, last), log.state_at(last))
            for after, last in ((0, SNAPSHOT_EVERY), (SNAPSHOT_EVERY, head))
        ]

    batches = await database.read(lambda connection: read(Log(connection, gm.table)))
    log = whole_log(batches)
    return [await tables.create(log) for _ in range(TABLES)]


async def _seconds_to_poll(database: Database, tables: list[NewTable]) -> float:
    began = time.perf_counter()
    await Tables(database).heads([table.id for table in tables])
    return time.perf_counter() - began


def measure(run: Run) -> Iterator[str]:
    with run.server() as server, run.peers.run("load.cjs") as generator, closing(database_of(server)) as database:
        gm, attacks = skirmish.open_skirmish(server), skirmish.attacks()
        while (events := ok(gm.post("/resolve-attack", attacks[0]))["seq"]) < _EVENTS:
            pass
        tables = asyncio.run(_copies(database, gm))
        stored = (server.folder / "tapete.db").stat().st_size
        seats = (SeatClient(server, table.id, "gm", table.token) for table in tables)
        targets = [at_table(seat, "/resolve-attack", attacks[1:2]) for seat in seats]
        yield f"at the start: {resident_kilobytes(server.process.pid) / 1024:.0f} MB"
        loads = []
        for number in range(1, _PASSES + 1):
            readings = []
            for start in range(0, TABLES, _BETWEEN_READINGS):
                some = targets[start : start + _BETWEEN_READINGS]
                loads.append(send_exactly(generator, len(some), *some))
                readings.append(f"{resident_kilobytes(server.process.pid) / 1024:.0f}")
            yield f"pass {number}, after each {_BETWEEN_READINGS:,} tables: {', '.join(readings)} MB"
        yield f"attacks at tables that are not in memory: {summary(loads)}"
        grown = (server.folder / "tapete.db").stat().st_size - stored
        yield f"disk: {stored / TABLES / 1024:.0f} KB a table of {events} events"
        yield f"disk: {grown / TABLES / _PASSES / 1024:.1f} KB more for each attack, with no idempotency key"
        polled = min(asyncio.run(_seconds_to_poll(database, tables)) for _ in range(run.rounds))
        yield f"one poll of {TABLES:,} watched tables: {1000 * polled:.0f} ms"

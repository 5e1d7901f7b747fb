"""Many tables with a past, written straight to the database."""

from benchmarks import skirmish
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState
from tapete_service.store.access import Credentials
from tapete_service.store.creation import whole_log
from tapete_service.store.database import Database
from tapete_service.store.log import SNAPSHOT_EVERY, Log
from tapete_service.store.tables import NewTable, Tables
from tests.support.server import SeatClient, ok

# Halfway to the next snapshot, as the average table is.
EVENTS = SNAPSHOT_EVERY * 3 // 2


def played_a_while(gm: SeatClient) -> SeatClient:
    while ok(gm.post("/resolve-attack", skirmish.attacks()[0]))["seq"] < EVENTS:
        pass
    return gm


async def copies_of(database: Database, gm: SeatClient, count: int) -> list[NewTable]:
    tables = Tables(database)
    head = await tables.visit(Credentials(gm.table, gm.token), lambda it: it.seq)

    def read(log: Log) -> list[tuple[list[Event], TableState]]:
        return [
            (log.events(after, last), log.state_at(last))
            for after, last in ((0, SNAPSHOT_EVERY), (SNAPSHOT_EVERY, head))
        ]

    batches = await database.read(lambda connection: read(Log(connection, gm.table)))
    log = whole_log(batches)
    return [await tables.create(log) for _ in range(count)]

"""What an operator does with access to the database and no token."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.exc import DBAPIError

from tapete_service.store.backends.base import UnusableDatabase
from tapete_service.store.backends.sqlite import Sqlite
from tapete_service.store.database import Database
from tapete_service.store.log import Log
from tapete_service.store.schema import TABLES


class Listed(NamedTuple):
    id: str
    created: datetime
    events: int
    gm_seats: tuple[str, ...]
    name: str


async def list_tables(database: Database) -> list[Listed]:
    """Oldest first. Each is read in a transaction of its own, so that there can be any number."""

    async def described(table: str, created_at: int, seq: int) -> Listed:
        state = await database.read(lambda connection: Log(connection, table).state_at(seq))
        gms = tuple(seat.id for seat in state.seats.values() if seat.is_gm)
        return Listed(table, datetime.fromtimestamp(created_at / 1000, UTC), seq, gms, state.name)

    def rows(connection: Connection) -> list[tuple[str, int, int]]:
        oldest_first = select(TABLES.c.id, TABLES.c.created_at, TABLES.c.seq).order_by(TABLES.c.created_at)
        finished = oldest_first.where(TABLES.c.seq > 0)
        return [(row.id, row.created_at, row.seq) for row in connection.execute(finished)]

    return [await described(*row) for row in await database.read(rows)]


def back_up(database: Database, file: Path) -> None:
    """A consistent copy, which may be taken while a server writes."""
    if not isinstance(database.backend, Sqlite):
        raise UnusableDatabase("this command copies SQLite; back PostgreSQL up with pg_dump")
    # It holds every table's secrets.
    file.touch(mode=0o600, exist_ok=False)
    try:
        with database.backend.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(file.absolute()),))
        # Older versions of SQLite do not sync the copy.
        with file.open("r+b") as copy:
            os.fsync(copy.fileno())
    except DBAPIError as error:
        file.unlink(missing_ok=True)
        raise OSError(str(error.orig)) from error

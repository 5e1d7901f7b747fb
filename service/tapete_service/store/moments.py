"""Keys that open one moment of one encounter, as a spectator saw it. They are sealed, and stored only if revoked."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from sqlalchemy import Connection, delete, exists, insert, select
from sqlalchemy.exc import IntegrityError

from tapete_engine.base.phrase import Phrase
from tapete_engine.referee.reader import Reader
from tapete_engine.table.seats import SPECTATOR
from tapete_engine.table.state import TableState
from tapete_service.errors import ServiceRefusal
from tapete_service.store.database import Database
from tapete_service.store.log import Log
from tapete_service.store.positions import Position
from tapete_service.store.schema import REVOKED_LINKS
from tapete_service.store.server_keys import server_key
from tapete_service.store.tables import Tables

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

_Result = TypeVar("_Result")


class Moment(NamedTuple):
    table: str
    encounter: str
    position: Position


async def _seal(database: Database) -> "Fernet":
    from cryptography.fernet import Fernet

    return Fernet(await server_key(database, "moments") + "=")


def _no_such_picture() -> ServiceRefusal:
    return ServiceRefusal("not_found", Phrase("This link opens no picture. It was revoked, or its table was deleted."))


async def key_to(database: Database, moment: Moment) -> str:
    fields = json.dumps([moment.table, moment.encounter, *moment.position, _now()], default=datetime.isoformat)
    return (await _seal(database)).encrypt(fields.encode()).decode().rstrip("=")


def _now() -> int:
    return time.time_ns() // 1_000


async def _opened(database: Database, key: str) -> tuple[Moment, int]:
    """With the time at which the key was made."""
    from cryptography.fernet import InvalidToken

    seal = await _seal(database)
    try:
        table, encounter, seq, at, made = json.loads(seal.decrypt(key.encode() + b"=" * (-len(key) % 4)))
    except InvalidToken:
        raise _no_such_picture() from None
    return Moment(table, encounter, Position(seq, datetime.fromisoformat(at) if at else None)), made


async def revoke(database: Database, table: str, key: str | None) -> None:
    """That key, or with none all that the table has had so far."""
    first, last = 0, _now()
    if key is not None:
        moment, first = await _opened(database, key)
        if moment.table != table:
            raise _no_such_picture()
        last = first

    def work(connection: Connection) -> None:
        row = REVOKED_LINKS.c
        connection.execute(
            delete(REVOKED_LINKS).where(row.table_id == table, row.made_from >= first, row.made_until <= last)
        )
        connection.execute(insert(REVOKED_LINKS), {"table_id": table, "made_from": first, "made_until": last})

    # The table may have been deleted meanwhile, which revokes them all.
    with suppress(IntegrityError):
        await database.write_table(table, work)


async def look_back(database: Database, tables: Tables, key: str, look: Callable[[Reader, str], _Result]) -> _Result:
    """`look` gets a spectator's reader of that moment, and the encounter's id."""
    (table, encounter, position), made = await _opened(database, key)
    row = REVOKED_LINKS.c
    revoked = select(exists().where(row.table_id == table, row.made_from <= made, row.made_until >= made))
    if await database.read(lambda connection: connection.scalar(revoked)):
        raise _no_such_picture()

    def then(now: TableState, log: Log, _: Position) -> _Result | None:
        if not log.has(position):
            return None
        return look(Reader(log.state_at(position.seq, now), SPECTATOR), encounter)

    if (seen := await tables.look_over(table, then)) is None:
        raise _no_such_picture()
    return seen

"""Keys that open one moment of one encounter, as a spectator saw it. They are sealed, and none is stored."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tapete_engine.base.phrase import Phrase
from tapete_engine.referee.reader import Reader
from tapete_engine.table.seats import SPECTATOR
from tapete_engine.table.state import TableState
from tapete_service.errors import ServiceRefusal
from tapete_service.store.database import Database
from tapete_service.store.log import Log
from tapete_service.store.positions import Position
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
    return ServiceRefusal("not_found", Phrase("This link opens no picture. Its table may have been deleted."))


async def key_to(database: Database, moment: Moment) -> str:
    fields = json.dumps([moment.table, moment.encounter, *moment.position], default=datetime.isoformat)
    return (await _seal(database)).encrypt(fields.encode()).decode().rstrip("=")


async def look_back(database: Database, tables: Tables, key: str, look: Callable[[Reader, str], _Result]) -> _Result:
    """`look` gets a spectator's reader of that moment, and the encounter's id."""
    from cryptography.fernet import InvalidToken

    seal = await _seal(database)
    try:
        table, encounter, seq, at = json.loads(seal.decrypt(key.encode() + b"=" * (-len(key) % 4)))
    except InvalidToken:
        raise _no_such_picture() from None

    def then(now: TableState, log: Log, _: Position) -> _Result | None:
        if not log.has(Position(seq, datetime.fromisoformat(at) if at else None)):
            return None
        return look(Reader(log.state_at(seq, now), SPECTATOR), encounter)

    if (seen := await tables.look_over(table, then)) is None:
        raise _no_such_picture()
    return seen

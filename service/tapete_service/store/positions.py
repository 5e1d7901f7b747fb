"""Places in a log. A failover or a restored backup can put another event at a `seq`, but not at the same time."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Text, bindparam, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from tapete_engine.table.event import Event
from tapete_service.store.schema import EVENTS, TABLES

# Every stored event has its time within these characters, so a large one is not fetched for it.
OPENING_LENGTH = 200
_TIME = re.compile('"at":"([^"]+)"')
_TABLES_AT_ONCE = 500


class Position(NamedTuple):
    """Logs of one table that have the same position are the same up to it."""

    seq: int
    at: datetime | None

    @classmethod
    def of(cls, event: Event) -> "Position":
        return cls(event.seq, event.at)

    @classmethod
    def stored(cls, seq: int, opening: str | None) -> "Position":
        time = _TIME.search(opening or "")
        return cls(seq, datetime.fromisoformat(time[1]) if time else None)


class _Opening(FunctionElement[str]):
    type = Text()
    inherit_cache = True


@compiles(_Opening)
def _first_characters(opening: _Opening, compiler: SQLCompiler, **options: Any) -> str:
    return f"substr({compiler.process(opening.clauses, **options)}, 1, {OPENING_LENGTH})"


@compiles(_Opening, "postgresql")
def _first_ascii_characters(opening: _Opening, compiler: SQLCompiler, **options: Any) -> str:
    """A database in SQL_ASCII counts bytes, and would refuse to send half a character."""
    return f"substring({_first_characters(opening, compiler, **options)} from '^[ -~]*')"


_OPENING = select(_Opening(EVENTS.c.body))
_OPENING_AT = _OPENING.where(EVENTS.c.table_id == bindparam("table"), EVENTS.c.seq == bindparam("seq"))
HEAD = (TABLES.c.seq, _OPENING.where(EVENTS.c.table_id == TABLES.c.id, EVENTS.c.seq == TABLES.c.seq).label("last"))
"""The columns that `Position.stored` makes a table's head of."""
_HEADS = select(TABLES.c.id, *HEAD).where(TABLES.c.seq > 0, TABLES.c.id.in_(bindparam("tables", expanding=True)))


def heads_of(connection: Connection, tables: Sequence[str]) -> dict[str, Position]:
    """For those of the tables that exist."""
    chunks = (tables[start : start + _TABLES_AT_ONCE] for start in range(0, len(tables), _TABLES_AT_ONCE))
    return {
        table: Position.stored(seq, opening)
        for chunk in chunks
        for table, seq, opening in connection.execute(_HEADS, {"tables": chunk}).all()
    }


def is_in_log(connection: Connection, table: str, position: Position) -> bool:
    opening = connection.scalar(_OPENING_AT, {"table": table, "seq": position.seq})
    return opening is not None and Position.stored(position.seq, opening) == position

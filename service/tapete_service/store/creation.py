"""Stores a new table. A long log goes in several transactions, so that other tables' commands get in between.

Until the last of them the table has no token and its `seq` is 0, so nobody can reach it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, Table, delete, insert, select, update

from tapete_engine.referee.events import FORMAT
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState
from tapete_service.errors import ServiceRefusal
from tapete_service.store.appender import entry_of, next_deadline_of
from tapete_service.store.database import Database
from tapete_service.store.log import milliseconds
from tapete_service.store.rows import insert_rows
from tapete_service.store.schema import EVENTS, SNAPSHOTS, TABLES
from tapete_service.store.tokens import set_token

_CHARACTERS_AT_ONCE = 200_000
_Piece = dict[Table, list[tuple[int, str]]]


class WholeLog(NamedTuple):
    """All that is stored of a table, ready to be written."""

    events: list[str]
    snapshots: dict[int, str]
    next_deadline: int | None
    gm: str


def whole_log(batches: Iterable[tuple[Sequence[Event], TableState]]) -> WholeLog:
    """From its events, in batches that each come with the state that they lead to."""
    bodies, snapshots, state = list[str](), dict[int, str](), TableState()
    for events, state in batches:
        entry = entry_of("", events, state)
        bodies += (body for *_, body in entry.rows)
        if entry.snapshot:
            snapshots[state.seq] = entry.snapshot
    gm = next(seat.id for seat in state.seats.values() if seat.is_gm)
    return WholeLog(bodies, snapshots, next_deadline_of(state), gm)


async def create_table(database: Database, table: str, token: str, log: WholeLog) -> None:
    def write(piece: _Piece, connection: Connection, *, first: bool, last: bool) -> None:
        if first:
            connection.execute(insert(TABLES), {"id": table, "seq": 0, "created_at": milliseconds(datetime.now(UTC))})
        for place, texts in piece.items():
            insert_rows(connection, place, [(table, seq, FORMAT, text) for seq, text in texts])
        if last:
            head = {"seq": len(log.events), "next_deadline": log.next_deadline}
            connection.execute(update(TABLES).where(TABLES.c.id == table), head)
            set_token(connection, table, log.gm, token)

    pieces = _in_pieces(log)
    piece, first = next(pieces), True
    try:
        for following in pieces:
            await database.write(partial(write, piece, first=first, last=False))
            piece, first = following, False
        await database.write(partial(write, piece, first=first, last=True))
    except ServiceRefusal:
        # The space is wanted back at once if the disk is full. If the database is away, the sweep does this later.
        if not first:
            with suppress(ServiceRefusal):
                await database.write(partial(forget_unfinished, table))
        raise


def unfinished_before(time: datetime, connection: Connection) -> Sequence[str]:
    return connection.scalars(
        select(TABLES.c.id).where(TABLES.c.seq == 0, TABLES.c.created_at < milliseconds(time))
    ).all()


def forget_unfinished(table: str, connection: Connection) -> None:
    connection.execute(delete(TABLES).where(TABLES.c.id == table, TABLES.c.seq == 0))


def _in_pieces(log: WholeLog) -> Iterator[_Piece]:
    piece: _Piece = {}
    size = 0
    for place, texts in ((EVENTS, enumerate(log.events, 1)), (SNAPSHOTS, log.snapshots.items())):
        for seq, text in texts:
            if size and size + len(text) > _CHARACTERS_AT_ONCE:
                yield piece
                piece, size = {}, 0
            piece.setdefault(place, []).append((seq, text))
            size += len(text)
    yield piece

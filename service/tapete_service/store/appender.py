"""Appends events to the tables' logs, and keeps their heads and snapshots."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from tapete_engine.referee.commands.decisions import next_deadline
from tapete_engine.referee.events import FORMAT, dump_event
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState
from tapete_service.store.log import SNAPSHOT_EVERY, milliseconds
from tapete_service.store.positions import Position
from tapete_service.store.rows import insert_rows
from tapete_service.store.schema import EVENTS, SNAPSHOTS, TABLES

# Of older snapshots, which only an undo reads, one is kept for this many events.
SNAPSHOT_KEPT_EVERY = 500
_SAVE_SNAPSHOT = insert(SNAPSHOTS)
_SINCE = (SNAPSHOTS.c.table_id == bindparam("table"), SNAPSHOTS.c.seq >= bindparam("since"))
_FIRST_SINCE = select(func.min(SNAPSHOTS.c.seq)).where(*_SINCE).correlate(None).scalar_subquery()
_THIN_SNAPSHOTS = delete(SNAPSHOTS).where(*_SINCE, SNAPSHOTS.c.seq > _FIRST_SINCE)
_MOVE_HEAD = update(TABLES).where(TABLES.c.id == bindparam("table"))


class Appended(NamedTuple):
    """What one command added to a log."""

    table: str
    after: Position
    events: Sequence[Event]
    state: TableState

    @property
    def head(self) -> Position:
        return Position.of(self.events[-1]) if self.events else self.after


class Appender:
    """Gathers events for any number of tables, and writes them together."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: list[tuple[str, int, int, str]] = []
        self._moves: dict[str, tuple[int, TableState]] = {}
        """By table, its stored head and its state now."""

    def add(self, table: str, events: Sequence[Event], state: TableState) -> None:
        """`state` is the one that the events lead to."""
        self._rows += [(table, event.seq, FORMAT, dump_event(event)) for event in events]
        self._moves[table] = (self._moves[table][0] if table in self._moves else state.seq - len(events), state)

    def write(self) -> None:
        if not self._rows:
            return
        insert_rows(self._connection, EVENTS, self._rows)
        self._connection.execute(_MOVE_HEAD, [_head(table, state) for table, (_, state) in self._moves.items()])
        for table, (was, state) in self._moves.items():
            if state.seq // SNAPSHOT_EVERY > was // SNAPSHOT_EVERY:
                self._connection.execute(_THIN_SNAPSHOTS, {"table": table, "since": was - was % SNAPSHOT_KEPT_EVERY})
                snapshot = {"table_id": table, "seq": state.seq, "format": FORMAT, "state": state.model_dump_json()}
                self._connection.execute(_SAVE_SNAPSHOT, snapshot)
        self._rows, self._moves = [], {}


def append(connection: Connection, table: str, events: Sequence[Event], state: TableState) -> None:
    appender = Appender(connection)
    appender.add(table, events, state)
    appender.write()


def _head(table: str, state: TableState) -> dict[str, Any]:
    due = next_deadline(state)
    return {"table": table, "seq": state.seq, "next_deadline": milliseconds(due) + 1 if due else None}

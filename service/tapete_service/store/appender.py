"""Appends events to the tables' logs, and keeps their heads and snapshots."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from tapete_engine.referee.commands.decisions import next_deadline
from tapete_engine.referee.events import FORMAT, dump_event
from tapete_engine.referee.snapshots import dump_snapshot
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


class Appended(NamedTuple):
    """What one command added to a log."""

    table: str
    after: Position
    events: Sequence[Event]
    state: TableState

    @property
    def head(self) -> Position:
        return Position.of(self.events[-1]) if self.events else self.after


class Entry(NamedTuple):
    """Events as they are stored, with the snapshot that is due after them, if any."""

    table: str
    rows: list[tuple[str, int, int, str]]
    state: TableState
    snapshot: str | None

    @property
    def characters(self) -> int:
        return sum([len(body) for *_, body in self.rows])


def entry_of(table: str, events: Sequence[Event], state: TableState, stored: Sequence[str] = ()) -> Entry:
    """`state` is the one that the events lead to. `stored` has their JSON, if that is already made."""
    is_due = state.seq // SNAPSHOT_EVERY > (state.seq - len(events)) // SNAPSHOT_EVERY
    bodies = zip(events, stored or map(dump_event, events), strict=True)
    rows = [(table, event.seq, FORMAT, body) for event, body in bodies]
    return Entry(table, rows, state, dump_snapshot(state) if is_due else None)


class Appender:
    """Gathers entries for any number of tables, and writes them together."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._entries: list[Entry] = []

    def add(self, entry: Entry) -> None:
        if entry.rows:
            self._entries.append(entry)

    def write(self) -> None:
        if not self._entries:
            return
        insert_rows(self._connection, EVENTS, [row for entry in self._entries for row in entry.rows])
        states = {entry.table: entry.state for entry in self._entries}
        # The events' foreign key has just shown that each of these rows exists.
        heads = [(table, state.seq, next_deadline_of(state), 0) for table, state in states.items()]
        insert_rows(self._connection, TABLES, heads, updating=("seq", "next_deadline"))
        for table, rows, state, snapshot in self._entries:
            if snapshot:
                was = state.seq - len(rows)
                self._connection.execute(_THIN_SNAPSHOTS, {"table": table, "since": was - was % SNAPSHOT_KEPT_EVERY})
                values = {"table_id": table, "seq": state.seq, "format": FORMAT, "state": snapshot}
                self._connection.execute(_SAVE_SNAPSHOT, values)
        self._entries = []


def append(connection: Connection, entry: Entry) -> None:
    appender = Appender(connection)
    appender.add(entry)
    appender.write()


def next_deadline_of(state: TableState) -> int | None:
    due = next_deadline(state)
    return milliseconds(due) + 1 if due else None

"""Reads one table's log, and replays it into a state."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import chain

from sqlalchemy import Connection, Row, bindparam, select

from tapete_engine.referee.events import EVENT_TYPES, FORMAT, dump_event, load_event
from tapete_engine.referee.snapshots import load_snapshot
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState
from tapete_service.store.positions import Position, is_in_log
from tapete_service.store.recent import Recent
from tapete_service.store.room import export_bytes
from tapete_service.store.schema import EVENTS, SNAPSHOTS
from tapete_service.workload import TooSlow

_log = logging.getLogger(__name__)

# Loading a table replays no more than this, however long its log is.
SNAPSHOT_EVERY = 100
_PARSED_IN_A_HURRY = 300_000
# How the stored events begin that change no state. They are most of a log, and a replay need not parse them.
_ONLY_TELLING = frozenset(f'{{"type":"{name}"' for name, kind in EVENT_TYPES.items() if kind.apply is Event.apply)

_READ = (
    select(EVENTS.c.body, EVENTS.c.format)
    .where(EVENTS.c.table_id == bindparam("table"), EVENTS.c.seq.between(bindparam("first"), bindparam("last")))
    .order_by(EVENTS.c.seq)
)
_LATEST_SNAPSHOT = (
    select(SNAPSHOTS.c.state)
    .where(
        SNAPSHOTS.c.table_id == bindparam("table"), SNAPSHOTS.c.seq <= bindparam("seq"), SNAPSHOTS.c.format == FORMAT
    )
    .order_by(SNAPSHOTS.c.seq.desc())
    .limit(1)
)


def milliseconds(time: datetime) -> int:
    return int(time.timestamp() * 1000)


class ParsedEvents(Recent[Event]):
    """Spares readers of the same events from parsing them again. The stored text is the key, so none can go stale."""

    def load(self, body: str, version: int) -> Event:
        if (event := self.get((body, version))) is None:
            event = load_event(body, version)
            self.put((body, version), event, len(body))
        return event


class Log:
    def __init__(
        self,
        connection: Connection,
        table: str,
        load: Callable[[str, int], Event] = load_event,
        *,
        hurried: bool = False,
    ) -> None:
        """Where others wait for it, it is `hurried`, and gives up before it parses much."""
        self._connection = connection
        self._table = table
        self._load = load
        self._hurried = hurried
        self.characters_read = 0

    def has(self, position: Position) -> bool:
        return is_in_log(self._connection, self._table, position)

    def events(self, after: int, last: int) -> list[Event]:
        return [self._load(body, version) for body, version in self._rows(after, last)]

    def texts(self, last: int) -> list[str]:
        """All up to that event, in the current format. Other threads get a turn between its reads."""
        stretches = (self._rows(after, min(last, after + SNAPSHOT_EVERY)) for after in range(0, last, SNAPSHOT_EVERY))
        return [
            body if version == FORMAT else dump_event(load_event(body, version))
            for body, version in chain.from_iterable(stretches)
        ]

    def export_bytes(self) -> int:
        return export_bytes(self._connection, self._table)

    def event(self, seq: int) -> Event:
        return self.events(seq - 1, seq)[0]

    def state_at(self, seq: int, known: TableState | None = None) -> TableState:
        """From a state already in hand if it is recent, and otherwise from the nearest snapshot."""
        if known is None or not 0 <= seq - known.seq <= SNAPSHOT_EVERY:
            known = self.snapshot(seq)
        return known if known.seq == seq else self._replayed(known, seq)

    def snapshot(self, seq: int) -> TableState:
        """The latest one up to that event."""
        stored = self._connection.scalar(_LATEST_SNAPSHOT, {"table": self._table, "seq": seq})
        self._before_parsing(len(stored or ""))
        try:
            return load_snapshot(stored) if stored else TableState()
        except ValueError:
            _log.warning("A snapshot of table %s cannot be read, so its whole log is replayed", self._table)
            return TableState()

    def _replayed(self, state: TableState, last: int) -> TableState:
        rows = self._rows(state.seq, last)
        reached = state.seq + len(rows)
        for body, version in rows:
            if version != FORMAT or body[: body.find(",")] not in _ONLY_TELLING:
                state = self._load(body, version).apply(state)
        return state.but(seq=reached)

    def _rows(self, after: int, last: int) -> Sequence[Row[str, int]]:
        # All at once: a cursor that an error left half read would keep its SQLite connection on an old snapshot.
        rows = self._connection.execute(_READ, {"table": self._table, "first": after + 1, "last": last}).all()
        self.characters_read += sum(len(body) for body, _ in rows)
        self._before_parsing(self.characters_read)
        return rows

    def _before_parsing(self, characters: int) -> None:
        if self._hurried and characters > _PARSED_IN_A_HURRY:
            raise TooSlow

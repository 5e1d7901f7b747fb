"""The frames that tell each stream of one stretch of the log. What seats have in common is worked out once."""

from collections.abc import Hashable, Iterator

from starlette.types import Message

from tapete_engine.referee.patches import Patches
from tapete_engine.referee.showcase import Showcase
from tapete_engine.referee.views import view_event
from tapete_engine.table.event import Event
from tapete_engine.table.events.table import SeatSet
from tapete_engine.table.state import TableState
from tapete_service.feed.channel import Entry
from tapete_service.feed.entries import entries_of
from tapete_service.feed.frames import Patch, Words, frame_of
from tapete_service.feed.stream import Stream
from tapete_service.store.log import Log
from tapete_service.store.positions import Position
from tapete_service.store.visit import Visit
from tapete_service.text import Style
from tapete_service.text.narration import by_action


class News:
    """It reads the log, and so works only inside the transaction that `log` belongs to."""

    def __init__(
        self, before: TableState, after: TableState, log: Log, head: Position, showcase: Showcase | None
    ) -> None:
        """`showcase` is that of `before`, if any stream wants patches."""
        self._before, self._after, self._log, self._head = before, after, log, head
        self._entries = [Entry(event) for event in log.events(before.seq, after.seq)]
        self.showcase = showcase and Showcase(after, showcase)
        self._patches = Patches(showcase, self.showcase) if showcase and self.showcase else None
        self._shared: dict[Hashable, list[Message]] = {}

    def tell(self, stream: Stream) -> tuple[list[Message], bool]:
        """Its events, words and patch, and whether its seat could see any of the events."""
        wants, seen = stream.wants, list(self._seen_by(stream.seat_id))
        frames = [entry.frame_of(event) for entry, event in seen] if wants.events else []
        if wants.words and seen:
            frames += self._words(stream.seat_id, [event for _, event in seen], wants.words)
        if wants.state and self._patches and (operations := self._patches.for_seat(stream.seat_id)):
            if (key := id(operations)) not in self._shared:
                self._shared[key] = [frame_of(Patch, as_of=self._head.seq, ops=operations)]
            frames += self._shared[key]
        return frames, bool(seen)

    def _seen_by(self, seat_id: str) -> Iterator[tuple[Entry, Event]]:
        seat = self._before.seats[seat_id]
        for entry in self._entries:
            if isinstance(entry.event, SeatSet) and entry.event.seat == seat_id:
                seat = entry.event.snapshot
            if seen := view_event(entry.event, seat):
                yield entry, seen

    def _words(self, seat_id: str, events: list[Event], style: Style) -> list[Message]:
        seat = self._after.seats[seat_id]
        # Those who run nobody differ only in the whispers that they hear.
        key = (seat.id if seat.role == "player" else seat.role, style, *(event.seq for event in events))
        if key not in self._shared:
            entries = list(entries_of(Visit(self._after, seat, self._log, self._head), by_action(events), style))
            self._shared[key] = [frame_of(Words, as_of=self._head.seq, entries=entries)] if entries else []
        return self._shared[key]

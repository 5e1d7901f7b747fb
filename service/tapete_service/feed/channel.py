"""One watched table: the tail of its log, and the sockets that have caught up with it."""

import asyncio
from collections import deque
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from itertools import count, islice
from typing import Protocol

from starlette.types import Message

from tapete_engine.referee.views import view_event
from tapete_engine.table.event import Event
from tapete_engine.table.events.table import SeatRevoked, SeatSet
from tapete_engine.table.seats import Seat
from tapete_service.feed.fanout import Fanout, text_frame
from tapete_service.store.positions import Position

TAIL = 512
_SERIALS = count()


class Entry:
    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def _whole(self) -> Message:
        return text_frame(self.event.model_dump_json())

    def frame_for(self, seat: Seat) -> Message | None:
        seen = view_event(self.event, seat)
        return self.frame_of(seen) if seen else None

    def frame_of(self, seen: Event) -> Message:
        return self._whole if seen is self.event else text_frame(seen.model_dump_json())


class Watcher(Protocol):
    """Follows the same table for other sockets, and no further than the channel."""

    def advance(self) -> None: ...

    def release_all(self) -> None: ...


class Channel(Fanout):
    """Its head is a `seq`. A socket that is further back than its tail pulls from the log."""

    def __init__(self, head: int, at: datetime | None = None) -> None:
        super().__init__(head)
        self._at = at
        self.serial = next(_SERIALS)
        self.lost = False
        """The log no longer has what was sent, so the channel is of no more use."""
        self.reading_back = asyncio.Lock()
        self.readers = 0
        self.roster = 0
        """Rises whenever a seat may have changed, so that sockets check their tokens again."""
        self._tail: deque[Entry] = deque(maxlen=TAIL)
        self.watchers: list[Watcher] = []

    @property
    def position(self) -> Position:
        return Position(self.head, self._at)

    def after(self, cursor: int) -> list[Entry] | None:
        """None when the cursor is further back than the tail reaches."""
        behind = self.head - cursor
        return None if behind > len(self._tail) else list(islice(reversed(self._tail), behind))[::-1]

    def frames_after(self, cursor: int, seat: Seat) -> list[tuple[int, Message]] | None:
        if (entries := self.after(cursor)) is None:
            return None
        return [(one.event.seq, frame) for one in entries if (frame := one.frame_for(seat))]

    def extend(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.seq == self.head + 1:
                self._tail.append(Entry(event))
                self.head, self._at = event.seq, event.at
                if isinstance(event, SeatSet | SeatRevoked):
                    # What came before is for the seats as they were, and sockets are about to read them as they are.
                    self._tail.clear()
                    self.recheck_seats()
        self.send_news()
        for watcher in self.watchers:
            watcher.advance()

    def lose(self) -> None:
        self.lost = True
        self.recheck_seats()

    def recheck_seats(self) -> None:
        self.roster += 1
        self.release_all()
        for watcher in self.watchers:
            watcher.release_all()

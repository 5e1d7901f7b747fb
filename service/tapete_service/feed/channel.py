"""One watched table: the tail of its log, and the sockets that have caught up with it."""

import asyncio
from collections import deque
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from itertools import count, islice

from starlette.types import Message, Send

from tapete_engine.referee.views import view_event
from tapete_engine.table.event import Event
from tapete_engine.table.events.table import SeatRevoked, SeatSet
from tapete_engine.table.seats import Seat
from tapete_service.store.positions import Position

TAIL = 512
# After so many the event loop gets a turn, to serve requests.
_FRAMES_AT_ONCE = 500
_SERIALS = count()


def text_frame(text: str) -> Message:
    return {"type": "websocket.send", "text": text}


class Entry:
    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def _whole(self) -> Message:
        return text_frame(self.event.model_dump_json())

    def frame_for(self, seat: Seat) -> Message | None:
        seen = view_event(self.event, seat)
        return self._whole if seen is self.event else text_frame(seen.model_dump_json()) if seen else None


class Follower:
    """A socket that has caught up, and lets the channel send for it."""

    __slots__ = ("cursor", "last_sent", "released", "seat", "seat_id", "send")

    def __init__(self, send: Send, seat: Seat, cursor: int, last_sent: float) -> None:
        self.send, self.seat, self.cursor, self.last_sent = send, seat, cursor, last_sent
        self.seat_id = seat.id
        self.released: asyncio.Future[None] = asyncio.get_running_loop().create_future()


class Channel:
    """One task sends to all that keep up, since waking a task for each would take three times as long.

    A socket that would make it wait is released, and pulls from the log at its own pace. So a slow one holds up nobody
    and queues nothing.
    """

    def __init__(self, head: int, at: datetime | None = None) -> None:
        self.head, self._at = head, at
        self.serial = next(_SERIALS)
        self.lost = False
        """The log no longer has what was sent, so the channel is of no more use."""
        self.reading_back = asyncio.Lock()
        self.readers = 0
        self.roster = 0
        """Rises whenever a seat may have changed, so that sockets check their tokens again."""
        self._tail: deque[Entry] = deque(maxlen=TAIL)
        self._followers: dict[Follower, None] = {}
        self._sender: asyncio.Task[None] | None = None

    @property
    def position(self) -> Position:
        return Position(self.head, self._at)

    def after(self, cursor: int) -> list[Entry] | None:
        """None when the cursor is further back than the tail reaches."""
        behind = self.head - cursor
        return None if behind > len(self._tail) else list(islice(reversed(self._tail), behind))[::-1]

    def extend(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.seq == self.head + 1:
                self._tail.append(Entry(event))
                self.head, self._at = event.seq, event.at
                if isinstance(event, SeatSet | SeatRevoked):
                    # What came before is for the seats as they were, and sockets are about to read them as they are.
                    self._tail.clear()
                    self.recheck_seats()
        if self._followers and (self._sender is None or self._sender.done()):
            self._sender = asyncio.create_task(self._send_news())

    def lose(self) -> None:
        self.lost = True
        self.recheck_seats()

    def recheck_seats(self) -> None:
        self.roster += 1
        for follower in list(self._followers):
            self._release(follower)

    async def follow(self, follower: Follower, quiet_seconds: float) -> None:
        """Returns when the socket must act for itself: it is behind, its seat may have changed, or all is quiet."""
        loop = asyncio.get_running_loop()
        self._followers[follower] = None
        try:
            while not follower.released.done() and (left := follower.last_sent + quiet_seconds - loop.time()) > 0:
                await asyncio.wait([follower.released], timeout=left)
        finally:
            self._followers.pop(follower, None)

    def _release(self, follower: Follower) -> None:
        if follower in self._followers:
            del self._followers[follower]
            follower.released.set_result(None)

    async def _send_news(self) -> None:
        sent_through = None
        while sent_through != self.head:
            sent_through, waiting = self.head, deque(self._followers)
            while waiting:
                try:
                    # This fires only if a send has to wait, which uvicorn does before it writes anything.
                    async with asyncio.timeout(0):
                        await self._send_some(waiting)
                except Exception:
                    # Whatever went wrong, the socket's own task meets it again and knows what to do.
                    self._release(waiting.popleft())
                await asyncio.sleep(0)

    async def _send_some(self, waiting: deque[Follower]) -> None:
        """If it raises, the follower that could not be served is still in front."""
        head, now, sent = self.head, asyncio.get_running_loop().time(), 0
        seat, cursor, frames = "", -1, list[tuple[int, Message]]()
        while waiting and sent < _FRAMES_AT_ONCE:
            follower = waiting[0]
            if follower.cursor < head and follower in self._followers:
                # A crowd shares one seat and one cursor, and so its frames.
                if follower.cursor != cursor or follower.seat_id != seat:
                    if (entries := self.after(follower.cursor)) is None:
                        self._release(waiting.popleft())
                        continue
                    seat, cursor = follower.seat_id, follower.cursor
                    frames = [(one.event.seq, frame) for one in entries if (frame := one.frame_for(follower.seat))]
                for seq, frame in frames:
                    await follower.send(frame)
                    follower.cursor, follower.last_sent = seq, now
                follower.cursor = head
                sent += len(frames)
            waiting.popleft()

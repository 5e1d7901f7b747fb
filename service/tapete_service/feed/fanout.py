"""Sends a numbered run of frames to the sockets that keep up with it."""

import asyncio
from collections import deque

from starlette.types import Message, Send

from tapete_engine.table.seats import Seat

# After so many the event loop gets a turn, to serve requests.
_FRAMES_AT_ONCE = 500


def text_frame(text: str) -> Message:
    return {"type": "websocket.send", "text": text}


class Follower:
    """A socket that has caught up, and lets another task send for it."""

    __slots__ = ("cursor", "last_sent", "released", "seat", "seat_id", "send")

    def __init__(self, send: Send, seat: Seat, cursor: int, last_sent: float) -> None:
        self.send, self.seat, self.cursor, self.last_sent = send, seat, cursor, last_sent
        self.seat_id = seat.id
        self.released: asyncio.Future[None] = asyncio.get_running_loop().create_future()


class Fanout:
    """One task sends to all that keep up, since waking a task for each would take three times as long.

    A socket that would make it wait is released, and pulls at its own pace. So a slow one holds up nobody and queues
    nothing.
    """

    def __init__(self, head: int) -> None:
        self.head = head
        self._followers: dict[Follower, None] = {}
        self._sender: asyncio.Task[None] | None = None

    def frames_after(self, cursor: int, seat: Seat) -> list[tuple[int, Message]] | None:
        """Up to the head, each with the cursor that it leads to. None when they are no longer kept."""
        raise NotImplementedError

    def send_news(self) -> None:
        if self._followers and (self._sender is None or self._sender.done()):
            self._sender = asyncio.create_task(self._send_news())

    def release_all(self) -> None:
        for follower in list(self._followers):
            self._release(follower)

    async def follow(self, follower: Follower, quiet_seconds: float) -> None:
        """Returns when the socket must act for itself: it is behind, its seat may have changed, or all is quiet."""
        loop = asyncio.get_running_loop()
        if follower.released.done():
            follower.released = loop.create_future()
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
                    if (due := self.frames_after(follower.cursor, follower.seat)) is None:
                        self._release(waiting.popleft())
                        continue
                    seat, cursor, frames = follower.seat_id, follower.cursor, due
                for reached, frame in frames:
                    await follower.send(frame)
                    follower.cursor, follower.last_sent = reached, now
                follower.cursor = head
                sent += len(frames)
            waiting.popleft()

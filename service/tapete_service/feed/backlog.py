"""What sockets that are behind have yet to be sent. It is read once for each seat, and let out a little at a time."""

import asyncio
from typing import NamedTuple

from starlette.types import Message

from tapete_engine.table.seats import Seat
from tapete_service.feed.channel import Channel, text_frame
from tapete_service.store.access import Credentials
from tapete_service.store.recent import Recent
from tapete_service.store.tables import Tables
from tapete_service.store.visit import Visit

# Stretches end at multiples of this, so sockets that start at different places share all but their first.
_STRETCH = 100
_KEPT_BYTES = 8_000_000
_BYTES_AROUND_A_FRAME = 300


class Stretch(NamedTuple):
    frames: list[Message]
    next_after: int


class Backlog:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._stretches: Recent[Stretch] = Recent(_KEPT_BYTES)
        self._turnstile = asyncio.Lock()

    async def after(self, cursor: int, channel: Channel, credentials: Credentials, seat: Seat) -> Stretch | None:
        """It never goes past the channel's head. None if the log is no longer the one that the channel follows."""

        def read(visit: Visit) -> Stretch | None:
            if not visit.log_has(head):
                return None
            frames = [text_frame(event.model_dump_json()) for event in visit.events(cursor, last)]
            return Stretch(frames, last)

        key = (channel.serial, seat.id, seat.role, cursor)
        if stretch := self._stretches.get(key):
            return stretch
        async with channel.reading_back:
            if not (stretch := self._stretches.get(key)):
                head, last = channel.position, min(channel.head, cursor - cursor % _STRETCH + _STRETCH)
                if stretch := await self._tables.visit_log(credentials, read):
                    size = sum(len(frame["text"]) + _BYTES_AROUND_A_FRAME for frame in stretch.frames)
                    self._stretches.put(key, stretch, size + _BYTES_AROUND_A_FRAME)
        return stretch

    async def take_turn(self) -> None:
        """One socket passes in each turn of the event loop, so a request waits no longer for a crowd than for one."""
        async with self._turnstile:
            await asyncio.sleep(0)

"""What sockets that are behind have yet to be sent. It is read once for each seat, and let out a little at a time."""

import asyncio
from typing import NamedTuple

from starlette.types import Message

from tapete_engine.table.seats import Seat
from tapete_service.feed.channel import Channel
from tapete_service.feed.entries import page_of_entries
from tapete_service.feed.fanout import text_frame
from tapete_service.feed.frames import Words, frame_of
from tapete_service.store.access import Credentials
from tapete_service.store.recent import Recent
from tapete_service.store.tables import Tables
from tapete_service.store.visit import Visit
from tapete_service.text import Style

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

    async def after(
        self, cursor: int, until: int, channel: Channel, credentials: Credentials, seat: Seat, words: Style | None
    ) -> Stretch | None:
        """Events, or else their words. None if the log is no longer the one that the channel follows.

        `until` is not past the channel's head.
        """

        def read(visit: Visit) -> Stretch | None:
            if not visit.log_has(head):
                return None
            if words:
                page = page_of_entries(visit, cursor, until, words)
                frames = [frame_of(Words, as_of=page.next_after, entries=page.entries)] if page.entries else []
                return Stretch(frames, page.next_after)
            last = min(until, cursor - cursor % _STRETCH + _STRETCH)
            return Stretch([text_frame(event.model_dump_json()) for event in visit.events(cursor, last)], last)

        def kept() -> Stretch | None:
            stretch = self._stretches.get(key)
            return stretch if stretch and stretch.next_after <= until else None

        # Words have the names as they stand, so they keep only while the table does not move.
        key = (channel.serial, seat.id, seat.role, cursor, words and (words, until))
        if stretch := kept():
            return stretch
        async with channel.reading_back:
            if not (stretch := kept()):
                head = channel.position
                if stretch := await self._tables.visit_log(credentials, read):
                    size = sum(len(frame["text"]) + _BYTES_AROUND_A_FRAME for frame in stretch.frames)
                    self._stretches.put(key, stretch, size + _BYTES_AROUND_A_FRAME)
        return stretch

    async def take_turn(self) -> None:
        """One socket passes in each turn of the event loop, so a request waits no longer for a crowd than for one."""
        async with self._turnstile:
            await asyncio.sleep(0)

"""Brings each watched table's new events to its channel, whichever replica wrote them."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from functools import partial

from tapete_engine.table.event import Event
from tapete_service.chores import surviving
from tapete_service.feed.backlog import Backlog
from tapete_service.feed.channel import Channel
from tapete_service.feed.projector import Projector
from tapete_service.store.appender import Appended
from tapete_service.store.positions import Position
from tapete_service.store.tables import Tables

_READ_AT_ONCE = 100


class Hub:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.backlog = Backlog(tables)
        self._channels: dict[str, Channel] = {}
        self._projectors: dict[Channel, Projector] = {}
        self._stale: set[str] = set()
        self._nudged = asyncio.Event()
        tables.listeners.append(self._publish)

    @contextlib.asynccontextmanager
    async def watch(self, table: str, head: Position) -> AsyncIterator[Channel]:
        """A channel that has come at least as far as `head`, unless the log has since lost that."""
        while True:
            if (channel := self._channels.get(table)) is None:
                channel = self._channels[table] = Channel(*head)
                # Something may have been committed since the caller read `head`.
                self.nudge(table)
            channel.readers += 1
            try:
                await self.catch_up(table, channel, head)
                if not channel.lost:
                    yield channel
                    return
            finally:
                channel.readers -= 1
                if not channel.readers:
                    self._forget(table, channel)
                    self._projectors.pop(channel, None)

    def projector(self, table: str, channel: Channel) -> Projector:
        """For one who is watching the channel."""
        if channel not in self._projectors:
            self._projectors[channel] = Projector(table, channel, self._tables, partial(self.catch_up, table, channel))
        return self._projectors[channel]

    async def catch_up(self, table: str, channel: Channel, head: Position) -> None:
        """Brings the channel to `head` or further, or finds that the log is another one."""
        # A head that is behind the channel may just be stale, so only the log itself can tell.
        while channel.position != head and await self._read_on(table, channel) and channel.head < head.seq:
            pass

    def nudge(self, table: str | None = None) -> None:
        """Look now at what the database has of this table, or of all."""
        if table is None or table in self._channels:
            self._stale.update(self._channels if table is None else [table])
            self._nudged.set()

    async def poll(self, every_seconds: float) -> None:
        """Notifications get lost, and SQLite has none."""
        while True:
            await asyncio.sleep(every_seconds)
            self.nudge()

    async def follow(self) -> None:
        """Picks up what other processes wrote, and anything that a local commit did not deliver."""
        while True:
            await self._nudged.wait()
            self._nudged.clear()
            watched = {table: self._channels[table] for table in self._stale if table in self._channels}
            self._stale.clear()
            with surviving("read the heads of the logs"):
                heads = await self._tables.heads(watched) if watched else {}
                for table, channel in watched.items():
                    with surviving(f"read the log of table {table}"):
                        await self._look_at(table, channel, heads.get(table))

    async def _look_at(self, table: str, channel: Channel, head: Position | None) -> None:
        if head is None:
            channel.recheck_seats()
        elif channel.position != head and await self._read_on(table, channel) and channel.head < head.seq:
            # The rest waits until the other tables have had their turn.
            self.nudge(table)

    async def _read_on(self, table: str, channel: Channel) -> bool:
        """Whether there was more in the log."""
        after = channel.position
        events = await self._tables.events_after(table, after, _READ_AT_ONCE)
        if events is None:
            channel.lose()
            self._forget(table, channel)
            return False
        self._extend(channel, after, events)
        return bool(events) and not channel.lost

    def _publish(self, appended: Appended) -> None:
        if channel := self._channels.get(appended.table):
            self._extend(channel, appended.after, appended.events)
            if channel.position != appended.head:
                self.nudge(appended.table)

    @staticmethod
    def _extend(channel: Channel, after: Position, events: Sequence[Event]) -> None:
        """Only with events that follow from its own, and not merely from some event with the same `seq`."""
        if channel.position == after or channel.position in map(Position.of, events):
            channel.extend(events)

    def _forget(self, table: str, channel: Channel) -> None:
        if self._channels.get(table) is channel:
            del self._channels[table]

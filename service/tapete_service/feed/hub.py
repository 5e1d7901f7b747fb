"""Brings each watched table's new events to its channel, whichever replica wrote them."""

import asyncio
import contextlib
from collections.abc import Iterator, Sequence

from tapete_engine.table.event import Event
from tapete_service.chores import surviving
from tapete_service.feed.channel import TAIL, Channel
from tapete_service.store.database import Database
from tapete_service.store.log import Log
from tapete_service.store.tables import Tables


class Hub:
    def __init__(self, tables: Tables, database: Database) -> None:
        self._tables = tables
        self._database = database
        self._channels: dict[str, Channel] = {}
        self._stale: set[str] = set()
        self._nudged = asyncio.Event()
        tables.listeners.append(self._publish)

    @contextlib.contextmanager
    def watch(self, table: str, head: int) -> Iterator[Channel]:
        channel = self._channels.setdefault(table, Channel(head))
        channel.readers += 1
        # Something may have been committed since the caller read `head`.
        self.nudge(table)
        try:
            yield channel
        finally:
            channel.readers -= 1
            if not channel.readers:
                del self._channels[table]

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
                        await self._catch_up(table, channel, heads.get(table))

    def _publish(self, table: str, events: Sequence[Event]) -> None:
        if channel := self._channels.get(table):
            channel.extend(events)
            if channel.head < events[-1].seq:
                self.nudge(table)

    async def _catch_up(self, table: str, channel: Channel, head: int | None) -> None:
        if head is None:
            channel.recheck_seats()
        elif channel.head < head:
            after = channel.head
            channel.extend(
                await self._database.read(lambda connection: Log(connection, table).events(after, after + TAIL))
            )
            if channel.head < head:
                self.nudge(table)

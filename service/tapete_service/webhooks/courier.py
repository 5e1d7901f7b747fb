"""Finds the webhooks that have something to post, and gives each a task, so that none waits for another's receiver."""

import asyncio
import time
from functools import partial
from itertools import count

from tapete_service.chores import surviving
from tapete_service.store.allowances import forget_the_rested
from tapete_service.store.webhooks import StoredWebhook, backlog, due_at_tables, longest_due
from tapete_service.telemetry.metrics import WEBHOOK_BACKLOG, WEBHOOK_BACKLOG_EVENTS
from tapete_service.webhooks.delivery import Delivery, Means

MAX_UNDER_WAY = 5_000
_SECONDS_BETWEEN_LOOKS = 0.05
_TABLES_AT_ONCE = 500
# Retries are let out a few at a time, so that a crowd of them does not get ahead of what is fresh.
_SWEPT_AT_ONCE = 10
_SWEPT_IN_A_POLL = 500
_POLLS_BETWEEN_COUNTS = 5
_POLLS_BETWEEN_TIDYINGS = 600


def _now() -> int:
    return int(1000 * time.time())


class Courier:
    def __init__(self, means: Means, poll_seconds: float) -> None:
        self._means, self._poll_seconds = means, poll_seconds
        self._under_way: dict[str, asyncio.Task[None]] = {}
        self._stale: set[str] = set()
        self._nudged = asyncio.Event()

    def nudge(self, table: str) -> None:
        """Look now at this table's webhooks."""
        self._stale.add(table)
        self._nudged.set()

    async def run(self) -> None:
        self._means.tables.listeners.append(lambda appended: self.nudge(appended.table))
        try:
            await asyncio.gather(self._follow(), self._sweep(), self._means.ledger.keep_writing())
        finally:
            for task in self._under_way.values():
                task.cancel()
            await asyncio.gather(*self._under_way.values(), return_exceptions=True)
            await self._means.sender.close()

    async def _follow(self) -> None:
        """What this replica commits."""
        while True:
            await self._nudged.wait()
            tables = [self._stale.pop() for _ in range(min(len(self._stale), _TABLES_AT_ONCE))]
            if not self._stale:
                self._nudged.clear()
            with surviving("look for webhooks"):
                self._start(await self._means.database.read(partial(due_at_tables, now=_now(), tables=tables)))
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    async def _sweep(self) -> None:
        """Retries, reminders, and whatever a replica left behind when it stopped."""
        read = self._means.database.read
        for poll in count():
            await asyncio.sleep(self._poll_seconds)
            with surviving("look for overdue webhooks"):
                if poll % _POLLS_BETWEEN_COUNTS == 0:
                    behind = await read(partial(backlog, now=_now()))
                    WEBHOOK_BACKLOG.set(behind.webhooks)
                    WEBHOOK_BACKLOG_EVENTS.set(behind.events)
                if (poll + 1) % _POLLS_BETWEEN_TIDYINGS == 0:
                    await self._means.database.write(partial(forget_the_rested, now=_now()))
                overdue = await read(partial(longest_due, now=_now(), limit=_SWEPT_IN_A_POLL))
                for first in range(0, len(overdue), _SWEPT_AT_ONCE):
                    self._start(overdue[first : first + _SWEPT_AT_ONCE])
                    await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    def _start(self, rows: list[StoredWebhook]) -> None:
        for row in rows:
            if row.id not in self._under_way and len(self._under_way) < MAX_UNDER_WAY:
                self._under_way[row.id] = asyncio.create_task(self._serve(row))

    async def _serve(self, row: StoredWebhook) -> None:
        wait = None
        try:
            with surviving(f"serve webhook {row.id}"):
                wait = await Delivery(self._means, row).run()
        finally:
            del self._under_way[row.id]
        if wait is not None and wait <= self._poll_seconds:
            asyncio.get_running_loop().call_later(wait, self.nudge, row.table_id)

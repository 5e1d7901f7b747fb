"""Writes what the webhooks have done, many at a time, so that commands seldom find the database's writer busy."""

import asyncio
from functools import partial

from tapete_service.chores import surviving
from tapete_service.store.database import Database
from tapete_service.store.webhooks import Change, StoredWebhook, apply_changes

_SECONDS_BETWEEN_WRITES = 0.05
_CHANGES_AT_ONCE = 100


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: asyncio.Queue[tuple[Change, asyncio.Future[int | None]]] = asyncio.Queue()

    async def save(self, change: Change) -> StoredWebhook | None:
        """The row as it now is. None if somebody else has changed it since, or the database is away."""
        stamped: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        self._waiting.put_nowait((change, stamped))
        return None if (stamp := await stamped) is None else change.row._replace(stamp=stamp)

    async def keep_writing(self) -> None:
        while True:
            group = [await self._waiting.get()]
            while len(group) < _CHANGES_AT_ONCE and not self._waiting.empty():
                group.append(self._waiting.get_nowait())
            stamps: dict[str, int] = {}
            with surviving("save the progress of webhooks"):
                stamps = await self._database.write(partial(apply_changes, changes=[change for change, _ in group]))
            for change, stamped in group:
                if not stamped.done():
                    stamped.set_result(stamps.get(change.row.id))
            await asyncio.sleep(_SECONDS_BETWEEN_WRITES)

"""Watches for deadlines that have passed. They are in the database, so they survive a restart."""

from asyncio import sleep
from time import monotonic
from typing import NamedTuple

from tapete_service.chores import surviving
from tapete_service.errors import ServiceRefusal
from tapete_service.store.tables import Tables

_LONGEST_PAUSE_SECONDS = 3_600


class _Pause(NamedTuple):
    seconds: float
    until: float


async def watch_deadlines(tables: Tables, every_seconds: float) -> None:
    """A table that fails, as one with a damaged log does, is tried ever less often, and stops no other."""
    pauses: dict[str, _Pause] = {}

    async def expire(table: str, pause: _Pause) -> None:
        try:
            await tables.expire(table)
        except ServiceRefusal:
            raise  # The database is away, which is not this table's fault.
        except Exception:
            seconds = min(4 * pause.seconds, _LONGEST_PAUSE_SECONDS)
            pauses[table] = _Pause(seconds, monotonic() + seconds)
            raise
        pauses.pop(table, None)

    while True:
        with surviving("look for deadlines"):
            overdue = await tables.overdue()
            pauses = {table: pauses[table] for table in overdue if table in pauses}
            for table in overdue:
                if (pause := pauses.get(table, _Pause(every_seconds, 0))).until <= monotonic():
                    with surviving(f"apply the deadlines of table {table}"):
                        await expire(table, pause)
        await sleep(every_seconds)

"""A queue for each table. Work waits there, where it holds no thread or connection that other tables need."""

import asyncio
from weakref import WeakValueDictionary


class Turns:
    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def at(self, table: str) -> asyncio.Semaphore:
        return self._queues.setdefault(table, asyncio.Semaphore(self._at_once))

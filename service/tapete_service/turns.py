"""A queue for each table or client. Work waits there, where it holds no thread or connection that others need."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary


class Turns:
    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def at(self, owner: Hashable) -> asyncio.Semaphore:
        return self._queues.setdefault(owner, asyncio.Semaphore(self._at_once))

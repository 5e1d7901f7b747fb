"""A bounded cache that threads can share."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

_Value = TypeVar("_Value")


class Recent(Generic[_Value]):
    """Keeps the values that were used last, while their weights add up to no more than `size`."""

    def __init__(self, size: int) -> None:
        self._size = self._room = size
        self._values: OrderedDict[Hashable, tuple[_Value, int]] = OrderedDict()
        self._lock = threading.RLock()

    def get(self, key: Hashable) -> _Value | None:
        with self._lock:
            if (kept := self._values.get(key)) is None:
                return None
            self._values.move_to_end(key)
            return kept[0]

    def put(self, key: Hashable, value: _Value, weight: int = 1) -> None:
        with self._lock:
            self.drop(key)
            if weight > self._size:
                return
            self._values[key] = (value, weight)
            self._room -= weight
            while self._room < 0:
                self.drop(next(iter(self._values)))

    def drop(self, key: Hashable) -> None:
        with self._lock:
            if kept := self._values.pop(key, None):
                self._room += kept[1]

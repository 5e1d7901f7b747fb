"""Notes what a calculation reads of a state, so that no rule has to declare what it depends on."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import wraps
from inspect import isfunction
from types import MethodType
from typing import Any, NamedTuple, TypeVar, cast

from tapete_engine.table.state import TableState

_Function = TypeVar("_Function", bound=Callable[..., Any])
Query = tuple[Callable[..., Any], tuple[Hashable, ...]]

ANYTHING = "*"
_PIECES = ("characters", "vehicles")


class Reads(NamedTuple):
    fields: set[str]
    """With `ANYTHING`, if it used the state in a way that cannot be followed."""
    pieces: set[str]
    answers: dict[Query, Any]
    """What it was told by the functions that are `summarized`."""


def _has_any(state: TableState, field: str) -> bool:
    return bool(getattr(state, field))


class _WatchedItems(Mapping[str, Any]):
    def __init__(self, state: TableState, field: str, reads: Reads) -> None:
        self._field, self._reads = field, reads
        self._items: Mapping[str, Any] = getattr(state, field)

    def __bool__(self) -> bool:
        self._reads.answers[_has_any, (self._field,)] = bool(self._items)
        return bool(self._items)

    def __getitem__(self, key: str) -> Any:
        if self._field in _PIECES:
            self._reads.pieces.add(key)
        else:
            self._reads.fields.add(self._field)
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        self._reads.fields.add(self._field)
        return iter(self._items)

    def __len__(self) -> int:
        self._reads.fields.add(self._field)
        return len(self._items)


class _WatchedState:
    def __init__(self, state: TableState, reads: Reads) -> None:
        self._state, self._reads = state, reads

    def __getattr__(self, name: str) -> Any:
        if name in (*_PIECES, "encounters"):
            return _WatchedItems(self._state, name, self._reads)
        if isfunction(method := vars(TableState).get(name)):
            return MethodType(method, self)
        self._reads.fields.add(name if name in vars(self._state) else ANYTHING)
        return getattr(self._state, name)

    def ask(self, function: Callable[..., Any], arguments: tuple[Hashable, ...]) -> Any:
        answer = self._reads.answers[function, arguments] = function(self._state, *arguments)
        return answer


def watched(state: TableState) -> tuple[TableState, Reads]:
    """A stand-in for the state, and the record that using it fills in."""
    reads = Reads(set(), set(), {})
    return cast(TableState, _WatchedState(state, reads)), reads


def summarized(function: _Function) -> _Function:
    """For one that reads much of a state, its first argument, to say little. Its callers depend only on its answer."""

    @wraps(function)
    def ask(state: Any, *arguments: Hashable) -> Any:
        return state.ask(function, arguments) if type(state) is _WatchedState else function(state, *arguments)

    return cast(_Function, ask)

"""The difference between two JSON values. Unlike a JSON Patch it keeps the order of keys, which is part of a state."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Annotated, Any, Literal

from pydantic import Field

from tapete_engine.base.frozen import Frozen

Path = tuple[str | int, ...]
_Place = Annotated[int, Field(ge=0, exclude_if=lambda place: not place)]


class Edit(Frozen):
    """One change to the value at `path`.

    `put` sets it and `drop` removes it. `move` makes its key the one at `start`. `splice` puts the items of `value` in
    place of those from `start` up to `stop`.
    """

    op: Literal["put", "drop", "move", "splice"]
    path: Path
    value: Any = None
    start: _Place = 0
    stop: _Place = 0


def edits_between(old: Any, new: Any, path: Path = ()) -> Iterator[Edit]:
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _of_objects(old, new, path)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _of_lists(old, new, path)
    elif not _same(old, new):
        yield Edit(op="put", path=path, value=new)


def _of_objects(old: dict[str, Any], new: dict[str, Any], path: Path) -> Iterator[Edit]:
    yield from (Edit(op="drop", path=(*path, key)) for key in old if key not in new)
    for key, value in new.items():
        if key not in old:
            yield Edit(op="put", path=(*path, key), value=value)
        elif value is not old[key]:
            yield from edits_between(old[key], value, (*path, key))
    order = [key for key in old | new if key in new]
    for place, key in enumerate(new):
        if order[place] != key:
            order.insert(place, order.pop(order.index(key, place)))
            yield Edit(op="move", path=(*path, key), start=place)


def _of_lists(old: list[Any], new: list[Any], path: Path) -> Iterator[Edit]:
    if len(old) == len(new) and all(isinstance(item, dict) for item in old):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from edits_between(*pair, path=(*path, place))
    elif not _same(old, new):
        head = _shared(old, new)
        tail = _shared(reversed(old[head:]), reversed(new[head:]))
        yield Edit(op="splice", path=path, value=new[head : len(new) - tail], start=head, stop=len(old) - tail)


def _same(first: Any, second: Any) -> bool:
    """To Python alone, 1 is true."""
    return bool(first == second) and repr(first) == repr(second)


def _shared(first: Iterable[Any], second: Iterable[Any]) -> int:
    """How many items the two begin with in common."""
    return sum(takewhile(bool, (_same(one, other) for one, other in zip(first, second, strict=False))))


def make_edits(document: dict[str, Any], edits: Iterable[Edit]) -> None:
    """Changes `document` in place."""
    for edit in edits:
        *parents, key = edit.path
        holder: Any = document
        for step in parents:
            holder = holder[step]
        if edit.op == "put":
            holder[key] = edit.value
        elif edit.op == "drop":
            del holder[key]
        elif edit.op == "splice":
            holder[key][edit.start : edit.stop] = edit.value
        else:
            moved = holder.pop(key)
            following = {other: holder.pop(other) for other in list(holder)[edit.start :]}
            holder.update({key: moved, **following})

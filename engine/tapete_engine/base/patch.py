"""JSON merge patches (RFC 7396), which can also reach into a list."""

from typing import Any

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed

_END = "-"


def merged(value: Any, patch: Any, *, into_lists: bool = True) -> Any:
    """Objects merge and null removes. An object over a list changes the items that it names by index or `id`.

    It adds one under a new `id` that the item repeats, or under `-`.
    """
    if not isinstance(patch, dict):
        return patch
    if isinstance(value, list) and into_lists:
        return _merged_list(value, patch)
    result = dict(value) if isinstance(value, dict) else {}
    for key, change in patch.items():
        if change is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), change, into_lists=into_lists)
    return result


def overwritten(then: Any, now: Any, patch: Any) -> bool:
    """Whether a patch that was written for `then` would set something that has since become otherwise."""
    if isinstance(patch, dict) and isinstance(then, dict) and isinstance(now, dict):
        return any(overwritten(then.get(key), now.get(key), change) for key, change in patch.items())
    if isinstance(patch, dict) and isinstance(then, list) and isinstance(now, list):
        old, new = ({key: items[place] for key, place in _places(items, patch).items()} for items in (then, now))
        # An index may have come to mean another item.
        moved = any(_id_of(old.get(key)) != _id_of(new.get(key)) for key in patch)
        return moved or overwritten(old, new, patch)
    return bool(then != now)


def _merged_list(items: list[Any], patch: dict[str, Any]) -> list[Any]:
    places, changes, added = _places(items, patch), {}, []
    for key, change in patch.items():
        if key in places:
            changes[places[key]] = change
        elif change is not None and key in (_END, _id_of(change)):
            added.append(change)
        else:
            raise Malformed("invalid_request", Phrase("The list has no item {key!r} to change.", key=key[:80]))
    kept = ((place, item) for place, item in enumerate(items) if changes.get(place, 0) is not None)
    return [*(merged(item, changes[place]) if place in changes else item for place, item in kept), *added]


def _id_of(item: Any) -> str | None:
    return item["id"] if isinstance(item, dict) and isinstance(item.get("id"), str) else None


def _places(items: list[Any], patch: dict[str, Any]) -> dict[str, int]:
    """By index and by id. An id wins over an index, and the first item to have it over the others.

    A key that its change repeats as `id` is never an index, or adding the item "0" would overwrite the first.
    """
    by_id = {name: place for place, item in reversed(list(enumerate(items))) if (name := _id_of(item)) is not None}
    by_index = {str(place): place for place in range(len(items)) if _id_of(patch.get(str(place))) != str(place)}
    return by_index | by_id

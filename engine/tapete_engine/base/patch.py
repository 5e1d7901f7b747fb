"""JSON merge patches (RFC 7396), which can also reach into a list."""

from typing import Any

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed


def merged(value: Any, patch: Any) -> Any:
    """Objects merge and null removes. An object over a list changes the items that it names by index or `id`."""
    if not isinstance(patch, dict):
        return patch
    if isinstance(value, list):
        changes = {_index_of(value, key): change for key, change in patch.items()}
        return [
            merged(item, changes[i]) if i in changes else item
            for i, item in enumerate(value)
            if changes.get(i, 0) is not None
        ]
    result = dict(value) if isinstance(value, dict) else {}
    for key, change in patch.items():
        if change is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), change)
    return result


def _index_of(items: list[Any], key: str) -> int:
    by_id = (index for index, item in enumerate(items) if isinstance(item, dict) and item.get("id") == key)
    by_index = (index for index in range(len(items)) if str(index) == key)
    if (found := next(by_id, next(by_index, None))) is None:
        raise Malformed("invalid_request", Phrase("The list has no item {key!r} to change.", key=key[:80]))
    return found

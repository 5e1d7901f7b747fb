"""What turns one state into another. Only the parts that differ are written as JSON, or read back from it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tapete_engine.base.edits import Edit, edits_between, make_edits
from tapete_engine.table.state import TableState

_Parts = Mapping[str, Collection[str | int]]
"""Fields of a state. For one that is a dict, the keys that matter."""


def difference(old: TableState, new: TableState) -> tuple[Edit, ...]:
    """`seq` is left out, since it only ever rises."""
    parts = {
        field: _differing_keys(was, now) if isinstance(was, dict) else ()
        for field, was in old
        if field != "seq" and (now := getattr(new, field)) is not was
    }
    return tuple(edits_between(_outline(old, parts), _outline(new, parts)))


def edited(state: TableState, edits: Sequence[Edit]) -> TableState:
    parts: dict[str, set[str | int]] = {}
    for edit in edits:
        parts.setdefault(str(edit.path[0]), set()).update(edit.path[1:2])
    outline = _outline(state, parts)
    make_edits(outline, edits)
    keyed = [field for field in parts if isinstance(getattr(state, field), dict)]
    written = {field: {key: item for key, item in outline[field].items() if key in parts[field]} for field in keyed}
    read = TableState.model_validate(outline | written)
    changes = {field: getattr(read, field) for field in parts}
    for field in keyed:
        items = getattr(state, field) | changes[field]
        changes[field] = {key: items[key] for key in outline[field]}
    return state.but(**changes)


def _differing_keys(old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    changed = {key for key, item in old.items() if key in new and new[key] is not item and new[key] != item}
    return changed | (old.keys() ^ new.keys())


def _outline(state: TableState, parts: _Parts) -> dict[str, Any]:
    """The parts as JSON. The other items of a dict are null, and only keep their places."""
    keyed = {field: items for field in parts if isinstance(items := getattr(state, field), dict)}
    chosen = {field: {key: items[key] for key in parts[field] if key in items} for field, items in keyed.items()}
    outline = state.but(**chosen).model_dump(mode="json", include=set(parts))
    return outline | {field: dict.fromkeys(items) | outline.get(field, {}) for field, items in keyed.items()}

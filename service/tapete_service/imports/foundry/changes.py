"""Finds the active effects that are in force on an actor: its conditions, and the changes that the rest make."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.catalogue import CONDITIONS, USUAL
from tapete_service.imports.draft import Draft
from tapete_service.imports.foundry.items import edge_entry
from tapete_service.imports.foundry.values import Values
from tapete_service.imports.records import as_number, as_text, first_items
from tapete_service.imports.text import quoted

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_ROOT = re.compile(r"^(?:system|data)\.")
_ON_AN_ITEM = re.compile(r"@(\w{1,20})\{(.{1,200})\}\[ ?(?:system|data)\.([\w.-]{1,100}) ?\]")
_ALSO_CONDITIONS = ("bleeding_out", "aiming")
_DURATIONS = ("duration.rounds", "duration.turns", "duration.seconds", "duration.value")
_MAX_NAME = 200


class Change(NamedTuple):
    owner: str
    """The item that brings it, or else the effect's own name."""
    key: str
    """Without `system.`, or the `@Skill{…}` that names an item."""
    mode: str
    value: str
    item: tuple[str, str] | None
    """The type and the name or id of the item that it changes, if not the actor."""
    conditional: bool
    temporary: bool

    @property
    def number(self) -> int | None:
        return as_number(self.value)

    def applied_to(self, current: int) -> int | None:
        if (number := self.number) is None:
            return None
        results = (None, current * number, current + number, min(current, number), max(current, number), number)
        return dict(zip(_MODES, results, strict=True)).get(self.mode)

    def report(self, draft: Draft) -> None:
        draft.warn(
            Phrase(
                "the effect of {owner} on {key} ({amount}) is not applied.",
                owner=quoted(self.owner),
                key=quoted(f"{self.item[1]}: {self.key}" if self.item else self.key),
                amount=quoted(self.value),
            )
        )


def add_condition(actor: Values, name: str) -> None:
    conditions = actor.draft.fields.setdefault("conditions", [])
    if name not in conditions:
        conditions.append(name)


def read_changes(actor: Values, items: list[Values]) -> list[Change]:
    changes: list[Change] = []
    for owner, effect in _in_force(actor, items):
        statuses = _statuses(effect)
        known = [status for status in statuses if status in CONDITIONS or status in _ALSO_CONDITIONS]
        for status in statuses:
            if status in known:
                add_condition(actor, status)
            else:
                actor.draft.leave_unapplied(effect.name or status)
        if not known:
            changes += _changes(owner or "effect", effect, temporary=bool(statuses))
    return first_items(changes, actor.draft)


def _in_force(actor: Values, items: list[Values]) -> Iterator[tuple[str, Values]]:
    """Older actors hold a copy of each item's effect, and only the copy says whether it is switched on."""
    passed = []
    for item in items:
        for effect in item.children("effects"):
            if effect.document.get("transfer", True):
                passed.append((item, effect))
            elif item.kind not in ("power", "consumable", "action") and not effect.outer.flag("disabled"):
                actor.draft.leave_unapplied(f"{item.name}: {effect.name}")
    originals = {(mark, _signature(one)): (item, one) for item, one in passed for mark in (item.id, one.name)}
    found, copied = [], set()
    for effect in actor.children("effects"):
        origin = effect.outer.text("origin").rpartition(".")[2]
        marks = (mark for mark in ((origin, _signature(effect)), (effect.name, _signature(effect))) if mark[0])
        same = (originals[mark] for mark in marks if mark in originals and not effect.listed("statuses"))
        owner, original = next(same, (None, None))
        copied.add(original)
        found.append((edge_entry(owner) if owner else effect.name, effect))
    found += [(edge_entry(item), effect) for item, effect in passed if effect not in copied]
    return ((owner, effect) for owner, effect in found if not effect.outer.flag("disabled"))


def _statuses(effect: Values) -> list[str]:
    """Before version 11 an effect had one status, in a flag. Before that it had only its name."""
    listed = [as_text(one) for one in effect.listed("statuses")[:20]] + [effect.outer.text("flags.core.statusId")]
    if statuses := [status for one in listed if (status := fold(one))]:
        return statuses
    if "statuses" in effect.document or not fold(name := effect.name[:_MAX_NAME]):
        return []
    return [named] if (named := Condition(name=name).name) in USUAL.conditions else []


def _written(effect: Values) -> list[dict[str, Any]]:
    changes = effect.document.get("changes") or effect.get("changes")
    return [one for one in changes if isinstance(one, dict)] if isinstance(changes, list) else []


def _signature(effect: Values) -> tuple[tuple[str, str], ...]:
    return tuple((_ROOT.sub("", as_text(one.get("key"))), as_text(one.get("value"))) for one in _written(effect))


def _changes(owner: str, effect: Values, *, temporary: bool) -> Iterator[Change]:
    conditional = effect.flag("conditionalEffect") or effect.outer.flag("flags.swade.conditionalEffect")
    temporary = temporary or any(as_number(effect.outer.get(path)) for path in _DURATIONS)
    for written, (key, value) in zip(_written(effect), _signature(effect), strict=True):
        code = as_number(written.get("mode", _MODES.index("add")))
        mode = as_text(written.get("type")) or (_MODES[code] if code is not None and 0 <= code < len(_MODES) else "")
        if on_item := _ON_AN_ITEM.fullmatch(key):
            yield Change(
                owner, on_item[3], mode, value, (on_item[1].lower(), on_item[2].strip()), conditional, temporary
            )
        elif key:
            yield Change(owner, key, mode, value, None, conditional, temporary)

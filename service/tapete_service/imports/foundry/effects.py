"""Active effects: those that add a number become modifiers, and the rest are reported."""

import re
from typing import Any

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.catalogue import USUAL, edge_name
from tapete_service.imports.draft import Draft
from tapete_service.imports.foundry.values import Values, as_number, as_text
from tapete_service.imports.text import quoted

_ADD = 2
_ROOT = re.compile(r"^(?:system|data)\.")
_TRAIT = re.compile(r"@Skill\{(.{1,100})\}\[(?:system|data)\.die\.modifier\]|attributes\.(\w{1,20})\.die\.modifier")
_DEFENCE = re.compile(r"stats\.(parry|toughness)\.(?:value|modifier)")
_SCOPES = {
    "stats.speed.value": "pace",
    "pace": "pace",
    "pace.ground": "pace",
    "attributes.spirit.unShakeBonus": "recover",
    "attributes.vigor.soakBonus": "soak",
}
_CONDITIONS = ("shaken", "distracted", "vulnerable", "stunned", "prone", "entangled", "bound", "incapacitated", "dead")


def read_effects(actor: Values, items: list[Values]) -> None:
    """Older actors hold a copy of each item's effect, and only the copy says whether it is switched on."""
    passed = [(item.name, e) for item in items for e in item.children("effects") if e.document.get("transfer", True)]
    owners = {_signature(effect): owner for owner, effect in passed}
    own = actor.children("effects")
    copied = {_signature(effect) for effect in own}
    active = [(owners.get(_signature(effect), effect.name), effect) for effect in own]
    active += [(owner, effect) for owner, effect in passed if _signature(effect) not in copied]
    for owner, effect in active:
        if effect.document.get("disabled"):
            continue
        if fold(effect.name) in _CONDITIONS:
            if fold(effect.name) not in actor.draft.fields["conditions"]:
                actor.draft.fields["conditions"].append(fold(effect.name))
            continue
        for change in _changes(effect):
            _apply(change, owner or "effect", actor.draft)


def _changes(effect: Values) -> list[dict[str, Any]]:
    changes = effect.document.get("changes") or effect.get("changes")
    return [one for one in changes if isinstance(one, dict)] if isinstance(changes, list) else []


def _signature(effect: Values) -> tuple[tuple[str, str], ...]:
    return tuple((as_text(change.get("key")), as_text(change.get("value"))) for change in _changes(effect))


def _apply(change: dict[str, Any], owner: str, draft: Draft) -> None:
    key = _ROOT.sub("", as_text(change.get("key")))
    adds = as_number(change.get("mode")) == _ADD or change.get("type") == "add"
    value = as_number(change.get("value")) if adds else None
    if value and key == "bennies.value" and "bennies" in draft.fields:
        draft.fields["bennies"] += value
    elif USUAL.applied(edge_name(owner)):
        return  # The engine applies this Edge itself.
    elif value and (trait := _TRAIT.fullmatch(key)):
        draft.add_modifier(owner, value, trait[1] or trait[2])
    elif value and (defence := _DEFENCE.fullmatch(key)):
        if defence[1] not in draft.fields:
            draft.add_modifier(owner, value, defence[1])
    elif value and key == "stats.size":
        draft.set_size(draft.fields.get("size", 0) + value)
    elif value and key in _SCOPES:
        draft.add_modifier(owner, value, _SCOPES[key])
    else:
        amount = change.get("value")
        draft.warn(
            Phrase(
                "the effect of {owner} on {key} ({amount}) is not applied.",
                owner=quoted(owner),
                key=quoted(key),
                amount=quoted(amount),
            )
        )

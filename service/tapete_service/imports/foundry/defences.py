"""An actor's Size, armor, Parry and Toughness."""

import re

from tapete_engine.model.savage.catalogue import WHOLE
from tapete_service.imports.armor import PARTS, Worn, armor_on, wear
from tapete_service.imports.bonuses import add_bonus, add_total, effects_on, hold, set_total_size
from tapete_service.imports.foundry.changes import Change
from tapete_service.imports.foundry.values import CARRIED, Values
from tapete_service.imports.outfit import minimum_strength
from tapete_service.imports.records import as_number

DEFENCES = {
    "stats.parry.value": "parry",
    "stats.parry.modifier": "parry",
    "stats.toughness.value": "toughness",
    "stats.toughness.modifier": "toughness",
    "stats.toughness.armor": "armor",
}
_WITH_ARMOR = re.compile(r"([0-9]{1,6}) ?\( ?([0-9]{1,6}) ?\)")


def read_defences(actor: Values, items: list[Values], changes: list[Change]) -> None:
    fields = actor.draft.fields
    equipped = [item for item in items if item.kind in ("armor", "shield") and item.equip_status > CARRIED]
    armor = [item for item in equipped if item.kind == "armor"]
    if shields := [item.number("parry") or 0 for item in equipped if item.kind == "shield"]:
        fields["shield"] = sum(shields)
    if any(item.flag("isHeavyArmor") for item in armor):
        fields["heavy_armor"] = True
    _read_stored(actor)
    changes = _read_size(actor, changes)
    _read_armor(actor, armor, [change for change in changes if DEFENCES[change.key] == "armor"])
    for stat in ("parry", "toughness"):
        if stat not in fields:
            _read_additions(actor, stat, [change for change in changes if DEFENCES[change.key] == stat])
    if "toughness" not in fields:
        _read_hardening(actor, armor)


def _read_hardening(actor: Values, armor: list[Values]) -> None:
    """Foundry adds half of any bonus to Vigor, where the engine does so only past a d12."""
    if not actor.draft.attributes.get("vigor", "d12").startswith("d12"):
        half = max(0, as_number(actor.get("attributes.vigor.die.modifier")) or 0) // 2
        actor.draft.add_modifier("vigor", half, "toughness")
    for item in armor:
        if "torso" in _covered(item) and (bonus := item.number("toughness")):
            add_bonus(actor.draft, item.name or "armor", bonus, "toughness")


def _is_automatic(actor: Values, stat: str) -> bool:
    """Foundry then ignores what is stored, which may be years old. Without the items it is all there is to go by."""
    return actor.flag(f"details.autoCalc{stat.title()}") and all(isinstance(one, dict) for one in actor.listed("items"))


def _read_stored(actor: Values) -> None:
    """A stored value is what the sheet printed. One of 0 was never filled in."""
    fields = actor.draft.fields
    if not _is_automatic(actor, "toughness"):
        if both := _WITH_ARMOR.fullmatch(actor.text("stats.toughness.value")):
            fields |= {"toughness": int(both[1]), "armor": int(both[2])}
        else:
            if toughness := actor.number("stats.toughness.value"):
                fields["toughness"] = toughness
            if (armor := actor.number("stats.toughness.armor")) or (armor == 0 and toughness):
                fields["armor"] = armor
    if not _is_automatic(actor, "parry") and (parry := actor.number("stats.parry.value")):
        fields["parry"] = parry


def _read_size(actor: Values, changes: list[Change]) -> list[Change]:
    """Returns the changes, less those by which a Size ability raises Toughness: the Size itself does that."""
    draft = actor.draft
    if size := actor.number("stats.size"):
        set_total_size(draft, size)
        return changes
    for edge, effect in effects_on(draft, "base_size"):
        own = [
            one
            for one in changes
            if (one.owner, DEFENCES[one.key], one.number) == (edge.name, "toughness", effect.value)
        ]
        if effect.value and (own or actor.number("stats.toughness.modifier") == effect.value):
            draft.set_size(effect.value)
            if not own:
                actor.put("stats.toughness.modifier", 0)
            return [one for one in changes if one not in own]
    return changes


def _covered(item: Values) -> list[str]:
    return [part for part in PARTS if item.flag(f"locations.{part}") or item.get("locations") is None]


def _read_armor(actor: Values, worn: list[Values], changes: list[Change]) -> None:
    draft, fields = actor.draft, actor.draft.fields
    pieces = [
        Worn(item.number("armor") or 0, _covered(item), item.flag("isNaturalArmor"), minimum_strength(item))
        for item in worn
    ]
    if "toughness" in fields:
        wear(draft, pieces, fields.get("armor", armor_on("torso", pieces)))
        return
    total = armor_on("torso", pieces) if pieces else fields.get("armor", 0)
    # An ability such as `Armor +2` does nothing in Foundry by itself, so users add an item or an effect for it.
    abilities = {edge for edge, _ in effects_on(draft, "armor")}
    named = {taken.edge for item in worn if (taken := WHOLE.read(item.name[:200]))}
    if changes or fields.get("armor") or abilities & named or any(piece.natural for piece in pieces):
        hold(draft, "armor")
    for change in changes:
        if (changed := change.applied_to(total)) is None or not 0 <= changed <= 1_000:
            change.report(draft)
        else:
            total = changed
    wear(draft, pieces, total)


def _read_additions(actor: Values, stat: str, changes: list[Change]) -> None:
    draft = actor.draft
    overrides = [change.number for change in changes if change.mode == "override" and change.key.endswith("value")]
    if overrides and overrides[-1]:
        draft.fields[stat] = overrides[-1] + (draft.fields["armor"] if stat == "toughness" else 0)
        return
    for change in changes:
        if change.mode == "add" and change.number:
            add_bonus(draft, change.owner, change.number, stat)
        else:
            change.report(draft)
    add_total(draft, f"{stat} modifier", actor.number(f"stats.{stat}.modifier") or 0, stat)

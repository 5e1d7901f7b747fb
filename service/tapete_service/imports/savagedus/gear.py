"""An exported character's weapons, armor and other belongings."""

import re
from typing import Any

from tapete_engine.base.phrase import Phrase
from tapete_service.imports.armor import PARTS, Worn, armor_on, wear
from tapete_service.imports.bonuses import add_bonus, edge_in_force, hold
from tapete_service.imports.outfit import (
    add_arms,
    add_gear,
    as_skill,
    minimum_strength,
    use_with,
    written_weapon,
)
from tapete_service.imports.records import Record, as_text
from tapete_service.imports.text import plain, quoted

# The site marks the damage of a weapon that is too heavy, and can show Strength's die in brackets.
_IN_DAMAGE = re.compile(r"<sup\b.{0,200}?</sup>|\[[^\[\]]{0,10}\]")
_INNATE = re.compile(r"^Innate Attack,? ?")
_POWER = "Power, Power Points"
_NO_ARMOR = "(Unarmored)"
_DEEPEST, _MOST_PROFILES = 5, 10


def read_gear(export: Record) -> None:
    draft = export.draft
    player = export.flag("playerCharacter")
    for weapon in (*export.records("weapons"), *export.records("otherAttacks")):
        _read_weapon(weapon, player=player)
    armor = [piece for piece in export.records("armor") if piece.name != _NO_ARMOR]
    shields = export.records("shields")
    pieces = [_worn(piece) for piece in armor if piece.flag("equipped")]
    wear(draft, pieces, draft.fields.get("armor", 0 if "toughness" in draft.fields else armor_on("torso", pieces)))
    for shield in shields:
        if shield.flag("equipped"):
            draft.fields["shield"] = max(draft.fields.get("shield", 0), shield.number("parry") or 0)
            if shield.number("cover"):
                draft.leave_unapplied(Phrase("the cover of {name}", name=quoted(shield.name)))
        shield.fields["quantity"] = shield.get("quantity") or 1  # A creature's is listed with none.
    for thing in (*armor, *shields, *export.records("gear")):
        _read_thing(thing, player=player)
    for implant in export.records("cyberware"):
        add_gear(implant, equipped=True)
        draft.leave_unapplied(implant.name)
    for vehicle in export.records("vehicles"):
        draft.note("Vehicle", vehicle.name)
        draft.leave_unapplied(vehicle.name)


def _worn(piece: Record) -> Worn:
    covers = [part for part in PARTS if piece.flag(f"covers{part.title()}")]
    return Worn(piece.number("armor") or 0, covers, min_strength=minimum_strength(piece))


def _read_thing(thing: Record, *, player: bool, depth: int = 0) -> None:
    add_gear(thing, equipped=not depth and thing.flag("equipped"))
    for weapon in thing.records("contains.weapons"):
        _read_weapon(weapon, player=player, stowed=True)
    for inner in (one for kind in ("gear", "armor", "shields") for one in thing.records(f"contains.{kind}")):
        if depth < _DEEPEST:
            _read_thing(inner, player=player, depth=depth + 1)
        else:
            thing.draft.leave_unapplied(inner.name)


def _read_weapon(weapon: Record, *, player: bool, stowed: bool = False) -> None:
    """Its own numbers are those of the profile in use. Melee and thrown make one weapon; other profiles, one each."""
    draft = weapon.draft
    if weapon.text("notes").startswith(_POWER):
        return
    profiles = weapon.records("profiles")[:_MOST_PROFILES] or [Record({}, draft)]
    place = weapon.number("activeProfile") or 0
    active = profiles.pop(place if place in range(len(profiles)) else 0)
    own = {key: weapon.fields[key] for key in ("damage", "range", "ap", "notes") if key in weapon.fields}
    first = weapon.fields | {"thrown_weapon": weapon.get("thrown"), "name": ""}
    uses = [Record(first | active.fields | own, draft), *profiles]
    read = [(use, stats) for use in uses if (stats := _stats_of(use, weapon.name, player=player))]
    _join_melee_and_thrown(read)
    for number, (use, stats) in enumerate(read):
        if least := minimum_strength(weapon):
            stats["min_strength"] = least
        if stowed:
            stats["state"] = "stowed"
        elif weapon.get("equipped") is not None and not weapon.flag("equipped") and not weapon.flag("innate"):
            stats["state"] = "holstered"
        name = f"{weapon.name} ({use.name or number + 1})" if number else weapon.name
        if weapon_id := add_arms(draft, name, stats, Record({}, draft) if number else weapon):
            _read_to_hit(use, weapon_id)
    if player and any(stats.get("thrown") for _, stats in read):
        hold(draft, "short_range")


def _stats_of(use: Record, name: str, *, player: bool) -> dict[str, Any] | None:
    written = use.get("damage")
    damage = as_text(_IN_DAMAGE.sub("", written[:2_000]) if isinstance(written, str) else written)
    if use.flag("add_strength_to_damage") and "str" not in plain(damage):
        damage = f"Str+{damage}".rstrip("+")
    notes = _INNATE.sub("", use.text("notes"))
    stats = written_weapon(use.draft, name, damage, use.text("range"), notes)
    if stats is None:
        use.draft.note("Weapon", f"{name} ({damage}, {use.text('range')})")
        return None
    numbers = {"ap": "ap", "rof": "rof", "reach": "reach", "parry": "parry_modifier", "capacity": "shots"}
    stats |= {field: value for field, path in numbers.items() if (value := use.number(path))}
    if "capacity" in stats:
        stats["ammo"] = use.number("currentShots") or stats["capacity"]
    if use.flag("heavy_weapon"):
        stats["heavy"] = True
    # The site marks every weapon of a creature as needing two hands.
    if player and use.flag("requires_2_hands"):
        stats["two_handed"] = True
    skill = "athletics" if use.flag("thrown_weapon") and "range" in stats else as_skill(use.text("skillName"))
    unsaid = not player or use.get("usable_in_melee") is None
    use_with(name, stats, skill, melee=None if unsaid else use.flag("usable_in_melee") and skill != "shooting")
    return stats


def _join_melee_and_thrown(read: list[tuple[Record, dict[str, Any]]]) -> None:
    melee = next((one for one in read if "range" not in one[1] and not one[1].get("area")), None)
    thrown = next((one for one in read if one[1].get("thrown")), None)
    if melee and thrown:
        struck: dict[str, Any] = {field: melee[1][field] for field in ("reach", "parry") if field in melee[1]}
        if plain(melee[1]["damage"]) != plain(thrown[1]["damage"]):
            struck["melee_damage"] = melee[1]["damage"]
        thrown[1].pop("skill", None)
        thrown[1].update(struck, melee=True)
        read[:] = [thrown, *(one for one in read if one is not melee and one is not thrown)]


def _read_to_hit(use: Record, weapon_id: str) -> None:
    if bonus := use.number("toHitMod"):
        edge = edge_in_force(use.draft, "Trademark Weapon") if bonus > 0 else None
        source = edge.name if edge else use.draft.weapons[weapon_id].label
        add_bonus(use.draft, source, bonus, "attack", when=(f"weapon:{weapon_id}",))

"""What Foundry's and Savaged.us's exports have in common: weapons, gear, powers and abilities, each as a record."""

import re
from typing import Any

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.harms import harm_traits_in
from tapete_engine.model.savage.powers import power_named
from tapete_engine.model.savage.traits import SKILLS, trait_name
from tapete_service.imports.bonuses import effects_on
from tapete_service.imports.draft import MAX_NOTES, Draft
from tapete_service.imports.records import Record
from tapete_service.imports.statblocks.attacks import check_shotgun, handling_of
from tapete_service.imports.text import quoted
from tapete_service.imports.weapons import read_weapon, weapon_stats

_DIE = re.compile(r"(?:1?d)?(4|6|8|10|12)(\+[1-9][0-9]?)?")
_FISTS = re.compile(r"(?:ataque_)?(?:unarmed|desarmado|sin_armas)(?:_attack|_strike)?")
_NO_RANGE = ("", "0", "melee", "touch", "n_a", "cuerpo_a_cuerpo", "toque")
_MAX_NAME = 200


def as_skill(text: str) -> str | None:
    return trait_name(text) if 0 < len(fold(text)) <= _MAX_NAME else None


def minimum_strength(record: Record) -> str | None:
    written = record.text("minStr").lower().replace(" ", "")
    if found := _DIE.fullmatch(written):
        return f"d{found[1]}{found[2] or ''}"
    if fold(written) not in ("", "0", "na", "n_a", fold(record.name.replace(" ", ""))):
        record.draft.not_understood(record.name, f"minStr {written}")
    return None


def written_weapon(draft: Draft, name: str, damage: str, reach: str, notes: str) -> dict[str, Any] | None:
    """Users put a whole line of a book's table in any of these, so all are read as text. None if it does no damage."""
    reach = "" if fold(reach) in _NO_RANGE else reach
    stats = weapon_stats("; ".join(filter(None, (damage and f"Damage {damage}", reach))))
    if damage.isascii() and damage.isdigit() and damage != "0":
        stats |= {"damage": damage, "notes": ""}
    if "damage" not in stats:
        draft.warn(
            Phrase("the weapon {name} has no damage that can be read; it is only in the notes.", name=quoted(name))
        )
        return None
    in_damage = read_weapon(f"Damage {damage}; 1/2/4" if stats.get("range") else f"Damage {damage}")
    if damage and "damage" in in_damage.stats and re.search(r"[0-9@]", in_damage.remarks.replace("1/2/4", "")):
        draft.leave_unapplied(f"{name}: {in_damage.remarks}")
    if "range" not in stats and reach and weapon_stats(reach).keys() <= {"notes"}:
        draft.warn(
            Phrase(
                "the range {reach} of {name} is not three distances, so it has none.",
                reach=quoted(reach),
                name=quoted(name),
            )
        )
    remarked = read_weapon(notes)
    if "damage" not in remarked.stats:
        draft.leave_unapplied(remarked.remarks and f"{name}: {remarked.remarks}")
    else:
        draft.leave_unapplied(f"{name}: {notes}")
    said = {field: value for field, value in remarked.stats.items() if field not in ("damage", "range", "notes")}
    return said | stats | {"notes": " ".join(filter(None, (stats.get("notes"), notes)))[:MAX_NOTES]}


def use_with(name: str, stats: dict[str, Any], skill: str | None, *, melee: bool | None) -> None:
    """Sets how a weapon is used, from the skill that the file rolls for it. Where it is silent, the name decides."""
    if "range" in stats:
        stats.update(handling_of(name[:_MAX_NAME], stats) | stats)
        stats["melee"] = melee = bool(stats.get("melee")) if melee is None else melee
        if skill in ("athletics", "throwing"):
            stats["thrown"] = True
        elif skill == "shooting" and not melee:
            stats["thrown"] = False
    elif stats.get("area") and not skill:
        skill = "athletics"
    if skill and not (stats.get("melee") and skill in ("fighting", "athletics")):
        stats["skill"] = skill


def add_arms(draft: Draft, name: str, stats: dict[str, Any], record: Record) -> str | None:
    """Adds a weapon with its weight and number, and returns its id. Bare fists are left to the rules."""
    if _FISTS.fullmatch(fold(name)):
        if fold(stats["damage"]) == "str":
            return None
        # Its die already has the step of Martial Artist, which a natural weapon would take again.
        stepped = next(effects_on(draft, "unarmed_die", "step"), None)
        name, stats = (f"{name} ({stepped[0].name})", stats) if stepped else (name, stats | {"natural": True})
    if weight := record.amount("weight"):
        stats["weight"] = weight
    if (quantity := record.number("quantity")) not in (None, 1):
        stats["quantity"] = quantity
    if (taken := WHOLE.read(name[:_MAX_NAME])) and taken.edge.weapon and (own := taken.edge.weapon(taken.detail)):
        stats["id"] = own.id  # So that it takes the place of the one that the ability gives.
    check_shotgun(draft, name[:_MAX_NAME], stats)
    before = len(draft.weapons)
    draft.add_weapon(name, stats)
    return next(reversed(draft.weapons)) if len(draft.weapons) > before else None


def add_gear(record: Record, *, equipped: bool, consumable: bool = False) -> None:
    quantity = record.number("quantity")
    record.draft.add_item(
        record.name,
        1 if quantity is None else quantity,
        record.text("notes"),
        state="equipped" if equipped else "stowed",
        consumable=consumable,
        weight=record.amount("weight") or None,
    )


def add_known_power(draft: Draft, name: str, core_name: str, trapping: str, skill: str) -> None:
    """`core_name` is what the tool knows it as, under whatever its owner calls it."""
    # A list of trappings is the rulebook's, to choose from, and not this caster's choice.
    fields: dict[str, Any] = {"trappings": harm_traits_in(name[:_MAX_NAME])[:1]} if trapping.count(",") > 1 else {}
    if (core := power_named(core_name[:_MAX_NAME])) and core != power_named(name[:_MAX_NAME]):
        fields["power"] = core
    if (casting := as_skill(skill)) and (casting in SKILLS or casting in draft.skills):
        fields["skill"] = casting
    draft.add_power(name, trapping, **fields)


def set_power_points(draft: Draft, pools: list[tuple[int, int]]) -> None:
    """Each pool is the points left and their maximum."""
    pools = [pool for pool in pools if any(pool)]
    if len(pools) > 1:
        draft.warn(Phrase("its {count} pools of Power Points were added into one.", count=len(pools)))
    for place, field in enumerate(("power_points", "max_power_points")):
        if total := sum(pool[place] for pool in pools):
            draft.fields[field] = total


def add_attack_of_ability(draft: Draft, name: str, text: str) -> None:
    """`Bite` with the text `Str+d6` is a weapon, unless the sheet has one by that name."""
    head, colon, rest = name.partition(":")
    name, text = (head, f"{rest} {text}") if colon else (name, text)
    taken = WHOLE.read(f"{name}: {text}"[:_MAX_NAME])
    natural = taken.edge.weapon(taken.detail) if taken and taken.edge.weapon else None
    found = read_weapon(f"{name.partition('(')[2]} {text}", opening=True, in_prose=bool(natural))
    if "damage" not in found.stats or (found.bare_dice and not natural):
        return
    name = name.partition("(")[0].strip()
    if not any(fold(name) in fold(weapon.label) for weapon in draft.weapons.values()):
        shape = natural.model_dump(include={"id", "area", "template", "skill", "traits"}) if natural else {}
        draft.add_weapon(name, shape | found.stats)

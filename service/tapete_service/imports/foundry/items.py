"""An actor's items: skills, Edges, weapons, armor and the rest."""

from collections import Counter
from typing import Any

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.traits import ATTRIBUTES, SKILLS, trait_name
from tapete_service.imports.draft import Draft
from tapete_service.imports.foundry.values import Values
from tapete_service.imports.text import quoted
from tapete_service.imports.weapons import weapon_stats

MAX_ITEMS = 1_000
_UNSKILLED = ("unskilled", "unskilled_attempt", "untrained", "sin_habilidad", "sin_entrenar", "no_entrenada")
_LOCATIONS = {"head": "head", "arm": "arms", "leg": "legs"}
_NAMED_ONLY = ("edge", "hindrance", "ability")
_NOTED = ("armor", "shield", "gear", "consumable", "power", "action", "ancestry")
_CARRIED = 1


def read_items(items: list[Values], draft: Draft) -> None:
    if len(items) > MAX_ITEMS:
        draft.warn(Phrase("only the first {most:,} of {items:,} items were read.", most=MAX_ITEMS, items=len(items)))
        del items[MAX_ITEMS:]
    nameless: Counter[str] = Counter()
    for item in items:
        if not item.name and item.kind not in ("weapon", "armor", "shield"):
            nameless[item.kind] += 1
            draft.note(item.kind.title(), item.text("description"))
        elif item.kind == "skill":
            _read_skill(item)
        elif item.kind in _NAMED_ONLY:
            major = item.flag("major") and "(" not in item.name
            draft.add_edge(f"{item.name} (Major)" if major else item.name)
        elif item.kind == "weapon":
            _read_weapon(item)
        else:
            draft.note(item.kind.title(), _summary(item))
            if item.kind not in _NOTED:
                draft.warn(
                    Phrase(
                        "{name} is of the unknown type {kind}, and is only in the notes.",
                        name=quoted(item.name),
                        kind=quoted(item.kind),
                    )
                )
    for kind, count in nameless.items():
        draft.warn(
            Phrase(
                "{count} of the items of type {kind} have no name, and were left out.", count=count, kind=quoted(kind)
            )
        )
    _read_armor([item for item in items if item.kind == "armor" and _is_equipped(item)], draft)
    if shields := [item.number("parry") or 0 for item in items if item.kind == "shield" and _is_equipped(item)]:
        draft.fields["shield"] = max(shields)


def read_die(owner: Values, name: str, path: str = "") -> str | None:
    """Adds a trait, and returns its canonical name."""
    sides, plus = owner.number(f"{path}die.sides"), owner.number(f"{path}die.modifier") or 0
    if sides is None:
        owner.draft.warn(Phrase("{name} has no die, and was left out.", name=quoted(name)))
        return None
    if sides > 12 and sides % 2 == 0:
        # Foundry counts each step past a d12 as two more sides.
        sides, plus = 12, plus + (sides - 12) // 2
    if (wild := owner.number(f"{path}wild-die.sides")) not in (None, 6):
        owner.draft.not_understood(name, Phrase("Wild Die d{wild}", wild=wild))
    return owner.draft.add_trait(name, sides, plus)


def _read_skill(item: Values) -> None:
    if fold(item.name) in _UNSKILLED:
        return
    skill, attribute = read_die(item, item.name), item.text("attribute").lower()
    if skill and skill not in SKILLS and attribute in ATTRIBUTES:
        item.draft.fields.setdefault("skill_attributes", {})[skill] = attribute


def _read_weapon(item: Values) -> None:
    """Users put a whole line of a book's table in `damage` or `range`, so both are read as text."""
    draft, damage, reach = item.draft, item.text("damage"), item.text("range")
    stats = weapon_stats("; ".join(filter(None, (damage and f"Damage {damage}", reach))))
    if damage.isascii() and damage.isdigit() and damage != "0":
        stats |= {"damage": damage, "notes": ""}
    if "damage" not in stats:
        draft.note("Weapon", _summary(item))
        draft.warn(
            Phrase("the weapon {name} has no damage that can be read; it is only in the notes.", name=quoted(item.name))
        )
        return
    if "range" not in stats and fold(reach) not in ("", "0", "melee", "touch", "cuerpo_a_cuerpo"):
        draft.warn(
            Phrase(
                "the range {reach} of {name} is not three distances, so it has none.",
                reach=quoted(reach),
                name=quoted(item.name),
            )
        )
    stats |= {field: value for field in ("ap", "rof", "parry") if (value := item.number(field))}
    stats |= _ammunition(item)
    if bonus := item.number("actions.dmgMod"):
        stats["damage"] += f"{bonus:+}"
    if to_hit := item.number("actions.traitMod", "actions.skillMod"):
        draft.not_understood(item.name or Phrase("a weapon"), Phrase("{to_hit:+} to hit", to_hit=to_hit))
    if 0 < len(fold(skill := item.text("actions.trait", "actions.skill"))) <= 200:
        stats["skill"] = trait_name(skill)
    if item.flag("isHeavyWeapon"):
        stats["heavy"] = True
    if any(item.flag(f"templates.{shape}") for shape in ("cone", "stream", "small", "medium", "large")):
        stats["area"] = True
    if stats.get("parry") and not _is_equipped(item):
        stats["state"] = "holstered"
    described = item.text("description")
    notes = (stats.get("notes"), item.text("notes"), described if fold(described) != fold(item.name) else "")
    draft.add_weapon(item.name, stats | {"notes": " ".join(filter(None, notes))[:10_000]})


def _ammunition(item: Values) -> dict[str, Any]:
    """Most tables never count shots, and leave `currentShots` at 0."""
    shots, left = item.number("shots"), item.number("currentShots")
    if shots and left == 0:
        item.draft.warn(
            Phrase("{name} had no shots left of {shots}, and was loaded.", name=quoted(item.name), shots=shots)
        )
    return {"capacity": shots, "ammo": left or shots} if shots else {}


def _is_equipped(item: Values) -> bool:
    status = item.number("equipStatus")
    return status > _CARRIED if status is not None else item.get("equipped") is None or item.flag("equipped")


def _read_armor(worn: list[Values], draft: Draft) -> None:
    """As Foundry adds it up: natural armor, the best piece, and half of a second layer."""
    pieces = [(item, item.number("armor") or 0) for item in worn]

    def at(location: str) -> int:
        there = [
            (item.flag("isNaturalArmor"), armor)
            for item, armor in pieces
            if item.flag(f"locations.{location}") or item.get("locations") is None
        ]
        best, second, *_ = [*sorted((armor for natural, armor in there if not natural), reverse=True), 0, 0]
        return max((armor for natural, armor in there if natural), default=0) + best + second // 2

    if worn:
        draft.fields["armor"] = torso = at("torso")
        draft.fields["armor_at"] = {
            ours: armor for ours, theirs in _LOCATIONS.items() if (armor := at(theirs)) != torso
        }
    if any(item.flag("isHeavyArmor") for item in worn):
        draft.fields["heavy_armor"] = True


def _summary(item: Values) -> str:
    numbers = ("armor", "parry", "pp", "damage", "range", "duration", "notes")
    details = [f"{name} {value}" for name in numbers if (value := item.text(name)) not in ("", "0")]
    if (quantity := item.text("quantity")) not in ("", "1"):
        details.append(f"quantity {quantity}")
    return f"{item.name} ({', '.join(details)})" if details else item.name

"""An actor's weapons."""

from typing import Any, get_args

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.geometry.templates import Template
from tapete_engine.model.savage.weapon import SHOTGUN
from tapete_service.imports.bonuses import add_bonus, edge_in_force
from tapete_service.imports.draft import MAX_NOTES
from tapete_service.imports.foundry.items import LONGEST_OWN_TEXT, summary
from tapete_service.imports.foundry.values import CARRIED, OFF_HAND, STORED, Values
from tapete_service.imports.outfit import (
    add_arms,
    as_skill,
    minimum_strength,
    use_with,
    written_weapon,
)
from tapete_service.imports.records import Record
from tapete_service.imports.text import quoted
from tapete_service.imports.weapons import weapon_stats

_RANGED_ONLY = 1
_TRADEMARK = "Trademark Weapon"
_MOST_ACTIONS = 20
_DESCRIBED = ("area", "template", "reach", "min_strength")


def read_weapon(item: Values) -> None:
    draft, damage = item.draft, item.text("damage")
    stats = written_weapon(draft, item.name, damage, item.text("range"), item.text("notes"))
    if stats is None:
        draft.note("Weapon", summary(item))
        return
    stats |= {field: value for field in ("ap", "rof", "parry") if (value := item.number(field))}
    stats |= _ammunition(item) | _template(item)
    actions = _as_a_shotgun(stats, _other_actions(item))
    _add_to_damage(item, stats)
    if least := minimum_strength(item):
        stats["min_strength"] = least
    if item.flag("isHeavyWeapon"):
        stats["heavy"] = True
    skill = as_skill(item.text("actions.trait", "actions.skill"))
    use_with(item.name, stats, skill, melee=_strikes(item, skill, actions))
    trademark = item.number("trademark") or 0
    stats |= _state(item, guards=bool(stats.get("parry") or trademark))
    if fold(described := item.text("description")) != fold(item.name):
        said = weapon_stats(described) if len(described) <= LONGEST_OWN_TEXT else {}
        stats = {field: said[field] for field in _DESCRIBED if field in said} | stats
        stats["notes"] = f"{stats['notes']} {described}".strip()[:MAX_NOTES]
    if weapon_id := add_arms(draft, item.name, stats, item):
        _read_bonuses(item, weapon_id, trademark)
    for action in actions:
        if not (stats.get("melee") and _skill_of(action) in ("fighting", "athletics")):
            draft.leave_unapplied(f"{item.name}: {action.name}")
    if item.number("bonusDamageDie") not in (None, 6):
        draft.leave_unapplied(Phrase("the raise die of {name}", name=quoted(item.name)))


def _add_to_damage(item: Values, stats: dict[str, Any]) -> None:
    """The field holds a number, or dice."""
    if (bonus := item.text("actions.dmgMod")).lstrip("+") in ("", "0"):
        return
    if stats["damage"].startswith("1-3") or not set(bonus.lower()) <= set("0123456789+- dx"):
        item.draft.leave_unapplied(
            Phrase("{bonus} on the damage of {name}", bonus=quoted(bonus), name=quoted(item.name))
        )
    else:
        stats["damage"] += bonus if bonus[0] in "+-" else f"+{bonus}"


def _ammunition(item: Values) -> dict[str, Any]:
    """Most tables never count shots, and leave `currentShots` at 0."""
    shots, left = item.number("shots"), item.number("currentShots")
    if item.text("reloadType") == "self" and shots == 1:
        return {}  # Such as a grenade, which its quantity counts.
    if shots and left == 0:
        item.draft.warn(
            Phrase("{name} had no shots left of {shots}, and was loaded.", name=quoted(item.name), shots=shots)
        )
    return {"capacity": shots, "ammo": left or shots} if shots else {}


def _template(item: Values) -> dict[str, Any]:
    shapes = [shape for shape in get_args(Template) if item.flag(f"templates.{shape}")]
    if len(shapes) > 1:
        item.draft.leave_unapplied(Phrase("the other templates of {name}", name=quoted(item.name)))
    return {"template": shapes[0], "area": True} if shapes else {}


def _other_actions(item: Values) -> list[Record]:
    actions = item.get("actions.additional")
    listed = list(actions.values())[:_MOST_ACTIONS] if isinstance(actions, dict) else []
    return [Record(one, item.draft) for one in listed if isinstance(one, dict)]


def _as_a_shotgun(stats: dict[str, Any], actions: list[Record]) -> list[Record]:
    """Foundry has no damage by range, so a shotgun does 3d6 and has actions for the rest. Gives the other actions."""
    dice = [action.text("override", "dmgOverride").lower().rstrip("x=!") for action in actions]
    if stats["damage"] != "3d6" or "range" not in stats or "2d6" not in dice or not {"1d6", "d6"} & set(dice):
        return actions
    stats["damage"] = SHOTGUN
    return [action for action, its in zip(actions, dice, strict=True) if its not in ("3d6", "2d6", "1d6", "d6")]


def _skill_of(action: Record) -> str | None:
    return as_skill(action.text("override", "skillOverride", "traitOverride"))


def _strikes(item: Values, skill: str | None, actions: list[Record]) -> bool | None:
    """Whether a weapon that has a range is also used in melee. Actors from before `rangeType` do not say."""
    if "fighting" in (skill, *map(_skill_of, actions)):
        return True
    if (kind := item.number("rangeType")) is None:
        return None
    return kind != _RANGED_ONLY and skill != "shooting"


def _state(item: Values, *, guards: bool) -> dict[str, Any]:
    """Few users put an NPC's weapons in its hands, so one that is only carried is at hand unless it adds to Parry."""
    status = item.equip_status
    if status == STORED:
        return {"state": "stowed"}
    idle = status == CARRIED or (status == OFF_HAND and "Ambidextrous" not in item.draft.edges)
    return {"state": "holstered"} if guards and idle else {}


def _read_bonuses(item: Values, weapon_id: str, trademark: int) -> None:
    """Users give a Trademark Weapon its own field, or type its bonus into the roll's."""
    draft, when = item.draft, (f"weapon:{weapon_id}",)
    edge = edge_in_force(draft, _TRADEMARK)
    if trademark:
        add_bonus(draft, edge.name if edge else _TRADEMARK, trademark, "attack", "parry", when=when)
    if to_hit := item.number("actions.traitMod", "actions.skillMod"):
        source = edge.name if edge and to_hit > 0 and not trademark else draft.weapons[weapon_id].label
        add_bonus(draft, source, to_hit, "attack", when=when)

"""The sheets of summoned allies (P17)."""

from typing import Any

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import ATTRIBUTES, parse_die

_ALL_D6 = dict.fromkeys(ATTRIBUTES, "d6")
_FIGURES: dict[str, dict[str, Any]] = {
    "attendant": {
        "skills": dict.fromkeys(("athletics", "fighting", "notice", "shooting"), "d4") | {"stealth": "d6"},
        "pace": 4,
        "weapons": [{"id": "melee", "damage": "Str+d4"}],
    },
    "bodyguard": {
        "attributes": _ALL_D6 | {"smarts": "d4"},
        "skills": dict.fromkeys(("athletics", "fighting", "intimidation"), "d6") | {"shooting": "d4"},
        "armor": 2,
        "weapons": [{"id": "melee", "damage": "Str+d6"}],
        "edges": ["First Strike"],
    },
    "sentinel": {
        "attributes": _ALL_D6 | {"spirit": "d8", "strength": "d12+2", "vigor": "d10"},
        "skills": {"athletics": "d6", "notice": "d8", "fighting": "d10", "intimidation": "d10"},
        "armor": 4,
        "size": 2,
        "weapons": [{"id": "melee", "damage": "Str+d8"}],
        "edges": ["Arcane Resistance", "Improved Sweep"],
    },
}
_COPIED = {
    *("attributes", "skill_names", "skill_attributes", "edges", "pace", "running_die", "size", "scale", "armor"),
    *("armor_at", "shield", "power_points", "max_power_points", "advances", "powers"),
}
_BY_MODIFIER = {"claws": "Claws: Str+d6", "flight": "Flight: Pace 12"}
_MOST_EDGES = 100
_NAMES = {
    "attendant": ("Attendant", "Asistente"),
    "bodyguard": ("Bodyguard", "Guardaespaldas"),
    "sentinel": ("Sentinel", "Centinela"),
    "mirror_self": ("Double", "Doble"),
}
_WEAPON_NAMES = ("hand weapon", "arma de mano")


def named_ally(ally: SavageSheet, kind: str, caster: SavageSheet, number: int, *, spanish: bool) -> SavageSheet:
    """A sheet must not name somebody hidden. A double's weapons keep the names that they have."""
    what = _NAMES[kind][spanish]
    whose = "" if caster.hidden else f" {'de' if spanish else 'of'} {caster.label[:100]}"
    weapons = tuple(one.but(name=_WEAPON_NAMES[spanish]) if kind in _FIGURES else one for one in ally.weapons)
    return ally.but(name=f"{what}{whose}" if number == 1 else f"{what}{whose} {number}", weapons=weapons)


def _mirror_of(caster: SavageSheet) -> dict[str, Any]:
    weapons = (one.but(traits=(), tags=(), poison=None) for one in caster.weapons)
    skills = {name: str(parse_die(die).shifted(-1)) for name, die in caster.skills.items()}
    return {name: getattr(caster, name) for name in _COPIED} | {"skills": skills, "weapons": tuple(weapons)}


def ally_sheet(
    kind: str, ally_id: str, caster: SavageSheet, modifiers: tuple[str, ...], *, raised: bool
) -> SavageSheet:
    """It is as secret as its summoner, and spends nothing unasked."""
    figures = _FIGURES.get(kind) or _mirror_of(caster)
    added = ("Construct", "Fearless", *["Resilient"] * raised, *filter(None, map(_BY_MODIFIER.get, modifiers)))
    edges = tuple(dict.fromkeys((*added, *figures.get("edges", ()))))[:_MOST_EDGES]
    secrets = {"hidden": caster.hidden, "secret_stats": caster.secret_stats}
    return SavageSheet.model_validate({**figures, **secrets, "id": ally_id, "edges": edges})

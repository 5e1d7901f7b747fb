"""The special ways to attack that a weapon and its bearer's effects allow (T17, T19, T21)."""

from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.effects.weighing import Effects
from tapete_engine.savage.effects.wielding import facts_of_weapon

PERK_FOR_WAY: dict[str, Perk] = {"double_tap": "double_tap", "sweep": "sweep"}


def ways_of(weapon: SavageWeapon) -> dict[str, bool]:
    """By the option that asks for it, whether this kind of weapon has that way."""
    repeats = weapon.repeats
    return {
        "suppress": repeats,
        "double_tap": repeats,
        "three_round_burst": weapon.three_round_burst and weapon.ranged,
        "both_barrels": weapon.double_barreled and weapon.ranged,
        "slugs": weapon.is_shotgun,
        "sweep": not weapon.ranged and not weapon.area,
    }


def _perk_with(effects: Effects, weapon: SavageWeapon, perk: Perk) -> int:
    return effects.perk(perk, facts_of_weapon(effects, weapon)) if effects.may_grant(perk) else 0


def knows_way(effects: Effects, weapon: SavageWeapon, way: str) -> bool:
    return way not in PERK_FOR_WAY or bool(_perk_with(effects, weapon, PERK_FOR_WAY[way]))


def open_ways(effects: Effects, weapon: SavageWeapon) -> tuple[str, ...]:
    return tuple([way for way, fits in ways_of(weapon).items() if fits and knows_way(effects, weapon, way)])


def faster_shots(effects: Effects, weapon: SavageWeapon) -> int:
    """How many shots in a turn may have a rate 1 above the weapon's."""
    shots = _perk_with(effects, weapon, "faster_shots")
    return shots if shots and weapon.repeats else 0

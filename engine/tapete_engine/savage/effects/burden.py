"""Gear that asks for more Strength than its bearer has (T22)."""

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import TraitDie, parse_die
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.effects.dice import die_under
from tapete_engine.savage.effects.weighing import Effects

_LARGEST_PENALTY = 100


def counted_strength(effects: Effects, sheet: SavageSheet, *scopes: str) -> TraitDie:
    """Strength as it counts against a minimum."""
    steps = sum(one.value for one in effects.counting("step", ("gear_strength", *scopes)))
    return (die_under(effects, sheet, "strength") or TraitDie(4)).shifted(steps)


def weapon_shortfall(effects: Effects, sheet: SavageSheet, weapon: SavageWeapon) -> int:
    """In die steps."""
    if weapon.min_strength is None:
        return 0
    return max(0, parse_die(weapon.min_strength).step - counted_strength(effects, sheet).step)


def armor_shortfall(effects: Effects, sheet: SavageSheet) -> int:
    """In die steps. The pieces add up."""
    if not sheet.armor_min_strength:
        return 0
    strength = counted_strength(effects, sheet, "armor_strength").step
    return min(_LARGEST_PENALTY, sum(max(0, parse_die(piece).step - strength) for piece in sheet.armor_min_strength))


def is_hampered(effects: Effects, sheet: SavageSheet) -> bool:
    """Unable to move, or too weak for what they wear or hold."""
    if effects.barred_by("move", "evade") or armor_shortfall(effects, sheet):
        return True
    return any(one.min_strength and one.in_hand and weapon_shortfall(effects, sheet, one) for one in sheet.weapons)

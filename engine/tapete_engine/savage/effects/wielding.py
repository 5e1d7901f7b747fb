"""A weapon as it is in one character's hands."""

from functools import lru_cache

from tapete_engine.base.names import fold
from tapete_engine.dice.formula import Formula
from tapete_engine.model.savage.harms import harm_facts, made_magic
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.effects.burden import counted_strength, weapon_shortfall
from tapete_engine.savage.effects.weighing import Effects, Facts

_SMALLEST_DIE, _LARGEST_DIE = 4, 12
_RANGE_SHARES = (1, 2, 4)


def wielded(effects: Effects, sheet: SavageSheet, weapon: SavageWeapon) -> SavageWeapon:
    """With what their effects add to its die, range and kind of harm, and without what they are too weak to use."""
    if weapon.is_unarmed and (steps := effects.total("step", "unarmed_die", facts_of_weapon(effects, weapon))) > 0:
        weapon = weapon.but(damage=str(_with_larger_die(weapon.formula, steps)))
    if weapon.range and effects.bears_on("short_range"):
        more = effects.total("add", "short_range", facts_of_weapon(effects, weapon))
        ranges = (max(0, squares + more * share) for squares, share in zip(weapon.range, _RANGE_SHARES, strict=True))
        weapon = weapon.but(range=tuple(sorted(ranges)))
    if effects.may_grant("magic_attacks") and effects.perk("magic_attacks", facts_of_weapon(effects, weapon)):
        weapon = weapon.but(traits=made_magic(weapon.traits))
    if weapon_shortfall(effects, sheet, weapon) and (weapon.is_thrown or not weapon.ranged):
        weapon = _too_heavy(weapon, counted_strength(effects, sheet).sides)
    return weapon


def resized(sides: int, steps: int) -> int:
    """A damage die stays between d4 and d12, unless it was outside them already."""
    return max(min(sides, _SMALLEST_DIE), min(sides + 2 * steps, max(sides, _LARGEST_DIE)))


def _with_larger_die(formula: Formula, steps: int) -> Formula:
    """The first step gives a d4 to a blow that has no die."""
    if not formula.dice:
        return formula._replace(dice=((1, resized(_SMALLEST_DIE, steps - 1)),))
    (count, sides), *rest = formula.dice
    return formula._replace(dice=((count, resized(sides, steps)), *rest))


def _too_heavy(weapon: SavageWeapon, strength: int) -> SavageWeapon:
    """The dice that it adds to Strength are cut down to Strength's, and its bonuses are lost (T22)."""
    formula = weapon.formula
    if not formula.strength:
        return weapon.but(parry=min(0, weapon.parry), reach=0)
    cut = formula._replace(dice=tuple((count, min(sides, strength)) for count, sides in formula.dice))
    return weapon.but(damage=str(cut), parry=min(0, weapon.parry), reach=0, ap=0)


def facts_of_weapon(effects: Effects, weapon: SavageWeapon) -> set[str]:
    """What is true of any attack with it."""
    facts = {"ranged" if weapon.ranged else "melee", *_names(weapon.id, weapon.name, weapon.tags)}
    if weapon.traits:
        facts.update(harm_facts(weapon.traits))
    if weapon.is_thrown:
        facts.add("thrown")
    if weapon.two_handed:
        facts.add("two_handed")
    if weapon.formula.strength:
        facts.add("uses_strength")
    if weapon.area:
        facts.add("area")
    if unarmed := weapon.is_unarmed:
        facts.add("unarmed")
    if not unarmed or effects.perk("armed"):
        facts.add("armed")
    return facts


def facts_of_hands(effects: Effects, sheet: SavageSheet) -> Facts:
    """What is true of a character's guard: which weapons are in hand, and whether there are any."""
    facts = {"armed"} if effects.perk("armed") else set()
    for weapon in sheet.weapons:
        if weapon.in_hand:
            facts.update(_names(weapon.id, weapon.name, weapon.tags), () if weapon.is_unarmed else ("armed",))
    return facts


@lru_cache(maxsize=1024)
def _names(weapon: str, name: str | None, tags: tuple[str, ...]) -> tuple[str, ...]:
    return f"weapon:{fold(weapon)}", f"weapon:{fold(name or weapon)}", *(f"tag:{fold(tag)}" for tag in tags)

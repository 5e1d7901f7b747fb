"""An attack's damage, with no dice rolled here (F2, F13, F18, F20)."""

from collections.abc import Sequence
from fractions import Fraction

from tapete_engine.base.frozen import Frozen
from tapete_engine.dice.formula import parse_formula
from tapete_engine.dice.traced import Modifiers, labelled, sum_of
from tapete_engine.model.either import Rules
from tapete_engine.model.special.gear import SpecialWeapon
from tapete_engine.model.special.settings import SpecialSettings
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.model.special.tags import BANDS, Band
from tapete_engine.special.checks.arithmetic import kept_faces
from tapete_engine.special.custom import from_tags
from tapete_engine.special.events.rolls import CheckOutcome
from tapete_engine.special.stats import own_modifiers


class DamageDice(Frozen):
    sides: tuple[int, ...]
    """The size of each `damage` die."""
    drops_lowest: bool
    """Of the `damage` dice."""
    bonus_sides: tuple[int, ...]
    """The size of each `bonus` die."""
    modifiers: Modifiers

    def total(self, faces: Sequence[int], bonus_faces: Sequence[int]) -> int:
        return max(sum(kept_faces(faces, self.drops_lowest)) + sum(bonus_faces) + sum_of(self.modifiers), 0)

    @property
    def highest(self) -> int:
        return self.total(self.sides, self.bonus_sides)

    @property
    def average(self) -> Fraction:
        mean = Fraction(sum(sides + 1 for sides in (*self.sides, *self.bonus_sides)), 2) + sum_of(self.modifiers)
        return mean - _mean_of_lowest(self.sides) if self.drops_lowest else mean


def _mean_of_lowest(dice: Sequence[int]) -> Fraction:
    """The sum, over each face, of the chance that no die is below it."""
    ways, all_ways = [1] * min(dice), 1
    for sides in dice:
        ways, all_ways = [count * (sides - below) for below, count in enumerate(ways)], all_ways * sides
    return Fraction(sum(ways), all_ways)


def damage_dice(
    sheet: SpecialSheet, weapon: SpecialWeapon, outcome: CheckOutcome, rules: Rules, *, extra_damage: bool
) -> DamageDice:
    """What a hit with this outcome rolls. `extra_damage` is a critical's bonus."""
    formula, bonus = parse_formula(weapon.damage), parse_formula(rules.critical_damage if extra_damage else "0")
    messy = outcome if weapon.tag("messy") and formula.dice else None
    modifiers = [
        ("messy", sum(formula.sides) if messy == "critical" else 0),
        ("fixed", formula.fixed),
        ("strength", sheet.attributes.strength * (formula.strength + bonus.strength)),
        ("critical", bonus.fixed),
        *own_modifiers(sheet, "damage"),
        *from_tags(rules, weapon, "damage"),
    ]
    extra_die = (max(formula.sides),) if messy == "success" else ()
    return DamageDice(
        sides=() if messy == "critical" else (*formula.sides, *extra_die),
        drops_lowest=bool(extra_die),
        bonus_sides=bonus.sides,
        modifiers=labelled(modifiers),
    )


def thirds_reaching(band: Band, rules: SpecialSettings, *, area: bool) -> int:
    """How many thirds of the damage get as far as a target. With none, the target is not hit."""
    return rules.area_thirds[BANDS.index(band)] if area else 3


def share_of(damage: int, thirds: int) -> int:
    return damage * thirds // 3

"""A savage damage roll, in which every die aces (S39)."""

from itertools import accumulate

from tapete_engine.dice.traced import sum_of
from tapete_engine.odds.distributions import Budget
from tapete_engine.savage.harm.blow import DamageSpec

_FIRST_SIZE = 40


class Damages:
    """The damage rolls of one attack. Each is worked out exactly, and only as far up as it is asked about."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._below: dict[tuple[int, ...], list[float]] = {}

    def below(self, spec: DamageSpec, limits: list[int]) -> list[float]:
        """The chance of less damage than each of some rising limits. Damage is never below 0."""
        dice, fixed = (*spec.sides, spec.bonus_sides) if spec.bonus_die else spec.sides, sum_of(spec.modifiers)
        if spec.doubled_by:
            limits = [(limit + 1) // 2 for limit in limits]
        below = self._naturals_below(dice, limits[-1] - fixed + 1)
        return [below[limit - fixed] if limit > 0 and limit > fixed else 0.0 for limit in limits]

    def _naturals_below(self, dice: tuple[int, ...], size: int) -> list[float]:
        """At each index, the chance that the dice add up to less."""
        known = self._below.get(dice, [])
        if len(known) < size:
            size = max(size, 2 * len(known), _FIRST_SIZE)
            self.budget.spend(size)
            if dice:
                known = _with_acing_die(self._naturals_below(dice[:-1], size)[:size], dice[-1])
            else:
                known = [0.0, *[1.0] * (size - 1)]
            self._below[dice] = known
        return known


def _with_acing_die(below: list[float], sides: int) -> list[float]:
    """A total comes from a face under the highest, or from an ace on top of the total `sides` lower."""
    exactly = [0.0] * (len(below) - 1)
    for total in range(1, len(exactly)):
        if total < sides:
            exactly[total] = below[total] / sides
        else:
            exactly[total] = (below[total] - below[total - sides + 1] + exactly[total - sides]) / sides
    return list(accumulate(exactly, initial=0.0))

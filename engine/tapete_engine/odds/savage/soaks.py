"""The Soak roll that a standing order makes (S42)."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from tapete_engine.dice.traced import labelled, sum_of
from tapete_engine.odds.distributions import TAIL, Budget
from tapete_engine.odds.savage.rolls import successes, totals_of
from tapete_engine.savage.harm.characters import soak_spec
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.rolls.modifiers import reroll_bonus
from tapete_engine.table.play import Play

Soaked = dict[tuple[int, int], float]
"""The chance of each number of wounds left, with the Bennies spent."""


class Soak(NamedTuple):
    """All that the odds of a Soak depend on."""

    sides: int
    modifier: int
    reroll_bonus: int
    fumble_is_final: bool

    @classmethod
    def of(cls, play: Play, character: str) -> "Soak":
        spec, bonus = soak_spec(play, character), sum_of(reroll_bonus(play, sheet_of(play, character)))
        return cls(spec.sides, sum_of(spec.modifiers), bonus, not play.rules.reroll_critical_failures)

    def outcomes(self, wounds: int, bearable: int, bennies: int, most: int, budget: Budget) -> Soaked:
        """It is rerolled for as long as more wounds are left than are `bearable` (S10). They count up to `most`."""
        results: Soaked = defaultdict(float)
        pending = {wounds: 1.0}
        for spent in range(1, bennies + 1):
            throws = _throws(self.sides, self.modifier + self.reroll_bonus * (spent > 1), self.fumble_is_final)
            budget.spend(3 * len(pending) * len(throws))
            unsettled: dict[int, float] = defaultdict(float)
            for best, chance in pending.items():
                for (cancelled, final), weight in throws.items():
                    left = wounds if final else max(0, min(best, wounds - cancelled))
                    if final or left <= bearable or spent == bennies:
                        results[min(left, most), spent] += chance * weight
                    else:
                        unsettled[left] += chance * weight
            if sum((pending := unsettled).values()) < TAIL:
                break
        return results


@lru_cache(maxsize=256)
def _throws(sides: int, modifier: int, fumble_is_final: bool) -> dict[tuple[int, bool], float]:
    """The chance of each number of wounds cancelled, with whether that roll is final."""
    spec = RollSpec(sides=sides, wild_die=True, modifiers=labelled([("modifier", modifier)]))
    throws: dict[tuple[int, bool], float] = defaultdict(float)
    for total, fumbled, chance in totals_of(spec):
        throws[successes(spec, total, fumbled), fumbled and fumble_is_final] += chance
    return dict(throws)

"""Trait rolls and opposed rolls."""

from collections import defaultdict
from functools import lru_cache

from tapete_engine.dice.traced import sum_of
from tapete_engine.odds.distributions import Budget, Distribution, trait_die
from tapete_engine.odds.replies import SAVAGE_OUTCOMES
from tapete_engine.odds.traits import Best, best_of
from tapete_engine.savage.bennies import can_spare_one, orders_of
from tapete_engine.savage.rolls.dice import RollSpec, outcome_of, raises
from tapete_engine.savage.rolls.opposed import Contest, cannot_win
from tapete_engine.table.play import Play


@lru_cache(maxsize=256)
def _best(sides: int, count: int, wild_sides: int, important: bool) -> Best:
    return best_of(
        trait_die(sides), count, trait_die(wild_sides) if wild_sides else None, Budget(), important=important
    )


def totals_of(spec: RollSpec) -> list[tuple[int, bool, float]]:
    """Each total, whether it is a critical failure, and its chance."""
    best, modifier = (
        _best(spec.sides, spec.count, spec.wild_die * spec.wild_sides, spec.important),
        sum_of(spec.modifiers),
    )
    return [
        (natural + modifier, fumbled, chance)
        for fumbled, naturals in ((False, best.sound), (True, best.fumbled))
        for natural, chance in naturals.items()
    ]


def successes(spec: RollSpec, total: int, fumbled: bool) -> int:
    """0 for a failure, 1 for a success, and one more for each raise."""
    return 0 if fumbled or spec.futile or total < spec.target_number else 1 + raises(total, spec.target_number)


def successes_of(spec: RollSpec) -> Distribution:
    counts: dict[int, float] = defaultdict(float)
    for total, fumbled, chance in totals_of(spec):
        counts[successes(spec, total, fumbled)] += chance
    return dict(counts)


def trait_outcomes(spec: RollSpec) -> dict[str, float]:
    outcomes = dict.fromkeys(SAVAGE_OUTCOMES, 0.0)
    for total, fumbled, chance in totals_of(spec):
        plain = "failure" if spec.futile else outcome_of(total, spec.target_number)
        outcomes["critical_failure" if fumbled else plain] += chance
    return outcomes


def rerolls_for_free(play: Play, spec: RollSpec) -> bool:
    if spec.character is None or spec.free_reroll is None or spec.futile:
        return False
    return orders_of(play, spec.character).free_reroll in ("if_failed", "always")


def with_free_reroll(play: Play, spec: RollSpec, once: dict[str, float]) -> dict[str, float]:
    """The outcomes of a roll of one die, when the better of two is kept (G2)."""
    always = spec.character is not None and orders_of(play, spec.character).free_reroll == "always"
    final = () if play.rules.reroll_critical_failures else ("critical_failure",)
    outcomes = dict.fromkeys(once, 0.0)
    for first, chance in once.items():
        if first in final or not (always or first in ("critical_failure", "failure")):
            outcomes[first] += chance
            continue
        for second, weight in once.items():
            outcomes[second if second in final else max(first, second, key=SAVAGE_OUTCOMES.index)] += chance * weight
    return outcomes


def opposed_outcomes(play: Play, actor: RollSpec, opponent: RollSpec, budget: Budget) -> dict[str, float]:
    outcomes = dict.fromkeys(SAVAGE_OUTCOMES, 0.0)
    answers, needs_success = totals_of(opponent), play.rules.opposed_needs_success
    for total, fumbled, chance in totals_of(actor):
        budget.spend(8 * len(answers))
        for opposed_total, opponent_fumbled, weight in answers:
            contest = Contest(
                total, opposed_total, fumbled, opponent_fumbled, needs_success, cannot_win(actor, opponent)
            )
            outcomes[contest.outcome] += chance * weight
    return outcomes


def rerolls_by_order(play: Play, character: str | None, *, damage: bool = False) -> bool:
    if character is None or not can_spare_one(play, character):
        return False
    orders = orders_of(play, character)
    return orders.reroll == "if_failed" or (damage and orders.damage_reroll == "if_failed")

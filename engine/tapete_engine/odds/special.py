"""The odds of the special ruleset. A choice goes to its standing order, or else to its default."""

from collections import defaultdict
from functools import partial
from itertools import combinations_with_replacement, permutations
from typing import get_args

from tapete_engine.dice.notation.tree import Keep
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.odds.distributions import Budget, Distribution, mapped, plain_die, summed
from tapete_engine.odds.keeps import as_hands, kept_sum
from tapete_engine.odds.replies import MOST_WOUNDS, AttackOdds, TargetOdds
from tapete_engine.special.attack.damage import DamageDice, damage_dice, share_of
from tapete_engine.special.attack.declare import DeclaredAttack
from tapete_engine.special.checks.judging import GRANTED, bargain_wanted, bargained, judged, taken_by_default
from tapete_engine.special.checks.spec import CheckSpec
from tapete_engine.special.events.rolls import CheckOutcome
from tapete_engine.special.harm import after_dr
from tapete_engine.special.lookup import orders_of, sheet_of
from tapete_engine.special.stats import damage_reduction
from tapete_engine.table.play import Play

_FACES = range(1, 7)
_STEPS_FOR_A_TOTAL = 10


def check_outcomes(play: Play, spec: CheckSpec) -> dict[str, float]:
    outcomes: dict[str, float] = dict.fromkeys(get_args(CheckOutcome), 0.0)
    for (outcome, _), chance in _verdicts(play, spec).items():
        outcomes[outcome] += chance
    return outcomes


def _verdicts(play: Play, spec: CheckSpec) -> dict[tuple[CheckOutcome, bool], float]:
    """Each outcome, with whether the roller gets what they wanted (F3, F7, F8)."""
    if spec.granted:
        return {(GRANTED.outcome, True): 1.0}
    orders, dice = orders_of(play, spec.character), 3 if spec.swayed else 2
    verdicts: dict[tuple[CheckOutcome, bool], float] = defaultdict(float)
    for faces in combinations_with_replacement(_FACES, dice):
        chance = len(set(permutations(faces))) / len(_FACES) ** dice
        # Only doubles can call for the d6 of a save.
        saves = _FACES if len(set(faces)) < dice else _FACES[:1]
        for save in saves:
            verdict = judged(spec, faces, partial(int, save)).verdict
            if verdict.succeeded is None:
                wanted = bargain_wanted(orders, spec, verdict)
                verdict = bargained(verdict, taken=taken_by_default(verdict) if wanted is None else wanted)
            verdicts[verdict.outcome, bool(verdict.succeeded)] += chance / len(saves)
    return verdicts


def attack_odds(play: Play, attack: DeclaredAttack, spec: CheckSpec, budget: Budget) -> AttackOdds:
    sheet, orders = sheet_of(play, attack.attacker), orders_of(play, attack.attacker)
    rerolls = attack.weapon.tag("light") and len(attack.marks) == 1 and orders.light_reroll == "if_below_average"
    damages: dict[int, float] = defaultdict(float)
    for (outcome, succeeded), chance in _verdicts(play, spec).items():
        if succeeded:
            extra = outcome == "critical" and not spec.ally and orders.critical_bonus != "disarm"
            dice = damage_dice(sheet, attack.weapon, outcome, play.rules, extra_damage=extra)
            for damage, weight in damage_totals(dice, budget, rerolls=bool(rerolls) and outcome != "partial").items():
                damages[damage] += chance * weight
    targets = {}
    for mark in attack.marks:
        budget.spend(_STEPS_FOR_A_TOTAL * len(damages))
        targets[mark.character] = _summary(sheet_of(play, mark.character), damages if mark.thirds else {}, mark.thirds)
    return AttackOdds(targets=targets)


def damage_totals(dice: DamageDice, budget: Budget, *, rerolls: bool = False) -> Distribution:
    own = [plain_die(sides, budget) for sides in dice.sides]
    if dice.drops_lowest:
        own = [kept_sum(list(map(as_hands, own)), (Keep(drops=True, highest=False, number=1),), budget)]
    naturals = summed((*own, *(plain_die(sides, budget) for sides in dice.bonus_sides)), budget)
    already_kept = dice.but(drops_lowest=False)
    budget.spend(_STEPS_FOR_A_TOTAL * len(naturals))
    totals = mapped(naturals, lambda natural: already_kept.total([natural], []))
    if not rerolls:
        return totals
    average = dice.average
    again = sum(chance for total, chance in totals.items() if total < average)
    return {total: chance * (again + (total >= average)) for total, chance in totals.items()}


def _summary(target: SpecialSheet, damages: Distribution, thirds: int) -> TargetOdds:
    dr, hit = damage_reduction(target), sum(damages.values())
    lost = dict(mapped(damages, lambda damage: after_dr(share_of(damage, thirds), dr)))
    falls = sum(chance for points, chance in lost.items() if points >= target.hp)
    lost[0] = lost.get(0, 0.0) + 1 - hit
    few = mapped(lost, lambda points: min(points, MOST_WOUNDS))
    return TargetOdds(
        hit=hit,
        shaken_or_worse=1 - lost[0],
        incapacitated=1 if target.is_down else falls,
        wounds=tuple(few.get(points, 0.0) for points in range(MOST_WOUNDS + 1)),
        hp_lost=dict(sorted(lost.items())),
    )

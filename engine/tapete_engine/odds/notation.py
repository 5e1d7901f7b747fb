"""The odds of dice notation."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, product
from math import prod
from operator import mul

from tapete_engine.dice.notation.roller import judge
from tapete_engine.dice.notation.tree import Dice, Group, Node, Notation, Pool, Product, Quotient, Sum, Trait, Varying
from tapete_engine.odds.distributions import (
    TAIL,
    Budget,
    Distribution,
    acing_die,
    combined,
    from_cumulative,
    mapped,
    plain_die,
    summed,
)
from tapete_engine.odds.keeps import Hands, as_hands, kept_sum
from tapete_engine.odds.replies import SAVAGE_OUTCOMES, RollOdds
from tapete_engine.odds.traits import Best, best_of

# What it costs to sort, name and send one total.
_STEPS_FOR_A_TOTAL = 50


def notation_odds(line: Sequence[Notation], budget: Budget) -> RollOdds:
    """Of several rolls the best counts, as in their result: the best outcome, or if none has one the highest total."""
    each = [_outcomes(notation, budget) for notation in line]
    if len(each) == 1:
        return RollOdds(outcomes=each[0])
    judged = [outcomes for notation, outcomes in zip(line, each, strict=True) if notation.target is not None]
    names = list(SAVAGE_OUTCOMES) if judged else sorted({name for outcomes in each for name in outcomes}, key=int)
    budget.spend(len(names) * len(each))
    at_most = zip(*(accumulate([one.get(name, 0.0) for name in names]) for one in judged or each), strict=True)
    best = from_cumulative(range(len(names)), map(prod, at_most))
    outcomes = {name: best.get(place, 0.0) for place, name in enumerate(names) if judged or place in best}
    return RollOdds(outcomes=outcomes, rolls=tuple(each))


def _outcomes(notation: Notation, budget: Budget) -> dict[str, float]:
    """By outcome if the roll has a target, and otherwise by total. Of several results, the best counts."""
    totals = _Reckoner(notation.lead, budget).of(notation.root)
    fumble = 0.0
    if notation.lead:
        best = _best(notation.lead, budget)
        totals, fumble = combined(totals, best.sound, budget), sum(best.fumbled.values())
    budget.spend(_STEPS_FOR_A_TOTAL * len(totals))
    values = sorted(totals)
    if notation.repeats > 1:
        at_most = accumulate((totals[value] for value in values), initial=fumble)
        fumble, *cumulative = (chance**notation.repeats for chance in at_most)
        totals = from_cumulative(values, (chance - fumble for chance in cumulative))
    if notation.target is None:
        return {str(value): totals[value] for value in values if value in totals}
    outcomes = dict.fromkeys(SAVAGE_OUTCOMES, 0.0) | {"critical_failure": fumble}
    for value, chance in totals.items():
        outcomes[str(judge(notation, value)[0])] += chance
    return outcomes


def _best(trait: Trait, budget: Budget) -> Best:
    def die(sides: int) -> Distribution:
        return acing_die(sides, range(sides, sides + 1), budget)

    return best_of(die(trait.sides), trait.count, die(trait.wild) if trait.wild else None, budget)


class _Reckoner:
    """The lead counts as 0 here, since its critical failures must be told apart."""

    def __init__(self, lead: Trait | None, budget: Budget) -> None:
        self.lead = lead
        self.budget = budget

    def of(self, node: Node) -> Distribution:
        budget = self.budget
        match node:
            case int():
                return {node: 1.0}
            case Dice():
                return summed([self.die(node)] * node.count, budget)
            case Trait():
                if node is self.lead:
                    return {0: 1.0}
                sound, fumbled = _best(node, budget)
                return {value: sound.get(value, 0) + fumbled.get(value, 0) for value in {*sound, *fumbled}}
            case Sum(terms):
                return summed((mapped(self.of(term), sign.__mul__) for sign, term in terms), budget)
            case Product(factors):
                so_far: Distribution = {1: 1.0}
                for factor in factors:
                    so_far = combined(so_far, self.of(factor), budget, mul)
                return so_far
            case Quotient(dividend, divisor):
                return mapped(self.of(dividend), lambda value: value // divisor)
            case Group(members, keeps, tally):
                parts = [self.of(member) for member in members]
                if not keeps and not tally:
                    return summed(parts, budget)
                return kept_sum(list(map(as_hands, parts)), keeps, budget, tally.of if tally else sum)
            case Pool(dice, keeps, tally):
                hands = [one for term in dice for one in [self.hands(term)] * term.count]
                return kept_sum(hands, keeps, budget, tally.of if tally else sum)
            case Varying():
                return self.varying(node)

    def varying(self, node: Varying) -> Distribution:
        counts, sizes = self.of(node.count), self.of(node.sides)
        self.budget.spend(_STEPS_FOR_A_TOTAL * len(counts) * len(sizes))
        mixed: dict[int, float] = defaultdict(float)
        for (count, chance), (sides, weight) in product(counts.items(), sizes.items()):
            for value, share in self.of(node.given(count, sides)).items():
                mixed[value] += chance * weight * share
        return mixed

    def face(self, dice: Dice) -> Distribution:
        """After any reroll."""
        faces = plain_die(dice.sides, self.budget)
        if not dice.rerolls:
            return faces
        again = len(dice.rerolls) / dice.sides
        if dice.once:
            return {face: chance * (again + (face not in dice.rerolls)) for face, chance in faces.items()}
        return {face: chance / (1 - again) for face, chance in faces.items() if face not in dice.rerolls}

    def die(self, dice: Dice) -> Distribution:
        if dice.aces:
            return acing_die(dice.sides, dice.aces, self.budget, self.face(dice) if dice.rerolls else None)
        return mapped(self.face(dice), dice.counted) if dice.is_limited else self.face(dice)

    def hands(self, dice: Dice) -> Hands:
        if dice.compounds or not dice.aces:
            return as_hands(self.die(dice))
        hands: dict[tuple[int, ...], float] = defaultdict(float)
        rolling: Hands = {(): 1.0}
        weights = self.face(dice)
        while sum(rolling.values()) > TAIL:
            again: dict[tuple[int, ...], float] = defaultdict(float)
            for faces, chance in rolling.items():
                self.budget.spend((3 + len(faces) // 4) * dice.sides)
                for face, weight in weights.items():
                    (again if face in dice.aces else hands)[tuple(sorted((*faces, face)))] += chance * weight
            rolling = again
        return hands

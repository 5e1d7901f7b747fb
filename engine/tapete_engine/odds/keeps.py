"""The sum of the values that a keep or a drop leaves."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from tapete_engine.dice.notation.tree import Keep, kept_ranks
from tapete_engine.odds.distributions import NEGLIGIBLE, Budget, Distribution

Hands = Mapping[tuple[int, ...], float]
"""The chance of each sorted run of values. A die whose aces are dice of their own gives several."""
Score = Callable[[Iterable[int]], int]
"""What some values add to the result."""


def as_hands(values: Distribution) -> Hands:
    return {(value,): chance for value, chance in values.items()}


def kept_sum(members: Sequence[Hands], keeps: tuple[Keep, ...], budget: Budget, score: Score = sum) -> Distribution:
    """Only the values that can still matter are remembered: those kept, or else those dropped and the running sum."""
    first, *others = keeps or (Keep(drops=True, highest=False, number=0),)
    if not first.drops:
        count = first.number
        remembered = slice(-count, None) if first.highest and count else slice(count)
    elif not others:
        return _dropping(members, first, budget, score)
    else:
        remembered = slice(None)
    hands: Hands = {(): 1.0}
    for member in members:
        budget.require(3 * len(hands) * len(member))
        following: dict[tuple[int, ...], float] = defaultdict(float)
        for hand, chance in hands.items():
            budget.spend((3 + len(hand) // 4) * len(member))
            for values, weight in member.items():
                if chance * weight > NEGLIGIBLE:
                    following[tuple(sorted(hand + values)[remembered])] += chance * weight
        hands = following
    totals: dict[int, float] = defaultdict(float)
    for hand, chance in hands.items():
        ranks = kept_ranks(keeps, len(hand))
        totals[score(hand[ranks.start : ranks.stop])] += chance
    return dict(totals)


def _dropping(members: Sequence[Hands], drop: Keep, budget: Budget, score: Score) -> Distribution:
    states: dict[tuple[tuple[int, ...], int], float] = {((), 0): 1.0}
    for member in members:
        budget.require(4 * len(states) * len(member))
        following: dict[tuple[tuple[int, ...], int], float] = defaultdict(float)
        for (dropped, total), chance in states.items():
            budget.spend((4 + len(dropped) // 4) * len(member))
            for values, weight in member.items():
                if chance * weight > NEGLIGIBLE:
                    hand = sorted(dropped + values, reverse=drop.highest)
                    following[tuple(hand[: drop.number]), total + score(hand[drop.number :])] += chance * weight
        states = following
    totals: dict[int, float] = defaultdict(float)
    for (_, total), chance in states.items():
        totals[total] += chance
    return dict(totals)

"""The skill dice of one attack, taken one at a time.

They share a Wild Die and a critical failure, so they are not independent. A volley carries what ties them together in
a small `Tie`, and given that, each die is a step of its own.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Protocol

from tapete_engine.odds.distributions import Budget, Distribution, below, mapped, trait_die
from tapete_engine.odds.savage.rolls import successes_of, totals_of
from tapete_engine.odds.traits import at_least, ones_to_fumble
from tapete_engine.savage.rolls.dice import RollSpec, raises

MISS, HIT, RAISE, TWO_RAISES = range(4)
_RAISE_STEP = 4


class Tie(NamedTuple):
    value: int
    settled: bool = False
    ones: int | None = None
    """The 1s so far, counted only if the die that decides a critical failure shows 1."""
    hits_left: int | None = None


class Volley(Protocol):
    def start(self) -> dict[Tie, float]: ...

    def step(self, tie: Tie, needed: int) -> Iterator[tuple[int, Tie, float]]:
        """One die against the natural result that hits: its degree, the tie after it, and the chance."""

    def completion(self, tie: Tie, dice_left: int) -> float:
        """The chance that the dice left agree with the tie, and make no critical failure."""


def thresholds(needed: int, highest_degree: int) -> range:
    """The natural results at which the degree rises."""
    return range(needed, needed + _RAISE_STEP * highest_degree, _RAISE_STEP)


@lru_cache(maxsize=256)
def _lumped(sides: int, starts: tuple[int, ...]) -> Distribution:
    """Results that no target tells apart are one."""
    return mapped(trait_die(sides), lambda value: starts[bisect_right(starts, value) - 1])


@lru_cache(maxsize=1024)
def _degrees(sides: int, wild_sides: int, important: bool, needed: int, highest_degree: int) -> Distribution:
    spec = RollSpec(
        sides=sides, wild_die=bool(wild_sides), wild_sides=wild_sides, important=important, target_number=needed
    )
    return mapped(successes_of(spec), lambda successes: min(successes, highest_degree))


class _Dice:
    def __init__(self, spec: RollSpec, cuts: set[int], highest_degree: int) -> None:
        starts = tuple(sorted({1, 2, *(cut for cut in cuts if cut > 1)}))
        self.highest_degree = highest_degree
        self.die = _lumped(spec.sides, starts)
        self.ones_needed = ones_to_fumble(spec.count, wild_die=spec.wild_die)
        # An Extra's confirming die acts as a Wild Die that is never higher: 0, or 1 when it confirms.
        confirming = {0: 5 / 6, 1: 1 / 6} if spec.important else {0: 1.0}
        self.wild: Distribution = _lumped(spec.wild_sides, starts) if spec.wild_die else confirming

    def degree(self, natural: int, needed: int) -> int:
        return MISS if natural < needed else min(self.highest_degree, HIT + raises(natural, needed))

    def sound(self, ones: int | None, dice_left: int) -> float:
        one = self.die[1]
        return 1.0 if ones is None else 1 - at_least(self.ones_needed - ones, dice_left, one, 1 - one)


def _counted(ones: int | None, natural: int) -> int | None:
    return None if ones is None else ones + (natural == 1)


class MendingVolley(_Dice):
    """The Wild Die replaces the first die that misses where it would hit (S32). The tie holds it until it is spent."""

    def start(self) -> dict[Tie, float]:
        return {Tie(0, ones=0) if wild == 1 else Tie(wild): chance for wild, chance in self.wild.items()}

    def step(self, tie: Tie, needed: int) -> Iterator[tuple[int, Tie, float]]:
        for own, chance in self.die.items():
            if own < needed <= tie.value:
                yield self.degree(tie.value, needed), Tie(0), chance
            else:
                yield self.degree(own, needed), Tie(tie.value, ones=_counted(tie.ones, own)), chance

    def completion(self, tie: Tie, dice_left: int) -> float:
        return self.sound(tie.ones, dice_left)


class LowestVolley(_Dice):
    """The Wild Die replaces the lowest die (S3). The tie holds the lowest result, and is settled once it has come."""

    def __init__(self, spec: RollSpec, cuts: set[int], highest_degree: int) -> None:
        # Which die is the lowest depends on exact results, up to the one that is best against every target.
        if spec.wild_die:
            cuts = cuts | (trait_die(spec.sides).keys() & range(min(max(cuts), max(trait_die(spec.sides)) + 1)))
        super().__init__(spec, cuts, highest_degree)

    def start(self) -> dict[Tie, float]:
        return {Tie(lowest): 1.0 for lowest in self.die}

    def step(self, tie: Tie, needed: int) -> Iterator[tuple[int, Tie, float]]:
        for own, chance in self.die.items():
            if own > tie.value or (own == tie.value and tie.settled):
                yield self.degree(own, needed), Tie(tie.value, tie.settled, _counted(tie.ones, own)), chance
            elif own == tie.value:
                for wild, weight in self.wild.items():
                    after = Tie(own, True, 1 if own == wild == 1 else None)
                    yield self.degree(max(own, wild), needed), after, chance * weight

    def completion(self, tie: Tie, dice_left: int) -> float:
        if tie.ones is not None:
            return self.sound(tie.ones, dice_left)
        not_lower = 1 - below(self.die, tie.value)
        if tie.settled:
            return not_lower**dice_left
        comes = not_lower**dice_left - (not_lower - self.die[tie.value]) ** dice_left
        if tie.value > 1:
            return comes
        return comes - self.wild.get(1, 0.0) * (1 - self.sound(0, dice_left))


class SingleRoll:
    """An attack with one die, or a blast's one roll for every victim (S33). The tie holds its degree."""

    def __init__(self, spec: RollSpec, needed: int, highest_degree: int) -> None:
        self.degrees = _degrees(spec.sides, spec.wild_die * spec.wild_sides, spec.important, needed, highest_degree)

    def start(self) -> dict[Tie, float]:
        return {Tie(degree): chance for degree, chance in self.degrees.items()}

    def step(self, tie: Tie, needed: int) -> Iterator[tuple[int, Tie, float]]:
        yield tie.value, tie, 1.0

    def completion(self, tie: Tie, dice_left: int) -> float:
        return 1.0


class SharedRoll:
    """One result, judged against each target: a sweep, or suppressive fire with its limit of hits (T17)."""

    def __init__(self, spec: RollSpec, cuts: set[int], highest_degree: int, most_hits: int | None) -> None:
        starts = sorted({1, *(cut for cut in cuts if cut > 1)})
        self.highest_degree = highest_degree
        self.ties: dict[Tie, float] = defaultdict(float)
        for natural, fumbled, chance in totals_of(spec.but(modifiers=())):
            self.ties[Tie(starts[bisect_right(starts, natural) - 1], hits_left=0 if fumbled else most_hits)] += chance

    def start(self) -> dict[Tie, float]:
        return self.ties

    def step(self, tie: Tie, needed: int) -> Iterator[tuple[int, Tie, float]]:
        if tie.value < needed or tie.hits_left == 0:
            yield MISS, tie, 1.0
        else:
            after = tie._replace(hits_left=tie.hits_left and tie.hits_left - 1)
            yield min(self.highest_degree, HIT + raises(tie.value, needed)), after, 1.0

    def completion(self, tie: Tie, dice_left: int) -> float:
        return 1.0


class Shot:
    """One die of a volley."""

    def __init__(self, volley: Volley, dice_left: int, budget: Budget) -> None:
        self.volley, self.dice_left, self.budget = volley, dice_left, budget
        self._steps: dict[tuple[Tie, int], list[tuple[int, Tie, float, float]]] = {}

    def degrees(self, ties: dict[Tie, float], needed: int) -> dict[int, tuple[dict[Tie, float], float]]:
        """For each degree, the ties after it, and its chance with the rest of the roll taken into account."""
        after: dict[int, dict[Tie, float]] = defaultdict(lambda: defaultdict(float))
        completed: dict[int, float] = defaultdict(float)
        for tie, chance in ties.items():
            steps = self._step(tie, needed)
            self.budget.spend(2 * len(steps))
            for degree, following, weight, completion in steps:
                completed[degree] += chance * weight * completion
                if self.dice_left:
                    after[degree][following] += chance * weight
        return {degree: (after[degree], chance) for degree, chance in completed.items()}

    def _step(self, tie: Tie, needed: int) -> list[tuple[int, Tie, float, float]]:
        if (tie, needed) not in self._steps:
            merged: dict[tuple[int, Tie], float] = defaultdict(float)
            for degree, following, chance in self.volley.step(tie, needed):
                self.budget.spend(4)
                merged[degree, following] += chance
            steps = [(*key, chance, self.volley.completion(key[1], self.dice_left)) for key, chance in merged.items()]
            self._steps[tie, needed] = [step for step in steps if step[3] > 0]
        return self._steps[tie, needed]

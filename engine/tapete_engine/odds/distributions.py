"""Distributions of whole numbers, and a limit on the work of combining them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from operator import add

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed

Distribution = Mapping[int, float]
"""The chance of each value."""

# Aces have no end, so a die is followed until less than TAIL is left. Together with the terms below NEGLIGIBLE that
# MAX_STEPS allows, what is lost stays under 1e-11.
TAIL = 1e-15
NEGLIGIBLE = 1e-18
MAX_STEPS = 3_000_000


class Budget:
    """Counts steps, so that a question is refused by its size and not by a clock."""

    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            self.require(0)

    def require(self, steps: int) -> None:
        """Refuses at once what is known not to fit."""
        if self._steps + steps > MAX_STEPS:
            raise Malformed(
                "too_complex",
                Phrase("These odds take over {most:,} steps to calculate; use fewer or smaller dice.", most=MAX_STEPS),
            )


def plain_die(sides: int, budget: Budget) -> Distribution:
    budget.spend(sides)
    return dict.fromkeys(range(1, sides + 1), 1 / sides)


@lru_cache(maxsize=32)
def trait_die(sides: int) -> Distribution:
    """A small acing die."""
    return acing_die(sides, range(sides, sides + 1), Budget())


def acing_die(sides: int, aces: range, budget: Budget, faces: Distribution | None = None) -> Distribution:
    """`faces` is for a die whose faces are not all as likely."""
    totals: dict[int, float] = defaultdict(float)
    rolling: Distribution = {0: 1.0}
    while sum(rolling.values()) > TAIL:
        budget.require(3 * len(rolling) * sides)
        again: dict[int, float] = defaultdict(float)
        for so_far, chance in rolling.items():
            budget.spend(3 * sides)
            for face in faces or range(1, sides + 1):
                (again if face in aces else totals)[so_far + face] += chance * faces[face] if faces else chance / sides
        rolling = again
    return dict(totals)


def combined(
    first: Distribution, second: Distribution, budget: Budget, operation: Callable[[int, int], int] = add
) -> Distribution:
    """Of two independent values."""
    budget.require(len(first) * len(second))
    result: dict[int, float] = defaultdict(float)
    others = list(second.items())
    for value, chance in first.items():
        budget.spend(len(others))
        least = NEGLIGIBLE / chance
        for other, weight in others:
            if weight > least:
                result[operation(value, other)] += chance * weight
    return dict(result)


def summed(parts: Iterable[Distribution], budget: Budget) -> Distribution:
    total: Distribution = {0: 1.0}
    for part in parts:
        total = combined(total, part, budget)
    return total


def mapped(values: Distribution, change: Callable[[int], int]) -> Distribution:
    result: dict[int, float] = defaultdict(float)
    for value, chance in values.items():
        result[change(value)] += chance
    return dict(result)


def below(values: Distribution, limit: int) -> float:
    return sum([chance for value, chance in values.items() if value < limit])


def from_cumulative(values: Iterable[int], at_most: Iterable[float]) -> Distribution:
    """From the chance of each value or less, in rising order."""
    result, before = {}, 0.0
    for value, chance in zip(values, at_most, strict=True):
        if chance > before:
            result[value], before = chance - before, chance
    return result

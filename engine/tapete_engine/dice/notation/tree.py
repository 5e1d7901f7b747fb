"""Notation once it has been read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tapete_engine.dice.chance import MAX_SIDES


class Keep(NamedTuple):
    """Keeps, or drops, some of the highest or lowest values."""

    drops: bool
    highest: bool
    number: int


@lru_cache(maxsize=256)
def kept_ranks(keeps: tuple[Keep, ...], size: int) -> range:
    """Which of `size` values survive, as places counted from the lowest."""
    ranks = range(size)
    for drops, highest, number in keeps:
        cut = max(0, len(ranks) - number) if highest else number
        ranks = ranks[cut:] if highest != drops else ranks[:cut]
    return ranks


class Tally(NamedTuple):
    """Successes are counted, less failures, and the values are not added up."""

    successes: range
    failures: range

    def of(self, values: Iterable[int]) -> int:
        return sum([1 if value in self.successes else -(value in self.failures) for value in values])


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    aces: range = range(0)
    """The faces that roll again."""
    compounds: bool = False
    """For a keep, an extra die is part of its parent and not a die of its own."""
    rerolls: range = range(0)
    """The faces that are thrown away and rolled again."""
    once: bool = False
    """The second face stands, whatever it is."""
    least: int = 1
    most: int = MAX_SIDES
    """What a lower or a higher face counts as."""

    @property
    def is_limited(self) -> bool:
        return self.least > 1 or self.most < MAX_SIDES

    def counted(self, total: int) -> int:
        return min(max(total, self.least), self.most) if self.is_limited else total


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice that are kept or dropped one by one."""

    dice: tuple[Dice, ...]
    keeps: tuple[Keep, ...]
    tally: Tally | None = None


@dataclass(frozen=True, slots=True)
class Varying:
    """Dice whose number or sides are rolled first."""

    count: "Node"
    sides: "Node"
    largest: Dice | Pool
    """As they are with the most dice and sides."""

    def given(self, count: int, sides: int) -> Dice | Pool:
        if isinstance(self.largest, Dice):
            return replace(self.largest, count=count, sides=sides)
        return replace(self.largest, dice=(replace(self.largest.dice[0], count=count, sides=sides),))


@dataclass(frozen=True, slots=True)
class Trait:
    """A Savage Worlds roll: acing dice that are separate results, and perhaps a Wild Die."""

    count: int
    sides: int
    wild: int | None


@dataclass(frozen=True, slots=True)
class Group:
    """Expressions whose totals are kept or dropped."""

    members: tuple["Node", ...]
    keeps: tuple[Keep, ...]
    tally: Tally | None = None


@dataclass(frozen=True, slots=True)
class Sum:
    terms: tuple[tuple[int, "Node"], ...]
    """Each with its sign, 1 or -1."""


@dataclass(frozen=True, slots=True)
class Product:
    factors: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Quotient:
    """Rounded down."""

    dividend: "Node"
    divisor: int
    exact: bool = False
    """It is inside a function that is still being read, which will do the rounding."""


Node = int | Dice | Pool | Varying | Trait | Group | Sum | Product | Quotient


class Notation(NamedTuple):
    """One roll of a line."""

    root: Node
    repeats: int
    lead: Trait | None
    """The one trait roll that the rest is added to. It may give several results, and can fail critically."""
    target: int | None
    raise_step: int
    expression: str
    """Without its `/r` and its comment."""
    comment: str = ""


def summands(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """The signed terms of a sum, through any brackets."""
    if isinstance(node, Sum):
        for inner, term in node.terms:
            yield from summands(term, sign * inner)
    else:
        yield sign, node


def parts_of(node: Node) -> tuple[Node, ...]:
    match node:
        case Pool(parts) | Group(parts) | Product(parts):
            return parts
        case Sum(terms):
            return tuple([term for _, term in terms])
        case Quotient(dividend):
            return (dividend,)
        case Varying(count, sides, largest):
            return count, sides, largest
    return ()

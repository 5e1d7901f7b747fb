"""How large and how small a value can be, without rolling it."""

from math import prod

from tapete_engine.dice.notation.tree import (
    Dice,
    Group,
    Node,
    Pool,
    Product,
    Quotient,
    Sum,
    Trait,
    Varying,
    kept_ranks,
    parts_of,
)


def magnitude(node: Node) -> int:
    """How far from zero it can be with no ace."""
    match node:
        case int():
            return abs(node)
        case Dice() | Trait():
            return node.count * node.sides
        case Varying():
            return max(map(magnitude, parts_of(node)))
        case Product(factors):
            return prod(max(1, magnitude(factor)) for factor in factors)
    return sum(map(magnitude, parts_of(node)))


def has_dice(node: Node) -> bool:
    return not isinstance(node, int) and (isinstance(node, Dice | Trait) or any(map(has_dice, parts_of(node))))


def has_no_end(node: Node) -> bool:
    return (
        isinstance(node, Trait) or (isinstance(node, Dice) and bool(node.aces)) or any(map(has_no_end, parts_of(node)))
    )


def extent(node: Node) -> tuple[int, int]:
    """No value is outside these. It is for one in which nothing aces, and exact for one with no dice."""
    match node:
        case int():
            return node, node
        case Dice(count, sides):
            return count * node.least, count * min(sides, node.most)
        case Sum(terms):
            ends = [sorted(sign * end for end in extent(term)) for sign, term in terms]
            return sum(low for low, _ in ends), sum(high for _, high in ends)
        case Product(factors):
            corners = [1]
            for factor in factors:
                ends_of_factor = extent(factor)
                corners = [one * other for one in (min(corners), max(corners)) for other in ends_of_factor]
            return min(corners), max(corners)
        case Quotient(dividend, divisor):
            low, high = extent(dividend)
            return low // divisor, high // divisor
        case Varying(count, _, largest):
            if isinstance(largest, Dice):
                return extent(count)[0], extent(largest)[1]
            size = largest.dice[0].count
            return (-size if largest.tally and largest.tally.failures else 0), (
                size if largest.tally else magnitude(largest)
            )
        case Group(members):
            return _of_the_kept(node, [extent(member) for member in members])
        case Pool(dice):
            return _of_the_kept(node, [(one.least, min(one.sides, one.most)) for one in dice for _ in range(one.count)])
    raise TypeError("a trait roll has no highest value")


def _of_the_kept(node: Group | Pool, each: list[tuple[int, int]]) -> tuple[int, int]:
    ranks = kept_ranks(node.keeps, len(each))
    if node.tally:
        if all(low == high for low, high in each):
            total = node.tally.of(sorted(low for low, _ in each)[ranks.start : ranks.stop])
            return total, total
        return -len(ranks) if node.tally.failures else 0, len(ranks)
    if not each:
        return 0, 0
    lows, highs = (sorted(ends)[ranks.start : ranks.stop] for ends in zip(*each, strict=True))
    return sum(lows), sum(highs)

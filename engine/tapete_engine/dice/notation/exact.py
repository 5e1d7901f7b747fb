"""Fractions inside a function. They are brought over one denominator, so that every value stays a whole number."""

from math import lcm, prod
from typing import NamedTuple

from tapete_engine.dice.notation.tree import Group, Node, Product, Quotient, Sum


class _Scaled(NamedTuple):
    numerator: Node
    denominator: int

    def over(self, denominator: int) -> Node:
        factor = denominator // self.denominator
        return self.numerator if factor == 1 else Product((self.numerator, factor))


def _scaled(node: Node) -> _Scaled:
    match node:
        case Quotient(dividend, divisor, exact=True):
            inner = _scaled(dividend)
            return _Scaled(inner.numerator, inner.denominator * divisor)
        case Product(factors):
            parts = [_scaled(factor) for factor in factors]
            return _Scaled(Product(tuple(one.numerator for one in parts)), prod(one.denominator for one in parts))
        case Sum(terms):
            signed = [(sign, _scaled(term)) for sign, term in terms]
            common = lcm(*(one.denominator for _, one in signed))
            return _Scaled(Sum(tuple((sign, one.over(common)) for sign, one in signed)), common)
        case Group(members, keeps, None):
            parts = [_scaled(member) for member in members]
            common = lcm(*(one.denominator for one in parts))
            return _Scaled(Group(tuple(one.over(common) for one in parts), keeps), common)
    return _Scaled(node, 1)


def rounded(node: Node, how: str = "floor") -> Node:
    """`round` takes a half up."""
    numerator, denominator = _scaled(node)
    if denominator == 1:
        return numerator
    nudge = {"floor": 0, "ceil": denominator - 1, "round": denominator // 2}[how]
    return Quotient(Sum(((1, numerator), (1, nudge))), denominator)

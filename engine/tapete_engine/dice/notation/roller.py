"""Rolls notation. Dice are drawn in the order written, and an ace takes its follow-up at once."""

from collections.abc import Sequence
from math import prod
from typing import Literal, NamedTuple, get_args

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.dice.chance import Chance
from tapete_engine.dice.notation.line import parse_notation
from tapete_engine.dice.notation.tree import (
    Dice,
    Group,
    Keep,
    Node,
    Notation,
    Pool,
    Product,
    Sum,
    Trait,
    Varying,
    kept_ranks,
)
from tapete_engine.dice.traced import Die, dropped

Outcome = Literal["critical_failure", "failure", "success", "raise"]
_EXACT_IN_JSON = 2**53


class Rolled(NamedTuple):
    totals: tuple[int, ...]
    dice: tuple[Die, ...]
    expression: str
    """The notation without its `/r` and its comment."""
    comment: str = ""
    outcome: Outcome | None = None
    raises: int | None = None
    counts_successes: bool = False
    rolls: tuple["Rolled", ...] = ()
    """Each roll, when the line has several."""


def roll_notation(text: str, chance: Chance) -> Rolled:
    """Of several rolls, the outcome is the best among those that have one."""
    line = parse_notation(text)
    if len(line) == 1:
        return _roll(line[0], chance)
    rolls = tuple([_roll(notation, chance) for notation in line])
    best = max(rolls, key=lambda one: ((None, *get_args(Outcome)).index(one.outcome), one.raises or 0))
    return Rolled(
        totals=tuple([total for one in rolls for total in one.totals]),
        dice=tuple([die for one in rolls for die in one.dice]),
        expression="; ".join([one.expression for one in rolls]),
        outcome=best.outcome,
        raises=best.raises,
        rolls=rolls,
    )


def _roll(notation: Notation, chance: Chance) -> Rolled:
    throw = _Throw(chance)
    totals: list[int] = []
    sound: list[int] = []
    for _ in range(notation.repeats):
        total = throw.value(notation.root)
        if abs(total) >= _EXACT_IN_JSON:
            raise Malformed("invalid_notation", Phrase("Position 1: the aces made this product too large to report."))
        totals += [total - behind for behind in throw.behind_best] if notation.lead else [total]
        if not (notation.lead and throw.fumbled):
            sound.append(total)
    outcome, raises = judge(notation, max(sound) if sound else None)
    counted = isinstance(notation.root, Pool | Group) and notation.root.tally is not None
    return Rolled(tuple(totals), tuple(throw.dice), notation.expression, notation.comment, outcome, raises, counted)


def judge(notation: Notation, total: int | None) -> tuple[Outcome | None, int | None]:
    """The outcome and raises of a total, which is None for a critical failure."""
    if notation.target is None:
        return None, None
    if total is None or total < notation.target:
        return "critical_failure" if total is None else "failure", 0
    raises = (total - notation.target) // notation.raise_step
    return "raise" if raises else "success", raises


class _Throw:
    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.dice: list[Die] = []
        # Of the last trait roll: how far each result is below the best, and whether it failed critically.
        self.behind_best: list[int] = []
        self.fumbled = False

    def value(self, node: Node) -> int:
        if isinstance(node, Dice):
            if node.rerolls or node.is_limited:
                return self.pool(Pool((node,), ()))
            if node.count == 1 and (not node.aces or node.aces.start == node.sides):
                self.dice.append(die := self.chance.roll("notation", node.sides, aces=bool(node.aces)))
                return die.total
            dice = self.roll(node)
            self.dice += dice
            return sum([die.total for die in dice])
        if isinstance(node, Group):
            return self.group(node)
        if isinstance(node, int):
            return node
        if isinstance(node, Sum):
            return sum([sign * self.value(term) for sign, term in node.terms])
        if isinstance(node, Trait):
            return self.trait(node)
        if isinstance(node, Pool):
            return self.pool(node)
        if isinstance(node, Product):
            return prod([self.value(factor) for factor in node.factors])
        if isinstance(node, Varying):
            return self.value(node.given(self.value(node.count), self.value(node.sides)))
        return self.value(node.dividend) // node.divisor

    def roll(self, dice: Dice) -> list[Die]:
        """Faces that were rerolled are among them, as dropped dice."""
        roll, sides, aces = self.chance.roll, dice.sides, dice.aces
        if not dice.rerolls and (not aces or aces.start == sides):
            return [roll("notation", sides, aces=bool(aces)) for _ in range(dice.count)]
        rolled: list[Die] = []
        for _ in range(dice.count):
            die = self.face(dice, rolled)
            faces = [die.total]
            while faces[-1] in aces:
                faces.append(self.face(dice, rolled).total)
            rolled.append(die.but(faces=tuple(faces), total=sum(faces)))
        return rolled

    def face(self, dice: Dice, thrown_away: list[Die]) -> Die:
        die = self.chance.roll("notation", dice.sides)
        while die.total in dice.rerolls:
            thrown_away.append(dropped(die))
            die = self.chance.roll("notation", dice.sides)
            if dice.once:
                break
        return die

    def pool(self, pool: Pool) -> int:
        dice, values, places = self.dice, [], []
        for term in pool.dice:
            for die in self.roll(term):
                whole = term.compounds or len(die.faces) == 1 or not (pool.keeps or pool.tally)
                for one in [die] if whole else [die.but(faces=(face,), total=face) for face in die.faces]:
                    if one.kept:
                        values.append(term.counted(one.total))
                        places.append(range(len(dice), len(dice) + 1))
                    dice.append(one)
        return self.keep(pool, values, places)

    def group(self, group: Group) -> int:
        values, places = [], []
        for member in group.members:
            first = len(self.dice)
            values.append(self.value(member))
            places.append(range(first, len(self.dice)))
        return self.keep(group, values, places)

    def keep(self, node: Pool | Group, values: list[int], places: list[range]) -> int:
        """`places` has where each value's dice are. Those that neither succeed nor fail are shown as dropped too."""
        lost, total = _dropped_among(values, node.keeps), sum(values)
        if tally := node.tally:
            lost = [*{*lost, *(index for index, value in enumerate(values) if not tally.of([value]))}]
            total = tally.of(values) - tally.of([values[index] for index in lost])
        for index in lost:
            total -= 0 if tally else values[index]
            for place in places[index]:
                self.dice[place] = dropped(self.dice[place])
        return total

    def trait(self, trait: Trait) -> int:
        """The Wild Die replaces the lowest die if it is higher (S3), and takes part in a critical failure (S4)."""
        dice = [self.chance.roll("notation", trait.sides, aces=True) for _ in range(trait.count)]
        results = [die.total for die in dice]
        self.fumbled = False
        if trait.wild:
            wild = self.chance.roll("notation", trait.wild, aces=True)
            self.fumbled = wild.total == 1 and 2 * (results.count(1) + 1) > trait.count + 1
            lowest = results.index(min(results))
            if wild.total > results[lowest]:
                results[lowest], dice[lowest] = wild.total, dropped(dice[lowest])
                dice.append(wild)
            else:
                dice.append(dropped(wild))
        self.dice += dice
        best = max(results)
        self.behind_best = [best - result for result in results]
        return best


def _dropped_among(values: Sequence[int], keeps: tuple[Keep, ...]) -> list[int]:
    """The indexes of the values that do not count."""
    ranks, rising = kept_ranks(keeps, len(values)), sorted(range(len(values)), key=values.__getitem__)
    del rising[ranks.start : ranks.stop]
    return rising

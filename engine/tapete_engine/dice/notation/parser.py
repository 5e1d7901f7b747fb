"""Reads one roll, by recursive descent."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.chance import MAX_SIDES
from tapete_engine.dice.notation.exact import rounded
from tapete_engine.dice.notation.extent import extent, has_dice, has_no_end, magnitude
from tapete_engine.dice.notation.hints import ANY_CLOSE, refuse_other_games, unexpected
from tapete_engine.dice.notation.scanner import MAX_NUMBER, Scanner
from tapete_engine.dice.notation.suffixes import read_keeps, read_suffixes, read_tally, with_advantage
from tapete_engine.dice.notation.targets import USUAL, Target
from tapete_engine.dice.notation.tree import (
    Dice,
    Group,
    Keep,
    Node,
    Notation,
    Pool,
    Product,
    Quotient,
    Sum,
    Trait,
    Varying,
    summands,
)
from tapete_engine.dice.notation.words import FUNCTION, hides_something

MAX_DICE = 1_000
MAX_REPEATS = 100
MAX_DEPTH = 20
MAX_TOTAL = 10**12

_REPEATS = re.compile(r"\s*(?P<number_of_repeats>[0-9]+)\s*x")
_COUNT = r"\s*(?:(?P<number_of_dice>[0-9]+)\s*)?"
_SIDES = r"d\s*(?:(?P<number_of_sides>[0-9]+)|%|(?P<bracket>\())"
_DICE, _DICE_OF_A_BRACKET = re.compile(_COUNT + _SIDES), re.compile(rf"(?!d1(?![0-9]))\s*{_SIDES}")
_TRAIT = re.compile(rf"{_COUNT}(?P<kind>sw?|e)\s*(?P<number_of_sides>[0-9]+)")
_WILD = re.compile(r"\s*w\s*(?P<number_of_sides>[0-9]+)")
_TENS_AND_UNITS = re.compile(r"6{2,4}")
_NO_SIDES = re.compile(rf"{_COUNT}d(?![^\W\d])")
_NUMBER = re.compile(r"\s*(?P<number>[0-9]+)")
# Whoever writes `s8+2 d6` means two rolls, and not s8+2d6.
_LAST_NUMBER = re.compile(r"(?<=\S[-+*])(?P<number>[0-9]+)(?=\s+(?:d|sw?|e)[0-9%])")
_DECIMALS = re.compile(r"\.(?P<number>[0-9]{1,9})(?![0-9])")
_DIVISOR = re.compile(r"\s*(?P<divisor>[0-9]+)(?![0-9]|[dse]\s*[0-9%]|\s*[dse]\s+[0-9%])")
_SIGNS = re.compile(r"\s*[+-][\s+-]*")
_TIMES = re.compile(r"\s*(\*(?!\*)|/(?![/a-z])|/(?=[dse][0-9])|//(?=\s*[0-9]+\s*(?:$|[-+*/);#])))")
_FUNCTION = re.compile(rf"\s*({FUNCTION})\s*\(")
_OPEN, _COMMA, _COLON = re.compile(r'\s*([({])(?:\s*"[^"]*")?'), re.compile(r"\s*,"), re.compile(r"\s*:")
_CLOSE = {"(": re.compile(r"\s*\)"), "{": re.compile(r"\s*\}"), "[": re.compile(r"\s*\]")}
_IN_A_SUM = r"(?:[-+*/()\s0-9!]|d(?=[0-9]))*"
_BOUNDS = re.compile(rf"\s*\[(?={_IN_A_SUM}:{_IN_A_SUM}\])")
_LABEL = re.compile(r"\s*\[[^\[\]]*\]")
_NO_LABEL = re.compile(rf"\s*\[(?=[^\]]*(?:[-+*][\s(]*[0-9]|d[0-9])){_IN_A_SUM}\]")
_REMARK = re.compile(
    r"\s*\(\s*(?P<words>[^\W\d][^()]*)\)(?=\s*(?:[-+*/][-+\s(]*(?:[0-9]|[dse][0-9%])|(?:t[nr]?|r)[0-9]))"
)
_ADVANTAGE = re.compile(
    r"\s+(?:(?:adv|(?P<dis>dis))(?!\w)|(?P<word>(?:with\s+)?(?P<en>dis)?advantage|(?:con\s+)?(?P<es>des)?ventaja)(?=\s*(?:$|[;#])))"
)
_RANGE = re.compile(r"[0-9]--[0-9]")
_HIGHEST, _LOWEST = (Keep(drops=False, highest=True, number=1),), (Keep(drops=False, highest=False, number=1),)


def read_repeats(scanner: Scanner) -> int:
    found = scanner.take(_REPEATS)
    return scanner.number(found, "number_of_repeats", 1, 1, MAX_REPEATS) if found else 1


class RollParser:
    """`dice` counts on from those of the line's earlier rolls."""

    def __init__(self, scanner: Scanner, dice: int = 0, times: int = 1) -> None:
        self.scanner, self.take = scanner, scanner.take
        self.dice, self.times = dice, times
        self.traits: list[tuple[Trait, int]] = []
        self.target = Target(scanner)
        self.is_exact = False
        """Inside a function, where nothing is rounded until the end."""

    def roll(self) -> Notation:
        scanner, target = self.scanner, self.target
        start = scanner.position
        target.read_before()
        repeats = read_repeats(scanner)
        self.times *= repeats
        target.read_before()
        root = self.advantage(self.sum(0))
        self.require_small(root, start)
        if _RANGE.search(scanner.plain, start, scanner.position) and not has_dice(root):
            raise scanner.mistake(Phrase("ranges such as 2--12 are not read; write the dice"), start)
        lead = self.lead(root)
        number = USUAL if target.number is None and (lead or target.raise_step) else target.number
        expression = scanner.text[start : scanner.position].strip()
        return Notation(root, repeats, lead, number, target.raise_step or USUAL, expression)

    def require_small(self, node: Node, start: int) -> None:
        if magnitude(node) > MAX_TOTAL:
            raise self.scanner.mistake(Phrase("the total could pass {most:,}", most=MAX_TOTAL), start)

    def advantage(self, root: Node) -> Node:
        """After the whole roll, it bears on the first d20, or else on the only dice that there are."""
        if (found := self.scanner.sees(_ADVANTAGE)) is None or (found["word"] and self.traits):
            return root
        terms = list(summands(root))
        rolled = [place for place, (_, term) in enumerate(terms) if has_dice(term)]
        place = next((one for one in rolled if terms[one][1] == Dice(1, 20)), rolled[0] if len(rolled) == 1 else None)
        if place is None or not isinstance(dice := terms[place][1], Dice):
            raise self.scanner.mistake(Phrase("adv and dis go straight after one set of plain dice, as in d20adv+3"))
        self.count(1, found.start())
        self.take(_ADVANTAGE)
        terms[place] = (
            terms[place][0],
            with_advantage(dice, 1, highest=not (found["dis"] or found["en"] or found["es"])),
        )
        while self.target.read_after():
            pass
        return Sum(tuple(terms))

    def sum(self, depth: int) -> Node:
        terms = [(self.sign() or 1, self.product(depth))]
        while sign := self.sign():
            terms.append((sign, self.product(depth)))
        return terms[0][1] if len(terms) == 1 and terms[0][0] == 1 else Sum(tuple(terms))

    def sign(self) -> int:
        """0 if there is none. Macros leave signs in a row, as in `d8+-2`."""
        signs = self.take(_SIGNS)
        return 0 if signs is None else -1 if signs[0].count("-") % 2 else 1

    def product(self, depth: int) -> Node:
        factors = [self.term(depth)]
        while operator := self.take(_TIMES):
            if operator[1] == "*":
                factors.append(Sum(((-1, self.term(depth)),)) if self.sign() < 0 else self.term(depth))
            else:
                depth = self.deeper(depth, operator.start())
                divisor, scale = self.divisor(depth)
                dividend = Product((*factors, scale) if scale > 1 else tuple(factors))
                factors = [self.trailers(Quotient(dividend, divisor, self.is_exact), depth, bounded=False)]
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def divisor(self, depth: int) -> tuple[int, int]:
        """As a fraction."""
        start = self.scanner.position
        if found := self.take(_DIVISOR):
            digits, scale = self.decimal(self.scanner.number(found, "divisor", 1))
            if digits:
                return digits, scale
            self.scanner.number(found, "divisor", 1, 1)
        elif self.scanner.sees(_OPEN) and not self.is_exact and not has_dice(fixed := self.term(depth)):
            return self.whole(fixed, start, "divisor", 1, MAX_NUMBER)[0], 1
        raise self.scanner.mistake(Phrase("divide by a fixed number, as in 2d6/2"), start)

    def decimal(self, whole: int) -> tuple[int, int]:
        if not self.is_exact or (decimals := self.take(_DECIMALS)) is None:
            return whole, 1
        scale: int = 10 ** len(decimals["number"])
        return whole * scale + int(decimals["number"]), scale

    def term(self, depth: int) -> Node:
        scanner = self.scanner
        node: Node
        if found := self.take(_LAST_NUMBER):
            node = scanner.number(found, "number", 0)
        elif found := self.take(_DICE):
            node = self.dice_term(scanner.number(found, "number_of_dice", 1, 1, MAX_DICE), found, depth)
        elif found := self.take(_TRAIT):
            node = self.trait(found)
        elif found := self.take(_OPEN):
            node = self.group(found[1], self.deeper(depth, found.start()))
        elif found := self.take(_FUNCTION):
            node = self.function(found[1], self.deeper(depth, found.start()))
        else:
            return self.trailers(self.number(), depth, bounded=False)
        return self.trailers(node, depth)

    def number(self) -> Node:
        refuse_other_games(self.scanner)
        if self.take(_NO_SIDES):
            raise self.scanner.mistake(Phrase("a die needs its number of sides, as in d6 or d%"))
        if (found := self.take(_NUMBER)) is None:
            raise self.scanner.mistake(Phrase("expected dice or a number, as in 2d6+1 or s8"))
        digits, scale = self.decimal(self.scanner.number(found, "number", 0))
        return digits if scale == 1 else Quotient(digits, scale, exact=True)

    def trailers(self, node: Node, depth: int, *, bounded: bool = True) -> Node:
        """Bounds, a label as in `2d6[fire]`, a remark that more of the roll follows, and the target."""
        scanner = self.scanner
        while not scanner.is_at_a_break():
            if found := self.take(_BOUNDS):
                if not bounded:
                    raise scanner.mistake(
                        Phrase("bounds go after dice or a bracket, as in (2d6+1)[4:9]"), found.start()
                    )
                node, bounded = self.bounds(node, found.start(), self.deeper(depth, found.start())), False
            elif scanner.sees(_NO_LABEL) or self.label_hides_something(node):
                raise scanner.mistake(Phrase("a label is only words; put dice and modifiers outside it"))
            elif (remark := scanner.sees(_REMARK)) and not hides_something(scanner, *remark.span("words")):
                scanner.position = remark.end()
            elif not (self.take(_LABEL) or self.target.read_after()):
                break
        return node

    def label_hides_something(self, node: Node) -> bool:
        """One that only says its number again, as in `+2[aim +2]`, does not."""
        label = self.scanner.sees(_LABEL)
        if not label or (isinstance(node, int) and re.findall("[0-9]+", label[0]) == [str(abs(node))]):
            return False
        return hides_something(self.scanner, *label.span())

    def bounds(self, node: Node, start: int, depth: int) -> Node:
        low = None if self.scanner.sees(_COLON) else self.sum(depth)
        self.take(_COLON)
        high = None if self.scanner.sees(_CLOSE["["]) else self.sum(depth)
        given = [rounded(end) for end in (low, high) if end is not None]
        ends = [] if any(map(has_dice, given)) else [extent(end)[0] for end in given]
        if not self.take(_CLOSE["["]) or not ends or ends != sorted(ends):
            raise self.scanner.mistake(Phrase("bounds are fixed numbers, the lower first, as in 3d6[8:15]"), start)
        node = node if low is None else Group((ends[0], node), _HIGHEST)
        return node if high is None else Group((node, ends[-1]), _LOWEST)

    def whole(self, node: Node, start: int, what: str, least: int, most: int) -> tuple[int, int]:
        """The extent of a bracket that stands for a number of dice or sides."""
        self.require_small(node, start)
        low, high = (0, most + 1) if has_no_end(node) else extent(node)
        if low < least or high > most:
            raise self.scanner.outside(what, least, most, start)
        return low, high

    def dice_term(self, count: Node, found: re.Match[str], depth: int) -> Node:
        scanner, start = self.scanner, found.start()
        if _TENS_AND_UNITS.fullmatch(found["number_of_sides"] or ""):
            hint = Phrase("d66 is another game's; write d6*10+d6 for tens and units, or d(66) for so many sides")
            raise scanner.mistake(hint, start)
        sides: Node = scanner.number(found, "number_of_sides", 100, 1, MAX_SIDES)
        if found["bracket"]:
            sides = rounded(self.sum(self.deeper(depth, start)))
            self.close("(")
        if isinstance(count, int) and isinstance(sides, int) and not found["bracket"]:
            fewest, most, smallest, largest = count, count, sides, sides
        else:
            fewest, most = self.whole(count, start, "number_of_dice", 0, MAX_DICE)
            smallest, largest = self.whole(sides, start, "number_of_sides", 1, MAX_SIDES)
        suffixes = scanner.position
        node = read_suffixes(scanner, most, largest)
        dice = node if isinstance(node, Dice) else node.dice[0]
        self.count(dice.count, start)
        if not (has_dice(count) or has_dice(sides)) and fewest:
            return node
        if smallest < largest and (dice.aces or dice.rerolls or dice.is_limited):
            raise scanner.mistake(Phrase("dice whose sides are rolled neither ace nor reroll"), suffixes)
        return Varying(count if dice.count == most else Sum(((1, count), (1, dice.count - most))), sides, node)

    def trait(self, found: re.Match[str]) -> Trait:
        scanner, wild = self.scanner, None
        if found["kind"] != "e":
            given = self.take(_WILD)
            wild = scanner.number(given, "number_of_sides", 6, 2, MAX_SIDES) if given else 6
        count = scanner.number(found, "number_of_dice", 1, 1, MAX_DICE)
        self.count(count + (wild is not None), found.start())
        trait = Trait(count, scanner.number(found, "number_of_sides", 0, 2, MAX_SIDES), wild)
        self.traits.append((trait, found.start()))
        return trait

    def members(self, bracket: str, depth: int) -> tuple[Node, ...]:
        members = [self.sum(depth)]
        while self.take(_COMMA):
            members.append(self.sum(depth))
        self.close(bracket)
        return tuple(members)

    def close(self, bracket: str) -> None:
        if not self.take(_CLOSE[bracket]):
            closing = Phrase("close the bracket with {bracket}", bracket=")" if bracket == "(" else "}")
            raise self.scanner.mistake(closing) if self.scanner.sees(ANY_CLOSE) else unexpected(self.scanner, closing)

    def function(self, name: str, depth: int) -> Node:
        start, was_exact, self.is_exact = self.scanner.position, self.is_exact, True
        members = self.members("(", depth)
        self.is_exact = was_exact
        if (name in ("min", "max")) != (len(members) > 1):
            raise self.scanner.mistake(
                Phrase("min and max take a list, as in max(d8, d6), and the others one value"), start
            )
        if len(members) == 1:
            node = rounded(members[0], name)
        else:
            node = Group(members, _HIGHEST if name == "max" else _LOWEST)
            node = node if was_exact else rounded(node)
        return self.dice_term(rounded(node), found, depth) if (found := self.take(_DICE_OF_A_BRACKET)) else node

    def group(self, bracket: str, depth: int) -> Node:
        scanner, members = self.scanner, self.members(bracket, depth)
        if bracket == "(" and len(members) == 1 and (found := self.take(_DICE_OF_A_BRACKET)):
            return self.dice_term(rounded(members[0]), found, depth)
        start, terms = scanner.position, list(summands(members[0]))
        dice = tuple(term for sign, term in terms if sign == 1 and isinstance(term, Dice))
        keeps = read_keeps(scanner, len(members) if len(members) > 1 else sum(one.count for one in dice) or None)
        tally = counted[0] if (bracket == "{" or len(members) > 1) and (counted := read_tally(scanner)) else None
        if len(members) > 1:
            return Group(tuple(map(rounded, members)) if tally else members, keeps, tally)
        if not keeps and not tally:
            return members[0]
        if len(dice) < len(terms) or not keeps:
            hint = Phrase("a keep needs a list, as in {{d8+1, d6+1}}kh, or dice alone, as in {{2d6+d8}}kh2")
            raise scanner.mistake(hint if keeps else Phrase("successes are counted among dice, or a list"), start)
        return Pool(dice, keeps, tally)

    def count(self, dice: int, position: int) -> None:
        self.dice += dice * self.times
        if self.dice > MAX_DICE:
            raise self.scanner.mistake(Phrase("a roll has at most {most:,} dice in all", most=MAX_DICE), position)

    def deeper(self, depth: int, position: int) -> int:
        if depth == MAX_DEPTH:
            raise self.scanner.mistake(
                Phrase("brackets and divisions go at most {most} deep", most=MAX_DEPTH), position
            )
        return depth + 1

    def lead(self, root: Node) -> Trait | None:
        if len(self.traits) == 1 and (1, self.traits[0][0]) in summands(root):
            return self.traits[0][0]
        for trait, position in self.traits:
            if trait.count > 1:
                raise self.scanner.mistake(Phrase("separate results can only be added to, as in 3s8+2"), position)
        return None

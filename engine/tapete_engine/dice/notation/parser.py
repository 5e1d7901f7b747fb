"""Reads a line of notation, by recursive descent."""

import re
from functools import lru_cache

from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.chance import MAX_SIDES
from tapete_engine.dice.notation.scanner import Scanner
from tapete_engine.dice.notation.suffixes import read_keeps, read_suffixes
from tapete_engine.dice.notation.tree import (
    Dice,
    Group,
    Node,
    Notation,
    Pool,
    Product,
    Quotient,
    Sum,
    Trait,
    magnitude,
    summands,
)

MAX_LENGTH = 1_000
MAX_DICE = 1_000
MAX_REPEATS = 100
MAX_DEPTH = 20
MAX_TOTAL = 10**12
_TARGET_NUMBER = _RAISE_STEP = 4

_PRIVATE_COMMAND = re.compile(r"\s*/(?:gm?r|gmroll|br|blindroll|sr|selfroll|w)\b")
_COMMAND = re.compile(r"\s*(?:[/!~]\s*(?:roll|r)|!)?\s*")
_INLINE_OPEN, _INLINE_CLOSE = re.compile(r"\[\[\s*(?:/(?:roll|r))?\s*"), re.compile(r"\s*\]\]")
_REPEATS = re.compile(r"(?P<number_of_repeats>[0-9]+)\s*x")
_COUNT = r"\s*(?:(?P<number_of_dice>[0-9]+)\s*)?"
_DICE = re.compile(rf"{_COUNT}d\s*(?:(?P<number_of_sides>[0-9]+)|%)")
_TRAIT = re.compile(rf"{_COUNT}(?P<kind>[se])\s*(?P<number_of_sides>[0-9]+)")
_WILD = re.compile(r"\s*w\s*(?P<number_of_sides>[0-9]+)")
_TARGET = re.compile(r"\s*tn?\s*(?P<target>[0-9]+)(?:\s*r\s*(?P<raise_step>[0-9]+))?")
_NO_SIDES = re.compile(rf"{_COUNT}d(?![^\W\d])")
_NUMBER = re.compile(r"\s*(?P<number>[0-9]+)")
_DIVISOR = re.compile(r"\s*(?P<divisor>[0-9]+)(?![0-9]|\s*[dse]\s*[0-9%])")
_SIGNS = re.compile(r"\s*[+-][\s+-]*")
_TIMES = re.compile(r"\s*(\*|/(?!/))")
_OPEN, _COMMA = re.compile(r"\s*([({])"), re.compile(r"\s*,")
_CLOSE = {"(": re.compile(r"\s*\)"), "{": re.compile(r"\s*\}")}
_LABEL = re.compile(r"\s*\[[^\[\]]*\]")
_MARKED_COMMENT = re.compile(r"\s*(?:#|//|\\|:|;|$)")
_BARE_COMMENT = re.compile(r"\s+(?![a-z]{1,2}[0-9%<>=]|\(\s*[0-9+-])[^\s0-9)\]{}\[,.!<>=%^]")
_MORE_DICE = re.compile(r"[+*-]\s*[0-9]*d[0-9%]")
_ANY_CLOSE, _X_AS_TIMES = re.compile(r"\s*[)}\]]"), re.compile(r"\s*x\s*[0-9(]")
_HINTS = (
    (_ANY_CLOSE, Phrase("this bracket was never opened")),
    (re.compile(r"\s*\["), Phrase("close the label with ]")),
    (re.compile(r"[.,][0-9]+(?![0-9d])"), Phrase("numbers are whole; write /2 to halve")),
    (re.compile(r"\s*,"), Phrase("a list goes in brackets, as in {{d8!, d6!}}kh")),
    (_X_AS_TIMES, Phrase("write * to multiply")),
    (re.compile(r"\s*(?:!|x)"), Phrase("an ace mark goes once, straight after its dice, as in 2d6!+1")),
    (re.compile(r"\s*(?:k|d[hl])"), Phrase("a keep goes straight after its dice or group, as in 3d6kh2+1")),
    (re.compile(r"\s*(?:[<>=]|cs)"), Phrase("successes are not counted; write a target as in 2d6t7")),
    (re.compile(r"\s*(?:[0-9({]|[dse][0-9%])"), Phrase("put +, - or * between two terms, or # before a comment")),
)


@lru_cache(maxsize=2048)
def parse_notation(text: str) -> Notation:
    """Raises `invalid_notation`, with a position and a hint."""
    return _Parser(text).line()


class _Parser(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.repeats = 1
        self.dice = 0
        self.traits: list[tuple[Trait, int]] = []
        self.target: int | None = None
        self.raise_step = _RAISE_STEP

    def line(self) -> Notation:
        if len(self.text) > MAX_LENGTH:
            raise self.mistake(Phrase("notation has at most {most:,} characters", most=MAX_LENGTH), MAX_LENGTH)
        if self.sees(_PRIVATE_COMMAND):
            raise self.mistake(Phrase("start with /r, and set the roll's visibility to keep it private"))
        self.take(_COMMAND)
        inline = self.take(_INLINE_OPEN)
        start = self.position
        if repeats := self.take(_REPEATS):
            self.repeats = self.number(repeats, "number_of_repeats", 1, 1, MAX_REPEATS)
        root = self.sum(0)
        expression = self.text[start : self.position]
        if inline and not self.take(_INLINE_CLOSE):
            raise self.unexpected(Phrase("close the inline roll with ]]"))
        comment = self.comment()
        if not self.dice:
            raise self.mistake(Phrase("there are no dice to roll; write them as in 2d6+1"), start)
        if magnitude(root) > MAX_TOTAL:
            raise self.mistake(Phrase("the total could pass {most:,}", most=MAX_TOTAL), start)
        lead = self.lead(root)
        target = _TARGET_NUMBER if lead and self.target is None else self.target
        return Notation(root, self.repeats, lead, target, self.raise_step, expression, comment)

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
            elif divisor := self.take(_DIVISOR):
                depth = self.deeper(depth, operator.start())
                factors = [Quotient(Product(tuple(factors)), self.number(divisor, "divisor", 1, 1))]
                self.trailers()
            else:
                raise self.mistake(Phrase("divide by a fixed number, as in 2d6/2"))
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def term(self, depth: int) -> Node:
        node: Node
        if found := self.take(_DICE):
            node = read_suffixes(self, self.count(found), self.number(found, "number_of_sides", 100, 1, MAX_SIDES))
        elif found := self.take(_TRAIT):
            node = self.trait(found)
        elif self.take(_NO_SIDES):
            raise self.mistake(Phrase("a die needs its number of sides, as in d6 or d%"))
        elif found := self.take(_NUMBER):
            node = self.number(found, "number", 0)
        elif found := self.take(_OPEN):
            node = self.group(found[1], self.deeper(depth, found.start()))
        else:
            raise self.mistake(Phrase("expected dice or a number, as in 2d6+1 or s8"))
        self.trailers()
        return node

    def trailers(self) -> None:
        """A label, as in `2d6[fire]`, and the target, which belongs to the whole roll wherever it stands."""
        self.take(_LABEL)
        while target := self.take(_TARGET):
            if self.target is not None:
                raise self.mistake(Phrase("a roll has one target"), target.start())
            self.target = self.number(target, "target", 0)
            self.raise_step = self.number(target, "raise_step", _RAISE_STEP, 1)
            self.take(_LABEL)

    def trait(self, found: re.Match[str]) -> Trait:
        wild = None
        if found["kind"] == "s":
            given = self.take(_WILD)
            wild = self.number(given, "number_of_sides", 6, 2, MAX_SIDES) if given else 6
        count = self.count(found, more=wild is not None)
        trait = Trait(count, self.number(found, "number_of_sides", 0, 2, MAX_SIDES), wild)
        self.traits.append((trait, found.start()))
        return trait

    def group(self, bracket: str, depth: int) -> Node:
        members = [self.sum(depth)]
        while self.take(_COMMA):
            members.append(self.sum(depth))
        if not self.take(_CLOSE[bracket]):
            closing = Phrase("close the bracket with {bracket}", bracket=")" if bracket == "(" else "}")
            raise self.mistake(closing) if self.sees(_ANY_CLOSE) else self.unexpected(closing)
        start = self.position
        keeps = read_keeps(self)
        if len(members) > 1:
            return Group(tuple(members), keeps)
        if not keeps:
            return members[0]
        terms = list(summands(members[0]))
        dice = tuple(term for sign, term in terms if sign == 1 and isinstance(term, Dice))
        if len(dice) < len(terms):
            raise self.mistake(
                Phrase("a keep needs a list, as in {{d8+1, d6+1}}kh, or dice alone, as in {{2d6+d8}}kh2"), start
            )
        return Pool(dice, keeps)

    def count(self, found: re.Match[str], more: int = 0) -> int:
        count = self.number(found, "number_of_dice", 1, 1, MAX_DICE)
        self.dice += (count + more) * self.repeats
        if self.dice > MAX_DICE:
            raise self.mistake(Phrase("a roll has at most {most:,} dice in all", most=MAX_DICE), found.start())
        return count

    def deeper(self, depth: int, position: int) -> int:
        if depth == MAX_DEPTH:
            raise self.mistake(Phrase("brackets and divisions go at most {most} deep", most=MAX_DEPTH), position)
        return depth + 1

    def lead(self, root: Node) -> Trait | None:
        if len(self.traits) == 1 and (1, self.traits[0][0]) in summands(root):
            return self.traits[0][0]
        for trait, position in self.traits:
            if trait.count > 1:
                raise self.mistake(Phrase("separate results can only be added to, as in 3s8+2"), position)
        return None

    def comment(self) -> str:
        if not self.take(_MARKED_COMMENT):
            if not self.sees(_BARE_COMMENT) or self.sees(_X_AS_TIMES):
                raise self.unexpected(Phrase("this is not notation; put # before a comment"))
            if more := _MORE_DICE.search(self.plain, self.position):
                raise self.mistake(
                    Phrase("these dice are inside a comment; label terms as in 2d6[fire]+d4"), more.start()
                )
        return self.text[self.position :].strip()

    def unexpected(self, otherwise: str) -> Exception:
        return self.mistake(next((hint for pattern, hint in _HINTS if self.sees(pattern)), otherwise))

"""Damage formulas: a sum of dice, fixed numbers and perhaps Strength, as in `Str+d8` or `2d6+1`."""

import re
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, WithJsonSchema

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase

MAX_DICE = 100
MAX_LENGTH = 100
MAX_FIXED = 1_000_000
_STRENGTH_WORDS = {"str", "strength", "fue", "fuerza"}
_TERM = re.compile(
    r"\s*(?P<sign>[+-]?)\s*(?:(?P<count>[0-9]{0,3})\s*d\s*(?P<sides>[0-9]{1,4})(?:!!?|x=?)?|(?P<number>[0-9]+)"
    r"|@?(?P<word>[a-z]+)\.?)\s*"
)
_HINT = Phrase("write damage as a sum, such as 2d6+1 or Str+d8")


class Formula(NamedTuple):
    strength: bool
    dice: tuple[tuple[int, int], ...]
    """`(count, sides)` in the order written."""
    fixed: int

    @property
    def sides(self) -> tuple[int, ...]:
        """The size of each die, one by one."""
        return tuple(sides for count, sides in self.dice for _ in range(count))

    def __str__(self) -> str:
        terms = ["Str"] if self.strength else []
        terms += [f"{count if count > 1 else ''}d{sides}" for count, sides in self.dice]
        text = "+".join(terms)
        if not text:
            return str(self.fixed)
        return f"{text}{self.fixed:+}" if self.fixed else text


@lru_cache(maxsize=1024)
def parse_formula(text: str) -> Formula:
    """Raises ValueError, with a hint, for anything that is not such a sum."""
    source = re.sub("[−–—]", "-", text.lower())
    if not source.strip() or len(source) > MAX_LENGTH:
        raise ValueError(Phrase("{hint}, in at most {most} characters", hint=_HINT, most=MAX_LENGTH))
    strength, dice, fixed, position = False, [], 0, 0
    while position < len(source):
        term = _TERM.match(source, position)
        if term is None or (position and not term["sign"]):
            raise ValueError(Phrase("cannot read {text!r}: {hint}", text=text[position:], hint=_HINT))
        if term["number"]:
            fixed += int(term["sign"] + term["number"])
        elif term["sign"] == "-":
            raise ValueError(Phrase("only a fixed number can be subtracted from damage"))
        elif term["sides"]:
            dice.append((int(term["count"] or 1), int(term["sides"])))
        elif fold(term["word"]) in _STRENGTH_WORDS and not strength:
            strength = True
        else:
            raise ValueError(Phrase("cannot read {text!r}: {hint}", text=term["word"], hint=_HINT))
        position = term.end()
    if any(count < 1 or sides < 2 for count, sides in dice):
        raise ValueError(Phrase("each term needs at least one die, of at least 2 sides"))
    if sum(count for count, _ in dice) > MAX_DICE or abs(fixed) > MAX_FIXED:
        raise ValueError(
            Phrase("damage has at most {most} dice, and a fixed part of {fixed:,}", most=MAX_DICE, fixed=MAX_FIXED)
        )
    return Formula(strength, tuple(dice), fixed)


def _canonical(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(_HINT)
    return _respelled(str(value))


@lru_cache(maxsize=1024)
def _respelled(text: str) -> str:
    return str(parse_formula(text))


Damage = Annotated[
    str,
    BeforeValidator(_canonical),
    WithJsonSchema({"type": ["string", "integer"], "examples": ["2d6+1"]}, mode="validation"),
]

"""A place in a line of notation, and mistakes that point at it."""

import re
from string import ascii_lowercase, ascii_uppercase

from tapete_engine.base.phrase import Named, Phrase
from tapete_engine.base.refusal import Malformed

MAX_NUMBER = 999_999_999
# One character for one, so that positions hold in the text as it was typed.
_PLAIN = str.maketrans(ascii_uppercase + "−–—\u2010\u2011\uff0d\u2796\uff0b\u2795×·÷", ascii_lowercase + "-------++**/")
_BREAKS = frozenset(("", *"+-*/,)}"))


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = text.translate(_PLAIN)
        self.position = 0

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.plain, self.position)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.plain, self.position):
            self.position = found.end()
        return found

    def is_at_a_break(self) -> bool:
        """No suffix, label or target begins here, so none need be tried."""
        return self.plain[self.position : self.position + 1] in _BREAKS

    def number(self, found: re.Match[str], group: str, default: int, low: int = 0, high: int = MAX_NUMBER) -> int:
        """The group's name says in a mistake what the number is."""
        if not found[group]:
            return default
        if not low <= (value := int(found[group])) <= high:
            raise self.outside(group, low, high, found.start(group))
        return value

    def outside(self, group: str, low: int, high: int, position: int) -> Malformed:
        what = Named(group.replace("_", " "), group, "number")
        hint = Phrase("the {what} must be from {low} to {high:,}", what=what, low=low, high=high)
        return self.mistake(hint, position)

    def mistake(self, hint: str, position: int | None = None) -> Malformed:
        rest = self.text[self.position if position is None else position :].lstrip()
        where = Phrase("at {text!r}", text=rest[:12]) if rest else Phrase("at the end")
        place = len(self.text) - len(rest) + 1
        return Malformed(
            "invalid_notation", Phrase("Position {place}, {where}: {hint}.", place=place, where=where, hint=hint)
        )

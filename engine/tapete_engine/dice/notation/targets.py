"""The target of a roll, and the size of its raises."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.notation.scanner import Scanner

USUAL = 4
PREFIX = r"(?:(?:t[nr]?|r)\s*[0-9]+\s*){1,2}[+-]?\s*:"
_PREFIX = re.compile(rf"\s*(?={PREFIX})")
_OF_THE_NEXT_ROLL = re.compile(rf"\s+{PREFIX}\s*[({{]*[0-9]*(?:d|sw?|e)[0-9%]")
# The number must end the phrase, since `vs 3 orks` names no target.
AGAINST = (
    r"(?:(?:vs\.?|versus|against|contra)(?:\s(?:tn|parry|parada))?|dc|difficulty|dificultad)"
    r"(?=\s*[0-9]+\s*(?:$|[;#,)\]]|r[0-9]))"
)
_PART = re.compile(rf"\s*(?:(?P<kind>t[nr]?|(?<=\s){AGAINST})\s*(?P<target>[0-9]+)|r\s*(?P<raise_step>[0-9]+))")
_ROLL_UNDER, _COLON = re.compile(r"\s*-"), re.compile(r"\s*\+?\s*:")


class Target:
    """It belongs to the whole roll, wherever it stands."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self.number: int | None = None
        self.raise_step: int | None = None

    def read_before(self) -> None:
        """As in `t6:s8`."""
        scanner = self._scanner
        if scanner.take(_PREFIX):
            while self._read_part():
                pass
            if scanner.sees(_ROLL_UNDER):
                raise scanner.mistake(Phrase("rolling under a target is another game's; here a roll must reach it"))
            scanner.take(_COLON)

    def read_after(self) -> bool:
        return not self._scanner.sees(_OF_THE_NEXT_ROLL) and self._read_part()

    def _read_part(self) -> bool:
        scanner = self._scanner
        if (found := scanner.take(_PART)) is None:
            return False
        sets_step = found["raise_step"] or found["kind"] == "tr"
        if (found["target"] and self.number is not None) or (sets_step and self.raise_step):
            raise scanner.mistake(Phrase("a roll has one target"), found.start())
        if found["target"]:
            self.number = scanner.number(found, "target", 0, 1 if sets_step else 0)
        if sets_step:
            self.raise_step = scanner.number(found, "raise_step", self.number or USUAL, 1)
        return True

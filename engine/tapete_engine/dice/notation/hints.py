"""What to say of text that is not notation. Other games' dice are named."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.notation.scanner import Scanner

ANY_CLOSE, X_AS_TIMES = re.compile(r"\s*[)}\]]"), re.compile(r"\s*x\s*[0-9(]")
_OTHER_GAMES = (
    (r"[0-9]*df\b", Phrase("Fudge dice are another game's, and are not read")),
    (r"[0-9]*dc\b", Phrase("Carcosa dice are another game's, and are not read")),
    (r"[0-9]+w\b", Phrase("West End's D6 pools are another game's, and are not read")),
    (r"p[0-9(]", Phrase("Sword World's power rolls are another game's, and are not read")),
    (r"i\s*(?:[+-]\s*[0-9]|$)", Phrase("Ironsworn's rolls are another game's, and are not read")),
    (r"(?:t[nr]?|r)[0-9]+:", Phrase("a roll has one target")),
    (r"@\w", Phrase("variables are not read; write the number")),
    (r"[a-z]{2,5}\(", Phrase("the functions are min, max, floor, ceil and round")),
)
_NOT_OURS = tuple((re.compile(rf"\s*{pattern}"), hint) for pattern, hint in _OTHER_GAMES)
_SLIPS = (
    (ANY_CLOSE, Phrase("this bracket was never opened")),
    (r"\s*\[", Phrase("close the label with ]")),
    (r"[.,][0-9]+(?![0-9d])", Phrase("numbers are whole, except inside a function, as in floor(d6*1.5)")),
    (r"\s*,", Phrase("a list goes in brackets, as in {{d8!, d6!}}kh")),
    (
        r"(?<=\))\s*x\s*(?:\[|[0-9]*[dse][0-9%])",
        Phrase("the number of repeats is fixed, as in 3x2d6; write * to multiply"),
    ),
    (X_AS_TIMES, Phrase("write * to multiply")),
    (r"\s*(?:\^|%|\*\*)", Phrase("powers and remainders are not read")),
    (r"\s*(?:!|r[or]?)?\s*<>", Phrase("a test for a different number, <>, is not read")),
    (r"(?<=!)p|(?<=x)o", Phrase("penetrating dice, and dice that ace only once, are not read")),
    (r"uo?(?![a-z])", Phrase("unique dice are not read")),
    (r"s[ad]?(?![a-z0-9])", Phrase("dice are not sorted; leave this out")),
    (r"c[sf]", Phrase("critical ranges are not read; count successes as in 4d6>=5")),
    (r"f[<>=]*[0-9]", Phrase("failures are counted only with successes, as in 6d10>=8f1")),
    (r"\s*(?:!|x)", Phrase("an ace mark goes once, straight after its dice, as in 2d6!+1")),
    (r"\s*(?:adv|dis)", Phrase("adv and dis go straight after one set of plain dice, as in d20adv+3")),
    (r"\s*(?:k|d[hl])", Phrase("a keep goes straight after its dice or group, as in 3d6kh2+1")),
    (r"\s*r[or]?[0-9<>=]", Phrase("a reroll goes straight after plain dice, as in 2d6r1+1")),
    (r"\s*[<>=]", Phrase("write a target as in 2d6t7, or count successes straight after the dice, as in 4d6>=5")),
    (r"\s*(?:[0-9({]|[dse][0-9%])", Phrase("put +, - or * between two terms, or # before a comment")),
)
_HINTS = tuple((re.compile(pattern), hint) for pattern, hint in _SLIPS)


def unexpected(scanner: Scanner, otherwise: str) -> Exception:
    return scanner.mistake(next((hint for pattern, hint in _HINTS if scanner.sees(pattern)), otherwise))


def refuse_other_games(scanner: Scanner) -> None:
    for pattern, hint in _NOT_OURS:
        if scanner.sees(pattern):
            raise scanner.mistake(hint)

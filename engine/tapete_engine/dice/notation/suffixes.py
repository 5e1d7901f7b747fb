"""What may follow dice or a group: aces and keeps."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.notation.scanner import Scanner
from tapete_engine.dice.notation.tree import Dice, Keep, Pool

# A suffix ends where a word does or another suffix begins, so `2d6 kills` and `2d6 de daño` have comments.
_ENDS = r"(?=(?:k[hl]?|d[hl]|x)*(?:[det][0-9]|(?![^\W\d])))"
_KEEP = re.compile(rf"(?:\s*(?P<kind>k\s*[hl]|d\s*[hl]|k){_ENDS}|d(?=[0-9]))(?:\s*(?P<number>[0-9]+))?")
_ACE = re.compile(
    rf"(?:\s*(?P<mark>!\s*!|!|x{_ENDS}|e(?=\s*[0-9<>=]))|e{_ENDS})"
    r"(?:\s*(?P<test>[<>]=?|=))?(?:\s*(?P<face>[0-9]+))?"
)


def read_keeps(scanner: Scanner) -> tuple[Keep, ...]:
    keeps = []
    while found := scanner.take(_KEEP):
        kind = found["kind"] or "dl"
        keeps.append(Keep(kind[0] == "d", kind[-1] != "l", scanner.number(found, "number", 1)))
    return tuple(keeps)


def read_suffixes(scanner: Scanner, count: int, sides: int) -> Dice | Pool:
    """Aces come before keeps, in whichever order they are written."""
    keeps = read_keeps(scanner)
    dice = Dice(count, sides)
    if ace := scanner.take(_ACE):
        dice = Dice(count, sides, _acing_faces(scanner, ace, sides), compounds=ace[0].count("!") == 2)
        keeps += read_keeps(scanner)
    return Pool((dice,), keeps) if keeps else dice


def _acing_faces(scanner: Scanner, ace: re.Match[str], sides: int) -> range:
    mark, test, face = ace["mark"] or "e", ace["test"], scanner.number(ace, "face", sides)
    if mark == "x" and not test and face != sides:
        raise scanner.mistake(
            Phrase("write *{face} to multiply, or x={face} to ace on a {face}", face=face), ace.start()
        )
    if test in ("<", ">") and mark[0] == "!":
        test += "="  # Roll20's comparisons include the number itself.
    low = 1 if test in ("<", "<=") else face + 1 if test == ">" else face
    high = sides if test in (">", ">=") else face - 1 if test == "<" else face
    faces = range(max(1, low), min(sides, high) + 1)
    if not faces:
        raise scanner.mistake(Phrase("a d{sides} has no such face to ace on", sides=sides), ace.start())
    if 4 * len(faces) > 3 * sides:
        raise scanner.mistake(
            Phrase("this die might never stop; at most three quarters of its faces may ace"), ace.start()
        )
    return faces

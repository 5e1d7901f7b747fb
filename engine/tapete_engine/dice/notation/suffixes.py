"""What may follow dice or a group: aces, rerolls, limits, keeps, advantage and counted successes."""

import re
from dataclasses import replace

from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.notation.scanner import Scanner
from tapete_engine.dice.notation.tree import Dice, Keep, Pool, Tally

# A suffix ends where a word does or another suffix begins, so `2d6 kills` and `2d6 de daño` have comments.
_ENDS = r"(?=(?:k[hl]?|d[hl]|x){0,20}(?:[detsf][0-9]|(?:r[or]?|cs)[0-9<>=]|(?![^\W\d])))"
# After a space, a number that begins dice belongs to the next roll, as in `d6! 2d6`.
_THEN = r"(?:\s+(?![0-9]+(?:[dse]|sw|x[dse0-9]*?[dse])[0-9%]))?"
_TEST = r"(?P<test>[<>]=?|=)"
_KEEP = re.compile(rf"(?:\s*(?P<kind>k\s*[hl]|d\s*[hl]|k){_ENDS}|d(?=[0-9]))(?:{_THEN}(?P<number>[0-9]+))?")
_ACE = re.compile(
    rf"(?:\s*(?P<mark>!\s*!|!|x{_ENDS}|e(?=\s*[0-9<>=]))|e{_ENDS})(?!\s*<>)"
    rf"(?:\s*{_TEST})?(?:{_THEN}(?P<face>[0-9]+))?"
)
_REROLL = re.compile(
    rf"(?:\s*(?=r[or]?\s*[0-9<>=]))?(?P<mark>r[or]?){_ENDS}(?!<>)(?:\s*{_TEST})?(?:{_THEN}(?P<face>[0-9]+))?"
)
_TARGET_FOLLOWS = re.compile(r"\s*tn?\s*[0-9]")
_LIMIT = re.compile(r"\s*(?P<kind>min?|max?)(?P<face>[0-9]+)")
_ADVANTAGE = re.compile(r"\s*(?P<kind>adv|dis)(?P<number_of_dice>[0-9]+)?(?![^\W\d])")
_SUCCESS = re.compile(r"(?P<mark>s(?=[0-9])|cs|(?=[<>=]))(?P<test>[<>]=?|=)?(?P<face>[0-9]+)")
_FAILURE = re.compile(rf"f{_TEST}?(?P<face>[0-9]+)")


def read_keeps(scanner: Scanner, among: int | None = None) -> tuple[Keep, ...]:
    """`among` is how many there are to choose from, where that is known."""
    keeps = []
    while not scanner.is_at_a_break() and (found := scanner.take(_KEEP)):
        kind, number = found["kind"] or "dl", scanner.number(found, "number", 1)
        if not found["kind"] and among is not None and number >= among:
            hint = Phrase("this drops every die; for dice that give a number of dice, write (1d4)d8")
            raise scanner.mistake(hint, found.start())
        keeps.append(Keep(kind[0] == "d", kind[-1] != "l", number))
    return tuple(keeps)


def with_advantage(dice: Dice, extra: int, *, highest: bool) -> Pool:
    """So many more dice are rolled, and as many dropped."""
    return Pool((replace(dice, count=dice.count + extra, compounds=True),), (Keep(True, not highest, extra),))


def read_suffixes(scanner: Scanner, count: int, sides: int) -> Dice | Pool:
    """In whichever order they are written, rerolls come first, then aces, keeps and successes."""
    start, dice = scanner.position, Dice(count, sides)
    keeps: tuple[Keep, ...] = ()
    tally = advantage = None
    while not scanner.is_at_a_break():
        if more := read_keeps(scanner, count):
            keeps += more
        elif not dice.aces and (ace := scanner.take(_ACE)):
            dice = replace(dice, aces=_acing_faces(scanner, ace, sides), compounds=ace[0].count("!") == 2)
        elif (reroll := scanner.sees(_REROLL)) and not _is_a_raise(scanner, reroll, dice):
            dice = _with_reroll(scanner, reroll, dice)
        elif limit := scanner.take(_LIMIT):
            face = scanner.number(limit, "face", 1, 1, sides)
            dice = replace(dice, least=face) if limit["kind"][1] == "i" else replace(dice, most=face)
        elif not advantage and (advantage := scanner.take(_ADVANTAGE)):
            continue
        elif not tally and (counted := read_tally(scanner, one_die=count == 1 and not keeps)):
            tally, whole_dice = counted
            dice = replace(dice, compounds=dice.compounds or whole_dice)
        else:
            break
    if scanner.position > start:
        _check(scanner, dice, tally, start)
    if advantage:
        extra = scanner.number(advantage, "number_of_dice", 1, 1, 1_000)
        pool = with_advantage(dice, extra, highest=advantage["kind"] == "adv")
        return Pool(pool.dice, pool.keeps + keeps, tally)
    return Pool((dice,), keeps, tally) if keeps or tally else dice


def _faces(test: str | None, face: int, highest: int, lowest: int = 1) -> range:
    low = lowest if test in ("<", "<=") else face + 1 if test == ">" else face
    high = highest if test in (">", ">=") else face - 1 if test == "<" else face
    return range(max(lowest, low), min(highest, high) + 1)


def _acing_faces(scanner: Scanner, ace: re.Match[str], sides: int) -> range:
    mark, test, face = ace["mark"] or "e", ace["test"], scanner.number(ace, "face", sides)
    if mark == "x" and not test and face != sides:
        raise scanner.mistake(
            Phrase("write *{face} to multiply, or x={face} to ace on a {face}", face=face), ace.start()
        )
    if test in ("<", ">") and mark[0] == "!":
        test += "="  # Roll20's comparisons include the number itself.
    if not (faces := _faces(test, face, sides)):
        raise scanner.mistake(Phrase("a d{sides} has no such face to ace on", sides=sides), ace.start())
    if 4 * len(faces) > 3 * sides:
        raise scanner.mistake(
            Phrase("this die might never stop; at most three quarters of its faces may ace"), ace.start()
        )
    return faces


def _is_a_raise(scanner: Scanner, reroll: re.Match[str], dice: Dice) -> bool:
    """A bare `r6` is a reroll in Roll20 and Foundry, and the size of a raise in savagebot."""
    if reroll["mark"] != "r" or reroll["test"] or not reroll["face"] or dice.rerolls:
        return False
    face = scanner.number(reroll, "face", 1)
    if face > 1 and (dice.aces or face > dice.sides or _TARGET_FOLLOWS.match(scanner.plain, reroll.end())):
        return True
    if face > 1:
        hint = Phrase("write r={face} to reroll a {face}, or t4r{face} for a raise every {face}", face=face)
        raise scanner.mistake(hint)
    return False


def _with_reroll(scanner: Scanner, reroll: re.Match[str], dice: Dice) -> Dice:
    once, faces = reroll["mark"] == "ro", _faces(reroll["test"], scanner.number(reroll, "face", 1), dice.sides)
    if not faces or (reroll["test"] and not reroll["face"]):
        raise scanner.mistake(Phrase("a d{sides} has no such face to reroll", sides=dice.sides))
    if before := dice.rerolls:
        if once != dice.once or faces.start > before.stop or before.start > faces.stop:
            raise scanner.mistake(Phrase("the faces to reroll are one run, as in r<3 or r1r2"))
        faces = range(min(faces.start, before.start), max(faces.stop, before.stop))
    scanner.position = reroll.end()
    return replace(dice, rerolls=faces, once=once)


def _check(scanner: Scanner, dice: Dice, tally: Tally | None, start: int) -> None:
    aces, rerolls = dice.aces, dice.rerolls
    if dice.is_limited and (aces or rerolls or dice.least > dice.most):
        raise scanner.mistake(Phrase("min and max go on plain dice, the lower first, as in 4d6min2max5"), start)
    if aces and rerolls and aces.start < rerolls.stop and rerolls.start < aces.stop:
        raise scanner.mistake(Phrase("a face cannot both ace and be rerolled"), start)
    if rerolls and 4 * (len(aces) + len(rerolls) * (bool(aces) or not dice.once)) > 3 * dice.sides:
        hint = Phrase("this die might never stop; at most three quarters of its faces may roll again")
        raise scanner.mistake(hint, start)
    if tally and tally.successes.start > dice.sides and not (aces and dice.compounds):
        hint = Phrase("no d{sides} gets there; for the total, write a target as in 2d6t7", sides=dice.sides)
        raise scanner.mistake(hint, start)


def read_tally(scanner: Scanner, *, one_die: bool = False) -> tuple[Tally, bool] | None:
    """Also says whether an ace is added to its die before that is compared, as in savagebot."""
    start = scanner.position
    failure = scanner.take(_FAILURE)
    if (success := scanner.take(_SUCCESS)) is None or (one_die and success["mark"] == "cs"):
        scanner.position = start
        return None
    failure = failure or scanner.take(_FAILURE)
    for found in (None if success["mark"] else success, failure):
        if found and found["test"] in ("<", ">"):
            hint = Phrase(
                "write {test}= and the number that counts: rollers disagree on a bare {test}", test=found["test"]
            )
            raise scanner.mistake(hint, found.start())
    savagebot = success["mark"] == "s"

    def values(found: re.Match[str], usual: str) -> range:
        return _faces(found["test"] or usual, scanner.number(found, "face", 0), 2**53, -(2**53))

    usual = "<=" if savagebot else "="
    return Tally(
        values(success, ">=" if savagebot else "="), values(failure, usual) if failure else range(0)
    ), savagebot

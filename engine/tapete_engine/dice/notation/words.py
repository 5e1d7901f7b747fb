"""The words around rolls: where the next roll begins, and what must not be lost among them."""

import re
from collections.abc import Iterator

from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.notation.scanner import Scanner
from tapete_engine.dice.notation.targets import AGAINST

FUNCTION = "min|max|floor|ceil|round"
# Among words, `s` and `e` make a roll only with the sides of a real die, so that `e2` and `S13` stay words.
_DIE = re.compile(
    r"(?:(?<!\w)[0-9]*+|(?<=[0-9])x[0-9]*+)(?:d[0-9%(]|df\b|(?<=[0-9])dc\b|(?:sw?|e)(?:[468]|1[02]|20)(?![0-9]))"
)
_SEVERAL = "two|three|four|five|six|seven|eight|nine|ten|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez"
_NUMBER = rf"(?:[0-9]|(?:one|uno|{_SEVERAL})\b)"
# "Al menos" is "at least", and "la suma" and "el resto" are nouns.
_OPERATOR = (
    r"\b(?:plus|minus|m[aá]s|(?<!\bal\s)(?<!\blo\s)menos|add(?:s|ing)?|subtract(?:s|ing)?"
    r"|(?<!\bla\s)(?<!\bel\s)(?:s[uú]m|r[eé]st)(?:o|[aá](?:r|ndo|mos)?(?:le)?)|añ[aá]d(?:o|e|ir|iendo)(?:le)?)"
)
_BONUS = r"(?:bonus|penalty|mod|modifier|bono|bonificador|bonificaci[oó]n|penalizador|penalizaci[oó]n|modificador)\b"
_MODIFIER = re.compile(
    r"(?:\+|(?<!\w)[-*/])\s*[0-9]"
    rf"|(?:{_OPERATOR}(?:\sun)?|\b{_BONUS}(?:\s(?:of|de)|:)?|\b(?:multipli|divid)\w+\s(?:by|por|entre))\s+{_NUMBER}"
    rf"|(?<![\w-])[0-9]+\s(?:de\s)?{_BONUS}"
    r"|(?<!\w)(?:(?:t[nr]?|r[or]?|k[hl]?|d[hl]|w|x)[<>=]*[0-9]+\b|tn\s*[:=]?\s*[0-9]|(?:adv|dis)\b|[<>]=?\s*[0-9])"
    rf"|(?<=[^\W\d])[*/]\s*[0-9]|(?<=[^\W\d]{{3}})[0-9]+d(?:[468]|1[02]|20)\b|\b{AGAINST}"
    r"|\b(?:with|con)\s(?:(?:dis)?advantage|(?:des)?ventaja)\b(?!\s(?:de|del|of)\b)"
)
# Without "with" it may be prose: a ventaja is also an Edge, and people take advantage of things.
_ADVANTAGE = re.compile(r"\b(?:(?:dis)?advantage\b(?!\sof\b)|(?:des)?ventaja\b(?!:?\s*(?!(?:en|por|al?)\b)[^\W\d]))")
_AS_PROSE = re.compile(r"\b(?:the|an|my|his|her|their|no|without|tak(?:es?|ing)|la|una|mi|[st]u|sin|de|por)\s\Z")
_PLAIN_DICE = re.compile(r"d[0-9]")
_CHOOSES_A_DIE = re.compile(r"[0-9})!]\s*(?:k[hl0-9]|d[hl]|(?:adv|dis)(?![a-z]))|(?<![^\W\dx])(?:sw?|e)[0-9]")
# `ork-2` is an id and `Fighting-2` a modifier. An id is a target, or says who rolls, and is no word of the rules.
_HYPHENED = re.compile(r"(?<=[^\W\d])-\s?[0-9]")
_AS_A_TARGET = re.compile(
    r"\b(?:at|to|on|vs\.?|against|and|attacks?|hits?|shoots?|a|al|contra|sobre|y)\s(?:(?:the|el|la)\s)?[\w-]+\Z"
)
_AS_WHO_ROLLS = re.compile(r"-[0-9]+\s*:")
# A comment does not keep the colon after who rolls.
_AS_WHO_ROLLED = re.compile(r"-[0-9]+\b")
_OF_THE_RULES = re.compile(
    r"\b(?:\w{3,}(?:ing|ion|ión|ics)|agility|smarts|spirit|strength|vigor|notice|stealth|taunt|faith|focus|repair|soak"
    r"|hit|attack|damage|wounds?|fatigue|cover|range|dark|parry|map|agilidad|astucia|esp[ií]ritu|fuerza|pelear?|disparar"
    r"|disparo|notar|sigilo|atletismo|intimidar|persuadir|provocar|conducir|pilotar|reparar|ataque|daño|heridas?|fatiga"
    r"|cobertura|distancia|oscuridad|parada)\Z"
)
_SQUARE, _PLACE = re.compile(r"[A-Z][0-9]{1,3}\b"), re.compile(r"\b(?:at|to|on|in|from|en|a|de|desde|hacia|hasta)\s$")
_JOINS_THE_NEXT = re.compile(rf"(?:[-+*/]|{_OPERATOR}(?:\s(?:an?|un))?)[\s(]*$")
_MAY_BE_A_COUNT = re.compile(rf"(?<![^\s(])(?:[0-9]+\s*x?|(?:{_SEVERAL})(?:\s(?:dice|dados)(?:\sde)?)?)\s+$")


def _is_a_square(scanner: Scanner, position: int) -> bool:
    """As in `to D4`."""
    return bool(_SQUARE.match(scanner.text, position) and _PLACE.search(scanner.plain, max(0, position - 7), position))


def _found(pattern: re.Pattern[str], scanner: Scanner, start: int, end: int) -> Iterator[int]:
    positions = (one.start() for one in pattern.finditer(scanner.plain, start, end))
    return (position for position in positions if not _is_a_square(scanner, position))


def first_die(scanner: Scanner, start: int, end: int) -> int | None:
    return next(_found(_DIE, scanner, start, end), None)


def _is_in_an_id(text: str, hyphen: int, as_who: re.Pattern[str]) -> bool:
    before = max(0, hyphen - 60)
    named = as_who.match(text, hyphen) or _AS_A_TARGET.search(text, before, hyphen)
    return bool(named) and not _OF_THE_RULES.search(text, before, hyphen)


def _lost_advantages(scanner: Scanner, start: int, end: int) -> Iterator[int]:
    """The word is only a remark beside a trait roll, or beside one that has it already, as `2d20kh1` does."""
    text = scanner.plain
    for position in _found(_ADVANTAGE, scanner, start, end):
        if not _PLAIN_DICE.search(text) or _CHOOSES_A_DIE.search(text):
            return
        if not _AS_PROSE.search(text, max(0, position - 9), position):
            yield position


def _first_modifier(scanner: Scanner, start: int, end: int, as_who: re.Pattern[str] = _AS_WHO_ROLLS) -> int | None:
    hyphens = (one for one in _found(_HYPHENED, scanner, start, end) if not _is_in_an_id(scanner.plain, one, as_who))
    advantages = _lost_advantages(scanner, start, end)
    return min((*_found(_MODIFIER, scanner, start, end), *hyphens, *advantages), default=None)


def hides_something(scanner: Scanner, start: int, end: int, as_who: re.Pattern[str] = _AS_WHO_ROLLS) -> bool:
    return first_die(scanner, start, end) is not None or _first_modifier(scanner, start, end, as_who) is not None


def require_only_words(scanner: Scanner, start: int, end: int, *, before_a_roll: bool) -> None:
    if (position := _first_modifier(scanner, start, end)) is not None:
        hint = Phrase(
            "this is inside a comment, and would not count; move it next to the dice, or put # before the comment"
        )
        raise scanner.mistake(hint, position)
    if before_a_roll and (found := _JOINS_THE_NEXT.search(scanner.plain, start, end)):
        raise scanner.mistake(Phrase("these dice are inside a comment; label terms as in 2d6[fire]+d4"), found.start())
    if before_a_roll and (found := _MAY_BE_A_COUNT.search(scanner.plain, start, end)):
        hint = Phrase("join this number to its dice, as in 2d6 or 3xd6, or put : after it")
        raise scanner.mistake(hint, found.start())


def reads_as_notation(comment: str) -> bool:
    """Only a comment that was marked as one can, so its result says that this was not counted."""
    return hides_something(Scanner(comment), 0, len(comment), _AS_WHO_ROLLED)

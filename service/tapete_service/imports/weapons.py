"""A weapon's numbers, as books print them: `Range 12/24/48, Damage 2d6, AP 1` or `FUE+d4`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tapete_engine.model.savage.weapon import SHOTGUN
from tapete_service.imports.text import one_line, plain, trimmed

_IS = r"\.? ?[:=]? ?"
_STRENGTH = r"@?(?:strength|str|fuerza|fue)\b\.?"
_DIE = r"[0-9]{0,3}d[0-9]{1,3}(?:!!?|x=?)?(?![0-9a-z])"
_DAMAGE_WORD = r"(?:damage|dmg|dano)"
_DISTANCE = r"([0-9]{1,6})\b[\"”″]?"
_RANGE = re.compile(rf"(?:\b(?:range|rng|alcance|distancia){_IS})?\b{_DISTANCE} ?[/-] ?{_DISTANCE} ?[/-] ?{_DISTANCE}")
_STRENGTH_PLUS = re.compile(
    r"(?i)(?<![\w.])(?:(?:st|fu?) ?\+|(?:strength|str|fuerza|fue) (?:plus|m[aá]s)(?= )) ?(?=[0-9]?d[0-9])"
)
_NUMBERS = {
    "ap": re.compile(rf"\b(?:ap|pa){_IS}([0-9]{{1,3}})\b"),
    "rof": re.compile(rf"\b(?:rof|cdf|rate of fire|cadencia(?: de fuego)?){_IS}([0-9]{{1,2}})\b"),
    "ammo": re.compile(rf"\b(?:shots|ammo|balas|disparos|municion){_IS}([0-9]{{1,6}})\b"),
}
# Only as a clause of its own: "2d6+1 Shots 6" has six, and "3 shots a round" is no magazine.
_ROUNDS = re.compile(r"(?:^|(?<=[,;(])) ?([1-9][0-9]{0,5}) (?:shots|rounds of ammo|balas|disparos)(?= ?(?:[,;).]|$))")
_PARRY = re.compile(
    rf"\b(?:parry|parada){_IS}([+-] ?[0-9]{{1,2}})\b|([+-][0-9]{{1,2}}) (?:to |a (?:la )?)?(?:parry|parada)\b"
)
_FLAGS = {
    "heavy": re.compile(r"\b(?:hw|heavy weapon|arma pesada)\b"),
    "two_handed": re.compile(r"\b(?:(?:two|2)[ -]hand(?:s|ed)|(?:a )?(?:dos|2) manos)\b"),
}
_TRAITS = {
    "thrown": re.compile(r"\b(?:thrown|throwing|throwable|arrojadiz[ao]s?|lanzad[ao]s?|lanzable|lanzar|arrojar)\b"),
    "snapfire": re.compile(r"\b(?:snap ?fire(?: penalty)?|posicion fija|aparatosa)\b"),
    "three_round_burst": re.compile(r"\b(?:3rb|(?:three|3)[ -]round burst|r3b|rafaga (?:corta|de (?:3|tres)))\b"),
    "double_barreled": re.compile(r"\b(?:double[ -]barrel(?:l?ed)?|(?:de )?(?:dos canones|doble canon))\b"),
    "improvised": re.compile(r"\b(?:improvised(?: weapon)?|(?:arma )?improvisad[ao])\b"),
}
_BLAST = r"(?:(?:blast|burst)(?: template)?|template)"
_PLANTILLA = r"(?:plantilla|area)(?: de)?(?: (?:area|explosion|efecto))?(?: de)?"
_TEMPLATE = re.compile(
    rf"\b(?:(?P<small>sbt|pap|small {_BLAST}|{_PLANTILLA} pequena)"
    rf"|(?P<medium>mbt|pam|medium {_BLAST}|{_PLANTILLA} mediana)"
    rf"|(?P<large>lbt|large {_BLAST}|{_PLANTILLA} grande)"
    rf"|(?P<cone>cone(?: template)?|(?:{_PLANTILLA} )?cono|plantilla conica)"
    rf"|(?P<stream>stream template|{_PLANTILLA} (?:chorro|linea))|(?:blast|burst) template|plantilla[a-z ]{{0,30}})\b"
)
_REACH = re.compile(
    rf"\b(?:reach|alcance){_IS}\+?([0-9])(?![0-9/]|d[0-9])[\"”″]?|\+([0-9]) (?:de )?(?:reach|alcance)\b"
)
_MINIMUM = r"min(?:imum|im[ao])?\.?"
_MIN_STRENGTH = re.compile(
    rf"\b(?:{_MINIMUM} ?{_STRENGTH}|{_STRENGTH} ?{_MINIMUM}){_IS}(d(?:4|6|8|10|12)(?:\+[0-9])?)(?![0-9])"
)
_TO = r"(?: ?[-~] ?| (?:to|a) )"
_BAND = r"[a-z ()]{0,25}"
_BY_RANGE = re.compile(
    rf"(?:{_DAMAGE_WORD}{_IS})?\b(?:1(?:d6)?{_TO}3 ?d6|3(?:d6)?{_TO}1d6|3(?:d6)? ?/ ?2(?:d6)? ?/ ?1d6"
    rf"|1(?:d6)? ?/ ?2(?:d6)? ?/ ?3d6|3d6{_BAND}[,;/] ?2d6{_BAND}[,;/]? ?1d6(?: [a-z ]{{1,25}})?)\b"
)
_SHOTGUN_RULE = re.compile(r"(?:^|(?<=[,;(.])) *+(?:shotgun(?: rules?)?|(?:reglas de )?escopeta)(?= ?(?:[,;).]|$))")
_MORE_THAN_DICE = re.compile(r" ?(?:[+/]|plus |mas ) ?\w")
_FORMULA = rf"(?P<formula>(?:{_STRENGTH}|{_DIE})(?: ?[+-] ?(?:{_STRENGTH}|{_DIE}|[0-9]{{1,3}}\b)){{0,9}}+)"
_OF_DAMAGE = rf" (?:(?:points|puntos) )?(?:of |de )?(?:[a-z]{{3,12}} )?{_DAMAGE_WORD}\b"
_AFTER = rf"(?P<after>{_OF_DAMAGE})?(?P<ends> *(?:[,;.()]|$))?"
_DAMAGE = re.compile(rf"(?:^|[,;:.(]) *(?P<before>{_DAMAGE_WORD}{_IS})?{_FORMULA}{_AFTER}")
_IN_PROSE = re.compile(rf"(?<![a-z0-9])(?P<before>{_DAMAGE_WORD}(?: of| de)?{_IS})?{_FORMULA}{_AFTER}")
_FLAT = re.compile(r"(?:str|fue)\b\.?(?: ?[+-] ?[0-9]+)?")
_FILLER = re.compile(r"[\s,;:.()]*")
_NO_RULE = re.compile(
    r"\b(?:ap|pa|rof|cdf|range|alcance|shots|weight|wt|peso|cost|coste)\b"
    r"[ :]*(?:[-0-9.$]+|melee|cuerpo a cuerpo|(?=[,;)]|$))"
)
_CLAUSE = re.compile(r"(?:[^,;().]|\.(?=\S))+")
_MAX_LENGTH = 2_000


class WeaponText(NamedTuple):
    stats: dict[str, Any]
    remarks: str
    """What is left when the fields are taken out."""
    bare_dice: bool
    """Only its dice say that it is damage, and they could as well count coins or days."""


class _Unread:
    """A text whose parts are blanked as they are understood, so that the rest keeps its place."""

    def __init__(self, text: str) -> None:
        self.text, self.words = text, plain(text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.search(self.words):
            self.blank(*found.span())
        return found

    def blank(self, start: int, end: int) -> None:
        gap = ",".ljust(end - start)
        self.text, self.words = (f"{one[:start]}{gap}{one[end:]}" for one in (self.text, self.words))


def weapon_stats(text: str, *, opening: bool = False) -> dict[str, Any]:
    """The fields found. With `opening`, damage counts only if nothing but other numbers comes before it."""
    return read_weapon(text, opening=opening).stats


def read_weapon(text: str, *, opening: bool = False, in_prose: bool = False) -> WeaponText:
    """With `in_prose`, the text is known to be about an attack, so damage may stand in the middle of a sentence."""
    rest = _Unread(text := _STRENGTH_PLUS.sub("Str+", one_line(text)[:_MAX_LENGTH]))
    stats = _numbers(rest)
    traits = _traits(rest)
    damage = None
    if "range" in stats and rest.take(_BY_RANGE):
        stats["damage"] = SHOTGUN
    elif damage := _damage(rest.words, ranged="range" in stats, opening=opening, in_prose=in_prose):
        stats["damage"] = damage["formula"].rstrip(".") if _FLAT.fullmatch(damage["formula"]) else damage["formula"]
        rest.blank(*damage.span())
        if stats["damage"] == "3d6" and "range" in stats and rest.take(_SHOTGUN_RULE):
            stats["damage"] = SHOTGUN
    if traits.keys() - {"area", "template"} or not _FILLER.fullmatch(rest.words):
        stats["notes"] = text
    said = damage and (damage["before"] or damage["after"] or re.search("str|fue", damage["formula"]))
    bare_dice = bool(damage and not said and not traits and stats.keys() <= {"damage", "notes"})
    while rest.take(_NO_RULE):
        pass
    return WeaponText(stats | traits, ", ".join(_remarks(text, rest.text, damage)), bare_dice)


def _remarks(text: str, unread: str, damage: re.Match[str] | None) -> Iterator[str]:
    """Each clause with something unread in it, but for the sentence that only wraps the damage or the template."""
    for clause in _CLAUSE.finditer(text):
        start, end = clause.span()
        if damage and start <= damage.start("formula") < end:
            wraps = not _MORE_THAN_DICE.match(plain(text[damage.end("formula") : end]))
        else:
            wraps = bool(_TEMPLATE.search(plain(clause[0])))
        if not wraps and re.search(r"\w", unread[start:end]):
            yield trimmed(clause[0])


def minimum_strength(text: str) -> str | None:
    return found[1] if (found := _MIN_STRENGTH.search(plain(text))) else None


def _numbers(rest: _Unread) -> dict[str, Any]:
    stats: dict[str, Any] = {}
    if found := rest.take(_RANGE):
        stats["range"] = [int(one) for one in found.groups()]
    for field, pattern in _NUMBERS.items():
        if (found := rest.take(pattern)) and int(found[1]):
            stats[field] = int(found[1])
    if "ammo" not in stats and (found := rest.take(_ROUNDS)):
        stats["ammo"] = int(found[1])
    if found := rest.take(_PARRY):
        stats["parry"] = int((found[1] or found[2]).replace(" ", ""))
    return stats | {field: True for field, pattern in _FLAGS.items() if rest.take(pattern)}


def _traits(rest: _Unread) -> dict[str, Any]:
    traits: dict[str, Any] = {}
    if found := rest.take(_TEMPLATE):
        traits = {"area": True} | ({"template": found.lastgroup} if found.lastgroup else {})
    if found := rest.take(_REACH):
        traits["reach"] = int(found[1] or found[2])
    if found := rest.take(_MIN_STRENGTH):
        traits["min_strength"] = found[1]
    return traits | {field: True for field, pattern in _TRAITS.items() if rest.take(pattern)}


def _damage(words: str, *, ranged: bool, opening: bool, in_prose: bool) -> re.Match[str] | None:
    found = next((one for one in _DAMAGE.finditer(words) if _is_damage(one, ranged=ranged, attack=in_prose)), None)
    if found and (not opening or in_prose or _FILLER.fullmatch(words, 0, found.start())):
        return found
    return next(filter(_says_so, _IN_PROSE.finditer(words)), None) if in_prose else None


def _says_so(found: re.Match[str]) -> bool:
    return bool(found["before"] or found["after"] or re.match(rf"{_STRENGTH} ?\+ ?{_DIE}", found["formula"]))


def _is_damage(found: re.Match[str], *, ranged: bool, attack: bool) -> bool:
    """A lone `d8` or `Strength` is more often a trait, as in `d10 Notice`. Books shorten it to `Str` for damage."""
    formula = found["formula"]
    if _says_so(found):
        return True
    ends = found["ends"] is not None or formula.endswith(".")
    return ends and (ranged or attack or formula[0].isdigit() or bool(_FLAT.fullmatch(formula)))

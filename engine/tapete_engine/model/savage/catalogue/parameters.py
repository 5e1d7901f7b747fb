"""An ability's parameters, as stat blocks write them."""

import re

from tapete_engine.base.names import fold
from tapete_engine.dice.formula import parse_formula
from tapete_engine.model.savage.catalogue.rows import Detail
from tapete_engine.model.savage.harms import PoisonKind, harm_trait, harm_traits_in
from tapete_engine.model.savage.weapon import SavageWeapon

_HEAD = re.compile(r"[\s:,–—-]*(?:[(\[](?P<bracketed>[^)\]]*)[)\]]?|(?P<bare>[^:.(]*))(?P<rest>.*)", re.DOTALL)
_BETWEEN_SOURCES = re.compile(r"[,;/&]|\s(?:and|or|y|o|e|u)\s", re.IGNORECASE)
_FILLERS = frozenset(["a", "al", "to", "the", "el", "la", "los", "las", "contra", "against"])
_SIGNED = re.compile(r"(?<![\w)])([-−–+])\s?([0-9]{1,2})(?!\w)")
_DIE = r"[1-9]?d(?:4|6|8|10|12)(?![0-9])"
_DAMAGE = re.compile(
    rf"\b(?:str(?:ength)?|fue(?:rza)?|{_DIE})(?![a-z])\.?(?:\s*\+\s*(?:{_DIE}|[0-9]{{1,2}}(?!\w))){{0,3}}",
    re.IGNORECASE,
)
_AP = re.compile(r"\b(?:ap|pa)\s*:?\s*([0-9]{1,2})", re.IGNORECASE)
_REACH = re.compile(r"\b(?:reach|alcance)\s*:?\s*\+?([0-9])(?![0-9])", re.IGNORECASE)
_COUNT = re.compile(r"[\s(\[]*[x×]?([1-9][0-9]?)(?!\w)")
_SIDES = re.compile(r"d(4|6|8|10|12)(?![0-9])", re.IGNORECASE)
_POISONS: dict[PoisonKind, tuple[str, ...]] = {
    "lethal": ("lethal", "deadly", "letal", "mortal"),
    "paralyzing": ("paraly", "parali"),
    "knockout": ("knock", "sleep", "somnifer", "narcotic", "noque", "sueno"),
}
_MOST_SOURCES, _WORDS_IN_A_SOURCE = 8, 2


def _parts(detail: Detail) -> tuple[str, str]:
    """What it is about, and the prose after that."""
    found = _HEAD.match(detail.text)
    return (found["bracketed"] or found["bare"] or "", found["rest"]) if found else ("", "")


def sources(detail: Detail) -> list[str]:
    """The kinds of harm in `(Fire, Cold)`, `al fuego` or `: immune to all fire`, as facts."""
    head, prose = _parts(detail)
    found: list[str] = []
    for item in _BETWEEN_SOURCES.split(_SIGNED.sub("", head)):
        words = [word for word in fold(item).split("_") if word and word not in _FILLERS]
        found += harm_traits_in(item) or ([harm_trait("_".join(words))] if 0 < len(words) <= _WORDS_IN_A_SOURCE else [])
    return [f"harm:{name}" for name in dict.fromkeys(found or harm_traits_in(prose))][:_MOST_SOURCES]


def says_more(detail: Detail) -> bool:
    """Prose follows what it is about."""
    return bool(fold(_parts(detail)[1]))


def modifier(detail: Detail, default: int = 0) -> int:
    """The first number with a sign. That of `2d6+1` is none."""
    found = _SIGNED.search(detail.text)
    return default if found is None else int(found[2]) * (1 if found[1] == "+" else -1)


def count(detail: Detail) -> int:
    """The 4 of `Tentacles (4)`; 1 if no number comes first."""
    return int(found[1]) if (found := _COUNT.match(detail.text)) else 1


def die_sides(detail: Detail, default: int) -> int:
    return int(found[1]) if (found := _SIDES.search(detail.text)) else default


def mentions(detail: Detail, *stems: str) -> bool:
    return any(word.startswith(stems) for word in detail.words)


def poison_kind(detail: Detail) -> PoisonKind:
    return next((kind for kind, stems in _POISONS.items() if mentions(detail, *stems)), "mild")


def natural_weapon(detail: Detail, name: str, damage: str, **fields: object) -> SavageWeapon:
    """With the damage, armor piercing and reach of `Str+d6, AP 2, Reach 1`, where they are written."""
    written = _DAMAGE.search(detail.text)
    numbers = {
        field: int(found[1]) for field, form in (("ap", _AP), ("reach", _REACH)) if (found := form.search(detail.text))
    }
    stats = {"damage": str(parse_formula(written[0])) if written else damage, "traits": harm_traits_in(detail.text)[:4]}
    return SavageWeapon.model_validate({"id": fold(name), "name": name, "natural": True} | stats | numbers | fields)

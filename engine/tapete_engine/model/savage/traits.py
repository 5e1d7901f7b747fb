"""Trait dice, and the names of attributes and skills in both languages (S1, S5)."""

import re
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from tapete_engine.base.frozen import Name
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase

Attribute = Literal["agility", "smarts", "spirit", "strength", "vigor"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
ATTRIBUTE_NAMES = dict(zip(ATTRIBUTES, ("Agilidad", "Astucia", "Espíritu", "Fuerza", "Vigor"), strict=True))


class Skill(NamedTuple):
    attribute: Attribute
    spanish: tuple[str, ...]


def _skills(attribute: Attribute, **spanish: str) -> dict[str, Skill]:
    return {name: Skill(attribute, tuple(names.split(", "))) for name, names in spanish.items()}


SKILLS = {
    **_skills(
        "agility",
        athletics="Atletismo",
        boating="Navegar",
        driving="Conducir",
        fighting="Pelear",
        piloting="Pilotar",
        riding="Cabalgar",
        shooting="Disparar",
        stealth="Sigilo",
        thievery="Latrocinio",
    ),
    **_skills(
        "smarts",
        academics="Humanidades",
        battle="Tácticas",
        common_knowledge="Conocimientos generales",
        electronics="Electrónica",
        gambling="Apostar",
        hacking="Ordenadores",
        healing="Medicina, Sanar",
        notice="Notar, Percibir",
        occult="Ocultismo",
        psionics="Psiónica",
        repair="Reparar",
        research="Investigar",
        science="Ciencias",
        spellcasting="Hechicería",
        survival="Supervivencia",
        taunt="Provocar",
    ),
    **_skills(
        "spirit",
        faith="Fe",
        focus="Control",
        intimidation="Intimidar",
        performance="Interpretar",
        persuasion="Persuadir",
    ),
}
CORE_SKILLS = ("athletics", "common_knowledge", "notice", "persuasion", "stealth")

_CANONICAL = {fold(spanish): name for name, skill in SKILLS.items() for spanish in skill.spanish} | {
    fold(spanish): str(name) for name, spanish in ATTRIBUTE_NAMES.items()
}


def trait_name(name: str) -> str:
    """`Pelear` gives `fighting`. A skill that the rules do not list is kept, folded in the same way."""
    if not 0 < len(folded := fold(name)) <= 200:
        raise ValueError(Phrase("a trait's name needs from 1 to 200 letters or digits"))
    return _CANONICAL.get(folded, folded)


TraitName = Annotated[Name, AfterValidator(trait_name)]

UNSKILLED = "unskilled"
_SIZES = (4, 6, 8, 10, 12)
_DIE = re.compile(r"(?:1?d)?(4|6|8|10|12)(?:\+([0-9]{1,2}))?")


class TraitDie(NamedTuple):
    sides: int
    plus: int = 0

    @property
    def step(self) -> int:
        """0 for a d4, 4 for a d12, 5 for d12+1."""
        return _SIZES.index(self.sides) + self.plus

    @property
    def half(self) -> int:
        """What the die gives to Parry or Toughness (S22, S39)."""
        return (self.sides + self.plus) // 2

    def shifted(self, steps: int) -> "TraitDie":
        step = max(0, self.step + steps)
        return TraitDie(_SIZES[min(step, 4)], max(0, step - 4))

    def __str__(self) -> str:
        return f"d{self.sides}+{self.plus}" if self.plus else f"d{self.sides}"


@lru_cache(maxsize=512)
def parse_die(text: str) -> TraitDie:
    found = _DIE.fullmatch("".join(text.lower().split()))
    if found is None or (found[2] and found[1] != "12"):
        raise ValueError(Phrase("a trait die is d4, d6, d8, d10, d12 or d12+n"))
    return TraitDie(int(found[1]), int(found[2] or 0))


@lru_cache(maxsize=512)
def _respelled(text: str) -> str:
    return str(parse_die(text))


def _die_text(value: Any) -> str:
    return _respelled(str(value)[:20])


def _die_or_unskilled(value: Any) -> str:
    return UNSKILLED if isinstance(value, str) and value.strip().lower() == UNSKILLED else _die_text(value)


_DIE_SCHEMA = WithJsonSchema({"type": ["string", "integer"], "examples": ["d8", "d12+1"]}, mode="validation")
DieText = Annotated[str, BeforeValidator(_die_text), _DIE_SCHEMA]
DieOrUnskilled = Annotated[str, BeforeValidator(_die_or_unskilled), _DIE_SCHEMA]

"""The seven attributes, under their English or Spanish names."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from tapete_engine.base.frozen import Bonus
from tapete_engine.base.guarded import Plain
from tapete_engine.base.names import fold
from tapete_engine.model.piece import require_unique

Attribute = Literal["strength", "perception", "endurance", "charisma", "intelligence", "agility", "luck"]

ATTRIBUTE_NAMES: dict[Attribute, str] = {
    "strength": "Fuerza",
    "perception": "Percepción",
    "endurance": "Resistencia",
    "charisma": "Carisma",
    "intelligence": "Inteligencia",
    "agility": "Agilidad",
    "luck": "Suerte",
}
_BY_NAME = {fold(name): english for english, spanish in ATTRIBUTE_NAMES.items() for name in (english, spanish)}


def attribute_named(name: str) -> Attribute | None:
    return _BY_NAME.get(fold(name))


def trait_key(name: str) -> str:
    """One spelling for an attribute, a skill or a kind of roll, so that two of them can be compared."""
    return attribute_named(name) or fold(name)


def _in_english(name: Any) -> Any:
    return attribute_named(name) or name if isinstance(name, str) and len(name) < 20 else name


def english_attributes(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    names = [_in_english(name) for name in given]
    require_unique(names, "attribute")
    return dict(zip(names, given.values(), strict=True))


AttributeName = Annotated[Attribute, BeforeValidator(_in_english)]


class SpecialAttributes(Plain):
    """Modifiers, usually from −3 to +3."""

    strength: Bonus = 0
    """The default for melee attacks, and the `Str` of a damage formula (F13)."""
    perception: Bonus = 0
    """The default for ranged attacks (F13), and part of initiative (F9)."""
    endurance: Bonus = 0
    """Resists a knockdown, if it is better than Strength (F21)."""
    charisma: Bonus = 0
    """Counts only in checks that name it."""
    intelligence: Bonus = 0
    """Counts only in checks that name it."""
    agility: Bonus = 0
    """Part of initiative (F9). At +1 or more, a lever weapon needs no action between shots (F22)."""
    luck: Bonus = 0
    """Decides what doubles do (F6, F7)."""

    def __getitem__(self, attribute: Attribute) -> int:
        value: int = getattr(self, attribute)
        return value

"""A character sheet of the special ruleset."""

from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from tapete_engine.base.access import Public
from tapete_engine.base.frozen import Amount, Bonus, Id, Name
from tapete_engine.base.guarded import Plain
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.piece import IGNORED_ON_INPUT, Piece, require_unique
from tapete_engine.model.special.attributes import SpecialAttributes, english_attributes
from tapete_engine.model.special.gear import Item, SpecialWeapon
from tapete_engine.model.special.orders import SpecialOrders

MAX_HP = 1_000_000
MAX_XP = 1_000_000
Names = Annotated[tuple[Name, ...], Field(max_length=100)]


class SpecialSheetModifier(Plain):
    """A user's own modifier, for a talent or a piece of gear."""

    source: Name
    """The label shown with each roll."""
    value: Bonus
    """Negative for a penalty."""
    applies_to: Annotated[tuple[Name, ...], Field(min_length=1, max_length=50)] = ("checks",)
    """Attributes and skills, or `checks` (all), `attack`, `damage`, `initiative`, `dr`, `action_points`."""


class SpecialDerived(Plain):
    """Effective values, after modifiers and the table's settings."""

    dr: int
    """What each hit loses (F14)."""
    action_points: int
    """In each turn."""
    initiative_bonus: int
    """All that is added to the initiative die, attributes included (F9)."""
    load: float
    """Slots in use."""
    overloaded: bool
    """`load` is above `max_load`. No rule penalizes it."""
    tags: dict[str, tuple[str, ...]]
    """By weapon or item, the tags that the rules apply, in English."""
    ranged_weapons: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """The ids of those that count as ranged, and so roll Perception unless they name an attribute (F13). Left out if
    empty."""
    unknown_tags: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """As written, those that neither the rules nor the table define. They do nothing. Left out if empty."""


class SpecialSheet(Piece):
    """A character of the special ruleset."""

    system: Literal["special"]
    player: Annotated[bool, Public()] = False
    """A player character, who gains XP on a miss (F4) and goes down before dying (F15)."""
    attributes: Annotated[SpecialAttributes, BeforeValidator(english_attributes), Public()] = SpecialAttributes()
    """A request may name them in Spanish."""
    skills: Annotated[Names, Public()] = ()
    """Any names. A check or weapon that names one of them is skilled."""
    talents: Annotated[Names, Public()] = ()
    """Any names. The rules know `Dual Wield`, or `Ambidiestro` (F26); give the others their `modifiers`."""
    modifiers: Annotated[tuple[SpecialSheetModifier, ...], Field(max_length=100), Public()] = ()
    """Standing bonuses and penalties that the rules do not know of."""
    max_hp: Annotated[int, Field(ge=1, le=MAX_HP), Public()]
    """The most that healing restores. A player character dies at minus this (F15)."""
    hp: Annotated[int, Field(ge=-MAX_HP, le=MAX_HP), Public()] = Field(default_factory=int)
    """Hit points left, which can be negative. By default, `max_hp`."""
    survives_zero: Annotated[bool, Public()] = False
    """An NPC who goes down at 0 hit points, as a player character does (F15)."""
    dr: Annotated[Amount, Public()] = 0
    """Damage reduction, taken off each hit (F14)."""
    xp: Annotated[int, Field(ge=0, le=MAX_XP), Public()] = 0
    """Experience gained so far (F4). No rule spends it."""
    action_points: Annotated[Annotated[int, Field(ge=1, le=100)] | None, Public()] = None
    """In each turn. By default, the table's."""
    initiative_bonus: Annotated[Bonus, Public()] = 0
    """From talents (F9)."""
    max_load: Annotated[Annotated[float, Field(ge=0, le=1_000_000)] | None, Public()] = None
    """Slots of load. Without it there is no limit."""
    weapons: Annotated[tuple[SpecialWeapon, ...], Field(max_length=50), Public()] = ()
    """What the character can attack with, besides `unarmed` (F13)."""
    items: Annotated[tuple[Item, ...], Field(max_length=200), Public()] = ()
    """Everything else that the character carries (F11)."""
    last_weapon: Annotated[Id | None, Public()] = None
    """The weapon attacked with, if that was the last action. A bolt weapon cannot fire while it is here (F22)."""
    orders: Annotated[SpecialOrders, Public()] = SpecialOrders()
    """What the character does at each kind of decision without being asked."""
    derived: Annotated[SpecialDerived | None, IGNORED_ON_INPUT, Public()] = None
    """Effective values. Filled in on replies, null inside events, and ignored on input."""

    @model_validator(mode="before")
    @classmethod
    def _unhurt_by_default(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("hp") is None and "max_hp" in given:
            return {**given, "hp": given["max_hp"]}
        return given

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        require_unique((thing.id for thing in self.gear), "item")
        if self.hp > self.max_hp:
            raise ValueError(Phrase("hp is {hp}, above a max_hp of {max_hp}", hp=self.hp, max_hp=self.max_hp))
        return self

    @property
    def is_down(self) -> bool:
        return self.has("down", "dead", "unconscious")

    @property
    def gear(self) -> tuple[SpecialWeapon | Item, ...]:
        return (*self.weapons, *self.items)

    def weapon(self, weapon_id: str | None) -> SpecialWeapon | None:
        return next((weapon for weapon in self.weapons if weapon.id == weapon_id), None)

    def has_skill(self, skill: str | None) -> bool:
        return skill is not None and fold(skill) in map(fold, self.skills)

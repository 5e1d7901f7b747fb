"""Vehicles, and who is aboard."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from tapete_engine.base.access import GmOnly, Mention, Public, Subject
from tapete_engine.base.frozen import Amount, Bonus, Count, Id, Ids, Name
from tapete_engine.base.guarded import Guarded, Plain
from tapete_engine.model.piece import IGNORED_ON_INPUT, Piece
from tapete_engine.model.savage.sheet import Scale
from tapete_engine.model.savage.traits import TraitName
from tapete_engine.model.savage.weapon import Weapons

MAX_CRITICAL_HITS = 100


class VehicleDerived(Plain):
    """Effective values, after wounds and critical hits."""

    handling: int
    """Added to maneuvering rolls (C5)."""
    top_speed: float
    """In km/h."""
    max_wounds: int
    """The most wounds that do not wreck it (C22)."""


class Vehicle(Piece):
    """A vehicle's sheet, for the savage ruleset."""

    scale: Annotated[Scale, Public()] = "normal"
    """It sets the wounds that it stands (C22), its ramming dice (C13) and the bonus to hit it (C18)."""
    toughness: Annotated[Count, Public()] = 10
    """With the armor in it."""
    armor: Annotated[Count, Public()] = 0
    """The part of `toughness` that armor piercing can cancel."""
    heavy_armor: Annotated[bool, Public()] = False
    """Only a `heavy` weapon or a ram harms it (S35, C13)."""
    handling: Annotated[Bonus, Public()] = 0
    """Before wounds and critical hits."""
    top_speed: Annotated[Amount, Public()] = 0
    """In km/h, before critical hits."""
    speed: Annotated[Amount | None, Public()] = None
    """How fast it is going, for a wreck's damage. By default, its top speed; at 0 it is standing still."""
    skill: Annotated[TraitName, Public()] = "driving"
    """The maneuvering skill. A wreck sinks if it is `boating`, and crashes if it is `piloting`."""
    cover: Annotated[int, Field(ge=0, le=8), Public()] = 0
    """The penalty to hit its crew: 2 for a bike."""
    enclosed: Annotated[bool, Public()] = False
    """The crew cannot be seen, or attacked."""
    too_fast_for_melee: Annotated[bool, Public()] = False
    """While it moves, melee attacks on it are refused (C18)."""
    safety_dice: Annotated[Count, Public()] = 0
    """Dice that safety gear takes off a wreck's damage."""
    weapons: Annotated[Weapons, Public()] = ()
    """Anyone aboard can fire them (C18)."""
    wounds: Annotated[int, Field(ge=0, le=20), Public()] = 0
    """Each is −1 Handling (C19)."""
    critical_hits: Annotated[tuple[Name, ...], Field(max_length=MAX_CRITICAL_HITS), Public()] = ()
    """The results that it has suffered, such as `guidance` or `locomotion` (C21)."""
    wrecked: Annotated[bool, Public()] = False
    """It took one wound more than it stands (C22)."""
    derived: Annotated[VehicleDerived | None, IGNORED_ON_INPUT, Public()] = None
    """Effective values. Filled in on replies, null inside events, and ignored on input."""


class Crew(Guarded):
    """Who is aboard a vehicle."""

    vehicle: Annotated[Id, Subject()]
    """The id of what they are aboard."""
    driver: Annotated[Id | None, Mention()] = None
    """A character's id; null when nobody drives."""
    occupants: Annotated[Ids, Mention()] = ()
    """The ids of everyone but the driver."""
    # Whom the GM has named as being in its path. Only the crew inside a paused hit has any, so no client gets it.
    strikes: Annotated[SkipJsonSchema[Ids], GmOnly()] = Field(default=(), exclude_if=lambda ids: not ids)

    @property
    def aboard(self) -> tuple[str, ...]:
        return (self.driver, *self.occupants) if self.driver else self.occupants

    def without(self, characters: Collection[str]) -> "Crew":
        occupants = tuple(one for one in self.occupants if one not in characters)
        return self.but(driver=None if self.driver in characters else self.driver, occupants=occupants)

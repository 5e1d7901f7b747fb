"""What a caller declares about a target."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Count, Distance, Frozen, Id, Ids
from tapete_engine.base.phrase import Phrase


class SavageScene(Frozen):
    """How a target stands towards the attacker. With no map, the caller says."""

    distance: Distance | None = None
    """In squares; by default, within short range. In a chase it follows from the track."""
    cover: Annotated[int, Field(ge=0, le=8)] = 0
    """The penalty to hit (S30)."""
    cover_armor: Annotated[int, Field(ge=0, le=10)] = 0
    """The armor that cover gives when the shot goes through it (S30)."""
    gang_up: Count = 0
    """The attacker's other allies next to the target, less the target's own, beyond any that are listed (S27)."""
    aware: bool = True
    """Whether the target's side sees the attack coming, so that a fanatic can step in (S47)."""
    may_evade: bool = False
    """They may dive out of an area attack (S33)."""
    assigned_dice: Annotated[int, Field(ge=1, le=6)] | None = None
    """Without the kill order, how many dice go to this target. By default one each, and the rest to the last.
    Not for a cast."""

    @model_validator(mode="after")
    def _one_kind_of_cover(self) -> Self:
        if self.cover and self.cover_armor:
            raise ValueError(Phrase("cover is either a penalty or armor, not both"))
        return self


class SavageTarget(SavageScene):
    character: Id | None = None
    """The id of who is attacked. Give this or a `vehicle`."""
    vehicle: Id | None = None
    """Savage: a vehicle's id, in place of a character."""
    driver: Id | None = None
    """The id of the vehicle's driver. By default, the one that the table knows."""
    occupants: Ids | None = None
    """The ids of others aboard, besides those that the table knows."""
    strikes: Ids = ()
    """The GM's alone: whom the vehicle runs into if this wrecks it (C22)."""
    adjacent_foes: Ids = ()
    """The attacker's other allies next to the target. They gang up, and are bystanders to a shot."""
    adjacent_allies: Ids = ()
    """The target's allies next to it. They cancel gang up, and Extras among them are its fanatics."""

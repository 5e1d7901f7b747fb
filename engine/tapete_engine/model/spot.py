"""Where a dropped thing lies."""

from typing import Annotated

from pydantic import Field

from tapete_engine.base.frozen import Id, is_none
from tapete_engine.base.guarded import Plain
from tapete_engine.model.map import Square


class Spot(Square):
    """A square of one encounter's map."""

    encounter: Id
    """The id of the encounter."""


LiesAt = Annotated[Spot | None, Field(exclude_if=is_none)]


class DroppedThing(Plain):
    """All that is seen of a thing on the ground, when its owner's numbers are secret."""

    id: Id
    """What `pick_up` names it by, with its `owner`."""
    name: str
    """Its name, or else its id."""
    lies_at: LiesAt = None
    """Its square. Left out if it was dropped on no map."""

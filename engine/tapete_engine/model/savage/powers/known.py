"""A power as a sheet lists it."""

from operator import not_
from typing import Annotated

from pydantic import Field

from tapete_engine.base.frozen import Name, Text
from tapete_engine.base.guarded import Plain
from tapete_engine.model.conditions import or_bare_name
from tapete_engine.model.savage.harms import HarmTraits
from tapete_engine.model.savage.traits import TraitName

MAX_POWERS = 100


class KnownPower(Plain):
    """A power that a character can cast (P2). A request may give it as a bare name."""

    name: Name
    """As the sheet writes it: `Bolt`, `Proyectil`, or with a name of its own, `Vórtice (Explosión)`."""
    power: Name | None = Field(default=None, exclude_if=not_)
    """The power of the rules or of the table that it is, if `name` does not say. Left out if null."""
    trappings: HarmTraits = Field(default=(), exclude_if=not_)
    """Its look and element, such as `fire`, which count as its harm's `traits` (P14). Left out if empty."""
    skill: TraitName | None = Field(default=None, exclude_if=not_)
    """The skill that casts it, in place of the Arcane Background's (P1). Left out if null."""
    notes: Text = Field(default="", exclude_if=not_)
    """Free text that no rule reads. Left out if empty."""


KnownPowers = Annotated[tuple[Annotated[KnownPower, or_bare_name(KnownPower)], ...], Field(max_length=MAX_POWERS)]

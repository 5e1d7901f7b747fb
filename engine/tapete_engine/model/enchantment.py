"""What a condition remembers of the power that left it."""

from typing import Annotated

from pydantic import Field

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.frozen import Bonus, Count, Id, Name
from tapete_engine.base.guarded import Guarded
from tapete_engine.dice.formula import Damage
from tapete_engine.model.savage.harms import HarmTraits
from tapete_engine.model.savage.traits import TraitName


class Enchantment(Guarded):
    """The power behind a condition. Of two with the same name and `traits`, only the stronger counts (P15)."""

    power: Annotated[Name, Public()]
    """Its English name."""
    caster: Annotated[Id | None, Mention()] = None
    """A character's id."""
    running_power: Annotated[Id | None, Public()] = None
    """The id of the caster's running power, with which it ends. Null for what an instant power leaves."""
    strength: Annotated[Count, Public()] = 1
    """1, or 2 with a raise."""
    shaken_off_by: Annotated[TraitName | None, Public()] = None
    """What its bearer rolls against it as each of their turns ends (P12)."""
    eases: Annotated[bool, Public()] = False
    """A plain success at that only halves a `strength` of 2."""
    modifier: Annotated[Bonus, Public()] = 0
    """Added to that roll, or to the one to wake."""
    edges: Annotated[tuple[Name, ...], Field(max_length=2), Public()] = ()
    """The Edges that it lends."""
    damage: Annotated[Damage | None, Public()] = None
    """What a Damage Field deals, or what lingers."""
    ap: Annotated[Count, Public()] = 0
    """That damage's armor piercing."""
    heavy: Annotated[bool, Public()] = False
    """That damage can harm heavy armor."""
    lingers: Annotated[bool, Public()] = False
    """A Damage Field's victims take Lingering Damage too."""
    trappings: Annotated[HarmTraits, Public()] = ()
    """What that damage is, besides `magic`."""

"""The verb `cast`."""

from typing import Annotated

from pydantic import Field

from tapete_engine.base.frozen import MAX_TARGETS, Id
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.powers.activation import cast
from tapete_engine.savage.powers.casting import Casting
from tapete_engine.savage.powers.declare import declare_casting
from tapete_engine.savage.powers.request import CastFields, CastOptions, CastTarget
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import Act
from tapete_engine.table.play import Play


class Cast(CastFields, Act, tag="cast"):
    """A power, with its cost, its damage and all that follows."""

    caster: Id
    """A character's id."""
    targets: Annotated[tuple[CastTarget, ...], Field(max_length=MAX_TARGETS)] = ()
    """Those whom it is cast on, or everyone under its area. A power that helps is by default for the caster."""
    options: CastOptions = CastOptions()
    """The circumstances of the roll."""

    @property
    def acting_character(self) -> str:
        return self.caster

    def declare(self, play: Play) -> Casting:
        """Checks it and takes its action, and rolls nothing."""
        return declare_casting(play, savage(play.find_actor(self.caster)), self, self.targets, self.options)

    def begin(self, play: Play) -> Steps:
        return cast(play, self.declare(play))

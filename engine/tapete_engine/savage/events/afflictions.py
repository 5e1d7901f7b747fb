"""Events of poison and paralysis."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.dice.traced import Die
from tapete_engine.table.event import Event

TimeUnit = Literal["rounds", "minutes", "hours"]


class DurationRolled(Event):
    """Dice said how long a condition lasts (T13). The condition follows."""

    type: Literal["duration_rolled"] = "duration_rolled"
    character: Annotated[Id, Subject(with_numbers=True)]
    """The id of whoever suffers it."""
    condition_name: Annotated[str, Public()]
    """Such as `lethal_poison`."""
    dice: Annotated[tuple[Die, ...], Public()]
    """They do not ace."""
    length: Annotated[int, Public()]
    """Their sum, or twice that after a critical failure."""
    unit: Annotated[TimeUnit, Public()]
    """What `length` counts, in game time."""

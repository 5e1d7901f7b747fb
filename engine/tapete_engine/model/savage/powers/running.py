"""A power that its caster is keeping up, and what a sheet's `derived` says of casting."""

from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.frozen import Count, Id, Ids, Name, Seconds
from tapete_engine.base.guarded import Guarded, Plain
from tapete_engine.geometry.templates import Template
from tapete_engine.model.savage.orders import MaintainOrder
from tapete_engine.model.savage.powers.rows import Asks

MAX_RUNNING = 50


class RunningPower(Guarded):
    """A casting that has not run out (P8). What it does is in its targets' `conditions`."""

    id: Annotated[Id, Public()]
    """Unique on its caster's sheet. The actions `maintain_power` and `drop_power` take it."""
    power: Annotated[Name, Public()]
    """Its English name."""
    name: Annotated[Name | None, Public()] = None
    """What its caster calls it, if that is a name of their own."""
    targets: Annotated[Ids, Mention()] = ()
    """The ids of those on whom it took hold."""
    skill: Annotated[Name, Public()]
    """The skill that cast it, with which it opposes Dispel."""
    rounds: Annotated[Annotated[int, Field(ge=1, le=100_000)] | None, Public()] = None
    """How many rounds are left, counting this one. Null if it runs on the clock."""
    until: Annotated[Seconds | None, Public()] = None
    """The game-clock time at which it ends. With neither this nor `rounds`, it is permanent."""
    span: Annotated[Annotated[int, Field(ge=1, le=10**9)], Public()]
    """The rounds or seconds that maintaining it adds."""
    maintain: Annotated[MaintainOrder | None, Public()] = None
    """The standing order that it was cast with, in place of the sheet's."""
    held: Annotated[Count, Public()] = 0
    """For a permanent one, the points that do not come back until it ends."""


class Castable(Plain):
    """A power, or a half of one, as this character casts it."""

    name: str
    """The entry of the sheet's `powers` that gives it."""
    power: str
    """The English name of the power that it is. To cast it, use `send`."""
    spanish: str
    """Its Spanish name."""
    send: str
    """What to send as a cast's `power`."""
    skill: str | None
    """What casts it; null if the character has no arcane skill."""
    cost: int
    """Before modifiers, for one target."""
    range: int | Literal["self", "touch", "cone"]
    """A number is in squares (P7)."""
    rounds: int
    """How long it lasts, if that is in rounds; otherwise 0."""
    seconds: int
    """How long it lasts, if that is on the clock; otherwise 0."""
    story: bool
    """The GM tells its effect."""
    hostile: bool
    """It is cast on foes."""
    template: Template | None
    """The area that it covers with no modifier."""
    cost_per_extra_target: int | None
    """What each target after the first costs; null if it has only one."""
    power_modifiers: dict[str, int]
    """What a cast's `power_modifiers` may list, with each one's cost."""
    per_target_modifiers: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """Those of them whose cost is paid for each target. Left out if empty."""
    asks: Asks | None
    """What `choice` names, if anything."""
    choices: dict[str, int]
    """The words that `choice` may be, the default first, with the power's cost for each."""
    sizes: dict[int, int] = Field(default_factory=dict, exclude_if=not_)
    """What `size` may be, up to 10, with the power's cost for each. Left out if empty."""


class Arcana(Plain):
    """What a character can cast."""

    max_power_points: int | None
    """The sheet's own, or else what its Edges give (P1); null with neither."""
    powers_to_learn: int
    """How many more the action `learn_power` can add (P2)."""
    powers: tuple[Castable, ...]
    """A power with two halves is here twice."""
    gadgets: tuple[Castable, ...] = Field(default=(), exclude_if=not_)
    """The others that Gadgeteer allows, when it is listed in a cast's `situations`. Left out if empty."""
    unknown_powers: tuple[str, ...]
    """As written, the `powers` that neither the rules nor the table define."""

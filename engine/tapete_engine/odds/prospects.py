"""What a seat is told of the stakes of a decision."""

from typing import Annotated

from tapete_engine.base.access import Tailored, Unsent
from tapete_engine.base.frozen import EMPTY
from tapete_engine.base.guarded import Guarded
from tapete_engine.table.event import private


class Prospect(Guarded):
    """One thing that an option may lead to."""

    result: Annotated[str, Tailored()]
    """A roll's outcome; `unharmed`, `wounded` or `falls` for a Soak; `resists`, `beaten` or `routed` for the defender
    in a contest; a `damage_taken` effect; or a reroll's being `better`, `no_better` or `worse`."""
    wounds: Annotated[int, Tailored()] = 0
    """Those that it means. For damage, before any Soak, and 4 stands for 4 or more."""
    chance: Annotated[float, Tailored()]
    """Exact, with no further reroll. Those of one option add up to 1."""


class Toll(Guarded):
    """What a success at a cost would take (F3)."""

    damage: Annotated[int, Tailored()]
    """Hit points."""
    ammo: Annotated[int, Tailored()]
    """Ammunition."""
    drops_weapon: Annotated[bool, Tailored()]
    """The weapon falls."""
    condition: Annotated[str | None, Tailored()]
    """The name of one that it gives."""
    on_ally: Annotated[bool, Tailored()]
    """The damage and the condition fall on an ally."""


class Stakes(Guarded):
    """What hangs on a decision. Whatever would give away secret numbers is left empty."""

    purpose: Annotated[str | None, Tailored()] = None
    """That of the roll in question, as in `trait_rolled`, or else `damage`."""
    roll: Annotated[str | None, Unsent()] = private(default=None)
    """The step that the roll settles, which picks the words for it."""
    needed: Annotated[int | None, Tailored()] = None
    """The total that a success takes; for damage, the least that has an effect."""
    bennies: Annotated[int | None, Tailored()] = None
    """How many the decider can spend now; null if no option costs one."""
    prospects: Annotated[dict[str, tuple[Prospect, ...]], Tailored()] = EMPTY
    """By option id."""
    tolls: Annotated[dict[str, Toll], Tailored()] = EMPTY
    """By option id."""

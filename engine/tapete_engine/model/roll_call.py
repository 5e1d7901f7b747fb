"""One roll that the GM has asked of several characters."""

from typing import Literal

from tapete_engine.base.frozen import Id, Name
from tapete_engine.base.guarded import Plain

Audience = Literal["all", "whisper", "gm"]
CalledOutcome = Literal[
    "waiting", "declined", "critical_failure", "failure", "success", "raise", "fumble", "miss", "partial", "critical"
]


class CalledResult(Plain):
    """How one character did, after any reroll or choice."""

    character: Id
    """Its id."""
    outcome: CalledOutcome = "waiting"
    """As for a roll of the table's game; `waiting` until it is settled, and `declined` for one who did not roll."""
    trait: str | None = None
    """What they rolled."""
    total: int | None = None
    """Null if they have not rolled."""
    succeeded: bool = False
    """A special partial counts only if it was taken at its cost."""
    raises: int = 0
    """Savage: how many."""


class RollCall(Plain):
    """A roll that the GM called for, and its results so far."""

    id: int
    """The `action_id` of its `roll_called`."""
    label: Name | None
    """The GM's own words for it."""
    traits: tuple[str, ...]
    """What each may roll."""
    modifier: int
    """The sum of the GM's modifiers."""
    visibility: Audience
    """Who sees the rolls."""
    results: tuple[CalledResult, ...]
    """In the order called."""

    @property
    def is_open(self) -> bool:
        return any(one.outcome == "waiting" for one in self.results)

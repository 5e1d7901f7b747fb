"""What the table asks of a game. The two games share this and nothing else."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from tapete_engine.model.conditions import Condition
from tapete_engine.model.either import Encounter, Sheet
from tapete_engine.model.savage.chase import Group
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState
from tapete_engine.table.turn_order import NewCombatants

Route = Literal["roll", "resolve-attack", "cast", "chase-maneuver", "actions"]
Likeness = Callable[[Play, Any], Hashable]
"""All that a refusal reads of a character or vehicle, beyond its conditions' names and whether it is held."""


class Candidate(NamedTuple):
    """A request that a character might be able to send now. Trying it out decides."""

    route: Route
    request: dict[str, Any]
    choose: str | None = None
    """The field that takes another character, or a chase group for `target_group`."""
    alike: Hashable = None
    """Candidates with the same value, whoever's they are, share one trial. With None it has its own."""
    choices_alike: Likeness | None = None
    """Choices for which this is the same share one trial. With None each has its own."""


class Ruleset(Protocol):
    """Each method gets only sheets and encounters of its own game."""

    def admitted(self, state: TableState, sheet: Any) -> Sheet:
        """A sheet from outside, with its defaults filled in."""

    def presented(self, state: TableState, sheet: Any) -> Sheet:
        """A sheet with its `derived` block."""

    def imposed(self, state: TableState, condition: Condition) -> Condition:
        """A condition that the GM gives, with what they left out filled in."""

    def lifted(self, play: Play, character: str, condition: Condition) -> None:
        """The GM has ended a condition before its time."""

    def start(self, play: Play, encounter: Any, combatants: Sequence[NewCombatants]) -> None: ...

    def join(
        self, play: Play, encounter: Any, combatants: Sequence[NewCombatants], groups: Sequence[Group]
    ) -> None: ...

    def leave(self, play: Play, encounter: Any, character: str) -> None: ...

    def end(self, play: Play, encounter: Any, reason: Literal["gm", "gave_up"]) -> None: ...

    def end_turn(self, play: Play, encounter: Encounter, character: str | None = None) -> None:
        """End the current turn; of several at once, this character's or else all. `keep_order` starts the next."""

    def advance_clock(self, play: Play, seconds: int) -> None: ...

    def forget(self, play: Play, character: str) -> None:
        """A character is about to leave the table."""

    def placed(self, play: Play, pieces: Sequence[str]) -> None:
        """These have just been put on a map."""

    def roster_changed(self, play: Play) -> None:
        """Seats or characters came or went."""

    def keep_order(self, play: Play) -> None:
        """Do one step of whatever is due by itself. It is called after each command until it emits nothing."""

    def candidates(self, play: Play, sheet: Any) -> Iterable[Candidate]: ...

    def situations(self, play: Play, sheet: Any, candidate: Candidate) -> tuple[str, ...]:
        """The names that are worth listing in its `situations`, if they hold."""

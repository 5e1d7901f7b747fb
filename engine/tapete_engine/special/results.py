"""The summaries of the special verbs."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public, SecretOf, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.special.events.rolls import CheckOutcome
from tapete_engine.table.actions import Result


class _Checked(Result):
    total: Annotated[int | None, Public()]
    """The two kept dice, with the modifiers. Null for a success that the GM granted."""
    outcome: Annotated[CheckOutcome, Public()]
    """By the total (F1), unless doubles (F6, F7) or a skill (F8) override it."""
    succeeded: Annotated[bool | None, Public()]
    """Whether it worked, which a partial leaves to a choice. Null while that choice is open."""


class SpecialRollResult(_Checked, tag="result.special"):
    """The summary of a special check."""

    kind: Literal["special"] = "special"
    character: Annotated[Id | None, Subject()]
    """The id of whoever rolled; null for a bare roll."""
    xp: Annotated[int, SecretOf("character")] = 0
    """Gained by this roll."""
    successes: Annotated[int, Public()] = 0
    """What it counts for in an extended action (F12)."""


class Hit(Guarded):
    """One target that was hit."""

    target: Annotated[Id, Subject()]
    """A character's id."""
    damage: Annotated[int, Public()]
    """Before DR, and after an area attack's falloff."""


class SpecialAttackResult(_Checked, tag="result.special_attack"):
    """The summary of a special attack: its check, and whom it hit."""

    kind: Literal["special_attack"] = "special_attack"
    attacker: Annotated[Id, Subject()]
    """A character's id."""
    xp: Annotated[int, SecretOf("attacker")] = 0
    """Gained by this roll."""
    shots: Annotated[tuple[Hit, ...], Inside()] = ()
    """One for each target that was hit, in the order listed."""

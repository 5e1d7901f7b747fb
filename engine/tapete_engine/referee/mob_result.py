"""The summary of a mob's attack."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.access import Mention, Public, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.savage.results import SavageAttackResult
from tapete_engine.special.results import SpecialAttackResult
from tapete_engine.table.actions import Result


class MobMember(Guarded):
    """What became of one attacker's part in the order."""

    attacker: Annotated[Id, Subject()]
    """A character's id."""
    status: Annotated[Literal["attacked", "waiting", "skipped"], Public()] = "waiting"
    """One that is `waiting` attacks by itself, once a decision is answered (M15)."""
    target: Annotated[Id | None, Mention()] = None
    """The id of whom they attacked, or went for; null if there was nobody."""
    action_id: Annotated[int | None, Public()] = None
    """The `action_id` of their move and attack; null if they did neither."""
    result: Annotated[
        Annotated[SavageAttackResult | SpecialAttackResult, Field(discriminator="kind")] | None, Inside()
    ] = None
    """As `resolve-attack` gives it, so far."""
    code: Annotated[str | None, Public()] = None
    """Why they were skipped, as an error's `code`."""
    detail: Annotated[str | None, Public()] = None
    """Why they were skipped, in English."""


class MobResult(Result, tag="result.mob"):
    """The summary of a mob's attack (M14)."""

    kind: Literal["mob_attack"] = "mob_attack"
    attacks: Annotated[tuple[MobMember, ...], Inside()]
    """One for each attacker, in the order given."""

"""Summaries that both games give."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.access import Public, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.base.guarded import Plain
from tapete_engine.table.actions import Result


class OneRoll(Plain):
    """One of several rolls on a line of notation."""

    notation: str
    """What was rolled, without its comment."""
    comment: str
    """The words that go with it; empty if there are none."""
    total: int
    """The sum, or the best of several results."""
    totals: tuple[int, ...]
    """Each separate result, in rolled order."""
    outcome: Literal["critical_failure", "failure", "success", "raise"] | None
    """If it has a target or a Wild Die."""
    raises: int | None
    """How many its best result has; null when it has no target."""


class NotationResult(Result, tag="result.notation"):
    """The summary of a roll from notation."""

    kind: Literal["notation"] = "notation"
    total: Annotated[int, Public()]
    """The sum, or the best of several results."""
    totals: Annotated[tuple[int, ...], Public()]
    """Each separate result, in rolled order."""
    outcome: Annotated[Literal["critical_failure", "failure", "success", "raise"] | None, Public()] = None
    """For notation that has a target or a Wild Die."""
    raises: Annotated[int | None, Public()] = None
    """How many the best result has; null when the notation has no target."""
    rolls: Annotated[tuple[OneRoll, ...], Public()] = Field(default=(), exclude_if=lambda rolls: not rolls)
    """Each roll, when the line has several; `outcome` is then the best of theirs. Otherwise it is left out."""


class DamageResult(Result, tag="result.damage"):
    """The summary of `apply-damage`."""

    kind: Literal["damage"] = "damage"
    target: Annotated[Id, Subject()]
    """The id of the character or vehicle that took it."""
    damage: Annotated[int, Public()]
    """Before armor or DR."""
    wounds: Annotated[int | None, Public()] = None
    """Savage only: this damage's own wounds, after Soak, not capped."""
    soaked: Annotated[int | None, Public()] = None
    """Savage only: the wounds that a Soak cancelled."""

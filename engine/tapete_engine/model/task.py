"""A special extended action (F12), or a savage Dramatic Task (T5)."""

from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.access import GmOnly, Public
from tapete_engine.base.frozen import Frozen, Id, Name
from tapete_engine.base.guarded import Guarded
from tapete_engine.model.special.attributes import AttributeName
from tapete_engine.model.special.gear import Points

Goal = Annotated[int, Field(ge=1, le=1_000)]
TaskOutcome = Literal["won", "out_of_time", "complication", "tallied"]


class TaskTerms(Frozen):
    id: Annotated[Id, Public()]
    """Chosen by the GM. A check or `work_on` names it in `task`."""
    name: Annotated[Name | None, Public()] = None
    """What it is called in text. The id stands in when there is none."""
    counts: Annotated[Literal["successes", "actions"], Public()] = "successes"
    """What brings the goal nearer. A Dramatic Task always counts tokens, and ignores this."""
    hidden_goal: Annotated[bool, Public()] = False
    """Players see the progress, and not how much is needed."""
    attribute: Annotated[AttributeName | None, Public()] = None
    """What an attempt rolls, if its check names no attribute."""
    skill: Annotated[Name | None, Public()] = None
    """What makes an attempt skilled, if its check names no skill."""
    action_points: Annotated[Points, Public()] = 1
    """What each attempt costs."""


class Task(TaskTerms, Guarded):
    """Something that takes several successes or actions: an extended action (F12), or a Dramatic Task (T5)."""

    goal: Annotated[Goal | None, GmOnly(when="hidden_goal", instead=None)]
    """The successes, actions or tokens needed. Null for players when it is hidden, and for all in a tally (T10)."""
    progress: Annotated[int, Public()] = 0
    """The successes, actions or tokens so far."""
    done: Annotated[bool, Public()] = False
    """The goal is reached, so it takes no more attempts. Whether a Dramatic Task is over, or won, is in `outcome`."""
    skills: Annotated[tuple[Name, ...], Public()] = Field(default=(), exclude_if=not_)
    """Savage: the traits that earn tokens. Left out if any does."""
    rounds: Annotated[int, Public()] = Field(default=0, exclude_if=not_)
    """Savage: the rounds allowed. Left out in the special game."""
    round: Annotated[int, Public()] = Field(default=0, exclude_if=not_)
    """Savage: which of them it is in, from 1. Left out in the special game."""
    encounter: Annotated[Id | None, Public()] = Field(default=None, exclude_if=not_)
    """Savage: the id of the encounter whose rounds it counts. Left out while it is suspended, and once it is over."""
    side: Annotated[Name | None, Public()] = Field(default=None, exclude_if=not_)
    """Savage: in a fight, the side whose task it is. Left out if null."""
    outcome: Annotated[TaskOutcome | None, Public()] = Field(default=None, exclude_if=not_)
    """Savage: how it ended (T8 to T10). Left out until then."""

    @property
    def label(self) -> str:
        return self.name or self.id

"""An extended action (F12)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.access import GmOnly, Public
from tapete_engine.base.frozen import Frozen, Id, Name
from tapete_engine.base.guarded import Guarded
from tapete_engine.model.special.attributes import AttributeName
from tapete_engine.model.special.gear import Points

Goal = Annotated[int, Field(ge=1, le=1_000)]


class TaskTerms(Frozen):
    id: Annotated[Id, Public()]
    """Chosen by the GM. A check or `work_on` names it in `task`."""
    name: Annotated[Name | None, Public()] = None
    """What it is called in text. The id stands in when there is none."""
    counts: Annotated[Literal["successes", "actions"], Public()] = "successes"
    """What brings the goal nearer."""
    hidden_goal: Annotated[bool, Public()] = False
    """Players see the progress, and not how much is needed."""
    attribute: Annotated[AttributeName | None, Public()] = None
    """What an attempt rolls, if its check names no attribute."""
    skill: Annotated[Name | None, Public()] = None
    """What makes an attempt skilled, if its check names no skill."""
    action_points: Annotated[Points, Public()] = 1
    """What each attempt costs."""


class Task(TaskTerms, Guarded):
    """An extended action: something that takes several successes or actions (F12)."""

    goal: Annotated[Goal | None, GmOnly(when="hidden_goal", instead=None)]
    """The successes or actions needed. Null for players when it is hidden."""
    progress: Annotated[int, Public()] = 0
    """The successes or actions so far."""
    done: Annotated[bool, Public()] = False
    """The goal is reached, so it takes no more attempts."""

    @property
    def label(self) -> str:
        return self.name or self.id

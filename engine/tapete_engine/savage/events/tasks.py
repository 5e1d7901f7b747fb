"""The events that only a Dramatic Task has (T5 to T10)."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public
from tapete_engine.base.frozen import Id
from tapete_engine.model.task import TaskOutcome
from tapete_engine.table.event import Event
from tapete_engine.table.events.tasks import with_task_changed
from tapete_engine.table.state import TableState


class _TaskEvent(Event):
    task: Annotated[Id, Public()]
    """The id of the Dramatic Task."""
    task_name: Annotated[str, Public()]
    """Its name, or else its id."""


class TaskRoundStarted(_TaskEvent):
    """A Dramatic Task enters another of its rounds (T6)."""

    type: Literal["task_round_started"] = "task_round_started"
    round: Annotated[int, Public()]
    """From 1."""
    rounds: Annotated[int, Public()]
    """How many it allows."""

    def apply(self, state: TableState) -> TableState:
        return with_task_changed(state, self.task, round=self.round)


class TaskSuspended(_TaskEvent):
    """A Dramatic Task's encounter ended first. It waits until the GM sets it again."""

    type: Literal["task_suspended"] = "task_suspended"

    def apply(self, state: TableState) -> TableState:
        return with_task_changed(state, self.task, encounter=None)


class TaskDecided(_TaskEvent):
    """A Dramatic Task is over (T8 to T10)."""

    type: Literal["task_decided"] = "task_decided"
    outcome: Annotated[TaskOutcome, Public()]
    """How it ended."""
    progress: Annotated[int, Public()]
    """The tokens earned."""

    def apply(self, state: TableState) -> TableState:
        return with_task_changed(state, self.task, outcome=self.outcome, encounter=None)

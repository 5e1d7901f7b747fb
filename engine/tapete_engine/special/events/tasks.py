"""Events about extended actions (F12)."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Public
from tapete_engine.base.frozen import Id, with_item, without_item
from tapete_engine.base.guarded import Inside
from tapete_engine.model.special.task import Task
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState


def _changed(state: TableState, task: str, **changes: object) -> TableState:
    return state.but(tasks=with_item(state.tasks, task, state.tasks[task].but(**changes)))


class TaskSet(Event):
    """The GM set or changed an extended action. A hidden goal is null here, and follows in `hidden_goal_set`."""

    type: Literal["task_set"] = "task_set"
    task: Annotated[Id, Public()]
    """The id of the extended action."""
    snapshot: Annotated[Task, Inside()]
    """All of it, after the change."""

    def apply(self, state: TableState) -> TableState:
        return state.but(tasks=with_item(state.tasks, self.task, self.snapshot))


class HiddenGoalSet(Event):
    """The hidden goal of an extended action. Only the GM sees it."""

    shown_to: ClassVar = "gm"
    type: Literal["hidden_goal_set"] = "hidden_goal_set"
    task: Annotated[Id, Public()]
    """The id of the extended action."""
    goal: Annotated[int, GmOnly()]
    """The successes or actions needed."""

    def apply(self, state: TableState) -> TableState:
        return _changed(state, self.task, goal=self.goal)


class TaskProgressed(Event):
    """An attempt brought an extended action nearer its goal."""

    type: Literal["task_progressed"] = "task_progressed"
    task: Annotated[Id, Public()]
    """The id of the extended action."""
    task_name: Annotated[str, Public()]
    """Its name, or else its id."""
    change: Annotated[int, Public()]
    """The successes or actions that this attempt adds."""
    progress: Annotated[int, Public()]
    """How many there now are."""
    goal: Annotated[int | None, Public()]
    """How many are needed; null when that is hidden."""
    done: Annotated[bool, Public()]
    """The goal is reached."""

    def apply(self, state: TableState) -> TableState:
        return _changed(state, self.task, progress=self.progress, done=self.done)


class TaskEnded(Event):
    """The GM took an extended action off the table."""

    type: Literal["task_ended"] = "task_ended"
    task: Annotated[Id, Public()]
    """The id of the extended action."""
    task_name: Annotated[str, Public()]
    """Its name, or else its id."""

    def apply(self, state: TableState) -> TableState:
        return state.but(tasks=without_item(state.tasks, self.task))

"""Events about extended actions (F12) and Dramatic Tasks (T5)."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Public
from tapete_engine.base.frozen import Id, with_item, without_item
from tapete_engine.base.guarded import Inside
from tapete_engine.model.task import Task
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState


def with_task_changed(state: TableState, task: str, **changes: object) -> TableState:
    return state.but(tasks=with_item(state.tasks, task, state.tasks[task].but(**changes)))


class TaskSet(Event):
    """The GM set or changed an extended action or a Dramatic Task. A hidden goal follows in `hidden_goal_set`."""

    type: Literal["task_set"] = "task_set"
    task: Annotated[Id, Public()]
    """The id of the task."""
    snapshot: Annotated[Task, Inside()]
    """All of it, after the change."""

    def apply(self, state: TableState) -> TableState:
        return state.but(tasks=with_item(state.tasks, self.task, self.snapshot))


class HiddenGoalSet(Event):
    """The hidden goal of a task. Only the GM sees it."""

    shown_to: ClassVar = "gm"
    type: Literal["hidden_goal_set"] = "hidden_goal_set"
    task: Annotated[Id, Public()]
    """The id of the task."""
    goal: Annotated[int, GmOnly()]
    """The successes or actions needed."""

    def apply(self, state: TableState) -> TableState:
        return with_task_changed(state, self.task, goal=self.goal)


class TaskProgressed(Event):
    """An attempt changed a task's progress."""

    type: Literal["task_progressed"] = "task_progressed"
    task: Annotated[Id, Public()]
    """The id of the task."""
    task_name: Annotated[str, Public()]
    """Its name, or else its id."""
    change: Annotated[int, Public()]
    """The successes, actions or tokens that this attempt adds; negative for a token lost (T7)."""
    progress: Annotated[int, Public()]
    """How many there now are."""
    goal: Annotated[int | None, Public()]
    """How many are needed; null when that is hidden, or there is no goal."""
    done: Annotated[bool, Public()]
    """The goal is reached."""

    def apply(self, state: TableState) -> TableState:
        return with_task_changed(state, self.task, progress=self.progress, done=self.done)


class TaskEnded(Event):
    """The GM took a task off the table."""

    type: Literal["task_ended"] = "task_ended"
    task: Annotated[Id, Public()]
    """The id of the task."""
    task_name: Annotated[str, Public()]
    """Its name, or else its id."""

    def apply(self, state: TableState) -> TableState:
        return state.but(tasks=without_item(state.tasks, self.task))

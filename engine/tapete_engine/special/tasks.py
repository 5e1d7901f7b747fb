"""Extended actions (F12)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.access import Sight
from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Missing
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.model.special.task import Goal, Task, TaskTerms
from tapete_engine.special.events.tasks import HiddenGoalSet, TaskEnded, TaskProgressed, TaskSet
from tapete_engine.special.lookup import require_special_table
from tapete_engine.special.turns.points import SpecialAct
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.play import Play

MAX_TASKS = 100


def _find_task(play: Play, task: str) -> Task:
    require_special_table(play)
    if task not in play.state.tasks:
        raise Missing("unknown_task", Phrase("There is no extended action {task!r}.", task=task))
    return play.state.tasks[task]


def find_open_task(play: Play, task_id: str) -> Task:
    task = _find_task(play, task_id)
    if task.done:
        raise Illegal("not_applicable", Phrase("{task} is already done.", task=task.label))
    return task


def advance_task(play: Play, task: Task, gained: int) -> None:
    if gained and not task.done:
        progress = task.progress + gained
        play.emit(
            TaskProgressed(
                task=task.id,
                task_name=task.label,
                change=gained,
                progress=progress,
                goal=task.screened(Sight()).goal,
                done=task.goal is not None and progress >= task.goal,
            )
        )


class SetTask(TaskTerms, Command, tag="set_task"):
    """Start an extended action, or change what is given of the one with this id (F12)."""

    action: Literal["set_task"]
    goal: Goal
    """The successes or actions needed."""
    progress: Annotated[int, Field(ge=0, le=1_000)] = 0
    """The successes or actions so far. If it is left out, an existing one keeps its own."""

    def begin(self, play: Play) -> Steps:
        require_special_table(play)
        before = play.state.tasks.get(self.id)
        if before is None and len(play.state.tasks) >= MAX_TASKS:
            raise Illegal(
                "limit_reached", Phrase("A table has at most {most} extended actions; end one first.", most=MAX_TASKS)
            )
        given = self.model_dump(exclude={"action"}, exclude_unset=True)
        task = before.but(**given) if before else Task(**given)
        play.emit(TaskSet(task=task.id, snapshot=task.but(done=task.progress >= self.goal).screened(Sight())))
        if task.hidden_goal:
            play.emit(HiddenGoalSet(task=task.id, goal=self.goal))
        return ()


class EndTask(Command, tag="end_task"):
    """Take an extended action off the table, done or not."""

    action: Literal["end_task"]
    task: Id
    """The id of the extended action."""

    def begin(self, play: Play) -> Steps:
        play.emit(TaskEnded(task=self.task, task_name=_find_task(play, self.task).label))
        return ()


class WorkOn(SpecialAct, tag="work_on"):
    """Put an action, with no roll, into an extended action that counts actions (F12)."""

    action: Literal["work_on"]
    task: Id
    """The id of the extended action."""

    def perform(self, play: Play, sheet: SpecialSheet) -> Steps:
        task = find_open_task(play, self.task)
        if task.counts != "actions":
            raise Illegal(
                "not_applicable", Phrase("{task} needs successes: roll a check with `task`.", task=task.label)
            )
        self.pay(play, sheet, task.action_points)
        advance_task(play, task, 1)
        return ()

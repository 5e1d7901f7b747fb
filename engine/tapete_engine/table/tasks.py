"""What extended actions (F12) and Dramatic Tasks (T5 to T10) share: a goal, perhaps hidden, and progress towards it."""

from typing import Literal

from tapete_engine.base.access import Sight
from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Missing
from tapete_engine.model.task import Task
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.events.tasks import HiddenGoalSet, TaskEnded, TaskProgressed, TaskSet
from tapete_engine.table.play import Play

MAX_TASKS = 100


def find_task(play: Play, task: str) -> Task:
    if task in play.state.tasks:
        return play.state.tasks[task]
    if play.state.system == "savage":
        raise Missing("unknown_task", Phrase("There is no Dramatic Task {task!r}.", task=task))
    raise Missing("unknown_task", Phrase("There is no extended action {task!r}.", task=task))


def put_task(play: Play, task: Task) -> None:
    """A new one, or in place of the one with its id."""
    if len(play.state.tasks.keys() | {task.id}) > MAX_TASKS:
        raise Illegal("limit_reached", Phrase("A table has at most {most} tasks; end one first.", most=MAX_TASKS))
    done = task.goal is not None and task.progress >= task.goal
    play.emit(TaskSet(task=task.id, snapshot=task.but(done=done).screened(Sight())))
    if task.hidden_goal and task.goal:
        play.emit(HiddenGoalSet(task=task.id, goal=task.goal))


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


class EndTask(Command, tag="end_task"):
    """Take an extended action or a Dramatic Task off the table, done or not."""

    action: Literal["end_task"]
    task: Id
    """Its id."""

    def begin(self, play: Play) -> Steps:
        if play.state.system == "savage" and not play.state.tasks:
            # Programs that know only extended actions expect this code.
            raise Illegal("wrong_system", Phrase("This savage table has no Dramatic Task to end."))
        play.emit(TaskEnded(task=self.task, task_name=find_task(play, self.task).label))
        return ()

"""Extended actions (F12)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.model.task import Goal, Task, TaskTerms
from tapete_engine.special.lookup import require_special_table
from tapete_engine.special.turns.points import SpecialAct
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.play import Play
from tapete_engine.table.tasks import advance_task, find_task, put_task


def find_open_task(play: Play, task_id: str) -> Task:
    require_special_table(play)
    task = find_task(play, task_id)
    if task.done:
        raise Illegal("not_applicable", Phrase("{task} is already done.", task=task.label))
    return task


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
        given = self.model_dump(exclude={"action"}, exclude_unset=True)
        put_task(play, before.but(**given) if before else Task(**given))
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

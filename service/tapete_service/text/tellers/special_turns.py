"""Initiative, action points and extended actions, in the special ruleset."""

from tapete_engine.special.events.tasks import HiddenGoalSet, TaskEnded, TaskProgressed, TaskSet
from tapete_engine.special.events.turns import (
    ActionPointsSpent,
    InitiativeCalled,
    InitiativeRolled,
    OtherActionTaken,
    TieRolled,
)
from tapete_service.text.style import Safe
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


@tells(InitiativeCalled)
def _called(w: Words, it: InitiativeCalled) -> str:
    return w.say("fight.called")


@tells(InitiativeRolled)
def _initiative(w: Words, it: InitiativeRolled) -> str:
    return w.say("fight.initiative", who=w.name(it.character), roll=w.roll(it.dice, it.modifiers, it.total))


@tells(TieRolled)
def _tie(w: Words, it: TieRolled) -> str:
    return w.say("fight.tie", who=w.name(it.character), dice=w.dice(it.dice))


@tells(ActionPointsSpent)
def _points(w: Words, it: ActionPointsSpent) -> str:
    return w.say("fight.points_left", who=w.name(it.character), points=it.spent, left=it.action_points)


@tells(OtherActionTaken)
def _acted(w: Words, it: OtherActionTaken) -> str:
    return w.sentences(w.say("fight.acts", who=w.name(it.character)), it.text and w.say("quoted", text=it.text))


def _progress(w: Words, progress: int, goal: int | None) -> Safe:
    return (
        w.say("task.of_hidden", progress=progress)
        if goal is None
        else w.say("task.of", progress=min(progress, goal), goal=goal)
    )


@tells(TaskSet)
def _task(w: Words, it: TaskSet) -> str:
    task = it.snapshot
    stands = w.say("task.set", name=task.label, progress=_progress(w, task.progress, task.goal))
    return w.sentences(stands, w.say("task.done") if task.done else None)


@tells(HiddenGoalSet)
def _goal(w: Words, it: HiddenGoalSet) -> str:
    return w.say("task.goal", goal=it.goal)


@tells(TaskProgressed)
def _progressed(w: Words, it: TaskProgressed) -> str:
    stands = w.say("task.progressed", name=it.task_name, progress=_progress(w, it.progress, it.goal))
    return w.sentences(stands, w.say("task.done") if it.done else None)


@tells(TaskEnded)
def _task_over(w: Words, it: TaskEnded) -> str:
    return w.say("task.ended", name=it.task_name)

"""Extended actions and Dramatic Tasks."""

from tapete_engine.model.task import Task
from tapete_engine.savage.events.tasks import TaskDecided, TaskRoundStarted, TaskSuspended
from tapete_engine.table.events.tasks import HiddenGoalSet, TaskEnded, TaskProgressed, TaskSet
from tapete_service.text.style import Safe
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


def _progress(w: Words, progress: int, goal: int | None) -> Safe:
    if goal is not None:
        return w.say("task.of", progress=min(progress, goal), goal=goal)
    return w.number(progress) if w.reader.system == "savage" else w.say("task.of_hidden", progress=progress)


def _dramatic(w: Words, task: Task) -> Safe:
    skills = w.listed((w.term("trait", one) for one in task.skills), "roll_call.or")
    return w.sentences(
        w.say("dramatic.set", name=task.label, progress=_progress(w, task.progress, task.goal)),
        w.say("summary.round_of", round=task.round, limit=task.rounds),
        w.say("dramatic.skills", skills=skills) if skills else None,
    )


@tells(TaskSet)
def _task(w: Words, it: TaskSet) -> str:
    task = it.snapshot
    if task.rounds:
        return _dramatic(w, task)
    stands = w.say("task.set", name=task.label, progress=_progress(w, task.progress, task.goal))
    return w.sentences(stands, w.say("task.done") if task.done else None)


@tells(HiddenGoalSet)
def _goal(w: Words, it: HiddenGoalSet) -> str:
    return w.say("task.goal", goal=it.goal)


@tells(TaskProgressed)
def _progressed(w: Words, it: TaskProgressed) -> str:
    progress = _progress(w, it.progress, it.goal)
    if w.reader.system == "savage":
        tokens = w.count("dramatic.tokens", abs(it.change))
        key = "dramatic.gains" if it.change > 0 else "dramatic.loses"
        return w.say(key, name=it.task_name, tokens=tokens, progress=progress)
    stands = w.say("task.progressed", name=it.task_name, progress=progress)
    return w.sentences(stands, w.say("task.done") if it.done else None)


@tells(TaskEnded)
def _task_over(w: Words, it: TaskEnded) -> str:
    return w.say("dramatic.ended" if w.reader.system == "savage" else "task.ended", name=it.task_name)


@tells(TaskRoundStarted)
def _round(w: Words, it: TaskRoundStarted) -> str:
    key = "dramatic.last_round" if it.round == it.rounds else "dramatic.round"
    return w.say(key, name=it.task_name, round=it.round, rounds=it.rounds)


@tells(TaskSuspended)
def _suspended(w: Words, it: TaskSuspended) -> str:
    return w.say("dramatic.suspended", name=it.task_name)


@tells(TaskDecided)
def _decided(w: Words, it: TaskDecided) -> str:
    return w.say(f"dramatic.{it.outcome}", name=it.task_name, tokens=w.count("dramatic.tokens", it.progress))

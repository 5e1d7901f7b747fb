"""The rounds of a Dramatic Task, and its end (T6, T8 to T10)."""

from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.task import Task, TaskOutcome
from tapete_engine.savage.events.tasks import TaskDecided, TaskRoundStarted, TaskSuspended
from tapete_engine.savage.lookup import encounter_of
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

COMPLICATION = labelled([("complication", -2)])


def tasks_in(state: TableState, encounter: str) -> list[Task]:
    """The Dramatic Tasks that are running on this encounter's rounds."""
    return [task for task in state.tasks.values() if task.encounter == encounter]


def tasks_of(state: TableState, character: str) -> list[Task]:
    """Those that the character can take part in. In a fight, a task is one side's."""
    if not state.tasks or (encounter := encounter_of(state, character)) is None:
        return []
    side = encounter.side_of(character)
    return [task for task in tasks_in(state, encounter.id) if encounter.free_order or task.side == side]


def holds_club(state: TableState, character: str) -> bool:
    encounter = encounter_of(state, character)
    combatant = encounter.combatant_of(character) if encounter else None
    return bool(combatant and combatant.card and combatant.card.endswith("C"))


def support_complication(state: TableState, helper: str, trait: str | None) -> Modifiers:
    """A club hinders Support too (T8). In a fight, that is Support which waits for one of the task's skills."""
    tasks, encounter = tasks_of(state, helper), encounter_of(state, helper)
    for_a_task = encounter and any(encounter.free_order or trait in task.skills for task in tasks)
    return COMPLICATION if for_a_task and holds_club(state, helper) else ()


def decide_task(play: Play, task_id: str, outcome: TaskOutcome) -> None:
    task = play.state.tasks[task_id]
    play.emit(TaskDecided(task=task.id, task_name=task.label, outcome=outcome, progress=task.progress))


def end_overdue_tasks(play: Play, encounter: str) -> None:
    """A round is over. A task whose last it was is lost, or with no goal is counted up (T9, T10)."""
    for task in tasks_in(play.state, encounter):
        if task.round >= task.rounds:
            decide_task(play, task.id, "tallied" if task.goal is None else "out_of_time")


def count_round(play: Play, encounter: str) -> None:
    for task in tasks_in(play.state, encounter):
        play.emit(TaskRoundStarted(task=task.id, task_name=task.label, round=task.round + 1, rounds=task.rounds))


def suspend_tasks(play: Play, encounter: str) -> None:
    for task in tasks_in(play.state, encounter):
        play.emit(TaskSuspended(task=task.id, task_name=task.label))

"""Setting a Dramatic Task, and rolling for its tokens (T5, T7, T8)."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from tapete_engine.base.frozen import Id, Ids, Name
from tapete_engine.base.phrase import Listing, Named, Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import TraitName
from tapete_engine.model.task import Goal, Task
from tapete_engine.savage.acts.support import is_physical
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.economy import Declared, first_time_this_turn, spend_action
from tapete_engine.savage.lookup import encounter_of
from tapete_engine.savage.results import report_roll
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.rolls.situated import Situated
from tapete_engine.savage.turns import encounters
from tapete_engine.savage.turns.tasks import COMPLICATION, decide_task, holds_club, tasks_of
from tapete_engine.table.actions import Steps
from tapete_engine.table.calling import those_called
from tapete_engine.table.commands import Rolling
from tapete_engine.table.play import Play
from tapete_engine.table.tasks import advance_task, find_task, put_task
from tapete_engine.table.turn_order import NewCombatants, require_room_for_encounter


class _Size(NamedTuple):
    tokens: int
    rounds: int


_SIZES = {"challenging": _Size(4, 3), "difficult": _Size(6, 4), "complex": _Size(8, 5)}


class SetDramaticTask(Rolling, tag="set_dramatic_task"):
    """Start a Dramatic Task (T5), or change what is given of the one with this id. A suspended one resumes."""

    action: Literal["set_dramatic_task"]
    id: Id
    """Chosen by the GM. `attempt_task` and `end_task` name it in `task`."""
    name: Name | None = None
    """What it is called in text. The id stands in when there is none."""
    characters: Ids = ()
    """The ids of those who take part as it starts or resumes; by default, the player characters who are not down. If
    they are in an encounter, the task is their side's and uses its rounds. Otherwise it gets one of its own."""
    skills: Annotated[tuple[TraitName, ...], Field(max_length=10)] = ()
    """The traits that earn tokens; any, if it is empty."""
    difficulty: Literal["challenging", "difficult", "complex"] = "challenging"
    """For a new one: 3, 4 or 5 rounds, and 4, 6 or 8 tokens. A team needs a token a round from each."""
    goal: Goal | None = None
    """The tokens needed, in place of the difficulty's."""
    rounds: Annotated[int, Field(ge=1, le=100)] | None = None
    """The rounds allowed, in place of the difficulty's. In an encounter, the one under way is the first."""
    tally: bool = False
    """It has no goal: its tokens are counted when the rounds run out (T10)."""
    hidden_goal: bool = False
    """Players see the tokens, and not how many are needed."""
    progress: Annotated[int, Field(ge=0, le=1_000)] = 0
    """The tokens so far."""

    def begin(self, play: Play) -> Steps:
        if play.state.system != "savage":
            raise Illegal("wrong_system", Phrase("Dramatic Tasks are a savage rule. In this game, use `set_task`."))
        if self.tally and (self.goal or self.hidden_goal):
            raise Malformed("invalid_request", Phrase("A tally has no goal to give or to hide."))
        before = play.state.tasks.get(self.id)
        if before and before.outcome:
            raise Illegal("not_applicable", Phrase("{task} is over.", task=before.label))
        rollers = [] if before and before.encounter else those_called(play, self.characters)
        task = self._changed(before) if before else self._new(len(rollers))
        if task.goal is not None and task.progress >= task.goal:
            put_task(play, task)
            decide_task(play, task.id, "won")
        elif rollers:
            _run(play, task, rollers)
        else:
            put_task(play, task)
        return ()

    def _new(self, rollers: int) -> Task:
        size = _SIZES[self.difficulty]
        rounds = self.rounds or size.rounds
        goal = self.goal or (size.tokens if rollers == 1 else min(1_000, rollers * rounds))
        given = self.model_dump(include={"id", "name", "skills", "hidden_goal", "progress"})
        return Task(goal=None if self.tally else goal, rounds=rounds, round=1, **given)

    def _changed(self, task: Task) -> Task:
        given = self.model_dump(include={"name", "skills", "hidden_goal", "progress"}, exclude_unset=True)
        task = task.but(goal=None if self.tally else self.goal or task.goal, rounds=self.rounds or task.rounds, **given)
        return task.but(hidden_goal=task.hidden_goal and task.goal is not None, rounds=max(task.rounds, task.round))


def _run(play: Play, task: Task, rollers: list[str]) -> None:
    """On the rounds of the encounter that they are in, or else in one of its own, whose order is free (T6)."""
    places = {(it.id, it.side_of(one)) if (it := encounter_of(play.state, one)) else None for one in rollers}
    if len(places) > 1:
        apart = Phrase("Those in a task must all be on one side of one encounter, or all in none.")
        raise Illegal("in_encounter", apart)
    if place := places.pop():
        put_task(play, task.but(encounter=place[0], side=place[1]))
        return
    own = SavageEncounter(id=f"e{play.next_seq}", name=task.label, free_order=True)
    require_room_for_encounter(play, own.id)
    put_task(play, task.but(encounter=own.id, side="players"))
    encounters.start(play, own, [NewCombatants(characters=(one,), side="players") for one in rollers])


class AttemptTask(SavageAct, Declared, Situated, tag="attempt_task"):
    """Roll for a Dramatic Task's tokens: an action, once a turn (T7). Failing with a club loses the task (T8)."""

    action: Literal["attempt_task"]
    task: Id
    """The id of the Dramatic Task."""
    skill: TraitName
    """What is rolled: one of the task's `skills`, if it has any."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        spec = self.declare(play, sheet)
        club = holds_club(play.state, sheet.id)
        return roll_trait(play, spec, _Attempted(character=sheet.id, task=self.task, club=club))

    def declare(self, play: Play, sheet: SavageSheet) -> RollSpec:
        task = find_task(play, self.task)
        if task.outcome:
            raise Illegal("not_applicable", Phrase("{task} is over.", task=task.label))
        takes_part = task in tasks_of(play.state, sheet.id)
        play.require(
            takes_part, "not_applicable", Phrase("{who} has no part in {task}.", who=sheet.label, task=task.label)
        )
        skills = Listing((Named(one, one, "trait") for one in task.skills), "or")
        fits = not task.skills or self.skill in task.skills
        play.require(fits, "requirement_unmet", Phrase("{task} takes {skills}.", task=task.label, skills=skills))
        penalties = spend_action(play, sheet, self.actions, physical=is_physical(sheet, self.skill))
        again = Phrase("{who} has already rolled for {task} this turn.", who=sheet.label, task=task.label)
        play.require(first_time_this_turn(play, sheet.id, f"task:{task.id}"), "once_a_turn", again)
        club = holds_club(play.state, sheet.id)
        extra = (*penalties, *(COMPLICATION if club else ()), *self.declared_modifiers())
        return trait_spec(play, sheet, self.skill, "roll", extra, facts=self.facts(play))


class _Attempted(AfterRoll, tag="roll.task"):
    character: Id
    task: Id
    club: bool

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.character, roll)
        task = play.state.tasks.get(self.task)
        if task is None or task.outcome:
            return ()
        tokens = -min(1, task.progress) if roll.critical_failure else roll.succeeded + roll.raises
        advance_task(play, task, tokens)
        if self.club and not roll.succeeded:
            decide_task(play, task.id, "complication")
        elif play.state.tasks[task.id].done:
            decide_task(play, task.id, "won")
        return ()

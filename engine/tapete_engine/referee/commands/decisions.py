"""Answering a decision, and letting deadlines answer."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, ClassVar

from pydantic import Field

from tapete_engine.base.frozen import Ids, Text
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden, Illegal, Missing
from tapete_engine.model.either import Encounter
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.referee.views import view_decision
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.commands import Entered, Rolling
from tapete_engine.table.events.table import NoteClosed
from tapete_engine.table.events.turns import TurnDeadlineSet, TurnTimedOut
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.state import TableState


class Answer(Entered):
    """The answer to a decision, of any kind."""

    option: Annotated[str, Field(max_length=300)]
    """The `id` of one of the decision's options."""
    characters: Ids = ()
    """For an option that takes characters."""
    text: Text = ""
    """For an option that takes text."""


class AnswerDecision(Answer, Rolling, tag="answer_decision"):
    gm_only: ClassVar[bool] = False
    decision: str

    def begin(self, play: Play) -> Steps:
        decision = play.state.decisions.get(self.decision)
        if decision is None or view_decision(play.state, decision, play.caller) is None:
            # Ids are log positions, so a hidden decision gets the same answer as one that has closed.
            number = self.decision
            if number.isascii() and number.isdigit() and len(number) < 19 and 0 < int(number) <= play.state.seq:
                raise Illegal(
                    "decision_closed",
                    Phrase("Decision {number} is not open: it was answered, lapsed or was undone.", number=number),
                )
            raise Missing("unknown_decision", Phrase("There is no decision {number!r}.", number=number[:80]))
        if decision.character is None:
            play.require_gm(Phrase("answer this decision"))
        elif not play.caller.runs(decision.character):
            raise Forbidden("not_your_character", Phrase("This decision is for somebody else's character."))
        play.answers[decision.id] = Choice(
            self.option, "gm" if play.caller.is_gm else "player", self.characters, self.text
        )
        play.reported_action = decision.action_id
        return ()


class ExpireDeadlines(Command, tag="expire_deadlines"):
    """Overdue decisions take their defaults as the paused actions are settled, and overdue turns end."""

    decision: str | None = None
    """Only this decision."""
    encounter: str | None = None
    """Only this encounter's turn."""
    to_gm: bool = False
    """For what the rules refuse to time out: it loses its deadline, and waits for the GM."""

    def begin(self, play: Play) -> Steps:
        play.timed_out = True
        for one in overdue_one_by_one(play.state, play.context.now) if play.context.now else ():
            if (self.decision, self.encounter) not in ((None, None), (one.decision, one.encounter)):
                continue
            if one.decision:
                play.overdue[one.decision] = self.to_gm
            elif encounter := play.state.encounters.get(one.encounter or ""):
                self._end_turn(play, encounter)
        return ()

    def _end_turn(self, play: Play, encounter: Encounter) -> None:
        if self.to_gm:
            play.note("stuck_turn", next(filter(play.state.is_seated, encounter.acting_now), None))
        else:
            play.emit(TurnTimedOut(encounter=encounter.id, characters=encounter.acting_now))
            ruleset_of(play.state).end_turn(play, encounter)


def overdue_one_by_one(state: TableState, now: datetime) -> Iterator[ExpireDeadlines]:
    """A command for each deadline that has passed."""
    for encounter in state.encounters.values():
        if encounter.deadline and encounter.deadline <= now:
            yield ExpireDeadlines(encounter=encounter.id)
    for decision in state.decisions.values():
        if decision.deadline and decision.deadline <= now:
            yield ExpireDeadlines(decision=decision.id)


def keep_turn_deadlines(play: Play) -> None:
    """A player's turn has a deadline, except while a decision, which has its own, holds it up, or while it is stuck."""
    stuck = _stuck_turns(play)
    for encounter in list(play.state.encounters.values()):
        acting = encounter.acting_now
        wanted = play.fresh_deadline if stuck.isdisjoint(acting) else None
        if wanted and (not any(map(play.state.is_seated, acting)) or any(map(play.is_held, acting))):
            wanted = None
        if (wanted is None) != (encounter.deadline is None):
            play.emit(TurnDeadlineSet(encounter=encounter.id, characters=acting, deadline=wanted))


def _stuck_turns(play: Play) -> set[str | None]:
    """The characters whose turn a deadline could not end. The GM's note of it lasts as long as the turn does."""
    stuck: set[str | None] = set()
    for note in [one for one in play.state.notes.values() if one.kind == "stuck_turn"]:
        if any(note.character in encounter.acting_now for encounter in play.state.encounters.values()):
            stuck.add(note.character)
        else:
            play.emit(NoteClosed(note=note.id, character=note.character))
    return stuck


def next_deadline(state: TableState) -> datetime | None:
    """When `ExpireDeadlines` next has something to do."""
    of_decisions = (decision.deadline for decision in state.decisions.values())
    of_turns = (encounter.deadline for encounter in state.encounters.values())
    return min(filter(None, (*of_decisions, *of_turns)), default=None)

"""Opposed rolls (S6)."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from tapete_engine.base.stored import DUMP_WITH_TAG, LOAD_BY_TAG, Stored
from tapete_engine.savage.events.rolls import ContestDecided, Outcome
from tapete_engine.savage.rolls.dice import TARGET_NUMBER, RollSpec, TraitRoll, raises
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play

# The mark on a player's secret roll against one of the GM's characters, whose standing orders then spend nothing.
SECRET_CHALLENGE = "secret_challenge"


class Contest(NamedTuple):
    total: int
    opposed_total: int
    actor_fumbled: bool
    opponent_fumbled: bool
    needs_success: bool
    futile: bool = False

    @property
    def won(self) -> bool:
        if self.actor_fumbled or self.futile or (self.needs_success and self.total < TARGET_NUMBER):
            return False
        return self.opponent_fumbled or self.total > self.opposed_total

    @property
    def raises(self) -> int:
        return raises(self.total, self.opposed_total) if self.won else 0

    @property
    def outcome(self) -> Outcome:
        if self.actor_fumbled:
            return "critical_failure"
        return "raise" if self.raises else "success" if self.won else "failure"


def cannot_win(actor: RollSpec, opponent: RollSpec) -> bool:
    return actor.futile or "cannot_lose" in opponent.perks


class AfterContest(Stored):
    """What an opposed roll is for."""

    def after(self, play: Play, contest: Contest) -> Steps:
        raise NotImplementedError

    def holds(self) -> Iterable[str]:
        return ()


def roll_opposed(play: Play, actor: RollSpec, opponent: RollSpec, then: AfterContest) -> Steps:
    """The actor rolls, and finishes rerolling, first."""
    sides = _ActorRolled(actor=actor, opponent=opponent, then=then)
    return roll_trait(play, actor.but(opens_contest=True), sides)


class _Sides(AfterRoll):
    actor: RollSpec
    opponent: RollSpec
    then: Annotated[AfterContest, LOAD_BY_TAG, DUMP_WITH_TAG]

    def holds(self) -> Iterable[str]:
        return (*filter(None, (self.actor.character, self.opponent.character)), *self.then.holds())


class _ActorRolled(_Sides, tag="contest.actor"):
    def after(self, play: Play, roll: TraitRoll) -> Steps:
        return roll_against(play, self.actor, roll, self.opponent, self.then)


def roll_against(play: Play, actor: RollSpec, first: TraitRoll, opponent: RollSpec, then: AfterContest) -> Steps:
    """The opponent's half, against a roll that is already made."""
    opponent, needs_success = opponent.but(role="opposed"), play.rules.opposed_needs_success
    second = OpponentRolled(actor=actor, opponent=opponent, then=then, first=first, needs_success=needs_success)
    return roll_trait(play, opponent.but(target_number=first.total), second)


class OpponentRolled(_Sides, tag="contest.opponent"):
    first: TraitRoll
    needs_success: bool

    def contest(self, roll: TraitRoll) -> Contest:
        first = self.first
        return Contest(
            first.total,
            roll.total,
            first.critical_failure,
            roll.critical_failure,
            self.needs_success,
            cannot_win(self.actor, self.opponent),
        )

    def ordered(self, play: Play, character: str, roll: TraitRoll, rerolls: int) -> str | None:
        ordered = super().ordered(play, character, roll, rerolls)
        return "keep" if ordered and play.has_happened(SECRET_CHALLENGE) else ordered

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return self.contest(roll).won or roll.critical_failure

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        contest = self.contest(roll)
        play.emit(
            ContestDecided(
                character=self.actor.character,
                opponent=self.opponent.character,
                purpose=self.actor.purpose,
                total=contest.total,
                opposed_total=contest.opposed_total,
                outcome=contest.outcome,
            )
        )
        return self.then.after(play, contest)

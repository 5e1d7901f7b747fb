"""Makes a trait roll, offers Bennies to reroll it (S10), and hands the best to whatever it was for."""

from collections.abc import Iterable
from typing import Annotated

from tapete_engine.base.stored import DUMP_WITH_TAG, LOAD_BY_TAG, Stored
from tapete_engine.model.savage.orders import RerollOrder
from tapete_engine.savage.bennies import bennies_at_hand, benny_options, can_spare_one, orders_of, spend_benny
from tapete_engine.savage.effects.hooks import Hook
from tapete_engine.savage.events.rolls import TraitRolled
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll, throw
from tapete_engine.savage.rolls.modifiers import reroll_bonus
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import end_conditions_where
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

ROLL_SETTLED: Hook[[RollSpec, TraitRoll]] = Hook()
"""After the last reroll of a roll that has `perks`."""


def ordered_reroll(order: RerollOrder, *, failed: bool, may_spend: bool) -> str | None:
    """The option that a standing order picks; None to ask."""
    if order == "ask" or (order == "ask_if_failed" and failed):
        return None
    return "reroll" if order == "if_failed" and failed and may_spend else "keep"


class AfterRoll(Stored):
    """What a trait roll is for."""

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        raise NotImplementedError

    def holds(self) -> Iterable[str]:
        return ()

    def failed(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        """False when no other result could do better."""
        return True

    def ordered(self, play: Play, character: str, roll: TraitRoll, rerolls: int) -> str | None:
        may_spend = rerolls == 0 and can_spare_one(play, character)
        return ordered_reroll(orders_of(play, character).reroll, failed=self.failed(roll), may_spend=may_spend)

    def incapacitates(self, play: Play, roll: TraitRoll) -> bool:
        return False

    def kills(self, roll: TraitRoll) -> bool:
        return False

    @property
    def points_owed(self) -> int:
        """The power points that it will take, which no bonus may be bought with."""
        return 0

    @property
    def is_opposed(self) -> bool:
        """Its total has yet to meet something other than the roll's target number."""
        return False


StoredAfterRoll = Annotated[AfterRoll, LOAD_BY_TAG, DUMP_WITH_TAG]
LAST_WORD: Hook[[RollSpec, TraitRoll, AfterRoll]] = Hook()
"""After the last reroll of a roll that has `perks`. Steps that it sets off must `conclude` the roll themselves."""


def roll_trait(play: Play, spec: RollSpec, then: AfterRoll) -> Steps:
    if spec.character and spec.spends:
        end_conditions_where(play, spec.character, lambda condition: condition in spec.spends)
    roll = throw(play.chance, spec)
    tell_roll(play, spec, roll)
    if spec.character and spec.free_reroll and not _is_final(play, roll):
        return (FreeReroll(character=spec.character, spec=spec, first=roll, then=then),)
    return _offer_reroll(play, spec, roll, 0, then)


def _is_final(play: Play, roll: TraitRoll) -> bool:
    return roll.critical_failure and not play.rules.reroll_critical_failures


def _settle(play: Play, spec: RollSpec, roll: TraitRoll, then: AfterRoll) -> Steps:
    if (
        spec.perks
        and spec.character
        and (steps := LAST_WORD.fire(play, sheet_of(play, spec.character), spec, roll, then))
    ):
        return steps
    return conclude(play, spec, roll, then)


def conclude(play: Play, spec: RollSpec, roll: TraitRoll, then: AfterRoll) -> Steps:
    if not (spec.perks and spec.character):
        return then.after(play, roll)
    steps = then.after(play, roll)
    return (*steps, *ROLL_SETTLED.fire(play, sheet_of(play, spec.character), spec, roll))


class FreeReroll(Question, tag="free_reroll"):
    """Once for a roll, before any Benny (G2)."""

    character: str
    spec: RollSpec
    first: TraitRoll
    then: StoredAfterRoll

    def prompt(self, play: Play) -> Prompt:
        failed = self.then.failed(self.first)
        if self.spec.futile or not (failed or self.then.worth_rerolling(self.first)):
            return Prompt(self.character, options("keep"))
        order = orders_of(play, self.character).free_reroll
        wanted = order == "always" or (order == "if_failed" and failed)
        return Prompt(
            self.character,
            options("reroll", "keep") if failed else options("keep", "reroll"),
            None if order == "ask" else "reroll" if wanted else "keep",
            details={"purpose": self.spec.purpose, "total": self.first.total, "outcome": self.first.outcome},
        )

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "keep":
            return _offer_reroll(play, self.spec.but(free_reroll=None), self.first, 0, self.then)
        roll = throw(play.chance, self.spec)
        kept = roll.worth > self.first.worth or _is_final(play, roll)
        tell_roll(play, self.spec, roll, 1, kept=kept, free=True)
        return _offer_reroll(play, self.spec, roll if kept else self.first, 0, self.then)

    def holds(self) -> Iterable[str]:
        return (self.character, *self.then.holds())


def _offer_reroll(play: Play, spec: RollSpec, best: TraitRoll, rerolls: int, then: AfterRoll) -> Steps:
    who, final = spec.character, _is_final(play, best) or spec.futile
    if who is None or final or not bennies_at_hand(play, who) or not then.worth_rerolling(best):
        return _settle(play, spec, best, then)
    if then.ordered(play, who, best, rerolls) == "keep":
        return _settle(play, spec, best, then)
    return (Reroll(character=who, spec=spec, best=best, rerolls=rerolls, then=then),)


class Reroll(Question, tag="reroll"):
    character: str
    spec: RollSpec
    best: TraitRoll
    rerolls: int
    then: StoredAfterRoll

    def prompt(self, play: Play) -> Prompt:
        offered = benny_options(play, self.character, decline="keep", spend="reroll")
        return Prompt(
            self.character,
            offered,
            ordered=self.then.ordered(play, self.character, self.best, self.rerolls),
            on_timeout=offered[-1].id if self.then.incapacitates(play, self.best) else None,
            gm_on_timeout=self.then.kills(self.best) and play.state.is_player_character(self.character),
            details={"purpose": self.spec.purpose, "total": self.best.total, "outcome": self.best.outcome},
        )

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "keep":
            return _settle(play, self.spec, self.best, self.then)
        spend_benny(play, self.character, "reroll")
        roll = throw(play.chance, self.spec, reroll_bonus(play, sheet_of(play, self.character)))
        kept = roll.worth > self.best.worth or _is_final(play, roll)
        tell_roll(play, self.spec, roll, self.rerolls + 1 + bool(self.spec.free_reroll), kept=kept)
        return _offer_reroll(play, self.spec, roll if kept else self.best, self.rerolls + 1, self.then)

    def holds(self) -> Iterable[str]:
        return (self.character, *self.then.holds())


def tell_roll(
    play: Play, spec: RollSpec, roll: TraitRoll, reroll: int = 0, *, kept: bool = True, free: bool = False
) -> None:
    play.emit(
        TraitRolled(
            character=spec.character,
            trait=spec.trait,
            purpose=spec.purpose,
            target=spec.target,
            dice=roll.traced(),
            modifiers=(*spec.modifiers, *roll.bonus),
            target_number=None if spec.opens_contest else spec.target_number,
            total=roll.total,
            totals=roll.totals,
            outcome=roll.outcome,
            raises=roll.raises,
            reroll=reroll,
            kept=kept,
            free_reroll=spec.free_reroll if free else None,
        )
    )

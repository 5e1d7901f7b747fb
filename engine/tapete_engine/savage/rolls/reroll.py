"""Makes a trait roll, offers Bennies to reroll it (S10), and hands the best to whatever it was for."""

from collections.abc import Iterable
from typing import Annotated

from tapete_engine.base.stored import DUMP_WITH_TAG, LOAD_BY_TAG, Stored
from tapete_engine.model.savage.orders import RerollOrder
from tapete_engine.savage.bennies import bennies_at_hand, benny_options, can_spare_one, orders_of, spend_benny
from tapete_engine.savage.events.rolls import TraitRolled
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll, throw
from tapete_engine.savage.rolls.modifiers import reroll_bonus
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import end_conditions_where
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question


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


StoredAfterRoll = Annotated[AfterRoll, LOAD_BY_TAG, DUMP_WITH_TAG]


def roll_trait(play: Play, spec: RollSpec, then: AfterRoll) -> Steps:
    if spec.character and spec.spends:
        end_conditions_where(play, spec.character, lambda condition: condition in spec.spends)
    roll = throw(play.chance, spec)
    _tell(play, spec, roll)
    return _offer_reroll(play, spec, roll, 0, then)


def _offer_reroll(play: Play, spec: RollSpec, best: TraitRoll, rerolls: int, then: AfterRoll) -> Steps:
    final = best.critical_failure and not play.rules.reroll_critical_failures
    who = spec.character
    if who is None or final or not bennies_at_hand(play, who) or not then.worth_rerolling(best):
        return then.after(play, best)
    if then.ordered(play, who, best, rerolls) == "keep":
        return then.after(play, best)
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
            return self.then.after(play, self.best)
        spend_benny(play, self.character, "reroll")
        roll = throw(play.chance, self.spec, reroll_bonus(play, sheet_of(play, self.character)))
        kept = roll.worth > self.best.worth or (roll.critical_failure and not play.rules.reroll_critical_failures)
        _tell(play, self.spec, roll, self.rerolls + 1, kept=kept)
        return _offer_reroll(play, self.spec, roll if kept else self.best, self.rerolls + 1, self.then)

    def holds(self) -> Iterable[str]:
        return (self.character, *self.then.holds())


def _tell(play: Play, spec: RollSpec, roll: TraitRoll, reroll: int = 0, *, kept: bool = True) -> None:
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
        )
    )

"""Power points that buy a bonus after a roll: Extra Effort and Holy Warrior."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.dice.traced import labelled
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.power_points import change_points
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.reroll import LAST_WORD, AfterRoll, StoredAfterRoll, conclude, tell_roll
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

# What each bonus costs.
_PRICES: dict[Perk, dict[int, int]] = {"buys_effort": {1: 1, 2: 3}, "buys_soak": {1: 1, 2: 2, 3: 3, 4: 4}}


@LAST_WORD.on("buys_effort")
def _after_focus(play: Play, sheet: SavageSheet, spec: RollSpec, roll: TraitRoll, then: AfterRoll) -> Steps:
    buying = BuyBonus(character=sheet.id, perk="buys_effort", spec=spec, roll=roll, then=then)
    return (buying,) if "buys_effort" in spec.perks else ()


@LAST_WORD.on("buys_soak")
def _after_soak(play: Play, sheet: SavageSheet, spec: RollSpec, roll: TraitRoll, then: AfterRoll) -> Steps:
    buying = BuyBonus(character=sheet.id, perk="buys_soak", spec=spec, roll=roll, then=then)
    return (buying,) if "buys_soak" in spec.perks and spec.purpose == "soak" else ()


class BuyBonus(Question, tag="buy_bonus"):
    """It offers only the bonuses that would change the outcome; all of them if somebody is yet to oppose the roll."""

    character: Id
    perk: Perk
    spec: RollSpec
    roll: TraitRoll
    then: StoredAfterRoll

    def _worth_buying(self, play: Play) -> list[int]:
        roll = self.roll
        spare = sheet_of(play, self.character).power_points - self.then.points_owed
        if roll.critical_failure or roll.futile or not self.then.worth_rerolling(roll):
            return []

        def worth(bonus: int) -> int:
            raised = roll.but(modifier=roll.modifier + bonus)
            return bonus if self.spec.opens_contest or self.then.is_opposed else raised.succeeded + raised.raises

        return [one for one, price in _PRICES[self.perk].items() if price <= spare and worth(one) > worth(one - 1)]

    def prompt(self, play: Play) -> Prompt:
        offered = options("keep", *(f"plus_{bonus}" for bonus in self._worth_buying(play)))
        saves = offered[:2][-1].id if self.then.failed(self.roll) else "keep"
        ordered = {"ask": None, "if_failed": saves, "never": "keep"}[orders_of(play, self.character).buy_bonus]
        details: dict[str, int | str] = {"purpose": self.spec.purpose, "total": self.roll.total}
        return Prompt(self.character, offered, ordered, details=details)

    def answered(self, play: Play, choice: Choice) -> Steps:
        roll = self.roll
        if choice.option != "keep":
            bonus = int(choice.option.removeprefix("plus_"))
            effects = effects_of(play.state, sheet_of(play, self.character))
            source, _ = effects.labelled_perk(self.perk, {f"trait:{self.spec.trait}"})
            change_points(play, self.character, -_PRICES[self.perk][bonus], "effort")
            roll = roll.but(modifier=roll.modifier + bonus, bonus=(*roll.bonus, *labelled([(source, bonus)])))
            tell_roll(play, self.spec, roll)
        return conclude(play, self.spec, roll, self.then)

    def holds(self) -> Iterable[str]:
        return (self.character, *self.then.holds())

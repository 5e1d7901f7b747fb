"""Coming out of a berserk rage."""

from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.traced import labelled
from tapete_engine.model.savage.catalogue.conditions import RAGES
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.economy import begin_free_action, first_time_this_turn
from tapete_engine.savage.results import report_roll
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import end_conditions
from tapete_engine.table.play import Play


class CalmDown(SavageAct, tag="calm_down"):
    """Berserk: once a turn, a free Smarts roll at −2 ends the rage."""

    action: Literal["calm_down"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        play.require(sheet.has(*RAGES), "not_applicable", Phrase("{who} is not in a rage.", who=sheet.label))
        begin_free_action(play, sheet)
        again = Phrase("{who} has already tried to calm down this turn.", who=sheet.label)
        play.require(first_time_this_turn(play, sheet.id, "calm_down"), "once_a_turn", again)
        spec = trait_spec(play, sheet, "smarts", "rage", labelled([("rage", -2)]))
        return roll_trait(play, spec, _Calmed(character=sheet.id))


class _Calmed(AfterRoll, tag="roll.calm_down"):
    character: Id

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.character, roll)
        if roll.succeeded:
            end_conditions(play, self.character, *RAGES)
        return ()

"""What a low action card is good for."""

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.economy import first_time_this_turn
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import LOW_CARD_SPENT
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.reroll import ROLL_SETTLED
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play


@ROLL_SETTLED.on("spends_low_card")
def _spend_low_card(play: Play, sheet: SavageSheet, spec: RollSpec, roll: TraitRoll) -> Steps:
    """It serves for one roll in a turn, and is not wasted on one that it does not change."""
    source, _ = effects_of(play.state, sheet).labelled_perk("spends_low_card", {"low_card"})
    if any(one.source == source for one in spec.modifiers):
        first_time_this_turn(play, sheet.id, LOW_CARD_SPENT)
    return ()

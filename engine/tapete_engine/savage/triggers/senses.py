"""What a sixth sense sets off."""

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.durations import impose
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.reroll import ROLL_SETTLED
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play


@ROLL_SETTLED.on("senses_danger")
def _forewarn(play: Play, sheet: SavageSheet, spec: RollSpec, roll: TraitRoll) -> Steps:
    if "senses_danger" in spec.perks and roll.succeeded:
        impose(play, sheet.id, "poised" if roll.raises else "forewarned")
    return ()

"""A savage character's death, which an effect may put off."""

from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.rolls import DiceTableRolled
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.death import die
from tapete_engine.table.play import Play


def perish(play: Play, character: str) -> Steps:
    """For one who cheats death, an even die leaves them incapacitated and no longer dying."""
    if not effects_of(play.state, sheet_of(play, character)).perk("cheats_death"):
        return die(play, character)
    luck = play.chance.roll("pick", 6)
    result = "dies" if luck.total % 2 else "lives"
    play.emit(DiceTableRolled(dice_table="last_chance", target=character, dice=(luck,), result=result))
    if result == "dies":
        return die(play, character)
    end_conditions(play, character, "bleeding_out", "exhausted")
    add_condition(play, character, "incapacitated")
    return ()

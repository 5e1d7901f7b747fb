"""Coming into a foe's reach, where there is no map to show it."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.acts.movement import begin_moving
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.attack.free import FreeAttack
from tapete_engine.savage.events.turns import Moved
from tapete_engine.savage.lookup import savage
from tapete_engine.table.actions import Steps
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play


class EnterMelee(SavageAct, tag="enter_melee"):
    """Step up to some foes. Each who has First Strike gets a free attack (G3)."""

    action: Literal["enter_melee"]
    adjacent_foes: Annotated[Ids, Field(min_length=1)]
    """The ids of the enemies whose reach the character comes into."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        begin_moving(play, sheet)
        on_a_map = Phrase("{who} is on a map, so a `move` says whose reach they come into.", who=sheet.label)
        play.require(board_of(play.state, sheet.id) is None, "not_applicable", on_a_map)
        foes = [savage(play.find_free(one)).id for one in dict.fromkeys(self.adjacent_foes) if one != sheet.id]
        play.emit(Moved(character=sheet.id, how="enter_melee"))
        return tuple(FreeAttack(character=foe, target=sheet.id, gang=(), perk="first_strikes") for foe in foes)

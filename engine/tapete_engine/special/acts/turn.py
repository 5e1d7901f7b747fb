"""The small actions of a turn (F10, F21, F29)."""

from typing import Literal

from tapete_engine.base.frozen import Id, Text
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.special.events.turns import OtherActionTaken
from tapete_engine.special.lookup import ordered_fight_of
from tapete_engine.special.turns.points import SpecialAct, agreed_cost, spend_points
from tapete_engine.special.turns.upkeep import Lingering, cool_weapons, ticks, wear_off
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import at_turn_end, at_turn_start, end_conditions
from tapete_engine.table.map.scene import require_reach
from tapete_engine.table.play import Play


class OtherAction(SpecialAct, tag="other_action"):
    """Anything that needs no roll, such as moving or working a bolt, for 1 action point (F10)."""

    action: Literal["other_action"]
    text: Text = ""
    """What the character does."""

    def perform(self, play: Play, sheet: SpecialSheet) -> Steps:
        play.emit(OtherActionTaken(character=sheet.id, text=self.text))
        self.pay(play, sheet)
        return ()


def stand(play: Play, sheet: SpecialSheet, points: int | None) -> None:
    if not sheet.has("prone"):
        raise Illegal("not_applicable", Phrase("{who} is not prone.", who=sheet.label))
    spend_points(play, sheet, agreed_cost(play, 1, points))
    end_conditions(play, sheet.id, "prone")


class PutOut(SpecialAct, tag="put_out"):
    """Put out a burn or treat a poison, for 1 action point (F29, F30)."""

    action: Literal["put_out"]
    condition: Lingering = "burning"
    """Which of the two to end."""
    target: Id | None = None
    """Whose; by default, the character's own."""

    def perform(self, play: Play, sheet: SpecialSheet) -> Steps:
        victim = play.find_free(self.target) if self.target else sheet
        if not victim.has(self.condition):
            raise Illegal(
                "not_applicable", Phrase("{victim} is not {condition}.", victim=victim.label, condition=self.condition)
            )
        require_reach(play, sheet.id, victim.id)
        self.pay(play, sheet)
        end_conditions(play, victim.id, self.condition)
        return ()


def run_upkeep(play: Play, sheet: SpecialSheet) -> Steps:
    if ordered_fight_of(play, sheet.id):
        raise Illegal("in_encounter", Phrase("In a turn order this happens by itself."))
    at_turn_end(play, sheet.id)
    cool_weapons(play, sheet.id)
    wear_off(play, sheet.id)
    at_turn_start(play, sheet.id)
    return ticks(play, sheet.id)

"""Action points (F10), and the action that must come between two shots (F22)."""

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.special.gear import Points
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.special.events.sheets import LastWeaponSet
from tapete_engine.special.events.turns import ActionPointsSpent
from tapete_engine.special.lookup import ordered_fight_of, sheet_of, special
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import CharacterAct
from tapete_engine.table.play import Play
from tapete_engine.table.turn_order import require_turn


def agreed_cost(play: Play, usual: int, declared: int | None) -> int:
    if declared is not None and declared < usual:
        play.require_gm(Phrase("lower an action's cost"))
    return usual if declared is None else declared


def require_points(play: Play, sheet: SpecialSheet, points: int) -> None:
    play.require(
        not sheet.is_down,
        "cannot_act",
        Phrase("{who} is {condition}.", who=sheet.label, condition="dead" if sheet.has("dead") else "down"),
    )
    require_turn(play, sheet)
    fight = ordered_fight_of(play, sheet.id)
    if fight and fight.current == sheet.id:
        left = fight.action_points or 0
        play.require(points <= left, "no_actions_left", too_few_points(sheet, points, left))


def too_few_points(sheet: SpecialSheet, points: int, left: int) -> Phrase:
    return Phrase(
        "That costs {points} action points, and {who} has {left} left.", points=points, who=sheet.label, left=left
    )


def charge_points(play: Play, character: str, points: int, weapon: str | None = None) -> None:
    """For an action that `require_points` has allowed. A free one does not count as coming between two shots."""
    fight = ordered_fight_of(play, character)
    if points and fight and fight.current == character:
        left = max((fight.action_points or 0) - points, 0)
        play.emit(ActionPointsSpent(encounter=fight.id, character=character, spent=points, action_points=left))
    if points or weapon:
        remember_weapon(play, character, weapon)


def spend_points(play: Play, sheet: SpecialSheet, points: int) -> None:
    require_points(play, sheet, points)
    charge_points(play, sheet.id, points)


def remember_weapon(play: Play, character: str, weapon: str | None) -> None:
    if sheet_of(play, character).last_weapon != weapon:
        play.emit(LastWeaponSet(character=character, weapon=weapon))


class Priced(Frozen):
    action_points: Points | None = None
    """Special: what it costs in a turn, if not the usual. Only the GM may go below that (F10)."""


class SpecialAct(Priced, CharacterAct):
    def begin(self, play: Play) -> Steps:
        return self.perform(play, special(play.find_actor(self.character)))

    def perform(self, play: Play, sheet: SpecialSheet) -> Steps:
        raise NotImplementedError

    def pay(self, play: Play, sheet: SpecialSheet, usual: int = 1) -> None:
        spend_points(play, sheet, agreed_cost(play, usual, self.action_points))

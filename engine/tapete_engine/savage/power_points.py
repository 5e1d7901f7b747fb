"""Spending and regaining power points (P11)."""

from tapete_engine.model.savage.powers.rows import HOUR
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.arcana import MOST_POINTS, most_points
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.sheets import PointsReason, PowerPointsChanged
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

POINTS_AN_HOUR = 5


def change_points(play: Play, character: str, change: int, reason: PointsReason, *, rested: int = 0) -> int:
    """Returns the change that was made, which an empty pool cuts short. Any change starts the hour of rest afresh."""
    sheet = sheet_of(play, character)
    points = max(0, min(MOST_POINTS, sheet.power_points + change))
    change = points - sheet.power_points
    if change or rested != sheet.seconds_rested:
        play.emit(
            PowerPointsChanged(
                character=character, power_points=points, change=change, reason=reason, seconds_rested=rested
            )
        )
    return change


def room_for_points(state: TableState, sheet: SavageSheet) -> int:
    """How many can come back. A permanent power holds its own."""
    held = sum(one.held for one in sheet.running_powers)
    return max(0, (most_points(state, sheet) or 0) - held - sheet.power_points)


def regain_points(play: Play, character: str, points: int, reason: PointsReason) -> None:
    sheet = sheet_of(play, character)
    change_points(play, character, min(points, room_for_points(play.state, sheet)), reason, rested=sheet.seconds_rested)


def recharge(play: Play, character: str, seconds: int) -> None:
    """That much rest has gone by. What is short of an hour counts towards the next."""
    sheet = sheet_of(play, character)
    hours, spare = divmod(sheet.seconds_rested + seconds, HOUR)
    room = room_for_points(play.state, sheet)
    gained = min(room, hours * (effects_of(play.state, sheet).perk("recharges") or POINTS_AN_HOUR))
    change_points(play, character, gained, "rest", rested=spare if gained < room else 0)

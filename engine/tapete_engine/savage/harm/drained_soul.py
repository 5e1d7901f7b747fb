"""The Fatigue of Soul Drain, which only rest lifts."""

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.play import Play

SOUL_DRAINED = "soul_drained"


def drained_levels(sheet: SavageSheet) -> int:
    mark = sheet.condition(SOUL_DRAINED)
    return min(sheet.fatigue, (mark and mark.fatigue) or 0)


def mark_drained(play: Play, character: str, levels: int) -> None:
    if levels > 0:
        add_condition(play, character, SOUL_DRAINED, fatigue=levels)
    else:
        end_conditions(play, character, SOUL_DRAINED)


def rest_soul(play: Play, character: str, levels: int) -> None:
    """So many levels are about to be rested off. The ordinary ones go first."""
    sheet = sheet_of(play, character)
    mark_drained(play, character, min(drained_levels(sheet), sheet.fatigue + sheet.has("exhausted") - levels))

"""Summoned allies leave the table when their power ends (P17)."""

from collections.abc import Callable

from tapete_engine.model.piece import Piece
from tapete_engine.savage.lookup import encounter_of
from tapete_engine.savage.turns.encounters import leave
from tapete_engine.table.conditions import end_conditions_where
from tapete_engine.table.events.pieces import CharacterRemoved
from tapete_engine.table.events.table import SeatSet
from tapete_engine.table.map.placing import take_off_map
from tapete_engine.table.play import Play


def dismiss_allies(play: Play, forget: Callable[[Play, str], None]) -> None:
    """One that a paused action still names waits for it."""
    for sheet in [one for one in play.state.characters.values() if one.conditions and one.has("summoned")]:
        bonds = [name for one in sheet.conditions if one.name == "summoned" for name in one.traits]
        if bonds and not sheet.has(*bonds) and not any(one.names(sheet.id) for one in play.state.actions.values()):
            _vanish(play, sheet, forget)


def _vanish(play: Play, sheet: Piece, forget: Callable[[Play, str], None]) -> None:
    if encounter := encounter_of(play.state, sheet.id):
        leave(play, encounter, sheet.id)
    forget(play, sheet.id)
    for other in [one.id for one in play.state.characters.values() if one.conditions]:
        end_conditions_where(play, other, lambda condition: condition.source == sheet.id)
    take_off_map(play, sheet.id)
    play.emit(CharacterRemoved(character=sheet.id, name=sheet.name))
    for seat in map(play.find_seat, play.state.seats_running(sheet.id)):
        others = tuple(one for one in seat.characters if one != sheet.id)
        play.emit(SeatSet(seat=seat.id, snapshot=seat.but(characters=others)))

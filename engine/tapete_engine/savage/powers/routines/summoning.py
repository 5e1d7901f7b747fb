"""Summon Ally (P17)."""

from itertools import count

from tapete_engine.base.frozen import MAX_TARGETS
from tapete_engine.base.names import fold
from tapete_engine.geometry.squares import Box, steps_between
from tapete_engine.model.map import Placement
from tapete_engine.model.savage.powers.allies import ally_sheet, named_ally
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.events.powers import AllyJoined
from tapete_engine.savage.lookup import encounter_of, place_of, sheet_of
from tapete_engine.savage.powers.casting import Casting, Subject, Touched
from tapete_engine.savage.powers.taking_hold import apply_modifiers, keep_running, tell_gm
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.events.pieces import CharacterSet
from tapete_engine.table.events.table import SeatSet
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.placing import place
from tapete_engine.table.play import Play
from tapete_engine.table.state import MAX_PIECES
from tapete_engine.table.turn_order import MAX_TAKING_PART

SUMMONED = "summoned"
_FARTHEST_FROM_THE_SPOT = 3


def summon(play: Play, casting: Casting, roll: TraitRoll) -> Steps:
    """Where the table or a chase has no place for one more, it is left to the GM."""
    caster = sheet_of(play, casting.caster)
    tell_gm(play, casting, raised=roll.raises > 0)
    if not _has_room(play, caster):
        keep_running(play, casting, None)
        return ()
    # A number that was in use before could still be in a seat's list.
    ids = ((n, f"{caster.id[:30]}-{casting.choice}-{n}") for n in count(1))
    in_use = {one for seat in play.state.seats.values() for one in seat.characters}
    number, ally_id = next((n, one) for n, one in ids if play.state.piece(one) is None and one not in in_use)
    ally = ally_sheet(casting.choice, ally_id, caster, casting.modifiers, raised=roll.raises > 0)
    ally = named_ally(ally, casting.choice, caster, number, spanish=_is_written_in_spanish(casting))
    for seat in map(play.find_seat, play.state.seats_running(caster.id)):
        if len(seat.characters) < MAX_TARGETS:
            play.emit(SeatSet(seat=seat.id, snapshot=seat.but(characters=(*seat.characters, ally.id))))
    play.emit(CharacterSet(character=ally.id, sheet=ally, reason="added"))
    add_condition(play, ally.id, SUMMONED, traits=(casting.power.key,))
    keep_running(play, casting, ally.id)
    mark = casting.own_mark.but(blow=casting.own_mark.blow.but(target=ally.id))
    touched = Touched(casting=casting, subject=Subject(mark=mark, unwilling=False), roll=roll, raises=roll.raises)
    touched.leave(play, casting.power.key)
    apply_modifiers(play, touched)
    if (encounter := encounter_of(play.state, caster.id)) and (card := encounter.combatant_of(caster.id)):
        play.emit(AllyJoined(encounter=encounter.id, character=ally.id, combatant=card.id))
    _put_on_map(play, casting, ally.id)
    return ()


def _is_written_in_spanish(casting: Casting) -> bool:
    """A table has no language, so the way in which the sheet writes the power stands in for one."""
    return fold(casting.power.name) not in fold(casting.attack.weapon.label)


def _has_room(play: Play, caster: SavageSheet) -> bool:
    encounter = encounter_of(play.state, caster.id)
    crowded = encounter is not None and len(encounter.characters) >= MAX_TAKING_PART
    return (
        len(play.state.characters) + len(play.state.vehicles) < MAX_PIECES
        and not crowded
        and place_of(play.state, caster.id) is None
    )


def _put_on_map(play: Play, casting: Casting, ally: str) -> None:
    """On the free square nearest to where it was aimed, or else to the caster."""
    if (board := board_of(play.state, casting.caster)) is None:
        return
    wanted = Box(*casting.at.point) if casting.at else board.box(casting.caster)
    taken = [board.box(one) for one in board.map.pieces if board.stands(one)]
    near = (Box(*corner) for corner in wanted.corners_within(_FARTHEST_FROM_THE_SPOT, 1))
    in_sight = (one for one in near if board.ground.is_open(one) and board.ground.has_line(wanted, one))
    free = (one for one in in_sight if all(steps_between(one, other) for other in taken))
    if square := min(free, key=lambda one: steps_between(one, wanted), default=None):
        place(play, board.encounter.id, ally, Placement(x=square.x, y=square.y, side=board.places[casting.caster].side))

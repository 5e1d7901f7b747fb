"""Laying a map, and putting pieces on it and taking them off (M1, M8)."""

from collections.abc import Collection

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed, Missing
from tapete_engine.geometry.squares import Box, Point, square_name, steps_between
from tapete_engine.model.map import BattleMap, Placement
from tapete_engine.model.piece import Piece
from tapete_engine.table.events.map import MapSet, PiecePlaced
from tapete_engine.table.map.board import Board, board_of
from tapete_engine.table.play import Play


def lay_map(play: Play, encounter_id: str, given: BattleMap) -> list[str]:
    """Returns the pieces that are new on it. A change to hidden pieces alone tells players nothing."""
    encounter = play.state.encounters[encounter_id]
    before = encounter.map.pieces if encounter.map else {}
    for piece in given.pieces.keys() - before.keys():
        _require_available(play, encounter_id, piece)
    pieces = {one: at if at.side else at.but(side=encounter.side_of(one)) for one, at in given.pieces.items()}
    laid = given.but(pieces=pieces)
    moved = [one for one, at in pieces.items() if one not in before or before[one].box != at.box]
    require_apart(Board(play.state, encounter, laid), set(moved))
    if encounter.map is None or encounter.map.but(pieces=pieces) != laid:
        play.emit(MapSet(encounter=encounter_id, map=laid))
    else:
        for piece in [one for one in before | pieces if before.get(one) != pieces.get(one)]:
            place(play, encounter_id, piece, pieces.get(piece))
    return [one for one in pieces if one not in before]


def _require_available(play: Play, encounter_id: str, piece: str) -> None:
    if (found := play.state.piece(piece)) is None:
        raise Missing("unknown_character", Phrase("There is no character or vehicle {piece!r}.", piece=piece))
    board = board_of(play.state, piece)
    elsewhere = board.encounter if board else play.state.encounter_of(piece)
    if elsewhere and elsewhere.id != encounter_id:
        raise Illegal("in_encounter", Phrase("{who} is in another encounter.", who=found.label))


def require_apart(board: Board, moved: Collection[str]) -> None:
    """No two standing pieces share a square, unless they came to by play, as when one gets up under another."""
    taken: dict[Point, str] = {}
    for piece in filter(board.stands, board.map.pieces):
        for square in board.box(piece).squares():
            if (other := taken.setdefault(square, piece)) != piece and (piece in moved or other in moved):
                both = Phrase(
                    "{one!r} and {other!r} are both on {square}.", one=other, other=piece, square=square_name(*square)
                )
                raise Malformed("invalid_request", both)


def place(play: Play, encounter: str, piece: str, placement: Placement | None) -> None:
    play.emit(PiecePlaced(encounter=encounter, piece=piece, placement=placement))


def take_off_map(play: Play, piece: str) -> None:
    if (board := board_of(play.state, piece)) and piece in board.map.pieces:
        place(play, board.encounter.id, piece, None)


def show_if_revealed(play: Play, before: Piece, after: Piece) -> None:
    """Players were told nothing of where a hidden piece went."""
    board = board_of(play.state, after.id) if before.hidden and not after.hidden else None
    if board and after.id in board.map.pieces:
        place(play, board.encounter.id, after.id, board.map.pieces[after.id])


def step_out_of(play: Play, character: str, vehicle: str) -> None:
    """Whoever gets out stands on the first free square next to it, if it is on a map."""
    if (board := board_of(play.state, vehicle)) is None:
        return
    ride = board.box(vehicle)
    taken = {
        square
        for one in board.map.pieces
        if one != character and board.stands(one)
        for square in board.box(one).squares()
    }
    around = (Box(*one) for one in ride.corners_within(1, 1) if one not in taken and steps_between(Box(*one), ride))
    if (
        free := next((one for one in around if board.ground.is_open(one) and board.ground.has_line(ride, one)), None)
    ) is None:
        raise Illegal(
            "cannot_move", Phrase("There is no free square next to {vehicle}.", vehicle=play.name_of(vehicle))
        )
    side = board.encounter.side_of(character) or board.places[vehicle].side
    place(play, board.encounter.id, character, Placement(x=free.x, y=free.y, side=side))

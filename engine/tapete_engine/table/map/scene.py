"""What an action of either game needs of the map, and the refusals when it is not so (M3, M4, M6, M11)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.geometry.squares import Box, steps_between
from tapete_engine.geometry.templates import Area, Shape
from tapete_engine.model.map import Square
from tapete_engine.table.events.map import MapOverruled
from tapete_engine.table.map.board import Board, board_of
from tapete_engine.table.play import Play


def shared_board(play: Play, actor: str, target: str, *, measured: bool = False) -> Board | None:
    """The map that both are on. If only one is on it, the request must have `measured` the distance itself."""
    board = board_of(play.state, actor) or board_of(play.state, target)
    if board and actor in board and target in board:
        return board
    if board or (play.context.stateless and any(one.map for one in play.state.encounters.values())):
        absent = _not_on_map(play, target if board and actor in board else actor)
        if measured:
            overrule(play, actor, target, ("distance",))
        elif play.context.stateless:
            raise Malformed("invalid_request", absent)
        else:
            play.refuse_unless_forced("out_of_range", absent)
    return None


def require_board(play: Play, piece: str) -> Board:
    """For a request that only makes sense on a map."""
    if (board := board_of(play.state, piece)) is None:
        raise Malformed("invalid_request", _not_on_map(play, piece))
    return board


def _not_on_map(play: Play, piece: str) -> Phrase:
    return Phrase("{who} is not on the map.", who=play.name_of(piece))


def given_in(request: Frozen, *fields: str) -> tuple[str, ...]:
    """Which of these the caller gave, whatever their values."""
    given = request.model_fields_set
    return tuple([name for name in fields if name in given and getattr(request, name) is not None])


def overrule(play: Play, actor: str, target: str | None, fields: Iterable[str]) -> None:
    """What a request gives replaces the map's word. At a table that is for the GM alone, and is logged."""
    if fields := tuple(fields):
        play.require_gm(
            Phrase("say who is under an area; on a map, aim it with `at`")
            if "targets" in fields
            else Phrase("give {fields} where the map says", fields=Listing((f"`{one}`" for one in fields), "or"))
        )
        if not play.context.stateless:
            play.emit(MapOverruled(character=actor, target=target, fields=fields))


def require_line(play: Play, board: Board, actor: str, target: str) -> int:
    """Returns the cover on it."""
    if (cover := board.cover(actor, target)) is None:
        walled_off = Phrase(
            "A wall stands between {who} and {target}.", who=play.name_of(actor), target=play.name_of(target)
        )
        play.refuse_unless_forced("no_line_of_fire", walled_off)
    return cover or 0


def require_within(play: Play, actor: str, target: str, steps: float, reach: int = 0) -> None:
    if steps > 1 + reach:
        too_far = Phrase(
            "{target} is {distance:g} squares away, and {who} reaches {reach}.",
            target=play.name_of(target),
            distance=steps,
            who=play.name_of(actor),
            reach=1 + reach,
        )
        play.refuse_unless_forced("out_of_range", too_far)


def require_reach(play: Play, actor: str, target: str, reach: int = 0) -> None:
    """For whatever is done by hand. With no map, the caller is taken at their word."""
    if actor != target and (board := shared_board(play, actor, target)):
        require_within(play, actor, target, steps_between(board.box(actor), board.box(target)), reach)
        require_line(play, board, actor, target)


def require_sight(play: Play, actor: str, target: str) -> None:
    """For whatever is aimed from afar. With no map, the caller is taken at their word."""
    if board := shared_board(play, actor, target):
        require_line(play, board, actor, target)


def require_on_map(board: Board, square: Square) -> None:
    if not board.ground.holds(Box(*square.point)):
        raise Malformed(
            "invalid_request",
            Phrase(
                "{square} is off a map of {width} by {height}.",
                square=square.label,
                width=board.map.width,
                height=board.map.height,
            ),
        )


def laid_area(play: Play, board: Board, actor: str, shape: Shape, at: Square) -> Area:
    """A blast needs a line to its square. Any other shape only points at it."""
    require_on_map(board, at)
    area, who = Area(shape, board.box(actor), at.point), play.name_of(actor)
    if not area.is_blast:
        if steps_between(area.source, Box(*at.point)) == 0:
            raise Malformed(
                "invalid_request", Phrase("{who} stands on {square}; aim at another.", who=who, square=at.label)
            )
    elif not board.ground.is_open(area.origin):
        raise Illegal("no_line_of_fire", Phrase("{square} is a wall.", square=at.label))
    elif not board.ground.has_line(area.source, area.origin):
        play.refuse_unless_forced(
            "no_line_of_fire", Phrase("A wall stands between {who} and {target}.", who=who, target=at.label)
        )
    return area

"""The way that a move would take, and where a run might get, before either is made (M8, M9, S18)."""

from collections.abc import Sequence
from typing import Annotated

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.model.map import Square
from tapete_engine.referee.map_offers import MAX_SQUARES_OFFERED, mover_of
from tapete_engine.table.map.moving import Mover
from tapete_engine.table.map.scene import require_board
from tapete_engine.table.play import Play


class PathQuestion(Frozen):
    """A move on foot to try on the map."""

    character: Id
    """One of the seat's own, who can move now."""
    to: Square
    """Where it would end, however far that is."""


class PathPreview(Guarded):
    """The way that a `move` to that square would take."""

    path: Annotated[tuple[Square, ...], Public()]
    """The squares stepped into."""
    squares: Annotated[float, Public()]
    """The movement that it costs."""
    free_attacks: Annotated[tuple[str, ...], Mention()]
    """The ids of the foes who would get one on the way (M9)."""
    needs_a_run: Annotated[bool, Public()]
    """It is more than the movement that is left."""
    chance: Annotated[float, Public()]
    """Of having movement enough, from 0 to 1, with a run if it needs one and one is allowed."""


class RunningSquare(Guarded):
    """A square that is too far to walk to, and that a run might get to."""

    x: Annotated[int, Public()]
    """Its column."""
    y: Annotated[int, Public()]
    """Its row."""
    chance: Annotated[float, Public()]
    """That the running die is enough, from 0 to 1."""


class RunningReach(Guarded):
    """What a `run` now could add to a character's `destinations`."""

    squares: Annotated[tuple[RunningSquare, ...], Inside()]
    """The cheapest first and up to 24 away. Empty if no run is allowed."""


def _own_mover(play: Play, character: str) -> Mover:
    play.find_own(character)
    return mover_of(play, require_board(play, character), character)


def _chance(runs: Sequence[float], cost: float) -> float:
    return sum(cost <= one for one in runs) / len(runs) if runs else 0


def preview_path(play: Play, asked: PathQuestion) -> PathPreview:
    mover = _own_mover(play, asked.character)
    left, route = mover.squares_left(), mover.route_to(asked.to)
    return PathPreview(
        path=tuple(map(Square.of, route.path)),
        squares=route.cost,
        free_attacks=mover.free_attacks(route),
        needs_a_run=route.cost > left,
        chance=1 if route.cost <= left else _chance(mover.suppose_running(), route.cost),
    )


def running_reach(play: Play, character: str) -> RunningReach:
    mover = _own_mover(play, character)
    if not (runs := mover.suppose_running()):
        return RunningReach(squares=())
    left, ways = mover.squares_left(), mover.walker.stops_within(min(max(runs), MAX_SQUARES_OFFERED))
    return RunningReach(
        squares=tuple(
            RunningSquare(x=way.square[0], y=way.square[1], chance=_chance(runs, way.cost))
            for way in ways
            if way.cost > left
        )
    )

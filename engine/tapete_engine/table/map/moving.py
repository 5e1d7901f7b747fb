"""Finding a piece's way across the map, and taking it there, in either game (M8, M10, M13)."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed, Overrun
from tapete_engine.geometry.ground import TerrainKind
from tapete_engine.geometry.paths import Route, Walker, Way
from tapete_engine.geometry.squares import Box, Point, steps_between
from tapete_engine.model.map import Square
from tapete_engine.table.actions import Steps
from tapete_engine.table.events.map import PieceMoved
from tapete_engine.table.map.board import Board, board_of
from tapete_engine.table.map.scene import require_on_map
from tapete_engine.table.play import Play

MAX_SQUARES_SEARCHED = 100_000


class Stride(NamedTuple):
    """How many squares a character can cover and still attack."""

    sure: float
    at_best: float


class Mover(ABC):
    """A character on a map, as things stand. Each game says what moving costs, and what it sets off."""

    ignores: tuple[TerrainKind, ...] = ()
    """The terrain that does not hinder them on their way."""
    passes_foes = False

    def __init__(self, play: Play, board: Board, character: str) -> None:
        self.play, self.board, self.character = play, board, character
        self._routes: dict[tuple[str, int], Route | None] = {}

    @cached_property
    def threats(self) -> Sequence[str]:
        """The foes who would strike if the character stepped away from them."""
        return ()

    @abstractmethod
    def squares_left(self) -> float:
        """It refuses if they cannot move now."""

    @abstractmethod
    def go(self, route: Route) -> Steps:
        """Pays for the route and takes it, or refuses it as too far."""

    @abstractmethod
    def stride(self) -> Stride: ...

    @abstractmethod
    def close_in(self, route: Route) -> tuple[Steps, bool]:
        """Takes the route as far as they can, and says whether they get there with an attack still to make."""

    @abstractmethod
    def suppose_arrival(self, route: Route) -> None:
        """For a rehearsal: puts them at the route's end, with no dice rolled and nobody striking."""

    @cached_property
    def walker(self) -> Walker:
        board, character = self.board, self.character
        if character in board.riders:
            aboard = Phrase("{who} is aboard a vehicle, which the GM moves.", who=self.play.name_of(character))
            raise Illegal("cannot_move", aboard)
        return walker_of(self.play, board, character, self.threats, self.ignores, passes_foes=self.passes_foes)

    def provoked_by(self, way: Route | Way) -> list[str]:
        return [one for place, one in enumerate(self.threats) if way.provoked >> place & 1]

    def free_attacks(self, way: Route | Way) -> tuple[str, ...]:
        """The threats who would really strike on that way."""
        return tuple(self.provoked_by(way))

    def suppose_running(self) -> Sequence[float]:
        """For a rehearsal: the squares left after a run now, for each face of its die. None if they cannot run."""
        return ()

    def action_points(self, squares: float) -> int | None:
        """What a move of so many squares costs, in a game that counts them."""
        return None

    def route_to(self, to: Square) -> Route:
        self._require_room(to)
        if route := self._search({to.point}):
            return route
        raise Illegal("cannot_move", Phrase("{who} has no way to {square}.", who=self._name, square=to.label))

    def route_along(self, path: Sequence[Square]) -> Route:
        """The path may begin with the square that they stand on."""
        way = Way(self.board.box(self.character).corner)
        for square in path[path[0].point == way.square :]:
            require_on_map(self.board, square)
            if steps_between(Box(*way.square), Box(*square.point)) != 1:
                gap = Phrase("{square} is not next to the square before it in the path.", square=square.label)
                raise Malformed("invalid_request", gap)
            if (onward := self.walker.step(way, square.point)) is None:
                raise Illegal("cannot_move", Phrase("The way is blocked at {square}.", square=square.label))
            way = onward
        if way.square != self.board.box(self.character).corner or not way.before:
            self._require_room(path[-1])
        return way.route()

    def route_into_reach(self, target: str, reach: int) -> Route | None:
        """To the cheapest free square from which they could strike the target; None if there is no way to one."""
        if (target, reach) not in self._routes:
            # Wherever there is a line, there is a way between the walls.
            if self.walker.is_walled_off(self.board.box(target).corner):
                return None
            own, theirs, ground = self.board.box(self.character), self.board.box(target), self.board.ground
            free = filter(self.walker.can_stop, theirs.corners_within(1 + reach, own.size))
            goals = {one for one in free if steps_between(own.at(one), theirs) and ground.has_line(own.at(one), theirs)}
            self._routes[target, reach] = self._search(goals)
        return self._routes[target, reach]

    def as_far_as(self, route: Route, squares: float) -> Route:
        return route if route.cost <= squares else self.walker.as_far_as(route, squares)

    @property
    def _name(self) -> str:
        return self.play.name_of(self.character)

    def _require_room(self, square: Square) -> None:
        require_on_map(self.board, square)
        box = self.board.box(self.character)
        if square.point == box.corner:
            raise Illegal("cannot_move", Phrase("{who} is already on {square}.", who=self._name, square=square.label))
        if not self.board.ground.is_open(Box(*square.point)):
            raise Illegal("cannot_move", Phrase("{square} is a wall.", square=square.label))
        if not self.board.ground.is_open(box.at(square.point)):
            raise Illegal("cannot_move", Phrase("{who} does not fit on {square}.", who=self._name, square=square.label))
        if not self.walker.can_stop(square.point):
            raise Illegal("cannot_move", Phrase("Somebody stands on {square}.", square=square.label))

    def _search(self, goals: Collection[Point]) -> Route | None:
        if self.play.squares_searched > MAX_SQUARES_SEARCHED:
            raise Overrun(
                Phrase(
                    "One command may search at most {most:,} squares for paths. Move fewer at once.",
                    most=MAX_SQUARES_SEARCHED,
                )
            )
        before, route = self.walker.searched, self.walker.route_to(goals)
        self.play.squares_searched += self.walker.searched - before + len(goals)
        return route


def walker_of(
    play: Play,
    board: Board,
    character: str,
    threats: Sequence[str] = (),
    ignores: Sequence[TerrainKind] = (),
    *,
    passes_foes: bool = False,
) -> Walker:
    blocking: list[Box] = []
    passable: list[Box] = []
    for side, boxes in board.standing.items():
        lets_by = passes_foes or (side is not None and side == board.places[character].side)
        (passable if lets_by else blocking).extend([box for one, box in boxes.items() if one != character])
    feared, underfoot = [board.box(one) for one in threats], board.ground.without(*ignores) if ignores else None
    return Walker(board.ground, board.box(character), blocking, passable, feared, underfoot, play.context.watch)


def travel(play: Play, board: Board, piece: str, path: Sequence[Point], squares: float) -> None:
    if path:
        start, steps = Square.of(board.box(piece).corner), tuple(map(Square.of, path))
        play.emit(PieceMoved(encounter=board.encounter.id, piece=piece, start=start, path=steps, squares=squares))


def come_to_a_stop(play: Play, piece: str) -> None:
    """A move may end on somebody hidden, and only the GM is told."""
    if board := board_of(play.state, piece):
        box = board.box(piece)
        for one in board.map.pieces:
            other = play.state.piece(one)
            if other and other.hidden and one != piece and not steps_between(box, board.box(one)):
                play.note("stepped_on", one)

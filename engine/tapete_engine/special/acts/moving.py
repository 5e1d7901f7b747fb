"""Crossing a map for action points (M7, M10)."""

from math import ceil, inf

from tapete_engine.base.phrase import Phrase
from tapete_engine.geometry.paths import Route
from tapete_engine.special.lookup import ordered_fight_of, sheet_of
from tapete_engine.special.turns.points import agreed_cost, require_points, spend_points
from tapete_engine.table.actions import Steps
from tapete_engine.table.map.board import Board
from tapete_engine.table.map.moving import Mover, Stride, come_to_a_stop, travel
from tapete_engine.table.play import Play


class SpecialMover(Mover):
    def __init__(self, play: Play, board: Board, character: str, points: int | None = None, kept: int = 0) -> None:
        """`points` is what the move is declared to cost, and `kept` what an attack after it will."""
        super().__init__(play, board, character)
        self.sheet, self._points, self._kept = sheet_of(play, character), points, kept

    def squares_left(self) -> float:
        """With no turn order, no points are counted."""
        require_points(self.play, self.sheet, 0)
        return inf if self._points_left is None else self._points_left * self.play.rules.squares_per_action_point

    @property
    def _points_left(self) -> int | None:
        fight = ordered_fight_of(self.play, self.character)
        return (fight.action_points or 0) if fight and fight.current == self.character else None

    def action_points(self, squares: float) -> int | None:
        return None if self._points_left is None else ceil(squares / self.play.rules.squares_per_action_point)

    def go(self, route: Route) -> Steps:
        play, left = self.play, self.squares_left()
        if route.cost > left and self._points is None:
            too_far = Phrase(
                "That is {distance:g} squares away, and {who} has {left:g} of movement left.",
                distance=route.cost,
                who=self.sheet.label,
                left=left,
            )
            play.refuse_unless_forced("cannot_move", too_far)
        travel(play, self.board, self.character, route.path, route.cost)
        spend_points(
            play, self.sheet, agreed_cost(play, ceil(route.cost / play.rules.squares_per_action_point), self._points)
        )
        come_to_a_stop(play, self.character)
        return ()

    def stride(self) -> Stride:
        squares = self.squares_left() - self._kept * self.play.rules.squares_per_action_point
        return Stride(squares, squares)

    def close_in(self, route: Route) -> tuple[Steps, bool]:
        arrives = route.cost <= self.stride().sure
        return self.go(self.as_far_as(route, self.squares_left())), arrives

    def suppose_arrival(self, route: Route) -> None:
        travel(self.play, self.board, self.character, route.path, route.cost)

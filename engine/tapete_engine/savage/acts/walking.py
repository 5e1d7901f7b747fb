"""Crossing a map square by square, with the free attacks that it draws (M8 to M10)."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal
from zlib import crc32

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Refusal
from tapete_engine.geometry.ground import TerrainKind
from tapete_engine.geometry.paths import Route, Way
from tapete_engine.geometry.squares import Point, steps_between
from tapete_engine.model.map import Square
from tapete_engine.model.savage.sheet import MoveMode, SavageSheet
from tapete_engine.savage.acts.movement import (
    MoveManner,
    begin_running,
    may_run_and_act,
    movement_left,
    pay_for_moving,
    roll_running,
    stand,
    standing_cost,
)
from tapete_engine.savage.attack.free import FreeAttack, is_ready
from tapete_engine.savage.economy import first_time_this_turn, turn_of, update_turn
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.scene import longest_reach
from tapete_engine.savage.stats import running_die, squares_run
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.map.board import Board, board_of
from tapete_engine.table.map.moving import Mover, Stride, come_to_a_stop, travel
from tapete_engine.table.play import Play

_ON_FOOT = MoveManner()
_IGNORED: dict[MoveMode, tuple[TerrainKind, ...]] = {
    "swimming": ("rough",),
    "flying": ("rough", "wall"),
    "burrowing": ("rough", "wall"),
    "climbing": ("rough", "wall"),
}


def _mark(what: Literal["parted", "slipped", "met"], foe: str) -> str:
    """For what happens once a turn between the mover and a foe. All can read it, and the foe may yet be hidden."""
    return f"{what}:{crc32(foe.encode()):x}"


class SavageMover(Mover):
    def __init__(
        self, play: Play, board: Board, character: str, actions: int | None = None, manner: MoveManner = _ON_FOOT
    ) -> None:
        """`actions` is how many the turn is declared to have."""
        super().__init__(play, board, character)
        self.sheet, self.actions, self.manner = sheet_of(play, character), actions, manner
        self.ignores = _IGNORED[manner.mode] if manner.mode else ()
        self.passes_foes = manner.mode in ("flying", "burrowing")
        effects = effects_of(play.state, self.sheet)
        if effects.perk("intangible") or effects.perk("crosses_solids"):
            self.ignores, self.passes_foes = _IGNORED["flying"], True
        elif effects.perk("ignores_rough_ground"):
            self.ignores = self.ignores or ("rough",)
        self.ran = False
        """It took a run, or supposed one."""
        turn = turn_of(play, character)
        self._marks = {*play.action.marks, *(turn.once_only if turn else ())}

    @cached_property
    def _ready_foes(self) -> list[SavageSheet]:
        """The hidden neither give a free attack nor draw one (M13)."""
        play, board = self.play, self.board
        foes = (one for one in board.map.pieces if board.are_foes(one, self.character) and board.stands(one))
        sheets = (sheet_of(play, one) for one in sorted(foes) if one in play.state.characters)
        return [] if self.sheet.hidden else [one for one in sheets if is_ready(play, one)]

    @cached_property
    def threats(self) -> Sequence[str]:
        """Each strikes once a turn (M9)."""
        return [one.id for one in self._ready_foes if not self._marks or _mark("parted", one.id) not in self._marks]

    @cached_property
    def _first_strikers(self) -> dict[str, int]:
        """By id, the reach of each foe who would strike as the mover came into it."""
        ready = (one for one in self._ready_foes if is_ready(self.play, one, "first_strikes"))
        return {one.id: longest_reach(self.play.state, one) for one in ready if _mark("met", one.id) not in self._marks}

    def met_by(self, before: Point, after: Point) -> list[str]:
        """Those whose First Strike this step sets off."""
        box, board = self.board.box(self.character), self.board

        def reaches(foe: str, square: Point) -> bool:
            theirs, ours = board.box(foe), box.at(square)
            return steps_between(theirs, ours) <= 1 + self._first_strikers[foe] and board.ground.has_line(theirs, ours)

        return [foe for foe in self._first_strikers if reaches(foe, after) and not reaches(foe, before)]

    def _spared_by(self, foes: list[str]) -> list[str]:
        """Those of them who lose their free attack to Extraction."""
        slipped = sum(mark.startswith("slipped:") for mark in self._marks)
        left = max(0, effects_of(self.play.state, self.sheet).perk("slips_past") - slipped)
        return sorted(foes, key=lambda one: one not in self.manner.slips_past)[:left]

    def free_attacks(self, way: Route | Way) -> tuple[str, ...]:
        foes = self.provoked_by(way) if way.provoked else []
        spared = self._spared_by(foes) if foes else ()
        return tuple(one for one in foes if one not in spared)

    def squares_left(self) -> float:
        return round(movement_left(self.play, self.sheet, self.manner.mode) / self._square_cost, 3)

    @cached_property
    def _square_cost(self) -> int:
        return self.manner.square_cost(self.play, self.sheet)

    def go(self, route: Route) -> Steps:
        left = self.squares_left()
        too_far = Phrase(
            "That is {distance:g} squares away, and {who} has {left:g} of movement left.",
            distance=route.cost,
            who=self.sheet.label,
            left=left,
        )
        self.play.require(route.cost <= left, "cannot_move", too_far)
        return self._walk(route)

    @cached_property
    def _standing_up(self) -> int:
        """What an approach spends on getting up first; 0 for whoever is up, or has too little movement left (M10)."""
        cost = standing_cost(self.play, self.sheet) if self.sheet.has("prone") else 0
        return cost if cost and cost <= movement_left(self.play, self.sheet) else 0

    def _set_off(self) -> Stride:
        stride = self.stride()
        if self._standing_up:
            stand(self.play, self.sheet)
        return stride

    def stride(self) -> Stride:
        left = round(self.squares_left() - self._standing_up / self._square_cost, 3)
        die = running_die(self.play.state, self.sheet)
        may_run = may_run_and_act(self.play, self.sheet, self.actions)
        return Stride(left, self._with_run(left, die.sides) if may_run else left)

    def _with_run(self, left: float, face: int) -> float:
        return round(left + squares_run(self.play.state, self.sheet, face) / self._square_cost, 3)

    def suppose_running(self) -> Sequence[float]:
        try:
            left = self.squares_left()
            begin_running(self.play, self.sheet, self.actions)
        except Refusal:
            return ()
        return [self._with_run(left, face + 1) for face in range(running_die(self.play.state, self.sheet).sides)]

    def close_in(self, route: Route) -> tuple[Steps, bool]:
        left, at_best = self._set_off()
        if left < route.cost and left < at_best:
            run = roll_running(self.play, self.sheet, begin_running(self.play, self.sheet, self.actions))
            left = round(left + run / self._square_cost, 3)
            self.ran = True
        return self._walk(self.as_far_as(route, left)), route.cost <= left

    def suppose_arrival(self, route: Route) -> None:
        left, at_best = self._set_off()
        if left < route.cost and left < at_best:
            turn = begin_running(self.play, self.sheet, self.actions)
            update_turn(self.play, self.character, **dict(turn.but(run=0)))
            self.ran = True
        self.take(route.path, route.cost)

    def take(self, path: Sequence[Point], squares: float) -> None:
        travel(self.play, self.board, self.character, path, squares)
        if turn := turn_of(self.play, self.character):
            update_turn(
                self.play, self.character, squares_moved=round(turn.squares_moved + squares * self._square_cost, 3)
            )

    def _walk(self, route: Route) -> Steps:
        foes = self.provoked_by(route)
        for foe in foes:
            self.play.require_free(sheet_of(self.play, foe))
        start, path = Square.of(self.board.box(self.character).corner), tuple(map(Square.of, route.path))
        if path:
            pay_for_moving(self.play, self.sheet)
        self.manner.surface_or_dive(self.play, self.sheet)
        spared = tuple(self._spared_by(foes))
        return (
            (
                Walk(
                    character=self.character,
                    start=start,
                    path=path,
                    costs=route.costs,
                    spared=spared,
                    manner=self.manner,
                ),
            )
            if path
            else ()
        )


class Walk(Step, tag="walk"):
    """What is left of a move. It stops for good if the mover is felled, held or put elsewhere, or the way closes."""

    character: Id
    start: Square
    path: tuple[Square, ...]
    costs: tuple[float, ...]
    """The movement spent on reaching each square of the path."""
    manner: MoveManner
    spared: tuple[Id, ...] = ()
    """The foes who lose their free attack."""

    def run(self, play: Play) -> Steps:
        board, sheet = board_of(play.state, self.character), sheet_of(play, self.character)
        if board is None or self.character in board.riders or board.box(self.character).corner != self.start.point:
            return ()
        if effects_of(play.state, sheet).barred_by("move", "free_action"):
            return ()
        mover, way, last_free = SavageMover(play, board, self.character, manner=self.manner), Way(self.start.point), 0
        for taken, square in enumerate(self.path):
            if (onward := mover.walker.step(way, square.point)) is None:
                break
            if foes := mover.provoked_by(onward):
                rest = self._advance(mover, taken)
                return (*self._parting_blows(play, foes), rest)
            if foes := mover.met_by(way.square, onward.square):
                rest = self._advance(mover, taken + 1)
                return (*self._first_strikes(play, foes), rest)
            way = onward
            last_free = taken + 1 if mover.walker.can_stop(square.point) else last_free
        self._advance(mover, last_free)
        come_to_a_stop(play, self.character)
        return ()

    def holds(self) -> Iterable[str]:
        return (self.character,)

    def _advance(self, mover: SavageMover, steps: int) -> "Walk":
        if not steps:
            return self
        spent = self.costs[steps - 1]
        mover.take([square.point for square in self.path[:steps]], spent)
        costs = tuple(round(cost - spent, 3) for cost in self.costs[steps:])
        return self.but(start=self.path[steps - 1], path=self.path[steps:], costs=costs)

    def _parting_blows(self, play: Play, foes: list[str]) -> Steps:
        for foe in foes:
            self._note(play, _mark("parted", foe))
            if foe in self.spared:
                self._note(play, _mark("slipped", foe))
        return tuple(
            FreeAttack(character=foe, target=self.character, gang=()) for foe in foes if foe not in self.spared
        )

    def _first_strikes(self, play: Play, foes: list[str]) -> Steps:
        for foe in foes:
            self._note(play, _mark("met", foe))
        return tuple(FreeAttack(character=foe, target=self.character, gang=(), perk="first_strikes") for foe in foes)

    def _note(self, play: Play, mark: str) -> None:
        """On the action too, for a mover who has no turn on record."""
        play.first_time(mark)
        first_time_this_turn(play, self.character, mark)

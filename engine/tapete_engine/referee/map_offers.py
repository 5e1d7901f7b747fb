"""How a map changes what the agenda offers, and the squares that a character can get to."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from typing import Annotated

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.refusal import Refusal
from tapete_engine.geometry.paths import Way
from tapete_engine.geometry.squares import measure, offset
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.referee.approach import Assault
from tapete_engine.referee.commands.verbs import ResolveAttack
from tapete_engine.savage.acts.walking import SavageMover
from tapete_engine.savage.attack.weapons import weapons_in_reach
from tapete_engine.savage.scene import reach_of
from tapete_engine.special.acts.moving import SpecialMover
from tapete_engine.table.map.board import Board, board_of
from tapete_engine.table.map.moving import Mover
from tapete_engine.table.play import Play
from tapete_engine.table.ruleset import Candidate

MAX_SQUARES_OFFERED = 24
# The dearest single step: a second diagonal, into rough ground.
_DEAREST_STEP = 4


class Destination(Guarded):
    """A square that a `move` can end on now."""

    x: Annotated[int, Public()]
    """Its column."""
    y: Annotated[int, Public()]
    """Its row."""
    squares: Annotated[float, Public()]
    """The movement that it costs."""
    free_attacks: Annotated[tuple[str, ...], Mention()]
    """The ids of the foes who would get one on the way (M9)."""
    action_points: Annotated[int | None, Public()]
    """Special: what the move costs (M7). Null where none are counted."""


def mover_of(play: Play, board: Board, character: str) -> Mover:
    return (SavageMover if play.state.system == "savage" else SpecialMover)(play, board, character)


def _ways_open(mover: Mover, most: float) -> Iterator[Way]:
    """The cheapest first; none for one who cannot move now."""
    is_held = mover.play.is_held
    try:
        ways = () if is_held(mover.character) else mover.walker.stops_within(min(most, mover.squares_left()))
    except Refusal:
        ways = ()
    return (way for way in ways if way.before and not any(map(is_held, mover.provoked_by(way))))


def destinations(play: Play, character: str) -> tuple[Destination, ...]:
    if (board := board_of(play.state, character)) is None:
        return ()
    mover = mover_of(play, board, character)
    return tuple(
        Destination.unchecked(
            x=way.square[0],
            y=way.square[1],
            squares=way.cost,
            free_attacks=mover.free_attacks(way),
            action_points=mover.action_points(way.cost),
        )
        for way in _ways_open(mover, MAX_SQUARES_OFFERED)
    )


def _longest_passed(limits: list[int], length: float) -> int | None:
    passed = bisect_left(limits, length)
    return limits[passed - 1] if passed else None


class Viewpoint:
    """One character's place on their map."""

    def __init__(self, play: Play, board: Board, character: str) -> None:
        self._play, self._board, self._character = play, board, character
        self._towards: dict[str, Hashable] = {}
        self._single_target: set[str] = set()
        steps, ranges = {1}, set[int]()
        if isinstance(sheet := play.state.characters[character], SavageSheet):
            for weapon, _ in weapons_in_reach(play, sheet):
                if not weapon.area:
                    self._single_target.add(weapon.id)
                steps.add(1 + reach_of(play.state, sheet, weapon))
                ranges.update(weapon.range[2:] if weapon.range else ())
        self._steps, self._ranges = sorted(steps), sorted(ranges)
        self.alike = any(board.are_foes(character, one) for one in board.around(character))
        """All that a refusal reads of where they stand, whoever the target is."""

    def nearest_first(self, characters: list[str]) -> list[str]:
        """Foes who are up come before the rest."""
        foes = self._board.foes_of(self._character)
        return list(dict.fromkeys((*foes, *characters)))

    def towards(self, piece: str) -> Hashable:
        """All that a refusal reads of where a target stands: the line, and which reaches and ranges it is beyond."""
        board, character = self._board, self._character
        if piece in board and piece not in self._towards:
            apart = offset(board.box(character), board.box(piece))
            self._towards[piece] = (
                board.has_line(character, piece),
                _longest_passed(self._steps, max(apart)),
                _longest_passed(self._ranges, measure(*apart, board.ground.diagonals)),
            )
        return self._towards.get(piece)

    def fitted(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        """Areas are aimed at the nearest foe's square, and moves name one."""
        alike: Hashable = None
        for candidate in candidates:
            if candidate.route == "resolve-attack":
                yield from self._attack(candidate)
            elif candidate.request.get("action") == "engulf":
                yield Candidate("actions", candidate.request)
            elif candidate.request.get("action") == "move":
                # The square is known to be within reach, so only the mover can be refused.
                alike = candidate.alike
            elif candidate.request.get("action") != "leave_melee":
                yield candidate
        if way := next(_ways_open(mover_of(self._play, self._board, self._character), _DEAREST_STEP), None):
            move = {"action": "move", "character": self._character, "to": {"x": way.square[0], "y": way.square[1]}}
            yield Candidate("actions", move, alike=alike)

    def _attack(self, candidate: Candidate) -> Iterator[Candidate]:
        if candidate.request.get("weapon") in self._single_target:
            yield candidate
            return
        with suppress(Refusal):
            assault = Assault(self._play, self._board, ResolveAttack.model_validate(candidate.request))
            if not assault.arm.area:
                yield candidate
            elif foe := next(assault.likeliest_foes(), None):
                x, y = self._board.box(foe).corner
                yield Candidate("resolve-attack", {**candidate.request, "at": {"x": x, "y": y}})

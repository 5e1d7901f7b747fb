"""How a map changes what the agenda offers, and the squares that a character can get to."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from typing import Annotated

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.refusal import Refusal
from tapete_engine.geometry.squares import steps_between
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


def _mover(play: Play, board: Board, character: str) -> Mover:
    return (SavageMover if play.state.system == "savage" else SpecialMover)(play, board, character)


def destinations(play: Play, character: str, most: float = MAX_SQUARES_OFFERED) -> tuple[Destination, ...]:
    """The cheapest first; none for one who is on no map, or cannot move now."""
    if (board := board_of(play.state, character)) is None or play.is_held(character):
        return ()
    mover = _mover(play, board, character)
    try:
        ways = mover.walker.within(min(most, mover.squares_left())).values()
    except Refusal:
        return ()
    return tuple(
        Destination.unchecked(
            x=way.square[0],
            y=way.square[1],
            squares=way.cost,
            free_attacks=mover.free_attacks(way),
            action_points=mover.action_points(way.cost),
        )
        for way in ways
        if way.before and not any(map(play.is_held, mover.provoked_by(way)))
    )


class Viewpoint:
    """One character's place on their map."""

    def __init__(self, play: Play, board: Board, character: str) -> None:
        self._play, self._board, self._character = play, board, character
        self._towards: dict[str, Hashable] = {}
        self._steps = {1}
        self._ranges: set[int] = set()
        if isinstance(sheet := play.state.characters[character], SavageSheet):
            for weapon, _ in weapons_in_reach(play, sheet):
                self._steps.add(1 + reach_of(play.state, sheet, weapon))
                self._ranges.update(weapon.range[2:] if weapon.range else ())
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
            ours, theirs = board.box(character), board.box(piece)
            steps, distance = steps_between(ours, theirs), board.ground.distance(ours, theirs)
            reaches = frozenset([one for one in self._steps if steps > one])
            ranges = frozenset([one for one in self._ranges if distance > one])
            self._towards[piece] = board.ground.has_line(ours, theirs), reaches, ranges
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
        near = destinations(self._play, self._character, 1) or destinations(self._play, self._character, _DEAREST_STEP)
        for one in near[:1]:
            move = {"action": "move", "character": self._character, "to": {"x": one.x, "y": one.y}}
            yield Candidate("actions", move, alike=alike)

    def _attack(self, candidate: Candidate) -> Iterator[Candidate]:
        with suppress(Refusal):
            assault = Assault(self._play, self._board, ResolveAttack.model_validate(candidate.request))
            if not assault.arm.area:
                yield candidate
            elif foe := next(assault.likeliest_foes(), None):
                x, y = self._board.box(foe).corner
                yield Candidate("resolve-attack", {**candidate.request, "at": {"x": x, "y": y}})

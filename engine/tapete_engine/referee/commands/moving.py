"""The action `move`: so many squares, or on a map to a square."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Distance
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.model.map import Square
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.rulesets import refuse_other_games_fields
from tapete_engine.savage.acts import movement
from tapete_engine.savage.acts.movement import MoveManner
from tapete_engine.savage.acts.walking import SavageMover
from tapete_engine.savage.lookup import savage
from tapete_engine.special.acts.moving import SpecialMover
from tapete_engine.special.turns.points import Priced
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import CharacterAct
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.moving import Mover
from tapete_engine.table.map.scene import require_board
from tapete_engine.table.play import Play

MAX_PATH = 400


class Move(MoveManner, Priced, CharacterAct, tag="move"):
    """Give one of `squares`, `to` and `path`.

    Savage: free, up to Pace, and split around actions at will (S17). Special: on a map, for action points (M7).
    """

    action: Literal["move"]
    squares: Distance | None = None
    """Savage, with no map: how far. More than is left of the turn's movement is refused."""
    to: Square | None = None
    """On a map: where to. The referee takes the cheapest path, and of those the safest (M8)."""
    path: Annotated[tuple[Square, ...], Field(min_length=1, max_length=MAX_PATH)] | None = None
    """On a map: every square on the way, each next to the one before. It may begin with the character's own."""

    @model_validator(mode="after")
    def _goes_one_way(self) -> Self:
        if [self.squares, self.to, self.path].count(None) != 2:
            raise ValueError(Phrase("a move gives one of `squares`, `to` and `path`"))
        return self

    @property
    def manner(self) -> MoveManner:
        """Without the rest of the request, to be stored with a move that pauses."""
        return MoveManner.unchecked(**{name: getattr(self, name) for name in MoveManner.model_fields})

    def begin(self, play: Play) -> Steps:
        sheet = play.find_actor(self.character)
        own, other = (Priced, MoveManner) if isinstance(sheet, SpecialSheet) else (MoveManner, Priced)
        refuse_other_games_fields(self, own, other, sheet.system)
        if self.squares is not None:
            if board_of(play.state, sheet.id):
                raise Malformed("invalid_request", Phrase("On a map, a move gives `to` or `path`."))
            return movement.move(play, savage(sheet), self.squares, self)
        board = require_board(play, sheet.id)
        is_special = isinstance(sheet, SpecialSheet)
        mover: Mover = (
            SpecialMover(play, board, sheet.id, self.action_points)
            if is_special
            else SavageMover(play, board, sheet.id, manner=self.manner)
        )
        mover.squares_left()
        steps = mover.go(mover.route_to(self.to) if self.to else mover.route_along(self.path or ()))
        return (*self.jump_roll(play, savage(sheet)), *steps) if self.jump else steps

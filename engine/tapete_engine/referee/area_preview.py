"""Where a template would lie on the map, and whom it would catch, before anything is thrown (T16, M11)."""

from typing import Annotated, Self

from pydantic import model_validator

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.phrase import Phrase
from tapete_engine.geometry.squares import Box
from tapete_engine.geometry.templates import Shape
from tapete_engine.model.map import Square
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.attack_request import AttackOptions
from tapete_engine.savage.attack.spots import template_of
from tapete_engine.savage.attack.weapons import find_weapon
from tapete_engine.special.attack.scene import is_within_the_cone, require_wide_fire
from tapete_engine.special.gear import attack_weapon
from tapete_engine.table.map.scene import laid_area, require_board
from tapete_engine.table.play import Play


class AreaQuestion(Frozen):
    """A template to try on the map."""

    character: Id
    """Who would throw or fire it."""
    at: Square
    """A blast's middle, or what any other shape points at."""
    template: Shape | None = None
    """`spray` is the special game's cone. By default, what the `weapon` would cover."""
    weapon: Id | None = None
    """As in an attack. Only the character's own seat may ask by weapon."""
    options: AttackOptions = AttackOptions()
    """The attack's. Only `suppress` changes the shape."""

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if self.template and self.weapon:
            raise ValueError(Phrase("give `template` or `weapon`, not both"))
        return self


class AreaPreview(Guarded):
    """A template as it would lie. Its range is not checked: the odds do that."""

    template: Annotated[Shape, Public()]
    """Its shape."""
    squares: Annotated[tuple[Square, ...], Public()]
    """Those that it holds and no wall shields, row by row."""
    caught: Annotated[tuple[str, ...], Mention()]
    """The ids of the pieces under it that this seat knows of, the nearest to its origin first."""


def preview(play: Play, asked: AreaQuestion) -> AreaPreview:
    play.find(asked.character)
    board, shape = require_board(play, asked.character), asked.template or _shape_of_attack(play, asked)
    area = laid_area(play, board, asked.character, shape, asked.at)

    def is_reached(box: Box) -> bool:
        is_limited = shape == "spray" and play.state.system == "special"
        return not is_limited or is_within_the_cone(play, board.ground.distance(area.source, box))

    return AreaPreview(
        template=shape,
        squares=tuple(Square.of(one) for one in area.squares(board.ground) if is_reached(Box(*one))),
        caught=tuple(one for one in board.under(area) if is_reached(board.box(one))),
    )


def _shape_of_attack(play: Play, asked: AreaQuestion) -> Shape:
    sheet = play.find_own(asked.character)
    if isinstance(sheet, SpecialSheet):
        require_wide_fire(play, attack_weapon(sheet, asked.weapon, play.rules))
        return "spray"
    weapon = find_weapon(play, sheet, asked.weapon).weapon
    return "medium" if asked.options.suppress else template_of(play, weapon)

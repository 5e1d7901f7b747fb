"""How each target stands towards the attacker. The request or the map says; no rule asks which (M3 to M7, M11)."""

from bisect import bisect_left
from collections.abc import Sequence

from tapete_engine.base.phrase import Phrase
from tapete_engine.geometry.squares import steps_between
from tapete_engine.model.map import Square
from tapete_engine.model.special.gear import SpecialWeapon
from tapete_engine.model.special.tags import BANDS, Band
from tapete_engine.special.attack.damage import thirds_reaching
from tapete_engine.special.requests import SpecialScene
from tapete_engine.table.map.board import Board, board_of
from tapete_engine.table.map.scene import (
    given_in,
    laid_area,
    overrule,
    require_board,
    require_line,
    require_within,
    shared_board,
)
from tapete_engine.table.play import Play

Targets = Sequence[tuple[str, SpecialScene]]


def _band(play: Play, distance: float) -> Band:
    return BANDS[bisect_left(play.rules.band_squares, distance)]


def _measured(play: Play, board: Board, attacker: str, target: str) -> SpecialScene:
    return SpecialScene(band=_band(play, board.distance(attacker, target)))


def scenes_of(play: Play, attacker: str, weapon: SpecialWeapon, targets: Targets, *, area: bool) -> Targets:
    """It refuses whoever is out of reach, or behind a wall."""
    if area and board_of(play.state, attacker):
        overrule(play, attacker, None, ("targets",))
    return [(target, _scene_of(play, attacker, weapon, target, stated, area=area)) for target, stated in targets]


def _scene_of(
    play: Play, attacker: str, weapon: SpecialWeapon, target: str, stated: SpecialScene, *, area: bool
) -> SpecialScene:
    given = given_in(stated, "band", "distance")
    if (board := shared_board(play, attacker, target, measured=bool(given))) is None:
        return stated
    overrule(play, attacker, target, given)
    if not (weapon.is_ranged or area or given):
        require_within(play, attacker, target, steps_between(board.box(attacker), board.box(target)))
    require_line(play, board, attacker, target)
    return stated if given else _measured(play, board, attacker, target)


def require_wide_fire(play: Play, weapon: SpecialWeapon) -> None:
    fires_wide = any(map(weapon.tag, ("area", "auto", "volley")))
    play.require(
        fires_wide, "not_applicable", Phrase("{weapon} is no area weapon; give `targets`.", weapon=weapon.label)
    )


def is_within_the_cone(play: Play, distance: float) -> bool:
    """Whether any of the damage gets that far."""
    return bool(thirds_reaching(_band(play, distance), play.rules, area=True))


def in_the_cone(play: Play, attacker: str, weapon: SpecialWeapon, at: Square) -> Targets:
    """Everyone whom any of the damage would reach, hidden or not (F18)."""
    require_wide_fire(play, weapon)
    board = require_board(play, attacker)
    caught = board.under(laid_area(play, board, attacker, "spray", at))
    reached = (one for one in caught if is_within_the_cone(play, board.distance(attacker, one)))
    return [(one, _measured(play, board, attacker, one)) for one in reached]

"""Whom an attack is spread over, when one roll is judged against each of them: a sweep, or suppressive fire (T17)."""

from collections.abc import Sequence

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.map import Square
from tapete_engine.savage.attack.modifiers import Attacker
from tapete_engine.savage.attack.targets import Mark, mark_in_scene, mark_target, require_in_range
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.scene import Scene, reach_of
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import laid_area, require_board


def in_reach(by: Attacker) -> list[str]:
    """Those whom a map puts within the weapon's reach."""
    state, actor = by.play.state, by.sheet.id
    board = board_of(state, actor)
    near = board.around(actor, reach_of(state, by.sheet, by.weapon)) if board else []
    return [one for one in near if not effects_of(state, state.characters[one]).perk("out_of_reach")]


def swept(by: Attacker, targets: Sequence[SavageTarget]) -> list[SavageTarget]:
    """Those listed, and on a map everybody else in reach."""
    board, listed = board_of(by.play.state, by.sheet.id), {target.character for target in targets}
    careful = board if by.effects.perk("sweep_spares_allies", by.facts) else None
    others = (one for one in in_reach(by) if not (one in listed or (careful and careful.are_allies(by.sheet.id, one))))
    return [*targets, *(SavageTarget(character=one) for one in others)]


def suppressed(by: Attacker, targets: Sequence[SavageTarget], at: Square | None) -> tuple[Mark, ...]:
    """Range is taken to the centre: the square aimed at, or else the first who is listed."""
    if at:
        return _under_fire(by, at)
    first = mark_target(by, targets[0])
    centred = by._replace(centre=first.distance or 0)
    return (first, *(mark_target(centred, target) for target in targets[1:]))


def _under_fire(by: Attacker, at: Square) -> tuple[Mark, ...]:
    """Those under a medium blast whom the shooter can see, the nearest to its centre first."""
    play, actor = by.play, by.sheet.id
    board = require_board(play, actor)
    area = laid_area(play, board, actor, "medium", at)
    centre = board.ground.distance(area.source, area.origin)
    require_in_range(by, at.label, centre)
    marks = []
    for one in board.under(area):
        standing = one != actor and one in play.state.characters and board.stands(one)
        if standing and (cover := board.cover(actor, one)) is not None:
            play.require_free(sheet := sheet_of(play, one))
            scene = Scene(SavageTarget(distance=centre, cover=cover))
            marks.append(mark_in_scene(by._replace(centre=centre), sheet, None, scene))
    if not marks:
        raise Illegal("not_applicable", Phrase("Nobody is in sight around {square}.", square=at.label))
    return tuple(marks)

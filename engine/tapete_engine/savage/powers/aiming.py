"""A casting that is aimed at a square: whom it catches, and whom it spares."""

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.model.map import Square
from tapete_engine.model.savage.powers.rows import Power
from tapete_engine.savage.attack.modifiers import Attacker
from tapete_engine.savage.attack.spots import Spot, aim_at
from tapete_engine.savage.attack.targets import require_in_range
from tapete_engine.savage.powers.casting import Subject
from tapete_engine.savage.powers.request import CastFields
from tapete_engine.savage.powers.subjects import (
    are_allies,
    subject_at,
)
from tapete_engine.table.map.scene import laid_area, require_board


def those_spared(by: Attacker, request: CastFields, modifiers: tuple[str, ...]) -> tuple[Id, ...]:
    play = by.play
    if "selective" not in modifiers or request.at is None:
        if request.spared:
            raise Malformed("invalid_request", Phrase("`spared` goes with `at` and the modifier `selective`."))
        return ()
    if request.spared is not None:
        return request.spared
    placed = require_board(play, by.sheet.id).places
    return tuple(one for one in placed if one in play.state.characters and are_allies(play, by.sheet.id, one))


def aim_power(
    by: Attacker, power: Power, at: Square, spared: tuple[Id, ...]
) -> tuple[Spot | None, tuple[Subject, ...]]:
    play, sheet = by.play, by.sheet
    if power.template:
        spot, marks = aim_at(by, at)
        caught = (one for one in marks if one.blow.target not in spared and (power.strikes or not one.blow.crew))
        return spot, tuple(subject_at(play, sheet, power, by.facts, one, unwilling=power.hostile) for one in caught)
    if not power.story or power.hostile or not by.weapon.ranged:
        raise Malformed("invalid_request", Phrase("{power} needs `targets`.", power=power.name))
    board = require_board(play, sheet.id)
    area = laid_area(play, board, sheet.id, "small", at)
    require_in_range(by, at.label, board.ground.distance(area.source, area.origin))
    return None, ()

"""Which use an attack makes of a weapon that serves both in melee and at range (E7)."""

from collections.abc import Sequence

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.attack.request import SavageOptions
from tapete_engine.savage.driving.reach import are_apart
from tapete_engine.savage.scene import reach_of
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play


def as_used(
    play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions, targets: Sequence[SavageTarget]
) -> SavageWeapon:
    """Unless the request says, it strikes whoever is within reach, since that uses nothing up."""
    if options.use and not weapon.has_two_uses and (options.use == "melee") == weapon.ranged:
        only = Phrase("{weapon} has no melee use.", weapon=weapon.label)
        raise Illegal(
            "not_applicable", only if weapon.ranged else Phrase("{weapon} has no range.", weapon=weapon.label)
        )
    if not weapon.has_two_uses:
        return weapon
    close = weapon.in_melee
    if options.use:
        return close if options.use == "melee" else weapon
    if options.wild_attack or options.sweep:
        return close
    if not targets or options.is_for_shooting:
        return weapon
    return close if _is_near(play, sheet, targets[0], reach_of(play.state, sheet, close)) else weapon


def _is_near(play: Play, sheet: SavageSheet, target: SavageTarget, reach: int) -> bool:
    piece = target.character or target.vehicle or ""
    if target.distance is not None:
        return target.distance <= 1 + reach
    if (board := board_of(play.state, sheet.id)) and piece in board:
        return board.reaches(sheet.id, piece, reach)
    return not are_apart(play.state, sheet.id, piece)

"""Ranged weapons in a melee, where `melee_hinders_shooting` is set (T23)."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.attack.modifiers import Attacker
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import given_in, overrule


def is_point_blank(by: Attacker, target: object, distance: float | None) -> bool:
    """A shot at an adjacent foe who is up has to beat their Parry."""
    if not by.play.rules.melee_hinders_shooting or not by.weapon.ranged or by.weapon.area or by.group:
        return False
    return isinstance(target, SavageSheet) and not target.is_down and _is_adjacent(distance)


def _is_adjacent(distance: float | None) -> bool:
    """Even measured exactly, a diagonal step is under 2."""
    return distance is not None and distance < 2


def shoot_from_melee(by: Attacker, distances: list[float | None]) -> None:
    """With a foe adjacent only a one-handed weapon will do, and a farther shot leaves its firer Vulnerable."""
    play, sheet, weapon = by.play, by.sheet, by.weapon
    if not play.rules.melee_hinders_shooting or not weapon.ranged or by.group or not _is_engaged(by, distances):
        return
    too_large = Phrase("{who} has a foe too close to use {weapon}.", who=sheet.label, weapon=weapon.label)
    play.require(not weapon.two_handed and not weapon.heavy, "weapon_unusable", too_large)
    if weapon.area or not all(map(_is_adjacent, distances)):
        add_condition(play, sheet.id, "vulnerable", ends="end_of_next_turn")


def _is_engaged(by: Attacker, distances: list[float | None]) -> bool:
    actor = by.sheet.id
    if (board := board_of(by.play.state, actor)) is None:
        return by.options.in_melee or (not by.weapon.area and any(map(_is_adjacent, distances)))
    if given := given_in(by.options, "in_melee"):
        overrule(by.play, actor, None, given)
        return by.options.in_melee
    return actor not in board.riders and any(board.are_foes(actor, one) for one in board.around(actor))

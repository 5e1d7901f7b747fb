"""Equipping, putting away and reloading weapons (S17, S19)."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import UNARMED
from tapete_engine.savage.attack.weapons import Held, change_weapon, draw_for_free, find_weapon
from tapete_engine.savage.economy import begin_free_action, spend_action, spend_whole_turn
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play


def equip(play: Play, sheet: SavageSheet, weapon_id: str, actions: int | None) -> None:
    """Free from a holster, two a turn. An action for a heavy, stowed or dropped weapon."""
    held = find_weapon(play, sheet, weapon_id)
    if held.weapon.state in ("equipped", "destroyed"):
        raise Illegal(
            "not_applicable", Phrase("{weapon} is {state}.", weapon=held.weapon.label, state=held.weapon.state)
        )
    if held.weapon.state == "holstered" and not held.weapon.heavy:
        begin_free_action(play, sheet)
        draw_for_free(play, sheet, held)
    else:
        spend_action(play, sheet, actions, rolls=False)
        change_weapon(play, held, "equipped", state="equipped")


def put_away(play: Play, sheet: SavageSheet, weapon_id: str) -> None:
    change_weapon(play, _let_go(play, sheet, weapon_id), "put_away", state="holstered")


def drop(play: Play, sheet: SavageSheet, weapon_id: str) -> None:
    change_weapon(play, _let_go(play, sheet, weapon_id), "dropped", state="dropped")


def _let_go(play: Play, sheet: SavageSheet, weapon_id: str) -> Held:
    held = find_weapon(play, sheet, weapon_id)
    begin_free_action(play, sheet)
    if held.weapon.state != "equipped" or held.weapon is UNARMED or held.weapon.natural or held.owner is not sheet:
        raise Illegal(
            "not_applicable", Phrase("{who} is not holding {weapon}.", who=sheet.label, weapon=held.weapon.label)
        )
    return held


def reload(play: Play, sheet: SavageSheet, weapon_id: str | None, actions: int | None) -> Steps:
    """Free for a bow or sling, an action for a magazine, the whole turn for a belt or missile."""
    held = find_weapon(play, sheet, weapon_id)
    weapon = held.weapon
    if weapon.ammo is None or weapon.capacity is None:
        raise Illegal("not_applicable", Phrase("{weapon} has no `capacity` to reload to.", weapon=weapon.label))
    play.require(
        weapon.ammo < weapon.capacity, "not_applicable", Phrase("{weapon} is fully loaded.", weapon=weapon.label)
    )
    play.require(
        weapon.state not in ("dropped", "destroyed"),
        "weapon_unusable",
        Phrase("{weapon} is {state}.", weapon=weapon.label, state=weapon.state),
    )
    if weapon.reload == "free":
        begin_free_action(play, sheet)
    elif weapon.reload == "action":
        spend_action(play, sheet, actions, rolls=False)
    else:
        spend_whole_turn(play, sheet)
    change_weapon(play, held, "reloaded", ammo=weapon.capacity)
    return ()

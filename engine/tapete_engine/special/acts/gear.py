"""Equipping, putting away, dropping, using and reloading (F11, F21)."""

from typing import cast

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.formula import parse_formula
from tapete_engine.model.conditions import Condition
from tapete_engine.model.special.gear import Gear, GearState, Item, SpecialWeapon
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.model.special.tags import CONDITION_OF_TAG
from tapete_engine.special import stats
from tapete_engine.special.gear import (
    EQUIP_POINTS,
    change_gear,
    find_gear,
    find_weapon,
    points_to_use,
    require_at_hand,
    take_out,
)
from tapete_engine.special.harm import heal
from tapete_engine.special.lookup import special
from tapete_engine.special.turns.points import agreed_cost, spend_points
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import end_conditions
from tapete_engine.table.gear.ground import sees_numbers
from tapete_engine.table.gear.passing import let_fall
from tapete_engine.table.gear.things import Thing, count_of, how_many, require_state
from tapete_engine.table.map.scene import require_reach
from tapete_engine.table.play import Play


def _find_in(sheet: SpecialSheet, item: str, *states: GearState) -> SpecialWeapon | Item:
    require_state(thing := find_gear(sheet, item), *states)
    return thing


def equip(play: Play, sheet: SpecialSheet, item: str, points: int | None) -> None:
    thing = _find_in(sheet, item, "stowed")
    spend_points(play, sheet, agreed_cost(play, EQUIP_POINTS, points))
    take_out(play, sheet.id, thing)


def put_away(play: Play, sheet: SpecialSheet, item: str, points: int | None) -> None:
    _find_in(sheet, item, "equipped")
    spend_points(play, sheet, agreed_cost(play, 1, points))
    change_gear(play, sheet.id, item, "put_away", state="stowed")


def drop(play: Play, sheet: SpecialSheet, item: str, quantity: int | None, points: int | None) -> None:
    thing = _find_in(sheet, item, "equipped", "stowed")
    spend_points(play, sheet, agreed_cost(play, points_to_use(thing, 0), points))
    let_fall(play, sheet.id, thing, how_many(sheet, thing, quantity) if quantity else count_of(thing))


def require_room(play: Play, sheet: SpecialSheet, thing: Thing) -> None:
    if sheet.max_load is None:
        return
    load = round(stats.load(sheet) + cast(Gear, thing).load, 3)
    too_much = Phrase("{who} cannot carry that much.", who=sheet.label)
    if sees_numbers(play, sheet):
        too_much = Phrase(
            "That would load {who} with {load:g} slots, of {max_load:g}.",
            who=sheet.label,
            load=load,
            max_load=sheet.max_load,
        )
    play.require(load <= sheet.max_load, "overloaded", too_much)


def use_item(play: Play, sheet: SpecialSheet, item_id: str, target: str | None, points: int | None) -> None:
    item = find_gear(sheet, item_id)
    if not isinstance(item, Item):
        raise Illegal("not_applicable", Phrase("{item} is a weapon; use it with `resolve-attack`.", item=item.label))
    patient = special(play.find_free(target)) if target else sheet
    require_reach(play, sheet.id, patient.id)
    require_at_hand(play, item)
    play.require(item.quantity, "not_applicable", Phrase("{who} has no {item} left.", who=sheet.label, item=item.label))
    play.require(not patient.has("dead"), "not_applicable", Phrase("{patient} is dead.", patient=patient.label))
    spend_points(play, sheet, points_to_use(item, agreed_cost(play, item.action_points, points)))
    take_out(play, sheet.id, item)
    change_gear(play, sheet.id, item.id, "used", quantity=max(item.quantity - item.consumable, 0))
    if item.heals:
        heal(play, patient.id, parse_formula(item.heals))
    by_tag = filter(None, (CONDITION_OF_TAG.get(fold(name)) for name in item.cures))
    end_conditions(play, patient.id, *(Condition(name=name).name for name in item.cures), *by_tag)


def reload(play: Play, sheet: SpecialSheet, weapon_id: str | None, points: int | None) -> Steps:
    """One action readies a weapon after a volley, and fills one that has a `capacity`."""
    weapon = find_weapon(sheet, weapon_id)
    ammo = None if weapon.ammo is None else max(weapon.ammo, weapon.capacity or 0)
    if not weapon.needs_reload and ammo == weapon.ammo:
        why = Phrase("is full") if weapon.capacity else Phrase("has no `capacity` to fill")
        raise Illegal(
            "not_applicable", Phrase("{weapon} has not fired a volley, and {why}.", weapon=weapon.label, why=why)
        )
    require_at_hand(play, weapon)
    spend_points(play, sheet, agreed_cost(play, points_to_use(weapon, 1), points))
    take_out(play, sheet.id, weapon)
    change_gear(play, sheet.id, weapon.id, "reloaded", ammo=ammo, needs_reload=False)
    return ()

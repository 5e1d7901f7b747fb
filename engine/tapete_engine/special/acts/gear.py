"""Equipping, putting away, dropping, using and reloading (F11, F21)."""

from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.formula import parse_formula
from tapete_engine.model.conditions import Condition
from tapete_engine.model.special.gear import Gear, GearState, Item
from tapete_engine.model.special.sheet import SpecialSheet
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
from tapete_engine.special.turns.points import SpecialAct, agreed_cost, spend_points
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import end_conditions
from tapete_engine.table.map.scene import require_reach
from tapete_engine.table.play import Play


class _GearAct(SpecialAct):
    item: Id
    """The id of a weapon or an item."""


def _find_in(sheet: SpecialSheet, item: str, *states: GearState) -> Gear:
    thing = find_gear(sheet, item)
    if thing.state not in states:
        wanted = Listing(states, "or")
        raise Illegal(
            "not_applicable",
            Phrase("{thing} is {state}, not {wanted}.", thing=thing.label, state=thing.state, wanted=wanted),
        )
    return thing


def equip(play: Play, sheet: SpecialSheet, item: str, points: int | None) -> None:
    thing = _find_in(sheet, item, "stowed")
    spend_points(play, sheet, agreed_cost(play, EQUIP_POINTS, points))
    take_out(play, sheet.id, thing)


def put_away(play: Play, sheet: SpecialSheet, item: str, points: int | None) -> None:
    _find_in(sheet, item, "equipped")
    spend_points(play, sheet, agreed_cost(play, 1, points))
    change_gear(play, sheet.id, item, "put_away", state="stowed")


def drop(play: Play, sheet: SpecialSheet, item: str, points: int | None) -> None:
    usual = points_to_use(_find_in(sheet, item, "equipped", "stowed"), 0)
    spend_points(play, sheet, agreed_cost(play, usual, points))
    change_gear(play, sheet.id, item, "dropped", state="dropped")


class PickUp(_GearAct, tag="pick_up"):
    """Take a dropped thing back in hand, for 1 action point, if there is room for its load."""

    action: Literal["pick_up"]

    def perform(self, play: Play, sheet: SpecialSheet) -> Steps:
        load = round(stats.load(sheet) + _find_in(sheet, self.item, "dropped").load, 3)
        if sheet.max_load is not None:
            too_much = Phrase(
                "That would load {who} with {load:g} slots, of {max_load:g}.",
                who=sheet.label,
                load=load,
                max_load=sheet.max_load,
            )
            play.require(load <= sheet.max_load, "overloaded", too_much)
        self.pay(play, sheet)
        change_gear(play, sheet.id, self.item, "picked_up", state="equipped")
        return ()


class UseItem(_GearAct, tag="use_item"):
    """Use an item, equipping it first if it is stowed (F11)."""

    action: Literal["use_item"]
    target: Id | None = None
    """Whom it heals or cures; by default, its user."""

    def perform(self, play: Play, sheet: SpecialSheet) -> Steps:
        item = find_gear(sheet, self.item)
        if not isinstance(item, Item):
            raise Illegal(
                "not_applicable", Phrase("{item} is a weapon; use it with `resolve-attack`.", item=item.label)
            )
        patient = special(play.find_free(self.target)) if self.target else sheet
        require_reach(play, sheet.id, patient.id)
        require_at_hand(play, item)
        play.require(
            item.quantity, "not_applicable", Phrase("{who} has no {item} left.", who=sheet.label, item=item.label)
        )
        play.require(not patient.has("dead"), "not_applicable", Phrase("{patient} is dead.", patient=patient.label))
        spend_points(play, sheet, points_to_use(item, agreed_cost(play, item.action_points, self.action_points)))
        take_out(play, sheet.id, item)
        change_gear(play, sheet.id, item.id, "used", quantity=max(item.quantity - item.consumable, 0))
        if item.heals:
            heal(play, patient.id, parse_formula(item.heals))
        end_conditions(play, patient.id, *(Condition(name=name).name for name in item.cures))
        return ()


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

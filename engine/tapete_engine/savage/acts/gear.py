"""Equipping, putting away, dropping, using and reloading (S17, S19, E1, E3)."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.items import SavageItem
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import UNARMED, SavageWeapon
from tapete_engine.savage.attack.weapons import Held, change_weapon, draw_for_free, find_weapon
from tapete_engine.savage.economy import begin_free_action, spend_action, spend_whole_turn
from tapete_engine.savage.upkeep.enchanted_weapons import discard_load
from tapete_engine.table.actions import Steps
from tapete_engine.table.gear.ground import require_spot_in_reach
from tapete_engine.table.gear.passing import let_fall, take_back
from tapete_engine.table.gear.things import change_thing, find_thing, how_many, require_state
from tapete_engine.table.play import Play


def _item(sheet: SavageSheet, item_id: str) -> SavageItem | None:
    return next((item for item in sheet.items if item.id == item_id), None)


def equip(play: Play, sheet: SavageSheet, weapon_id: str, actions: int | None) -> None:
    """Free from a holster, two a turn. An action for a heavy, stowed or dropped weapon, and for any item."""
    if item := _item(sheet, weapon_id):
        require_state(item, "stowed", "dropped")
        _take_in_hand(play, sheet, item, actions)
        return
    held = find_weapon(play, sheet, weapon_id)
    if held.weapon.state in ("equipped", "destroyed"):
        raise Illegal(
            "not_applicable", Phrase("{weapon} is {state}.", weapon=held.weapon.label, state=held.weapon.state)
        )
    if held.weapon.state == "holstered" and not held.weapon.heavy:
        begin_free_action(play, sheet)
        draw_for_free(play, sheet, held)
    elif held.owner is sheet:
        _take_in_hand(play, sheet, held.weapon, actions)
    else:
        spend_action(play, sheet, actions, rolls=False)
        change_weapon(play, held, "equipped", state="equipped")


def _take_in_hand(play: Play, sheet: SavageSheet, thing: SavageWeapon | SavageItem, actions: int | None) -> None:
    spend_action(play, sheet, actions, rolls=False)
    require_spot_in_reach(play, sheet, thing)
    if thing.state == "dropped" and thing.quantity:
        take_back(play, sheet.id, thing, thing.quantity, "equipped")
    else:
        change_thing(play, sheet.id, thing, "equipped", state="equipped")


def put_away(play: Play, sheet: SavageSheet, item_id: str) -> None:
    if item := _item(sheet, item_id):
        require_state(item, "equipped")
        begin_free_action(play, sheet)
        change_thing(play, sheet.id, item, "put_away", state="stowed")
    else:
        change_weapon(play, _let_go(play, sheet, item_id), "put_away", state="holstered")


def drop(play: Play, sheet: SavageSheet, item_id: str, quantity: int | None, actions: int | None) -> None:
    """A weapon must be in hand. An item that is not takes an action to dig out."""
    thing = _item(sheet, item_id) or _let_go(play, sheet, item_id).weapon
    require_state(thing, "equipped", "stowed")
    if thing.state == "stowed":
        spend_action(play, sheet, actions, rolls=False)
    else:
        begin_free_action(play, sheet)
    let_fall(play, sheet.id, thing, how_many(sheet, thing, quantity))


def use_item(play: Play, sheet: SavageSheet, item_id: str, actions: int | None) -> None:
    """What it does is for the table to tell."""
    item = find_thing(sheet, item_id)
    if not isinstance(item, SavageItem):
        raise Illegal("not_applicable", Phrase("{item} is a weapon; use it with `resolve-attack`.", item=item.label))
    left = how_many(sheet, item, None)
    on_the_ground = Phrase("{thing} is on the ground; `pick_up` first.", thing=item.label)
    play.require(item.state != "dropped", "weapon_unusable", on_the_ground)
    spend_action(play, sheet, actions, rolls=False)
    change_thing(play, sheet.id, item, "used", quantity=left - item.consumable)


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
    if held.owner.id == sheet.id:
        discard_load(play, sheet.id, weapon)
    return ()

"""Finding and changing what a character carries (F11)."""

from typing import Any, cast

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.model.special.gear import Gear, Item, SpecialWeapon
from tapete_engine.model.special.settings import SpecialSettings
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.special.lookup import sheet_of
from tapete_engine.table.events.gear import GearReason
from tapete_engine.table.gear.things import change_thing, find_thing, listing
from tapete_engine.table.play import Play

EQUIP_POINTS = 2
UNARMED = "unarmed"
_BARE_HANDS = frozenset((UNARMED, "desarmado", "sin_armas"))
_UNARMED_SKILLS = _BARE_HANDS | {"pelea", "pelear"}


def find_weapon(sheet: SpecialSheet, weapon_id: str | None) -> SpecialWeapon:
    if weapon_id is None and len(sheet.weapons) == 1:
        return sheet.weapons[0]
    if weapon := sheet.weapon(weapon_id):
        return weapon
    problem = (
        Phrase("{who} has no weapon {weapon!r}", who=sheet.label, weapon=weapon_id)
        if weapon_id
        else Phrase("Name the `weapon`")
    )
    raise Malformed(
        "unknown_weapon", Phrase("{problem}; the sheet has {things}.", problem=problem, things=listing(sheet.weapons))
    )


def attack_weapon(sheet: SpecialSheet, weapon_id: str | None, rules: SpecialSettings) -> SpecialWeapon:
    """Everybody can attack `unarmed`, unless a weapon of theirs has that id (F13)."""
    bare_handed = (
        not sheet.weapons if weapon_id is None else fold(weapon_id) in _BARE_HANDS and not sheet.weapon(weapon_id)
    )
    if not bare_handed:
        return find_weapon(sheet, weapon_id)
    skill = next((one for one in sheet.skills if fold(one) in _UNARMED_SKILLS), UNARMED)
    return SpecialWeapon(id=UNARMED, damage=rules.unarmed_damage, skill=skill, bands=("close",))


def find_gear(sheet: SpecialSheet, item_id: str) -> SpecialWeapon | Item:
    return cast(SpecialWeapon | Item, find_thing(sheet, item_id))


def require_at_hand(play: Play, thing: Gear) -> None:
    play.require(
        thing.state != "dropped",
        "weapon_unusable",
        Phrase("{thing} is on the ground; `pick_up` first.", thing=thing.label),
    )


def points_to_use(thing: Gear, action: int) -> int:
    """Using a stowed thing equips it first."""
    return action + (EQUIP_POINTS if thing.state == "stowed" else 0)


def take_out(play: Play, character: str, thing: Gear) -> None:
    if thing.state != "equipped":
        change_gear(play, character, thing.id, "equipped", state="equipped")


def change_gear(play: Play, character: str, item_id: str, reason: GearReason, **changes: Any) -> None:
    """It does nothing if the GM took the thing off the sheet while an action waited."""
    for thing in sheet_of(play, character).gear:
        if thing.id == item_id:
            change_thing(play, character, thing, reason, **changes)


def spend_ammo(play: Play, character: str, weapon_id: str, amount: int = 1) -> None:
    weapon = sheet_of(play, character).weapon(weapon_id)
    if amount and weapon and weapon.ammo:
        change_gear(play, character, weapon_id, "ammo_spent", ammo=max(weapon.ammo - amount, 0))


def disarm(play: Play, character: str) -> None:
    """They drop the weapon that they just used, or else the first that is equipped."""
    sheet = sheet_of(play, character)
    held = [weapon.id for weapon in sheet.weapons if weapon.state == "equipped"]
    if held:
        lost = sheet.last_weapon if sheet.last_weapon in held else held[0]
        change_gear(play, character, lost, "disarmed", state="dropped")

"""Picking a weapon, checking that it can be used, and paying for the shot (S17, S19, S31, S45)."""

from typing import NamedTuple

from tapete_engine.base.phrase import Listing, Named, Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.model.savage.weapon import UNARMED, SavageWeapon
from tapete_engine.savage.body import natural_weapons
from tapete_engine.savage.driving.handling import change_vehicle
from tapete_engine.savage.economy import turn_of, update_turn
from tapete_engine.savage.lookup import vehicle_under
from tapete_engine.savage.stats import usable_arms
from tapete_engine.savage.upkeep.enchanted_weapons import spend_load
from tapete_engine.table.events.gear import GearReason
from tapete_engine.table.gear.things import change_thing
from tapete_engine.table.play import Play

FREE_DRAWS = 2


class Held(NamedTuple):
    weapon: SavageWeapon
    owner: SavageSheet | Vehicle


def weapons_in_reach(play: Play, sheet: SavageSheet) -> list[Held]:
    """Their own, those of the vehicle that they are aboard, and their fists."""
    vehicle = vehicle_under(play.state, sheet.id)
    mounted = [Held(weapon, vehicle) for weapon in vehicle.weapons] if vehicle else []
    return [
        *(Held(weapon, sheet) for weapon in (*sheet.weapons, *natural_weapons(play.state, sheet))),
        *mounted,
        Held(UNARMED, sheet),
    ]


def find_weapon(play: Play, sheet: SavageSheet, weapon_id: str | None) -> Held:
    """With no id, the only weapon that there is."""
    for weapon in sheet.weapons:
        if weapon.id == weapon_id:
            return Held(weapon, sheet)
    in_reach = weapons_in_reach(play, sheet)
    if weapon_id is None and len(in_reach) <= 2:
        return in_reach[0]
    if found := next((held for held in in_reach if held.weapon.id == weapon_id), None):
        return found
    weapons = Listing(Named(held.weapon.id, held.weapon.label, "weapon") for held in in_reach)
    if weapon_id:
        raise Malformed(
            "unknown_weapon",
            Phrase("{who} has no weapon {weapon!r}: {weapons}.", who=sheet.label, weapon=weapon_id, weapons=weapons),
        )
    raise Malformed(
        "unknown_weapon", Phrase("{who} has several weapons, so name one: {weapons}.", who=sheet.label, weapons=weapons)
    )


def change_weapon(play: Play, held: Held, reason: GearReason, **changes: object) -> None:
    weapon = held.weapon.but(**changes)
    if isinstance(held.owner, Vehicle):
        weapons = tuple(weapon if one.id == weapon.id else one for one in held.owner.weapons)
        change_vehicle(play, held.owner.id, weapons=weapons)
    else:
        change_thing(play, held.owner.id, held.weapon, reason, **changes)


def draw_for_free(play: Play, sheet: SavageSheet, held: Held) -> Held:
    """Up to two holstered weapons a turn (S17)."""
    turn = turn_of(play, sheet.id)
    drawn = turn.free_draws if turn else 0
    play.require(
        drawn < FREE_DRAWS, "once_a_turn", Phrase("{who} has already drawn two weapons this turn.", who=sheet.label)
    )
    update_turn(play, sheet.id, free_draws=drawn + 1)
    change_weapon(play, held, "equipped", state="equipped")
    return held._replace(weapon=held.weapon.but(state="equipped"))


def use_weapon(
    play: Play, sheet: SavageSheet, held: Held, rate: int, rounds: int, *, off_hand: bool, ranged: bool
) -> None:
    """`ranged` tells which use is made of a weapon that has two."""
    weapon = held.weapon
    thrown = rate if ranged and weapon.is_thrown else 0
    if weapon.quantity is not None:
        gone = Phrase("{who} has no {item} left.", who=sheet.label, item=weapon.label)
        few = Phrase(
            "There are not {asked} of {item}, only {there}.", asked=rate, item=weapon.label, there=weapon.quantity
        )
        play.require(weapon.quantity >= max(thrown, 1), "no_ammunition", few if weapon.quantity else gone)
    if weapon.state != "equipped" and (weapon.state != "holstered" or weapon.heavy):
        play.refuse_unless_forced(
            "weapon_unusable", Phrase("{weapon} is {state}.", weapon=weapon.label, state=weapon.state)
        )
    if weapon.powered and isinstance(held.owner, Vehicle) and held.owner.wrecked:
        play.refuse_unless_forced(
            "weapon_unusable", Phrase("{weapon} needs the engine of a wreck.", weapon=weapon.label)
        )
    arms_needed = 0 if weapon is UNARMED or weapon.natural else 2 if weapon.two_handed or off_hand else 1
    if usable_arms(play.state, sheet) < arms_needed:
        maimed = Phrase("{who} has an unusable arm, which this attack needs.", who=sheet.label)
        play.refuse_unless_forced("weapon_unusable", maimed)
    if weapon.state == "holstered":
        held = draw_for_free(play, sheet, held)
    if thrown and weapon.quantity:
        left = max(0, weapon.quantity - thrown)
        change_weapon(play, held, "thrown", quantity=left)
        held = held._replace(weapon=held.weapon.but(quantity=left))
    if weapon.ammo is not None and ranged == weapon.ranged:
        short = Phrase(
            "Rate {rate} uses {rounds} round(s), and {weapon} has {ammo}.",
            rate=rate,
            rounds=rounds,
            weapon=weapon.label,
            ammo=weapon.ammo,
        )
        play.require(weapon.ammo >= rounds, "no_ammunition", short)
        change_weapon(play, held, "ammo_spent", ammo=max(0, weapon.ammo - rounds))
    if ranged and held.owner.id == sheet.id:
        spend_load(play, sheet.id, weapon, rounds)

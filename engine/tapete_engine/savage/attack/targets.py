"""Works out what each target of an attack takes to hit (S22, S23, C3, C18)."""

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.dice.traced import Modifiers
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Crew, Vehicle
from tapete_engine.savage.attack.modifiers import Aimed, Attacker, range_band, target_modifiers
from tapete_engine.savage.attack.request import SavageTarget
from tapete_engine.savage.chase.handling import handling, is_moving
from tapete_engine.savage.chase.track import gap
from tapete_engine.savage.harm.blow import Blow
from tapete_engine.savage.lookup import (
    crew_of,
    find_vehicle,
    place_of,
    place_of_vehicle,
    savage,
    sheet_of,
    vehicle_under,
)
from tapete_engine.savage.rolls.dice import TARGET_NUMBER
from tapete_engine.savage.stats import parry, trait_die
from tapete_engine.table.play import Play


class Mark(Frozen):
    """One target, as it stood when the attack was declared."""

    blow: Blow
    target_number: int
    modifiers: Modifiers
    distance: float | None
    the_drop: bool
    may_evade: bool
    fanatics: tuple[Id, ...]
    """Those who may step in."""
    melee: tuple[Id, ...]
    """The other combatants of the melee that it is in."""


def declared_crew(
    play: Play, vehicle: Vehicle, driver: str | None, occupants: tuple[str, ...] | None, strikes: tuple[str, ...]
) -> Crew:
    """The crew that the caller names, or else the one that the table knows."""
    play.require_free(vehicle)
    if strikes:
        play.require_gm(Phrase("say what a wreck strikes"))
    for named in (*filter(None, (driver,)), *(occupants or ()), *strikes):
        savage(play.find(named))
    known = crew_of(play.state, vehicle.id)
    if known.aboard and (driver not in (None, known.driver) or not set(occupants or ()) <= set(known.aboard)):
        play.require_gm(Phrase("name another crew than the one that is aboard"))
    driver = driver or known.driver
    others = tuple(dict.fromkeys(one for one in (*known.aboard, *(occupants or ())) if one != driver))
    for character in filter(None, (driver, *others)):
        if play.can_see(sheet := sheet_of(play, character)):
            play.require_free(sheet)
    return Crew(vehicle=vehicle.id, driver=driver, occupants=others, strikes=strikes)


def mark_target(by: Attacker, scene: SavageTarget) -> Mark:
    play, options = by.play, by.options
    target, crew = _find_target(play, scene)
    if target.id == by.sheet.id and crew is None and not by.weapon.area:
        raise Malformed("invalid_request", Phrase("{target} cannot be their own target.", target=target.label))
    for neighbour in (*scene.adjacent_foes, *scene.adjacent_allies):
        savage(play.find(neighbour))
    granted = any(c.name == "the_drop" and c.source in (None, target.id) for c in by.sheet.conditions)
    aimed = _locate(by, target, scene, the_drop=options.the_drop or granted)
    if options.non_lethal:
        play.require(
            aimed.the_drop, "not_applicable", Phrase("Only an attack with the Drop can be declared non-lethal.")
        )
    guarded = play.rules.fanatics and scene.aware and not aimed.the_drop and not by.weapon.area
    return Mark(
        blow=Blow(
            target=target.id,
            crew=crew,
            attacker=by.sheet.id,
            ap=by.weapon.ap,
            heavy=by.weapon.heavy,
            location=None if crew else options.called_shot,
            cover_armor=scene.cover_armor,
            knocks_out=options.non_lethal,
            bump=options.bump,
        ),
        target_number=TARGET_NUMBER if by.weapon.ranged or by.weapon.area else _parry(play, target, crew),
        modifiers=target_modifiers(aimed),
        distance=aimed.distance,
        the_drop=aimed.the_drop,
        may_evade=scene.may_evade and crew is None,
        fanatics=scene.adjacent_allies if guarded and isinstance(target, SavageSheet) and target.wild_card else (),
        melee=(*scene.adjacent_foes, *scene.adjacent_allies) if by.weapon.ranged and scene.adjacent_foes else (),
    )


def _find_target(play: Play, scene: SavageTarget) -> tuple[SavageSheet | Vehicle, Crew | None]:
    if scene.vehicle is not None and scene.character is None:
        vehicle = find_vehicle(play, scene.vehicle)
        return vehicle, declared_crew(play, vehicle, scene.driver, scene.occupants, scene.strikes)
    if scene.character is None or scene.vehicle or scene.driver or scene.occupants or scene.strikes:
        raise Malformed("invalid_request", Phrase("A target is either a `character`, or a `vehicle` with its crew."))
    return savage(play.find_free(scene.character)), None


def _locate(by: Attacker, target: SavageSheet | Vehicle, scene: SavageTarget, *, the_drop: bool) -> Aimed:
    play, distance = by.play, scene.distance
    place = (place_of_vehicle if isinstance(target, Vehicle) else place_of)(play.state, target.id)
    group = place.group if place else None
    if place and by.group and by.group in place.chase.groups:
        cards = gap(by.group, place.group)
        distance = cards * place.chase.increment
        gone = place.group != by.group and (place.group.escaped or by.group.escaped)
        play.require(not gone, "out_of_range", Phrase("{target} is no longer in the same chase.", target=target.label))
        play.require(
            by.weapon.ranged or not cards,
            "out_of_range",
            Phrase("Melee needs the same card; the gap is {cards}.", cards=cards),
        )
    if by.weapon.range and distance is not None:
        beyond = Phrase(
            "{target} is {distance:g} squares away, and {weapon} reaches {reach}.",
            target=target.label,
            distance=distance,
            weapon=by.weapon.label,
            reach=by.weapon.range[2],
        )
        play.require(range_band(by.weapon, distance) < 3, "out_of_range", beyond)
    ride = None if isinstance(target, Vehicle) else vehicle_under(play.state, target.id)
    if ride and ride == vehicle_under(play.state, by.sheet.id):
        ride = None
    play.require(
        not (ride and ride.enclosed),
        "not_applicable",
        Phrase("{target} is out of sight inside a vehicle.", target=target.label),
    )
    return Aimed(by, target, scene, distance, None if group == by.group else group, ride.cover if ride else 0, the_drop)


def _parry(play: Play, target: SavageSheet | Vehicle, crew: Crew | None) -> int:
    """A moving vehicle's is 2 + half its driver's maneuvering die + Handling (C18)."""
    if isinstance(target, SavageSheet):
        return parry(play.state, target)
    if not is_moving(target):
        return 2
    play.require(
        not target.too_fast_for_melee,
        "not_applicable",
        Phrase("{target} is too fast to attack in melee.", target=target.label),
    )
    driver = sheet_of(play, crew.driver) if crew and crew.driver else None
    die = trait_die(play.state, driver, target.skill) if driver and not driver.is_down else None
    return 2 + (die.half if die else 0) + handling(target)

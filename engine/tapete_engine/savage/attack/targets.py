"""Works out what each target of an attack takes to hit (S22, S23, C3, C18)."""

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.phrase import Named, Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.dice.traced import Modifiers
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Crew, Vehicle
from tapete_engine.savage.attack.blows import blow_of
from tapete_engine.savage.attack.close_quarters import is_point_blank
from tapete_engine.savage.attack.modifiers import Aimed, Attacker, target_modifiers
from tapete_engine.savage.driving.handling import handling, is_moving
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.blow import Blow
from tapete_engine.savage.lookup import (
    crew_of,
    find_vehicle,
    savage,
    sheet_of,
    vehicle_under,
)
from tapete_engine.savage.rolls.dice import TARGET_NUMBER
from tapete_engine.savage.scene import Scene, reach_of, scene_of
from tapete_engine.savage.stats import parry, trait_die
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.table.play import Play

# What suppressive fire needs to hit someone, and not only to make them Distracted (T17).
_UNDER_FIRE = 8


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
    unaware: bool = False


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


def mark_target(by: Attacker, stated: SavageTarget, *, bystanders_named: bool = False) -> Mark:
    play = by.play
    target, crew = _find_target(play, stated)
    if target.id == by.sheet.id and crew is None and not by.weapon.area:
        raise Malformed("invalid_request", Phrase("{target} cannot be their own target.", target=target.label))
    reach = None if by.weapon.ranged else reach_of(play.state, by.sheet, by.weapon)
    scene = scene_of(play, by.sheet.id, target, stated, reach, area=by.weapon.area)
    return mark_in_scene(by, target, crew, scene._replace(bystanders=()) if bystanders_named else scene)


def mark_in_scene(by: Attacker, target: SavageSheet | Vehicle, crew: Crew | None, whole: Scene) -> Mark:
    play, options, scene = by.play, by.options, whole.stated
    granted = any(c.name == "the_drop" and c.source in (None, target.id) for c in by.sheet.conditions)
    the_drop = (options.the_drop or granted) and not effects_of(play.state, target).perk("denies_the_drop")
    aimed = _locate(by, target, whole, the_drop=the_drop)
    if options.non_lethal:
        play.require(
            aimed.the_drop, "not_applicable", Phrase("Only an attack with the Drop can be declared non-lethal.")
        )
    guarded = play.rules.fanatics and scene.aware and not aimed.the_drop and not by.weapon.area
    hand_to_hand = not (by.weapon.ranged or by.weapon.area) or is_point_blank(by, target, aimed.distance)
    brawling = (*scene.adjacent_foes, *scene.adjacent_allies) if by.weapon.ranged and scene.adjacent_foes else ()
    needed = _parry(play, target, crew) if hand_to_hand else TARGET_NUMBER
    return Mark(
        blow=blow_of(by, target.id).but(
            crew=crew, location=None if crew else options.called_shot, cover_armor=scene.cover_armor
        ),
        target_number=_UNDER_FIRE if options.suppress else needed,
        modifiers=target_modifiers(aimed),
        distance=aimed.distance,
        the_drop=aimed.the_drop,
        unaware=not scene.aware,
        may_evade=(scene.may_evade or bool(by.effects.perk("evadable_attack", by.facts))) and crew is None,
        fanatics=scene.adjacent_allies if guarded and isinstance(target, SavageSheet) and target.wild_card else (),
        melee=(*whole.bystanders, *brawling),
    )


def _find_target(play: Play, scene: SavageTarget) -> tuple[SavageSheet | Vehicle, Crew | None]:
    if scene.vehicle is not None and scene.character is None:
        vehicle = find_vehicle(play, scene.vehicle)
        return vehicle, declared_crew(play, vehicle, scene.driver, scene.occupants, scene.strikes)
    if scene.character is None or scene.vehicle or scene.driver or scene.occupants or scene.strikes:
        raise Malformed("invalid_request", Phrase("A target is either a `character`, or a `vehicle` with its crew."))
    return savage(play.find_free(scene.character)), None


def require_in_range(by: Attacker, target: str, distance: float | None) -> None:
    """`target` is what to call it."""
    if by.weapon.range and distance is not None and distance > by.weapon.range[2]:
        beyond = Phrase(
            "{target} is {distance:g} squares away, and {weapon} reaches {reach}.",
            target=target,
            distance=distance,
            weapon=Named(by.weapon.label, by.weapon.label, "power") if "power" in by.facts else by.weapon.label,
            reach=by.weapon.range[2],
        )
        by.play.refuse_unless_forced("out_of_range", beyond)


def _locate(by: Attacker, target: SavageSheet | Vehicle, scene: Scene, *, the_drop: bool) -> Aimed:
    play, distance = by.play, scene.stated.distance
    require_in_range(by, target.label, distance)
    ride = None if isinstance(target, Vehicle) else vehicle_under(play.state, target.id)
    if ride and ride == vehicle_under(play.state, by.sheet.id):
        ride = None
    if ride and ride.enclosed:
        play.refuse_unless_forced(
            "not_applicable", Phrase("{target} is out of sight inside a vehicle.", target=target.label)
        )
    if effects_of(play.state, target).perk("out_of_reach"):
        play.refuse_unless_forced("out_of_range", Phrase("{target} is out of reach.", target=target.label))
    return Aimed(by, target, scene.stated, distance, scene.group, ride.cover if ride else 0, the_drop)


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

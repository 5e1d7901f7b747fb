"""A vehicle's effective numbers, and the maneuvering roll (C2, C5, C19, C21, C22)."""

from tapete_engine.dice.traced import Modifiers, Role, labelled
from tapete_engine.model.savage.chase import Group
from tapete_engine.model.savage.sheet import SavageSheet, Scale
from tapete_engine.model.savage.vehicle import Vehicle, VehicleDerived
from tapete_engine.savage.effects.facts import true_of
from tapete_engine.savage.events.rolls import Purpose
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.stats import pace, paces
from tapete_engine.table.events.pieces import VehicleSet
from tapete_engine.table.play import Play

WOUND_LIMITS: dict[Scale, int] = {"small": 3, "normal": 3, "large": 4, "huge": 5, "gargantuan": 6}
WORST_HANDLING = -4
# A square is two metres and a round six seconds.
KMH_PER_PACE = 1.2


def handling(vehicle: Vehicle) -> int:
    lowered = vehicle.handling - vehicle.wounds - vehicle.critical_hits.count("guidance")
    return max(lowered, min(vehicle.handling, WORST_HANDLING))


def top_speed(vehicle: Vehicle) -> float:
    return vehicle.top_speed * max(0, 10 - vehicle.critical_hits.count("locomotion")) / 10


def is_moving(vehicle: Vehicle) -> bool:
    return not vehicle.wrecked and vehicle.speed != 0


def vehicle_derived(vehicle: Vehicle) -> VehicleDerived:
    limit = WOUND_LIMITS[vehicle.scale]
    return VehicleDerived(handling=handling(vehicle), top_speed=top_speed(vehicle), max_wounds=limit)


def admitted_vehicle(vehicle: Vehicle) -> Vehicle:
    limit = WOUND_LIMITS[vehicle.scale]
    return vehicle.but(wounds=limit, wrecked=True) if vehicle.wounds > limit else vehicle


def change_vehicle(play: Play, vehicle: str, **changes: object) -> None:
    before = play.state.vehicles[vehicle]
    if changed := tuple(name for name, value in changes.items() if getattr(before, name) != value):
        play.emit(VehicleSet(vehicle=vehicle, sheet=before.but(**changes), reason="rules", changed_fields=changed))


def group_top_speed(play: Play, group: Group) -> float:
    if group.vehicle:
        return top_speed(play.state.vehicles[group.vehicle])
    if group.top_speed is not None:
        return group.top_speed
    runner = sheet_of(play, group.mount or group.leader)
    return max(pace(play.state, runner), paces(play.state, runner).get("flying", 0)) * KMH_PER_PACE


def maneuvering_skill(play: Play, group: Group) -> str:
    if group.vehicle:
        return play.state.vehicles[group.vehicle].skill
    return "riding" if group.mount else "athletics"


def rolls_as_group(play: Play, group: Group) -> bool:
    return bool(group.members) and not sheet_of(play, group.leader).wild_card


def maneuverer(play: Play, group: Group) -> SavageSheet:
    """The leader; for Extras, with only the wounds and conditions that all of them share (C2)."""
    leader = sheet_of(play, group.leader)
    if not rolls_as_group(play, group):
        return leader
    standing = [sheet for one in group.characters if not (sheet := sheet_of(play, one)).is_down] or [leader]
    shared = (c for c in leader.conditions if c.name == "supported" or all(sheet.has(c.name) for sheet in standing))
    return leader.but(
        wounds=min(sheet.wounds for sheet in standing),
        fatigue=min(sheet.fatigue for sheet in standing),
        conditions=tuple(shared),
    )


def maneuver_spec(
    play: Play, group: Group, purpose: Purpose = "maneuver", extra: Modifiers = (), role: Role = "trait"
) -> RollSpec:
    sheet = maneuverer(play, group)
    steering = labelled([("handling", handling(play.state.vehicles[group.vehicle]))]) if group.vehicle else ()
    wild_die = sheet.wild_card or rolls_as_group(play, group)
    skill = maneuvering_skill(play, group)
    facts = true_of(chase_on_foot=not group.vehicle and not group.mount)
    return trait_spec(
        play, sheet, skill, purpose, (*steering, *extra), facts=facts, role=role, wild_die=wild_die, important=True
    )

"""Which characters the rules would refuse alike, so that the agenda tries a request once for all of them.

Whatever a new refusal reads of a target must be added to `as_target`.
"""

from collections.abc import Hashable

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.model.savage.weapon import UNARMED
from tapete_engine.savage.attack.weapons import Held
from tapete_engine.savage.driving.handling import is_moving
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import Place, crew_of, encounter_of, place_of, place_of_vehicle, vehicle_under
from tapete_engine.table.gear.piles import is_full
from tapete_engine.table.play import Play

# What changes how a roll goes, and never whether it may be made. Any other field tells two actors apart.
_ONLY_NUMBERS = {"attributes", "armor", "armor_at", "shield", "parry", "toughness", "wounds", "wounded_at"}
_NOT_COMPARED = {"id", "name", "notes", "gm_notes", "skills", "weapons", "items", "money", *_ONLY_NUMBERS}
_NOT_COMPARED_OF_A_WEAPON = {"id", "name", "notes", "damage", "ap", "ammo", "capacity"}


def as_actor(play: Play, sheet: SavageSheet) -> str:
    """Without their skills and weapons, which only some requests read. As text, it is quick to look up again."""
    state = play.state
    encounter = encounter_of(state, sheet.id)
    combatant = encounter.combatant_of(sheet.id) if encounter else None
    turn = encounter.turns.get(sheet.id) if encounter else None
    place, ride = place_of(state, sheet.id), vehicle_under(state, sheet.id)
    standing = (
        encounter and combatant and (encounter.id, combatant.id, turn and vars(turn)),
        place and (place.group.id, sheet.id == place.group.leader, sheet.id == place.group.mount),
        ride and (ride.id, sheet.id == crew_of(state, ride.id).driver),
    )
    return f"{standing}{sheet.model_dump_json(exclude=_NOT_COMPARED)}"


def as_weapon(held: Held) -> Hashable:
    ammo, capacity = held.weapon.ammo, held.weapon.capacity
    rounds = None if ammo is None else (ammo > 0, capacity is not None and ammo < capacity)
    rest = (value for field, value in vars(held.weapon).items() if field not in _NOT_COMPARED_OF_A_WEAPON)
    return type(held.owner), held.weapon is UNARMED, rounds, *rest


def as_target(play: Play, piece: SavageSheet | Vehicle) -> Hashable:
    state = play.state
    if isinstance(piece, Vehicle):
        aboard = (state.characters[one] for one in crew_of(state, piece.id).aboard)
        crew_waits = any(play.can_see(one) and play.is_held(one.id) for one in aboard)
        return _reach(place_of_vehicle(state, piece.id)), crew_waits, is_moving(piece) and piece.too_fast_for_melee
    ride = vehicle_under(state, piece.id)
    effects = effects_of(state, piece)
    made_of = effects.perk("out_of_reach"), effects.perk("mended_by_repair")
    treatable = encounter_of(state, piece.id) is None and (piece.wounds, piece.wounded_at, piece.rested_since)
    return (
        _reach(place_of(state, piece.id)),
        ride.id if ride and ride.enclosed else None,
        treatable,
        made_of,
        is_full(piece),
    )


def _reach(place: Place | None) -> Hashable:
    return place and (place.encounter, place.group.position, place.group.escaped and place.group.id)

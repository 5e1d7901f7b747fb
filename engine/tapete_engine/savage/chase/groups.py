"""Putting groups on the track, dealing them in, and ending the chase (C1, C2, C4, C8)."""

from collections.abc import Container
from typing import Literal

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.model.savage.chase import MAX_GROUPS, Chase, Group
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.vehicle import Crew
from tapete_engine.savage.driving.handling import change_vehicle
from tapete_engine.savage.driving.track import DEFAULT_TRACK, change_group, grow_track, is_stopped
from tapete_engine.savage.events.chase import CrewSet, GroupChanged
from tapete_engine.savage.lookup import (
    Place,
    encounter_by_id,
    find_vehicle,
    place_of,
    place_of_vehicle,
    places,
    savage,
    sheet_of,
)
from tapete_engine.table.events.pieces import VehicleSet
from tapete_engine.table.play import Play
from tapete_engine.table.state import MAX_PIECES

Ending = Literal["escaped", "stopped", "goal"]
_UNDAMAGED = {"wounds": 0, "wrecked": False, "critical_hits": (), "conditions": ()}
_LONGEST_ID = 64
_LONGEST_NAME = 200


def lay_track(play: Play, encounter: str, chase: Chase) -> None:
    if not chase.track:
        grow_track(play, encounter, chase, chase.first_position, chase.first_position + DEFAULT_TRACK - 1)


def add_group(play: Play, encounter: str, group: Group) -> None:
    chase = encounter_by_id(play, encounter).chase
    if chase is None:
        raise Illegal("not_applicable", Phrase("Groups belong in a chase, and this encounter is a fight."))
    if any(place.group.id == group.id for place in places(play.state)):
        raise Illegal("id_taken", Phrase("There is already a group {group!r}.", group=group.id))
    if len(chase.groups) >= MAX_GROUPS:
        raise Illegal("limit_reached", Phrase("A chase has at most {most} groups.", most=MAX_GROUPS))
    pieces = (*group.characters, *filter(None, [group.mount]))
    if len(set(pieces)) < len(pieces) or (group.mount and group.vehicle):
        raise Malformed(
            "invalid_request",
            Phrase("The group {group!r} lists someone twice, or has a mount and a vehicle.", group=group.id),
        )
    for character in pieces:
        place = place_of(play.state, savage(play.find(character)).id)
        if place and place.group.left_behind and place.encounter == encounter:
            leave_group(play, place, character)
        elif place:
            raise Illegal("in_encounter", Phrase("{who} is already in a chase group.", who=play.name_of(character)))
    if group.vehicle and place_of_vehicle(play.state, find_vehicle(play, group.vehicle).id):
        raise Illegal("in_encounter", Phrase("{who} is already in a chase group.", who=play.name_of(group.vehicle)))
    for crew in play.state.crews.values():
        left = Crew(vehicle=crew.vehicle) if crew.vehicle == group.vehicle else crew.without(pieces)
        if left != crew:
            play.emit(CrewSet(crew=left))
    grow_track(play, encounter, chase, group.position, group.position)
    play.emit(GroupChanged(encounter=encounter, group=group.id, snapshot=group, reason="joined"))


def card_sharers(play: Play, group: Group) -> list[tuple[str, ...]]:
    """Who shares each of a group's action cards (C4)."""
    each_wild_card = play.rules.chase_card_per_wild_card
    wild_cards = [one for one in group.members if sheet_of(play, one).wild_card]
    extras = tuple(one for one in group.members if one not in wild_cards)
    passengers = group.vehicle is not None and not group.one_each
    if each_wild_card:
        extras_apart = passengers or sheet_of(play, group.leader).wild_card
    else:
        extras_apart = passengers and not play.state.is_player_character(group.leader)
    with_leader = (group.leader, *(() if each_wild_card else wild_cards), *(() if extras_apart else extras))
    own_cards = [(one,) for one in wild_cards] if each_wild_card else []
    return [with_leader, *own_cards, *([extras] if extras and extras_apart else [])]


def leave_group(play: Play, place: Place, character: str) -> None:
    """The next member leads. A group with nobody left leaves the track."""
    group = place.group
    if character == group.mount:
        change_group(play, place, "crew", mount=None)
    elif left := [one for one in group.characters if one != character]:
        change_group(play, place, "crew", leader=left[0], members=tuple(left[1:]))
    else:
        play.emit(GroupChanged(encounter=place.encounter, group=group.id, snapshot=group, reason="left"))


def replace_fallen_leader(play: Play, place: Place) -> None:
    """Where each moves under their own power, the next one standing leads. A shared vehicle needs C23's action."""
    group = place.group
    if group.mount or (group.vehicle and not group.one_each):
        return
    wrecked = group.vehicle is not None and play.state.vehicles[group.vehicle].wrecked
    if not wrecked and not sheet_of(play, group.leader).is_down:
        return
    heir = next((one for one in group.members if not sheet_of(play, one).is_down), None)
    if heir is None or play.is_held(group.leader):
        return
    # With no room on the track for another group, the rider is taken up behind somebody else.
    unseated = wrecked and len(place.chase.groups) < MAX_GROUPS
    others = tuple(one for one in group.characters if one != heir and not (unseated and one == group.leader))
    change_group(play, place, "crew", leader=heir, members=others)
    if unseated:
        _leave_behind(play, place)
    if group.vehicle:
        change_vehicle(play, group.vehicle, **_UNDAMAGED)


def _leave_behind(play: Play, place: Place) -> None:
    """The leader stays on the card where their vehicle was wrecked (C22). A fallen Extra needs no place."""
    rider, pack = sheet_of(play, place.group.leader), place.group
    if rider.has("incapacitated", "dead") and not rider.wild_card:
        return
    name = _unused_id(play, f"{rider.id}-on-foot", {one.group.id for one in places(play.state)})
    add_group(
        play, place.encounter, Group(id=name, side=pack.side, leader=rider.id, position=pack.position, left_behind=True)
    )


def _unused_id(play: Play, wanted: str, taken: Container[str]) -> str:
    name, number = wanted[:_LONGEST_ID], play.next_seq
    while name in taken:
        name, number = f"{wanted[: _LONGEST_ID - 20]}-{number}", number + 1
    return name


def ending(play: Play, chase: Chase) -> Ending | None:
    """C8: a group reaches the goal, or fewer than two sides are still running."""
    running = [group for group in chase.groups if not group.escaped and not is_stopped(play, group)]
    if chase.goal is not None and any(group.position >= chase.goal for group in running):
        return "goal"
    sides = {group.side for group in chase.groups}
    still_running = {group.side for group in running}
    if still_running == sides or len(still_running) > 1:
        return None
    return "escaped" if any(group.escaped and group.side not in still_running for group in chase.groups) else "stopped"


def keep_crews(play: Play, encounter: SavageEncounter) -> None:
    """When the track goes, people are still in their vehicles."""
    for group in encounter.chase.groups if encounter.chase else ():
        if group.vehicle:
            occupants = () if group.one_each else group.members
            play.emit(CrewSet(crew=Crew(vehicle=group.vehicle, driver=group.leader, occupants=occupants)))


def part_packs(play: Play, chase: Chase) -> None:
    """In a fight the riders of a pack no longer move as one, so each gets a vehicle of their own (C8)."""
    riders = [
        (play.state.vehicles[group.vehicle], rider)
        for group in chase.groups
        if group.one_each and group.vehicle and not group.escaped
        for member in group.members
        if not (rider := sheet_of(play, member)).is_down
    ]
    state = play.state
    if len(state.characters) + len(state.vehicles) + len(riders) > MAX_PIECES:
        raise Illegal("limit_reached", Phrase("A table has at most {most} characters and vehicles.", most=MAX_PIECES))
    # A seat that still lists an id would be shown the secrets of whatever took it.
    taken = {*state.characters, *state.vehicles, *(one for seat in state.seats.values() for one in seat.characters)}
    crews = []
    for model, rider in riders:
        own = model.but(
            **_UNDAMAGED,
            id=_unused_id(play, f"{model.id}-{rider.id}", taken),
            name=f"{model.label} ({rider.label})"[:_LONGEST_NAME],
            hidden=model.hidden or rider.hidden,
        )
        taken.add(own.id)
        play.emit(VehicleSet(vehicle=own.id, sheet=own, reason="added"))
        crews.append(Crew(vehicle=own.id, driver=rider.id))
    for crew in crews:
        play.emit(CrewSet(crew=crew))

"""Finding savage characters, vehicles, encounters and chase groups in the state."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from tapete_engine.base.phrase import Named, Phrase
from tapete_engine.base.refusal import Illegal, Missing
from tapete_engine.dice.cards import JOKER, is_low
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.chase import Chase, Group
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Crew, Vehicle
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

# The mark on an action whose stateless caller says that the actor holds a Joker.
DECLARED_JOKER = "joker"
# The mark on a turn whose low card has served already.
LOW_CARD_SPENT = "low_card"


def savage(sheet: Sheet) -> SavageSheet:
    if not isinstance(sheet, SavageSheet):
        raise Illegal(
            "wrong_system",
            Phrase("This is a savage rule, and {who} has a {system} sheet.", who=sheet.label, system=sheet.system),
        )
    return sheet


def sheet_of(play: Play, character: str) -> SavageSheet:
    """A character that the rules already know to be there."""
    return cast(SavageSheet, play.state.characters[character])


def find_vehicle(play: Play, vehicle_id: str) -> Vehicle:
    """A vehicle that the caller named. A hidden one looks like an absent one."""
    vehicle = play.state.vehicles.get(vehicle_id)
    if vehicle is None or not play.can_see(vehicle):
        raise Missing("unknown_vehicle", Phrase("There is no vehicle {vehicle!r}.", vehicle=vehicle_id))
    play.involved[vehicle_id] = None
    return vehicle


def encounters(state: TableState) -> Iterator[SavageEncounter]:
    return (encounter for encounter in state.encounters.values() if isinstance(encounter, SavageEncounter))


def encounter_of(state: TableState, character: str) -> SavageEncounter | None:
    for encounter in state.encounters.values():
        if isinstance(encounter, SavageEncounter) and encounter.combatant_of(character):
            return encounter
    return None


def encounter_by_id(play: Play, encounter: str) -> SavageEncounter:
    return cast(SavageEncounter, play.state.encounters[encounter])


def holds_joker(play: Play, character: str | None) -> bool:
    if character == play.action.actor and play.has_happened(DECLARED_JOKER):
        return True
    encounter = encounter_of(play.state, character) if character else None
    combatant = encounter.combatant_of(character) if encounter and character else None
    return combatant is not None and combatant.card == JOKER


def acts_on_low_card(state: TableState, character: str) -> bool:
    """It is their turn, on a card of 5 or less that has not served yet."""
    encounter = encounter_of(state, character)
    if not encounter or (turn := encounter.turns.get(character)) is None or LOW_CARD_SPENT in turn.once_only:
        return False
    combatant = encounter.combatant_of(character)
    return bool(combatant and combatant.card and is_low(combatant.card)) and character in encounter.acting_now


class Place(NamedTuple):
    """Where a group is in its chase."""

    encounter: str
    chase: Chase
    group: Group


def places(state: TableState) -> Iterator[Place]:
    for encounter in encounters(state):
        if encounter.chase:
            yield from (Place(encounter.id, encounter.chase, group) for group in encounter.chase.groups)


def place_of(state: TableState, character: str) -> Place | None:
    for place in places(state) if state.encounters else ():
        if character in place.group.characters or character == place.group.mount:
            return place
    return None


def place_of_vehicle(state: TableState, vehicle: str) -> Place | None:
    return next((place for place in places(state) if place.group.vehicle == vehicle), None)


def crew_of(state: TableState, vehicle: str) -> Crew:
    if place := place_of_vehicle(state, vehicle):
        group = place.group
        return Crew(vehicle=vehicle, driver=group.leader, occupants=() if group.one_each else group.members)
    return state.crews.get(vehicle) or Crew(vehicle=vehicle)


def vehicle_under(state: TableState, character: str) -> Vehicle | None:
    """The vehicle that a character is aboard."""
    if not state.vehicles:
        return None
    if place := place_of(state, character):
        return state.vehicles[place.group.vehicle] if place.group.vehicle else None
    return next((state.vehicles[crew.vehicle] for crew in state.crews.values() if character in crew.aboard), None)


def group_name(play: Play, group: Group) -> Named:
    """A group goes by its leader, if the caller may know of them."""
    leader = play.state.piece(group.leader)
    return Named(group.id, leader.label if leader and play.can_see(leader) else group.id)

"""What is due at the start of a driver's turn (C11, C12, C16, C20, C23)."""

from tapete_engine.base.frozen import Id
from tapete_engine.dice.cards import suit
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.savage.chase.mishaps import complication
from tapete_engine.savage.driving.handling import change_vehicle, is_moving
from tapete_engine.savage.driving.track import change_group, is_stopped
from tapete_engine.savage.harm.vehicles import OutOfControl
from tapete_engine.savage.lookup import crew_of, encounter_of, place_of, sheet_of, vehicle_under
from tapete_engine.savage.upkeep.turn import Upkeep
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.flow import WhenFree
from tapete_engine.table.play import Play


def driven_by(play: Play, character: str) -> Vehicle | None:
    vehicle = vehicle_under(play.state, character)
    return vehicle if vehicle and crew_of(play.state, vehicle.id).driver == character else None


def is_runaway(play: Play, character: str) -> bool:
    """Whether a fallen driver's vehicle is still moving, with somebody aboard to suffer it (C23)."""
    vehicle = driven_by(play, character) if sheet_of(play, character).is_down else None
    if vehicle is None or not is_moving(vehicle):
        return False
    return any(not sheet_of(play, one).is_down for one in crew_of(play.state, vehicle.id).aboard)


def end_vehicle_conditions(play: Play, driver: str, *ends: str) -> None:
    if vehicle := driven_by(play, driver):
        change_vehicle(play, vehicle.id, conditions=tuple(c for c in vehicle.conditions if c.ends not in ends))


class DriverUpkeep(Step, tag="driver_upkeep"):
    character: Id
    card: str | None

    def run(self, play: Play) -> Steps:
        if (place := place_of(play.state, self.character)) and place.group.leader == self.character:
            change_group(play, place, "turn_started", evading=0, steady=False)
        if vehicle := driven_by(play, self.character):
            lasting = (c for c in vehicle.conditions if c.ends != "start_of_next_turn")
            due = tuple(c.but(ends="end_of_this_turn") if c.ends else c for c in lasting)
            change_vehicle(play, vehicle.id, conditions=due)
            if is_runaway(play, self.character):
                return (OutOfControl(crew=crew_of(play.state, vehicle.id)),)
        return (Complication(character=self.character, card=self.card),)


class Complication(Step, tag="complication_due"):
    """A driver's turn starts on a club (C16)."""

    character: Id
    card: str | None

    def run(self, play: Play) -> Steps:
        place = place_of(play.state, self.character)
        if place is None or place.group.leader != self.character or self.card is None or suit(self.card) != "C":
            return ()
        out_of_it = place.group.escaped or is_stopped(play, place.group) or sheet_of(play, self.character).is_down
        return () if out_of_it else complication(play, place)


def mounts_upkeep(play: Play, rider: str) -> Steps:
    """A mount with no card of its own recovers on its rider's turn."""
    place = place_of(play.state, rider)
    mount = place.group.mount if place and place.group.leader == rider else None
    if mount is None or encounter_of(play.state, mount):
        return ()
    return (WhenFree(character=mount, then=(Upkeep(character=mount),)),)

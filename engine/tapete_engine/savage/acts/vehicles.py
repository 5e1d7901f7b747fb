"""Getting in and out of vehicles, and taking the wheel (C23)."""

from typing import Literal

from tapete_engine.base.frozen import MAX_TARGETS, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.driving.track import change_group
from tapete_engine.savage.economy import Declared, begin_free_action, require_mobile, spend_action
from tapete_engine.savage.events.chase import CrewSet
from tapete_engine.savage.lookup import crew_of, find_vehicle, place_of, place_of_vehicle, sheet_of, vehicle_under
from tapete_engine.table.actions import Steps
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.placing import step_out_of, take_off_map
from tapete_engine.table.map.scene import require_reach
from tapete_engine.table.play import Play


class Board(SavageAct, tag="board"):
    """Outside a chase, get into a vehicle, or out of one with no `vehicle`. It is part of moving."""

    action: Literal["board"]
    vehicle: Id | None = None
    """The id of the one to get into; null to get out."""
    drive: bool = False
    """Take the driver's seat, if it is empty."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        begin_free_action(play, sheet)
        require_mobile(play, sheet)
        boarded = find_vehicle(play, self.vehicle) if self.vehicle else None
        if place_of(play.state, sheet.id) or (boarded and place_of_vehicle(play.state, boarded.id)):
            raise Illegal("in_encounter", Phrase("In a chase, the GM sets who is in each group."))
        if left := vehicle_under(play.state, sheet.id):
            play.emit(CrewSet(crew=crew_of(play.state, left.id).without([sheet.id])))
            step_out_of(play, sheet.id, left.id)
        elif boarded is None:
            raise Illegal("not_applicable", Phrase("{who} is not aboard anything.", who=sheet.label))
        if boarded:
            play.require_free(boarded)
            require_reach(play, sheet.id, boarded.id)
            crew = crew_of(play.state, boarded.id)
            if (self.drive and crew.driver) or len(crew.occupants) >= MAX_TARGETS:
                raise Illegal("in_use", Phrase("That place in {boarded} is taken.", boarded=boarded.label))
            seated = crew.but(driver=sheet.id) if self.drive else crew.but(occupants=(*crew.occupants, sheet.id))
            play.emit(CrewSet(crew=seated))
            if board_of(play.state, boarded.id):
                take_off_map(play, sheet.id)
        return ()


class TakeWheel(SavageAct, Declared, tag="take_wheel"):
    """An action: an occupant replaces the driver (C23)."""

    action: Literal["take_wheel"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        vehicle = vehicle_under(play.state, sheet.id)
        if vehicle is None or sheet.id not in (crew := crew_of(play.state, vehicle.id)).occupants:
            raise Illegal("not_applicable", Phrase("{who} is not a passenger.", who=sheet.label))
        play.require_free(vehicle)
        driver = sheet_of(play, crew.driver) if crew.driver else None
        vacant = driver is None or driver.is_down or play.caller.runs(driver.id)
        play.require(vacant, "in_use", Phrase("{vehicle} already has a driver.", vehicle=vehicle.label))
        spend_action(play, sheet, self.actions, rolls=False)
        others = tuple(one for one in crew.aboard if one != sheet.id)
        if place := place_of(play.state, sheet.id):
            change_group(play, place, "crew", leader=sheet.id, members=others)
        else:
            play.emit(CrewSet(crew=crew.but(driver=sheet.id, occupants=others)))
        return ()

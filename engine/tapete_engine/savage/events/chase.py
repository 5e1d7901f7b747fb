"""Events about the chase track and vehicles."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public, Subject
from tapete_engine.base.frozen import Id, with_item
from tapete_engine.base.guarded import Inside
from tapete_engine.model.savage.chase import Chase, Group
from tapete_engine.model.savage.encounter import ROUND_SECONDS, SavageEncounter
from tapete_engine.model.savage.vehicle import Crew
from tapete_engine.table.event import EncounterEvent, Event
from tapete_engine.table.state import TableState

Maneuver = Literal["change_position", "drop_back", "evade", "hold_steady", "ram", "flee", "force", "complication"]
GroupChange = Literal["joined", "moved", "bumped", "evading", "steady", "turn_started", "escaped", "crew", "left"]


class _ChaseEvent(EncounterEvent):
    def changed_chase(self, chase: Chase) -> Chase:
        raise NotImplementedError

    def changed(self, encounter: SavageEncounter) -> SavageEncounter:
        return encounter.but(chase=encounter.chase and self.changed_chase(encounter.chase))


class TrackGrew(_ChaseEvent):
    """Cards were laid at either end of the track (C1)."""

    type: Literal["track_grew"] = "track_grew"
    behind: Annotated[tuple[str, ...], Public()] = ()
    """The cards added before the first, rearmost first."""
    ahead: Annotated[tuple[str, ...], Public()] = ()
    """The cards added after the last, rearmost first."""
    first_position: Annotated[int, Public()]
    """The position of the track's first card now."""

    def changed_chase(self, chase: Chase) -> Chase:
        return chase.but(track=(*self.behind, *chase.track, *self.ahead), first_position=self.first_position)


class GroupChanged(_ChaseEvent):
    """A chase group as it now stands."""

    type: Literal["group_changed"] = "group_changed"
    group: Annotated[Id, Public()]
    """Its id."""
    snapshot: Annotated[Group, Inside()]
    """The whole group, after the change."""
    reason: Annotated[GroupChange, Public()]
    """`turn_started` ends its evading and holding steady, `crew` changes who is in it, and `left` takes it off the
    track."""
    cards_moved: Annotated[int, Public()] = 0
    """Cards forward, or back if negative."""

    def changed_chase(self, chase: Chase) -> Chase:
        if self.reason == "left":
            return chase.but(groups=tuple(group for group in chase.groups if group.id != self.group))
        return chase.with_group(self.snapshot)


class ManeuverDeclared(Event):
    """A maneuver or a complication begins."""

    type: Literal["maneuver_declared"] = "maneuver_declared"
    character: Annotated[Id, Subject()]
    """The id of the group's leader."""
    vehicle: Annotated[Id | None, Subject()]
    """The id of the group's vehicle, if it has one."""
    maneuver: Annotated[Maneuver, Public()]
    """Which of C9 to C16."""
    as_action: Annotated[bool, Public()]
    """It takes one of the turn's actions."""
    opponent: Annotated[Id | None, Subject()] = None
    """The id of the rival group's leader, for `ram` and `force`."""
    card: Annotated[str | None, Public()] = None
    """For a complication, the track card under the group."""


class ChaseBecameFight(EncounterEvent):
    """The track is gone; the combatants, their cards and their wounds stay (C8)."""

    type: Literal["chase_became_fight"] = "chase_became_fight"

    def changed(self, encounter: SavageEncounter) -> SavageEncounter:
        return encounter.but(chase=None, round_seconds=ROUND_SECONDS)


class CrewSet(Event):
    """Who is aboard a vehicle, outside a chase."""

    type: Literal["crew_set"] = "crew_set"
    crew: Annotated[Crew, Inside()]
    """The whole crew, after the change."""

    def apply(self, state: TableState) -> TableState:
        return state.but(crews=with_item(state.crews, self.crew.vehicle, self.crew))


class VehicleWrecked(Event):
    """A vehicle took one wound more than it stands (C22)."""

    type: Literal["vehicle_wrecked"] = "vehicle_wrecked"
    vehicle: Annotated[Id, Subject()]
    """Its id."""
    fate: Annotated[Literal["stops", "sinks", "crashes"], Public()]
    """A boat sinks, an aircraft crashes, and anything else stops."""
    reason: Annotated[Literal["attack", "collision"], Public()]
    """It sets the damage that those aboard take. A ram is a `collision`."""

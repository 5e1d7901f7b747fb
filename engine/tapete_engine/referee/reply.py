"""The envelope that answers every command."""

from typing import Annotated, Any, Literal, NamedTuple

from tapete_engine.base.access import Public, Tailored
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.dice.traced import Role
from tapete_engine.model.either import Encounter, Sheet
from tapete_engine.model.map import BattleMap
from tapete_engine.model.piece import Glimpse
from tapete_engine.model.savage.chase import Chase, GroupState, TrackState
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.referee.catalogue import AnyResult
from tapete_engine.referee.decide import Decided
from tapete_engine.referee.events import AnyEvent
from tapete_engine.referee.reader import Reader
from tapete_engine.referee.views import is_among, view, view_characters, view_decisions, view_events, view_vehicles
from tapete_engine.savage.lookup import encounters
from tapete_engine.table.actions import Decision
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import CommandReceived
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import TableState


class GroupView(GroupState, Guarded):
    """A chase group, with its sheets."""

    leader: Annotated[Sheet | Glimpse, Inside()]
    """Makes the maneuvering rolls, and drives the vehicle."""
    members: Annotated[tuple[Sheet | Glimpse, ...], Inside()]
    """Everyone but the leader."""
    vehicle: Annotated[Vehicle | Glimpse | None, Inside()]
    """What they ride in; null on foot or on a mount."""
    mount: Annotated[Sheet | Glimpse | None, Inside()]
    """The character that the leader rides."""


class ChaseView(TrackState, Guarded):
    """A chase, in the form that a stateless call takes."""

    track: Annotated[tuple[str, ...], Public()]
    """The cards of the track, rearmost first (C1)."""
    groups: Annotated[tuple[GroupView, ...], Inside()]
    """Everybody in the chase, by who moves with whom (C2)."""


class Reply(Guarded):
    status: Annotated[Literal["resolved", "awaiting"], Tailored()]
    """Whether this action has finished, or waits for a decision."""
    result: Annotated[AnyResult | None, Inside()]
    """The verb's summary so far. Null for a command that has none, and until the first roll is settled."""
    events: Annotated[tuple[AnyEvent, ...], Tailored()]
    """What happened, in order."""
    characters: Annotated[dict[str, Sheet | Glimpse], Inside()]
    """By id, each sheet involved, as it now stands. In a stateless reply, it is valid as the next call's input."""
    vehicles: Annotated[dict[str, Vehicle | Glimpse], Inside()]
    """By id, each vehicle involved, as it now stands. In a stateless reply, it is valid as the next call's input."""
    chase: Annotated[ChaseView | None, Inside()]
    """The chase that those involved are in."""
    map: Annotated[BattleMap | None, Inside()]
    """In a stateless call, its `map` as it now stands, which is valid as the next call's. Null at a table."""
    encounter: Annotated[Encounter | None, Inside()]
    """At a table, the encounter that those involved are in."""
    decisions: Annotated[tuple[Decision, ...], Inside()]
    """All that are open at the table."""
    unused_faces: Annotated[dict[Role, tuple[int, ...]], Tailored()]
    """Entered faces that no die took."""
    seq: Annotated[int | None, Public()]
    """At a table, the number of its last event; null in a stateless call."""


class Outcome(NamedTuple):
    """All that its sender may know of a command."""

    reply: Reply
    reader: Reader

    def made_minimal(self) -> "Outcome":
        """At a table, for a route that had to read the whole reply first."""
        return self._replace(reply=self.reply.but(events=(), characters={}, vehicles={}, chase=None, encounter=None))


def outcome_for(decided: Decided, seat: Seat, *, stateless: bool = False, minimal: bool = False) -> Outcome:
    return Outcome(view_reply(decided, seat, stateless=stateless, minimal=minimal), Reader(decided.state, seat))


def view_reply(decided: Decided, seat: Seat, *, stateless: bool = False, minimal: bool = False) -> Reply:
    """A `minimal` one has no events, and at a table no sheets, chase or encounter either."""
    state, heard = decided.state, is_among(seat, decided.action.audience)
    events = () if minimal else view_events(decided.events, seat)
    if stateless:
        involved = (*state.characters, *state.vehicles)
    else:
        involved = () if minimal else _involved(decided, events, seat)
    characters = view_characters(state, seat, involved)
    vehicles = view_vehicles(state, seat, involved)
    encounter = next(filter(None, map(state.encounter_of, characters)), None) if not stateless else None
    whole = Reply.unchecked(
        status="awaiting" if decided.action.steps and heard else "resolved",
        result=decided.action.result if heard else None,
        events=events,
        characters=characters,
        vehicles=vehicles,
        chase=_chase_of(state, seat, characters, vehicles) if state.encounters else None,
        map=next((one.map for one in state.encounters.values()), None) if stateless else None,
        encounter=encounter,
        decisions=view_decisions(state, seat) if state.decisions else (),
        unused_faces=decided.unused_faces,
        seq=None if stateless else state.seq,
    )
    return view(state, seat, whole)


def _involved(decided: Decided, seen: tuple[Event, ...], seat: Seat) -> tuple[str, ...]:
    """A command can set off somebody's secret plan, and the sheets in its reply must not say whom that touched."""
    if seat.is_gm or not any(isinstance(event, CommandReceived) and event.planned for event in decided.events):
        return decided.involved
    told = {one for event in seen for one in event.subjects()}
    return tuple(one for one in decided.involved if one in told or seat.runs(one))


def _chase_of(state: TableState, seat: Seat, characters: dict[str, Any], vehicles: dict[str, Any]) -> ChaseView | None:
    for encounter in encounters(state):
        chase = encounter.chase
        if chase and (any(map(chase.group_of, characters)) or any(map(chase.group_in, vehicles))):
            return _with_sheets(state, seat, view(state, seat, chase))
    return None


def _with_sheets(state: TableState, seat: Seat, chase: Chase) -> ChaseView:
    groups = []
    for group in chase.groups:
        sheets = view_characters(state, seat, (*group.characters, group.mount or ""))
        shown = {
            "leader": sheets[group.leader],
            "members": tuple(sheets[member] for member in group.members),
            "vehicle": view_vehicles(state, seat, [group.vehicle])[group.vehicle] if group.vehicle else None,
            "mount": sheets[group.mount] if group.mount else None,
        }
        groups.append(GroupView.unchecked(**{**dict(group), **shown}))
    return ChaseView.unchecked(**{**dict(chase), "groups": tuple(groups)})

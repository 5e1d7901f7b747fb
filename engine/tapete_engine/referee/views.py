"""What a seat may see of a table's parts. Each field says who reads it; this works out who the seat is to them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from tapete_engine.base.access import Sight
from tapete_engine.base.guarded import Guarded
from tapete_engine.model.either import Sheet
from tapete_engine.model.piece import Glimpse, Piece
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.savage.driving.handling import vehicle_derived
from tapete_engine.table.actions import Decision
from tapete_engine.table.event import Event
from tapete_engine.table.seats import Seat
from tapete_engine.table.secrecy import Secrecy
from tapete_engine.table.state import TableState

_Event = TypeVar("_Event", bound=Event)
_Value = TypeVar("_Value", bound=Guarded)

_NOTHING_SECRET = Secrecy()
_ALL_IN_SIGHT = Sight(frozenset(), frozenset())


class _Ids:
    """The ids that pass a test, found one at a time, so that a reply costs the same at a table of any size."""

    def __init__(self, test: Callable[[str], bool]) -> None:
        self._test = test

    def __contains__(self, one: object) -> bool:
        return isinstance(one, str) and self._test(one)


def sight_of(state: TableState, seat: Seat) -> Sight:
    """As things stand. An id that is nobody's is kept from a seat as a hidden one is, so the two look alike."""
    if seat.is_gm:
        return _ALL_IN_SIGHT

    def is_hidden(one: str) -> bool:
        return not seat.runs(one) and ((piece := state.piece(one)) is None or piece.hidden)

    def has_secret_stats(one: str) -> bool:
        return not seat.runs(one) and (piece := state.piece(one)) is not None and piece.secret_stats

    return Sight(_Ids(is_hidden), _Ids(has_secret_stats))


def view(state: TableState, seat: Seat, value: _Value) -> _Value:
    """For a value that is never withheld as a whole."""
    return value if seat.is_gm else cast(_Value, value.screened(sight_of(state, seat)))


def is_among(seat: Seat, audience: tuple[str, ...] | None) -> bool:
    return seat.is_gm or audience is None or seat.id in audience


def view_event(event: _Event, seat: Seat) -> _Event | None:
    """`seat` is as it was when the event happened: one that gains a character does not gain its past."""
    if seat.is_gm:
        return event
    secrecy = event.secrecy or _NOTHING_SECRET
    return event.screened(secrecy.sight_of(seat)) if is_among(seat, secrecy.audience) else None


def view_events(events: Iterable[Event], seat: Seat) -> tuple[Event, ...]:
    return tuple(events if seat.is_gm else (seen for event in events if (seen := view_event(event, seat))))


def view_decision(state: TableState, decision: Decision, seat: Seat) -> Decision | None:
    if seat.is_gm:
        return decision
    heard = is_among(seat, state.actions[str(decision.action_id)].audience)
    return decision.screened(sight_of(state, seat)) if heard else None


def view_decisions(state: TableState, seat: Seat) -> tuple[Decision, ...]:
    return tuple(seen for decision in state.decisions.values() if (seen := view_decision(state, decision, seat)))


def view_characters(state: TableState, seat: Seat, ids: Iterable[str]) -> dict[str, Sheet | Glimpse]:
    presented = ruleset_of(state).presented
    return _seen(state, seat, (presented(state, state.characters[one]) for one in ids if one in state.characters))


def view_vehicles(state: TableState, seat: Seat, ids: Iterable[str]) -> dict[str, Vehicle | Glimpse]:
    vehicles = (state.vehicles[one] for one in ids if one in state.vehicles)
    return _seen(state, seat, (vehicle.but(derived=vehicle_derived(vehicle)) for vehicle in vehicles))


def _seen(state: TableState, seat: Seat, pieces: Iterable[Piece]) -> dict[str, Any]:
    if seat.is_gm:
        return {piece.id: piece for piece in pieces}
    sight = sight_of(state, seat)
    return {piece.id: seen for piece in pieces if (seen := piece.screened(sight))}


def as_its_player_sees(state: TableState, piece: Piece) -> Piece | Glimpse | None:
    """The most that anybody but the GM can see of it."""
    return piece.screened(sight_of(state, Seat(id="", name="Player", role="player", characters=(piece.id,))))

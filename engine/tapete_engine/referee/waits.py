"""The turns and decisions that a table is waiting on one seat for."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from tapete_engine.referee.views import sight_of, view, view_decisions
from tapete_engine.table.actions import Decision
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import TableState


class Wait(NamedTuple):
    """A decision, or else the turn of some characters in an encounter."""

    key: str
    """The same for as long as it lasts."""
    deadline: datetime | None
    decision: Decision | None = None
    encounter: str | None = None
    characters: tuple[str, ...] = ()


def is_to_answer(state: TableState, seat: Seat, decision: Decision) -> bool:
    """The GM leaves to a seated player what that player can answer."""
    if seat.is_gm:
        return decision.character is None or not state.is_seated(decision.character)
    return decision.character in seat.characters


def is_to_play(state: TableState, seat: Seat, character: str) -> bool:
    if seat.is_gm:
        return not state.is_seated(character) and not state.characters[character].is_down
    return character in seat.characters


def waits_for(state: TableState, seat: Seat, viewer: Seat) -> Iterator[Wait]:
    """Those that `viewer` may know of, as it sees them. An offer that lapses by itself is no wait."""
    for decision in view_decisions(state, viewer):
        if decision.blocking and is_to_answer(state, seat, decision):
            yield Wait(f"decision/{decision.id}", decision.deadline, decision)
    hidden = sight_of(state, viewer).hidden
    for fight in state.encounters.values():
        if own := tuple(one for one in fight.acting_now if one not in hidden and is_to_play(state, seat, one)):
            seen = view(state, viewer, fight)
            # Where all act at once, somebody else's finishing is no new wait.
            turn = "all" if getattr(fight, "free_order", False) else seen.acting[-1]
            yield Wait(f"turn/{fight.id}/{fight.round}/{turn}", seen.deadline, None, fight.id, own)

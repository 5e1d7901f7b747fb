"""A table as one seat may read it. It is all that routes and text get, and it hands out nothing unscreened."""

from tapete_engine.model.either import Encounter, Sheet
from tapete_engine.model.piece import Glimpse
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.referee.agenda import Agenda, agenda_of
from tapete_engine.referee.area_preview import AreaPreview, AreaQuestion, preview
from tapete_engine.referee.asked_situations import SituationsAnswer, SituationsQuestion, situations_asked
from tapete_engine.referee.move_preview import PathPreview, PathQuestion, RunningReach, preview_path, running_reach
from tapete_engine.referee.offers import Offers, Withheld, trial
from tapete_engine.referee.table_view import TableView, view_table
from tapete_engine.referee.views import sight_of, view, view_characters, view_decisions, view_vehicles
from tapete_engine.referee.waits import Wait, waits_for
from tapete_engine.table.actions import Decision
from tapete_engine.table.seats import SPECTATOR, Seat
from tapete_engine.table.state import Note, TableState


class Reader:
    def __init__(self, state: TableState, seat: Seat) -> None:
        self._state = state
        self._sight = sight_of(state, seat)
        self.seat = seat
        self.seq, self.system, self.rules = state.seq, state.system, state.rules
        self.table_name = state.name

    def as_spectator(self) -> "Reader":
        return Reader(self._state, SPECTATOR)

    def table(self) -> TableView:
        return view_table(self._state, self.seat)

    def character(self, character: str) -> Sheet | Glimpse | None:
        return view_characters(self._state, self.seat, [character]).get(character)

    def vehicle(self, vehicle: str) -> Vehicle | Glimpse | None:
        return view_vehicles(self._state, self.seat, [vehicle]).get(vehicle)

    def encounters(self) -> list[Encounter]:
        return [view(self._state, self.seat, encounter) for encounter in self._state.encounters.values()]

    def decisions(self) -> tuple[Decision, ...]:
        return view_decisions(self._state, self.seat)

    def notes(self) -> tuple[Note, ...]:
        return tuple(self._state.notes.values()) if self.seat.is_gm else ()

    def agenda(self, character: str | None = None, *, force: bool = False) -> Agenda:
        return agenda_of(self._state, self.seat, character, force=force)

    def situations(self, asked: SituationsQuestion) -> SituationsAnswer:
        return situations_asked(trial(self._state, self.seat), self._sight, asked)

    def withheld(self, character: str) -> list[Withheld]:
        """The seat would get the same refusals by sending the requests."""
        own = trial(self._state, self.seat).find_own(character)
        return list(Offers(self._state, self.seat).withheld(own.id))

    def area(self, asked: AreaQuestion) -> AreaPreview:
        return view(self._state, self.seat, preview(trial(self._state, self.seat), asked))

    def path(self, asked: PathQuestion) -> PathPreview:
        return view(self._state, self.seat, preview_path(trial(self._state, self.seat), asked))

    def running_reach(self, character: str) -> RunningReach:
        return view(self._state, self.seat, running_reach(trial(self._state, self.seat), character))

    def waits_for(self, seat: Seat) -> list[Wait]:
        """The turns and decisions of that seat, so far as this one may know of them."""
        return list(waits_for(self._state, seat, self.seat))

    def label(self, piece_id: str) -> str | None:
        """What a character or vehicle is called; None if the seat knows of no such."""
        piece = self._state.piece(piece_id)
        return piece.label if piece and piece_id not in self._sight.hidden else None

    def weapon_label(self, owner: str, weapon_id: str) -> str | None:
        """None unless the seat may read the sheet that has it."""
        if self._sight.lacks(owner, numbers=True):
            return None
        weapons = getattr(self._state.piece(owner), "weapons", ())
        return next((weapon.label for weapon in weapons if weapon.id == weapon_id), None)

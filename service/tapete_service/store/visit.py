"""A seat at a stored table: the engine's reader, and the log as that seat may read it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden
from tapete_engine.dice.chance import Chance
from tapete_engine.odds.costs import AttackCost
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.questions import cost_at_table, odds_at_table
from tapete_engine.odds.replies import AnyOdds
from tapete_engine.odds.stakes import WeighingReader
from tapete_engine.referee.commands.imports import ImportCharacters
from tapete_engine.referee.commands.undo import next_undo
from tapete_engine.referee.commands.verbs import ResolveAttack
from tapete_engine.referee.importing.preview import ImportPreview, preview_import
from tapete_engine.referee.reader import Reader
from tapete_engine.referee.views import view_event
from tapete_engine.table.commands import Act
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import Undone
from tapete_engine.table.events.table import SeatSet
from tapete_engine.table.play import Context, Play
from tapete_engine.table.seats import SPECTATOR, Seat
from tapete_engine.table.state import TableState
from tapete_service.store.exports import export_of
from tapete_service.store.log import Log
from tapete_service.store.positions import Position
from tapete_service.store.room import require_restorable

_READ_AT_ONCE = 100
_EVENTS_SUMMED_UP = 3_000
# Of stored events. A page that has read so much ends early.
PAGE_CHARACTERS = 4_000_000


class Page(NamedTuple):
    events: list[Event]
    next_after: int


class _History(NamedTuple):
    log: Log

    def state_before(self, seq: int) -> TableState:
        return self.log.state_at(seq - 1)

    def event(self, seq: int) -> Event:
        return self.log.event(seq)


class Visit(WeighingReader):
    """Whatever reads the log works only inside the visit's transaction."""

    def __init__(self, state: TableState, seat: Seat, log: Log, head: Position) -> None:
        super().__init__(state, seat)
        self.head = head
        self._log = log
        self._seat_unchanged_since = state.seq
        self._earlier: TableState | None = None

    def as_spectator(self) -> "Visit":
        return Visit(self._state, SPECTATOR, self._log, self.head)

    def log_has(self, position: Position) -> bool:
        """Whether or not the seat may see that event, so it is not for a position that a client gave."""
        return position == self.head or self._log.has(position)

    def has_seen(self, position: Position) -> bool:
        return any(Position.of(event) == position for event in self.events(position.seq - 1, position.seq))

    def events(self, after: int, last: int) -> Iterator[Event]:
        """Each as the seat could see it when it happened."""
        events = self._log.events(after, last)
        seat = self._seat_before(after, events)
        for event in events:
            if self._changes_seat(event):
                seat = cast(SeatSet, event).snapshot
            if seen := view_event(event, seat):
                yield seen

    def page(self, after: int, limit: int, until: int | None = None) -> Page:
        """Reads on past what the seat may not see, so a page is empty only at the end of the log."""
        seen: list[Event] = []
        end = self.seq if until is None else min(until, self.seq)
        while after < end and not (seen and self._log.characters_read > PAGE_CHARACTERS):
            last = min(end, after + _READ_AT_ONCE)
            for event in self.events(after, last):
                seen.append(event)
                if len(seen) == limit:
                    return Page(seen, event.seq)
            after = last
        return Page(seen, after)

    def whole_commands(self, after: int, last: int) -> Page:
        """A page long enough for a mob's turn. It cuts no command in two, unless that one fills it."""
        events, reached = self.page(after, _EVENTS_SUMMED_UP, last)
        if reached < last and events[0].at != events[-1].at:
            cut = next(event.seq for event in events if event.at == events[-1].at)
            return Page([event for event in events if event.seq < cut], cut - 1)
        return Page(events, reached)

    def as_of(self, seq: int) -> Reader:
        """The table after that event, as the seat could read it then."""
        state = self._earlier = self._log.state_at(seq, self._earlier)
        return Reader(state, state.seats.get(self.seat.id) or self.seat.but(characters=()))

    def naming(self, events: Sequence[Event]) -> Reader:
        """For wording these. If someone has since been hidden or removed, the names are those of the time."""
        in_sight = all(self.label(one) for event in events for one in event.subjects())
        return self if in_sight else self.as_of(events[0].seq - 1)

    def former_names(self, events: Iterable[Event]) -> dict[str, str]:
        """Those who have since been removed or hidden keep the names that the seat knew them by."""
        names: dict[str, str] = {}
        tried: set[str] = set()
        for event in events:
            if gone := [one for one in event.subjects() if one not in tried and not self.label(one)]:
                tried.update(gone)
                moments = (self.as_of(event.seq - 1), self.as_of(event.seq))
                names |= {one: label for then in moments for one in gone if (label := then.label(one))}
        return names

    def odds(self, command: Act, budget: Budget) -> AnyOdds:
        return odds_at_table(self._state, self.seat, command, budget)

    def import_preview(self, command: ImportCharacters, only_noted: Sequence[Sequence[str]]) -> ImportPreview:
        return preview_import(self._state, self.seat, command, only_noted)

    def cost(self, attack: ResolveAttack, times: int | None) -> AttackCost:
        return cost_at_table(self._state, self.seat, attack, times)

    def next_undo(self) -> Undone:
        return next_undo(Play(self._state, Context(Chance(lambda _: 1), self.seat, history=_History(self._log))))

    def export(self, max_bytes: int) -> bytes:
        if not self.seat.is_gm:
            raise Forbidden("gm_only", Phrase("Only the GM may export the table."))
        require_restorable(self._log.export_bytes(), max_bytes)
        return export_of(self._log.texts(self.seq))

    def _changes_seat(self, event: Event) -> bool:
        return isinstance(event, SeatSet) and event.seat == self.seat.id

    def _seat_before(self, after: int, events: list[Event]) -> Seat:
        """An earlier state is loaded only where the seat's characters matter, and may have been others."""
        if self.seat.role != "player":
            return self.seat
        if after + len(events) >= self._seat_unchanged_since and not any(map(self._changes_seat, events)):
            self._seat_unchanged_since = min(after, self._seat_unchanged_since)
            return self.seat
        matters = any(event.secrecy and (event.secrecy.hidden or event.secrecy.veiled) for event in events)
        return self.as_of(after).seat if matters else self.seat

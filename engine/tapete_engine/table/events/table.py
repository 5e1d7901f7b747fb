"""Events about the table itself: its settings, seats, notes, counters and clock."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Public, Subject
from tapete_engine.base.frozen import Id, with_item, without_item
from tapete_engine.model.either import Rules, System
from tapete_engine.table.event import Event
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import Note, TableSettings, TableState


class TableOpened(Event):
    """The first event of every log."""

    type: Literal["table_opened"] = "table_opened"
    name: Annotated[str, Public()]
    """The table's title."""
    system: Annotated[System, Public()]
    """The game that it plays."""
    rules: Annotated[Rules, Public()]
    """The game's settings, all filled in."""
    settings: Annotated[TableSettings, Public()]
    """The table's own: deadlines, and who may enter dice."""

    def apply(self, state: TableState) -> TableState:
        return state.but(name=self.name, system=self.system, rules=self.rules, settings=self.settings)


class TableChanged(Event):
    """The GM changed the table's name, rules or settings. Past results stand."""

    type: Literal["table_changed"] = "table_changed"
    name: Annotated[str, Public()]
    """The table's title now."""
    rules: Annotated[Rules, Public()]
    """All of the game's settings, after the change."""
    settings: Annotated[TableSettings, Public()]
    """All of the table's own settings, after the change."""
    changed_fields: Annotated[tuple[str, ...], Public()]
    """The names of what differs from before."""

    def apply(self, state: TableState) -> TableState:
        return state.but(name=self.name, rules=self.rules, settings=self.settings)


class SeatSet(Event):
    """A seat was added or changed, or got a new token. Only the GM sees this event."""

    shown_to: ClassVar = "gm"
    type: Literal["seat_set"] = "seat_set"
    seat: Annotated[str, GmOnly()]
    """Its id."""
    snapshot: Annotated[Seat, GmOnly()]
    """The whole seat, after the change."""

    def apply(self, state: TableState) -> TableState:
        return state.but(seats=with_item(state.seats, self.seat, self.snapshot))


class SeatRevoked(Event):
    """A seat was removed, and its token stopped working. Only the GM sees this event."""

    shown_to: ClassVar = "gm"
    type: Literal["seat_revoked"] = "seat_revoked"
    seat: Annotated[str, GmOnly()]
    """The id that it had."""

    def apply(self, state: TableState) -> TableState:
        return state.but(seats=without_item(state.seats, self.seat))


class NoteAdded(Event):
    """Something was left to the GM."""

    type: Literal["note_added"] = "note_added"
    note: Annotated[str, Public()]
    """The id that `close_note` takes."""
    kind: Annotated[str, Public()]
    """What it is about, such as `bystander` or `nomination`."""
    character: Annotated[Id | None, Subject()] = None
    """The id of the character or vehicle that it concerns, if any."""
    text: Annotated[str, Public()] = ""
    """A player's own words, or the result that a dice table gave; often empty."""

    def apply(self, state: TableState) -> TableState:
        note = Note(id=self.note, kind=self.kind, character=self.character, text=self.text)
        return state.but(notes=with_item(state.notes, note.id, note))


class NoteClosed(Event):
    """The GM dealt with a note."""

    type: Literal["note_closed"] = "note_closed"
    note: Annotated[str, Public()]
    """The id that it had."""
    character: Annotated[Id | None, Subject()] = None
    """The id of the character or vehicle that it concerned, if any."""
    text: Annotated[str, Public()] = ""
    """What the GM made of it."""

    def apply(self, state: TableState) -> TableState:
        return state.but(notes=without_item(state.notes, self.note))


class CounterSet(Event):
    """The GM set a named counter (S52), or removed it with null."""

    type: Literal["counter_set"] = "counter_set"
    name: Annotated[str, Public()]
    """Its key in the table's `counters`."""
    value: Annotated[int | None, Public()]
    """Null when it was removed."""

    def apply(self, state: TableState) -> TableState:
        if self.value is None:
            return state.but(counters=without_item(state.counters, self.name))
        return state.but(counters=with_item(state.counters, self.name, self.value))


class ClockAdvanced(Event):
    """Game time passed."""

    type: Literal["clock_advanced"] = "clock_advanced"
    seconds: Annotated[int, Public()]
    """How much game time passed."""
    clock: Annotated[int, Public()]
    """Game seconds since the table opened."""

    def apply(self, state: TableState) -> TableState:
        return state.but(clock=self.clock)

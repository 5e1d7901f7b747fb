"""The base of every event."""

from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from tapete_engine.base.access import Public, Subject, Unsent
from tapete_engine.base.frozen import Id, with_item
from tapete_engine.base.guarded import Guarded
from tapete_engine.table.secrecy import Secrecy
from tapete_engine.table.state import TableState


def private(**options: Any) -> Any:
    """A field that is stored with its event, and sent to nobody."""
    return Field(exclude=True, **options)


class Event(Guarded):
    """Something that happened. It holds outcomes, so that replaying it runs no rule."""

    shown_to: ClassVar[Literal["all", "caller", "gm"]] = "all"
    reaches_its_player: ClassVar[bool] = False
    """The player of its `character` gets it even in a roll that they may not see, so nothing is taken in silence."""

    type: Annotated[str, Public()]
    seq: Annotated[int, Public()] = 0
    """Its place in the log, from 1. It rises by 1 for the GM; others see gaps."""
    action_id: Annotated[int, Public()] = 0
    """The same number on all events of one action, however long it pauses."""
    at: Annotated[datetime | None, Public()] = None
    """When it was written; null in a stateless call."""
    secrecy: Annotated[Secrecy | None, Unsent()] = private(default=None)

    def apply(self, state: TableState) -> TableState:
        """Assign what the event holds. Most events only tell."""
        return state


class SheetEvent(Event):
    """An event that sets fields of one character's sheet."""

    reaches_its_player: ClassVar = True

    character: Annotated[Id, Subject()]
    """The id of the character whose sheet changes."""

    def changes(self, sheet: Any) -> dict[str, Any]:
        raise NotImplementedError

    def apply(self, state: TableState) -> TableState:
        sheet = state.characters[self.character]
        return state.but(characters=with_item(state.characters, sheet.id, sheet.but(**self.changes(sheet))))


class SheetNumbersEvent(SheetEvent):
    """One that tells nothing but values of the sheet, so that a glimpse has no part in it."""

    character: Annotated[Id, Subject(with_numbers=True)]
    """The id of the character whose sheet changes."""


class EncounterEvent(Event):
    """An event that changes one encounter."""

    encounter: Annotated[Id, Public()]
    """The id of the fight or chase."""

    def changed(self, encounter: Any) -> Any:
        return encounter

    def apply(self, state: TableState) -> TableState:
        changed = self.changed(state.encounters[self.encounter])
        return state.but(encounters=with_item(state.encounters, self.encounter, changed))


def evolve(state: TableState, event: Event) -> TableState:
    """The state after an event."""
    return event.apply(state).but(seq=event.seq)

"""Events that no rule reads: what people say, what they call their actions, and their programs' own data."""

from typing import Annotated, Any, Literal

from tapete_engine.base.access import Cause, Public, Subject
from tapete_engine.base.frozen import Id, with_item
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState


class MessagePosted(Event):
    """A seat said something. It is not a move, so no undo takes it back."""

    type: Literal["message_posted"] = "message_posted"
    seat: Annotated[str, Public()]
    """The id of the seat that posted it."""
    seat_name: Annotated[str, Public()]
    """What that seat was then called."""
    character: Annotated[Id | None, Subject()]
    """The id of the character who speaks; null if the seat speaks for itself."""
    text: Annotated[str, Public()]
    """As it was written."""
    whisper: Annotated[bool, Public()]
    """Only some seats get it."""


class ActionLabeled(Event):
    """The sender's own words for the action that has this `action_id`."""

    type: Literal["action_labeled"] = "action_labeled"
    character: Annotated[Id | None, Subject()]
    """The id of whoever acts, if anybody."""
    label: Annotated[str, Cause()]
    """As it was written."""


class MetaSet(Event):
    """Something's `meta` changed: the table's own, if all four ids are null. No undo takes it back."""

    type: Literal["meta_set"] = "meta_set"
    seat: Annotated[str | None, Public()] = None
    """The id of the seat that has it."""
    character: Annotated[Id | None, Subject()] = None
    """The id of the character that has it."""
    vehicle: Annotated[Id | None, Subject()] = None
    """The id of the vehicle that has it."""
    encounter: Annotated[Id | None, Public()] = None
    """The id of the encounter that has it."""
    meta: Annotated[dict[str, Any], Public()]
    """All of it, after the change."""

    def apply(self, state: TableState) -> TableState:
        ids = {"seats": self.seat, "characters": self.character, "vehicles": self.vehicle, "encounters": self.encounter}
        for field, key in ids.items():
            if key is not None:
                owners = getattr(state, field)
                return state.but(**{field: with_item(owners, key, owners[key].but(meta=self.meta))})
        return state.but(meta=self.meta)

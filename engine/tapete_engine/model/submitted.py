"""A player's own sheet while it waits for the GM, and what the referee will not apply of any imported one."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public, Subject, Tailored
from tapete_engine.base.frozen import Id
from tapete_engine.base.guarded import Guarded, Plain
from tapete_engine.model.savage.sheet import SavageSheet


class NotApplied(Plain):
    """Something that a file says of a character, and that no rule will act on."""

    name: str
    """As the file has it."""
    reason: Literal["needs_all_edges", "story", "incomplete", "unknown_edge", "unknown_power", "only_noted"]
    """The table lacks `all_edges`; it is left to the story; it lacks its parameter, as a bare `Immunity` does; the
    rules have no such Edge or power; or no field holds it, and it is in the notes."""


class SubmittedSheet(Guarded):
    """A sheet that waits to be accepted or declined. Only the GM and its sender are shown it."""

    id: Annotated[str, Public()]
    """What the routes that close it take."""
    seat: Annotated[str, Public()]
    """The id of the seat that sent it."""
    character: Annotated[Id | None, Subject()] = None
    """The id of the sender's character that it would update; null for a new one."""
    sheet: Annotated[SavageSheet, Tailored()]
    """As the file gave it, without `derived`."""
    warnings: Annotated[tuple[str, ...], Public()] = ()
    """Those of its import, in the sender's language."""
    not_applied: Annotated[tuple[NotApplied, ...], Public()] = ()
    """Under the table's rules as they were when it was sent."""

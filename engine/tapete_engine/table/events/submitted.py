"""Events of the sheets that players send to the GM. Only those two get them."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public
from tapete_engine.base.frozen import with_item, without_item
from tapete_engine.base.guarded import Inside
from tapete_engine.model.submitted import SubmittedSheet
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState


class SheetSubmitted(Event):
    """A player sent a sheet for the GM to accept."""

    type: Literal["sheet_submitted"] = "sheet_submitted"
    seat_name: Annotated[str, Public()]
    """What their seat was then called."""
    submitted: Annotated[str, Public()]
    """Its id among the table's `submitted_sheets`."""
    snapshot: Annotated[SubmittedSheet, Inside()]
    """The sheet, with its warnings."""

    def apply(self, state: TableState) -> TableState:
        return state.but(submitted_sheets=with_item(state.submitted_sheets, self.submitted, self.snapshot))


class SubmittedSheetClosed(Event):
    """A submitted sheet waits no longer."""

    type: Literal["submitted_sheet_closed"] = "submitted_sheet_closed"
    submitted: Annotated[str, Public()]
    """The id that it had."""
    name: Annotated[str, Public()]
    """The name on the sheet."""
    outcome: Annotated[Literal["accepted", "declined", "withdrawn"], Public()]
    """It is also `withdrawn` when a newer sheet for the same character takes its place."""
    reason: Annotated[str, Public()] = ""
    """The GM's words on declining it; often empty."""

    def apply(self, state: TableState) -> TableState:
        return state.but(submitted_sheets=without_item(state.submitted_sheets, self.submitted))

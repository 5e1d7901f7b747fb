"""The limits in bytes of stored JSON: of a sheet, of a table, and of one command's events."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tapete_engine.base.frozen import Frozen, stored_size
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.referee.events import dump_event
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import Undone
from tapete_engine.table.events.pieces import CharacterSet, VehicleSet
from tapete_engine.table.state import TableState

MAX_SHEET_BYTES = 1_000_000
MAX_TABLE_BYTES = 10_000_000
MAX_COMMAND_BYTES = 10_000_000
# A command whose events are no larger is not weighed against its table, so play goes on at a full one.
ORDINARY_COMMAND_BYTES = 20_000
_WHOLE_SHEETS = (CharacterSet, VehicleSet)


def table_size(state: TableState) -> int:
    parts = (part for _, field in state for part in (field.values() if isinstance(field, dict) else (field,)))
    return sum(stored_size(part) for part in parts if isinstance(part, Frozen))


class Weighed(NamedTuple):
    stored: list[str]
    """Each event as the log would hold it."""
    size: int


def weigh(events: Iterable[Event], before: TableState) -> Weighed:
    """Refuses as soon as they pass the limit. It leaves room to rewrite each sheet, as a new chapter does."""
    stored, size, room = [], 0, None
    for event in events:
        stored.append(body := dump_event(event))
        # An undo only brings back what the table has held.
        size += 0 if type(event) is Undone else len(body.encode())
        if size > MAX_COMMAND_BYTES and size > (room := room or MAX_COMMAND_BYTES + table_size(before)):
            detail = Phrase("One command may write at most {most:,} bytes. Do less at once.", most=MAX_COMMAND_BYTES)
            raise Illegal("limit_reached", detail)
    return Weighed(stored, size)


def _may_grow(event: CharacterSet | VehicleSet) -> bool:
    """The rules themselves add much to a sheet only when gear changes hands."""
    is_gear = isinstance(event, CharacterSet) and not {"weapons", "items"}.isdisjoint(event.changed_fields)
    return event.reason != "rules" or is_gear


def require_room(before: TableState, after: TableState, events: Sequence[Event], weight: int) -> None:
    """Only growth is refused, so a sheet or table that is already past its limit can be made smaller."""
    written = [one.sheet for one in events if isinstance(one, _WHOLE_SHEETS) and _may_grow(one)]
    is_large = weight > ORDINARY_COMMAND_BYTES
    for sheet in written:
        was = before.piece(sheet.id)
        if (size := stored_size(sheet)) > MAX_SHEET_BYTES and size > (stored_size(was) if was else 0):
            who = sheet.name or sheet.id
            detail = Phrase("The sheet of {who} would pass the limit of {most:,} bytes.", who=who, most=MAX_SHEET_BYTES)
            raise Illegal("limit_reached", detail)
    if (written or is_large) and (size := table_size(after)) > MAX_TABLE_BYTES and size > table_size(before):
        detail = Phrase(
            "The table would pass the limit of {most:,} bytes. Remove some characters, or shorten their notes.",
            most=MAX_TABLE_BYTES,
        )
        raise Illegal("limit_reached", detail)

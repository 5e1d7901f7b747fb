"""What changes in each seat's view from one state to another, as a JSON Patch (RFC 6902)."""

from collections.abc import Iterator
from operator import is_
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from tapete_engine.base.edits import Edit, edits_between
from tapete_engine.base.frozen import Frozen
from tapete_engine.model.piece import Piece
from tapete_engine.referee.showcase import Showcase
from tapete_engine.referee.table_view import TableView, unscreened_table
from tapete_engine.referee.views import view
from tapete_engine.table.seats import Seat


class SetValue(Frozen):
    """Puts a value in an object or a list."""

    op: Literal["add", "replace"]
    """In a list, `add` inserts."""
    path: str
    """A JSON Pointer (RFC 6901) into the table."""
    value: Any
    """What is there from now on."""


class RemoveValue(Frozen):
    """Takes a value out of an object or a list."""

    op: Literal["remove"] = "remove"
    """In a list, the items after it move up."""
    path: str
    """A JSON Pointer (RFC 6901) into the table."""


Operation = Annotated[SetValue | RemoveValue, Field(discriminator="op")]


class _Side(NamedTuple):
    """The parts of one view that may differ from the other's, still unscreened, and what decides their screening."""

    is_gm: bool
    runs: tuple[str, ...]
    parts: dict[str, Any]


class Patches:
    """Only what a command replaced is screened and compared, and only once for seats that see alike."""

    def __init__(self, before: Showcase, after: Showcase) -> None:
        """`after` was made from `before`."""
        self._before, self._after = before, after
        self._secrets_changed = any(
            _secrets(before.state.piece(one)) != _secrets(after.state.piece(one)) for one in after.changed
        )
        self._made: list[tuple[_Side, _Side, tuple[Operation, ...]]] = []

    def for_seat(self, seat_id: str) -> tuple[Operation, ...]:
        """The seat is in both states. Its view's `seq` is left alone."""
        before, after = self._before, self._after
        was, seat = before.state.seats[seat_id], after.state.seats[seat_id]
        is_recast = was.characters != seat.characters
        ids = sorted(after.changed.union(after.state.characters, after.state.vehicles) if is_recast else after.changed)
        old = unscreened_table(before.state, was, *before.pieces(ids))
        new = unscreened_table(after.state, seat, *after.pieces(ids))
        differing = {name for name, value in new if not _same(getattr(old, name), value)}
        if is_recast or (self._secrets_changed and not seat.is_gm):
            # A seat always knows its own characters, and leaving `you` out lets spectators share their patch.
            differing |= vars(new).keys() - {"you"}
        names = sorted(differing - {"seq"})
        sides = _side(old, was, names), _side(new, seat, names)
        for *made_for, operations in self._made:
            if sides == tuple(made_for):
                return operations
        documents = _document(before, was, old, names), _document(after, seat, new, names)
        operations = tuple(operation for edit in edits_between(*documents) for operation in _operations(edit))
        self._made.append((*sides, operations))
        return operations


def _secrets(piece: Piece | None) -> tuple[bool, bool] | None:
    return (piece.hidden, piece.secret_stats) if piece else None


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(map(is_, old, new))
    return old is new or old == new == {}


def _side(whole: TableView, seat: Seat, names: list[str]) -> _Side:
    return _Side(seat.is_gm, seat.characters, {name: getattr(whole, name) for name in names})


def _document(showcase: Showcase, seat: Seat, whole: TableView, names: list[str]) -> dict[str, Any]:
    wanted = whole.but(**{name: None for name, _ in whole if name not in names})
    return view(showcase.state, seat, wanted).model_dump(mode="json", include=set(names))


def _operations(edit: Edit) -> Iterator[Operation]:
    """The order of an object's keys means nothing in JSON, so a `move` needs none."""
    path = "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in edit.path)
    if edit.op == "put":
        yield SetValue(op="add" if isinstance(edit.path[-1], str) else "replace", path=path, value=edit.value)
    elif edit.op == "drop":
        yield RemoveValue(path=path)
    elif edit.op == "splice":
        for place, value in enumerate(edit.value, edit.start):
            yield SetValue(op="replace" if place < edit.stop else "add", path=f"{path}/{place}", value=value)
        end = edit.start + len(edit.value)
        yield from (RemoveValue(path=f"{path}/{end}") for _ in range(end, edit.stop))

"""A table's pieces with their derived values, kept from one state to the next by working out only what is stale."""

from collections.abc import Iterator, Mapping
from inspect import isfunction
from types import MethodType
from typing import Any, NamedTuple, cast

from tapete_engine.model.piece import Piece
from tapete_engine.referee.views import view_characters, view_vehicles
from tapete_engine.table.seats import REFEREE
from tapete_engine.table.state import TableState

_PIECES = ("characters", "vehicles")
_ANYTHING = "*"


class _Reads(NamedTuple):
    """What of a state something depends on."""

    fields: set[str]
    pieces: set[str]


class _WatchedPieces(Mapping[str, Piece]):
    def __init__(self, field: str, pieces: Mapping[str, Piece], reads: _Reads) -> None:
        self._field, self._pieces, self._reads = field, pieces, reads

    def __getitem__(self, piece: str) -> Piece:
        self._reads.pieces.add(piece)
        return self._pieces[piece]

    def __iter__(self) -> Iterator[str]:
        self._reads.fields.add(self._field)
        return iter(self._pieces)

    def __len__(self) -> int:
        self._reads.fields.add(self._field)
        return len(self._pieces)


class _WatchedState:
    """Stands in for a state and notes what is read of it, so that no rule has to declare what it depends on."""

    def __init__(self, state: TableState, reads: _Reads) -> None:
        self._state, self._reads = state, reads

    def __getattr__(self, name: str) -> Any:
        if name in _PIECES:
            return _WatchedPieces(name, getattr(self._state, name), self._reads)
        if isfunction(method := vars(TableState).get(name)):
            return MethodType(method, self)
        self._reads.fields.add(name if name in vars(self._state) else _ANYTHING)
        return getattr(self._state, name)


class _Shown(NamedTuple):
    piece: Piece
    reads: _Reads


def _show(state: TableState, piece_id: str) -> _Shown:
    reads = _Reads(set(), set())
    present = view_characters if piece_id in state.characters else view_vehicles
    piece = cast(Piece, present(cast(TableState, _WatchedState(state, reads)), REFEREE, [piece_id])[piece_id])
    # What a seat sees of it also depends on whether it knows of those that it names.
    reads.pieces.update(piece.subjects())
    return _Shown(piece, reads)


def _replaced(old: Mapping[str, Piece], new: Mapping[str, Piece]) -> set[str]:
    if old is new:
        return set()
    return {one for one, piece in new.items() if old.get(one) is not piece} | (old.keys() - new.keys())


class Showcase:
    """States share what a command leaves alone, so telling what it changed takes no more than comparing pointers."""

    def __init__(self, state: TableState, earlier: "Showcase | None" = None) -> None:
        old, shown = (earlier.state, earlier._shown) if earlier else (TableState(), {})
        fields = {name for name, value in vars(state).items() if value is not vars(old)[name]} | {_ANYTHING}
        replaced = _replaced(old.characters, state.characters) | _replaced(old.vehicles, state.vehicles)
        self.state: TableState = state
        self.changed = replaced | {
            one
            for one, (_, reads) in shown.items()
            if not (reads.fields.isdisjoint(fields) and reads.pieces.isdisjoint(replaced))
        }
        """The ids of the pieces that some seat may see otherwise than in the earlier one."""
        self._shown: dict[str, _Shown] = dict(shown)
        for one in self.changed:
            if state.piece(one):
                self._shown[one] = _show(state, one)
            else:
                del self._shown[one]

    def pieces(self, ids: list[str]) -> tuple[dict[str, Any], dict[str, Any]]:
        """The characters and the vehicles among these, as the GM sees them."""
        characters = {one: self._shown[one].piece for one in ids if one in self.state.characters}
        return characters, {one: self._shown[one].piece for one in ids if one in self.state.vehicles}

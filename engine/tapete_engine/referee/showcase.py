"""A table's pieces with their derived values, kept from one state to the next by working out only what is stale."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from tapete_engine.model.piece import Piece
from tapete_engine.referee.views import view_characters, view_vehicles
from tapete_engine.table.seats import REFEREE
from tapete_engine.table.state import TableState
from tapete_engine.table.watching import ANYTHING, Query, Reads, watched


class _Shown(NamedTuple):
    piece: Piece
    reads: Reads


def _show(state: TableState, piece_id: str) -> _Shown:
    stand_in, reads = watched(state)
    present = view_characters if piece_id in state.characters else view_vehicles
    piece = cast(Piece, present(stand_in, REFEREE, [piece_id])[piece_id])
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
        fields = {name for name, value in vars(state).items() if value is not vars(old)[name]} | {ANYTHING}
        replaced = _replaced(old.characters, state.characters) | _replaced(old.vehicles, state.vehicles)
        answers: dict[Query, Any] = {}

        def answer(query: Query) -> Any:
            if query not in answers:
                answers[query] = query[0](state, *query[1])
            return answers[query]

        def is_stale(reads: Reads) -> bool:
            if not (reads.fields.isdisjoint(fields) and reads.pieces.isdisjoint(replaced)):
                return True
            if reads.answers.items() <= answers.items():
                return False
            # In the order of asking, since a later question may make sense only after the earlier answers.
            return any(answer(query) != was for query, was in reads.answers.items())

        self.state: TableState = state
        self.changed = replaced | {one for one, (_, reads) in shown.items() if is_stale(reads)}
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

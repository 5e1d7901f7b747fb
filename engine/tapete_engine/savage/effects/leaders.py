"""How far a character is from those who might lead them (S53, M5)."""

from collections.abc import Mapping
from functools import lru_cache

from tapete_engine.base.frozen import Memo
from tapete_engine.base.sameness import Same
from tapete_engine.model.either import Sheet
from tapete_engine.model.map import Placement
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.table.map.board import board_of
from tapete_engine.table.state import TableState
from tapete_engine.table.watching import summarized

_KEPT = Memo[dict[str, tuple[str, ...]]](TableState, "_leaders")


def leaders_of(state: TableState, follower: SavageSheet) -> Mapping[str, float]:
    """The allies on their map who have something to give, and over those, whatever the sheet says (M6)."""
    if not _leaders_on_maps(state):
        return follower.leaders
    return _distances_on_the_map(state, follower.id) | follower.leaders


@summarized
def _leaders_on_maps(state: TableState) -> dict[str, tuple[str, ...]]:
    """By encounter, where there are any."""
    found = _KEPT.of(state)
    return _KEPT.keep(state, _find_leaders(state)) if found is None else found


def _find_leaders(state: TableState) -> dict[str, tuple[str, ...]]:
    found = {}
    for encounter in state.encounters.values():
        if encounter.map is not None:
            aboard = tuple([one for crew in state.crews.values() for one in crew.aboard]) if state.crews else ()
            if leaders := _leaders_among(Same(state.characters), Same(encounter.map.pieces), aboard):
                found[encounter.id] = leaders
    return found


@summarized
def _distances_on_the_map(state: TableState, follower: str) -> dict[str, float]:
    if not (board := board_of(state, follower)):
        return {}
    leaders = _leaders_on_maps(state).get(board.encounter.id, ())
    return {one: board.distance(one, follower) for one in leaders if one in board and board.are_allies(one, follower)}


def distance_to_leader(state: TableState, follower: SavageSheet, leader: str) -> float | None:
    """For any ally, whatever their Edges."""
    if leader in follower.leaders:
        return follower.leaders[leader]
    board = board_of(state, follower.id)
    if board and leader in board and board.are_allies(leader, follower.id) and not state.characters[leader].hidden:
        return board.distance(leader, follower.id)
    return None


@lru_cache(maxsize=8)
def _leaders_among(
    characters: Same[dict[str, Sheet]], pieces: Same[dict[str, Placement]], aboard: tuple[str, ...]
) -> tuple[str, ...]:
    """Every roll asks, and the answer lasts until a sheet changes or somebody moves."""
    sheets = map(characters.value.get, (*pieces.value, *aboard))
    ranked = [one for one in sheets if type(one) is SavageSheet and (one.edges or one.military_rank)]
    return tuple([one.id for one in ranked if not one.hidden and (one.military_rank or _gives_to_followers(one.edges))])


@lru_cache(maxsize=1024)
def _gives_to_followers(edges: tuple[str, ...]) -> bool:
    taken = filter(None, map(WHOLE.applied, edges))
    return any(effect.for_followers for one in taken for effect in one.edge.effects_with(one.detail))

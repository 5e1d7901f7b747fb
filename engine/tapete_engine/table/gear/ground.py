"""What a character can take up, from the ground or from the fallen (E4)."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.base.sameness import Same
from tapete_engine.geometry.squares import Box, steps_between
from tapete_engine.model.either import Sheet
from tapete_engine.model.spot import Spot
from tapete_engine.table.gear.things import Thing, find_thing, is_loose
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState


def sees_numbers(play: Play, sheet: Sheet) -> bool:
    return not sheet.secret_stats or play.caller.runs(sheet.id)


def spot_of(state: TableState, thing: Thing) -> Spot | None:
    """None also if the map is gone, or has since been redrawn with no such square."""
    spot = thing.lies_at if thing.state == "dropped" else None
    encounter = state.encounters.get(spot.encounter) if spot else None
    return spot if spot and encounter and encounter.map and encounter.map.ground.is_open(Box(*spot.point)) else None


def reaches_spot(state: TableState, character: str, spot: Spot) -> bool:
    board = board_of(state, character)
    if board is None or board.encounter.id != spot.encounter:
        return False
    ours, theirs = board.box(character), Box(*spot.point)
    return steps_between(ours, theirs) <= 1 and board.ground.has_line(ours, theirs)


def require_spot_in_reach(play: Play, sheet: Sheet, thing: Thing) -> None:
    if spot := spot_of(play.state, thing):
        far = Phrase(
            "{item} lies at {square}, out of the reach of {who}.", item=thing.label, square=spot.label, who=sheet.label
        )
        play.require(reaches_spot(play.state, sheet.id, spot), "out_of_range", far)


def require_searchable(play: Play, owner: Sheet) -> None:
    play.require(
        owner.is_down, "not_applicable", Phrase("{who} is not down, and keeps what they carry.", who=owner.label)
    )
    if not sees_numbers(play, owner):
        raise Illegal("not_applicable", Phrase("Only the GM knows what {who} carries.", who=owner.label))


def find_takeable(play: Play, owner: Sheet, item: str) -> Thing:
    """No refusal tells what is on a secret sheet."""
    if dropped := next((one for one in owner.gear if one.id == item and one.state == "dropped"), None):
        return dropped
    require_searchable(play, owner)
    return find_thing(owner, item)


@lru_cache(maxsize=4)
def _lying_about(characters: Same[Mapping[str, Sheet]]) -> tuple[tuple[Sheet, Thing], ...]:
    """The agenda asks once for each character."""
    sheets = characters.value.values()
    dropped = [(sheet, one) for sheet in sheets for one in sheet.gear if one.state == "dropped"]
    carried = [(sheet, one) for sheet in sheets if sheet.is_down for one in sheet.gear if one.state != "dropped"]
    return tuple(pair for pair in (*dropped, *carried) if is_loose(pair[1]))


def within_reach(play: Play, sheet: Sheet) -> Iterator[tuple[Sheet, Thing]]:
    """Others' things that the caller knows of, each with its owner. Only players' characters search the fallen."""
    state = play.state
    if not (lying := _lying_about(Same(state.characters))):
        return
    board, fight, searches = (
        board_of(state, sheet.id),
        state.encounter_of(sheet.id),
        state.is_player_character(sheet.id),
    )
    present = frozenset(fight.characters) if fight else None
    for owner, thing in lying:
        if thing.state != "dropped" and not searches:
            return
        if owner is sheet or not play.can_see(owner) or not (thing.state == "dropped" or sees_numbers(play, owner)):
            continue
        if spot := spot_of(state, thing):
            is_near = reaches_spot(state, sheet.id, spot)
        elif board:
            is_near = owner.id in board and board.reaches(sheet.id, owner.id)
        else:
            is_near = present is None or owner.id in present
        if is_near:
            yield owner, thing

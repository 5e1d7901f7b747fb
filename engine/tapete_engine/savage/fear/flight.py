"""Panic: fleeing at once, Shaken (T3, T4)."""

from tapete_engine.geometry.paths import Way
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.fear import Panicked
from tapete_engine.savage.lookup import place_of, sheet_of, vehicle_under
from tapete_engine.savage.stats import pace, running_die, squares_run
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.map.board import Board, board_of
from tapete_engine.table.map.moving import MAX_SQUARES_SEARCHED, come_to_a_stop, travel, walker_of
from tapete_engine.table.play import Play


def panic(play: Play, character: str, source: str | None) -> None:
    """The flight is forced on them, so it draws no free attack and uses nothing of their turn."""
    state, sheet = play.state, sheet_of(play, character)
    held_fast = effects_of(state, sheet).barred_by("move", "free_action")
    if held_fast or place_of(state, character) or vehicle_under(state, character):
        play.emit(Panicked(character=character, squares=0))
    else:
        die = play.chance.roll("running", running_die(state, sheet).sides)
        squares = pace(state, sheet) + squares_run(state, sheet, die.total)
        play.emit(Panicked(character=character, dice=(die,), squares=squares))
        end_conditions(play, character, "prone")
        if board := board_of(play.state, character):
            _run_away(play, board, character, source, squares)
    add_condition(play, character, "shaken")


def _run_away(play: Play, board: Board, character: str, source: str | None, squares: int) -> None:
    """As far as they can get from the source, or from the nearest foe if that would give a hidden one away."""
    is_seen = source and source in board and source != character and not sheet_of(play, source).hidden
    threat = source if is_seen else next(iter(board.foes_of(character)), None)
    if threat is None or play.squares_searched > MAX_SQUARES_SEARCHED:
        play.note("flees", character)
        return
    own, theirs, walker = board.box(character), board.box(threat), walker_of(play, board, character)

    def safety(way: Way) -> tuple[float, int]:
        """Of squares that count as equally far, the one most directly away."""
        (x, y), (from_x, from_y) = way.square, own.corner
        sideways = (x - from_x) * (from_y - theirs.y) - (y - from_y) * (from_x - theirs.x)
        return board.ground.distance(own.at(way.square), theirs), -abs(sideways)

    refuge = max(walker.within(squares).values(), key=safety, default=None)
    play.squares_searched += walker.searched
    if refuge:
        travel(play, board, character, refuge.route().path, refuge.cost)
        come_to_a_stop(play, character)

"""The map, and the pieces on it."""

from collections.abc import Sequence
from itertools import groupby

from tapete_engine.table.events.map import MapOverruled, MapSet, PieceMoved, PiecePlaced
from tapete_service.text.style import Safe
from tapete_service.text.telling import tells, tells_together
from tapete_service.text.words import Words


@tells(MapSet)
def _map(w: Words, it: MapSet) -> str:
    return w.say("map.set", width=it.map.width, height=it.map.height) if it.map else w.say("map.removed")


@tells_together(PiecePlaced)
def _placed(w: Words, run: Sequence[PiecePlaced]) -> str:
    placed = [w.say("map.at", who=w.name(it.piece), square=it.placement.label) for it in run if it.placement]
    gone = [it.piece for it in run if it.placement is None]
    return w.sentences(
        w.say("map.placed", pieces=w.listed(placed)) if placed else None,
        w.count("map.left", len(gone), who=w.names(gone)) if gone else None,
    )


@tells_together(PieceMoved)
def _moved(w: Words, run: Sequence[PieceMoved]) -> str:
    """A move that paused for a free attack which never came is told as one."""
    return w.lines(_one_move(w, list(parts)) for _, parts in groupby(run, lambda it: (it.action_id, it.piece)))


def _one_move(w: Words, parts: Sequence[PieceMoved]) -> Safe:
    first, end = parts[0], parts[-1].path[-1]
    if not (cost := sum(it.squares for it in parts)):
        return w.say("map.displaced", who=w.name(first.piece), start=first.start.label, end=end.label)
    squares = w.count("squares", round(cost, 3))
    return w.say("map.moved", who=w.name(first.piece), start=first.start.label, end=end.label, squares=squares)


@tells(MapOverruled)
def _overruled(w: Words, it: MapOverruled) -> str:
    what = w.listed(w.term("map.field", field) for field in it.fields)
    return w.say("map.overruled", what=what, who=w.names(filter(None, (it.character, it.target))))

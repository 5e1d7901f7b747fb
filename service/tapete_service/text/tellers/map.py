"""The map, and the pieces on it."""

from collections.abc import Sequence

from tapete_engine.table.events.map import MapOverruled, MapSet, PieceMoved, PiecePlaced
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


@tells(PieceMoved)
def _moved(w: Words, it: PieceMoved) -> str:
    squares = w.count("squares", it.squares)
    return w.say("map.moved", who=w.name(it.piece), start=it.start.label, end=it.path[-1].label, squares=squares)


@tells(MapOverruled)
def _overruled(w: Words, it: MapOverruled) -> str:
    what = w.listed(w.term("map.field", field) for field in it.fields)
    return w.say("map.overruled", what=what, who=w.names(filter(None, (it.character, it.target))))

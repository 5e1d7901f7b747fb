"""Combat Edges in words."""

from tapete_engine.savage.events.turns import EdgeUsed
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


@tells(EdgeUsed)
def _edge_used(w: Words, it: EdgeUsed) -> str:
    return w.say("edge_used.told", who=w.name(it.character), edge=w.term("edge", it.edge))

"""The ids that a table gives to nothing new, and the encounter that one names."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed, Missing
from tapete_engine.model.either import Encounter
from tapete_engine.table.play import Play

# Clients resolve these in a URL, so `DELETE table/characters/..` would reach the table itself.
DOT_SEGMENTS = frozenset((".", ".."))


def require_addressable(play: Play, new_id: str) -> None:
    """Not a part of `Id`, since stored tables may have such ids, and a stateless call puts none in a URL."""
    if new_id in DOT_SEGMENTS and not play.context.stateless:
        raise Malformed("invalid_request", Phrase("id: {id!r} cannot stand in a URL, so choose another.", id=new_id))


def find_encounter(play: Play, encounter: str) -> Encounter:
    if encounter not in play.state.encounters:
        raise Missing("unknown_encounter", Phrase("There is no encounter {encounter!r}.", encounter=encounter))
    return play.state.encounters[encounter]

"""What is true of a roll, in the words that an effect's `when` uses."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from tapete_engine.base.frozen import Name
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.dice.traced import Modifiers
from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.catalogue import Catalogue
from tapete_engine.savage.effects.catalogues import catalogue_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import TARGETED, said, source_of, stood_in_for
from tapete_engine.table.state import TableState

Situations = Annotated[tuple[Name, ...], Field(max_length=20)]
_FAR, _POINT_BLANK = 5, 3


def true_of(**facts: object) -> set[str]:
    return {fact for fact, holds in facts.items() if holds}


def from_request(state: TableState, situations: Iterable[str], modifiers: Modifiers) -> set[str]:
    """The Edges that a request calls on, and those that its own modifiers stand in for."""
    if not situations and not modifiers:
        return set()
    catalogue = catalogue_of(state.rules)
    called_on = (name for written in situations for name in catalogue.with_upgrades(_edge_named(catalogue, written)))
    named = filter(None, (catalogue.applied(one.source) for one in modifiers if one.declared))
    return set(map(said, called_on)) | {stood_in_for(one.edge.name) for one in named}


def _edge_named(catalogue: Catalogue, written: str) -> str:
    if (taken := catalogue.read(written)) is None:
        raise Malformed("invalid_request", Phrase("The situation {name!r} is no Edge or Hindrance.", name=written))
    return taken.edge.name


def of_distance(squares: float | None) -> set[str]:
    if squares is None:
        return {TARGETED}
    return {TARGETED} | true_of(far=squares > _FAR, point_blank=squares < _POINT_BLANK)


def of_foe(state: TableState, foe: Piece) -> frozenset[str]:
    return effects_of(state, foe).as_foe | {TARGETED}


def of_sources(bearer: Piece, foe: str) -> set[str]:
    """Which of the bearer's conditions came from that foe."""
    return {source_of(one.name, giver) for one in bearer.conditions if one.source == foe for giver in (None, foe)}

"""Every Edge, Hindrance, ability and condition that the rules know, as data. A file holds one family."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import AfterValidator

from tapete_engine.base.frozen import Name
from tapete_engine.base.names import fold
from tapete_engine.model.savage.catalogue import (
    abilities,
    arcane,
    background,
    bodies,
    combat,
    conditions,
    hindrances,
    hunters,
    leadership,
    legendary,
    melee,
    nerve,
    professional,
    roleplay,
    senses,
    shooting,
    social,
    stamina,
    weird,
)
from tapete_engine.model.savage.catalogue.names import Spelling, loose_spelling, readings, spelling
from tapete_engine.model.savage.catalogue.rows import ConditionRule, Detail, Edge, Taken, WeaponTag

FAMILIES = (
    leadership,
    background,
    combat,
    melee,
    nerve,
    shooting,
    professional,
    social,
    weird,
    arcane,
    legendary,
    hindrances,
    roleplay,
    abilities,
    bodies,
    hunters,
    senses,
    stamina,
)
EDGES: dict[str, Edge] = {edge.name: edge for family in FAMILIES for edge in family.ROWS}
COMBAT_EDGES = frozenset(edge.name for family in (combat, melee, nerve, shooting) for edge in family.ROWS)
CONDITIONS = {rule.name: rule for rule in conditions.ROWS}

_RESPELLED = {
    spelling(name): edge.name for edge in EDGES.values() if not edge.opt_in for name in (edge.name, edge.spanish)
}


@lru_cache(maxsize=1024)
def edge_name(name: str) -> str:
    """The English name of an Edge that needs no `all_edges`. Any other name is kept as written."""
    return _RESPELLED.get(spelling(name), name)


EdgeName = Annotated[Name, AfterValidator(edge_name)]


class Catalogue:
    """The rows as one table has them. It is compared by identity, so what is worked out from it can be cached."""

    def __init__(self, edges: Iterable[Edge], conditions: Iterable[ConditionRule], *, all_edges: bool) -> None:
        self.all_edges = all_edges
        self.edges = {edge.name: edge for edge in edges}
        self.conditions = {rule.name: rule for rule in conditions if all_edges or not rule.opt_in}
        self.tags: tuple[WeaponTag, ...] = ()
        self.read = lru_cache(maxsize=2048)(self._read)
        """What an entry of a sheet's `edges` names, whether or not it applies at this table."""

    def applied(self, written: str) -> Taken | None:
        if not self.all_edges:
            edge = self.edges.get(written)
            return Taken(edge) if edge and not edge.opt_in else None
        return self.read(written)

    def condition_named(self, written: str) -> str:
        return self._condition_names.get(fold(written), written)

    def condition_rule(self, written: str) -> ConditionRule | None:
        return self.conditions.get(self.condition_named(written))

    def own_condition(self, written: str) -> ConditionRule | None:
        """The one of this name that the table itself defines."""
        return None

    def with_upgrades(self, name: str) -> tuple[str, ...]:
        """An Edge, and those that replace it."""
        return (name, *(edge.name for edge in self.edges.values() if name in edge.replaces))

    def _read(self, written: str) -> Taken | None:
        for name, detail, set_off in readings(written):
            edge = self._by_spelling.get(spelling(name)) or self._by_loose_spelling.get(loose_spelling(name))
            if edge and (set_off or edge.takes_subject):
                return Taken(edge, Detail(detail))
        return None

    @cached_property
    def _by_spelling(self) -> dict[Spelling, Edge]:
        return {spelling(name): edge for edge in self.edges.values() for name in names_of(edge)}

    @cached_property
    def _by_loose_spelling(self) -> dict[Spelling, Edge]:
        return {loose_spelling(name): edge for edge in self.edges.values() for name in names_of(edge)}

    @cached_property
    def _condition_names(self) -> dict[str, str]:
        rules = self.conditions.values()
        return {fold(name): rule.name for rule in rules if rule.spanish for name in (rule.name, rule.spanish)}


def names_of(edge: Edge) -> tuple[str, ...]:
    return (edge.name, edge.spanish, *edge.also)


USUAL = Catalogue(EDGES.values(), CONDITIONS.values(), all_edges=False)
WHOLE = Catalogue(EDGES.values(), CONDITIONS.values(), all_edges=True)

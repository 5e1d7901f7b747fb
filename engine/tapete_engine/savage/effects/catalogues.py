"""The catalogue as one table has it."""

from functools import lru_cache

from tapete_engine.model.custom import CustomContent
from tapete_engine.model.either import Rules
from tapete_engine.model.savage.catalogue import USUAL, WHOLE, Catalogue, names_of
from tapete_engine.model.savage.catalogue.rows import ConditionRule, Taken


def catalogue_of(rules: Rules) -> Catalogue:
    if rules.has_custom:
        return _with_custom(SameRules(rules))
    return WHOLE if rules.all_edges else USUAL


class _HouseCatalogue(Catalogue):
    """A table's own rows over the built-in ones. It indexes only its own, since a stateless call builds one afresh."""

    def __init__(self, content: CustomContent, under: Catalogue) -> None:
        edges = [one.as_row() for one in content.custom_edges]
        conditions = [one.as_row() for one in content.custom_conditions]
        super().__init__((), (), all_edges=under.all_edges)
        self._own, self._under = Catalogue(edges, conditions, all_edges=True), under
        built_in = ((WHOLE.read(name), edge) for edge in edges for name in names_of(edge))
        self._replacements = {taken.edge.name: edge for taken, edge in built_in if taken and not taken.detail.text}
        self.edges = under.edges | self._replacements | self._own.edges
        self.conditions = under.conditions | self._own.conditions
        self.tags = tuple(one.as_row() for one in content.custom_tags)

    def applied(self, written: str) -> Taken | None:
        taken = self.read(written)
        return taken if taken and self._own.edges.get(taken.edge.name) is taken.edge else self._under.applied(written)

    def condition_named(self, written: str) -> str:
        own = self.own_condition(written)
        return own.name if own else self._under.condition_named(written)

    def own_condition(self, written: str) -> ConditionRule | None:
        return self._own.condition_rule(written)

    def _read(self, written: str) -> Taken | None:
        taken = self._own.read(written) or self._under.read(written)
        return taken and taken._replace(edge=self._replacements.get(taken.edge.name, taken.edge))


class SameRules:
    """A key that is quick to compare, and keeps its rules alive so that their id stays theirs."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __hash__(self) -> int:
        return id(self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SameRules) and other.rules is self.rules


@lru_cache(maxsize=256)
def _with_custom(key: SameRules) -> Catalogue:
    return _HouseCatalogue(key.rules, WHOLE if key.rules.all_edges else USUAL)

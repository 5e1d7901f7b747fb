"""Files print totals that already hold an Edge's bonus. These keep the engine from adding it again.

A modifier that is named after an Edge stands in for it, so it counts once whether or not the table has `all_edges`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tapete_engine.model.savage.catalogue import USUAL, WHOLE
from tapete_engine.model.savage.catalogue.rows import Edge
from tapete_engine.model.savage.effects import Does, Effect
from tapete_service.imports.draft import Draft
from tapete_service.imports.text import one_line

_BESIDE_A_DIE = re.compile(r"\w+ d[0-9]{1,2}[+-][0-9]{1,2}")
_MOST_EDGES, _LONGEST_NAME, _LARGEST_BONUS = 100, 200, 100


class _Held(NamedTuple):
    """A sheet's entries that the catalogue knows, less those that an upgrade replaces."""

    in_force: dict[str, Edge]
    """By its own name, and by those of its lesser Edges."""
    effects: list[tuple[Edge, Effect]]


@lru_cache(maxsize=8)
def _held(edges: tuple[str, ...]) -> _Held:
    taken = [one for written in edges if (one := WHOLE.read(written))]
    replaced = {lesser for one in taken for lesser in one.edge.replaces}
    taken = [one for one in taken if one.edge.name not in replaced]
    return _Held(
        {name: one.edge for one in taken for name in (one.edge.name, *one.edge.replaces)},
        [(one.edge, effect) for one in taken for effect in one.edge.effects_with(one.detail)],
    )


def edge_in_force(draft: Draft, written: str) -> Edge | None:
    """The Edge on the sheet that does the work of this one: itself, or its upgrade."""
    named = WHOLE.read(written[:_LONGEST_NAME])
    return _held(tuple(draft.edges[:_MOST_EDGES])).in_force.get(named.edge.name) if named else None


def effects_on(draft: Draft, scope: str, does: Does = "add") -> Iterator[tuple[Edge, Effect]]:
    for edge, effect in _held(tuple(draft.edges[:_MOST_EDGES])).effects:
        if effect.does == does and scope in effect.applies_to and not effect.for_followers:
            yield edge, effect


def add_bonus(draft: Draft, source: str, value: int, *scopes: str, when: tuple[str, ...] = ()) -> None:
    """A value of 0 is kept: it says that the Edge of that name is already in a printed number."""
    if abs(value) > _LARGEST_BONUS:
        draft.not_understood(source, f"{value:+}")
    else:
        source = one_line(source)[:_LONGEST_NAME]
        draft.modifiers.append({"source": source, "value": value, "applies_to": scopes, "when": when})


def add_total(draft: Draft, source: str, value: int, scope: str, when: tuple[str, ...] = ()) -> None:
    """A bonus that does not say where it comes from. What the sheet's Edges explain of it is theirs."""
    if rest := _less_edges(draft, value, scope, when):
        add_bonus(draft, source, rest, scope, when=when)


def hold(draft: Draft, scope: str) -> None:
    """Says that a number on the sheet already has in it whatever its Edges add."""
    for edge, effect in _unclaimed(draft, scope):
        if edge.opt_in and effect.value and set(effect.when) <= {"thrown"}:
            add_bonus(draft, edge.name, 0, scope)


def set_total_size(draft: Draft, size: int) -> None:
    """A Size that has Brawny, Small and their like in it."""
    if rest := _less_edges(draft, size, "build"):
        draft.set_size(rest)


def credit_edges(draft: Draft) -> None:
    """Gives the +2 of `Notice d8+2` to Alertness. It needs the sheet's traits and Edges to have been read."""
    for modifier in [one for one in draft.modifiers[:_MOST_EDGES] if _BESIDE_A_DIE.fullmatch(one["source"])]:
        draft.modifiers.remove(modifier)
        add_total(draft, modifier["source"], modifier["value"], modifier["applies_to"][0])
    for skill, die in draft.skills.items():
        plus = int(die.partition("+")[2] or 0)
        if plus and 0 < sum(one.value for _, one in _unclaimed(draft, skill) if not one.when) <= plus:
            hold(draft, skill)


def _unclaimed(draft: Draft, scope: str) -> list[tuple[Edge, Effect]]:
    claimed = {one["source"] for one in draft.modifiers if scope in one["applies_to"]}
    return [(edge, effect) for edge, effect in effects_on(draft, scope) if edge.name not in claimed]


def _less_edges(draft: Draft, value: int, scope: str, when: tuple[str, ...] = ()) -> int:
    """What is left once the Edges have their share, which they get only if it brings the bonus nearer to 0."""
    standing = [one for one in _unclaimed(draft, scope) if set(one[1].when) <= set(when)] if value else []
    whole = sum(effect.value for _, effect in standing) == value
    for edge, effect in standing:
        share = effect.value if whole else min(value, effect.value, key=abs) if value * effect.value > 0 else 0
        value -= share
        if share and not (USUAL.applied(edge.name) and edge.name in draft.edges):
            add_bonus(draft, edge.name, share, scope, when=when)
    return value

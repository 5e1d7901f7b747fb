"""The manual's page of Edges, Hindrances, abilities and conditions, written from the catalogue."""

from collections.abc import Iterable, Iterator

from tapete_engine.model.savage.catalogue import EDGES
from tapete_engine.model.savage.catalogue.rows import Edge, Needs

_HEAD = """# Catalogue of Edges

Written from the engine's catalogue by `python -m tapete_service.specs`. [Edges](edges.md) says how a row applies.
A row with a rule's id applies at every table, and the others only with `all_edges`. A die in "Needs" is a minimum.
"""
_KINDS = {"edge": "Edges", "hindrance": "Hindrances", "ability": "Creature abilities"}


def _trait(name: str, die: str) -> str:
    return f"{name.replace('_', ' ').title()} {die}"


def _needs(needs: Needs) -> str:
    parts = (
        "Wild Card" if needs.wild_card else "",
        needs.rank.title(),
        *(_trait(*one) for one in needs.traits.items()),
        " or ".join(_trait(*one) for one in needs.any_trait.items()),
        f"{needs.subject_die} in what it names" if needs.subject_die else "",
        *needs.edges,
        " or ".join(needs.any_edge),
    )
    return ", ".join(filter(None, parts))


def _row(edge: Edge) -> Iterator[str]:
    yield f"| {edge.name} | {edge.spanish} "
    if edge.kind == "edge":
        yield f"| {_needs(edge.needs) if edge.needs else ''} "
    yield f"| {edge.summary[0]} | {edge.rule or edge.applies} |"


def _section(kind: str, rows: Iterable[Edge]) -> Iterator[str]:
    columns = ("Name", "Spanish", *(("Needs",) if kind == "edge" else ()), "Effect", "Applies")
    ordered = sorted(rows, key=lambda edge: edge.name)
    played = [edge for edge in ordered if kind == "hindrance" and edge.applies == "story"]
    yield from (f"## {_KINDS[kind]}", "", f"| {' | '.join(columns)} |", "|" + "---|" * len(columns))
    yield from ("".join(_row(edge)) for edge in ordered if edge not in played)
    if played:
        yield from ("", "Only played: " + ", ".join(f"{edge.name} (*{edge.spanish}*)" for edge in played) + ".")
    yield ""


def catalogue_page() -> str:
    sections = (_section(kind, (edge for edge in EDGES.values() if edge.kind == kind)) for kind in _KINDS)
    return "\n".join((_HEAD, *(line for section in sections for line in section)))

"""What the referee will not apply of a sheet, under a table's rules."""

from collections.abc import Iterable, Iterator

from tapete_engine.model.either import Rules
from tapete_engine.model.savage.catalogue.rows import Taken
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.submitted import NotApplied
from tapete_engine.savage.effects.arcana import grimoire_of
from tapete_engine.savage.effects.catalogues import catalogue_of


def not_applied(sheet: SavageSheet, rules: Rules, only_noted: Iterable[str] = ()) -> tuple[NotApplied, ...]:
    """`only_noted` is what the file said that no field holds."""
    unknown = (power.name for power in sheet.powers if not grimoire_of(rules).named(power.power or power.name))
    return (
        *_edges(sheet, rules),
        *(NotApplied(name=name, reason="unknown_power") for name in unknown),
        *(NotApplied(name=name, reason="only_noted") for name in only_noted),
    )


def _held_by_modifiers(sheet: SavageSheet, taken: Taken) -> bool:
    """An import turns a printed bonus into a modifier named after its Edge, which works at any table."""
    held = {scope for one in sheet.modifiers if one.source == taken.edge.name for scope in one.applies_to}
    effects = taken.edge.effects_with(taken.detail)
    return bool(effects) and all(one.does == "add" and held.issuperset(one.applies_to) for one in effects)


def _edges(sheet: SavageSheet, rules: Rules) -> Iterator[NotApplied]:
    catalogue = catalogue_of(rules)
    for written in sheet.edges:
        taken = catalogue.read(written)
        if taken is None:
            yield NotApplied(name=written, reason="unknown_edge")
        elif taken.edge.applies == "story":
            yield NotApplied(name=written, reason="story")
        elif callable(taken.edge.effects) and not taken.edge.effects_with(taken.detail):
            yield NotApplied(name=written, reason="incomplete")
        elif not catalogue.applied(written) and not _held_by_modifiers(sheet, taken):
            yield NotApplied(name=written, reason="needs_all_edges")

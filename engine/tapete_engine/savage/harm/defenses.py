"""What a victim's own effects make of a blow: more or less damage, and limits on what it can do."""

from typing import NamedTuple

from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.savage.body import size_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import Facts
from tapete_engine.table.state import TableState


class Defenses(NamedTuple):
    """Each limit is the name of what sets it, or None."""

    modifiers: Modifiers = ()
    unharmed: str | None = None
    unwounded: str | None = None
    one_wound: str | None = None
    lasting_wounds: str | None = None
    """Regeneration will not close them."""


_NONE = Defenses()


def defenses(state: TableState, target: SavageSheet | Vehicle, facts: Facts) -> Defenses:
    """`facts` are those of the harm, such as `harm:fire` or `melee`."""
    effects = effects_of(state, target)
    modifiers = list(effects.added(("damage_against",), facts))
    if "harm:stomp" in facts and isinstance(target, SavageSheet):
        modifiers.append(("size", -size_of(state, target)))
    if not modifiers and not effects.any_that("grant"):
        return _NONE
    if effects.perk("weakness", facts):
        facts = facts | {"weakness"}

    def granted(perk: Perk) -> str | None:
        source, value = effects.labelled_perk(perk, facts)
        return source if value else None

    limits: tuple[Perk, ...] = ("unharmed", "unwounded", "one_wound_a_hit", "lasting_wounds")
    return Defenses(labelled(modifiers), *map(granted, limits))

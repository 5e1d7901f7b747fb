"""What a table's own weapon tags give to whoever uses the weapon, or holds it."""

from collections.abc import Iterator

from tapete_engine.base.names import fold
from tapete_engine.model.savage.catalogue import Catalogue
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vocabulary import DAMAGE_SCOPES, PERKS
from tapete_engine.savage.effects.weighing import Borne

_OF_AN_ATTACK = ("attack", "traits", "fighting", "shooting", "athletics", "raise_die", "short_range", *DAMAGE_SCOPES)
_IN_USE = frozenset((*_OF_AN_ATTACK, *PERKS, "parry"))
"""These are asked about with the weapon's name. On any other scope a tag bears while its weapon is in hand."""


def tags_in_hand(sheet: SavageSheet) -> frozenset[str]:
    return frozenset(fold(tag) for weapon in sheet.weapons if weapon.in_hand for tag in weapon.tags)


def from_tags(catalogue: Catalogue, in_hand: frozenset[str]) -> Iterator[Borne]:
    for tag in catalogue.tags:
        facts = [f"tag:{spelling}" for spelling in tag.spellings]
        for borne in (Borne.of(tag.name, effect) for effect in tag.effects):
            # A weapon that has the tag in both languages gets it once.
            for place, fact in enumerate(facts):
                needs, unless = borne.needs | {fact}, borne.unless.union(facts[:place])
                yield borne._replace(scopes=borne.scopes & _IN_USE, needs=needs, unless=unless)
            if not in_hand.isdisjoint(tag.spellings):
                yield borne._replace(scopes=borne.scopes - _IN_USE)

"""What a sheet says that no rule will read."""

from functools import lru_cache

from tapete_engine.model.savage.catalogue import Catalogue
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vocabulary import SCOPES


@lru_cache(maxsize=1024)
def unknown_edges(catalogue: Catalogue, edges: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(written for written in edges if catalogue.read(written) is None))


def unknown_scopes(sheet: SavageSheet) -> tuple[str, ...]:
    """A skill of the user's own is a scope once the sheet has it."""
    if not sheet.modifiers and not sheet.conditions:
        return ()
    own = (effect for condition in sheet.conditions for effect in condition.effects if effect.does != "grant")
    named = (*(modifier.applies_to for modifier in sheet.modifiers), *(effect.applies_to for effect in own))
    known = (SCOPES, sheet.skills, sheet.skill_attributes)
    return tuple(dict.fromkeys(one for scopes in named for one in scopes if not any(one in some for some in known)))

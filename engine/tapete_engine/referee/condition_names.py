"""The condition that a GM means by a word, so that one spelt another way does not sit on a sheet doing nothing."""

from tapete_engine.base.names import fold
from tapete_engine.model.conditions import CONDITION_NAMES, Condition
from tapete_engine.model.either import Sheet
from tapete_engine.model.special.tags import CONDITION_OF_TAG
from tapete_engine.savage.effects.arcana import grimoire_of
from tapete_engine.table.state import TableState

_FEMININE = {fold(f"{word[:-1]}a"): name for name, word in CONDITION_NAMES.items() if word.endswith(("do", "to"))}


def condition_meant(state: TableState, written: str) -> str:
    word = fold(written)
    if own := next((one for one in state.rules.custom_conditions if word in one.names), None):
        return Condition(name=own.name).name
    tag = CONDITION_OF_TAG.get(word) if state.system == "special" else None
    return tag or _FEMININE.get(word) or Condition(name=written).name


def conditions_meant(state: TableState, sheet: Sheet, written: str) -> list[Condition]:
    """Those on a sheet with this name, and all that a power with this name left there."""
    name, powers = condition_meant(state, written), {power.name for power in grimoire_of(state.rules).named(written)}
    return [
        one
        for one in sheet.conditions
        if condition_meant(state, one.name) == name or (one.enchantment and one.enchantment.power in powers)
    ]

"""The condition that a GM means by a word, so that one spelt another way does not sit on a sheet doing nothing."""

from tapete_engine.base.names import fold
from tapete_engine.model.conditions import CONDITION_NAMES, Condition
from tapete_engine.table.state import TableState

_FEMININE = {fold(f"{word[:-1]}a"): name for name, word in CONDITION_NAMES.items() if word.endswith(("do", "to"))}
_SPECIAL_TAGS = {"quemadura": "burning", "burn": "burning", "veneno": "poisoned", "poison": "poisoned"}


def condition_meant(state: TableState, written: str) -> str:
    word = fold(written)
    if own := next((one for one in state.rules.custom_conditions if word in one.names), None):
        return Condition(name=own.name).name
    tag = _SPECIAL_TAGS.get(word) if state.system == "special" else None
    return tag or _FEMININE.get(word) or Condition(name=written).name

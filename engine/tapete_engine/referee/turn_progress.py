"""How far a character's turn has got, in either game."""

from tapete_engine.model.either import Encounter
from tapete_engine.model.savage.encounter import SavageEncounter, Status
from tapete_engine.table.state import TableState


def _status(encounter: SavageEncounter, character: str) -> Status | None:
    combatant = encounter.combatant_of(character)
    return combatant.status if combatant else None


def is_on_hold(encounter: Encounter, character: str) -> bool:
    return isinstance(encounter, SavageEncounter) and _status(encounter, character) == "holding"


def is_turn_over(encounter: Encounter, character: str) -> bool:
    """For a turn that has begun. One that is held or interrupted is not over."""
    if isinstance(encounter, SavageEncounter):
        return _status(encounter, character) == "done"
    return character not in encounter.acting_now


def has_had_turn(state: TableState, encounter: Encounter, character: str) -> bool:
    """Whether one of those who are acting has no action left to take."""
    sheet = state.characters[character]
    if sheet.is_down or not isinstance(encounter, SavageEncounter):
        return sheet.is_down
    turn = encounter.turns[character]
    spent = turn.actions is not None and turn.used >= turn.actions and not turn.provisional
    return spent or turn.barred is not None or sheet.has("shaken", "stunned")

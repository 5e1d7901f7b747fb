"""How long a savage condition lasts (S38)."""

from tapete_engine.model.conditions import Condition, Ends
from tapete_engine.table.conditions import end_conditions_where, set_condition
from tapete_engine.table.play import Play

_USUAL_ENDS: dict[str, Ends] = {
    "distracted": "end_of_next_turn",
    "vulnerable": "end_of_next_turn",
    "hobbled": "end_of_next_turn",
    "defending": "start_of_next_turn",
    "exposed": "start_of_next_turn",
}


def with_usual_end(condition: Condition) -> Condition:
    """Unless the GM gave it one, or said with a null `ends` that it has none."""
    if "ends" in condition.model_fields_set or condition.until is not None or condition.turns:
        return condition
    return condition.but(ends=_USUAL_ENDS.get(condition.name))


def count_turn(play: Play, character: str) -> None:
    """One of the character's turns starts. A condition on its last lasts to the end of it."""
    for condition in play.state.characters[character].conditions:
        if condition.turns == 1:
            set_condition(play, character, condition.but(turns=None, ends="end_of_this_turn"))
        elif condition.turns:
            set_condition(play, character, condition.but(turns=condition.turns - 1))


def pass_turns(play: Play, character: str, turns: int) -> None:
    """Whole turns go by on the clock."""
    end_conditions_where(play, character, lambda condition: condition.turns is not None and condition.turns <= turns)
    for condition in play.state.characters[character].conditions:
        if condition.turns:
            set_condition(play, character, condition.but(turns=condition.turns - turns))

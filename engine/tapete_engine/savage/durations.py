"""How long a savage condition lasts, and what follows when its time is up (S38)."""

from typing import Any

from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.catalogue.rows import ConditionRule
from tapete_engine.savage.effects.catalogues import catalogue_of
from tapete_engine.savage.effects.hooks import Hook
from tapete_engine.savage.harm.poison import Succumb
from tapete_engine.savage.harm.survival import tire
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import end_conditions_where, set_condition
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

CONDITION_LAPSED: Hook[[str, int]] = Hook()
"""With the condition's name, and how many times its span has gone by."""


def with_usual_end(state: TableState, condition: Condition) -> Condition:
    """Unless the GM gave it one, or said with a null `ends` that it has none."""
    rule = catalogue_of(state.rules).condition_rule(condition.name)
    if rule is None or "ends" in condition.model_fields_set or condition.has_a_span:
        return condition
    until = None if rule.seconds is None else state.clock + rule.seconds
    return condition.but(ends=rule.ends, turns=rule.turns, rounds=rule.rounds, until=until)


def impose(play: Play, character: str, name: str, **details: Any) -> None:
    """Give a condition for as long as its row says, with any Fatigue that comes with it."""
    had = sheet_of(play, character).has(name)
    set_condition(play, character, with_usual_end(play.state, Condition(name=name, **details)))
    if not had and (rule := catalogue_of(play.rules).condition_rule(name)) and rule.fatigue:
        tire(play, character, rule.fatigue)


def after_lapse(play: Play, character: str, lapsed: Condition) -> Steps:
    """The clock has ended a condition. Its Fatigue lifts, and whichever of those that follow it is now due begins."""
    catalogue, clock = catalogue_of(play.rules), play.state.clock
    if lapsed.fatigue:
        tire(play, character, -lapsed.fatigue)
    if (rule := catalogue.condition_rule(lapsed.name)) is None or lapsed.until is None:
        return ()
    if rule.fatal:
        return (Succumb(character=character),)
    if rule.fatigue:
        tire(play, character, -rule.fatigue)
    following, began, times = _following(play, rule), lapsed.until, 1
    if following is rule and rule.seconds:
        times += (clock - began) // rule.seconds
        began += (times - 1) * rule.seconds
    while following and following.seconds and began + following.seconds <= clock:
        began += following.seconds
        following = _following(play, following)
    if following and following.seconds:
        impose(play, character, following.name, until=began + following.seconds)
    return CONDITION_LAPSED.fire(play, sheet_of(play, character), rule.name, times)


def _following(play: Play, rule: ConditionRule) -> ConditionRule | None:
    return catalogue_of(play.rules).condition_rule(rule.then) if rule.then else None


def lift_scenes_fatigue(play: Play, character: str) -> None:
    """Their scene is ending, and with it the conditions that brought Fatigue for that long (T2)."""
    if levels := sum(one.fatigue or 0 for one in sheet_of(play, character).conditions if one.ends):
        end_conditions_where(play, character, lambda one: bool(one.ends and one.fatigue))
        tire(play, character, -levels)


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

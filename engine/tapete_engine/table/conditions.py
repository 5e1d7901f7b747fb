"""Giving, ending and expiring conditions, in either game."""

from collections.abc import Callable
from typing import Any, Literal

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.conditions import MAX_CONDITIONS, Condition
from tapete_engine.table.events.pieces import ConditionEnded, ConditionSet
from tapete_engine.table.events.table import ClockAdvanced
from tapete_engine.table.play import Play


def add_condition(play: Play, character: str, name: str, **details: Any) -> None:
    set_condition(play, character, Condition(name=name, **details))


def set_condition(play: Play, character: str, condition: Condition) -> None:
    sheet = play.state.characters[character]
    had = next((c for c in sheet.conditions if c.is_same(condition)), None)
    if had is None and len(sheet.conditions) >= MAX_CONDITIONS:
        raise Illegal(
            "limit_reached",
            Phrase("{who} has {most} conditions, which is the limit.", who=sheet.label, most=MAX_CONDITIONS),
        )
    if had != condition:
        beside = _has_namesake(play, character, condition)
        play.emit(ConditionSet(character=character, condition=condition, renewed=had is not None, by_traits=beside))


def replace_condition(play: Play, character: str, old: Condition, new: Condition) -> None:
    """For a change of its `traits`, after which `set_condition` would leave both on the sheet."""
    if old.is_same(new):
        set_condition(play, character, new)
    elif _has_namesake(play, character, old):
        end_conditions_where(play, character, old.is_same)
        set_condition(play, character, new)
    else:
        play.emit(ConditionSet(character=character, condition=new, renewed=True))


def _has_namesake(play: Play, character: str, condition: Condition) -> bool:
    """Another of its name and source is on the sheet, for other traits."""
    return any(
        (one.name, one.source) == (condition.name, condition.source) and one.traits != condition.traits
        for one in play.state.characters[character].conditions
    )


def end_conditions(play: Play, character: str, *names: str) -> None:
    end_conditions_where(play, character, lambda condition: condition.name in names)


def end_conditions_where(play: Play, character: str, over: Callable[[Condition], bool]) -> None:
    for condition in play.state.characters[character].conditions:
        if over(condition):
            beside = _has_namesake(play, character, condition)
            others = play.state.characters[character].conditions if condition.enchantment else ()
            remains = any(one.name == condition.name and not over(one) for one in others)
            play.emit(
                ConditionEnded(character=character, condition=condition, by_traits=beside, another_remains=remains)
            )


def at_turn_start(play: Play, character: str) -> None:
    """The next turn has come: what lasted until its start ends, and what lasts until its end is now due."""
    end_conditions_where(play, character, lambda condition: condition.ends == "start_of_next_turn")
    for condition in play.state.characters[character].conditions:
        if condition.ends == "end_of_next_turn":
            set_condition(play, character, condition.but(ends="end_of_this_turn"))


def at_turn_end(play: Play, character: str) -> None:
    end_conditions_where(play, character, lambda condition: condition.ends == "end_of_this_turn")


def pass_rounds(play: Play, character: str, rounds: int) -> None:
    for condition in play.state.characters[character].conditions:
        count_down(play, character, condition, "rounds", rounds)


def count_down(play: Play, character: str, condition: Condition, unit: Literal["turns", "rounds"], passed: int) -> None:
    """If it lasts so many of that unit, it has fewer left, or ends."""
    left: int | None = getattr(condition, unit)
    if left and left > passed:
        set_condition(play, character, condition.but(**{unit: left - passed}))
    elif left:
        end_conditions_where(play, character, condition.is_same)


def when_turns_stop(play: Play, character: str) -> None:
    """Outside an encounter no turn will come to end these."""
    end_conditions_where(play, character, lambda condition: condition.ends is not None)


def pass_time(play: Play, seconds: int) -> None:
    """Advance the game clock, and end the conditions whose time is up."""
    clock = play.state.clock + seconds
    play.emit(ClockAdvanced(seconds=seconds, clock=clock))
    for character in [sheet.id for sheet in play.state.characters.values() if sheet.conditions]:
        end_conditions_where(
            play, character, lambda condition: condition.until is not None and condition.until <= clock
        )
        if play.state.encounter_of(character) is None:
            when_turns_stop(play, character)

"""Keeps the game moving after each command: passes turns, starts rounds and ends chases.

It reads only the state, so it does the right thing after an answer, an edit or an undo alike.
"""

from collections.abc import Callable
from functools import partial

from tapete_engine.model.savage.encounter import SavageCombatant, SavageEncounter
from tapete_engine.savage.chase.groups import ending, replace_fallen_leader
from tapete_engine.savage.driving.reach import are_apart
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import encounter_by_id, encounters, places, sheet_of
from tapete_engine.savage.turns import encounters as lifecycle
from tapete_engine.savage.turns.rounds import (
    can_take_turn,
    drop_lost_holds,
    end_turn,
    next_to_act,
    start_round,
    start_turn,
)
from tapete_engine.savage.turns.tasks import tasks_in
from tapete_engine.table.conditions import end_conditions, end_conditions_where
from tapete_engine.table.events.pieces import ConditionEnded
from tapete_engine.table.play import Play


def keep_order(play: Play) -> None:
    """One step for each encounter. The caller repeats it until nothing more happens."""
    _loosen_grips(play)
    for place in list(places(play.state)):
        replace_fallen_leader(play, place)
        for character in place.group.characters:
            _break_grips_on(play, character, partial(are_apart, play.state, character))
    for encounter in list(encounters(play.state)):
        drop_lost_holds(play, encounter.id)
        (_step_freely if encounter.free_order else _step)(play, encounter_by_id(play, encounter.id))


def _step(play: Play, encounter: SavageEncounter) -> None:
    chase = encounter.chase
    if chase and (reason := ending(play, chase)):
        if not any(play.is_held(character) for character in encounter.characters):
            lifecycle.end(play, encounter, reason)
    elif current := encounter.current:
        if _has_nothing_to_do(play, encounter, current):
            end_turn(play, encounter.id, current)
    elif following := next_to_act(play, encounter):
        start_turn(play, encounter.id, following)
    elif chase and chase.round_limit is not None and encounter.round >= chase.round_limit:
        lifecycle.end(play, encounter, "round_limit")
    elif any(one.status == "done" and can_take_turn(play, one) for one in encounter.combatants):
        start_round(play, encounter)


def _step_freely(play: Play, encounter: SavageEncounter) -> None:
    """A Dramatic Task's own rounds: every turn starts with the deal, and ends once it is spent (T6)."""
    if not tasks_in(play.state, encounter.id):
        if not any(map(play.is_held, encounter.characters)):
            lifecycle.end(play, encounter, "task_over")
    elif due := [one for one in encounter.combatants if one.status == "waiting"]:
        for combatant in due:
            start_turn(play, encounter.id, combatant)
    elif not encounter.acting:
        start_round(play, encounter)
    else:
        for combatant in encounter.combatants:
            if combatant.status == "acting" and all(_is_spent(play, encounter, one) for one in combatant.characters):
                end_turn(play, encounter.id, combatant)


def _is_spent(play: Play, encounter: SavageEncounter, character: str) -> bool:
    turn, sheet = encounter.turns[character], sheet_of(play, character)
    helpless = sheet.is_down or effects_of(play.state, sheet).barred_by("free_action")
    return not play.is_held(character) and bool(helpless or (turn.is_counted and turn.used == turn.actions))


def _has_nothing_to_do(play: Play, encounter: SavageEncounter, current: SavageCombatant) -> bool:
    """The Stunned are passed over only while someone else can act, or the rounds would never stop."""
    if can_take_turn(play, current, even_stunned=False) or any(play.is_held(member) for member in current.characters):
        return False
    others = (one for one in encounter.combatants if one.status != "holding")
    return not can_take_turn(play, current) or any(can_take_turn(play, one, even_stunned=False) for one in others)


def _loosen_grips(play: Play) -> None:
    """A grapple ends when its holder falls, is Stunned or leaves the table (S37), and when either turns intangible."""
    sheets = [sheet for sheet in map(play.state.characters.get, play.involved) if sheet and sheet.conditions]
    if helpless := [sheet.id for sheet in sheets if effects_of(play.state, sheet).barred_by("hold_on")]:
        release_grips(play, *helpless)
    for ghost in [sheet.id for sheet in sheets if effects_of(play.state, sheet).perk("intangible")]:
        release_grips(play, ghost)
        _break_grips_on(play, ghost, play.state.characters.__contains__)


def _break_grips_on(play: Play, victim: str, loses_hold: Callable[[str], bool]) -> None:
    """Those of the holders who lose their hold, as one does whose group parts from the victim's (C18)."""
    for grip in sheet_of(play, victim).conditions:
        holder = grip.source
        if holder and grip.name in ("entangled", "bound") and loses_hold(holder):
            play.emit(ConditionEnded(character=victim, condition=grip))
            end_conditions_where(play, holder, lambda it: it.name == "restraining" and it.source == victim)


def release_grips(play: Play, *holders: str) -> None:
    grips: dict[str | None, list[ConditionEnded]] = {holder: [] for holder in holders}
    for victim in play.state.characters.values():
        for condition in victim.conditions:
            if condition.source in grips and condition.name in ("entangled", "bound"):
                grips[condition.source].append(ConditionEnded(character=victim.id, condition=condition))
    for holder in holders:
        end_conditions(play, holder, "restraining")
        for ended in grips[holder]:
            play.emit(ended)

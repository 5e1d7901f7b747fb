"""Passes turns and starts rounds. It reads only the state, so it is right after an answer, an edit or an undo."""

from tapete_engine.model.special.encounter import SpecialEncounter
from tapete_engine.special.lookup import fight_by_id, sheet_of
from tapete_engine.special.stats import action_points
from tapete_engine.special.turns.upkeep import cool_weapons, ticks, wear_off
from tapete_engine.table.conditions import at_turn_end, at_turn_start, pass_rounds
from tapete_engine.table.events.actions import PlanSet
from tapete_engine.table.events.turns import RoundStarted, TurnEnded, TurnStarted
from tapete_engine.table.play import Play


def keep_order(play: Play) -> None:
    """One step for each fight. The caller repeats it until nothing more happens."""
    for encounter in list(play.state.encounters):
        if (fight := fight_by_id(play, encounter)).has_order:
            _step(play, fight)


def _step(play: Play, fight: SpecialEncounter) -> None:
    """The downed still have a turn, which ends at once, so that they go on burning."""
    if fight.current:
        if (not fight.action_points or sheet_of(play, fight.current).is_down) and not play.is_held(fight.current):
            end_turn(play, fight)
        return
    living = [one for one in fight.combatants if not sheet_of(play, one.id).has("dead")]
    if following := next((one.id for one in living if one.status == "waiting"), None):
        _start_turn(play, fight, following)
    elif any(not sheet_of(play, one.id).is_down for one in living):
        order = tuple(one.id for one in living)
        for character in order if fight.round else ():
            pass_rounds(play, character, 1)
        play.emit(RoundStarted(encounter=fight.id, round=fight.round + 1, clock=play.state.clock, turn_order=order))


def _start_turn(play: Play, fight: SpecialEncounter, character: str) -> None:
    points = action_points(sheet_of(play, character), play.rules)
    play.emit(TurnStarted(encounter=fight.id, combatant=character, characters=(character,), action_points=points))
    at_turn_start(play, character)
    if due := ticks(play, character):
        play.spawn(due)


def end_turn(play: Play, fight: SpecialEncounter) -> None:
    if character := fight.current:
        at_turn_end(play, character)
        cool_weapons(play, character)
        wear_off(play, character)
        # The last point can end a turn before its planned steps run out.
        if (plan := play.state.plans.get(character)) and plan.begun_in_round is not None:
            play.emit(PlanSet(character=character, reason="cleared" if plan.steps else "played", steps_left=0))
        play.emit(TurnEnded(encounter=fight.id, combatant=character, characters=(character,)))

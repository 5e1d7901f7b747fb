"""Moving, running, and leaving a melee (S17, S18, S21)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Frozen, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.encounter import TurnUsage
from tapete_engine.model.savage.sheet import MoveMode, SavageSheet
from tapete_engine.savage.acts.rolls import Reported
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.attack.free import FreeAttack, spared_by_slipping_past
from tapete_engine.savage.economy import (
    MAX_ACTIONS,
    Declared,
    begin_free_action,
    require_mobile,
    take_slot,
    turn_of,
    update_turn,
)
from tapete_engine.savage.effects.facts import Situations, from_request
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.turns import Moved
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import roll_trait
from tapete_engine.savage.stats import pace, paces, running_die, squares_run
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import overrule
from tapete_engine.table.play import Play

STANDING_UP = 2


def begin_moving(play: Play, sheet: SavageSheet) -> TurnUsage:
    turn = begin_free_action(play, sheet)
    require_mobile(play, sheet)
    play.require(
        "stands_still" not in turn.once_only,
        "cannot_move",
        Phrase("{who} is standing still this turn.", who=sheet.label),
    )
    return turn


def movement_left(play: Play, sheet: SavageSheet, mode: MoveMode | None = None) -> float:
    turn = begin_moving(play, sheet)
    own = paces(play.state, sheet).get(mode) if mode else pace(play.state, sheet)
    play.require(own is not None, "cannot_move", Phrase("{who} has no ability to move that way.", who=sheet.label))
    aloft = mode == "flying" and effects_of(play.state, sheet).perk("borne_aloft")
    run = 0 if aloft else turn.run or 0
    return max(0, (own or 0) + run - turn.squares_moved)


def pay_for_moving(play: Play, sheet: SavageSheet) -> None:
    """Under Sloth cast with a raise, a turn's first move takes an action."""
    turn = turn_of(play, sheet.id)
    if turn and not turn.squares_moved and effects_of(play.state, sheet).perk("moving_is_action"):
        update_turn(play, sheet.id, **dict(take_slot(play, sheet, turn, None, rolls=False)))


def _use_movement(play: Play, sheet: SavageSheet, squares: float, mode: MoveMode | None = None) -> None:
    left = movement_left(play, sheet, mode)
    play.require(
        squares <= left,
        "cannot_move",
        Phrase("{who} has {left:g} square(s) of movement left.", who=sheet.label, left=left),
    )
    pay_for_moving(play, sheet)
    if turn := turn_of(play, sheet.id):
        update_turn(play, sheet.id, squares_moved=turn.squares_moved + squares)


class MoveManner(Frozen):
    """How a savage character moves, wherever to."""

    jump: Literal["short", "long"] | None = None
    """Savage: a long jump needs an Athletics roll."""
    situations: Situations = ()
    """Savage: those that hold for this move, such as `Can't Swim`."""
    mode: MoveMode | None = None
    """Savage: another way to move, which an ability gives, at the Pace in `derived.paces`."""
    slips_past: Ids = ()
    """Savage, on a map: the ids of the foes who lose their free attack to Extraction. By default, the first by id."""

    def square_cost(self, play: Play, sheet: SavageSheet) -> int:
        return effects_of(play.state, sheet).perk("square_cost", from_request(play.state, self.situations, ())) or 1

    def surface_or_dive(self, play: Play, sheet: SavageSheet) -> None:
        if self.mode == "burrowing":
            add_condition(play, sheet.id, "underground")
        else:
            end_conditions(play, sheet.id, "underground")

    def jump_roll(self, play: Play, sheet: SavageSheet) -> Steps:
        if self.jump != "long":
            return ()
        spec = trait_spec(play, sheet, "athletics", "jump", facts=from_request(play.state, self.situations, ()))
        return roll_trait(play, spec, Reported(character=sheet.id))


def move(play: Play, sheet: SavageSheet, squares: float, manner: MoveManner) -> Steps:
    """With no map, so many squares (S17)."""
    _use_movement(play, sheet, squares * manner.square_cost(play, sheet), manner.mode)
    manner.surface_or_dive(play, sheet)
    play.emit(Moved(character=sheet.id, how="jump" if manner.jump else "move", squares=squares))
    return manner.jump_roll(play, sheet)


class Run(SavageAct, Declared, tag="run"):
    """Add the running die to Pace. The Shaken may run (S18)."""

    action: Literal["run"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        roll_running(play, sheet, begin_running(play, sheet, self.actions))
        return ()


def begin_running(play: Play, sheet: SavageSheet, actions: int | None) -> TurnUsage:
    """The turn, once it has paid for a run."""
    turn = begin_moving(play, sheet)
    play.require(turn.run is None, "once_a_turn", Phrase("{who} is already running.", who=sheet.label))
    play.require(
        turn.barred != "whole_turn", "no_actions_left", Phrase("{who} has used the whole turn.", who=sheet.label)
    )
    if play.rules.running_is_action:
        turn = take_slot(play, sheet, turn, actions, rolls=False)
    else:
        play.require(
            turn.provisional or not turn.used,
            "already_declared",
            Phrase("Running is declared before the actions that it hinders."),
        )
        turn = turn.but(actions=actions, provisional=False) if actions else turn
    return turn


def roll_running(play: Play, sheet: SavageSheet, turn: TurnUsage) -> int:
    """Returns the squares that it adds."""
    die = play.chance.roll("running", running_die(play.state, sheet).sides)
    squares = squares_run(play.state, sheet, die.total)
    play.emit(Moved(character=sheet.id, how="run", squares=squares, dice=(die,)))
    update_turn(play, sheet.id, **dict(turn.but(run=squares)))
    return squares


def may_run_and_act(play: Play, sheet: SavageSheet, actions: int | None) -> bool:
    """Whether a run now would leave an action to take after it."""
    turn = turn_of(play, sheet.id) or TurnUsage()
    if turn.run is not None or turn.barred:
        return False
    if not play.rules.running_is_action:
        return turn.provisional or not turn.used
    return ((turn.actions if turn.is_counted else actions) or MAX_ACTIONS) - turn.used >= 2


class DropProne(SavageAct, tag="drop_prone"):
    """Lie down, for free (S17)."""

    action: Literal["drop_prone"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        begin_free_action(play, sheet)
        play.require(not sheet.has("prone"), "not_applicable", Phrase("{who} is already prone.", who=sheet.label))
        add_condition(play, sheet.id, "prone")
        return ()


def standing_cost(play: Play, sheet: SavageSheet) -> int:
    return min(STANDING_UP, pace(play.state, sheet))


def stand(play: Play, sheet: SavageSheet) -> None:
    """Free, for 2 squares of movement (S17)."""
    play.require(sheet.has("prone"), "not_applicable", Phrase("{who} is not prone.", who=sheet.label))
    _use_movement(play, sheet, standing_cost(play, sheet))
    end_conditions(play, sheet.id, "prone")


class LeaveMelee(SavageAct, tag="leave_melee"):
    """Step away. Each adjacent enemy who is not Shaken or Stunned gets a free attack (S21)."""

    action: Literal["leave_melee"]
    adjacent_foes: Annotated[Ids, Field(min_length=1)]
    """The ids of the enemies in reach. Extraction spares the character the attacks of the first who are able."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        begin_moving(play, sheet)
        enemies = [savage(play.find_free(one)).id for one in dict.fromkeys(self.adjacent_foes) if one != sheet.id]
        if board_of(play.state, sheet.id):
            overrule(play, sheet.id, None, ("adjacent_foes",))
        play.emit(Moved(character=sheet.id, how="leave_melee"))
        spared = spared_by_slipping_past(play, sheet, enemies)
        attackers = (one for one in enemies if one not in spared)
        return tuple(FreeAttack(character=enemy, target=sheet.id, gang=tuple(enemies)) for enemy in attackers)

"""Moving, running, and leaving a melee (S17, S18, S21)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Distance, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.encounter import TurnUsage
from tapete_engine.model.savage.sheet import MoveMode, SavageSheet
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.attack.free import FreeAttack, spared_by_slipping_past
from tapete_engine.savage.effects.facts import Situations, from_request
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.turns import Moved
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.requests import Reported
from tapete_engine.savage.rolls.reroll import roll_trait
from tapete_engine.savage.stats import pace, paces, running_bonus, running_die
from tapete_engine.savage.turns.economy import Declared, begin_free_action, require_mobile, take_slot, update_turn
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.play import Play

STANDING_UP = 2


def _begin_moving(play: Play, sheet: SavageSheet) -> TurnUsage:
    turn = begin_free_action(play, sheet)
    require_mobile(play, sheet)
    play.require(
        "stands_still" not in turn.once_only,
        "cannot_move",
        Phrase("{who} is standing still this turn.", who=sheet.label),
    )
    return turn


def _use_movement(play: Play, sheet: SavageSheet, squares: float, mode: MoveMode | None = None) -> None:
    turn = _begin_moving(play, sheet)
    own = paces(play.state, sheet).get(mode) if mode else pace(play.state, sheet)
    play.require(own is not None, "cannot_move", Phrase("{who} has no ability to move that way.", who=sheet.label))
    left = (own or 0) + (turn.run or 0) - turn.squares_moved
    play.require(
        squares <= left,
        "cannot_move",
        Phrase("{who} has {left:g} square(s) of movement left.", who=sheet.label, left=max(0, left)),
    )
    update_turn(play, sheet.id, squares_moved=turn.squares_moved + squares)


class Move(SavageAct, tag="move"):
    """Free, up to Pace, and split around actions at will (S17)."""

    action: Literal["move"]
    squares: Distance
    """How far. More than is left of the turn's movement is refused."""
    jump: Literal["short", "long"] | None = None
    """A long jump needs an Athletics roll."""
    mode: MoveMode | None = None
    """Another way to move, which an ability gives, at the Pace in `derived.paces`."""
    situations: Situations = ()
    """Those that hold for this move, such as `Can't Swim`."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        facts = from_request(play.state, self.situations, ())
        _use_movement(
            play, sheet, self.squares * (effects_of(play.state, sheet).perk("square_cost", facts) or 1), self.mode
        )
        if self.mode == "burrowing":
            add_condition(play, sheet.id, "underground")
        else:
            end_conditions(play, sheet.id, "underground")
        play.emit(Moved(character=sheet.id, how="jump" if self.jump else "move", squares=self.squares))
        if self.jump != "long":
            return ()
        return roll_trait(play, trait_spec(play, sheet, "athletics", "jump", facts=facts), Reported(character=sheet.id))


class Run(SavageAct, Declared, tag="run"):
    """Add the running die to Pace. The Shaken may run (S18)."""

    action: Literal["run"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        turn = _begin_moving(play, sheet)
        play.require(turn.run is None, "once_a_turn", Phrase("{who} is already running.", who=sheet.label))
        play.require(
            turn.barred != "whole_turn", "no_actions_left", Phrase("{who} has used the whole turn.", who=sheet.label)
        )
        if play.rules.running_is_action:
            turn = take_slot(play, sheet, turn, self.actions, rolls=False)
        else:
            play.require(
                turn.provisional or not turn.used,
                "already_declared",
                Phrase("Running is declared before the actions that it hinders."),
            )
            turn = turn.but(actions=self.actions, provisional=False) if self.actions else turn
        size = running_die(play.state, sheet)
        die = play.chance.roll("running", size.sides)
        squares = max(1, die.total + size.plus + running_bonus(play.state, sheet))
        play.emit(Moved(character=sheet.id, how="run", squares=squares, dice=(die,)))
        update_turn(play, sheet.id, **dict(turn.but(run=squares)))
        return ()


class DropProne(SavageAct, tag="drop_prone"):
    """Lie down, for free (S17)."""

    action: Literal["drop_prone"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        begin_free_action(play, sheet)
        play.require(not sheet.has("prone"), "not_applicable", Phrase("{who} is already prone.", who=sheet.label))
        add_condition(play, sheet.id, "prone")
        return ()


def stand(play: Play, sheet: SavageSheet) -> None:
    """Free, for 2 squares of movement (S17)."""
    play.require(sheet.has("prone"), "not_applicable", Phrase("{who} is not prone.", who=sheet.label))
    _use_movement(play, sheet, min(STANDING_UP, pace(play.state, sheet)))
    end_conditions(play, sheet.id, "prone")


class LeaveMelee(SavageAct, tag="leave_melee"):
    """Step away. Each adjacent enemy who is not Shaken or Stunned gets a free attack (S21)."""

    action: Literal["leave_melee"]
    adjacent_foes: Annotated[Ids, Field(min_length=1)]
    """The ids of the enemies in reach. Extraction spares the character the attacks of the first who are able."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        _begin_moving(play, sheet)
        enemies = [savage(play.find_free(one)).id for one in dict.fromkeys(self.adjacent_foes) if one != sheet.id]
        play.emit(Moved(character=sheet.id, how="leave_melee"))
        spared = spared_by_slipping_past(play, sheet, enemies)
        attackers = (one for one in enemies if one not in spared)
        return tuple(FreeAttack(character=enemy, target=sheet.id, gang=tuple(enemies)) for enemy in attackers)

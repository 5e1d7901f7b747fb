"""Moving, running, and leaving a melee (S17, S18, S21)."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Distance, Id, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.encounter import TurnUsage
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import UNARMED
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.attack.declare import declare_attack
from tapete_engine.savage.attack.request import SavageOptions, SavageTarget
from tapete_engine.savage.attack.shots import roll_attack
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.turns import Moved
from tapete_engine.savage.lookup import place_of, savage, sheet_of, vehicle_under
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.requests import Reported
from tapete_engine.savage.rolls.reroll import roll_trait
from tapete_engine.savage.stats import pace, running_die, usable_arms
from tapete_engine.savage.turns.economy import Declared, begin_free_action, require_mobile, take_slot, update_turn
from tapete_engine.table.actions import Option, Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options
from tapete_engine.table.seats import REFEREE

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


def _use_movement(play: Play, sheet: SavageSheet, squares: float) -> None:
    turn = _begin_moving(play, sheet)
    left = pace(play.state, sheet) + (turn.run or 0) - turn.squares_moved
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

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        _use_movement(play, sheet, self.squares)
        play.emit(Moved(character=sheet.id, how="jump" if self.jump else "move", squares=self.squares))
        if self.jump != "long":
            return ()
        return roll_trait(play, trait_spec(play, sheet, "athletics", "jump"), Reported(character=sheet.id))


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
        play.emit(Moved(character=sheet.id, how="run", squares=die.total + size.plus, dice=(die,)))
        update_turn(play, sheet.id, **dict(turn.but(run=die.total + size.plus)))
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
    """The ids of the enemies in reach."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        _begin_moving(play, sheet)
        enemies = [savage(play.find_free(one)).id for one in dict.fromkeys(self.adjacent_foes) if one != sheet.id]
        play.emit(Moved(character=sheet.id, how="leave_melee"))
        return tuple(FreeAttack(character=enemy, target=sheet.id, gang=tuple(enemies)) for enemy in enemies)


class FreeAttack(Question, tag="free_attack"):
    character: Id
    target: Id
    gang: tuple[Id, ...]

    def prompt(self, play: Play) -> Prompt:
        sheet = sheet_of(play, self.character)
        if effects_of(play.state, sheet).barred_by("react", "physical_action") or not self._reaches(play):
            return Prompt(self.character, options("decline"))
        arms = usable_arms(play.state, sheet)
        usable = (w for w in sheet.weapons if w.state == "equipped" and w.ammo != 0 and arms > w.two_handed)
        weapons = {weapon.id: weapon for weapon in usable if not weapon.ranged and not weapon.area}
        if UNARMED.id not in (weapon.id for weapon in sheet.weapons):
            weapons[UNARMED.id] = UNARMED
        attacks = [Option(id=f"attack:{weapon.id}", label=weapon.label) for weapon in weapons.values()]
        offered = (*attacks, Option(id="decline"))
        ordered = {"ask": None, "always": offered[0].id, "never": "decline"}[orders_of(play, sheet.id).free_attack]
        return Prompt(self.character, offered, ordered, about=self.target)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "decline":
            return ()
        target = SavageTarget(character=self.target, adjacent_foes=self.gang)
        weapon = choice.option.removeprefix("attack:")
        with play.as_seat(REFEREE):
            attack = declare_attack(play, sheet_of(play, self.character), weapon, [target], SavageOptions(), free=True)
        return roll_attack(play, attack)

    def holds(self) -> Iterable[str]:
        return (self.character, self.target)

    def _reaches(self, play: Play) -> bool:
        """In a chase, a Bump from an earlier free attack may have carried the target off."""
        if sheet_of(play, self.target).is_down or play.is_held(self.target):
            return False
        ours, theirs = place_of(play.state, self.character), place_of(play.state, self.target)
        if ours and theirs and (ours.group.position, ours.group.escaped) != (theirs.group.position, False):
            return False
        ride = vehicle_under(play.state, self.target)
        return not (ride and ride.enclosed) and not (theirs and theirs.group.escaped)

"""Shaping a turn: declaring actions, Defend, Aim, Hold and interrupting (S15, S16, S20, S28, C7)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.cards import JOKER
from tapete_engine.model.savage.encounter import Pairing, SavageCombatant, SavageEncounter
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.savage.driving.handling import maneuver_spec, maneuverer
from tapete_engine.savage.economy import (
    MAX_ACTIONS,
    begin_free_action,
    first_time_this_turn,
    spend_whole_turn,
    update_turn,
)
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import encounter_of, place_of, savage, sheet_of
from tapete_engine.savage.results import report_contest
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.opposed import AfterContest, Contest, roll_opposed
from tapete_engine.savage.stats import is_alert
from tapete_engine.savage.turns.cards import set_hold
from tapete_engine.savage.turns.rounds import can_take_turn, start_turn
from tapete_engine.savage.upkeep.turn import RECOVERY_ROLLED, Upkeep
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import CharacterAct
from tapete_engine.table.conditions import add_condition, at_turn_end
from tapete_engine.table.play import Play


class SavageAct(CharacterAct):
    def begin(self, play: Play) -> Steps:
        return self.perform(play, savage(play.find_actor(self.character)))

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        raise NotImplementedError


def require_perk(play: Play, sheet: SavageSheet, perk: Perk) -> None:
    """For an action that only an Edge allows."""
    lacking = Phrase("{who} has no Edge that allows this.", who=sheet.label)
    play.require(effects_of(play.state, sheet).perk(perk), "requirement_unmet", lacking)


def seat_in_encounter(play: Play, sheet: SavageSheet) -> tuple[SavageEncounter, SavageCombatant]:
    encounter = encounter_of(play.state, sheet.id)
    if encounter is None or (combatant := encounter.combatant_of(sheet.id)) is None:
        raise Illegal("not_in_encounter", Phrase("{who} is not in an encounter.", who=sheet.label))
    return encounter, combatant


class Declare(SavageAct, tag="declare"):
    """Say how many actions the turn has. The first action can do this too."""

    action: Literal["declare"]
    actions: Annotated[int, Field(ge=1, le=MAX_ACTIONS)]
    """Each beyond the first is −2 to all of them (S16)."""
    two_weapons: Pairing | None = None
    """Two of them are attacks of this kind, one with each hand."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        seat_in_encounter(play, sheet)
        turn = begin_free_action(play, sheet)
        open_to_it = not turn.used or (turn.provisional and self.actions >= turn.used)
        play.require(open_to_it, "already_declared", Phrase("{who} has already acted this turn.", who=sheet.label))
        edge = effects_of(play.state, sheet).perk("paired_ranged" if self.two_weapons == "ranged" else "paired_melee")
        pairing = self.two_weapons if edge and self.actions - turn.used > 1 else None
        owed = ("main", "off") if pairing else ()
        update_turn(play, sheet.id, actions=self.actions, provisional=False, pairing=pairing, hands_owed=owed)
        return ()


class Defend(SavageAct, tag="defend"):
    """+4 Parry until the next turn; the character may move, and do nothing else (S20)."""

    action: Literal["defend"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        spend_whole_turn(play, sheet)
        add_condition(play, sheet.id, "defending", ends="start_of_next_turn")
        return ()


class Aim(SavageAct, tag="aim"):
    """A whole turn, without moving, for a better next shot (S28)."""

    action: Literal["aim"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        turn = spend_whole_turn(play, sheet)
        play.require(
            not turn.squares_moved,
            "no_actions_left",
            Phrase("Aiming takes the whole turn, and {who} has moved.", who=sheet.label),
        )
        update_turn(play, sheet.id, once_only=(*turn.once_only, "stands_still"))
        add_condition(play, sheet.id, "aiming")
        return ()


def run_upkeep(play: Play, sheet: SavageSheet) -> Steps:
    if encounter_of(play.state, sheet.id):
        raise Illegal("in_encounter", Phrase("In an encounter this happens by itself, at the start of the turn."))
    at_turn_end(play, sheet.id)
    return (Upkeep(character=sheet.id),)


class Hold(SavageAct, tag="hold"):
    """Wait, and act later with `act_now`. Everyone who shares the card waits (S15)."""

    action: Literal["hold"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        encounter, combatant = seat_in_encounter(play, sheet)
        if encounter.free_order:
            raise Illegal("not_applicable", Phrase("The order is free here, so there is nothing to Hold for."))
        begin_free_action(play, sheet)
        joker = combatant.card == JOKER
        if combatant != encounter.current or not (joker or is_alert(play.state, sheet)):
            raise Illegal(
                "cannot_act", Phrase("{who} can only Hold on their own turn, and not while Shaken.", who=sheet.label)
            )
        turns = (encounter.turns[member] for member in combatant.characters)
        barred = encounter.turns[sheet.id].barred
        acted = any(turn.used for turn in turns) or (barred and not (joker and barred == "recovering"))
        play.require(
            not acted, "no_actions_left", Phrase("Only a turn whose actions are all still to come can be held.")
        )
        for member in combatant.characters if joker else ():
            if not is_alert(play.state, sheet_of(play, member)):
                first_time_this_turn(play, member, RECOVERY_ROLLED)
        set_hold(play, encounter.id, combatant, "holding")
        return ()


class ActNow(SavageAct, tag="act_now"):
    """Come off Hold, or play a Joker: after the current turn, or by interrupting it (S13, S15, C7)."""

    action: Literal["act_now"]
    interrupt: bool = False
    """Try to go first. It takes an opposed roll, except with a Joker or against an ally."""
    opponent: Id | None = None
    """Which of several acting characters is interrupted; by default, the first who is standing."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        encounter, combatant = seat_in_encounter(play, sheet)
        if not _may_step_in(play, combatant) or (combatant.status == "next" and not self.interrupt):
            raise Illegal("not_applicable", Phrase("{who} is not on Hold.", who=sheet.label))
        current = encounter.current
        if current is None or not self.interrupt:
            return _come_off_hold(play, sheet.id, at_once=False)
        if combatant.card == JOKER or combatant.side == current.side:
            return _come_off_hold(play, sheet.id, at_once=True)
        actor = _interrupt_spec(play, sheet, interrupting=True)
        opponent = _interrupt_spec(play, self._opponent(play, current), interrupting=False)
        return roll_opposed(play, actor, opponent, _Interrupted(character=sheet.id))

    def _opponent(self, play: Play, current: SavageCombatant) -> SavageSheet:
        seen = [sheet for one in current.characters if play.can_see(sheet := sheet_of(play, one))]
        standing = [sheet for sheet in seen if not sheet.is_down and self.opponent in (None, sheet.id)]
        if not standing:
            raise Illegal("not_applicable", Phrase("There is nobody there to interrupt."))
        place = place_of(play.state, standing[0].id)
        opponent = sheet_of(play, place.group.leader) if place else standing[0]
        if play.is_held(opponent.id):
            raise Illegal("decision_pending", Phrase("The action to interrupt is waiting for an open decision."))
        return opponent


def _may_step_in(play: Play, combatant: SavageCombatant) -> bool:
    """A Joker needs no Hold to be played at any moment (S13)."""
    unplayed_joker = combatant.card == JOKER and combatant.status in ("waiting", "next")
    return combatant.status == "holding" or (unplayed_joker and can_take_turn(play, combatant))


def _interrupt_spec(play: Play, sheet: SavageSheet, *, interrupting: bool) -> RollSpec:
    purpose: Literal["interrupt", "oppose"] = "interrupt" if interrupting else "oppose"
    if (place := place_of(play.state, sheet.id)) is None:
        return trait_spec(play, sheet, play.rules.interrupt_trait, purpose)
    group, chase = place.group, place.chase
    if not interrupting and not (group.vehicle and chase.interrupted_skill):
        return maneuver_spec(play, group, purpose)
    if not interrupting:
        return trait_spec(play, maneuverer(play, group), chase.interrupted_skill or "athletics", purpose)
    skill = chase.interrupt_skill if group.vehicle else "riding" if group.mount else "athletics"
    return trait_spec(play, sheet, skill, purpose)


def _come_off_hold(play: Play, character: str, *, at_once: bool) -> Steps:
    encounter = encounter_of(play.state, character)
    combatant = encounter.combatant_of(character) if encounter else None
    if encounter is None or combatant is None or not _may_step_in(play, combatant):
        return ()
    if at_once:
        start_turn(play, encounter.id, combatant)
    else:
        set_hold(play, encounter.id, combatant, "next")
    return ()


class _Interrupted(AfterContest, tag="contest.interrupt"):
    character: Id

    def after(self, play: Play, contest: Contest) -> Steps:
        report_contest(play, self.character, contest)
        return _come_off_hold(play, self.character, at_once=contest.won)

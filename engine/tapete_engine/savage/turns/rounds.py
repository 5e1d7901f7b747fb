"""Rounds, and the passing of the turn (S12 to S15)."""

from collections.abc import Iterator

from tapete_engine.dice.cards import JOKER, strength
from tapete_engine.model.savage.encounter import SavageCombatant, SavageEncounter
from tapete_engine.savage.chase.upkeep import (
    Complication,
    DriverUpkeep,
    end_vehicle_conditions,
    is_runaway,
    mounts_upkeep,
)
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.turns import DeckShuffled
from tapete_engine.savage.lookup import encounter_by_id, place_of, sheet_of
from tapete_engine.savage.stats import is_alert
from tapete_engine.savage.turns.cards import deal, deal_spare_cards
from tapete_engine.savage.turns.tasks import count_round, end_overdue_tasks, tasks_in
from tapete_engine.savage.upkeep.clock import move_clock_to
from tapete_engine.savage.upkeep.enchantments import as_turn_ends
from tapete_engine.savage.upkeep.recovery import can_regenerate
from tapete_engine.savage.upkeep.running_powers import lapse_with_turn, pass_power_rounds
from tapete_engine.savage.upkeep.turn import Recover, Upkeep
from tapete_engine.table.conditions import at_turn_end, pass_rounds
from tapete_engine.table.events.turns import RoundStarted, TurnEnded, TurnStarted
from tapete_engine.table.flow import WhenFree, together
from tapete_engine.table.play import Play


def is_present(play: Play, character: str) -> bool:
    place = place_of(play.state, character)
    return not (place and place.group.escaped)


def can_take_turn(play: Play, combatant: SavageCombatant, *, even_stunned: bool = True) -> bool:
    sheets = (sheet_of(play, member) for member in combatant.characters if is_present(play, member))
    return any(
        not sheet.is_down and (even_stunned or not effects_of(play.state, sheet).barred_by("free_action"))
        for sheet in sheets
    )


def needs_card(play: Play, combatant: SavageCombatant) -> bool:
    """The fallen still get one while they bleed or regenerate, or while their vehicle runs on."""
    return can_take_turn(play, combatant) or any(
        sheet_of(play, member).has("bleeding_out")
        or is_runaway(play, member)
        or can_regenerate(play.state, sheet_of(play, member))
        for member in combatant.characters
    )


def start_round(play: Play, encounter: SavageEncounter) -> None:
    """Those on Hold carry it over, and get no card (S15)."""
    for combatant in _jokers_due(play, encounter):
        end_turn(play, encounter.id, combatant, hold_lost=True)
    if encounter.round:
        end_overdue_tasks(play, encounter.id)
    if encounter.free_order and not tasks_in(play.state, encounter.id):
        return
    encounter = encounter_by_id(play, encounter.id)
    had_joker = JOKER in (*encounter.discards, *encounter.cards_in_hand)
    began = encounter.round_start_clock + encounter.round_seconds if encounter.round else play.state.clock
    move_clock_to(play, began)
    play.emit(RoundStarted(encounter=encounter.id, round=encounter.round + 1, clock=play.state.clock))
    if encounter.round:
        count_round(play, encounter.id)
    for character in encounter.characters if encounter.round else ():
        pass_rounds(play, character, 1)
        pass_power_rounds(play, character, 1)
    if had_joker:
        play.emit(DeckShuffled(encounter=encounter.id))
    playing = [
        one for one in encounter.combatants if needs_card(play, one) and not (one.surprised and not encounter.round)
    ]
    for combatant in playing:
        if combatant.status == "done":
            deal(play, encounter.id, combatant)
    for combatant in playing:
        deal_spare_cards(play, encounter.id, combatant)


def next_to_act(play: Play, encounter: SavageEncounter) -> SavageCombatant | None:
    off_hold = next((one for one in encounter.combatants if one.status == "next"), None)
    waiting = (one for one in encounter.combatants if one.status == "waiting")
    by_card = max(waiting, key=lambda one: strength(one.card or JOKER), default=None)
    return off_hold or by_card or next(_jokers_due(play, encounter), None)


def _jokers_due(play: Play, encounter: SavageEncounter) -> Iterator[SavageCombatant]:
    """Held Jokers that go last, since their holders are in no state to carry a Hold into the next round (S13)."""
    for one in encounter.combatants:
        if one.card == JOKER and one.status == "holding":
            fit = (who for who in one.characters if not encounter.turns[who].barred)
            if not any(is_alert(play.state, sheet_of(play, who)) for who in fit):
                yield one


def start_turn(play: Play, encounter: str, combatant: SavageCombatant) -> None:
    """Each member's upkeep waits until nothing else is pending for them."""
    begun = combatant.characters[0] in encounter_by_id(play, encounter).turns
    off_hold = begun and combatant.status != "waiting"
    play.emit(
        TurnStarted(encounter=encounter, combatant=combatant.id, characters=combatant.characters, off_hold=off_hold)
    )
    if not begun:
        due = (
            WhenFree(character=one, then=(Upkeep(character=one), DriverUpkeep(character=one, card=combatant.card)))
            for one in combatant.characters
        )
        mounts = (mounts_upkeep(play, one) for one in combatant.characters)
        play.spawn(together((*mounts, *((step,) for step in due))))
    elif not off_hold:
        # The turn had begun on a card that a Benny then replaced, so only what hangs on the card is due again.
        _for_each(play, (Complication(character=one, card=combatant.card) for one in combatant.characters))
    elif combatant.card == JOKER:
        _for_each(play, (Recover(character=one) for one in combatant.characters))


def _for_each(play: Play, steps: Iterator[Complication | Recover]) -> None:
    play.spawn(together((WhenFree(character=step.character, then=(step,)),) for step in steps))


def end_turn(play: Play, encounter: str, combatant: SavageCombatant, *, hold_lost: bool = False) -> None:
    for member in combatant.characters:
        as_turn_ends(play, member)
        at_turn_end(play, member)
        lapse_with_turn(play, member)
        end_vehicle_conditions(play, member, "end_of_this_turn")
    ended = TurnEnded(encounter=encounter, combatant=combatant.id, characters=combatant.characters, hold_lost=hold_lost)
    play.emit(ended.but(back_to=_interrupted_by(encounter_by_id(play, encounter), combatant)))


def _interrupted_by(encounter: SavageEncounter, combatant: SavageCombatant) -> tuple[str, ...]:
    if encounter.free_order or len(encounter.acting) < 2 or encounter.acting[-1] != combatant.id:
        return ()
    waiting = encounter.combatant(encounter.acting[-2])
    return waiting.characters if waiting else ()


def drop_lost_holds(play: Play, encounter_id: str) -> None:
    """Hold is lost on becoming Shaken or Stunned (S15), except with a Joker (S13)."""
    for combatant in encounter_by_id(play, encounter_id).combatants:
        if combatant.card == JOKER and (combatant.status == "next" or can_take_turn(play, combatant)):
            continue
        holding = combatant.status in ("holding", "next")
        if holding and not any(
            is_alert(play.state, sheet_of(play, one)) and is_present(play, one) for one in combatant.characters
        ):
            end_turn(play, encounter_id, combatant, hold_lost=True)

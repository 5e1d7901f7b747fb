"""The savage game as the table sees it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from tapete_engine.model.conditions import Condition
from tapete_engine.model.either import Encounter
from tapete_engine.model.savage.chase import Group
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage import (
    stats,
    triggers,  # noqa: F401
)
from tapete_engine.savage.bennies import top_up_gm_pool
from tapete_engine.savage.candidates import candidates
from tapete_engine.savage.chase.groups import leave_group
from tapete_engine.savage.durations import with_usual_end
from tapete_engine.savage.events.chase import CrewSet
from tapete_engine.savage.events.fear import FearsForgotten
from tapete_engine.savage.events.sheets import LeaderDistanceSet
from tapete_engine.savage.fear.sightings import frighten_witnesses
from tapete_engine.savage.harm.survival import tire
from tapete_engine.savage.lookup import encounter_by_id, place_of, sheet_of
from tapete_engine.savage.situations import situations_for
from tapete_engine.savage.turns import encounters, order, rounds
from tapete_engine.savage.turns.summoned import dismiss_allies
from tapete_engine.savage.upkeep.clock import move_clock_to
from tapete_engine.savage.upkeep.running_powers import end_if_on_nobody, end_powers_of_the_fallen, forget_target
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play
from tapete_engine.table.ruleset import Candidate
from tapete_engine.table.state import TableState
from tapete_engine.table.turn_order import NewCombatants


class Savage:
    def admitted(self, state: TableState, sheet: SavageSheet) -> SavageSheet:
        return stats.admitted(state, sheet)

    def presented(self, state: TableState, sheet: SavageSheet) -> SavageSheet:
        return sheet.but(derived=stats.derived(state, sheet))

    def imposed(self, state: TableState, condition: Condition) -> Condition:
        return with_usual_end(state, condition)

    def lifted(self, play: Play, character: str, condition: Condition) -> None:
        if condition.fatigue:
            tire(play, character, -condition.fatigue)
        if condition.enchantment:
            end_if_on_nobody(play, condition.enchantment)

    def start(self, play: Play, encounter: SavageEncounter, combatants: Sequence[NewCombatants]) -> None:
        encounters.start(play, encounter, combatants)

    def join(
        self, play: Play, encounter: SavageEncounter, combatants: Sequence[NewCombatants], groups: Sequence[Group]
    ) -> None:
        encounters.join(play, encounter.id, combatants, groups)

    def leave(self, play: Play, encounter: SavageEncounter, character: str) -> None:
        encounters.leave(play, encounter, character)

    def end(self, play: Play, encounter: SavageEncounter, reason: Literal["gm", "gave_up"]) -> None:
        encounters.end(play, encounter, reason)

    def end_turn(self, play: Play, encounter: Encounter, character: str | None = None) -> None:
        fight = encounter_by_id(play, encounter.id)
        ending = fight.sharing_turn(character) if character else fight.acting_now
        for combatant in [one for one in fight.combatants if one.characters[0] in ending]:
            rounds.end_turn(play, fight.id, combatant)

    def advance_clock(self, play: Play, seconds: int) -> None:
        move_clock_to(play, play.state.clock + seconds)

    def forget(self, play: Play, character: str) -> None:
        order.release_grips(play, character)
        forget_target(play, character)
        if character in play.state.fears_faced:
            play.emit(FearsForgotten(character=character))
        if place := place_of(play.state, character):
            leave_group(play, place, character)
        for crew in play.state.crews.values():
            if character in crew.aboard:
                play.emit(CrewSet(crew=crew.without([character])))
        for follower in play.state.characters:
            if character in sheet_of(play, follower).leaders:
                play.emit(LeaderDistanceSet(character=follower, leader=character, distance=None))

    def placed(self, play: Play, pieces: Sequence[str]) -> None:
        """What was said of their leaders' distances before would otherwise overrule the map (M6)."""
        board = board_of(play.state, pieces[0]) if pieces else None
        for follower in [one for one in board.places if one in play.state.characters] if board else ():
            for leader in sheet_of(play, follower).leaders:
                if board and leader in board and (leader in pieces or follower in pieces):
                    play.emit(LeaderDistanceSet(character=follower, leader=leader, distance=None))

    def roster_changed(self, play: Play) -> None:
        top_up_gm_pool(play)

    def keep_order(self, play: Play) -> None:
        if not frighten_witnesses(play):
            end_powers_of_the_fallen(play)
        dismiss_allies(play, self.forget)
        order.keep_order(play)

    def candidates(self, play: Play, sheet: SavageSheet) -> Iterable[Candidate]:
        return candidates(play, sheet)

    def situations(self, play: Play, sheet: SavageSheet, candidate: Candidate) -> tuple[str, ...]:
        return situations_for(play, sheet, candidate.request)

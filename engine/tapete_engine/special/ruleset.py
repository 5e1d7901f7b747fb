"""The special game as the table sees it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from tapete_engine.model.conditions import Condition
from tapete_engine.model.either import Encounter
from tapete_engine.model.special.encounter import SpecialEncounter
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.special import stats
from tapete_engine.special.attack.resolve import attack
from tapete_engine.special.candidates import candidates
from tapete_engine.special.checks.plain import check
from tapete_engine.special.events.rolls import CostNamed
from tapete_engine.special.harm import apply_damage
from tapete_engine.special.lookup import fight_by_id
from tapete_engine.special.turns import initiative, order, upkeep
from tapete_engine.table.events.pieces import EncounterStarted
from tapete_engine.table.play import Play
from tapete_engine.table.ruleset import Candidate
from tapete_engine.table.state import TableState
from tapete_engine.table.turn_order import NewCombatants

__all__ = ["Special", "apply_damage", "attack", "check"]


class Special:
    def admitted(self, state: TableState, sheet: SpecialSheet) -> SpecialSheet:
        return stats.admitted(state, sheet)

    def presented(self, state: TableState, sheet: SpecialSheet) -> SpecialSheet:
        return sheet.but(derived=stats.derived(state, sheet))

    def imposed(self, state: TableState, condition: Condition) -> Condition:
        return upkeep.imposed(state, condition)

    def lifted(self, play: Play, character: str, condition: Condition) -> None:
        """Nothing hangs on one in this game."""

    def start(self, play: Play, encounter: SpecialEncounter, combatants: Sequence[NewCombatants]) -> None:
        play.emit(EncounterStarted(encounter=encounter.id, snapshot=encounter))
        initiative.join(play, encounter.id, combatants)

    def join(
        self, play: Play, encounter: SpecialEncounter, combatants: Sequence[NewCombatants], groups: Sequence[object]
    ) -> None:
        initiative.join(play, encounter.id, combatants)

    def leave(self, play: Play, encounter: SpecialEncounter, character: str) -> None:
        initiative.leave(play, encounter, character)

    def end(self, play: Play, encounter: SpecialEncounter, reason: Literal["gm", "gave_up"]) -> None:
        initiative.end(play, encounter, reason)

    def end_turn(self, play: Play, encounter: Encounter, character: str | None = None) -> None:
        order.end_turn(play, fight_by_id(play, encounter.id))

    def advance_clock(self, play: Play, seconds: int) -> None:
        upkeep.advance_clock(play, seconds)

    def forget(self, play: Play, character: str) -> None:
        if character in play.state.named_costs:
            play.emit(CostNamed(character=character, cost=None))

    def placed(self, play: Play, pieces: Sequence[str]) -> None:
        """No sheet of this game holds a distance."""

    def roster_changed(self, play: Play) -> None:
        """Nothing in this game depends on how many players there are."""

    def keep_order(self, play: Play) -> None:
        order.keep_order(play)

    def candidates(self, play: Play, sheet: SpecialSheet) -> Iterable[Candidate]:
        return candidates(play, sheet)

    def situations(self, play: Play, sheet: SpecialSheet, candidate: Candidate) -> tuple[str, ...]:
        return ()

"""Events about who is in an encounter and whose turn it is. Each game keeps its own kind of order."""

from datetime import datetime
from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.access import Mention, Public, SecretOf, Subject, Unsent
from tapete_engine.base.frozen import Id
from tapete_engine.model.either import Encounter
from tapete_engine.model.savage.encounter import SavageCombatant, SavageEncounter, TurnUsage
from tapete_engine.model.special.encounter import InitiativeTerms, SpecialCombatant, SpecialEncounter
from tapete_engine.table.event import EncounterEvent, Event, private


class _OrderEvent(EncounterEvent):
    def in_savage(self, encounter: SavageEncounter) -> SavageEncounter:
        raise NotImplementedError

    def in_special(self, encounter: SpecialEncounter) -> SpecialEncounter:
        raise NotImplementedError

    def changed(self, encounter: Encounter) -> Encounter:
        return self.in_savage(encounter) if isinstance(encounter, SavageEncounter) else self.in_special(encounter)


class _CombatantEvent(_OrderEvent):
    combatant: Annotated[str, Public()]
    """Its id among the encounter's `combatants`."""
    characters: Annotated[tuple[Id, ...], Subject()]
    """The ids of the characters concerned. There are several only when savage characters share a card."""


class CombatantJoined(_CombatantEvent):
    """A character joined an encounter, or a group of savage Extras who share an action card."""

    type: Literal["combatant_joined"] = "combatant_joined"
    side: Annotated[str, Public()]
    """Combatants of the same side are allies."""
    surprised: Annotated[bool, Public()] = False
    """Savage: it sits out the first round (S14)."""
    initiative_terms: Annotated[InitiativeTerms, Unsent()] = private(default=InitiativeTerms())

    def in_savage(self, encounter: SavageEncounter) -> SavageEncounter:
        joined = SavageCombatant(
            id=self.combatant, characters=self.characters, side=self.side, surprised=self.surprised
        )
        return encounter.but(combatants=(*encounter.combatants, joined))

    def in_special(self, encounter: SpecialEncounter) -> SpecialEncounter:
        joined = SpecialCombatant(
            id=self.combatant, characters=self.characters, side=self.side, initiative_terms=self.initiative_terms
        )
        return encounter.but(combatants=(*encounter.combatants, joined))


class CombatantLeft(_CombatantEvent):
    """These characters left an encounter. The combatant goes with the last of them, and its cards are discarded."""

    type: Literal["combatant_left"] = "combatant_left"

    def in_savage(self, encounter: SavageEncounter) -> SavageEncounter:
        mine = next(one for one in encounter.combatants if one.id == self.combatant)
        encounter = encounter.but(turns=encounter.turns_without(self.characters))
        if staying := tuple(one for one in mine.characters if one not in self.characters):
            return encounter.with_combatant(mine.id, characters=staying)
        return encounter.but(
            combatants=tuple(one for one in encounter.combatants if one is not mine),
            acting=encounter.acting_without(mine.id),
            discards=(*encounter.discards, *filter(None, (mine.card, *mine.spare_cards))),
        )

    def in_special(self, encounter: SpecialEncounter) -> SpecialEncounter:
        rest = encounter.but(combatants=tuple(one for one in encounter.combatants if one.id != self.combatant))
        return rest.between_turns() if encounter.current == self.combatant else rest


class RoundStarted(_OrderEvent):
    """A round began. In a savage encounter, the last one's cards are discarded and `card_dealt` follows."""

    type: Literal["round_started"] = "round_started"
    round: Annotated[int, Public()]
    """Its number, from 1."""
    clock: Annotated[int, Public()]
    """The game-clock time at which it begins."""
    turn_order: Annotated[tuple[Id, ...], Mention()] = ()
    """Special: the ids of those who have a turn in it, in order. Savage: empty, since the cards say."""

    def in_savage(self, encounter: SavageEncounter) -> SavageEncounter:
        return encounter.but(
            round=self.round,
            round_start_clock=self.clock,
            discards=(*encounter.discards, *encounter.cards_in_hand),
            combatants=tuple(one.but(card=None, spare_cards=()) for one in encounter.combatants),
        )

    def in_special(self, encounter: SpecialEncounter) -> SpecialEncounter:
        combatants = (
            one.but(status="waiting" if one.id in self.turn_order else "done") for one in encounter.combatants
        )
        return encounter.but(round=self.round, combatants=tuple(combatants))


class TurnStarted(_CombatantEvent):
    """It is this combatant's turn."""

    type: Literal["turn_started"] = "turn_started"
    off_hold: Annotated[bool, Public()] = False
    """Savage: it takes up a turn that it had held (S15)."""
    action_points: Annotated[int | None, SecretOf("characters")] = None
    """Special: what the turn brings (F10). Null when the character's numbers are secret."""

    def in_savage(self, encounter: SavageEncounter) -> SavageEncounter:
        return encounter.with_combatant(self.combatant, status="acting").but(
            acting=(*encounter.acting, self.combatant),
            turns={**dict.fromkeys(self.characters, TurnUsage()), **encounter.turns},
            deadline=None,
        )

    def in_special(self, encounter: SpecialEncounter) -> SpecialEncounter:
        started = encounter.with_combatant(self.combatant, status="acting")
        return started.but(acting=(self.combatant,), action_points=self.action_points, deadline=None)


class TurnEnded(_CombatantEvent):
    """This combatant has finished for the round. Any actions or action points left are lost."""

    type: Literal["turn_ended"] = "turn_ended"
    hold_lost: Annotated[bool, Public()] = False
    """Savage: it was on Hold, and was Shaken or Stunned (S15)."""
    back_to: Annotated[tuple[Id, ...], Mention()] = Field(default=(), exclude_if=not_)
    """Savage: those whose turn it had interrupted, and now goes on. Left out if empty."""

    def in_savage(self, encounter: SavageEncounter) -> SavageEncounter:
        return encounter.with_combatant(self.combatant, status="done").but(
            acting=encounter.acting_without(self.combatant),
            turns=encounter.turns_without(self.characters),
            deadline=encounter.deadline if self.hold_lost else None,
        )

    def in_special(self, encounter: SpecialEncounter) -> SpecialEncounter:
        return encounter.with_combatant(self.combatant, status="done").between_turns()


class TurnDeadlineSet(EncounterEvent):
    """The current turn got a deadline, or lost it."""

    type: Literal["turn_deadline_set"] = "turn_deadline_set"
    characters: Annotated[tuple[Id, ...], Subject()]
    """The ids of those whose turn it is."""
    deadline: Annotated[datetime | None, Public()]
    """When the turn ends by itself; null if it no longer does."""

    def changed(self, encounter: Encounter) -> Encounter:
        return encounter.but(deadline=self.deadline)


class TurnTimedOut(Event):
    """A turn's deadline passed, so the referee ends it."""

    type: Literal["turn_timed_out"] = "turn_timed_out"
    encounter: Annotated[Id, Public()]
    """The id of the fight or chase."""
    characters: Annotated[tuple[Id, ...], Subject()]
    """The ids of those whose turn it was."""

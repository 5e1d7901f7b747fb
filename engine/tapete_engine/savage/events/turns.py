"""Events about action cards, Hold and what a turn is spent on."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Public, SecretOf, Subject
from tapete_engine.base.frozen import Flag, Id, with_item
from tapete_engine.dice.traced import Die
from tapete_engine.model.savage.encounter import SavageEncounter, TurnUsage, Use
from tapete_engine.table.event import EncounterEvent, Event
from tapete_engine.table.state import TableState


class _CardHolderEvent(EncounterEvent):
    combatant: Annotated[str, Public()]
    """Its id among the encounter's `combatants`."""
    characters: Annotated[tuple[Id, ...], Subject()]
    """The ids of those who share its card."""


class DeckShuffled(EncounterEvent):
    """The discards went back into the deck. Only the GM sees it, since a hidden Joker can be the cause."""

    shown_to: ClassVar = "gm"
    type: Literal["deck_shuffled"] = "deck_shuffled"

    def changed(self, encounter: SavageEncounter) -> SavageEncounter:
        return encounter.but(discards=())


class CardDealt(_CardHolderEvent):
    """A combatant has a new action card."""

    type: Literal["card_dealt"] = "card_dealt"
    card: Annotated[str, Public()]
    """A rank and a suit, as in `10H`, or `JOKER`."""
    discarded: Annotated[tuple[str, ...], Public()] = ()
    """The card that it replaces, and any that an Edge drew and passed over."""
    reason: Annotated[Literal["deal", "benny", "tactician"], Public()]
    """The round's `deal`, a swap that a `benny` paid for (S11), or the gift of a `tactician` (S53)."""

    def changed(self, encounter: SavageEncounter) -> SavageEncounter:
        waits = {"status": "waiting"} if self.reason == "deal" else {}
        dealt = encounter.with_combatant(self.combatant, card=self.card, **waits)
        return dealt.but(discards=(*encounter.discards, *self.discarded))


class SpareCardsSet(_CardHolderEvent):
    """A Tactician drew spare cards, or gave one away."""

    type: Literal["spare_cards_set"] = "spare_cards_set"
    spare_cards: Annotated[tuple[str, ...], Public()]
    """All that it now holds (S53)."""

    def changed(self, encounter: SavageEncounter) -> SavageEncounter:
        return encounter.with_combatant(self.combatant, spare_cards=self.spare_cards)


class HoldChanged(_CardHolderEvent):
    """A combatant went on Hold, will act when the current turn ends, or gave its turn back for a new card."""

    type: Literal["hold_changed"] = "hold_changed"
    status: Annotated[Literal["holding", "next", "waiting"], Public()]
    """`holding` waits; `next` acts as soon as the current turn ends (S15); `waiting` acts on its new card (S11)."""

    def changed(self, encounter: SavageEncounter) -> SavageEncounter:
        deadline = encounter.deadline if self.status == "next" else None
        held = encounter.with_combatant(self.combatant, status=self.status)
        return held.but(acting=encounter.acting_without(self.combatant), deadline=deadline)


class TurnUsageSet(EncounterEvent):
    """How much of a savage character's turn is now used. It keeps the encounter's `turns` current."""

    reaches_its_player: ClassVar = True
    type: Literal["turn_usage_set"] = "turn_usage_set"
    character: Annotated[Id, Subject()]
    """The id of whoever is in mid-turn."""
    usage: Annotated[TurnUsage, Public()]
    """All of it, after the change."""
    declared: Annotated[Flag, Public()] = False
    """The change fixes the number of actions. Left out unless it is true."""
    spent: Annotated[Flag, Public()] = False
    """The change is that an action was taken. Left out unless it is true."""

    def changed(self, encounter: SavageEncounter) -> SavageEncounter:
        return encounter.but(turns=with_item(encounter.turns, self.character, self.usage))


class EdgeUsed(Event):
    """A character uses an Edge that serves only so many times, such as Counterattack or Chi."""

    type: Literal["edge_used"] = "edge_used"
    character: Annotated[Id, Subject(with_numbers=True)]
    """The id of whoever has it."""
    edge: Annotated[str, Public()]
    """Its English name, or the table's own."""
    encounter: Annotated[Id | None, Public()] = None
    """The id of the fight that counts its uses; null outside one."""
    uses: Annotated[tuple[Use, ...], GmOnly()] = ()
    """The character's `uses` in that fight, this one included. Empty for players."""

    def apply(self, state: TableState) -> TableState:
        if not isinstance(encounter := state.encounters.get(self.encounter or ""), SavageEncounter):
            return state
        counted = encounter.but(uses=with_item(encounter.uses, self.character, self.uses))
        return state.but(encounters=with_item(state.encounters, encounter.id, counted))


class Moved(Event):
    """A character moved, ran, jumped, or left or entered a melee. On a map, a walk is `piece_moved` instead."""

    type: Literal["moved"] = "moved"
    character: Annotated[Id, Subject()]
    """The id of whoever moves."""
    how: Annotated[Literal["move", "run", "jump", "leave_melee", "enter_melee"], Public()]
    """The action, or `jump` for a `move` that is one."""
    squares: Annotated[float | None, Public()] = None
    """How far; for a run, the squares that it adds to Pace. Null for leaving or entering a melee."""
    dice: Annotated[tuple[Die, ...], SecretOf("character")] = ()
    """The running die. Empty for other moves, and when the character's numbers are secret."""

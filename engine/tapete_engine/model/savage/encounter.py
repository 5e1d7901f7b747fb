"""A savage fight or chase: action cards, and how far each turn has got."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from tapete_engine.base.access import GmOnly, Mention, Public
from tapete_engine.base.frozen import EMPTY, Flag
from tapete_engine.base.guarded import Inside, Plain
from tapete_engine.dice.cards import Card
from tapete_engine.model.encounter import BaseCombatant, BaseEncounter
from tapete_engine.model.savage.chase import Chase

ROUND_SECONDS = 6

Status = Literal["waiting", "acting", "holding", "next", "done"]
Hand = Literal["main", "off"]
Pairing = Literal["melee", "ranged"]


class SavageCombatant(BaseCombatant):
    """Those who share one action card: a Wild Card, or a group of Extras."""

    card: Annotated[Card | None, Public()] = None
    """This round's action card. Null for one who was dealt none, or who has held since an earlier round."""
    spare_cards: Annotated[tuple[Card, ...], Public()] = ()
    """A Tactician's cards, to offer to allies."""
    status: Annotated[Status, Public()] = "done"
    """Where it stands in this round. `next` has come off Hold, and acts as soon as the current turn ends."""
    surprised: Annotated[bool, Public()] = False
    """It sits out the first round."""


class TurnUsage(Plain):
    """What one character has done in this turn."""

    actions: int | None = None
    """How many actions were declared (S16); null until that is fixed."""
    provisional: Flag = False
    """No number was declared and nothing has been rolled, so `actions` is the count so far, and may still rise. Left
    out unless it is true."""
    used: int = 0
    """How many of the declared actions are spent."""
    barred: Literal["recovering", "whole_turn", "lost"] | None = None
    """Why no more actions are possible: `recovering` from Shaken (S41), an action that took the `whole_turn`, or a turn
    `lost` to a mishap (C6)."""
    run: int | None = None
    """The squares that running added to Pace; null if the character has not run (S18)."""
    squares_moved: float = 0
    """Squares of movement used."""
    free_draws: int = 0
    """Weapons drawn for free."""
    pairing: Pairing | None = None
    """The kind of two-weapon attack whose second hand adds no penalty."""
    hands_owed: tuple[Hand, ...] = ()
    """The attacks of that pair still to be made."""
    once_only: tuple[str, ...] = ()
    """What has been done of the things allowed once a turn. The names are the engine's own, and may change."""

    @property
    def is_untouched(self) -> bool:
        """The rolls that start a turn are not the character's doing."""
        spent = self.used or self.squares_moved or self.free_draws or self.once_only or self.run is not None
        return not spent and self.barred in (None, "recovering")

    @property
    def is_counted(self) -> bool:
        """The number of actions is fixed (S16)."""
        return self.actions is not None and not self.provisional


class Use(Plain):
    """One use of something that serves only so many times."""

    perk: str
    """What was used, as an effect grants it. The names of perks are the engine's own, and may change."""
    round: int | None
    """The round that it counts against; null if it counts against the whole fight."""


class SavageEncounter(BaseEncounter):
    """A fight, or a chase if it has one."""

    system: Literal["savage"] = "savage"
    round_seconds: Annotated[int, Public()] = ROUND_SECONDS
    """The game time that one round takes."""
    round_start_clock: Annotated[int, Public()] = 0
    """The game-clock time at which this round began."""
    combatants: Annotated[tuple[SavageCombatant, ...], Inside()] = ()
    """In the order that they joined. Their cards give the order of play (S12)."""
    turns: Annotated[dict[str, TurnUsage], Mention()] = {}
    """By character, the turns that have begun and not ended."""
    uses: Annotated[dict[str, tuple[Use, ...]], GmOnly()] = EMPTY
    """By character, what they have used of what serves so many times a round or a fight. Empty for players."""
    discards: Annotated[tuple[Card, ...], GmOnly()] = ()
    """Empty for players, since it holds the cards of hidden characters."""
    chase: Annotated[Chase | None, Inside()] = None
    """The track and its groups; null in a fight."""
    free_order: Annotated[Flag, Public()] = False
    """It is a Dramatic Task's own, so all of `acting` have their turn at once (T6). Left out unless it is true."""

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple(member for combatant in self.combatants for member in combatant.characters)

    @property
    def current(self) -> SavageCombatant | None:
        return self.combatant(self.acting[-1]) if self.acting else None

    @property
    def acting_now(self) -> tuple[str, ...]:
        if self.free_order:
            return tuple(member for one in self.combatants if one.id in self.acting for member in one.characters)
        return self.current.characters if self.current else ()

    def sharing_turn(self, character: str) -> tuple[str, ...]:
        own = self.combatant_of(character) if self.free_order else None
        return own.characters if own else self.acting_now

    @property
    def cards_in_hand(self) -> list[str]:
        return [card for one in self.combatants for card in (one.card, *one.spare_cards) if card]

    def combatant(self, combatant_id: str) -> SavageCombatant | None:
        return next((one for one in self.combatants if one.id == combatant_id), None)

    def combatant_of(self, character: str) -> SavageCombatant | None:
        return next((one for one in self.combatants if character in one.characters), None)

    def with_combatant(self, combatant_id: str, **changes: object) -> Self:
        return self.but(combatants=tuple(c.but(**changes) if c.id == combatant_id else c for c in self.combatants))

    def acting_without(self, combatant_id: str) -> tuple[str, ...]:
        return tuple(one for one in self.acting if one != combatant_id)

    def turns_without(self, characters: Collection[str]) -> dict[str, TurnUsage]:
        return {who: turn for who, turn in self.turns.items() if who not in characters}

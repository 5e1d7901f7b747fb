"""Dealing action cards: Edges, Jokers and a Benny for a new card (S11 to S13, S55)."""

from typing import ClassVar, Literal

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.cards import JOKER, deck_without, is_low, strength
from tapete_engine.model.savage.encounter import SavageCombatant, SavageEncounter
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.bennies import benny_options, change_bennies, change_gm_bennies, orders_of, spend_benny
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.turns import CardDealt, DeckShuffled, HoldChanged, SpareCardsSet
from tapete_engine.savage.lookup import encounter_by_id, encounter_of, savage, sheet_of
from tapete_engine.savage.power_points import regain_points
from tapete_engine.table.actions import Option, Steps
from tapete_engine.table.conditions import end_conditions_where
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options


def _draw(play: Play, encounter_id: str, in_hand: list[str]) -> str | None:
    """When the deck runs out it is reshuffled, leaving out cards in hand (S12). None if even that leaves none."""
    encounter = encounter_by_id(play, encounter_id)
    held = [*encounter.cards_in_hand, *in_hand]
    deck = deck_without([*held, *encounter.discards])
    if not deck and encounter.discards:
        play.emit(DeckShuffled(encounter=encounter_id))
        deck = deck_without(held)
    return play.chance.card(deck) if deck else None


def _draw_for(play: Play, encounter: str, sheet: SavageSheet) -> tuple[str, list[str]]:
    """The card that a character acts on, and the others that their Edges drew (S55)."""
    effects = effects_of(play.state, sheet)
    best_of, worst_of = effects.perk("best_of_cards"), effects.perk("worst_of_cards")
    if sheet.has("badly_frightened"):
        best_of = 0
    redraws = effects.perk("redraws_low_cards")
    drawn: list[str] = []
    for _ in range(max(1, best_of, worst_of)):
        drawn.extend(filter(None, [_draw(play, encounter, drawn)]))
    if not drawn:
        raise Illegal("limit_reached", Phrase("Every card of the deck is in somebody's hand."))
    hesitates = worst_of and not best_of and JOKER not in drawn
    card = (min if hesitates else max)(drawn, key=strength)
    while redraws and is_low(card) and (another := _draw(play, encounter, drawn)):
        drawn.append(another)
        card = max(card, another, key=strength)
    drawn.remove(card)
    return card, drawn


def _holder(play: Play, combatant: SavageCombatant) -> SavageSheet:
    """Whose Edges a shared card follows: its first Wild Card, or its first member."""
    sheets = [sheet_of(play, member) for member in combatant.characters]
    return next((sheet for sheet in sheets if sheet.wild_card), sheets[0])


def deal(play: Play, encounter: str, combatant: SavageCombatant) -> None:
    holder = _holder(play, combatant)
    card, others = _draw_for(play, encounter, holder)
    play.emit(
        CardDealt(
            encounter=encounter,
            combatant=combatant.id,
            characters=combatant.characters,
            card=card,
            discarded=tuple(others),
            reason="deal",
        )
    )
    if card == JOKER:
        reward_joker(play, holder)
    elif holder.wild_card and not holder.is_down:
        order = holder.orders.new_card
        if order == "ask" or (order == "ask_if_low" and is_low(card)):
            play.spawn((NewCard(character=holder.id, card=card, round=encounter_by_id(play, encounter).round),))


def deal_spare_cards(play: Play, encounter: str, combatant: SavageCombatant) -> None:
    """S53: a Tactician's."""
    sheets = (sheet_of(play, member) for member in combatant.characters)
    due = (effects_of(play.state, sheet).perk("spare_cards") for sheet in sheets if not sheet.is_down)
    spare: list[str] = []
    for _ in range(max(due, default=0)):
        spare.extend(filter(None, [_draw(play, encounter, spare)]))
    if spare:
        set_spare_cards(play, encounter, combatant, tuple(spare))


def set_spare_cards(play: Play, encounter: str, combatant: SavageCombatant, cards: tuple[str, ...]) -> None:
    play.emit(
        SpareCardsSet(encounter=encounter, combatant=combatant.id, characters=combatant.characters, spare_cards=cards)
    )


def set_hold(
    play: Play, encounter: str, combatant: SavageCombatant, status: Literal["holding", "next", "waiting"]
) -> None:
    play.emit(HoldChanged(encounter=encounter, combatant=combatant.id, characters=combatant.characters, status=status))


def waiting_with_card(play: Play, character: str) -> tuple[SavageEncounter, SavageCombatant] | None:
    """A character's place in the order, if their card has not come up yet."""
    encounter = encounter_of(play.state, character)
    combatant = encounter.combatant_of(character) if encounter else None
    return (encounter, combatant) if encounter and combatant and combatant.status == "waiting" else None


def with_card_to_swap(play: Play, character: str) -> tuple[SavageEncounter, SavageCombatant] | None:
    """As `waiting_with_card`, or they have yet to act on the highest card, whose turn starts with the deal (S11)."""
    encounter = encounter_of(play.state, character)
    if encounter and encounter.free_order and character in encounter.acting_now:
        own = encounter.combatant_of(character)
        return (encounter, own) if own and all(encounter.turns[one].is_untouched for one in own.characters) else None
    current = encounter.current if encounter else None
    if encounter is None or current is None or current.card is None or character not in current.characters:
        return waiting_with_card(play, character)
    # A refusal must not tell of a hidden character's card.
    seen = (one for one in encounter.combatants if not all(sheet_of(play, who).hidden for who in one.characters))
    highest = all(strength(one.card) <= strength(current.card) for one in seen if one.card)
    untouched = all(encounter.turns[one].is_untouched for one in current.characters)
    return (encounter, current) if highest and untouched else None


def swap_card(
    play: Play, encounter: SavageEncounter, combatant: SavageCombatant, character: str, given: str | None
) -> None:
    """For a Tactician's `given` card, or else for a new one that a Benny has bought. The old one is discarded."""
    sheet = sheet_of(play, character)
    card = given or _draw(play, encounter.id, [])
    if card is None:
        raise Illegal("limit_reached", Phrase("Every card of the deck is in somebody's hand."))
    play.emit(
        CardDealt(
            encounter=encounter.id,
            combatant=combatant.id,
            characters=combatant.characters,
            card=card,
            discarded=tuple(filter(None, [combatant.card])),
            reason="tactician" if given else "benny",
        )
    )
    if combatant.status == "acting":
        set_hold(play, encounter.id, combatant, "waiting")
    if card == JOKER:
        reward_joker(play, sheet)


class NewCard(Question, tag="new_card"):
    blocking: ClassVar[bool] = False
    character: Id
    card: str
    round: int

    def prompt(self, play: Play) -> Prompt:
        found = with_card_to_swap(play, self.character)
        if found is None or (found[0].round, found[1].card) != (self.round, self.card):
            return Prompt(self.character, options("keep"))
        offered = benny_options(play, self.character, decline="keep", spend="new_card")
        return Prompt(self.character, offered, details={"card": self.card})

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "new_card" and (found := with_card_to_swap(play, self.character)):
            spend_benny(play, self.character, "new_card")
            swap_card(play, *found, self.character, None)
        return ()


def reward_joker(play: Play, holder: SavageSheet) -> None:
    """The holder gets a Benny at once, and says who else does (S13)."""
    _award(play, holder)
    if surge := effects_of(play.state, holder).perk("surges"):
        regain_points(play, holder.id, surge, "joker")
    encounter = encounter_of(play.state, holder.id)
    for character in encounter.characters if encounter else ():
        end_conditions_where(play, character, lambda condition: condition.ends == "next_joker")
    play.spawn((JokerBennies(character=holder.id),))


def _award(play: Play, sheet: SavageSheet) -> None:
    """The GM's Extras keep no Bennies, so theirs go to the GM's pool."""
    if sheet.wild_card or play.state.is_player_character(sheet.id):
        change_bennies(play, sheet.id, 1, "joker")
    else:
        change_gm_bennies(play, 1, "joker", sheet.id)


class JokerBennies(Question, tag="joker_bennies"):
    character: Id

    def prompt(self, play: Play) -> Prompt:
        order = orders_of(play, self.character).joker_bennies
        offered = (*options("allies", "nobody"), Option(id="these", takes="characters"))
        return Prompt(self.character, offered, None if order == "ask" else order)

    def answered(self, play: Play, choice: Choice) -> Steps:
        chosen = [savage(play.find(one)) for one in dict.fromkeys(choice.characters)]
        with play.caused_by(self.character):
            for sheet in self._allied_wild_cards(play) if choice.option == "allies" else chosen:
                if sheet.id != self.character:
                    _award(play, sheet)
        return ()

    def _allied_wild_cards(self, play: Play) -> list[SavageSheet]:
        encounter = encounter_of(play.state, self.character)
        own = encounter.combatant_of(self.character) if encounter else None
        if encounter is None or own is None:
            return []
        allies = (sheet_of(play, one) for c in encounter.combatants if c.side == own.side for one in c.characters)
        return [sheet for sheet in allies if sheet.wild_card and not sheet.has("dead")]

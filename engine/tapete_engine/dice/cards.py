"""The 54-card deck (S12)."""

from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

from tapete_engine.base.phrase import Phrase

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
JOKER = "JOKER"
DECK = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER, JOKER)
_STRENGTH = {card: strength for strength, card in enumerate(DECK)}


def _read_card(text: Any) -> str:
    card = text.strip().upper() if isinstance(text, str) else None
    if card not in _STRENGTH:
        raise ValueError(Phrase("a card is a rank (2-10, J, Q, K, A) and a suit (S, H, D, C), as in 10H, or JOKER"))
    return card


Card = Annotated[str, BeforeValidator(_read_card), WithJsonSchema({"type": "string", "enum": list(_STRENGTH)})]


def strength(card: str) -> int:
    """Higher acts first: Joker, then Ace down to 2, with ties by spades, hearts, diamonds, clubs."""
    return _STRENGTH[card]


def suit(card: str) -> str:
    return JOKER if card == JOKER else card[-1]


def is_low(card: str) -> bool:
    """A five or less."""
    return strength(card) <= strength("5S")


def deck_without(cards: list[str]) -> list[str]:
    left = list(DECK)
    for card in cards:
        if card in left:
            left.remove(card)
    return left

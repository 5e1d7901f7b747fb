"""Pieces of armor, added up for each location."""

from collections.abc import Collection
from typing import NamedTuple

from tapete_service.imports.draft import Draft

PARTS = ("torso", "head", "arms", "legs")
_LOCATIONS = {"head": "head", "arm": "arms", "leg": "legs"}
_MOST_PIECES = 10


class Worn(NamedTuple):
    armor: int
    covers: Collection[str]
    natural: bool = False
    min_strength: str | None = None


def armor_on(part: str, pieces: list[Worn]) -> int:
    """All that is natural, the best piece that is not, and half of a second layer."""
    there = [piece for piece in pieces if part in piece.covers]
    best, second, *_ = [*sorted((piece.armor for piece in there if not piece.natural), reverse=True), 0, 0]
    return sum(piece.armor for piece in there if piece.natural) + best + second // 2


def wear(draft: Draft, pieces: list[Worn], total: int) -> None:
    """`total` is the torso's armor. What the pieces do not explain of it covers the whole body."""
    everywhere = max(0, total - armor_on("torso", pieces))
    elsewhere = {ours: armor_on(part, pieces) + everywhere for ours, part in _LOCATIONS.items()}
    if least := [piece.min_strength for piece in pieces if piece.min_strength]:
        draft.fields["armor_min_strength"] = least[:_MOST_PIECES]
    draft.fields["armor"] = total
    draft.fields["armor_at"] = {location: armor for location, armor in elsewhere.items() if armor != total}

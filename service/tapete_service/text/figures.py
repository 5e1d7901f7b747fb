"""The pieces on a map as one seat knows them, for a picture or a grid of text."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from tapete_engine.geometry.squares import Box
from tapete_engine.model.either import Encounter
from tapete_engine.model.map import BattleMap
from tapete_engine.model.piece import Glimpse, Piece
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_service.text.style import Safe
from tapete_service.text.words import Words

_FALLEN = ("dead", "incapacitated", "unconscious", "down")


class Figure(NamedTuple):
    id: str
    box: Box
    square: str
    side: str | None
    mark: str
    """A few letters and digits that no other figure has."""
    state: Safe
    """Its wounds or hit points, and its conditions."""
    harm: str
    """For a badge: its wounds, or the hit points that it has lost."""
    troubled: bool
    fallen: bool
    hidden: bool
    acting: bool
    is_vehicle: bool


def figures_on(w: Words, encounter: Encounter, battle_map: BattleMap) -> list[Figure]:
    """By side, with the players' first. The map is already as the reader may see it."""
    table = w.reader.table()
    pieces = {one: table.characters.get(one) or table.vehicles[one] for one in battle_map.pieces}
    theirs = {place.side for one, place in battle_map.pieces.items() if getattr(pieces[one], "player", False)}
    places = sorted(battle_map.pieces.items(), key=lambda it: (it[1].side not in theirs, it[1].side or "\uffff"))
    marks = _marks(w, [one for one, _ in places])
    figures = []
    for (one, place), mark in zip(places, marks, strict=True):
        piece, conditions = pieces[one], dict.fromkeys(it.name for it in pieces[one].conditions)
        health, harm = _health(w, piece)
        wrecked, hidden = getattr(piece, "wrecked", False), getattr(piece, "hidden", False)
        aboard = [who for crew in table.crews if crew.vehicle == one for who in crew.aboard]
        state = (
            health,
            *(w.term("condition", name) for name in conditions),
            w.say("summary.wrecked") if wrecked else None,
            w.say("picture.hidden") if hidden else None,
            w.say("picture.aboard", who=w.names(aboard)) if aboard else None,
        )
        figures.append(
            Figure(
                id=one,
                box=place.box,
                square=place.label,
                side=place.side,
                mark=mark,
                state=w.join(state),
                harm=harm,
                troubled=bool(conditions),
                fallen=wrecked or any(name in conditions for name in _FALLEN),
                hidden=hidden,
                acting=one in encounter.acting_now,
                is_vehicle=one in table.vehicles,
            )
        )
    return figures


def _health(w: Words, piece: Piece | Glimpse) -> tuple[Safe | None, str]:
    """In words, and for a badge. A glimpse has neither."""
    if isinstance(piece, SavageSheet | Vehicle) and piece.wounds:
        return w.count("wounds", piece.wounds), str(piece.wounds)
    if isinstance(piece, SpecialSheet):
        lost = piece.max_hp - piece.hp
        return w.say("picture.hp", hp=w.number(piece.hp), most=piece.max_hp), w.number(-lost) if lost > 0 else ""
    return None, ""


def _marks(w: Words, ids: Sequence[str]) -> Iterator[str]:
    """`Va` for Varga and `o7` for Ork 7, in lower case so that it is not taken for a square."""
    taken: set[str] = set()
    for one in ids:
        kind = w.kind_of(one)
        number = (w.reader.label(one) or one)[len(kind) + 1 :]
        first, *rest = [letter for letter in kind.lower() if letter.isalnum() and letter < "ɐ"] or ["x"]
        natural = [first + number] if 0 < len(number) <= 3 else [first.upper() + letter for letter in rest or [""]]
        mark = next(it for it in chain(natural, (f"{first}{n}" for n in count(1))) if it not in taken)
        taken.add(mark)
        yield mark

"""Perks that serve only so many times in a round, or in a fight. Outside a fight, each serves once in an action."""

from tapete_engine.model.savage.encounter import Use
from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.savage.events.turns import EdgeUsed
from tapete_engine.savage.lookup import encounter_of
from tapete_engine.table.play import Play

_ONCE_A_FIGHT: tuple[Perk, ...] = ("chi",)


def _still_counted(play: Play, character: str) -> tuple[Use, ...]:
    encounter = encounter_of(play.state, character)
    uses = encounter.uses.get(character, ()) if encounter else ()
    return tuple(one for one in uses if encounter and one.round in (None, encounter.round))


def has_use_left(play: Play, character: str, perk: Perk, most: int) -> bool:
    if encounter_of(play.state, character) is None:
        return most > 0 and not play.has_happened(f"{perk}:{character}")
    return sum(one.perk == perk for one in _still_counted(play, character)) < most


def count_use(play: Play, character: str, perk: Perk, source: str) -> None:
    """`source` is what grants the perk."""
    if (encounter := encounter_of(play.state, character)) is None:
        play.first_time(f"{perk}:{character}")
        play.emit(EdgeUsed(character=character, edge=source))
        return
    uses = (*_still_counted(play, character), Use(perk=perk, round=None if perk in _ONCE_A_FIGHT else encounter.round))
    play.emit(EdgeUsed(character=character, edge=source, encounter=encounter.id, uses=uses))

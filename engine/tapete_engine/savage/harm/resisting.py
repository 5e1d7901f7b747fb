"""The Vigor roll against poison and other afflictions, and how long they last (T11, T13)."""

from typing import Literal

from tapete_engine.dice.traced import kept_total, labelled
from tapete_engine.model.savage.encounter import ROUND_SECONDS
from tapete_engine.savage.effects.weighing import Facts, Pairs
from tapete_engine.savage.events.afflictions import DurationRolled, TimeUnit
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.table.play import Play

Affliction = Literal["poison", "paralysis", "stun"]
_SECONDS: dict[TimeUnit, int] = {"rounds": ROUND_SECONDS, "minutes": 60, "hours": 3_600}


def resisting_spec(play: Play, victim: str, what: Affliction, pairs: Pairs, facts: Facts, by: str | None) -> RollSpec:
    """Its modifiers are the attacker's numbers, so they are as secret as those."""
    attacker = play.state.piece(by) if by else None
    named = by if attacker and attacker.secret_stats and not attacker.hidden else None
    sheet = sheet_of(play, victim)
    return trait_spec(play, sheet, "vigor", what, labelled(pairs), facts=facts, role="resist", target=named)


def roll_end(play: Play, character: str, condition: str, unit: TimeUnit, times: int = 1) -> int:
    """The game-clock time 2d6 of these units from now. The dice do not ace (T13)."""
    dice = tuple(play.chance.roll("duration", 6) for _ in range(2))
    length = kept_total(dice) * times
    play.emit(DurationRolled(character=character, condition_name=condition, dice=dice, length=length, unit=unit))
    return play.state.clock + length * _SECONDS[unit]

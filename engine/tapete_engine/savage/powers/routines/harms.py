"""Banish, Confusion, Drain Power Points, Fear and Havoc."""

from itertools import takewhile
from math import hypot

from tapete_engine.dice.traced import kept_total
from tapete_engine.geometry.squares import Point, steps_between
from tapete_engine.savage.durations import impose
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.powers import PowerDiceRolled
from tapete_engine.savage.fear.checks import FearCheck
from tapete_engine.savage.harm.blow import DamageSpec
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.harm.landing import spare_wounds
from tapete_engine.savage.harm.survival import wound
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.power_points import change_points
from tapete_engine.savage.powers.casting import Touched, works
from tapete_engine.savage.powers.taking_hold import RAISE_PENALTY, OnOneTarget, resisting_spec
from tapete_engine.savage.results import report_harm
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.map.board import Board, board_of
from tapete_engine.table.map.moving import travel
from tapete_engine.table.map.placing import take_off_map
from tapete_engine.table.play import Play

_FLIER_PENALTY = -2
_AGAINST_A_WALL = DamageSpec(sides=(4, 4))


@works("banish")
def _banish(play: Play, it: Touched) -> Steps:
    """These wounds are no damage, so nobody Soaks them, and whoever they fell is gone rather than dying."""
    sheet = sheet_of(play, it.target)
    add_condition(play, sheet.id, "shaken")
    report_harm(play, it.slot, wounds=it.raises)
    if it.raises <= (spare := spare_wounds(play.state, sheet)) and not sheet.has("incapacitated"):
        return wound(play, sheet.id, it.raises) if it.raises else ()
    if spare > 0 and not sheet.has("incapacitated"):
        wound(play, sheet.id, spare)
    add_condition(play, sheet.id, "incapacitated")
    add_condition(play, sheet.id, "banished")
    take_off_map(play, sheet.id)
    return ()


@works("confuse")
def _confuse(play: Play, it: Touched) -> Steps:
    for condition in it.casting.power.choices if it.raises else (it.subject.choice,):
        impose(play, it.target, condition)
    return ()


@works("drain")
def _drain(play: Play, it: Touched) -> Steps:
    die = play.chance.roll("damage", 6)
    play.emit(PowerDiceRolled(target=it.target, measures="points_drained", dice=(die,), total=die.total))
    lost = -change_points(play, it.target, -die.total, "drain")
    if it.raises and it.casting.caster in play.state.characters:
        change_points(play, it.casting.caster, lost, "drain")
    return ()


@works("frighten")
def _frighten(play: Play, it: Touched) -> Steps:
    modifier = it.worked.by_raise(0, RAISE_PENALTY)
    return (FearCheck(character=it.target, source=it.casting.caster, modifier=modifier, by_a_power=True),)


@works("hurl")
def _hurl(play: Play, it: Touched) -> Steps:
    impose(play, it.target, "distracted")
    flies = bool(effects_of(play.state, sheet_of(play, it.target)).perk("flies"))
    penalties = (("cast_with_a_raise", it.worked.by_raise(0, RAISE_PENALTY)), ("flying", _FLIER_PENALTY * flies))
    return roll_trait(play, resisting_spec(play, it.casting, it.target, "strength", *penalties), _Braced(touched=it))


class _Braced(OnOneTarget, AfterRoll, tag="roll.havoc"):
    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if roll.succeeded:
            return ()
        victim = self.touched.target
        dice = tuple(play.chance.roll("deviation", 6) for _ in range(2))
        squares = kept_total(dice)
        play.emit(PowerDiceRolled(target=victim, measures="squares_thrown", dice=dice, total=squares))
        board = board_of(play.state, victim)
        if board is None or victim not in board.map.pieces:
            play.note("thrown", victim)
            return ()
        path, struck = _flight(board, victim, self._outward(board), squares)
        travel(play, board, victim, path, 0)
        blow = self.touched.subject.mark.blow.but(slot=self.touched.slot, traits=("blunt",), manner=(), spares=True)
        return (RollDamage(spec=_AGAINST_A_WALL, blow=blow),) if struck else ()

    def _outward(self, board: Board) -> Point:
        """Away from the middle of the area. Whoever is right on it goes away from the caster."""
        casting, (x, y) = self.touched.casting, board.box(self.touched.target).doubled_centre
        spot = casting.attack.spot
        caster = [board.box(casting.caster)] if casting.caster in board else []
        centres = (box.doubled_centre for box in (*([spot.area.origin, spot.area.source] if spot else []), *caster))
        return next(((x - ox, y - oy) for ox, oy in centres if (ox, oy) != (x, y)), (1, 0))


def _flight(board: Board, victim: str, heading: Point, squares: int) -> tuple[list[Point], bool]:
    """The squares crossed, and whether a wall stopped it. It comes down short of anybody, and of the map's edge."""
    box, ground = board.box(victim), board.ground
    (x, y), scale = box.corner, squares / hypot(*heading)
    aim = (x + round(heading[0] * scale), y + round(heading[1] * scale))
    path = list(takewhile(lambda square: ground.is_open(box.at(square)), ground.along((x, y), aim)))
    last = path[-1] if path else (x, y)
    beyond = tuple(at + (to > at) - (to < at) for at, to in zip(last, aim, strict=True))
    struck = last != aim and ground.holds(box.at((beyond[0], beyond[1])))
    others = [board.box(one) for one in board.map.pieces if one != victim and board.stands(one)]
    while path and any(not steps_between(box.at(path[-1]), other) for other in others):
        path.pop()
    return path, struck

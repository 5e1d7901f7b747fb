"""Ramming and forcing (C13, C15)."""

from collections.abc import Iterable
from typing import NamedTuple

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.savage.chase import Group
from tapete_engine.model.savage.orders import Direction
from tapete_engine.model.savage.sheet import SavageSheet, Scale
from tapete_engine.savage.body import scale_of
from tapete_engine.savage.chase.mishaps import mishap
from tapete_engine.savage.chase.request import ManeuverFields
from tapete_engine.savage.driving.handling import group_top_speed, maneuver_spec, maneuverer
from tapete_engine.savage.driving.track import gap, is_stopped
from tapete_engine.savage.harm.blow import Blow, DamageSpec
from tapete_engine.savage.harm.bump import bump
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.lookup import Place, crew_of, group_name, holds_joker, place_of, sheet_of
from tapete_engine.savage.results import ManeuverResult, contest_fields
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.opposed import AfterContest, Contest, roll_opposed
from tapete_engine.savage.stats import opening, toughness
from tapete_engine.table.actions import Steps
from tapete_engine.table.flow import together
from tapete_engine.table.play import Play

_SCALE_DICE: dict[Scale, int] = {"small": 1, "normal": 2, "large": 3, "huge": 4, "gargantuan": 5}


def clash(play: Play, by: SavageSheet, own: Group, rival: Group, request: ManeuverFields, extra: Modifiers) -> Steps:
    group = group_name(play, rival)
    play.require(not rival.escaped, "out_of_range", Phrase("{group} has left the chase.", group=group))
    play.require(
        not gap(own, rival),
        "out_of_range",
        Phrase("This needs the same card, and the gap is {gap}.", gap=gap(own, rival)),
    )
    play.require(not is_stopped(play, rival), "not_applicable", Phrase("{group} is already stopped.", group=group))
    exposed = (maneuverer(play, rival), *([play.state.vehicles[rival.vehicle]] if rival.vehicle else []))
    extra = (*extra, *labelled([max((opening(play.state, one) for one in exposed), key=lambda pair: pair[1])]))
    if request.skill:
        actor = trait_spec(play, by, request.skill, "maneuver", extra, important=True)
    else:
        actor = maneuver_spec(play, own, extra=extra)
    pieces = tuple(one for group in (own, rival) for one in (group.vehicle, group.mount) if one)
    pieces += (own.leader,) if by.id != own.leader else ()
    fields = {"leader": by.id, "rival": rival.leader, "way": request.bump, "pieces": pieces}
    if request.maneuver == "ram":
        then: _Clash = _Rammed.model_validate(fields)
    else:
        then = _Forced.model_validate({**fields, "backfires": request.skill is not None})
    return roll_opposed(play, actor, maneuver_spec(play, rival, "oppose"), then)


class _Clash(AfterContest):
    leader: Id
    """Whoever rolled, who may be a passenger (C15)."""
    rival: Id
    way: Direction | None
    pieces: tuple[Id, ...]

    def holds(self) -> Iterable[str]:
        return self.pieces

    def after(self, play: Play, contest: Contest) -> Steps:
        maneuver = "ram" if isinstance(self, _Rammed) else "force"
        play.report(
            ManeuverResult.model_validate({"character": self.leader, "maneuver": maneuver, **contest_fields(contest)})
        )
        own, rival = place_of(play.state, self.leader), place_of(play.state, self.rival)
        return self.between(play, own, rival, contest) if own and rival else ()

    def between(self, play: Play, own: Place, rival: Place, contest: Contest) -> Steps:
        raise NotImplementedError


class _Forced(_Clash, tag="contest.force"):
    backfires: bool

    def between(self, play: Play, own: Place, rival: Place, contest: Contest) -> Steps:
        steps = bump(rival, self.leader, self.way) if contest.won else ()
        if contest.raises or contest.opponent_fumbled:
            steps += mishap(play, rival)
        if contest.actor_fumbled:
            steps += (*(bump(own, self.rival, None) if self.backfires else ()), *mishap(play, own))
        return steps


class _Body(NamedTuple):
    """What a group rams with: its vehicle, its mount, or its leader."""

    blow: Blow
    scale: Scale
    toughness: int

    def dice_against(self, other: "_Body") -> int:
        tougher = self.toughness > other.toughness
        return _SCALE_DICE[self.scale] + tougher + (tougher and self.toughness >= 2 * other.toughness)


def _body(play: Play, group: Group) -> _Body:
    if group.vehicle:
        vehicle = play.state.vehicles[group.vehicle]
        blow = Blow(target=vehicle.id, crew=crew_of(play.state, vehicle.id), collision=True, heavy=True)
        return _Body(blow, vehicle.scale, vehicle.toughness)
    sheet = sheet_of(play, group.mount or group.leader)
    own = scale_of(play.state, sheet)
    scale: Scale = "small" if own == "tiny" or own == "very_small" else own
    return _Body(Blow(target=sheet.id, collision=True, heavy=True), scale, toughness(play.state, sheet))


def _impact(play: Play, driver: str, dice: int, blow: Blow, *, raised: bool = False) -> Steps:
    joker = holds_joker(play, driver)
    surging = not joker and sheet_of(play, driver).has("adrenaline_surge")
    spec = DamageSpec(
        character=driver,
        role="return_damage" if blow.slot else "damage",
        sides=(6,) * dice,
        bonus_die=raised,
        modifiers=labelled([("joker", 2 * joker), ("adrenaline_surge", 2 * surging)]),
    )
    return (RollDamage(spec=spec, blow=blow.but(attacker=driver, manner=("joker",) * joker)),)


class _Rammed(_Clash, tag="contest.ram"):
    def between(self, play: Play, own: Place, rival: Place, contest: Contest) -> Steps:
        """Both sides' dice are counted from the state before the impact."""
        steps: Steps = ()
        if contest.won:
            ours, theirs = _body(play, own.group), _body(play, rival.group)
            speed = group_top_speed(play, own.group)
            fast = (speed >= 97) + (speed > 193)
            dealt = theirs.blow.but(slot=0, bump=self.way)
            steps = together(
                (
                    _impact(play, self.leader, ours.dice_against(theirs) + fast, dealt, raised=bool(contest.raises)),
                    _impact(play, self.rival, theirs.dice_against(ours) + fast, ours.blow.but(slot=1)),
                )
            )
        for place, fumbled in ((own, contest.actor_fumbled), (rival, contest.opponent_fumbled)):
            steps += mishap(play, place) if fumbled else ()
        return steps

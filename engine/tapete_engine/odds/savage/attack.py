"""The odds of a savage attack: die by die, the chance of every way in which things may stand."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tapete_engine.dice.traced import sum_of
from tapete_engine.odds.distributions import NEGLIGIBLE, Budget
from tapete_engine.odds.replies import MOST_WOUNDS, AttackOdds, Omission, TargetOdds
from tapete_engine.odds.savage.damage import Damages
from tapete_engine.odds.savage.harm import Harm, Scene, Strike
from tapete_engine.odds.savage.rolls import rerolls_by_order, rerolls_for_free, successes_of
from tapete_engine.odds.savage.volleys import (
    HIT,
    MISS,
    RAISE,
    TWO_RAISES,
    LowestVolley,
    MendingVolley,
    SharedRoll,
    Shot,
    SingleRoll,
    Tie,
    Volley,
    thresholds,
)
from tapete_engine.savage.attack.chi import ChiUse, may_use_chi
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.fanatics import fanatics_of
from tapete_engine.savage.attack.shots import first_mark, has_fallen, wild_die_mends_a_miss
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.leaders import leaders_of
from tapete_engine.savage.harm.blow import evade_spec
from tapete_engine.savage.harm.characters import HIT_A_FOE, HURT, HURT_A_FOE
from tapete_engine.savage.harm.vehicles import soaking_driver
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.table.play import Play

_STEPS_FOR_A_FATE = 4
_UNHARMED = Harm()


class _Standing(NamedTuple):
    mark: int
    """The one that the next die meets."""
    harms: frozenset[tuple[str, Harm]]
    """Of the victims whom a later die can still reach."""
    scene: Scene
    doubled: bool
    """The next hit does double damage."""


class _Move(NamedTuple):
    """One way that a die of some degree turns out."""

    chance: float
    standing: _Standing | None
    """None when no die or no target is left."""
    finished: tuple[tuple[str, Harm], ...]
    """The victims whom no later die can reach."""


def attack_odds(play: Play, attack: Attack, budget: Budget) -> AttackOdds:
    fates = _Reckoner(play, attack, budget).fates() if attack.marks else {}
    return AttackOdds(
        targets={mark.blow.target: summary(fates[mark.blow.target], has_fallen(play, mark)) for mark in attack.marks},
        leaves_out=tuple(_omissions(play, attack)),
    )


def summary(fates: dict[Harm, float], already_out: bool) -> TargetOdds:
    wounds = [1.0, *[0.0] * MOST_WOUNDS]
    for harm, chance in fates.items():
        wounds[0] -= chance
        wounds[min(harm.wounds, MOST_WOUNDS)] += chance
    return TargetOdds(
        hit=sum(chance for harm, chance in fates.items() if harm.hit),
        shaken_or_worse=sum(chance for harm, chance in fates.items() if harm.shaken or harm.wounds or harm.out),
        incapacitated=1 if already_out else sum(chance for harm, chance in fates.items() if harm.out),
        wounds=tuple(wounds),
    )


def _omissions(play: Play, attack: Attack) -> Iterator[Omission]:
    people = [mark.blow.target for mark in attack.marks if not mark.blow.crew]
    resisting = [m.blow.target for m in attack.marks if m.may_evade or (m.blow.knocks_out and not m.blow.crew)]
    own = rerolls_for_free(play, attack.roll) or rerolls_by_order(play, attack.attacker, damage=True)
    if own or any(rerolls_by_order(play, one) for one in resisting):
        yield "rerolls"
    uses: tuple[ChiUse, ...] = ("reroll", "strike") if attack.weapon.is_unarmed else ("reroll",)
    chances: list[tuple[str, ChiUse]] = [
        *((attack.attacker, use) for use in uses),
        *((one, "deflect") for one in people),
    ]
    if (not attack.weapon.area and any(may_use_chi(play, attack, *chance) for chance in chances)) or _sets_off_rolls(
        play, attack
    ):
        yield "triggers"
    near = {*attack.bystanders, *(attack.lashes_at or ()), *(one for mark in attack.marks for one in mark.melee)}
    if not attack.weapon.area and near & {*people, *(one for mark in attack.marks for one in mark.fanatics)}:
        yield "stray_shots"
    if attack.weapon.area and attack.weapon.ranged:
        yield "deviation"
    if len(people) < len(attack.marks):
        yield "vehicle_mishaps"


def _sets_off_rolls(play: Play, attack: Attack) -> bool:
    """Poison and the like, a driver's Soak, or a rage that one die starts before the next lands."""
    own = effects_of(play.state, sheet_of(play, attack.attacker))
    if HIT_A_FOE.concerns(own) or HURT_A_FOE.concerns(own):
        return True
    people = (sheet_of(play, one.blow.target) for one in attack.marks if not one.blow.crew)
    if attack.roll.count > 1 and any(HURT.concerns(effects_of(play.state, one)) for one in people):
        return True
    return any(soaking_driver(play, one.blow.crew) if one.blow.crew else one.blow.poison for one in attack.marks)


class _Reckoner:
    def __init__(self, play: Play, attack: Attack, budget: Budget) -> None:
        self.play, self.attack, self.budget = play, attack, budget
        self.marks = marks = attack.marks
        self.assigned = tuple(range(len(marks))) if attack.weapon.area or attack.shares_roll else attack.assigned
        self.dice = len(self.assigned) if self.assigned else attack.roll.count
        self.needed = [mark.target_number - sum_of((*attack.roll.modifiers, *mark.modifiers)) for mark in marks]
        self.fallen = [has_fallen(play, mark) for mark in marks]
        self.guards = [self._guards(index) for index in range(len(marks))]
        people = (sheet_of(play, mark.blow.target) for mark in marks if not mark.blow.crew)
        self.leaders = {one for sheet in people for one in leaders_of(play.state, sheet)}
        self.damages = Damages(budget)
        self.strikes: dict[tuple[int, str, bool], Strike] = {}
        self.reach: dict[int, set[str]] = {}

    def fates(self) -> dict[str, dict[Harm, float]]:
        """For each victim, the chance of each harm. What is missing from 1 is the chance of none."""
        first = self.assigned[0] if self.assigned else first_mark(self.play, self.attack)
        volley = self._volley(first)
        standings = {_Standing(first, frozenset(), Scene(), bool(self.attack.damage.doubled_by)): volley.start()}
        fates: dict[str, dict[Harm, float]] = defaultdict(lambda: defaultdict(float))
        for die in range(self.dice):
            following: dict[_Standing, dict[Tie, float]] = defaultdict(lambda: defaultdict(float))
            shot = Shot(volley, self.dice - die - 1, self.budget)
            for standing, ties in standings.items():
                for degree, (after, completed) in shot.degrees(ties, self.needed[standing.mark]).items():
                    for move in self._moves(standing, degree, die):
                        self.budget.spend(_STEPS_FOR_A_FATE + len(after))
                        for victim, harm in move.finished:
                            fates[victim][harm] += move.chance * completed
                        if move.standing and move.chance * completed > NEGLIGIBLE:
                            onward = following[move.standing]
                            for tie, chance in after.items():
                                onward[tie] += move.chance * chance
            standings = following
        return fates

    def _volley(self, first: int) -> Volley:
        attack, highest = self.attack, TWO_RAISES if any(self.guards) else RAISE
        if attack.roll.count == 1 and not attack.shares_roll:
            return SingleRoll(attack.roll, self.needed[first], highest)
        cuts = {cut for needed in self.needed for cut in thresholds(needed, highest)}
        if attack.shares_roll:
            return SharedRoll(attack.roll, cuts, HIT if attack.most_hits else highest, attack.most_hits)
        return (MendingVolley if wild_die_mends_a_miss(attack) else LowestVolley)(attack.roll, cuts, highest)

    def _moves(self, standing: _Standing, degree: int, die: int) -> Iterator[_Move]:
        index, harms = standing.mark, dict(standing.harms)
        evades = self._evasion(index) if degree != MISS else 1.0
        if evades:
            yield self._move(evades, index, die, harms, standing.scene, standing.doubled)
        if degree == MISS:
            return
        guards = (one for one in self.guards[index] if degree < TWO_RAISES and not harms.get(one, _UNHARMED).out)
        victim = next(guards, self.marks[index].blow.target)
        last = die + 1 == self.dice or (self.assigned is not None and victim not in self._in_reach(index, die))
        before, strike = harms.get(victim, _UNHARMED), self._strike(index, victim, standing.doubled)
        # A blast is one hit, however many it catches.
        doubled = standing.doubled and self.attack.weapon.area
        for (harm, scene), chance in strike.fates(before, standing.scene, raised=degree > HIT, last=last).items():
            if harm.out and victim in self.leaders:
                scene = scene._replace(fallen_leaders=scene.fallen_leaders | {victim})
            yield self._move((1 - evades) * chance, index, die, harms | {victim: harm}, scene, doubled)

    def _move(self, chance: float, index: int, die: int, harms: dict[str, Harm], scene: Scene, doubled: bool) -> _Move:
        following = self._next_mark(index, die, harms)
        if following is None:
            return _Move(chance, None, tuple(harms.items()))
        reach = self._in_reach(following, die)
        live = frozenset([item for item in harms.items() if item[0] in reach])
        finished = tuple([item for item in harms.items() if item[0] not in reach])
        return _Move(chance, _Standing(following, live, scene, doubled), finished)

    def _next_mark(self, index: int, die: int, harms: dict[str, Harm]) -> int | None:
        """In a kill order, fire stays on a target until it falls (S32)."""
        if die + 1 == self.dice:
            return None
        if self.assigned:
            return self.assigned[die + 1]
        for later in range(index, len(self.marks)):
            if not (self.fallen[later] or harms.get(self.marks[later].blow.target, _UNHARMED).out):
                return later
        return None

    def _in_reach(self, index: int, die: int) -> set[str]:
        """Whom the dice after this one can strike, from that mark on."""
        key = die if self.assigned else index
        if key not in self.reach:
            later = self.assigned[die + 1 :] if self.assigned else range(index, len(self.marks))
            self.reach[key] = {one for at in later for one in (self.marks[at].blow.target, *self.guards[at])}
        return self.reach[key]

    def _strike(self, index: int, victim: str, doubled: bool) -> Strike:
        if (key := (index, victim, doubled)) not in self.strikes:
            mark, attack = self.marks[index], self.attack if doubled else self.attack.undoubled()
            if victim == mark.blow.target:
                blow, damage = mark.blow, partial(attack.damage_against, self.play.state, mark)
            else:
                blow, damage = mark.blow.but(target=victim, location=None), partial(attack.stray_damage, mark)
            rolls = (damage(raised=False), damage(raised=True))
            self.strikes[key] = Strike(self.play, blow, rolls, self.damages)
        return self.strikes[key]

    def _guards(self, index: int) -> list[str]:
        """Those who step in unasked, in order: Extras, then Fanatics with a standing order to (S47)."""
        mark = self.marks[index]
        extras, willing = fanatics_of(self.play, mark.blow, mark.fanatics)
        return extras + [one for one in willing if orders_of(self.play, one).volunteer == "always"]

    def _evasion(self, index: int) -> float:
        mark = self.marks[index]
        spec = evade_spec(self.play, mark.blow.target) if mark.may_evade and self.attack.weapon.area else None
        return 1 - successes_of(spec).get(0, 0.0) if spec else 0.0

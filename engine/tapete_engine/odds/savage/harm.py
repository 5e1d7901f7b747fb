"""What a hit may do to one victim, as `savage.harm` would carry it out."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import NamedTuple

from tapete_engine.base.frozen import with_item
from tapete_engine.dice.formula import parse_formula
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.sheet import Injury, SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.odds.distributions import Budget, plain_die, summed
from tapete_engine.odds.replies import MOST_WOUNDS
from tapete_engine.odds.savage.damage import Damages
from tapete_engine.odds.savage.rolls import successes_of
from tapete_engine.odds.savage.soaks import Soak, Soaked
from tapete_engine.savage.bennies import bennies_at_hand, orders_of
from tapete_engine.savage.harm.blow import Blow, DamageSpec, Effect, effect_on, effect_thresholds, target_of
from tapete_engine.savage.harm.landing import Hit, Landing, landed, soaks_by_order, spare_wounds
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

_STEPS_FOR_A_RULE = 20
# Before modifiers, a Soak cancels more wounds than this less than once in 10^12 rolls.
_LONGEST_SOAK = 36
_UNLIKELY = 1e-13
_SHAKEN, _BATTERED = Condition(name="shaken"), Injury(name="battered")


class Harm(NamedTuple):
    """What the attack has done to one victim so far: all that later dice, and the answer, depend on."""

    hit: bool = False
    wounds: int = 0
    """Counted until more make no difference."""
    shaken: bool | None = None
    """None while it is as it was before the attack."""
    out: bool = False
    battered: int = 0
    """Injuries to Vigor (S46), which lower Toughness and Soak against the next die."""
    bennies_spent: int = 0


class Scene(NamedTuple):
    """What a victim's fate owes to other victims'."""

    pool_spent: int = 0
    """Of the GM's Bennies."""
    fallen_leaders: frozenset[str] = frozenset()


Fates = dict[tuple[Harm, Scene], float]
_Effects = dict[tuple[Effect, int], float]


class Strike:
    """One victim's fate under one blow. `damage` is its roll without a raise, and with one."""

    def __init__(self, play: Play, blow: Blow, damage: tuple[DamageSpec, DamageSpec], damages: Damages) -> None:
        self.play, self.blow, self.damage, self.damages = play, blow, damage, damages
        self.budget: Budget = damages.budget
        self.target = target = target_of(play, blow)
        self.spare_wounds = spare_wounds(play.state, target)
        self.enough_wounds = max(MOST_WOUNDS, self.spare_wounds + 1)
        self.soak_order, self.own_bennies, self.pool = "never", 0, 0
        if isinstance(target, SavageSheet) and target.wild_card:
            self.soak_order, self.own_bennies = orders_of(play, target.id).soak, target.bennies
            self.pool = bennies_at_hand(play, target.id) - target.bennies
        self._fates: dict[tuple[Harm, Scene, bool, bool], Fates] = {}
        self._effects: dict[tuple[bool | None, int, frozenset[str], bool], _Effects] = {}
        self._tables: dict[tuple[bool | None, int, int, frozenset[str]], Play] = {}
        self._landings: dict[tuple[int, int, int, bool], Landing] = {}
        self._soak_rolls: dict[tuple[int, int], Soak] = {}
        self._soaks: dict[tuple[Soak, int, int, int], Soaked] = {}

    def fates(self, harm: Harm, scene: Scene, *, raised: bool, last: bool) -> Fates:
        """`last` says that no later die can reach them."""
        if (known := self._fates.get((harm, scene, raised, last))) is None:
            known = self._fates[harm, scene, raised, last] = defaultdict(float)
            for after, changed, chance in self._outcomes(harm, scene, raised, last):
                known[Harm(*after[:4]) if last else after, changed] += chance
        return known

    def _outcomes(self, harm: Harm, scene: Scene, raised: bool, last: bool) -> Iterator[tuple[Harm, Scene, float]]:
        landings: dict[tuple[Landing, int], float] = defaultdict(float)
        falls, wrecked = self._knockout(harm, scene), harm.out and isinstance(self.target, Vehicle)
        effects = self._effects_on(harm, scene, raised)
        self.budget.spend(_STEPS_FOR_A_RULE * (len(effects) + 2))
        for (effect, wounds), chance in effects.items():
            if wrecked or effect in ("none", "heavy_armor"):
                yield Harm(True, *harm[1:]), scene, chance
                continue
            if falls:
                yield harm._replace(hit=True, out=True), scene, chance * falls
                chance *= 1 - falls
            for (left, spent), weight in self._soaked(harm, scene, wounds).items():
                # Of the wounds Soaked, all that matters is whether there were any.
                soaked = min(1, wounds - left)
                landing = self._landing(harm, scene, left + soaked, soaked, second_shaken=effect == "second_shaken")
                landings[landing, spent] += chance * weight
        for (landing, spent), chance in landings.items():
            own = min(spent, self.own_bennies - harm.bennies_spent)
            changed = scene._replace(pool_spent=scene.pool_spent + spent - own) if spent > own else scene
            total, out = min(harm.wounds + landing.wounds, self.enough_wounds), harm.out or landing.falls
            after = Harm(True, total, landing.shaken, out, harm.battered, harm.bennies_spent + own)
            if landing.injures and not (last or out) and self._battering:
                yield after._replace(battered=after.battered + 1), changed, chance * self._battering
                chance *= 1 - self._battering
            yield after, changed, chance

    def _landing(self, harm: Harm, scene: Scene, wounds: int, soaked: int, *, second_shaken: bool = False) -> Landing:
        if (key := (harm.wounds, wounds, soaked, second_shaken)) not in self._landings:
            play, hit = self._as_it_stands(harm, scene), Hit(blow=self.blow, wounds=wounds, second_shaken=second_shaken)
            self._landings[key] = landed(play.state, target_of(play, self.blow), hit, soaked)
        return self._landings[key]

    def _effects_on(self, harm: Harm, scene: Scene, raised: bool) -> _Effects:
        key = (harm.shaken, harm.battered, scene.fallen_leaders, raised)
        if key not in self._effects:
            play = self._as_it_stands(harm, scene)
            target, most = target_of(play, self.blow), self.enough_wounds
            if self.soak_order in ("always", "to_survive"):
                soak = self._soak(Harm(), scene)
                most += _LONGEST_SOAK + max(0, soak.modifier + soak.reroll_bonus)
            blow = self.blow.but(raised=raised)
            limits = effect_thresholds(play.state, target, blow, most)
            bands = pairwise([0.0, *self.damages.below(self.damage[raised], limits), 1.0])
            found: _Effects = defaultdict(float)
            for damage, (lower, upper) in zip((0, *limits), bands, strict=True):
                if upper - lower > _UNLIKELY:
                    self.budget.spend(_STEPS_FOR_A_RULE // 2)
                    found[effect_on(play.state, target, blow, damage)] += upper - lower
            self._effects[key] = found
        return self._effects[key]

    def _soaked(self, harm: Harm, scene: Scene, wounds: int) -> Soaked:
        """Their own Bennies go first, then the GM's."""
        order = self.soak_order
        bearable = 0 if order == "always" else max(0, self.spare_wounds - harm.wounds)
        bennies = self.own_bennies - harm.bennies_spent + max(0, self.pool - scene.pool_spent)
        if not (wounds and bennies and soaks_by_order(order, self._landing(harm, scene, wounds, 0))):
            return {(wounds, 0): 1.0}
        key = (self._soak(harm, scene), wounds, bearable, 1 if order == "always" else bennies)
        if key not in self._soaks:
            self._soaks[key] = key[0].outcomes(*key[1:], self.enough_wounds, self.budget)
        return self._soaks[key]

    def _soak(self, harm: Harm, scene: Scene) -> Soak:
        if (key := (harm.wounds, harm.battered)) not in self._soak_rolls:
            self._soak_rolls[key] = Soak.of(self._as_it_stands(harm, scene), self.target.id)
        return self._soak_rolls[key]

    def _knockout(self, harm: Harm, scene: Scene) -> float:
        """The chance that a hit which at least Shakes knocks out instead (S29)."""
        if not self.blow.knocks_out or isinstance(self.target, Vehicle):
            return 0.0
        if self.play.rules.drop_knockout == "automatic":
            return 1.0
        play = self._as_it_stands(harm, scene)
        self.budget.spend(10 * _STEPS_FOR_A_RULE)
        return successes_of(trait_spec(play, sheet_of(play, self.target.id), "vigor", "knockout")).get(0, 0.0)

    def _as_it_stands(self, harm: Harm, scene: Scene) -> Play:
        """The table with the harm so far written on it, for the rules themselves to read."""
        if harm.shaken is None and not scene.fallen_leaders:
            return self.play
        if (key := (harm.shaken, harm.wounds, harm.battered, scene.fallen_leaders)) not in self._tables:
            self._tables[key] = play = Play(self._harmed(harm, scene), self.play.context)
            play.action = self.play.action
        return self._tables[key]

    def _harmed(self, harm: Harm, scene: Scene) -> TableState:
        state, target = self.play.state, self.target
        wounds = target.wounds + min(harm.wounds, self.spare_wounds)
        if isinstance(target, Vehicle):
            return state.but(vehicles=with_item(state.vehicles, target.id, target.but(wounds=wounds)))
        others = tuple(one for one in target.conditions if one.name != "shaken")
        sheet = target.but(
            conditions=target.conditions if harm.shaken is None else (*others, _SHAKEN) if harm.shaken else others,
            wounds=wounds,
            injuries=(*target.injuries, *[_BATTERED] * harm.battered),
            leaders=target.leaders | dict.fromkeys(scene.fallen_leaders, inf),
        )
        return state.but(characters=with_item(state.characters, sheet.id, sheet))

    @cached_property
    def _battering(self) -> float:
        """The chance that a gritty wound's injury is to Vigor (S46)."""
        table = self.play.rules.injury_table
        totals = summed((plain_die(sides, self.budget) for sides in parse_formula(table.formula).sides), self.budget)
        shares = {
            row.up_to: sum(Injury(name=name) == _BATTERED for name in row.results) / len(row.results)
            for row in table.rows
        }
        return sum(chance * next(v for end, v in shares.items() if total <= end) for total, chance in totals.items())

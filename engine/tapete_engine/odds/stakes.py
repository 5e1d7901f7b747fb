"""What an open decision is about, and what each of its options may bring. It is worked out when read, never stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from tapete_engine.dice.traced import Modifiers, fallen, labelled, sum_of
from tapete_engine.model.special.settings import Cost
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.prospects import Prospect, Stakes, Toll
from tapete_engine.odds.replies import MOST_WOUNDS
from tapete_engine.odds.savage.damage import Damages
from tapete_engine.odds.savage.rolls import totals_of
from tapete_engine.odds.special import damage_totals
from tapete_engine.referee.offers import trial
from tapete_engine.referee.reader import Reader
from tapete_engine.referee.views import sight_of
from tapete_engine.savage.bennies import bennies_at_hand
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.blow import effect_on, effect_thresholds, target_of
from tapete_engine.savage.harm.characters import Soak, soak_spec
from tapete_engine.savage.harm.damage import RerollDamage
from tapete_engine.savage.harm.landing import Hit, landed
from tapete_engine.savage.harm.soaking import SoakRoll
from tapete_engine.savage.harm.vehicles import VehicleSoak
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.modifiers import reroll_bonus
from tapete_engine.savage.rolls.opposed import OpponentRolled
from tapete_engine.savage.rolls.reroll import AfterRoll, FreeReroll, Reroll
from tapete_engine.special.attack.resolve import LightReroll
from tapete_engine.special.checks.choices import Bargain
from tapete_engine.table.actions import Decision
from tapete_engine.table.play import Play
from tapete_engine.table.questions import Question, waiting_in

_DEFENDERS_RESULT = {"success": "beaten", "raise": "routed"}


class Consequence(NamedTuple):
    result: str
    wounds: int = 0


class WeighingReader(Reader):
    def stakes(self, decision: Decision) -> Stakes | None:
        """None unless the seat may answer it."""
        if not (self.seat.is_gm or (decision.character and self.seat.runs(decision.character))):
            return None
        play = trial(self._state, self.seat)
        play.action = self._state.actions[str(decision.action_id)]
        question = next((one.question for one in waiting_in(play.action.steps) if one.decision == decision.id), None)
        stakes = _stakes_of(play, question)
        payer = decision.character or decision.about
        if payer and any(option.bennies for option in decision.options):
            return stakes.but(bennies=bennies_at_hand(play, payer))
        return stakes


def _stakes_of(play: Play, question: Question | None) -> Stakes:
    match question:
        case Reroll():
            bonus = reroll_bonus(play, sheet_of(play, question.character))
            return _of_reroll(play, question, question.best, bonus)
        case FreeReroll():
            return _of_reroll(play, question, question.first, ())
        case Soak():
            return _of_soak(play, question, soak_spec(play, question.hit.blow.target))
        case VehicleSoak():
            return _of_soak(play, question, question.roll_spec(play))
        case RerollDamage():
            return _of_damage(play, question)
        case LightReroll():
            return _of_light_reroll(question)
        case Bargain():
            return Stakes(tolls={option: _toll(cost) for option, cost in question.costs(play).items()})
    return Stakes()


def _is_secret(play: Play, piece: str | None) -> bool:
    return piece is not None and not play.caller.is_gm and sight_of(play.state, play.caller).lacks(piece, numbers=True)


def _summed(chances: Iterable[tuple[Consequence, float]]) -> tuple[Prospect, ...]:
    sums: dict[Consequence, float] = defaultdict(float)
    for consequence, chance in chances:
        sums[consequence] += chance
    return tuple(
        Prospect(result=result, wounds=wounds, chance=min(1.0, chance))
        for (result, wounds), chance in sums.items()
        if chance > 0
    )


def _surely(consequence: Consequence) -> tuple[Prospect, ...]:
    return _summed([(consequence, 1.0)])


def _throws(spec: RollSpec, bonus: Modifiers, enough: int) -> Iterator[tuple[TraitRoll, float]]:
    """Each way that the best die can fall, the worst first. Totals above `enough` count as that."""
    chances: dict[tuple[bool, int], float] = defaultdict(float)
    for total, fumbled, chance in totals_of(spec):
        chances[not fumbled, min(total + sum_of(bonus), enough)] += chance
    for (sound, total), chance in sorted(chances.items()):
        yield (
            TraitRoll.unchecked(
                dice=(fallen(spec.role, spec.sides, (1,), False),),
                wild=None,
                confirm=None,
                bonus=(),
                modifier=total - 1,
                target_number=spec.target_number,
                critical_failure=not sound,
                futile=spec.futile,
            ),
            chance,
        )


def _soaking(play: Play, hit: Hit, roll: TraitRoll | None) -> Consequence:
    soaked = SoakRoll(hit=hit).soaked(roll) if roll else 0
    landing = landed(play.state, target_of(play, hit.blow), hit, soaked)
    return Consequence("falls" if landing.falls else "wounded" if landing.wounds else "unharmed", landing.wounds)


def _consequence(play: Play, then: AfterRoll, roll: TraitRoll) -> Consequence:
    if isinstance(then, SoakRoll):
        return _soaking(play, then.hit, roll)
    if isinstance(then, OpponentRolled):
        return Consequence(_DEFENDERS_RESULT.get(then.contest(roll).outcome, "resists"))
    return Consequence(roll.outcome)


def _of_reroll(play: Play, asked: Reroll | FreeReroll, best: TraitRoll, bonus: Modifiers) -> Stakes:
    spec, then = asked.spec, asked.then
    name = then.tag.removeprefix("roll.")
    hit = then.hit if isinstance(then, SoakRoll) else None
    if _is_secret(play, hit.blow.target if hit else spec.target):
        return Stakes(purpose=spec.purpose, roll=name)

    def after(roll: TraitRoll) -> Consequence:
        replaced = roll.worth > best.worth or (roll.critical_failure and not play.rules.reroll_critical_failures)
        if spec.opens_contest or spec.count > 1:
            return _compared(roll, best, replaced, in_contest=spec.opens_contest)
        return _consequence(play, then, roll if replaced else best)

    enough = max(best.total + 1, spec.target_number + 4 * (hit.wounds if hit else 1))
    again = _summed((after(roll), chance) for roll, chance in _throws(spec, bonus, enough))
    if spec.opens_contest:
        return Stakes(purpose=spec.purpose, roll=name, prospects={"reroll": again})
    # Several dice are compared by their hits, which the best of them tells only when there were none.
    rerolled = {} if spec.count > 1 and best.succeeded else {"reroll": again}
    prospects = {"keep": _surely(_consequence(play, then, best)), **rerolled}
    return Stakes(purpose=spec.purpose, roll=name, needed=spec.target_number, prospects=prospects)


def _compared(roll: TraitRoll, best: TraitRoll, replaced: bool, *, in_contest: bool) -> Consequence:
    if replaced and roll.critical_failure:
        return Consequence("critical_failure")
    if in_contest:
        return Consequence("better" if replaced else "no_better")
    return Consequence(roll.outcome if roll.succeeded or best.critical_failure else "failure")


def _of_soak(play: Play, asked: Soak | VehicleSoak, spec: RollSpec) -> Stakes:
    hit = asked.hit
    if _is_secret(play, hit.blow.target):
        return Stakes(purpose=spec.purpose, roll=spec.purpose, needed=spec.target_number)
    throws = _throws(spec, (), spec.target_number + 4 * hit.wounds)
    soaked = ((_soaking(play, hit, roll), chance) for roll, chance in throws)
    prospects = {"take": _surely(_soaking(play, hit, None)), "soak": _summed(soaked)}
    return Stakes(purpose=spec.purpose, roll=spec.purpose, needed=spec.target_number, prospects=prospects)


def _of_damage(play: Play, asked: RerollDamage) -> Stakes:
    blow, spec = asked.roll.blow, asked.roll.spec
    if _is_secret(play, blow.target):
        return Stakes(purpose="damage", roll="damage")
    target = target_of(play, blow)

    def effect(damage: int) -> Consequence:
        name, wounds = effect_on(play.state, target, blow, damage)
        return Consequence(name, min(wounds, MOST_WOUNDS))

    gained = effects_of(play.state, sheet_of(play, asked.character)).added(("damage_reroll",))
    limits = effect_thresholds(play.state, target, blow, MOST_WOUNDS)
    below = Damages(Budget()).below(spec.but(modifiers=(*spec.modifiers, *labelled(gained))), limits)
    bands = zip((0, *limits), pairwise((0.0, *below, 1.0)), strict=True)
    again = _summed((effect(max(least, asked.best)), high - low) for least, (low, high) in bands)
    needed = next((max(0, one) for one in limits if effect(one).result not in ("none", "heavy_armor")), None)
    return Stakes(
        purpose="damage", roll="damage", needed=needed, prospects={"keep": _surely(effect(asked.best)), "reroll": again}
    )


def _of_light_reroll(asked: LightReroll) -> Stakes:
    """The second roll stands, even if it is worse."""
    again = _summed(
        (Consequence("better" if total > asked.damage else "worse" if total < asked.damage else "no_better"), chance)
        for total, chance in sorted(damage_totals(asked.dice, Budget()).items())
    )
    return Stakes(purpose="damage", roll="light_damage", prospects={"reroll": again})


def _toll(cost: Cost) -> Toll:
    return Toll(
        damage=cost.damage,
        ammo=cost.ammo,
        drops_weapon=cost.drops_weapon,
        condition=cost.condition.name if cost.condition else None,
        on_ally=bool(cost.on_ally or cost.ally),
    )

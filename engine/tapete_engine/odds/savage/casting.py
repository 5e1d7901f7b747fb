"""The odds of a casting: of the roll, of what it costs, and of what befalls each target."""

from collections import defaultdict
from collections.abc import Iterator

from tapete_engine.dice.traced import sum_of
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.replies import SAVAGE_OUTCOMES, CastOdds, CastTargetOdds, Omission
from tapete_engine.odds.savage.attack import summary
from tapete_engine.odds.savage.damage import Damages
from tapete_engine.odds.savage.harm import Harm, Scene, Strike
from tapete_engine.odds.savage.rolls import rerolls_by_order, rerolls_for_free, successes, successes_of, totals_of
from tapete_engine.savage.attack.shots import has_fallen
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.blow import evade_spec
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.powers.casting import Casting, Subject
from tapete_engine.savage.powers.routines.dispelling import COUNTERED
from tapete_engine.savage.powers.taking_hold import RAISE_PENALTY, resisting_spec
from tapete_engine.savage.rolls.dice import RollSpec, outcome_of, raises
from tapete_engine.savage.rolls.opposed import Contest, cannot_win
from tapete_engine.table.play import Play

_STEPS_FOR_A_CONTEST = 8


def cast_odds(play: Play, casting: Casting, budget: Budget) -> CastOdds:
    spec, caster = casting.attack.roll, sheet_of(play, casting.caster)
    countered = caster.has(COUNTERED)
    untouched = 0.0 if countered or not casting.subjects else 1.0
    for subject in casting.subjects:
        untouched *= 1 - _touches(subject)
    outcomes = dict.fromkeys(SAVAGE_OUTCOMES, 0.0) | {"failure": float(countered)}
    for total, fumbled, chance in () if countered else totals_of(spec):
        plain = outcome_of(total, spec.target_number) if successes(spec, total, fumbled) else "failure"
        backlash = fumbled or (plain == "failure" and spec.fails_critically)
        outcomes["critical_failure" if backlash else plain] += chance * (1 - untouched)
    saved, failed = effects_of(play.state, caster).perk("channels"), min(1, casting.cost)
    spent: dict[int, float] = defaultdict(float)
    for outcome, points in zip(SAVAGE_OUTCOMES, (failed, failed, casting.cost, casting.cost - saved), strict=True):
        spent[max(0, points)] += outcomes[outcome]
    spent[0] += untouched
    outcomes["failure"] += untouched
    damages = Damages(budget)
    return CastOdds(
        outcomes=outcomes,
        spent={points: chance for points, chance in sorted(spent.items()) if chance},
        targets={one.id: _on_target(play, casting, one, damages, countered=countered) for one in casting.subjects},
        leaves_out=tuple(_omissions(play, casting)),
    )


def _touches(subject: Subject) -> float:
    return 1 - successes_of(subject.touch).get(0, 0.0) if subject.touch else 1.0


def _on_target(play: Play, casting: Casting, subject: Subject, damages: Damages, *, countered: bool) -> CastTargetOdds:
    mark, attack = subject.mark, casting.attack
    evade = (
        evade_spec(play, subject.id) if mark.may_evade and casting.power.strikes and casting.power.template else None
    )
    reaches = (not countered) * _touches(subject) * (successes_of(evade).get(0, 0.0) if evade else 1.0)
    plain, raised = (reaches * chance for chance in _prevails(play, casting, subject, damages.budget))
    fates: dict[Harm, float] = defaultdict(float)
    if casting.power.strikes:
        rolls = (
            attack.damage_against(play.state, mark, raised=False),
            attack.damage_against(play.state, mark, raised=True),
        )
        strike = Strike(play, mark.blow, rolls, damages)
        for with_a_raise, chance in ((False, plain), (True, raised)):
            for (harm, _), weight in strike.fates(Harm(), Scene(), raised=with_a_raise, last=True).items():
                fates[harm] += chance * weight
    harmed = summary(fates, has_fallen(play, mark)) if casting.power.strikes else None
    return CastTargetOdds(works=plain + raised, with_a_raise=raised, harm=harmed)


def _prevails(play: Play, casting: Casting, subject: Subject, budget: Budget) -> list[float]:
    """The chance that it works on them without a raise, and with one (P12)."""
    spec, power, mark = casting.attack.roll, casting.power, subject.mark
    resists = subject.unwilling and not mark.blow.crew
    opponent = resisting_spec(play, casting, subject.id, power.opposed_by) if resists and power.opposed_by else None
    answers = totals_of(opponent) if opponent else []
    chances = [0.0, 0.0]
    for rolled, fumbled, chance in totals_of(spec):
        total = rolled + sum_of(mark.modifiers)
        if not successes(spec, rolled, fumbled) or total < mark.target_number:
            continue
        if opponent is None:
            chances[raises(total, mark.target_number) > 0] += chance
            continue
        budget.spend(_STEPS_FOR_A_CONTEST * len(answers))
        for opposed, slipped, weight in answers:
            contest = Contest(total, opposed, False, slipped, True, cannot_win(spec, opponent))
            chances[contest.raises > 0] += chance * weight * contest.won
    if resists and power.resisted_by and opponent is None:
        penalties = (("cast_with_a_raise", penalty) for penalty in (0, RAISE_PENALTY))
        specs = (resisting_spec(play, casting, subject.id, power.resisted_by, one) for one in penalties)
        return [chance * successes_of(one).get(0, 0.0) for chance, one in zip(chances, specs, strict=True)]
    return chances


def _omissions(play: Play, casting: Casting) -> Iterator[Omission]:
    spec: RollSpec = casting.attack.roll
    power = casting.power
    resisting = [one.id for one in casting.subjects if one.unwilling and (power.opposed_by or power.resisted_by)]
    own = rerolls_for_free(play, spec) or rerolls_by_order(play, casting.caster, damage=power.strikes)
    if own or any(rerolls_by_order(play, one) for one in resisting if one in play.state.characters):
        yield "rerolls"
    guarded = power.is_aimed and any(one.mark.fanatics for one in casting.subjects)
    if guarded or "buys_effort" in spec.perks or power.routine in ("dispel", "frighten", "hurl"):
        yield "triggers"
    if any(one.mark.blow.crew for one in casting.subjects):
        yield "vehicle_mishaps"

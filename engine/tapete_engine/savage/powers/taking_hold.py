"""What an activated power does to one target: wards, resisting, and its effect (P12, P15, P16)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Frozen
from tapete_engine.dice.traced import labelled, sum_of
from tapete_engine.model.conditions import Condition
from tapete_engine.model.enchantment import Enchantment
from tapete_engine.model.savage.harms import harm_facts
from tapete_engine.model.savage.powers.rows import MARKINGS, Power
from tapete_engine.model.savage.powers.running import RunningPower
from tapete_engine.savage.attack.area import evadable
from tapete_engine.savage.attack.hits import settle
from tapete_engine.savage.durations import with_usual_end
from tapete_engine.savage.effects.arcana import duration_times
from tapete_engine.savage.events.powers import PowerResolved, RunningPowerSet
from tapete_engine.savage.events.rolls import ShotOutcome
from tapete_engine.savage.harm.blow import Blow
from tapete_engine.savage.harm.bump import bump_character
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.harm.defenses import defenses
from tapete_engine.savage.harm.survival import MAX_FATIGUE, tire
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.powers.casting import WORKS, Casting, Subject, Touched
from tapete_engine.savage.results import CastResult, Shot, report_harm, report_shot
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll, raises
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.opposed import AfterContest, Contest, roll_against
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.upkeep.enchanted_weapons import load_of
from tapete_engine.savage.upkeep.enchantments import leave_lingering
from tapete_engine.savage.upkeep.running_powers import running_power
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import set_condition
from tapete_engine.table.play import Play

RAISE_PENALTY = -2


def _outcome(raised: int | None) -> ShotOutcome:
    return "miss" if raised is None else "raise" if raised else "hit"


class Reach(Step, tag="power_reaches"):
    casting: Casting
    subject: Subject
    roll: TraitRoll

    def run(self, play: Play) -> Steps:
        casting, mark, power = self.casting, self.subject.mark, self.casting.power
        roll = self.roll.but(modifier=self.roll.modifier + sum_of(mark.modifiers))
        raised = raises(roll.total, mark.target_number) if roll.total >= mark.target_number else None
        if is_immune := _is_immune_to_its_stun(play, power, mark.blow):
            raised = None
        touched = Touched(casting=casting, subject=self.subject, roll=roll, raises=raised or 0)
        if power.is_aimed and not (power.opposed_by or power.resisted_by):
            shown = (*casting.attack.roll.modifiers, *roll.bonus, *mark.modifiers)
            hit = settle(play, casting.attack, mark, shown, roll.total, raised, by_wild=roll.replaced is not None)
            return () if raised is None else (*hit, _TakeHold(touched=touched))
        if mark.modifiers or is_immune:
            play.emit(
                PowerResolved(
                    caster=casting.caster,
                    target=touched.target,
                    modifiers=mark.modifiers,
                    total=roll.total,
                    outcome=_outcome(raised),
                )
            )
        slot = report_shot(play, Shot(target=touched.target, total=roll.total, outcome=_outcome(raised)))
        return () if raised is None else _meet_resistance(play, touched.but(slot=slot))

    def holds(self) -> Iterable[str]:
        return Touched(casting=self.casting, subject=self.subject, roll=self.roll, raises=0).holds()


def resisting_spec(play: Play, casting: Casting, target: str, trait: str, *extra: tuple[str, int]) -> RollSpec:
    modifiers = labelled([*extra, ("strong", casting.resist_modifier)])
    facts = {fact for fact in casting.attack.facts if fact.startswith(("power", "harm:"))}
    sheet = sheet_of(play, target)
    return trait_spec(play, sheet, trait, "resist_power", modifiers, foe=casting.caster, facts=facts, role="resist")


def _is_immune_to_its_stun(play: Play, power: Power, blow: Blow) -> bool:
    if blow.crew or "stunned" not in power.conditions:
        return False
    return bool(defenses(play.state, sheet_of(play, blow.target), blow.facts | harm_facts(["stun"])).unharmed)


def _meet_resistance(play: Play, touched: Touched) -> Steps:
    power, resists = touched.casting.power, touched.subject.unwilling and not touched.subject.mark.blow.crew
    if resists and power.opposed_by:
        spec = resisting_spec(play, touched.casting, touched.target, power.opposed_by)
        return roll_against(play, touched.casting.attack.roll, touched.roll, spec, _Opposed(touched=touched))
    if resists and power.resisted_by:
        raised = ("cast_with_a_raise", RAISE_PENALTY * (touched.raises > 0))
        return roll_trait(
            play,
            resisting_spec(play, touched.casting, touched.target, power.resisted_by, raised),
            _Resisted(touched=touched),
        )
    return _prevail(play, touched)


class OnOneTarget(Frozen):
    touched: Touched

    def holds(self) -> Iterable[str]:
        return self.touched.holds()


class _Opposed(OnOneTarget, AfterContest, tag="contest.power"):
    def after(self, play: Play, contest: Contest) -> Steps:
        report_harm(play, self.touched.slot, outcome=_outcome(contest.raises if contest.won else None))
        return _prevail(play, self.touched.but(raises=contest.raises)) if contest.won else ()


class _Resisted(OnOneTarget, AfterRoll, tag="roll.resist_power"):
    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if not roll.succeeded:
            return _prevail(play, self.touched)
        report_harm(play, self.touched.slot, outcome="miss")
        return ()


def _prevail(play: Play, touched: Touched) -> Steps:
    casting, mark = touched.casting, touched.subject.mark
    if not casting.power.strikes:
        return (_TakeHold(touched=touched),)
    spec = casting.attack.damage_against(play.state, mark, raised=touched.raises > 0)
    hit = RollDamage(spec=spec, blow=mark.blow.but(slot=touched.slot))
    return evadable(hit, mark, then=(_TakeHold(touched=touched),))


class _TakeHold(OnOneTarget, Step, tag="power_takes_hold"):
    """All but the damage."""

    def run(self, play: Play) -> Steps:
        touched, casting, power = self.touched, self.touched.casting, self.touched.casting.power
        if touched.subject.mark.blow.crew:
            return ()
        keep_running(play, casting, touched.target)
        work = WORKS.get(power.routine)
        steps = work(play, touched) if work else ()
        if work is None:
            leave_effects(play, touched)
        apply_modifiers(play, touched)
        if power.story:
            tell_gm(play, casting, raised=touched.raises > 0)
        return (*steps, *bump_character(play, touched.subject.mark.blow)) if "stunned" in power.conditions else steps


def leave_effects(play: Play, touched: Touched) -> None:
    power, choice = touched.casting.power, touched.subject.choice
    conditions = (touched.raises and power.raise_conditions) or power.conditions
    effects = tuple(power.effects(touched.worked)) if power.effects else ()
    if effects or (power.lasts and not conditions):
        enchantment = touched.enchantment(shaken_off_by=power.shaken_off_by, eases=power.eases)
        load = load_of(sheet_of(play, touched.target), choice) if power.asks == "weapon" else None
        traits = (choice,) if choice else ()
        touched.leave(play, power.key[:200], enchantment, effects=effects, traits=traits, value=load)
    for name in conditions:
        if power.lasts or power.shaken_off_by:
            # With a source, Entangled and Bound would be a grapple.
            source = None if name in ("entangled", "bound") else touched.casting.caster
            touched.leave(play, name, touched.enchantment(shaken_off_by=power.shaken_off_by), source=source)
        else:
            set_condition(play, touched.target, with_usual_end(play.state, Condition(name=name)))


def harm_of(touched: Touched) -> Enchantment:
    """The power's damage, for a condition to deal later."""
    weapon = touched.casting.attack.weapon
    return touched.enchantment(damage=weapon.damage, ap=weapon.ap, heavy=weapon.heavy, trappings=weapon.traits[1:])


def apply_modifiers(play: Play, touched: Touched) -> None:
    """P16."""
    modifiers, sheet = touched.casting.modifiers, sheet_of(play, touched.target)
    if sheet.has("dead"):
        return
    for name in modifiers:
        if name in MARKINGS:
            touched.leave(play, name, effects=tuple(MARKINGS[name]))
    if "fatigue" in modifiers and sheet.fatigue < MAX_FATIGUE:
        tire(play, sheet.id, 1)
    if "lingering_damage" in modifiers and touched.casting.power.strikes and not sheet.is_down:
        leave_lingering(play, sheet.id, harm_of(touched))


def keep_running(play: Play, casting: Casting, target: str | None) -> None:
    """A power that lasts joins its caster's running powers when it first takes hold (P8)."""
    power, sheet = casting.power, sheet_of(play, casting.caster)
    if not power.lasts:
        return
    targets = (target,) if target else ()
    if running := running_power(sheet, casting.running):
        joined = running.but(targets=(*running.targets, *targets))
        play.emit(RunningPowerSet(character=sheet.id, snapshot=joined, reason="counted"))
        return
    span, permanent = (
        (power.rounds or power.seconds) * duration_times(play.state, sheet),
        "permanent" in casting.modifiers,
    )
    running = RunningPower(
        id=casting.running,
        power=power.name,
        name=casting.name,
        targets=targets,
        skill=casting.skill,
        rounds=span if power.rounds and not permanent else None,
        until=play.state.clock + span if power.seconds and not permanent else None,
        span=span,
        maintain=casting.maintain,
        held=casting.cost * permanent,
    )
    play.emit(RunningPowerSet(character=sheet.id, snapshot=running, reason="started"))
    if result := play.result(CastResult):
        play.report(result.but(running_power=running.id))


def tell_gm(play: Play, casting: Casting, *, raised: bool) -> None:
    """One note for a story power, however many targets it has."""
    if play.first_time("story_power"):
        play.note(f"power{'_raised' * raised}:{casting.power_name}", casting.caster, casting.text)

"""The casting roll, what it costs, and Backlash (P3 to P6)."""

from collections.abc import Iterable
from itertools import count
from typing import Literal

from tapete_engine.savage.attack.area import caught_under, when_it_can
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.powers import CastingFailed
from tapete_engine.savage.harm.survival import tire
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.power_points import change_points
from tapete_engine.savage.powers import routines  # noqa: F401  (it puts each routine in its place)
from tapete_engine.savage.powers.casting import Casting, Subject
from tapete_engine.savage.powers.routines.dispelling import COUNTERED
from tapete_engine.savage.powers.routines.summoning import summon
from tapete_engine.savage.powers.subjects import subject_at
from tapete_engine.savage.powers.taking_hold import Reach, keep_running, tell_gm
from tapete_engine.savage.results import CastResult
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.upkeep.running_powers import CASTING, PAID, end_all_powers
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import end_conditions
from tapete_engine.table.counters import raise_counter
from tapete_engine.table.flow import together
from tapete_engine.table.map.board import board_in
from tapete_engine.table.own_tables import roll_own_table
from tapete_engine.table.play import Play


def cast(play: Play, casting: Casting) -> Steps:
    play.first_time(CASTING)
    if sheet_of(play, casting.caster).has(COUNTERED):
        end_conditions(play, casting.caster, COUNTERED)
        return _stopped(play, casting, "dispelled")
    return _Activate(casting=casting).run(play)


def _stopped(play: Play, casting: Casting, reason: Literal["untouched", "dispelled"]) -> Steps:
    """A touch that misses comes before any casting, so it costs only the action."""
    play.emit(CastingFailed(caster=casting.caster, reason=reason))
    spent = _pay(play, casting, int(reason == "dispelled"))
    play.report(CastResult(caster=casting.caster, power=casting.power_name, outcome="failure", spent=spent))
    return ()


def _pay(play: Play, casting: Casting, points: int) -> int:
    play.first_time(PAID)
    return -change_points(play, casting.caster, -points, "cast")


class _Activate(Step, tag="activate_power"):
    """After a Fighting roll at each target who will not be touched (P7)."""

    casting: Casting

    def run(self, play: Play) -> Steps:
        casting = self.casting
        for subject in casting.subjects:
            if subject.touch:
                return roll_trait(play, subject.touch, _TouchRolled(casting=casting, target=subject.id))
        return roll_trait(play, casting.attack.roll, _Activated(casting=casting))

    def holds(self) -> Iterable[str]:
        return self.casting.holds()


class _OfACasting(AfterRoll):
    casting: Casting

    def holds(self) -> Iterable[str]:
        return self.casting.holds()


class _TouchRolled(_OfACasting, tag="roll.touch"):
    target: str

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        others = (one for one in self.casting.subjects if roll.succeeded or one.id != self.target)
        if not (subjects := tuple(one.but(touch=None) if one.id == self.target else one for one in others)):
            return _stopped(play, self.casting, "untouched")
        return (_Activate(casting=self.casting.but(subjects=subjects)),)


class _Activated(_OfACasting, tag="roll.cast"):
    @property
    def points_owed(self) -> int:
        return self.casting.cost

    @property
    def is_opposed(self) -> bool:
        return any(
            one.mark.modifiers or (one.unwilling and self.casting.power.opposed_by) for one in self.casting.subjects
        )

    def failed(self, roll: TraitRoll) -> bool:
        """Also when it would work on nobody."""
        totals = (
            roll.total + sum(it.value for it in one.mark.modifiers) - one.mark.target_number
            for one in self.casting.subjects
        )
        return not roll.succeeded or max(totals, default=0) < 0

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        casting, sheet = self.casting, sheet_of(play, self.casting.caster)
        saved = effects_of(play.state, sheet).perk("channels") if roll.raises else 0
        spent = _pay(play, casting, max(0, casting.cost - saved) if roll.succeeded else min(1, casting.cost))
        play.report(
            CastResult(
                caster=sheet.id,
                power=casting.power_name,
                total=roll.total,
                raises=roll.raises,
                outcome=roll.outcome,
                spent=spent,
            )
        )
        if roll.critical_failure:
            _backlash(play, sheet.id)
        if not roll.succeeded:
            return ()
        taken = {one.id for one in sheet.running_powers}
        casting = casting.but(running=next(str(n) for n in count(1) if str(n) not in taken), cost=spent)
        return _take_effect(play, casting, roll)


def _take_effect(play: Play, casting: Casting, roll: TraitRoll) -> Steps:
    subjects, bare, power = _subjects_now(play, casting), casting.but(subjects=()), casting.power
    if power.routine == "summon":
        return summon(play, bare, roll)
    if not subjects and power.story:
        keep_running(play, bare, None)
        tell_gm(play, bare, raised=roll.raises > 0)
    branches = [(Reach(casting=bare, subject=one, roll=roll),) for one in subjects]
    ids = [one.id for one in subjects]
    if casting.attack.spot:
        return together((when_it_can(play, casting.attack, *pair) for pair in zip(ids, branches, strict=True)), ids)
    return together(branches, ids)


def _subjects_now(play: Play, casting: Casting) -> tuple[Subject, ...]:
    """An area catches whoever is under it as it lands, the hidden too (M13)."""
    spot = casting.attack.spot
    if spot is None or (board := board_in(play.state, spot.encounter)) is None:
        return casting.subjects
    power, caster, declared = casting.power, sheet_of(play, casting.caster), {one.id: one for one in casting.subjects}
    caught = [one for one in board.under(spot.area) if one not in casting.spared]
    facts = frozenset(casting.attack.facts)
    return tuple(
        declared.get(mark.blow.target)
        or subject_at(play, caster, power, facts, mark, unwilling=power.hostile).but(choice=casting.choice)
        for mark in caught_under(play, casting.attack, spot, caught)
        if power.strikes or not mark.blow.crew
    )


def _backlash(play: Play, caster: str) -> None:
    play.emit(CastingFailed(caster=caster, reason="backlash"))
    tire(play, caster, 1)
    end_all_powers(play, caster, "backlash")
    if play.rules.backlash_counter:
        raise_counter(play, play.rules.backlash_counter)
    if play.rules.backlash_table:
        roll_own_table(play, play.rules.backlash_table, caster)

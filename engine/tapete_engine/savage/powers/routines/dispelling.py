"""Dispel."""

from collections.abc import Iterable
from typing import NamedTuple

from tapete_engine.base.frozen import Id
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.traced import labelled
from tapete_engine.model.enchantment import Enchantment
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.durations import impose
from tapete_engine.savage.effects.arcana import casting_skill, grimoire_of, same_background
from tapete_engine.savage.events.powers import PowerResolved
from tapete_engine.savage.lookup import encounter_of, sheet_of
from tapete_engine.savage.powers.casting import Intent, Touched, checks, works
from tapete_engine.savage.powers.subjects import ACROSS_BACKGROUNDS
from tapete_engine.savage.powers.taking_hold import OnOneTarget, tell_gm
from tapete_engine.savage.results import report_harm
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.opposed import AfterContest, Contest, roll_against
from tapete_engine.savage.upkeep.enchantments import enchanted
from tapete_engine.savage.upkeep.running_powers import end_power, running_power
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition, end_conditions_where
from tapete_engine.table.flow import WhenFree
from tapete_engine.table.play import Play

COUNTERED = "countered"
_A_CASTING = "casting"


class _Found(NamedTuple):
    power: str
    caster: str | None
    running_power: str | None


def _cast_on(play: Play, sheet: SavageSheet) -> list[Enchantment]:
    """Empathy's condition is on its caster, and has the target as its source."""
    everybody = (pair for one in play.state.characters for pair in enchanted(sheet_of(play, one)))
    attuned = [it for one, it in everybody if one.source == sheet.id != it.caster]
    return attuned + [it for _, it in enchanted(sheet)]


def _powers_on(play: Play, sheet: SavageSheet, choice: str) -> list[_Found]:
    """The newest first: those that it bears, then those that it keeps up."""
    borne = [_Found(it.power, it.caster, it.running_power) for it in reversed(_cast_on(play, sheet))]
    kept = [_Found(one.power, sheet.id, one.id) for one in reversed(sheet.running_powers)]
    names = {one.name for one in grimoire_of(play.rules).named(choice)}
    return [one for one in dict.fromkeys((*borne, *kept)) if not choice or one.power in names]


@checks("dispel")
def _has_something_to_dispel(play: Play, it: Intent) -> str:
    target = it.target
    if fold(it.choice) in (_A_CASTING, "lanzamiento"):
        encounter = encounter_of(play.state, target.id)
        waiting = encounter.combatant(encounter.acting[-2]) if encounter and len(encounter.acting) > 1 else None
        not_now = Phrase("Stopping a casting takes an interruption of {who}'s turn, from Hold.", who=target.label)
        play.require(waiting and target.id in waiting.characters, "not_applicable", not_now)
        return _A_CASTING
    # Whether somebody whose numbers are secret keeps a power up is found out only by trying.
    unsure = "item" in it.modifiers or (target.secret_stats and not play.caller.runs(target.id))
    nothing = Phrase("{who} has no such power to dispel.", who=target.label)
    play.require(unsure or _powers_on(play, target, it.choice), "not_applicable", nothing)
    return it.choice


@works("dispel")
def _dispel(play: Play, it: Touched) -> Steps:
    modifiers, choice = it.casting.modifiers, it.subject.choice
    if "item" in modifiers:
        tell_gm(play, it.casting, raised=it.raises > 0)
        return ()
    if choice == _A_CASTING:
        return (_Challenge(touched=it, rival=it.target, powers=()),)
    found = _powers_on(play, sheet_of(play, it.target), choice)
    by_rival: dict[str | None, list[_Found]] = {}
    for one in found if "all_powers" in modifiers else found[:1]:
        by_rival.setdefault(one.caster, []).append(one)
    if not found:
        report_harm(play, it.slot, outcome="miss")
    challenges = (_Challenge(touched=it, rival=rival, powers=tuple(some)) for rival, some in by_rival.items())
    return tuple(
        WhenFree(character=one.rival, then=(one,)) if one.rival and one.is_contested(play) else one
        for one in challenges
    )


class _Challenge(OnOneTarget, Step, tag="challenge_power"):
    """Against one caster's powers. If they are not at the table, the casting roll alone does it."""

    rival: Id | None
    powers: tuple[_Found, ...]

    def is_contested(self, play: Play) -> bool:
        return self.rival in play.state.characters and self.rival != self.touched.casting.caster

    def run(self, play: Play) -> Steps:
        it = self.touched
        if self.rival is None or not self.is_contested(play):
            return self.win(play, raised=False)
        rival = sheet_of(play, self.rival)
        running = running_power(rival, self.powers[0].running_power or "") if self.powers else None
        skill, roll = running.skill if running else casting_skill(rival) or it.casting.skill, it.roll
        if not same_background(skill, it.casting.skill):
            roll = roll.but(modifier=roll.modifier + ACROSS_BACKGROUNDS)
            play.emit(
                PowerResolved(
                    caster=it.casting.caster,
                    target=rival.id,
                    modifiers=labelled([("other_background", ACROSS_BACKGROUNDS)]),
                    total=roll.total,
                    outcome="raise" if roll.raises else "hit" if roll.succeeded else "miss",
                )
            )
        if not roll.succeeded:
            report_harm(play, it.slot, outcome="miss")
            return ()
        spec = trait_spec(play, rival, skill, "resist_power", foe=it.casting.caster, facts={"opposed"})
        return roll_against(play, it.casting.attack.roll, roll, spec, _Contested(challenge=self))

    def win(self, play: Play, *, raised: bool) -> Steps:
        bearer = self.touched.target
        if not self.powers:
            add_condition(play, bearer, COUNTERED, ends="end_of_this_turn")
        for found in self.powers:
            caster = sheet_of(play, found.caster) if found.caster in play.state.characters and found.caster else None
            if caster and (running := running_power(caster, found.running_power or "")):
                end_power(play, caster.id, running, "dispelled")
            gone = [
                one for one, it in enchanted(sheet_of(play, bearer)) if (it.power, it.caster, it.running_power) == found
            ]
            end_conditions_where(play, bearer, gone.__contains__)
        if raised:
            impose(play, bearer, "distracted")
        return ()


class _Contested(AfterContest, tag="contest.dispel"):
    challenge: _Challenge

    def after(self, play: Play, contest: Contest) -> Steps:
        outcome = "raise" if contest.raises else "hit" if contest.won else "miss"
        report_harm(play, self.challenge.touched.slot, outcome=outcome)
        return self.challenge.win(play, raised=contest.raises > 0) if contest.won else ()

    def holds(self) -> Iterable[str]:
        return self.challenge.holds()

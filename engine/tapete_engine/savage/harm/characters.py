"""What damage does to a character: Shaken, Soak, wounds and called shots (S25, S29, S40, S42)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.dice.traced import labelled
from tapete_engine.model.savage.sheet import Injury
from tapete_engine.savage.bennies import spend_benny
from tapete_engine.savage.effects.hooks import Hook
from tapete_engine.savage.events.sheets import DamageTaken
from tapete_engine.savage.harm.blow import Blow, effect_past, toughness_against
from tapete_engine.savage.harm.bump import bump_character
from tapete_engine.savage.harm.defenses import defenses
from tapete_engine.savage.harm.injuries import add_injury
from tapete_engine.savage.harm.landing import Hit, landed
from tapete_engine.savage.harm.poison import Expose
from tapete_engine.savage.harm.soaking import SoakRoll, soak_prompt
from tapete_engine.savage.harm.survival import wound
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.results import report_harm
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.gear.passing import let_fall
from tapete_engine.table.gear.piles import is_full
from tapete_engine.table.gear.things import count_of
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question

KNOCKOUT_SECONDS = 30 * 60
HURT: Hook[Blow, int] = Hook()
"""A blow has Shaken or wounded the bearer. It comes with the wounds that stand after any Soak."""
HIT_A_FOE: Hook[Blow] = Hook()
"""The bearer's blow has struck a character, whatever its damage did."""
HURT_A_FOE: Hook[Blow] = Hook()
"""The bearer's blow has Shaken or wounded a character, after any Soak."""


def _set_off_by_attacker(play: Play, hook: Hook[Blow], blow: Blow) -> Steps:
    known = blow.attacker is not None and blow.attacker in play.state.characters
    return hook.fire(play, sheet_of(play, blow.attacker or ""), blow) if known else ()


def hurt_character(play: Play, blow: Blow, damage: int) -> Steps:
    sheet = sheet_of(play, blow.target)
    own, needed = defenses(play.state, sheet, blow.facts), toughness_against(play.state, sheet, blow)
    effect, wounds = effect_past(play.state, sheet, blow, damage, own, needed)
    limit = own.unharmed or (own.unwounded if effect == "shaken" else own.one_wound if wounds > 1 else None)
    play.emit(
        DamageTaken(
            target=sheet.id,
            damage=damage,
            toughness=needed,
            effect=effect,
            wounds=wounds,
            modifiers=own.modifiers,
            limited_by=limit,
        )
    )
    hit = Hit(blow=blow, wounds=wounds, second_shaken=effect == "second_shaken")
    shaking = () if effect in ("none", "heavy_armor") else _shake(play, hit)
    return (*shaking, *_set_off_by_attacker(play, HIT_A_FOE, blow))


def _shake(play: Play, hit: Hit) -> Steps:
    sheet = sheet_of(play, hit.blow.target)
    if not hit.blow.knocks_out:
        return _offer_soak(play, hit)
    if play.rules.drop_knockout == "automatic":
        return _knock_out(play, sheet.id)
    return roll_trait(play, trait_spec(play, sheet, "vigor", "knockout", role="vigor"), _KnockoutResisted(hit=hit))


def _knock_out(play: Play, character: str) -> Steps:
    add_condition(play, character, "unconscious", until=play.state.clock + KNOCKOUT_SECONDS)
    return ()


class _KnockoutResisted(AfterRoll, tag="roll.knockout"):
    hit: Hit

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        return _offer_soak(play, self.hit) if roll.succeeded else _knock_out(play, self.hit.blow.target)


def _offer_soak(play: Play, hit: Hit) -> Steps:
    if hit.wounds and sheet_of(play, hit.blow.target).wild_card:
        return (Soak(hit=hit),)
    return _land(play, hit, soaked=0)


def soak_spec(play: Play, character: str) -> RollSpec:
    return trait_spec(play, sheet_of(play, character), "vigor", "soak", role="soak")


class Soak(Question, tag="soak"):
    hit: Hit

    def prompt(self, play: Play) -> Prompt:
        return soak_prompt(play, self.hit.blow.target, self.hit)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "take":
            return _land(play, self.hit, soaked=0)
        spend_benny(play, self.hit.blow.target, "soak")
        return roll_trait(play, soak_spec(play, self.hit.blow.target), _SoakRolled(hit=self.hit))

    def holds(self) -> Iterable[str]:
        return (self.hit.blow.target,)


class _SoakRolled(SoakRoll, tag="roll.soak"):
    def after(self, play: Play, roll: TraitRoll) -> Steps:
        return _land(play, self.hit, self.settled(play, roll))


def _land(play: Play, hit: Hit, soaked: int) -> Steps:
    landing = landed(play.state, sheet_of(play, hit.blow.target), hit, soaked)
    blow, wounds = hit.blow, landing.wounds
    report_harm(play, blow.slot, wounds=wounds, soaked=soaked)
    if not landing.shaken:
        end_conditions(play, blow.target, "shaken")
        return ()
    add_condition(play, blow.target, "shaken")
    if blow.spares and landing.falls:
        return _knock_out(play, blow.target)
    if wounds and blow.location == "eye":
        add_injury(play, blow.target, Injury(name="blinded"))
    wounded = wound(play, blow.target, wounds, injures=landing.injures, lasting=landing.lasting) if wounds else ()
    limb = (_LimbHit(blow=blow),) if blow.location in ("arm", "leg") else ()
    set_off = HURT.fire(play, sheet_of(play, blow.target), blow, wounds)
    poisoned = (Expose(character=blow.target, poison=blow.poison, attacker=blow.attacker),) if blow.poison else ()
    set_off += _set_off_by_attacker(play, HURT_A_FOE, blow)
    return (*wounded, *limb, *poisoned, *set_off, *bump_character(play, blow))


class _LimbHit(Step, tag="limb_hit"):
    blow: Blow

    def run(self, play: Play) -> Steps:
        sheet = sheet_of(play, self.blow.target)
        if sheet.is_down:
            return ()
        if self.blow.location == "leg":
            add_condition(play, sheet.id, "hobbled", ends="end_of_next_turn")
        elif held := next((weapon for weapon in sheet.weapons if weapon.in_hand and not weapon.natural), None):
            spec = trait_spec(play, sheet, "strength", "keep_weapon", labelled([("arm_hit", -2)]), role="resist")
            return roll_trait(play, spec, _GripRolled(character=sheet.id, weapon=held.id))
        return ()

    def holds(self) -> Iterable[str]:
        return (self.blow.target,)


class _GripRolled(AfterRoll, tag="roll.keep_weapon"):
    character: Id
    weapon: Id

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        sheet = sheet_of(play, self.character)
        for weapon in sheet.weapons:
            if weapon.id == self.weapon and not roll.succeeded:
                # One of a pile falls, unless the sheet has no room to list it apart.
                let_fall(play, sheet.id, weapon, count_of(weapon) if is_full(sheet) else 1)
        return ()

"""What damage does to a character: Shaken, Soak, wounds and called shots (S25, S29, S40, S42)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.dice.traced import labelled
from tapete_engine.model.savage.sheet import Injury
from tapete_engine.savage.bennies import benny_options, orders_of, spend_benny
from tapete_engine.savage.chase.bump import bump_character
from tapete_engine.savage.effects.hooks import Hook
from tapete_engine.savage.events.sheets import DamageTaken, Soaked
from tapete_engine.savage.harm.blow import Blow, effect_on, toughness_against
from tapete_engine.savage.harm.injuries import add_injury
from tapete_engine.savage.harm.landing import Hit, Landing, landed, soaks_by_order
from tapete_engine.savage.harm.survival import wound
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.results import report_harm
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.events.gear import GearChanged
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question

KNOCKOUT_SECONDS = 30 * 60
HURT: Hook[Blow, int] = Hook()
"""A blow has Shaken or wounded the bearer. It comes with the wounds that stand after any Soak."""


def _landing(play: Play, hit: Hit, soaked: int = 0) -> Landing:
    return landed(play.state, sheet_of(play, hit.blow.target), hit, soaked)


def hurt_character(play: Play, blow: Blow, damage: int) -> Steps:
    sheet = sheet_of(play, blow.target)
    effect, wounds = effect_on(play.state, sheet, blow, damage)
    needed = toughness_against(play.state, sheet, blow)
    play.emit(DamageTaken(target=sheet.id, damage=damage, toughness=needed, effect=effect, wounds=wounds))
    if effect in ("none", "heavy_armor"):
        return ()
    hit = Hit(blow=blow, wounds=wounds, second_shaken=effect == "second_shaken")
    if not blow.knocks_out:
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
        character = self.hit.blow.target
        offered = benny_options(play, character, decline="take", spend="soak")
        landing = _landing(play, self.hit)
        return Prompt(
            character,
            offered,
            ordered={True: "soak", False: "take", None: None}[soaks_by_order(orders_of(play, character).soak, landing)],
            on_timeout=offered[-1].id if landing.falls else None,
            details={"wounds": self.hit.wounds},
        )

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "take":
            return _land(play, self.hit, soaked=0)
        spend_benny(play, self.hit.blow.target, "soak")
        return roll_trait(play, soak_spec(play, self.hit.blow.target), _SoakRolled(hit=self.hit))

    def holds(self) -> Iterable[str]:
        return (self.hit.blow.target,)


class _SoakRolled(AfterRoll, tag="roll.soak"):
    hit: Hit

    def soaked(self, roll: TraitRoll) -> int:
        """A success and each raise cancel one wound."""
        return min(self.hit.wounds, roll.succeeded + roll.raises)

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return self.soaked(roll) < self.hit.wounds

    def incapacitates(self, play: Play, roll: TraitRoll) -> bool:
        return _landing(play, self.hit, self.soaked(roll)).falls

    def ordered(self, play: Play, character: str, roll: TraitRoll, rerolls: int) -> str | None:
        order = orders_of(play, character).soak
        if order == "ask":
            return None
        return "reroll" if order == "to_survive" and self.incapacitates(play, roll) else "keep"

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        soaked = self.soaked(roll)
        left = _landing(play, self.hit, soaked).wounds
        play.emit(Soaked(character=self.hit.blow.target, soaked=soaked, wounds_left=left))
        return _land(play, self.hit, soaked)


def _land(play: Play, hit: Hit, soaked: int) -> Steps:
    landing = _landing(play, hit, soaked)
    blow, wounds = hit.blow, landing.wounds
    report_harm(play, blow.slot, wounds=wounds, soaked=soaked)
    if not landing.shaken:
        end_conditions(play, blow.target, "shaken")
        return ()
    add_condition(play, blow.target, "shaken")
    if wounds and blow.location == "eye":
        add_injury(play, blow.target, Injury(name="blinded"))
    wounded = wound(play, blow.target, wounds, injures=landing.injures) if wounds else ()
    limb = (_LimbHit(blow=blow),) if blow.location in ("arm", "leg") else ()
    set_off = HURT.fire(play, sheet_of(play, blow.target), blow, wounds)
    return (*wounded, *limb, *set_off, *bump_character(play, blow))


class _LimbHit(Step, tag="limb_hit"):
    blow: Blow

    def run(self, play: Play) -> Steps:
        sheet = sheet_of(play, self.blow.target)
        if sheet.is_down:
            return ()
        if self.blow.location == "leg":
            add_condition(play, sheet.id, "hobbled", ends="end_of_next_turn")
        elif held := next((weapon for weapon in sheet.weapons if weapon.state == "equipped"), None):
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
        for weapon in sheet_of(play, self.character).weapons:
            if weapon.id == self.weapon and not roll.succeeded:
                dropped = GearChanged(
                    character=self.character,
                    item=weapon.id,
                    item_name=weapon.label,
                    reason="dropped",
                    ammo=weapon.ammo,
                    state="dropped",
                )
                play.emit(dropped)
        return ()

"""Rolls damage, offers Bennies to reroll it (S10), and lands it on a character or a vehicle."""

from collections.abc import Iterable

from tapete_engine.dice.traced import labelled
from tapete_engine.savage.bennies import bennies_at_hand, benny_options, can_spare_one, orders_of, spend_benny
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.blow import Blow, DamageSpec, effect_on, target_of
from tapete_engine.savage.harm.characters import hurt_character
from tapete_engine.savage.harm.vehicles import hurt_vehicle
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.results import report_harm
from tapete_engine.savage.rolls.reroll import ordered_reroll
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.events.rolls import DamageRolled
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question


def strike(play: Play, blow: Blow, damage: int) -> Steps:
    report_harm(play, blow.slot, damage=damage)
    return hurt_vehicle(play, blow, blow.crew, damage) if blow.crew else hurt_character(play, blow, damage)


class RollDamage(Step, tag="roll_damage"):
    spec: DamageSpec
    blow: Blow

    def run(self, play: Play) -> Steps:
        roll = self.but(blow=self.blow.but(raised=True)) if self.spec.bonus_die else self
        return roll.throw(play, best=-1, reroll=0)

    def throw(self, play: Play, best: int, reroll: int) -> Steps:
        spec, roller = self.spec, self.spec.character
        if reroll and roller:
            gained = effects_of(play.state, sheet_of(play, roller)).added(("damage_reroll",))
            spec = spec.but(modifiers=(*spec.modifiers, *labelled(gained)))
        total, dice = spec.throw(play.chance)
        play.emit(
            DamageRolled(
                attacker=roller,
                targets=(self.blow.target,),
                dice=dice,
                modifiers=spec.shown_with(total),
                total=total,
                reroll=reroll,
                kept=total > best,
            )
        )
        best = max(best, total)
        if roller and dice and orders_of(play, roller).damage_reroll != "never" and bennies_at_hand(play, roller):
            offer = RerollDamage(character=roller, roll=self, best=best, rerolls=reroll)
            if offer.prompt(play).ordered != "keep":
                return (offer,)
        return strike(play, self.blow, best)

    def holds(self) -> Iterable[str]:
        return self.blow.holds()


class RerollDamage(Question, tag="damage_reroll"):
    character: str
    roll: RollDamage
    best: int
    rerolls: int

    def prompt(self, play: Play) -> Prompt:
        blow = self.roll.blow
        effect, wounds = effect_on(play.state, target_of(play, blow), blow, self.best)
        ordered = ordered_reroll(
            orders_of(play, self.character).damage_reroll,
            failed=not wounds and effect != "heavy_armor" and not (blow.knocks_out and effect == "shaken"),
            may_spend=self.rerolls == 0 and can_spare_one(play, self.character),
        )
        offered = benny_options(play, self.character, decline="keep", spend="reroll")
        return Prompt(self.character, offered, ordered, about=blow.target, details={"damage": self.best})

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "keep":
            return strike(play, self.roll.blow, self.best)
        spend_benny(play, self.character, "reroll")
        return self.roll.throw(play, self.best, self.rerolls + 1)

    def holds(self) -> Iterable[str]:
        return (self.character, *self.roll.holds())

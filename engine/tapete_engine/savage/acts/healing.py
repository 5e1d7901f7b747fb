"""The Healing skill: stopping a bleed, and treating wounds (S44, S48)."""

from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.economy import Declared, spend_action
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.survival import wound
from tapete_engine.savage.lookup import encounter_of, savage
from tapete_engine.savage.results import report_roll
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.rolls.situated import Situated
from tapete_engine.savage.scene import require_within_reach
from tapete_engine.savage.stats import trait_die
from tapete_engine.savage.upkeep.recovery import heal_wounds
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.play import Play

GOLDEN_HOUR = 3_600
SECONDS_A_WOUND = 600


class Treatment(SavageAct, Situated):
    target: Id
    """The id of the patient."""

    def spec(self, play: Play, healer: SavageSheet, extra: Modifiers, skill: str = "healing") -> RollSpec:
        skilled = trait_die(play.state, healer, skill) is not None or not play.rules.healing_needs_skill
        needs_healing = Phrase("{who} needs Healing to treat anyone.", who=healer.label)
        needs_repair = Phrase("{who} needs Repair to mend that.", who=healer.label)
        play.require(skilled, "requirement_unmet", needs_healing if skill == "healing" else needs_repair)
        return trait_spec(play, healer, skill, "healing", (*extra, *self.declared_modifiers()), facts=self.facts(play))


class Treated(AfterRoll):
    healer: Id
    patient: Id

    def holds(self) -> tuple[str, ...]:
        return (self.patient,)


class Stabilize(Treatment, Declared, tag="stabilize"):
    """An action and a Healing success stop someone bleeding out (S44) or, at −4, dying of a heart attack (T4)."""

    action: Literal["stabilize"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        patient = savage(play.find_free(self.target))
        ailment = next((name for name in ("bleeding_out", "failing_heart") if patient.has(name)), None)
        if ailment is None or (ailment == "failing_heart" and patient.has("dead")):
            raise Illegal("not_applicable", Phrase("{patient} is not bleeding out.", patient=patient.label))
        require_within_reach(play, sheet, patient)
        harder = labelled([("heart_attack", -4 * (ailment == "failing_heart"))])
        spec = self.spec(play, sheet, (*spend_action(play, sheet, self.actions), *harder))
        return roll_trait(play, spec, _Stabilized(healer=sheet.id, patient=patient.id, ailment=ailment))


class _Stabilized(Treated, tag="roll.stabilize"):
    ailment: str = "bleeding_out"

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.healer, roll)
        if roll.succeeded:
            end_conditions(play, self.patient, self.ailment)
        return ()


class Heal(Treatment, tag="heal"):
    """Treat wounds of the last hour. The patient is under treatment for ten minutes a wound (S48)."""

    action: Literal["heal"]
    kit: bool = True
    """The healer has a medical kit. Without one, the roll is at −1."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        patient, clock = savage(play.find_free(self.target)), play.state.clock
        fighting = encounter_of(play.state, sheet.id) or encounter_of(play.state, patient.id)
        play.require(
            not fighting, "in_encounter", Phrase("Healing takes ten minutes a wound, so it waits for the fight's end.")
        )
        able = not effects_of(play.state, sheet).barred_by("free_action", "physical_action")
        play.require(able, "cannot_act", Phrase("{who} is in no state to heal anyone.", who=sheet.label))
        repaired = effects_of(play.state, patient).perk("mended_by_repair")
        fresh = sum(bool(repaired) or clock - time <= GOLDEN_HOUR for time in patient.wounded_at)
        if not patient.wounds and patient.has("incapacitated") and not patient.has("exhausted", "failing_heart"):
            fresh = int(bool(repaired) or clock - patient.rested_since <= GOLDEN_HOUR)
        treatable = fresh and not patient.has("dead")
        play.require(
            treatable,
            "not_applicable",
            Phrase("{patient} has no wound of the last hour to treat.", patient=patient.label),
        )
        play.require(
            not patient.has("being_treated"),
            "in_use",
            Phrase("{patient}'s last treatment is not over yet.", patient=patient.label),
        )
        add_condition(play, patient.id, "being_treated", until=clock + SECONDS_A_WOUND * max(1, patient.wounds))
        spec = self.spec(play, sheet, labelled([("no_kit", -(not self.kit))]), "repair" if repaired else "healing")
        return roll_trait(play, spec, _Healed(healer=sheet.id, patient=patient.id, fresh=fresh or patient.wounds))


class _Healed(Treated, tag="roll.heal"):
    fresh: int

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.healer, roll)
        if roll.critical_failure:
            return wound(play, self.patient, 1)
        heal_wounds(play, self.patient, min(roll.degree, self.fresh))
        return ()

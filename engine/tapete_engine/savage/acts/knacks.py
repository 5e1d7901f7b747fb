"""Actions that only an Edge or a Hindrance allows: studying, rigging a gadget, drinking, and easing a craving."""

from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.effects import step
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import TraitName
from tapete_engine.model.savage.weapon import MAX_WEAPONS, SavageWeapon
from tapete_engine.savage.acts.turn import SavageAct, require_perk
from tapete_engine.savage.durations import impose
from tapete_engine.savage.economy import Declared, spend_action, spend_whole_turn
from tapete_engine.savage.effects.dice import written_die
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.drained_soul import drained_levels
from tapete_engine.savage.lookup import savage, sheet_of
from tapete_engine.savage.results import report_roll
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.rolls.situated import Situated
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.events.pieces import CharacterSet
from tapete_engine.table.play import Play

Gadget = Literal["bomb", "wide_bomb", "gun"]
_THROWN = {"area": True, "thrown": True, "range": (3, 6, 12), "ammo": 1, "capacity": 0}
# What a success makes, and what a raise makes.
_GADGETS: dict[Gadget, tuple[dict[str, object], dict[str, object]]] = {
    "bomb": ({"damage": "2d4", "template": "small", **_THROWN}, {"damage": "2d6", "template": "medium", **_THROWN}),
    "wide_bomb": ({"damage": "2d4", "template": "small", **_THROWN}, {"damage": "2d4", "template": "large", **_THROWN}),
    "gun": (
        {"damage": "2d6", "range": (5, 10, 20), "ammo": 1, "capacity": 0},
        {"damage": "2d8", "range": (10, 20, 40), "ammo": 5, "capacity": 0},
    ),
}


class Study(SavageAct, Declared, Situated, tag="study"):
    """Jack-of-All-Trades: an action and Smarts give a missing skill at d4, or at d6 with a raise."""

    action: Literal["study"]
    skill: TraitName
    """One that the character lacks. It replaces the last that they studied."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        require_perk(play, sheet, "studies")
        lacks = written_die(sheet, self.skill) is None
        play.require(lacks, "not_applicable", Phrase("{who} already has {skill}.", who=sheet.label, skill=self.skill))
        too_soon = any(one.name == "studied" and self.skill in one.traits for one in sheet.conditions)
        play.require(not too_soon, "in_use", Phrase("Another try at the same skill takes an hour."))
        extra = (*spend_action(play, sheet, self.actions, physical=False), *self.declared_modifiers())
        spec = trait_spec(play, sheet, "smarts", "roll", extra, facts=self.facts(play))
        return roll_trait(play, spec, _Studied(character=sheet.id, skill=self.skill))


class _Studied(AfterRoll, tag="roll.study"):
    character: Id
    skill: str

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.character, roll)
        end_conditions(play, self.character, "dabbling")
        impose(play, self.character, "studied", traits=(self.skill,))
        if roll.succeeded:
            learned = (step(self.skill, roll.degree),)
            add_condition(play, self.character, "dabbling", traits=(self.skill,), effects=learned)
        return ()


class Rig(SavageAct, Situated, tag="rig"):
    """McGyver: the whole turn and Repair make a weapon that lasts for the scene."""

    action: Literal["rig"]
    gadget: Gadget = "bomb"
    """With a raise, a `bomb` does 2d6 in a medium blast, and a `wide_bomb` 2d4 in a large one."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        require_perk(play, sheet, "rigs")
        spent = Phrase("{who} can rig nothing more in this scene.", who=sheet.label)
        play.require(not sheet.has("out_of_parts") and len(sheet.weapons) < MAX_WEAPONS, "not_applicable", spent)
        spend_whole_turn(play, sheet)
        spec = trait_spec(play, sheet, "repair", "roll", self.declared_modifiers(), facts=self.facts(play))
        return roll_trait(play, spec, _Rigged(character=sheet.id, gadget=self.gadget))


class _Rigged(AfterRoll, tag="roll.rig"):
    character: Id
    gadget: Gadget

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.character, roll)
        sheet = sheet_of(play, self.character)
        if roll.critical_failure:
            impose(play, sheet.id, "out_of_parts")
        if roll.succeeded and len(sheet.weapons) < MAX_WEAPONS:
            name = "rigged_gun" if self.gadget == "gun" else "rigged_bomb"
            fields = {"id": f"{name}-{play.next_seq}", "name": name, "for_the_scene": True}
            made = SavageWeapon.model_validate(fields | _GADGETS[self.gadget][roll.degree - 1])
            armed = sheet.but(weapons=(*sheet.weapons, made))
            play.emit(CharacterSet(character=sheet.id, sheet=armed, reason="edited", changed_fields=("weapons",)))
        return ()


class Drink(SavageAct, tag="drink"):
    """Liquid Courage: a strong drink, which takes hold in the next round. It takes no action."""

    action: Literal["drink"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        require_perk(play, sheet, "drinks_for_courage")
        able = not effects_of(play.state, sheet).barred_by("free_action")
        sober = not sheet.has("drinking", "liquid_courage")
        play.require(able and sober, "not_applicable", Phrase("{who} can drink no more just now.", who=sheet.label))
        impose(play, sheet.id, "drinking")
        return ()


class EaseCraving(SavageAct, Situated, tag="ease_craving"):
    """Once a day, Healing with drugs lifts a level of a major Habit's Fatigue for 4 hours."""

    action: Literal["ease_craving"]
    target: Id
    """The id of the patient."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        patient = savage(play.find_free(self.target))
        craves = patient.has("deprived") and patient.fatigue > drained_levels(patient) and not patient.has("dosed")
        play.require(craves, "not_applicable", Phrase("{who} has no craving to ease today.", who=patient.label))
        able = not effects_of(play.state, sheet).barred_by("free_action", "physical_action")
        play.require(able, "cannot_act", Phrase("{who} is in no state to heal anyone.", who=sheet.label))
        impose(play, patient.id, "dosed")
        spec = trait_spec(play, sheet, "healing", "healing", self.declared_modifiers(), facts=self.facts(play))
        return roll_trait(play, spec, _Dosed(healer=sheet.id, patient=patient.id))


class _Dosed(AfterRoll, tag="roll.ease_craving"):
    healer: Id
    patient: Id

    def holds(self) -> tuple[str, ...]:
        return (self.patient,)

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.healer, roll)
        if roll.succeeded:
            impose(play, self.patient, "eased")
        return ()

"""Poison that no attack brings, and treating any (T11, T14)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.traced import labelled
from tapete_engine.model.savage.harms import Poison
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.acts.healing import Treated, Treatment
from tapete_engine.savage.economy import Declared, spend_action
from tapete_engine.savage.harm.poison import Expose, cure, poisons_in
from tapete_engine.savage.lookup import savage, sheet_of
from tapete_engine.savage.results import report_roll
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import roll_trait
from tapete_engine.savage.scene import require_within_reach
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import Rolling
from tapete_engine.table.conditions import set_condition
from tapete_engine.table.flow import together
from tapete_engine.table.play import Play

_MOST_HEALERS = 20


class ApplyPoison(Rolling, tag="apply_poison"):
    """Expose characters to a poison, such as a gas or a drink (T11)."""

    action: Literal["apply_poison"]
    characters: Annotated[Ids, Field(min_length=1)]
    """The ids of those who roll Vigor."""
    poison: Poison = Poison()
    """By default a mild one, with no modifier."""

    def begin(self, play: Play) -> Steps:
        sheets = [savage(play.find_free(character)) for character in dict.fromkeys(self.characters)]
        victims = [sheet.id for sheet in sheets]
        return together(((Expose(character=one, poison=self.poison),) for one in victims), victims)


class TreatPoison(Treatment, Declared, tag="treat_poison"):
    """An action and a Healing success stop the worst poison that this healer has not yet tried (T14)."""

    action: Literal["treat_poison"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        patient = savage(play.find_free(self.target))
        poisons = [] if patient.has("dead") else poisons_in(patient)
        if not poisons:
            raise Illegal("not_applicable", Phrase("{who} has no poison to treat.", who=patient.label))
        untried = [one for one in poisons if sheet.id not in one.tried_by]
        play.require(
            untried, "not_applicable", Phrase("{who} has already tried to treat that poison.", who=sheet.label)
        )
        require_within_reach(play, sheet, patient)
        poison = (untried or poisons)[0]
        spec = self.spec(
            play, sheet, (*spend_action(play, sheet, self.actions), *labelled([("poison", poison.value or 0)]))
        )
        spec = spec.but(target=patient.id if patient.secret_stats else None)
        return roll_trait(play, spec, _PoisonTreated(healer=sheet.id, patient=patient.id, poison=poison.name))


class _PoisonTreated(Treated, tag="roll.treat_poison"):
    poison: str

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.healer, roll)
        poison = sheet_of(play, self.patient).condition(self.poison)
        if poison and roll.succeeded:
            cure(play, self.patient, poison)
        elif poison:
            set_condition(play, self.patient, poison.but(tried_by=(*poison.tried_by, self.healer)[-_MOST_HEALERS:]))
        return ()

"""The savage kinds of the `roll` verb: a trait roll and an opposed roll."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Distance
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import UNSKILLED, DieOrUnskilled, TraitName, parse_die
from tapete_engine.savage.lookup import holds_joker
from tapete_engine.savage.results import report_contest, report_roll
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.modifiers import die_modifiers, sight, trait_spec
from tapete_engine.savage.rolls.opposed import AfterContest, Contest
from tapete_engine.savage.rolls.reroll import AfterRoll
from tapete_engine.savage.rolls.situated import Situated
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play


class RollerFields(Situated):
    """One side of a roll: a bare die, or a character's trait."""

    die: DieOrUnskilled = "d8"
    """For a roll with no character: `d4` to `d12`, `d12+2` or `unskilled`."""
    wild_card: bool = True
    """For a roll with no character: whether it has a Wild Die (S3)."""
    trait: TraitName | None = None
    """The character's attribute or skill, in English or Spanish."""
    group_roll: bool = False
    """Extras roll as a group, with a Wild Die (S8)."""
    important: bool = False
    """An Extra can fail critically (S4)."""

    @model_validator(mode="after")
    def _a_die_or_a_trait(self) -> Self:
        if getattr(self, "character", None) is None:
            return self
        if self.trait is None:
            raise ValueError(Phrase("a roll that names a character also names a trait"))
        if given := sorted({"die", "wild_card"} & self.model_fields_set):
            raise ValueError(Phrase("a character's {field} comes from their sheet", field=given[0]))
        return self

    def spec(
        self,
        play: Play,
        sheet: SavageSheet | None,
        extra: Modifiers = (),
        foe: str | None = None,
        against: str | None = None,
    ) -> RollSpec:
        """`against` is the trait that this roll opposes."""
        modifiers = (*extra, *self.declared_modifiers())
        if sheet and self.trait:
            facts = self.facts(play) | ({f"against:{against}"} if against else set())
            dice = {"wild_die": sheet.wild_card or self.group_roll, "important": self.important}
            return trait_spec(play, sheet, self.trait, "roll", modifiers, foe=foe, facts=facts, **dice)
        die = None if self.die == UNSKILLED else parse_die(self.die)
        return RollSpec(
            trait=self.trait,
            sides=die.sides if die else 4,
            wild_die=self.wild_card or self.group_roll,
            important=self.important,
            modifiers=(*labelled(die_modifiers(die)), *modifiers),
        )


class TraitRollFields(RollerFields):
    target_number: Annotated[int, Field(ge=-100, le=1_000)] = 4
    """What a success needs. Each full 4 beyond is a raise (S1)."""
    count: Annotated[int, Field(ge=1, le=100)] = 1
    """Trait dice in the one action, which share a Wild Die."""
    distance: Distance | None = None
    """For a roll that relies on sight, how many squares away the thing is."""

    def trait_roll_spec(self, play: Play, sheet: SavageSheet | None, extra: Modifiers = ()) -> RollSpec:
        scene = labelled(sight(play, sheet, self.distance)) if sheet else bare_joker(play)
        spec = self.spec(play, sheet, (*extra, *scene))
        if (self.count, self.target_number) == (spec.count, spec.target_number):
            return spec
        return spec.but(count=self.count, target_number=self.target_number)


def bare_joker(play: Play) -> Modifiers:
    """A roll with no character has no sheet to bring the Joker's bonus (S13)."""
    return labelled([("joker", 2)]) if holds_joker(play, None) else ()


class Reported(AfterRoll, tag="roll.reported"):
    """A roll made for its own sake."""

    character: str | None

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.character, roll)
        return ()


class ContestReported(AfterContest, tag="contest.reported"):
    character: str | None

    def after(self, play: Play, contest: Contest) -> Steps:
        report_contest(play, self.character, contest)
        return ()

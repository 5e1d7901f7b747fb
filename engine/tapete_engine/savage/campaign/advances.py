"""Advances (S50)."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Ids, Name
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.catalogue import EdgeName
from tapete_engine.model.savage.catalogue.rows import RANKS, Rank
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import ATTRIBUTES, Attribute, TraitDie, TraitName, parse_die
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.campaign.buying import with_edge, with_printed_moved, without_hindrance
from tapete_engine.savage.effects.dice import written_die
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.requirements import rank_at
from tapete_engine.savage.events.sheets import AdvancesGranted, AdvanceTaken
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.stats import linked_attribute
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.events.pieces import CharacterSet
from tapete_engine.table.play import Play

_MAX_ADVANCES = 1_000
_MAX_ENTRIES = 100


def advance_name(number: int) -> str:
    """N1 to N3, E1 to E4, V1 to V4, H1 to H4, then L1 onward."""
    rank = RANKS.index(rank_at(number))
    return f"{'NEVHL'[rank]}{number - 4 * rank + bool(rank)}"


class GrantAdvances(Command, tag="grant_advances"):
    """The GM grants advances, which their players then spend."""

    action: Literal["grant_advances"]
    characters: Annotated[Ids, Field(min_length=1)]
    """The ids of those who get them."""
    count: Annotated[int, Field(ge=1, le=20)] = 1
    """How many each gets."""

    def begin(self, play: Play) -> Steps:
        for character in dict.fromkeys(self.characters):
            sheet = savage(play.find(character))
            if sheet.advances + sheet.unspent_advances + self.count > _MAX_ADVANCES:
                raise Illegal("limit_reached", Phrase("A character has at most {most} advances.", most=_MAX_ADVANCES))
            play.emit(AdvancesGranted(character=character, unspent_advances=sheet.unspent_advances + self.count))
        return ()


class Advance(SavageAct, tag="advance"):
    """Spend an advance on an Edge, skills or an attribute, or buy off a Hindrance."""

    action: Literal["advance"]
    edge: EdgeName | None = None
    """One that the engine does not know is taken on trust."""
    skills: Annotated[tuple[TraitName, ...], Field(max_length=2)] = ()
    """One skill at or above its attribute, or two steps below it: two skills, or the same one twice."""
    attribute: TraitName | None = None
    """The one to raise by a step, which is allowed once a rank."""
    hindrance: Name | None = None
    """One to buy off. A major one becomes minor, and takes a second advance to go."""
    linked_attribute: Attribute | None = None
    """For a new skill that the rules do not list."""

    @model_validator(mode="after")
    def _buys_one_thing(self) -> Self:
        if bool(self.edge) + bool(self.skills) + bool(self.attribute) + bool(self.hindrance) != 1:
            raise ValueError(Phrase("an advance buys exactly one of `edge`, `skills`, `attribute` and `hindrance`"))
        if (self.attribute and self.attribute not in ATTRIBUTES) or set(self.skills) & set(ATTRIBUTES):
            raise ValueError(Phrase("`attribute` takes an attribute, and `skills` takes skills"))
        return self

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        play.require(
            sheet.unspent_advances, "requirement_unmet", Phrase("{who} has no advance to spend.", who=sheet.label)
        )
        number = min(sheet.advances + 1, _MAX_ADVANCES)
        if self.edge:
            grown = with_edge(play, sheet, self.edge, rank_at(number))
        elif self.hindrance:
            grown = without_hindrance(play, sheet, self.hindrance)
        elif self.attribute:
            grown = _with_attribute(play, sheet, self.attribute, rank_at(number))
        else:
            grown = self._with_skills(play, sheet)
        if max(len(grown.edges), len(grown.skills), len(grown.skill_attributes)) > _MAX_ENTRIES:
            raise Illegal(
                "limit_reached", Phrase("A sheet has at most {most} Edges, and as many skills.", most=_MAX_ENTRIES)
            )
        dice = {**grown.skills, **dict(grown.attributes)}
        traits = {name: dice[name] for name in filter(None, (*self.skills, self.attribute))}
        play.emit(
            AdvanceTaken(
                character=sheet.id,
                advance=advance_name(number),
                edge=self.edge,
                raised_traits=traits,
                hindrance=self.hindrance,
            )
        )
        grown = with_printed_moved(play, sheet, grown)
        grown = grown.but(advances=number, unspent_advances=max(0, sheet.unspent_advances - 1))
        play.emit(CharacterSet(character=sheet.id, sheet=grown, reason="rules"))
        return ()

    def _with_skills(self, play: Play, sheet: SavageSheet) -> SavageSheet:
        for skill, steps in Counter(self.skills).items():
            if linked_attribute(sheet, skill) is None and self.linked_attribute:
                sheet = sheet.but(skill_attributes={**sheet.skill_attributes, skill: self.linked_attribute})
            if (attribute := linked_attribute(sheet, skill)) is None:
                raise Illegal(
                    "requirement_unmet",
                    Phrase("Say which attribute {skill} is linked to, in `linked_attribute`.", skill=skill),
                )
            if skill == "athletics" and effects_of(play.state, sheet).perk("athletics_from_strength"):
                attribute = "strength"
            die, ceiling = written_die(sheet, skill), parse_die(getattr(sheet.attributes, attribute))
            if len(self.skills) == 2 and die is not None:
                cheap = die.step < ceiling.step and steps == 1
                detail = Phrase(
                    "Two steps go to two skills below their attributes, or to one new skill; {skill} is {die}.",
                    skill=skill,
                    die=die,
                )
                play.require(cheap, "requirement_unmet", detail)
            raised = _raised(play, skill, die, steps) if die else TraitDie(4).shifted(steps - 1)
            sheet = sheet.but(skills={**sheet.skills, skill: str(raised)})
        return sheet


def _raised(play: Play, trait: str, die: TraitDie, steps: int = 1) -> TraitDie:
    play.require(not die.shifted(steps).plus, "requirement_unmet", Phrase("{trait} cannot pass d12.", trait=trait))
    return die.shifted(steps if die.plus < 90 else 0)


def _with_attribute(play: Play, sheet: SavageSheet, attribute: str, rank: Rank) -> SavageSheet:
    used = rank in sheet.attribute_raised_in
    play.require(
        not used,
        "requirement_unmet",
        Phrase("{who} has already raised an attribute as a {rank}.", who=sheet.label, rank=rank),
    )
    raised = _raised(play, attribute, parse_die(getattr(sheet.attributes, attribute)))
    return sheet.but(
        attributes=sheet.attributes.but(**{attribute: str(raised)}),
        attribute_raised_in=sheet.attribute_raised_in if used else (*sheet.attribute_raised_in, rank),
    )

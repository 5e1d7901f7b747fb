"""The fields that whole families of commands share."""

from typing import Annotated, ClassVar

from pydantic import Field

from tapete_engine.base.frozen import EMPTY, Bonus, Frozen, Id, Name
from tapete_engine.dice.cards import Card
from tapete_engine.dice.chance import Faces
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.either import Orders
from tapete_engine.table.actions import Command


class EnteredDice(Frozen):
    faces: Faces = EMPTY
    """Dice that were rolled elsewhere, by role. The server rolls what is missing."""


class Entered(EnteredDice):
    next_cards: Annotated[tuple[Card, ...], Field(max_length=200)] = ()
    """Cards that were drawn elsewhere, in the order of drawing."""


class Rolling(Entered, Command):
    """A command that may roll dice or draw cards."""


class Act(Rolling):
    """Something that a character does."""

    gm_only: ClassVar[bool] = False

    orders: Orders | None = None
    """Standing orders for this action alone."""
    end_turn: bool = False
    """End the character's turn once this action is done."""
    force: bool = False
    """The GM's alone: carry it out even if the rules refuse."""
    label: Name | None = None
    """The sender's own words for it, which head it in the log and in the round's post."""

    @property
    def acting_character(self) -> str | None:
        raise NotImplementedError


class CharacterAct(Act):
    character: Id
    """The id of whoever acts. A player must run them."""

    @property
    def acting_character(self) -> str:
        return self.character


class DeclaredModifier(Frozen):
    """A number to add to one roll, under a label of its own."""

    source: Name
    """The label shown with the roll."""
    value: Bonus
    """Negative for a penalty."""


class Modified(Frozen):
    modifier: Bonus = 0
    """Added to the roll."""
    modifiers: Annotated[tuple[DeclaredModifier, ...], Field(max_length=20)] = ()
    """Added to the roll, each under its own label."""

    def declared_modifiers(self) -> Modifiers:
        if not self.modifier and not self.modifiers:
            return ()
        pairs = [("modifier", self.modifier), *((one.source, one.value) for one in self.modifiers)]
        return labelled(pairs, declared=True)

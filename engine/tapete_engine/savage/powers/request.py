"""What a caller declares about a casting."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tapete_engine.base.frozen import Count, Frozen, Id, Name, Text
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.map import Square
from tapete_engine.model.savage.harms import harm_trait
from tapete_engine.savage.economy import Declared
from tapete_engine.savage.effects.facts import Situations
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.table.commands import Modified


class Consent(Frozen):
    """What a casting needs to know of one target."""

    willing: bool | None = None
    """Whether they let it be done. By default those on the caster's side do; for another, only whoever runs them can
    say so. Nobody consents to a hostile power."""
    choice: Name | None = None
    """In place of the casting's `choice`, for this target."""

    @model_validator(mode="after")
    def _shares_no_dice(self) -> Self:
        if vars(self)["assigned_dice"]:
            raise ValueError(Phrase("a power has one die, so it takes no `assigned_dice`"))
        return self


class CastTarget(Consent, SavageTarget):
    """A character, or for a power that does damage a vehicle, and how it stands towards the caster."""


class CastOptions(Declared, Modified):
    """The circumstances of the casting roll."""

    light: Literal["dim", "dark", "pitch"] | None = None
    """−2, −4 or −6 for a Bolt to hit (S35); null for good light."""
    running: bool = False
    """Outside an encounter, that the caster also runs this turn."""
    situations: Situations = ()
    """The situational Edges and Hindrances that hold, by name. `Gadgeteer` casts a power that is not on the sheet."""
    in_melee: bool = False
    """With no map, that a foe is next to the caster, which matters under `melee_hinders_shooting` (T23)."""
    may_evade: bool = False
    """With `at`, that whoever is under the template may dive out of its damage (S33)."""
    important: bool = False
    """An Extra can fail critically (S4)."""


class CastFields(Frozen):
    power: Name
    """By its English or Spanish name, or as the caster's sheet has it. Of a power with two halves, name the half."""
    at: Square | None = None
    """On a map, the square that an area or a story power is aimed at, in place of `targets`."""
    power_modifiers: Annotated[tuple[Name, ...], Field(max_length=12)] = ()
    """Those of P16 and the power's own, as `derived.arcana` lists them. More targets are paid for by listing them."""
    choice: Name | None = None
    """What the power asks for: a trait, a weapon's id, an Edge, a power to dispel, an injury, or one of its words."""
    size: Annotated[int, Field(ge=-100, le=100)] | None = None
    """The steps of Growth or Shrink, the Size of a new shape or a corpse, or the summed Sizes of befriended beasts."""
    short: Count = 0
    """How many points fewer to pay, at −1 each. Any failure is then critical (P10)."""
    trapping: Annotated[Name, AfterValidator(harm_trait)] | None = None
    """With the Wizard Edge, another trapping for 1 more point (P14)."""
    spared: Annotated[tuple[Id, ...], Field(max_length=100)] | None = None
    """With `selective` and `at`, the ids of those whom the area leaves out. By default, the caster's side."""
    text: Text = ""
    """For a story power, what the caster means to do. It goes in the GM's note."""

    @model_validator(mode="after")
    def _is_aimed_one_way(self) -> Self:
        if self.at and vars(self)["targets"]:
            raise ValueError(Phrase("give `targets` or `at`, not both"))
        return self

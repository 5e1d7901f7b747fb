"""A table's own powers, written as data."""

from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Count, Name, Text
from tapete_engine.base.guarded import Plain
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.formula import Damage, parse_formula
from tapete_engine.geometry.templates import Template
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.catalogue.rows import Rank
from tapete_engine.model.savage.effects import Effect
from tapete_engine.model.savage.harms import HarmTraits
from tapete_engine.model.savage.powers import BUILT_IN
from tapete_engine.model.savage.powers.rows import Power, Reach
from tapete_engine.model.savage.traits import TraitName
from tapete_engine.model.savage.vocabulary import SCOPES

_Effects = Annotated[tuple[Effect, ...], Field(max_length=20)] | None
_Conditions = Annotated[tuple[Name, ...], Field(max_length=5)] | None
_AS_THEY_ARE = (
    *("rank", "cost", "range", "hostile", "opposed_by", "resisted_by", "shaken_off_by", "damage", "template"),
    "trappings",
)


class CustomPower(Plain):
    """A power of the table's own. What is left out or null is as in the power that it is `based_on`."""

    name: Name
    """What sheets call it, in any case or accent. It replaces a built-in one of that name."""
    spanish: Name | None = None
    """Its name in Spanish text, which sheets may use too."""
    summary: Text = ""
    """What it does, for people."""
    based_on: Name | None = None
    """A built-in power, or one half of it. With none, it is a Novice power for 1 point, instant, at Smarts."""
    rank: Rank | None = None
    """The least at which it is learnt."""
    cost: Annotated[int, Field(ge=0, le=100)] | None = None
    """In power points."""
    range: Reach | Annotated[int, Field(ge=1, le=100)] | None = None
    """A number is so many times Smarts, not squares."""
    rounds: Count | None = None
    """How long it lasts; 0 for an instant."""
    seconds: Annotated[int, Field(ge=0, le=10**8)] | None = None
    """In place of `rounds`."""
    hostile: bool | None = None
    """It is cast on foes. By default, if it does damage or is resisted."""
    opposed_by: TraitName | None = None
    """What a target opposes the casting with (P12)."""
    resisted_by: TraitName | None = None
    """What a target rolls against 4, at −2 after a raise."""
    shaken_off_by: TraitName | None = None
    """What a target rolls as each of their turns ends, to be rid of its `effects`."""
    damage: Damage | None = None
    """A raise adds a d6. With no `template`, it is aimed as a Bolt is."""
    template: Template | None = None
    """The area that it covers."""
    effects: _Effects = None
    """What it does to each target while it lasts; if it is instant, until their next turn ends."""
    raise_effects: _Effects = None
    """In place of `effects`, with a raise."""
    conditions: _Conditions = None
    """Those that it gives, of the rules or of the table."""
    raise_conditions: _Conditions = None
    """In place of `conditions`, with a raise."""
    cost_per_extra_target: Annotated[int, Field(ge=0, le=100)] | None = None
    """What each target after the first costs. With none, it has one target."""
    power_modifiers: Annotated[dict[Name, Annotated[int, Field(ge=0, le=100)]], Field(max_length=20)] | None = None
    """More of its own, with their costs. `strong`, `damage` and a template's name work; others only cost."""
    trappings: HarmTraits | None = None
    """What its harm is, besides `magic` (P14)."""

    @model_validator(mode="after")
    def _can_be_cast(self) -> Self:
        if not fold(self.name):
            raise ValueError(Phrase("a name needs a letter or a digit"))
        if self.based_on and len(BUILT_IN.named(self.based_on)) != 1:
            raise ValueError(Phrase("{name!r} is no built-in power, or no one half of it", name=self.based_on))
        if self.rounds and self.seconds:
            raise ValueError(Phrase("a power lasts `rounds` or `seconds`, not both"))
        if self.damage and ((formula := parse_formula(self.damage)).strength or not formula.dice):
            raise ValueError(Phrase("a power's damage needs dice, and has no Strength"))
        for effect in (*(self.effects or ()), *(self.raise_effects or ())):
            if effect.does != "grant" and (unknown := sorted(set(effect.applies_to) - SCOPES)):
                raise ValueError(Phrase("{scope!r} is no scope that a power can bear on", scope=unknown[0]))
        return self

    @property
    def names(self) -> set[str]:
        return {fold(self.name), fold(self.spanish or self.name)}

    def as_row(self) -> Power:
        if self.based_on:
            (base,) = BUILT_IN.named(self.based_on)
        else:
            hostile = bool(self.damage or self.opposed_by or self.resisted_by or self.shaken_off_by)
            applied = self.damage or self.effects or self.raise_effects or self.conditions or self.raise_conditions
            base = Power("", "", "novice", 1, 1, ("", ""), hostile=hostile, story=not applied)
        changes: dict[str, Any] = {name: getattr(self, name) for name in _AS_THEY_ARE}
        changes["more"] = self.cost_per_extra_target
        if self.rounds is not None or self.seconds is not None:
            changes |= {"rounds": self.rounds or 0, "seconds": self.seconds or 0}
        if self.range == "cone":
            changes["template"] = self.template or "cone"
        if self.effects is not None or self.raise_effects is not None:
            changes["effects"] = lambda it: (it.raised and self.raise_effects) or self.effects or ()
        for name in ("conditions", "raise_conditions"):
            if (given := getattr(self, name)) is not None:
                changes[name] = tuple(Condition(name=one).name for one in given)
        return replace(
            base,
            name=self.name,
            spanish=self.spanish or self.name,
            summary=(self.summary, self.summary) if self.summary else base.summary,
            modifiers={**base.modifiers, **{fold(name): cost for name, cost in (self.power_modifiers or {}).items()}},
            also=(),
            whole=(),
            **{name: value for name, value in changes.items() if value is not None},
        )

"""A table's own Edges, conditions and weapon tags, written as data in the vocabulary of effects."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tapete_engine.base.frozen import Described, Name, Seconds, Text
from tapete_engine.base.guarded import Plain
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.conditions import CONDITION_NAMES, Condition, Ends
from tapete_engine.model.custom_powers import CustomPower
from tapete_engine.model.piece import require_unique
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.catalogue.rows import ConditionRule, Edge, Needs, Rank, WeaponTag
from tapete_engine.model.savage.effects import Effect
from tapete_engine.model.savage.traits import DieText, TraitName
from tapete_engine.model.savage.vocabulary import SCOPES, Bar
from tapete_engine.model.special.attributes import ATTRIBUTE_NAMES, attribute_named

SPECIAL_SCOPES = ("checks", "attack", "damage", "initiative", "dr", "action_points", *ATTRIBUTE_NAMES)
_SPANISH_SCOPES = {"ataque": "attack", "dano": "damage", "parada": "parry", "dureza": "toughness", "paso": "pace"}
# In the special game, this word is Endurance.
_SAVAGE_SCOPES = {"resistencia": "toughness"}
_Names = Annotated[tuple[Name, ...], Field(max_length=20)]
_Span = Annotated[int, Field(ge=1, le=1_000)] | None


def _renamed(effects: tuple[Effect, ...], scopes: dict[str, str]) -> tuple[Effect, ...]:
    return tuple(one.but(applies_to=tuple(scopes.get(scope, scope) for scope in one.applies_to)) for one in effects)


def _in_english(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return _renamed(effects, _SPANISH_SCOPES)


class _Custom(Plain):
    name: Name
    """What sheets call it, in any case or accent. It replaces a built-in one of that name."""
    spanish: Name | None = None
    """Its name in Spanish text, which sheets may use too."""
    summary: Text = ""
    """What it does, for people."""
    effects: Annotated[tuple[Effect, ...], Field(max_length=20), AfterValidator(_in_english)] = ()
    """What it does, for the rules."""
    own_skills: Annotated[tuple[TraitName, ...], Field(max_length=20)] = ()
    """Skills that the rules do not list, and that its effects bear on. Any other unknown scope is refused."""

    @model_validator(mode="after")
    def _bears_on_something(self) -> Self:
        if not fold(self.name):
            raise ValueError(Phrase("a name needs a letter or a digit"))
        if not isinstance(self, CustomEdge) and any("said" in effect.when for effect in self.effects):
            raise ValueError(Phrase("only an Edge can wait to be listed in `situations`"))
        for scope in self._scopes():
            if not (scope in SCOPES or scope in SPECIAL_SCOPES or scope in self.own_skills or attribute_named(scope)):
                raise ValueError(Phrase("{scope!r} is no scope, and is not in `own_skills`", scope=scope))
        return self

    def _scopes(self) -> list[str]:
        return [scope for effect in self.effects if effect.does != "grant" for scope in effect.applies_to]

    @property
    def savage_effects(self) -> tuple[Effect, ...]:
        return _renamed(self.effects, _SAVAGE_SCOPES)

    @property
    def special_scopes(self) -> list[str]:
        """Those that mean nothing in the savage game."""
        return [one for one in self._scopes() if _SAVAGE_SCOPES.get(one, one) not in SCOPES.union(self.own_skills)]

    @property
    def names(self) -> set[str]:
        return {fold(self.name), fold(self.spanish or self.name)}


class CustomEdge(_Custom):
    """A savage Edge, Hindrance or ability of the table's own."""

    kind: Literal["edge", "hindrance", "ability"] = "edge"
    """An advance buys an Edge, and buys off a Hindrance."""
    includes: _Names = ()
    """Built-in rows that come with it, as a sheet would write them: `Infravision`, `Size -1`."""
    rank: Rank = "novice"
    """The least rank at which an advance buys it."""
    needs_traits: Annotated[dict[TraitName, DieText], Field(max_length=10)] = {}
    """The least dice that an advance asks for."""
    needs_edges: _Names = ()
    """The Edges that an advance asks for."""

    @model_validator(mode="after")
    def _includes_what_exists(self) -> Self:
        if unknown := [name for name in self.includes if WHOLE.read(name) is None]:
            raise ValueError(Phrase("{name!r} is no built-in Edge, Hindrance or ability", name=unknown[0]))
        return self

    def as_row(self) -> Edge:
        before = tuple(taken.edge.name if (taken := WHOLE.read(name)) else name for name in self.needs_edges)
        asks = any("said" in effect.when for effect in self.effects)
        return Edge(
            self.name,
            self.spanish or self.name,
            Needs(self.rank, self.needs_traits, before) if self.kind == "edge" else None,
            (self.summary, self.summary),
            self.savage_effects,
            kind=self.kind,
            applies="situational" if asks else "auto" if self.effects or self.includes else "story",
            includes=self.includes,
        )


class CustomCondition(_Custom):
    """A condition of the table's own. A savage injury of the same name has its effects too."""

    implies: _Names = ()
    """Savage: other conditions that its bearer counts as having."""
    bars: Annotated[tuple[Bar, ...], Field(max_length=20)] = ()
    """Savage: what its bearer cannot do."""
    ends: Ends | None = None
    """The point at which it usually ends."""
    turns: _Span = None
    """Savage: how many of its bearer's turns it usually lasts."""
    rounds: _Span = None
    """How many rounds it usually lasts."""
    seconds: Seconds | None = None
    """How much game time it usually lasts."""

    def as_row(self) -> ConditionRule:
        return ConditionRule(
            Condition(name=self.name).name,
            self.savage_effects,
            implies=tuple(Condition(name=name).name for name in self.implies),
            bars=self.bars,
            spanish=self.spanish or self.name,
            ends=self.ends,
            turns=self.turns,
            rounds=self.rounds,
            seconds=self.seconds,
        )


class CustomTag(_Custom):
    """A weapon tag of the table's own. It bears on attacks with the weapon, and on all else while that is in hand."""

    def as_row(self) -> WeaponTag:
        return WeaponTag(self.name, tuple(sorted(self.names)), self.savage_effects)


class CustomContent(Described):
    custom_edges: Annotated[tuple[CustomEdge, ...], Field(max_length=100)] = ()
    """The table's own Edges, Hindrances and abilities. They apply with or without `all_edges`."""
    custom_conditions: Annotated[tuple[CustomCondition, ...], Field(max_length=100)] = ()
    """The table's own conditions."""
    custom_tags: Annotated[tuple[CustomTag, ...], Field(max_length=50)] = ()
    """The table's own weapon tags."""
    custom_powers: Annotated[tuple[CustomPower, ...], Field(max_length=100)] = ()
    """Savage: the table's own powers, new or based on a built-in one."""

    @model_validator(mode="after")
    def _one_of_a_name(self) -> Self:
        for kind in (self.custom_edges, self.custom_conditions, self.custom_tags, self.custom_powers):
            if kind:
                require_unique((name for one in kind for name in one.names), "name")
        return self

    @model_validator(mode="after")
    def _conditions_exist(self) -> Self:
        own = {name for one in self.custom_conditions for name in one.names}
        implied = (name for one in self.custom_conditions for name in one.implies)
        given = (
            name for one in self.custom_powers for name in (*(one.conditions or ()), *(one.raise_conditions or ()))
        )
        # A power may also give one that has no effects, and that only a rule looks for.
        for name in (*implied, *(name for name in given if Condition(name=name).name not in CONDITION_NAMES)):
            if fold(name) not in own and WHOLE.condition_rule(Condition(name=name).name) is None:
                raise ValueError(Phrase("{name!r} is no condition of the rules or of this table", name=name))
        return self

    def custom_called(self, name: str) -> CustomEdge | CustomCondition | CustomTag | None:
        everything: tuple[CustomEdge | CustomCondition | CustomTag, ...]
        everything = (*self.custom_edges, *self.custom_conditions, *self.custom_tags)
        return next((one for one in everything if fold(name) in one.names), None)

    @property
    def has_custom(self) -> bool:
        return bool(self.custom_edges or self.custom_conditions or self.custom_tags)

"""What each ruleset knows, so that a front end hard-codes none of it."""

from operator import not_
from typing import Any, Literal, get_args

from pydantic import Field

from tapete_engine.base.frozen import Frozen
from tapete_engine.dice.tables import DiceTable
from tapete_engine.model.conditions import CONDITION_NAMES
from tapete_engine.model.custom import SPECIAL_SCOPES
from tapete_engine.model.either import Rules, System
from tapete_engine.model.savage import vocabulary as words
from tapete_engine.model.savage.catalogue import COMBAT_EDGES, CONDITIONS, EDGES
from tapete_engine.model.savage.catalogue.leadership import MILITARY_EDGES
from tapete_engine.model.savage.catalogue.rows import Edge, Needs
from tapete_engine.model.savage.orders import SavageOrders
from tapete_engine.model.savage.powers import POWERS
from tapete_engine.model.savage.settings import SavageSettings
from tapete_engine.model.savage.sheet import INJURIES
from tapete_engine.model.savage.traits import ATTRIBUTE_NAMES, SKILLS
from tapete_engine.model.special import attributes as special_attributes
from tapete_engine.model.special.orders import SpecialOrders
from tapete_engine.model.special.settings import SpecialSettings
from tapete_engine.model.special.tags import BAND_NAMES, TAGS


class Setting(Frozen):
    """One of a game's settings, or one of its standing orders."""

    name: str
    """Its field in `rules` or in `orders`."""
    description: str
    """What it does, in English."""
    json_schema: dict[str, Any]
    """The values that it takes."""
    presets: dict[str, Any]
    """Its value in each preset, and under `default` with none."""


class Term(Frozen):
    """Something that is accepted under an English or a Spanish name."""

    name: str
    """In English, as replies spell it."""
    spanish: tuple[str, ...]
    """The Spanish names that a request may use instead."""
    rule: str | None = None
    """The id of the rule that covers an Edge or a tag."""
    effect: str | None = None
    """What an Edge, a power or a tag does, in English."""
    spanish_effect: str | None = None
    """What an Edge or a power does, in Spanish."""
    kind: Literal["edge", "hindrance", "ability"] | None = None
    """What an entry of `edges` is."""
    applies: Literal["auto", "situational", "map", "story"] | None = None
    """When an Edge bears: by itself, when listed in `situations`, from who stands where, or never."""
    needs_all_edges: bool = False
    """An Edge or a condition that the rules know only with `all_edges`."""
    attribute: str | None = None
    """A skill's linked attribute."""
    needs: dict[str, str] = {}
    """An Edge's `rank`, the `edge` before it, and trait dice. A power's `rank`."""
    combat: bool = Field(default=False, exclude_if=not_)
    """A combat Edge, which Warrior's Gift can lend. Left out if false."""


class Vocabulary(Frozen):
    """The words that a table's own Edges, conditions and weapon tags are written in."""

    scopes: tuple[str, ...]
    """What an effect's `applies_to` takes, besides attributes and skills."""
    facts: tuple[str, ...] = ()
    """What its `when` takes, with or without `not:`."""
    named_facts: tuple[str, ...] = ()
    """Those that take a name after a colon, as in `foe:undead`."""
    penalties: tuple[str, ...] = ()
    """What `cancel` can work on."""
    perks: tuple[str, ...] = ()
    """What `grant` can give. These names are the engine's own, and may change. To borrow a built-in behaviour, use
    `includes`."""
    bars: tuple[str, ...] = ()
    """What a condition can keep its bearer from doing."""


class RulesetReference(Frozen):
    """What one game knows, so that a front end hard-codes none of it."""

    system: System
    """The `system` of its tables and sheets."""
    rules: tuple[Setting, ...]
    """The fields of `rules` that it reads, apart from the dice tables."""
    orders: tuple[Setting, ...]
    """The standing orders of its sheets."""
    attributes: tuple[Term, ...]
    """In the order of a printed sheet."""
    conditions: tuple[Term, ...]
    """Those that its rules give or read."""
    vocabulary: Vocabulary
    """The words of its effects."""
    skills: tuple[Term, ...] = ()
    """Savage: those whose linked attribute is known."""
    edges: tuple[Term, ...] = ()
    """Savage: every Edge, Hindrance and creature ability in the catalogue."""
    powers: tuple[Term, ...] = ()
    """Savage: the built-in powers. One with two halves is here twice."""
    tags: tuple[Term, ...] = ()
    """Special: the tags of weapons and items that the engine applies."""
    bands: tuple[Term, ...] = ()
    """Special: range bands, nearest first."""
    injuries: tuple[str, ...] = ()
    """Savage: those of S45."""
    military_ranks: dict[str, tuple[str, ...]] = {}
    """Savage: the Edges that each one gives."""
    dice_tables: dict[str, DiceTable] = {}
    """Savage: the default tables, by the setting that replaces each."""


def _inlined(schema: Any, definitions: dict[str, Any]) -> Any:
    """Each setting's schema is served alone, so it cannot refer to definitions."""
    if isinstance(schema, list):
        return [_inlined(item, definitions) for item in schema]
    if not isinstance(schema, dict):
        return schema
    referred = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else {}
    return {key: _inlined(value, definitions) for key, value in (referred | schema).items() if key != "$ref"}


def _settings(fields: type[Frozen], presets: dict[str, Frozen]) -> tuple[Setting, ...]:
    whole = fields.model_json_schema()
    schemas = _inlined(whole["properties"], whole.get("$defs", {}))
    return tuple(
        Setting(
            name=name,
            description=field.description or "",
            json_schema={key: value for key, value in schemas[name].items() if key not in ("title", "description")},
            presets={preset: getattr(values, name) for preset, values in presets.items()},
        )
        for name, field in fields.model_fields.items()
        if name != "preset" and field.annotation is not DiceTable
    )


def _orders(kind: Any) -> tuple[Setting, ...]:
    return _settings(kind, {"default": kind(), **{name: kind(preset=name) for name in kind.presets}})


def _conditions(*names: str) -> tuple[Term, ...]:
    return tuple(Term(name=name, spanish=(CONDITION_NAMES[name],)) for name in names)


def _needs(needs: Needs) -> dict[str, str]:
    return {"rank": needs.rank, **({"edge": needs.edges[0]} if needs.edges else {}), **needs.traits}


def _edge(edge: Edge) -> Term:
    return Term(
        name=edge.name,
        spanish=(edge.spanish,),
        rule=edge.rule,
        effect=edge.summary[0],
        spanish_effect=edge.summary[1],
        kind=edge.kind,
        applies=edge.applies,
        needs_all_edges=edge.opt_in,
        needs=_needs(edge.needs) if edge.needs else {},
        combat=edge.name in COMBAT_EDGES and bool(edge.needs),
    )


def _savage_vocabulary() -> Vocabulary:
    return Vocabulary(
        scopes=(
            *words.ROLL_SCOPES,
            *words.DAMAGE_SCOPES,
            *words.NUMBER_SCOPES,
            *words.GEAR_SCOPES,
            *words.BODY_SCOPES,
        ),
        facts=(*words.FACTS, *words.TARGET_FACTS),
        named_facts=words.NAMED_FACTS,
        penalties=get_args(words.Penalty),
        perks=get_args(words.Perk),
        bars=get_args(words.Bar),
    )


_SPECIAL_ONLY = ("down", "poisoned", "burning", "crippled", "rested", "inspired", "sneaking", "ash")
_PRESETS: dict[str, Frozen] = {"house": Rules(), "standard": Rules(preset="standard")}


def _savage() -> RulesetReference:
    return RulesetReference(
        system="savage",
        rules=_settings(SavageSettings, _PRESETS),
        orders=_orders(SavageOrders),
        attributes=tuple(Term(name=name, spanish=(spanish,)) for name, spanish in ATTRIBUTE_NAMES.items()),
        skills=tuple(
            Term(name=name, spanish=skill.spanish, attribute=skill.attribute) for name, skill in SKILLS.items()
        ),
        edges=tuple(map(_edge, EDGES.values())),
        powers=tuple(
            Term(
                name=power.name,
                spanish=(power.spanish,),
                effect=power.summary[0],
                spanish_effect=power.summary[1],
                needs={"rank": power.rank},
            )
            for power in POWERS.values()
        ),
        conditions=(
            *_conditions(*(name for name in CONDITION_NAMES if name not in _SPECIAL_ONLY)),
            *(
                Term(name=it.name, spanish=(it.spanish,), needs_all_edges=True)
                for it in CONDITIONS.values()
                if it.spanish
            ),
        ),
        vocabulary=_savage_vocabulary(),
        injuries=INJURIES,
        military_ranks=MILITARY_EDGES,
        dice_tables={name: value for name, value in SavageSettings() if isinstance(value, DiceTable)},
    )


def _special() -> RulesetReference:
    return RulesetReference(
        system="special",
        rules=_settings(SpecialSettings, _PRESETS),
        orders=_orders(SpecialOrders),
        attributes=tuple(
            Term(name=name, spanish=(spanish,)) for name, spanish in special_attributes.ATTRIBUTE_NAMES.items()
        ),
        conditions=_conditions(*_SPECIAL_ONLY, "prone", "unconscious", "dead"),
        vocabulary=Vocabulary(
            scopes=tuple(it for it in SPECIAL_SCOPES if it not in special_attributes.ATTRIBUTE_NAMES)
        ),
        tags=tuple(
            Term(name=name, spanish=tag.spanish, rule=tag.rule, effect=tag.effect) for name, tag in TAGS.items()
        ),
        bands=tuple(Term(name=name, spanish=spanish) for name, spanish in BAND_NAMES.items()),
    )


def rulesets() -> tuple[RulesetReference, ...]:
    return (_savage(), _special())

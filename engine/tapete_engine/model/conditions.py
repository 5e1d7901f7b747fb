"""Conditions, which both games put on sheets."""

from operator import not_
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.frozen import Amount, Described, Frozen, Id, Name, Seconds, is_none
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.base.names import fold
from tapete_engine.model.enchantment import Enchantment
from tapete_engine.model.savage.effects import Effect

# English name: the rule text's own Spanish name.
CONDITION_NAMES = {
    "shaken": "aturdido",
    "distracted": "distraído",
    "vulnerable": "vulnerable",
    "stunned": "conmocionado",
    "prone": "tumbado",
    "entangled": "aferrado",
    "bound": "inmovilizado",
    "incapacitated": "incapacitado",
    "bleeding_out": "desangrándose",
    "dead": "muerto",
    "unconscious": "inconsciente",
    "exhausted": "exhausto",
    "defending": "defendiéndose",
    "aiming": "apuntando",
    "the_drop": "superioridad",
    "exposed": "expuesto",
    "hobbled": "renqueante",
    "restraining": "sujetando",
    "supported": "apoyado",
    "upper_hand": "con la iniciativa",
    "being_treated": "en tratamiento",
    "exposed_to_poison": "expuesto al veneno",
    "mild_poison": "con veneno leve",
    "knockout_poison": "con veneno somnífero",
    "paralyzing_poison": "con veneno paralizante",
    "lethal_poison": "con veneno letal",
    "keyed_up": "con los nervios a punto",
    "adrenaline_surge": "con un subidón de adrenalina",
    "badly_frightened": "presa del susto",
    "sick_with_fear": "con náuseas de miedo",
    "marked_by_fear": "con la marca del miedo",
    "failing_heart": "con el corazón fallando",
    "down": "caído",
    "poisoned": "envenenado",
    "burning": "ardiendo",
    "crippled": "tullido",
    "rested": "descansado",
    "inspired": "inspirado",
    "sneaking": "en sigilo",
    "ash": "cenizas",
}
_CANONICAL = {fold(name): english for english, spanish in CONDITION_NAMES.items() for name in (english, spanish)}

Ends = Literal["start_of_next_turn", "end_of_next_turn", "end_of_this_turn", "next_joker", "end_of_encounter"]


class Condition(Described, Guarded):
    """A state that a character is in. Names that the rules do not know are kept, and do nothing."""

    name: Annotated[Name, AfterValidator(lambda name: _CANONICAL.get(fold(name), name)), Public()]
    """In English or Spanish; replies use the English. `GET /v1/rulesets` lists those that the rules know."""
    ends: Annotated[Ends | None, Public()] = None
    """The point of its bearer's turn, or of their encounter, at which it ends. None outlasts the encounter."""
    until: Annotated[Seconds | None, Public()] = None
    """The game-clock time at which it ends."""
    source: Annotated[Id | None, Mention()] = None
    """The other character that it concerns: the grappler, the helper, the foe."""
    value: Annotated[Annotated[int, Field(ge=-100, le=1_000_000)] | None, Public()] = None
    """Its strength, such as a Support bonus or a burn's damage."""
    traits: Annotated[tuple[Name, ...], Field(max_length=20), Public()] = ()
    """The traits that it is limited to. Special: the attributes, skills or `initiative` that it sways (F16)."""
    gives: Annotated[Literal["advantage", "disadvantage"] | None, Public()] = None
    """Special: what it gives on its `traits`. By default disadvantage, or advantage for `rested`."""
    turns: Annotated[Annotated[int, Field(ge=1, le=1_000)] | None, Public()] = None
    """How many more of its bearer's turns it lasts (S38). For a burn or poison of the special game, how many more
    times it deals its `value`; with none, until it is put out."""
    rounds: Annotated[Annotated[int, Field(ge=1, le=1_000)] | None, Public()] = Field(default=None, exclude_if=not_)
    """How many rounds it lasts, counting this one. Left out if null."""
    effects: Annotated[tuple[Effect, ...], Field(max_length=20), Public()] = Field(default=(), exclude_if=not_)
    """What this one does, besides what the rules know of its name. Left out if empty."""
    fatigue: Annotated[Annotated[int, Field(ge=1, le=3)] | None, Public()] = Field(default=None, exclude_if=not_)
    """Savage: the levels of Fatigue that it brought, which lift when its time is up (T2, T13). Left out if null."""
    tried_by: Annotated[tuple[Id, ...], Field(max_length=20), Mention()] = Field(default=(), exclude_if=not_)
    """Savage: the ids of the healers who have failed to treat this poison (T14). Left out if empty."""
    won_in_round: Annotated[Amount | None, Public()] = Field(default=None, exclude_if=is_none)
    """Savage: the last round in which its `source` won the grapple, or 0 outside a fight (S37). Left out if null."""
    enchantment: Annotated[Enchantment | None, Inside()] = Field(default=None, exclude_if=is_none)
    """Savage: the power that left it (P8). Left out if null."""

    @property
    def origin(self) -> tuple[str | None, ...]:
        """With its name, what tells it from others: its source, and the casting that left it."""
        left_by = self.enchantment
        return (self.source, left_by.caster, left_by.running_power) if left_by else (self.source,)

    @property
    def has_a_span(self) -> bool:
        return bool(self.until is not None or self.turns or self.rounds)

    def is_same(self, other: "Condition") -> bool:
        """One source's conditions on different traits stand side by side."""
        return (self.name, self.origin, self.traits) == (other.name, other.origin, other.traits)

    def by_name(self) -> "Condition":
        """All that is seen of it on somebody whose numbers are secret."""
        return Condition(name=self.name)


def _bare_name(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


def or_bare_name(model: type[Frozen]) -> BeforeValidator:
    """Lets `"shaken"` stand for `{"name": "shaken"}`."""
    return BeforeValidator(_bare_name, json_schema_input_type=model | str)


MAX_CONDITIONS = 200
Conditions = Annotated[tuple[Annotated[Condition, or_bare_name(Condition)], ...], Field(max_length=MAX_CONDITIONS)]

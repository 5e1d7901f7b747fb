"""A savage character sheet. It holds base values only; `savage.stats` works out the effective ones."""

from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.frozen import EMPTY, Bonus, Count, Distance, Id, Name, Seconds, is_none
from tapete_engine.base.guarded import Inside, Plain
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.conditions import or_bare_name
from tapete_engine.model.piece import IGNORED_ON_INPUT, Piece, require_unique
from tapete_engine.model.savage.catalogue import EdgeName
from tapete_engine.model.savage.catalogue.conditions import INJURY_EFFECTS
from tapete_engine.model.savage.catalogue.leadership import MilitaryRank
from tapete_engine.model.savage.catalogue.rows import Rank
from tapete_engine.model.savage.effects import Effect, Facts
from tapete_engine.model.savage.items import Items, Money, SavageItem
from tapete_engine.model.savage.orders import SavageOrders
from tapete_engine.model.savage.powers.known import KnownPowers
from tapete_engine.model.savage.powers.running import MAX_RUNNING, Arcana, RunningPower
from tapete_engine.model.savage.spellings import own_spellings
from tapete_engine.model.savage.traits import ATTRIBUTES, SKILLS, Attribute, DieText, TraitName, trait_name
from tapete_engine.model.savage.weapon import SavageWeapon, Weapons

Scale = Literal["small", "normal", "large", "huge", "gargantuan"]
BodyScale = Literal["tiny", "very_small", "small", "normal", "large", "huge", "gargantuan"]
MoveMode = Literal["swimming", "flying", "burrowing", "climbing"]
Location = Literal["head", "vitals", "arm", "leg", "eye"]
INJURIES = tuple(INJURY_EFFECTS)
MAX_INJURIES = 100
_ENGLISH = frozenset((*ATTRIBUTES, *SKILLS))


def english_keys(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    if given.keys() <= _ENGLISH:
        return given
    names = [trait_name(str(name)) for name in given]
    if len(english := dict(zip(names, given.values(), strict=True))) < len(names):
        require_unique(names, "trait")
    return english


class SavageAttributes(Plain):
    """Each is a die, from `d4` to `d12` or `d12+n` (S1)."""

    agility: DieText = "d4"
    """Rolled to interrupt (S15) and to evade a blast (S33)."""
    smarts: DieText = "d4"
    """Resists a Test of a skill that is linked to it, such as Taunt (S36)."""
    spirit: DieText = "d4"
    """Rolled to recover from Shaken (S41)."""
    strength: DieText = "d4"
    """The `Str` of a damage formula (S39)."""
    vigor: DieText = "d4"
    """Sets Toughness (S39), and is rolled to Soak and to survive (S42 to S44)."""


class Injury(Plain):
    """S45. With neither `ends_at_wounds` nor `until`, it is permanent."""

    name: Annotated[Name, AfterValidator(lambda name: fold(name) if fold(name) in INJURIES else name)]
    """One of S45, or any other name, which has no effect."""
    ends_at_wounds: Count | None = None
    """It ends when healing brings the character's wounds down to this number."""
    until: Seconds | None = None
    """The game-clock time at which it ends."""


class SavageSheetModifier(Plain):
    """A user's own modifier, for an Edge, Hindrance or piece of gear that the engine does not know."""

    source: Name
    """The label shown with each roll."""
    value: Bonus
    """Negative for a penalty."""
    applies_to: Annotated[tuple[TraitName, ...], Field(min_length=1, max_length=50)] = ("traits",)
    """Trait names, or scopes such as `traits` (all), `attack`, `damage` or `parry`. `GET /v1/rulesets` lists them."""
    when: Facts = Field(default=(), exclude_if=not_)
    """What must all be true of the roll, as in an effect. Left out if empty."""
    group: Name | None = Field(default=None, exclude_if=not_)
    """Bonuses of one group do not add up. Left out if null."""

    def as_effect(self) -> Effect:
        return Effect(applies_to=self.applies_to, value=self.value, when=self.when, group=self.group)


class SavageDerived(Plain):
    """Effective values, after injuries, Edges and conditions."""

    parry: int
    """What a melee attack must reach (S22)."""
    toughness: int
    """What damage must reach, armor included (S39)."""
    pace: int
    """Squares of movement in a turn."""
    running_die: str
    """After a leg injury has lowered it."""
    attributes: SavageAttributes
    """After injuries have lowered them."""
    max_wounds: int
    """The most wounds that leave the character standing."""
    wound_penalty: int
    """What wounds add to trait rolls: 0 or negative (S40)."""
    size: int = 0
    """With abilities, Edges and Hindrances."""
    scale: BodyScale = "normal"
    """With `all_edges`, it follows from Size."""
    armor: int = 0
    """With natural armor."""
    natural_weapons: tuple[SavageWeapon, ...] = ()
    """Those that abilities give. An attack names one by its id."""
    paces: dict[MoveMode, int] = EMPTY
    """Pace in each other way that an ability lets it move."""
    rank: Rank
    """It follows from `advances` (S50)."""
    applied_edges: tuple[str, ...]
    """The Edges in force that the engine applies, those of a military rank included."""
    unknown_edges: tuple[str, ...] = ()
    """As written, the `edges` that neither the catalogue nor the table defines. They do nothing."""
    unknown_scopes: tuple[str, ...] = ()
    """What a modifier or a condition's effect `applies_to` that is no scope, and no skill of the rules or the sheet."""
    situations: dict[str, tuple[str, ...]] = EMPTY
    """What a request may list in `situations`, each with the traits and scopes that it can bear on."""
    attack_options: dict[str, tuple[str, ...]] = EMPTY
    """By weapon, the special `options` that an attack with it may send, such as `suppress` or `sweep`."""
    arcana: Arcana | None = Field(default=None, exclude_if=is_none)
    """What it can cast. Left out for a character with no powers."""
    raised_rof: dict[str, int] = EMPTY
    """By weapon, the `rof` above its own that an Edge allows for some shots of a turn."""
    pairings: tuple[Literal["melee", "ranged"], ...] = Field(default=(), exclude_if=not_)
    """The kinds of attack for which an Edge makes `two_weapons` count as one action. Left out if empty."""


class SavageSheet(Piece):
    """A character of the savage ruleset."""

    # Where `effects_of` and `derived` keep their answers. A copy starts without them.
    __slots__ = ("_derived", "_effects")

    system: Literal["savage"] = "savage"
    wild_card: Annotated[bool, Public()] = False
    """It rolls a Wild Die, and stands three wounds (S3, S40). Otherwise it is an Extra."""
    player: Annotated[bool, Public()] = False
    """A player character, which matters to its Bennies (S9) and its default side."""
    attributes: Annotated[SavageAttributes, BeforeValidator(english_keys), Public()] = SavageAttributes()
    """Before injuries. A request may name them in Spanish."""
    skills: Annotated[dict[Name, DieText], Field(max_length=100), BeforeValidator(english_keys), Public()] = EMPTY
    """A die for each skill, by English or Spanish name. One that is left out is unskilled, or d4 if it is a core skill
    (S5)."""
    skill_names: Annotated[dict[TraitName, Name], Field(max_length=100), Public()] = Field(
        default=EMPTY, exclude_if=not_
    )
    """How each skill that the rules do not list was spelt in `skills`, whose keys lose accents and capitals. It fills
    itself in, and is left out if empty."""
    skill_attributes: Annotated[dict[TraitName, Attribute], Field(max_length=100), Public()] = EMPTY
    """The attribute of each skill that the rules do not list."""
    edges: Annotated[tuple[EdgeName, ...], Field(max_length=100), Public()] = ()
    """Edges, Hindrances and abilities, in English or Spanish."""
    modifiers: Annotated[tuple[SavageSheetModifier, ...], Field(max_length=100), Public()] = ()
    """Standing bonuses and penalties that the rules do not know of."""
    pace: Annotated[Count, Public()] = 6
    """Squares of movement in a turn, before injuries (S17)."""
    running_die: Annotated[DieText, Public()] = "d6"
    """What running adds to Pace, before injuries (S18)."""
    size: Annotated[Bonus, Public()] = 0
    """Added to Toughness. With `all_edges` it also sets scale and extra wounds."""
    scale: Annotated[Scale, Public()] = "normal"
    """The difference between two scales modifies an attack (S35)."""
    armor: Annotated[Count, Public()] = 0
    """Added to Toughness, and what armor piercing cancels (S39)."""
    armor_at: Annotated[dict[Location, Count], Public()] = EMPTY
    """Armor at the locations where it differs."""
    armor_min_strength: Annotated[tuple[DieText, ...], Field(max_length=10), Public()] = ()
    """The Strength that each piece of armor takes to wear well (T22)."""
    heavy_armor: Annotated[bool, Public()] = False
    """Only a `heavy` weapon harms it (S35)."""
    shield: Annotated[Bonus, Public()] = 0
    """Added to Parry."""
    parry: Annotated[Count | None, Public()] = None
    """As a stat block prints it, with Edges and gear in it. It replaces the derived value."""
    toughness: Annotated[Count | None, Public()] = None
    """As a stat block prints it, with the armor in it. It replaces the derived value."""
    weapons: Annotated[Weapons, Public()] = ()
    """Besides these, everybody has `unarmed`."""
    items: Annotated[Items, Public()] = Field(default=(), exclude_if=not_)
    """Everything else that is carried. Left out if empty."""
    money: Annotated[Money, Public()] = Field(default=0, exclude_if=not_)
    """In the table's own coin, with up to two decimals. Left out if 0."""
    bennies: Annotated[Count, Public()] = Field(default_factory=int)
    """By default, the starting pool (S9)."""
    destiny: Annotated[Annotated[int, Field(ge=0, le=3)] | None, Public()] = None
    """Replaces the table's starting Bennies."""
    powers: Annotated[KnownPowers, Public()] = Field(default=(), exclude_if=not_)
    """Those that it can cast, in English or Spanish (P2). Left out if empty."""
    power_points: Annotated[Count, Public()] = 0
    """Those left. With `powers` it is by default the most; rest and Bennies restore them (P11)."""
    max_power_points: Annotated[Count | None, Public()] = None
    """The most that they come back to, Edges included. With null, an Arcane Background sets it (P1)."""
    running_powers: Annotated[tuple[RunningPower, ...], Field(max_length=MAX_RUNNING), Inside()] = Field(
        default=(), exclude_if=not_
    )
    """Those that it has cast and that have not run out (P8). Left out if empty."""
    seconds_rested: Annotated[Annotated[int, Field(ge=0, lt=3_600)], Public()] = Field(default=0, exclude_if=not_)
    """The rest that counts towards the next hour's power points (P11). Left out if 0."""
    wounds: Annotated[int, Field(ge=0, le=20), Public()] = 0
    """It stops at the character's limit, past which they are `incapacitated` (S40)."""
    max_wounds: Annotated[Annotated[int, Field(ge=0, le=20)] | None, Public()] = None
    """Replaces the usual limit of 3 wounds for a Wild Card and none for an Extra."""
    wounded_at: Annotated[tuple[Seconds, ...], Field(max_length=21), Public()] = ()
    """The game-clock time of each wound, oldest first."""
    lasting_wounds: Annotated[int, Field(ge=0, le=21), Public()] = 0
    """How many of the wounds regeneration cannot close. The blow that incapacitates counts as one."""
    rested_since: Annotated[Seconds, Public()] = 0
    """The game-clock time from which the next natural healing roll is counted."""
    fatigue: Annotated[int, Field(ge=0, le=2), Public()] = 0
    """Each level is −1 to trait rolls. A third adds `exhausted` and `incapacitated` (S38)."""
    injuries: Annotated[
        tuple[Annotated[Injury, or_bare_name(Injury)], ...], Field(max_length=MAX_INJURIES), Public()
    ] = ()
    """Lasting harm (S45). A request may give each as a bare name."""
    advances: Annotated[Count, Public()] = 0
    """Advances taken, which set the rank."""
    unspent_advances: Annotated[Count, Public()] = 0
    """Granted by the GM, to spend with the action `advance` (S50)."""
    attribute_raised_in: Annotated[tuple[Rank, ...], Field(max_length=5), Public()] = ()
    """The ranks whose one attribute raise is used."""
    military_rank: Annotated[MilitaryRank | None, Public()] = None
    """It gives leadership Edges (S51)."""
    substitute_edges: Annotated[dict[EdgeName, EdgeName], Field(max_length=4), Public()] = EMPTY
    """For each Edge of the military rank that the character already had, the one picked in its place."""
    leaders: Annotated[dict[Id, Distance], Field(max_length=20), Mention()] = EMPTY
    """How many squares away each allied leader is."""
    orders: Annotated[SavageOrders, Public()] = SavageOrders()
    """What the character does at each kind of decision without being asked."""
    derived: Annotated[SavageDerived | None, IGNORED_ON_INPUT, Public()] = None
    """Effective values. Filled in on replies, null inside events, and ignored on input."""

    @model_validator(mode="before")
    @classmethod
    def _keep_spellings(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        skills, known = given.get("skills"), given.get("skill_names") or {}
        if not isinstance(skills, dict) or not isinstance(known, dict):
            return given
        names = own_spellings(skills, known)
        return given if names == known else {**given, "skill_names": names}

    @model_validator(mode="after")
    def _skills_are_not_attributes(self) -> Self:
        if misplaced := [name for name in self.skills if name in ATTRIBUTES]:
            raise ValueError(Phrase("{attribute} is an attribute, not a skill", attribute=misplaced[0]))
        return self

    @model_validator(mode="after")
    def _gear_has_its_own_ids(self) -> Self:
        if self.items:
            require_unique((one.id for one in self.gear), "item")
        return self

    @property
    def gear(self) -> tuple[SavageWeapon | SavageItem, ...]:
        return (*self.weapons, *self.items)

    @property
    def is_down(self) -> bool:
        return self.has("incapacitated", "dead", "unconscious")

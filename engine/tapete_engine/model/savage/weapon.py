"""Savage weapons."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from tapete_engine.base.frozen import Amount, Bonus, Count, Flag, Id, Name, Text, is_none
from tapete_engine.base.guarded import Plain
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.formula import Damage, Formula, parse_formula
from tapete_engine.geometry.templates import Template
from tapete_engine.model.piece import require_unique
from tapete_engine.model.savage.harms import HarmTraits, Poison
from tapete_engine.model.savage.items import Weight
from tapete_engine.model.savage.traits import DieText, TraitName
from tapete_engine.model.spot import LiesAt

MAX_WEAPONS = 50
WeaponState = Literal["equipped", "holstered", "stowed", "dropped", "destroyed"]
SHOTGUN = "1-3d6"
_SHOTGUN_AS_WRITTEN = re.compile(r"\s*1\s*[-−–—]\s*3\s*d\s*6\s*", re.IGNORECASE)


def _or_shotgun(given: Any, as_a_sum: ValidatorFunctionWrapHandler) -> Any:
    return SHOTGUN if isinstance(given, str) and _SHOTGUN_AS_WRITTEN.fullmatch(given) else as_a_sum(given)


class SavageWeapon(Plain):
    """A weapon of a savage character, or of a vehicle."""

    id: Id
    """Unique on its sheet. An attack names the weapon by it."""
    name: Name | None = None
    """What it is called in text. The id stands in when there is none."""
    damage: Annotated[Damage, WrapValidator(_or_shotgun)]
    """Rolled as written, so a melee weapon says `Str+d8`. `1-3d6` makes it a shotgun (T19)."""
    ap: Count = 0
    """Armor piercing."""
    range: Annotated[tuple[Amount, ...], Field(min_length=3, max_length=3)] | None = None
    """Short, medium and long range in squares. A weapon that has one is ranged."""
    rof: Annotated[int, Field(ge=1, le=6)] = 1
    """The highest rate of fire."""
    ammo: Amount | None = None
    """Rounds left. Without it, none are counted."""
    capacity: Amount | None = None
    """Rounds after reloading; by default, the `ammo` that the weapon came with."""
    reload: Literal["free", "action", "turn"] = "action"
    """What loading costs: nothing for a bow, an action for a magazine, the turn for a belt or missile."""
    thrown: bool | None = None
    """By default, a ranged weapon is thrown if its damage has Strength in it."""
    melee: Flag = False
    """Though it has a `range`, it also strikes in melee, with Fighting, as a spear does. Left out if false."""
    melee_damage: Damage | None = Field(default=None, exclude_if=is_none)
    """Its damage in melee, where that differs, as a bayonet's does. It implies `melee`. Left out if null."""
    quantity: Amount | None = Field(default=None, exclude_if=is_none)
    """How many there are. Each throw uses one up. Without it, none are counted, and it is left out."""
    weight: Weight | None = Field(default=None, exclude_if=is_none)
    """Of one, in the table's own unit. No rule reads it. Left out if null."""
    skill: TraitName | None = None
    """Replaces Fighting, Shooting or Athletics."""
    parry: Bonus = 0
    """Added to Parry while the weapon is equipped."""
    area: bool = False
    """It hits everyone under a template."""
    template: Template | None = None
    """Its shape on a map, which implies `area` (T16). By default a `medium` blast, or with no `range` a `cone`."""
    reach: Annotated[int, Field(ge=0, le=10)] = 0
    """How many squares beyond the adjacent ones it strikes in melee (T18)."""
    shot: bool = False
    """It fires shot, which strikes bystanders more often."""
    heavy: bool = False
    """It can harm heavy armor."""
    two_handed: bool = False
    """It cannot be used with an injured arm (S45)."""
    min_strength: DieText | None = None
    """The Strength that it takes to use well (T22)."""
    snapfire: bool = False
    """−2 to shoot it on a turn in which the shooter moves (T20)."""
    three_round_burst: bool = False
    """It can fire a burst of three, which stat blocks write as `3RB` (T21)."""
    double_barreled: bool = False
    """It can fire both barrels at once (T19)."""
    improvised: bool = False
    """It was not made to be a weapon: −2 to hit."""
    natural: bool = False
    """It is part of the body, such as claws, so an attack with it is unarmed."""
    powered: bool = False
    """A vehicle's weapon that needs the engine, and so stops with a wreck."""
    traits: HarmTraits = ()
    """What its harm is, such as `fire`, `silver` or `magic`, in English or Spanish."""
    poison: Poison | None = None
    """A victim whom it Shakes or wounds is exposed to it (T11)."""
    state: WeaponState = "equipped"
    """A `holstered` weapon is drawn for free; a `stowed` or `dropped` one takes an action."""
    lies_at: LiesAt = None
    """Its square, while it is `dropped` on a map. Left out if null."""
    tags: Annotated[tuple[Name, ...], Field(max_length=10)] = ()
    """Those of the table's `custom_tags` that it has."""
    for_the_scene: bool = False
    """It leaves the sheet when its owner's encounter ends."""
    notes: Text = ""
    """Free text that no rule reads."""

    @model_validator(mode="before")
    @classmethod
    def _with_what_is_implied(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if given.get("ammo") and given.get("capacity") is None:
            given = {**given, "capacity": given["ammo"]}
        if given.get("template"):
            given = {**given, "area": True}
        return {**given, "melee": True} if given.get("melee_damage") else given

    @model_validator(mode="after")
    def _ranges_rise(self) -> Self:
        if self.range and list(self.range) != sorted(self.range):
            raise ValueError(Phrase("range is short, medium and long, in rising order"))
        if self.is_shotgun and not self.range:
            raise ValueError(Phrase("the damage 1-3d6 depends on range, so the weapon needs a `range`"))
        return self

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def ranged(self) -> bool:
        return self.range is not None

    @property
    def in_hand(self) -> bool:
        return self.state == "equipped" and self.quantity != 0

    @property
    def has_two_uses(self) -> bool:
        return self.melee and self.ranged

    @property
    def in_melee(self) -> Self:
        """As it strikes, if it has two uses. A gun leaves behind all that is true of its shots (E7)."""
        if not self.has_two_uses:
            return self
        damage = self.melee_damage or ("Str" if self.is_shotgun else self.damage)
        blow = self.but(damage=damage, range=None, rof=1, ammo=None, skill=None, area=False, template=None, shot=False)
        return blow if self.is_thrown or not self.melee_damage else blow.but(ap=0, heavy=False, traits=(), poison=None)

    @property
    def is_shotgun(self) -> bool:
        return self.damage == SHOTGUN

    @property
    def formula(self) -> Formula:
        """A shotgun's is that of short range."""
        return parse_formula("3d6" if self.is_shotgun else self.damage)

    @property
    def is_thrown(self) -> bool:
        return self.ranged and (self.formula.strength if self.thrown is None else self.thrown)

    @property
    def is_unarmed(self) -> bool:
        return self.natural or self.id == "unarmed"

    @property
    def repeats(self) -> bool:
        """A revolver or anything faster: a gun that fires again without being loaded."""
        gun = self.ranged and not (self.area or self.is_thrown or self.formula.strength)
        return gun and self.reload != "free" and self.capacity != 1

    @property
    def attack_skill(self) -> str:
        """S22, S23. A cone or a stream with no Strength behind it is no blow, though it has no `range` (S33)."""
        if self.template in ("cone", "stream") and not (self.skill or self.ranged or self.formula.strength):
            return "athletics" if self.natural or self.id == "breath" else "shooting"
        return self.skill or ("athletics" if self.is_thrown else "shooting" if self.ranged else "fighting")


def _unique(weapons: tuple[SavageWeapon, ...]) -> tuple[SavageWeapon, ...]:
    require_unique((weapon.id for weapon in weapons), "weapon")
    return weapons


Weapons = Annotated[tuple[SavageWeapon, ...], Field(max_length=MAX_WEAPONS), AfterValidator(_unique)]
UNARMED = SavageWeapon(id="unarmed", damage="Str")

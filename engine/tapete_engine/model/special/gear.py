"""Weapons and other things that a character carries (F11, F13, F32)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Amount, Count, Id, Name, Text
from tapete_engine.base.guarded import Plain
from tapete_engine.dice.formula import Damage, parse_formula
from tapete_engine.model.special.attributes import Attribute, AttributeName
from tapete_engine.model.special.tags import BAND_DISTANCES, BANDS, Band, Tag, Tags, parse_tag
from tapete_engine.model.spot import LiesAt

GearState = Literal["equipped", "stowed", "dropped"]
Fire = Literal["single", "area", "auto", "volley"]
Points = Annotated[int, Field(ge=0, le=100)]
_RANGED_TAGS = ("area", "auto", "volley", "bolt", "lever", "scarce", "reload")


class Gear(Plain):
    id: Id
    """Unique among the sheet's weapons and items."""
    name: Name | None = None
    """What it is called in text. The id stands in when there is none."""
    tags: Tags = ()
    """In English or Spanish, as in `Veneno (3)`. One that the rules do not know is kept as a note."""
    slots: Annotated[float, Field(ge=0, le=1_000)] | None = None
    """What one of it takes. By default 1, or what `heavy` or `tiny` says."""
    state: GearState = "equipped"
    """A `stowed` thing costs 2 action points to equip, and a `dropped` one has to be picked up."""
    lies_at: LiesAt = None
    """Its square, while it is `dropped` on a map. Left out if null."""
    action_points: Points = 1
    """What using it costs."""
    notes: Text = ""
    """Free text that no rule reads."""

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def known_tags(self) -> tuple[Tag, ...]:
        return tuple(tag for text in self.tags if (tag := parse_tag(text)))

    def tag(self, name: str) -> Tag | None:
        return next((tag for tag in self.known_tags if tag.name == name), None)

    @property
    def load(self) -> float:
        """The slots that it takes, when it is not on the ground."""
        if self.slots is not None:
            return self.slots
        if heavy := self.tag("heavy"):
            return heavy.value(1) + 1
        return 0.1 if self.tag("tiny") else 1


class Item(Gear):
    """Anything but a weapon."""

    state: GearState = "stowed"
    """A `stowed` thing costs 2 action points to equip, and a `dropped` one has to be picked up."""
    quantity: Amount = 1
    """How many are left. At 0 it cannot be used."""
    consumable: bool = False
    """Each use spends one."""
    heals: Damage | None = None
    """The hit points that a use restores, as a number or dice."""
    cures: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    """The conditions that a use ends."""

    @property
    def load(self) -> float:
        return super().load * self.quantity


class SpecialWeapon(Gear):
    """A weapon of a special character."""

    damage: Damage
    """Dice and a fixed part, as in `2d6+3`. `Str` adds the Strength modifier."""
    attribute: AttributeName | None = None
    """By default, Perception if it is ranged and Strength if not."""
    skill: Name | None = None
    """An attack with it is skilled if the sheet lists this skill (F8)."""
    ranged: bool | None = None
    """By default it is if it counts ammunition, has a range past `close`, or has a tag that only guns have."""
    bands: Annotated[tuple[Band, ...], Field(max_length=4)] = ()
    """Where it has no disadvantage. By default those of its `range` tag, or else all."""
    ammo: Amount | None = None
    """Ammunition left. Without it, none is counted."""
    capacity: Amount | None = None
    """With it, `reload` brings `ammo` back up to this."""
    needs_reload: bool = False
    """It fired a volley, and has not been reloaded."""
    overheated: Count = 0
    """How many of its wielder's turns must end before it works again."""

    @property
    def listed_bands(self) -> tuple[Band, ...]:
        return self.bands or tuple(band for tag in self.known_tags for band in tag.bands)

    @property
    def reach(self) -> int | None:
        """The X of `Rango X`."""
        return max((value for tag in self.known_tags if tag.name == "range" for value in tag.values), default=None)

    def reaches(self, band: Band) -> bool:
        return band in (self.listed_bands or BANDS)

    @property
    def is_ranged(self) -> bool:
        if self.ranged is not None:
            return self.ranged
        past_close = any(band != "close" for band in self.listed_bands) or (self.reach or 0) > BAND_DISTANCES[0]
        return self.ammo is not None or past_close or any(map(self.tag, _RANGED_TAGS))

    @property
    def attack_attribute(self) -> Attribute:
        return self.attribute or ("perception" if self.is_ranged else "strength")

    @property
    def fixed_damage(self) -> int:
        return max(parse_formula(self.damage).fixed, 0)

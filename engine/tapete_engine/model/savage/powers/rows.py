"""The shape of a power's row, and the modifiers that any power may take (P16)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from tapete_engine.base.names import fold
from tapete_engine.dice.formula import parse_formula
from tapete_engine.geometry.templates import Template
from tapete_engine.model.savage.catalogue.rows import Rank
from tapete_engine.model.savage.effects import Effect, add

Reach = Literal["self", "touch", "cone"]
Asks = Literal["trait", "weapon", "edge", "power", "injury", "harm"]
Routine = Literal[
    "banish", "confuse", "dispel", "drain", "empathy", "field", "frighten", "heal", "hurl", "lend", "relieve", "resize",
    "summon",
]  # fmt: skip
TEMPLATES: tuple[Template, ...] = get_args(Template)
MINUTE, HOUR = 60, 3_600

ARMOR_PIERCING = {"armor_piercing_2": 2, "armor_piercing_4": 4, "armor_piercing_6": 6}
RANGE_TIMES = {"range_2": 2, "range_3": 3}
# The modifiers that leave a condition of their own name on each target.
MARKINGS: dict[str, Sequence[Effect]] = {
    "glow": [
        add("stealth", -2),
        *(add("attacks_against", 1, light) for light in ("dim_light", "darkness", "pitch_dark")),
    ],
    "shroud": [add("attacks_against", -1), add("stealth", 1)],
    "hinder": [add("pace", -2)],
    "hurry": [add("pace", 2)],
}
# A casting takes at most one of each of these.
ALTERNATIVES = (TEMPLATES, tuple(ARMOR_PIERCING), tuple(RANGE_TIMES), ("glow", "shroud"), ("hinder", "hurry"))
_RESHAPED: dict[str, dict[str, Any]] = {
    **{template: {"template": template} for template in TEMPLATES},
    "cone": {"template": "cone", "range": "cone"},
    "fast": {"is_slow": False},
    "injury": {"is_slow": True},
    "foe": {"range": "touch", "hostile": True, "opposed_by": "spirit"},
}
_FOR_DAMAGE = {name: ap // 2 for name, ap in ARMOR_PIERCING.items()} | {"heavy_weapon": 2, "lingering_damage": 2}


class Worked(NamedTuple):
    """How a casting came out for one target."""

    raised: bool = False
    choice: str = ""
    size: int = 0
    modifiers: tuple[str, ...] = ()

    def by_raise(self, success: int, with_a_raise: int) -> int:
        return with_a_raise if self.raised else success


class Price(NamedTuple):
    points: int
    rank: Rank = "novice"


class Sizing(NamedTuple):
    """For a power whose cost follows the request's `size`."""

    least: int
    most: int
    default: int
    price: Callable[[int], Price]


@dataclass(frozen=True, eq=False)
class Power:
    """A power, or one half of a power that has two."""

    name: str
    spanish: str
    rank: Rank
    cost: int
    range: Reach | int
    """A number is so many times Smarts (P7)."""
    summary: tuple[str, str]
    """What it does, in English and in Spanish."""
    effects: Callable[[Worked], Sequence[Effect]] | None = None
    _: KW_ONLY
    rounds: int = 0
    seconds: int = 0
    """With neither, it is instant (P8)."""
    story: bool = False
    """The GM tells what it does."""
    hostile: bool = False
    opposed_by: str | None = None
    """P12. Unless the power is `hostile`, only the unwilling roll."""
    resisted_by: str | None = None
    shaken_off_by: str | None = None
    eases: bool = False
    """A plain success at shaking it off only undoes the caster's raise."""
    damage: str | None = None
    template: Template | None = None
    conditions: tuple[str, ...] = ()
    raise_conditions: tuple[str, ...] = ()
    """In place of `conditions`."""
    routine: Routine | None = None
    """What it does that is no effect, damage or condition. Each is in `savage/powers/routines/`."""
    more: int | None = None
    """The cost of each target after the first; None if it has only one."""
    modifiers: Mapping[str, int] = field(default_factory=dict)
    """Its own, with their costs."""
    per_target_modifiers: tuple[str, ...] = ()
    """Those of them that are paid for each target."""
    asks: Asks | None = None
    choices: Mapping[str, Price | None] = field(default_factory=dict)
    """What the request's `choice` names, or the words that it may be."""
    sizing: Sizing | None = None
    is_slow: bool = False
    """It takes a minute or more, so it cannot be cast in a fight."""
    penalty: int = 0
    trappings: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()
    """For a half, the names of the power that it is half of, the English first (P2)."""

    @cached_property
    def key(self) -> str:
        """The name of the condition that it leaves."""
        return fold(self.name)

    @property
    def whole_name(self) -> str:
        return self.whole[0] if self.whole else self.name

    @property
    def lasts(self) -> bool:
        return bool(self.rounds or self.seconds)

    @property
    def strikes(self) -> bool:
        """It does its damage as it is cast."""
        return bool(self.damage) and self.routine != "field"

    @property
    def is_aimed(self) -> bool:
        """It has to hit, as a shot does."""
        return self.strikes and not self.template and isinstance(self.range, int)

    def modified(self, modifiers: Sequence[str]) -> "Power":
        """With the area, range and damage that these give it."""
        changes = {name: value for one in modifiers for name, value in _RESHAPED.get(one, {}).items()}
        if "damage" in modifiers and self.damage:
            formula = parse_formula(self.damage)
            more = formula._replace(dice=(*formula.dice, (1, 6)))
            changes["damage"] = str(more) if self.strikes else "2d6"
        return replace(self, **changes) if changes else self

    @cached_property
    def all_modifiers(self) -> dict[str, int]:
        """Its own, and the general ones that fit it."""
        covers = self.template or not self.modifiers.keys().isdisjoint(TEMPLATES)
        return {
            **self.modifiers,
            **(_FOR_DAMAGE if self.damage else {}),
            **({"fatigue": 2} if self.hostile else {}),
            **({"range_2": 1, "range_3": 2} if isinstance(self.range, int) else {}),
            **({"selective": 1} if covers else {}),
            **dict.fromkeys(MARKINGS, 1),
        }


AREA = {"medium": 2, "large": 3}
STRONG = {"strong": 1}

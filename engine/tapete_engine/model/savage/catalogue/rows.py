"""The shapes of the catalogue's rows."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple, get_args

from tapete_engine.base.names import fold
from tapete_engine.model.conditions import Ends
from tapete_engine.model.savage.effects import Effect
from tapete_engine.model.savage.traits import trait_name
from tapete_engine.model.savage.vocabulary import Bar
from tapete_engine.model.savage.weapon import SavageWeapon

Rank = Literal["novice", "seasoned", "veteran", "heroic", "legendary"]
RANKS: tuple[Rank, ...] = get_args(Rank)

_NUMBER = re.compile(r"(?<![\w+])([-−–+]?)\s*([0-9]{1,3})(?!\w)")
_MAJOR, _MINOR = ("major", "mayor"), ("minor", "menor")


class Detail(NamedTuple):
    """What follows an Edge's name on a sheet, as in `Fear (-2)` or `Hábito (Mayor, Alcoholismo)`."""

    text: str = ""

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(filter(None, fold(self.text).split("_")))

    @property
    def major(self) -> bool:
        return any(word in _MAJOR for word in self.words)

    @property
    def minor(self) -> bool:
        return any(word in _MINOR for word in self.words)

    @property
    def subject(self) -> str:
        """What it is about, folded, and without a Hindrance's level."""
        return "_".join(word for word in self.words if word not in (*_MAJOR, *_MINOR))

    @property
    def trait(self) -> str | None:
        """The subject as a trait's name."""
        return trait_name(self.subject[:200]) if self.subject else None

    def number(self, default: int = 0) -> int:
        """The first whole number, kept within what an effect may add. Those of a die, as in `d6`, do not count."""
        found = _NUMBER.search(self.text)
        return default if found is None else min(100, int(found[2])) * (1 if found[1] in ("", "+") else -1)


@dataclass(frozen=True)
class Needs:
    """What an advance asks of whoever buys an Edge (S50)."""

    rank: Rank = "novice"
    traits: Mapping[str, str] = field(default_factory=dict)
    edges: tuple[str, ...] = ()
    _: KW_ONLY
    any_trait: Mapping[str, str] = field(default_factory=dict)
    any_edge: tuple[str, ...] = ()
    wild_card: bool = False
    background: str | None = None
    """The kind of Arcane Background."""
    subject_die: str | None = None
    """The least die in the trait, or in the skill of the weapon, that the Edge names."""


def needs(rank: Rank = "novice", *edges: str, **traits: str) -> Needs:
    return Needs(rank, traits, edges)


@dataclass(frozen=True, eq=False)
class Edge:
    """An Edge, a Hindrance or a creature's ability: a sheet lists them all in `edges`."""

    name: str
    spanish: str
    needs: Needs | None
    """None for a Hindrance or an ability, which no advance can buy."""
    summary: tuple[str, str]
    """What it does, in English and in Spanish."""
    effects: Sequence[Effect] | Callable[[Detail], Sequence[Effect]] = ()
    _: KW_ONLY
    kind: Literal["edge", "hindrance", "ability"] = "edge"
    applies: Literal["auto", "situational", "map", "story"] = "auto"
    """By itself, when a request says that its condition holds, from who stands where, or never."""
    also: tuple[str, ...] = ()
    """Other names, in either language."""
    replaces: tuple[str, ...] = ()
    """The lesser Edges whose figures are already in its own (G1)."""
    excludes: tuple[str, ...] = ()
    """What an advance may not put on one sheet with it."""
    takes_subject: bool = False
    """Bare words may follow its name, as in `Debilidad agua`, and it counts once for each subject."""
    only_major: bool = False
    """A Hindrance that is major with no level written."""
    repeatable: bool = False
    """An advance may buy it again as it stands."""
    weapon: Callable[[Detail], SavageWeapon | None] | None = None
    """The natural weapon that it gives."""
    includes: tuple[str, ...] = ()
    """The built-in rows that come with a table's own, as a sheet would write them."""
    rule: str | None = None
    """The id of its rule, if it applies without `all_edges`."""

    @property
    def opt_in(self) -> bool:
        """It applies only with `all_edges`."""
        return self.rule is None

    def effects_with(self, detail: Detail) -> Sequence[Effect]:
        return self.effects(detail) if callable(self.effects) else self.effects


class Taken(NamedTuple):
    """An entry of a sheet's `edges`, as the catalogue reads it."""

    edge: Edge
    detail: Detail = Detail()

    @property
    def subject(self) -> str:
        return (self.detail.trait or "") if self.edge.takes_subject else ""

    def is_same(self, other: "Taken") -> bool:
        return (self.edge, self.subject) == (other.edge, other.subject)


@dataclass(frozen=True)
class ConditionRule:
    name: str
    effects: Sequence[Effect] = ()
    _: KW_ONLY
    implies: tuple[str, ...] = ()
    """Other conditions that its bearer counts as having."""
    bars: tuple[Bar, ...] = ()
    spanish: str | None = None
    """Given for one that applies only with `all_edges`. The others' names are in `model/conditions.py`."""
    ends: Ends | None = None
    turns: int | None = None
    rounds: int | None = None
    seconds: int | None = None
    """These four are how long it usually lasts."""
    then: str | None = None
    """The condition that begins when the clock ends this one."""
    fatal: bool = False
    """Its bearer dies when the clock ends it."""
    fatigue: int = 0
    """Levels that come with it, and lift when the clock ends it."""

    @property
    def opt_in(self) -> bool:
        return self.spanish is not None


class WeaponTag(NamedTuple):
    name: str
    spellings: tuple[str, ...]
    """Folded."""
    effects: Sequence[Effect]

"""Events about Fear (T1 to T4)."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import Cause, GmOnly, Mention, Public, SecretOf, Subject
from tapete_engine.base.frozen import Id, without_item
from tapete_engine.dice.traced import Die, Modifiers
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState

MAX_KINDS_REMEMBERED = 100

FearKind = Literal["terror", "nausea"]
Fright = Literal[
    "adrenaline",
    "distracted",
    "vulnerable",
    "shaken",
    "marked",
    "frightened",
    "panicked",
    "minor_phobia",
    "major_phobia",
    "heart_attack",
]


class FearFaced(Event):
    """These characters are to make a Fear check (T1). Their rolls follow."""

    type: Literal["fear_faced"] = "fear_faced"
    characters: Annotated[tuple[Id, ...], Subject()]
    """Their ids."""
    source: Annotated[Id | None, Mention()]
    """The id of the creature that frightens them, if any."""
    kind: Annotated[FearKind, Public()]
    """What a failure brings: T3 for `terror`, T2 for `nausea`."""
    label: Annotated[str | None, Cause()] = None
    """The GM's own words for what frightens them."""
    creature_kind: Annotated[str | None, GmOnly()] = None
    """The kind of creature whose sight will not frighten them again in this adventure. Null for players."""

    def apply(self, state: TableState) -> TableState:
        if (kind := self.creature_kind) is None:
            return state
        known = {one: state.fears_faced.get(one, ()) for one in self.characters}
        met = {one: (*kinds, kind)[-MAX_KINDS_REMEMBERED:] for one, kinds in known.items() if kind not in kinds}
        return state.but(fears_faced=state.fears_faced | met)


class FearsForgotten(Event):
    """Every kind of creature is new again, as when an adventure begins (T1). Only the GM is told."""

    shown_to: ClassVar = "gm"
    type: Literal["fears_forgotten"] = "fears_forgotten"
    character: Annotated[Id | None, Subject()] = None
    """The id of the one who leaves the table; null for everybody."""

    def apply(self, state: TableState) -> TableState:
        return state.but(fears_faced=without_item(state.fears_faced, self.character) if self.character else {})


class FearIgnored(Event):
    """A Fearless character makes no check."""

    type: Literal["fear_ignored"] = "fear_ignored"
    character: Annotated[Id, Subject(with_numbers=True)]
    """Its id."""


class FearTableRolled(Event):
    """A roll on the Fear table (T4). What it does follows."""

    type: Literal["fear_table_rolled"] = "fear_table_rolled"
    character: Annotated[Id, Subject()]
    """The id of whoever is frightened."""
    source: Annotated[Id | None, Mention()]
    """The id of the creature that frightens them, if any."""
    dice: Annotated[tuple[Die, ...], SecretOf("character"), SecretOf("source")] = ()
    """The d20. Empty when the numbers of either are secret."""
    modifiers: Annotated[Modifiers, SecretOf("character"), SecretOf("source")] = ()
    """Empty when the numbers of either are secret."""
    total: Annotated[int, Public()]
    """What picked the row."""
    result: Annotated[Fright, Public()]
    """The row."""


class Panicked(Event):
    """A character flees at once (T3, T4). On a map, `piece_moved` follows."""

    type: Literal["panicked"] = "panicked"
    character: Annotated[Id, Subject()]
    """Its id."""
    dice: Annotated[tuple[Die, ...], SecretOf("character")] = ()
    """The running die. Empty when they cannot move, or their numbers are secret."""
    squares: Annotated[int, Public()]
    """Pace and the running die; 0 for one who is held fast, aboard a vehicle or in a chase."""

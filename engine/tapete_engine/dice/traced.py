"""Dice and modifiers as they appear in events."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from tapete_engine.base.frozen import Flag
from tapete_engine.base.guarded import Plain

Role = Literal[
    "trait",
    "wild",
    "confirm",
    "opposed",
    "opposed_wild",
    "damage",
    "bonus",
    "soak",
    "soak_wild",
    "vigor",
    "vigor_wild",
    "injury",
    "recover",
    "recover_wild",
    "resist",
    "resist_wild",
    "running",
    "duration",
    "deviation",
    "pick",
    "control",
    "control_wild",
    "out_of_control",
    "critical",
    "mishap",
    "return_damage",
    "check",
    "save",
    "initiative",
    "notation",
    "table",
    "fear",
]


class Die(Plain):
    """One die as it fell."""

    role: Role
    """What the die was rolled for."""
    sides: int
    """Its size: 8 for a d8."""
    faces: tuple[int, ...]
    """The first face, then one more for each ace."""
    total: int
    """The sum of the faces."""
    entered: bool = False
    """Whether a face came from the request and not from the server."""
    kept: bool = True
    """False for a die that was rolled and dropped."""


def fallen(role: Role, sides: int, faces: tuple[int, ...], entered: bool, kept: bool = True) -> Die:
    """A die is a value, and there are few common ones, so each of those is built only once."""
    return (_common_die if len(faces) < 4 else _new_die)(role, sides, faces, entered, kept)


def dropped(die: Die) -> Die:
    return fallen(die.role, die.sides, die.faces, die.entered, False)


def _new_die(role: Role, sides: int, faces: tuple[int, ...], entered: bool, kept: bool) -> Die:
    return Die(role=role, sides=sides, faces=faces, total=sum(faces), entered=entered, kept=kept)


_common_die = lru_cache(maxsize=4096)(_new_die)


class Modifier(Plain):
    """A number added to a roll, and where it comes from."""

    source: str
    """A stable name such as `wounds` or `cover`, or the label that a user wrote."""
    value: int
    """Negative for a penalty."""
    declared: Flag = False
    """Present, and true, when the number is the caller's word and no rule's. Its `source` may then be anything."""


Modifiers = tuple[Modifier, ...]
_VALUE = attrgetter("value")


def labelled(pairs: Iterable[tuple[str, int]], *, declared: bool = False) -> Modifiers:
    """The `(source, value)` pairs that count for something."""
    return tuple([_modifier(source, value, declared) for source, value in pairs if value])


@lru_cache(maxsize=1024)
def _modifier(source: str, value: int, declared: bool) -> Modifier:
    return Modifier(source=source, value=value, declared=declared)


def only_declared(modifiers: Modifiers) -> Modifiers:
    return tuple(modifier for modifier in modifiers if modifier.declared)


def sum_of(modifiers: Iterable[Modifier]) -> int:
    return sum(map(_VALUE, modifiers))


def kept_total(dice: Iterable[Die]) -> int:
    return sum([die.total for die in dice if die.kept])

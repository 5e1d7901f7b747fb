"""Where the service's dice come from: the operating system's generator."""

import secrets
from collections.abc import Iterator

from tapete_engine.dice.chance import Chance

_WORDS = 2**32
# Read in bulk, since a system call for each die costs more than the rest of its roll.
_unused: Iterator[int] = iter(())


def fair_die(sides: int) -> int:
    global _unused
    while True:
        # Taking the next is one step for the interpreter, so no two threads get the same word.
        if (word := next(_unused, None)) is None:
            _unused = iter(memoryview(secrets.token_bytes(4_096)).cast("I"))
        # The last few words would favour the low faces.
        elif word < _WORDS - _WORDS % sides:
            return word % sides + 1


def fair_chance() -> Chance:
    return Chance(fair_die)


class SameDice:
    """For a command that may be given up and begun again. Fresh dice would favour the results that end sooner."""

    __slots__ = ("_fallen",)

    def __init__(self) -> None:
        self._fallen: list[tuple[int, int]] = []

    def chance(self) -> Chance:
        earlier = self._fallen[::-1]
        fallen = self._fallen = []

        def die(sides: int) -> int:
            fallen.append(draw := earlier.pop() if earlier and earlier[-1][0] == sides else (sides, fair_die(sides)))
            return draw[1]

        return Chance(die)

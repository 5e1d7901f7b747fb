"""Powers' names as people write them (P14)."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from tapete_engine.model.savage.catalogue.names import Spelling, loose_spelling
from tapete_engine.model.savage.harms import harm_traits_in
from tapete_engine.model.savage.powers.rows import Power

_BRACKETED = re.compile(r"([^(\[]*)[(\[]([^)\]]*)")


def readings(written: str) -> Iterator[str]:
    """The parts of an entry that may be a power's name, in this order: all of it, what is in brackets, the rest."""
    yield written
    if found := _BRACKETED.match(written):
        yield from (found[2], found[1])


class Grimoire:
    """Powers by any of their names. What it lacks, it looks for in the one `under` it."""

    def __init__(self, powers: Iterable[Power], under: "Grimoire | None" = None) -> None:
        self._powers, self._under = tuple(powers), under
        self.named = lru_cache(maxsize=512)(self._named)
        """The power that a name stands for, or both halves of one; nothing if it is unknown."""

    def halves_of(self, power: Power) -> tuple[Power, ...]:
        return self.named(power.whole_name) if power.whole else (power,)

    def _named(self, written: str) -> tuple[Power, ...]:
        found = [self._spelt(loose_spelling(part)) for part in readings(written)]
        if found[0] or len(found) == 1:
            return found[0]
        inside, outside = found[1:]
        # The bracket is the power in `Vórtice (Explosión)`, and only its trapping in `Bolt (Light)`.
        is_trapping = outside and (not inside or harm_traits_in(list(readings(written))[1]))
        return outside if is_trapping else inside

    def _spelt(self, spelling: Spelling) -> tuple[Power, ...]:
        return self._by_spelling.get(spelling) or (self._under._spelt(spelling) if self._under else ())

    @cached_property
    def _by_spelling(self) -> dict[Spelling, tuple[Power, ...]]:
        found: dict[Spelling, tuple[Power, ...]] = {}
        for power in self._powers:
            for spelling in {loose_spelling(name) for name in (power.name, power.spanish, *power.also, *power.whole)}:
                found[spelling] = (*found.get(spelling, ()), power)
        return found

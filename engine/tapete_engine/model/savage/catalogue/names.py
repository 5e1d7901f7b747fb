"""Edges' names as people write them (G6)."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tapete_engine.base.names import fold

Spelling = tuple[str, bool]

_BOTH_GENDERS = re.compile(r"(?:(?<=[oa])s)?/[oa]s?\b", re.IGNORECASE)
_ENDING = re.compile(r"(?<=...)[oae]$")
_SET_OFF = re.compile(r"\s*[(\[:,]|\s[-−–—]\s|\s*[-−–+]\s*(?=[0-9])|\s+(?=[0-9])")
_LEVELS = ("major", "minor", "mayor", "menor")
_LONGEST_NAME = 6


def _words(name: str) -> tuple[list[str], bool]:
    words = fold(name).split("_")
    plain = [word for word in words if word not in ("improved", "imp") and not word.startswith("mejorad")]
    return [word for word in plain if word not in ("and", "n")], len(plain) < len(words)


@lru_cache(maxsize=4096)
def spelling(name: str) -> Spelling:
    """Ignores case, accents, spacing, and whether `Improved` or `mejorado` comes before or after the name."""
    words, improved = _words(name)
    return "".join(words), improved


def loose_spelling(name: str) -> Spelling:
    """Also ignores the endings -o, -a, -e, -o/a and /a."""
    words, improved = _words(_BOTH_GENDERS.sub("", name))
    return "".join(_ENDING.sub("", word) for word in words), improved


def readings(written: str) -> Iterator[tuple[str, str, bool]]:
    """Each way to cut an entry into a name and a detail, longest name first, with whether the detail is set off."""
    yield written, "", True
    cuts = {found.start(): False for found in re.finditer(r"\s+", written)}
    cuts |= {found.start(): True for found in _SET_OFF.finditer(written)}
    for cut in reversed(sorted(cuts)[: 2 * _LONGEST_NAME]):
        name, detail = written[:cut], written[cut:].strip()
        if name.count("(") == name.count(")"):
            yield name, detail, cuts[cut] or fold(detail).partition("_")[0] in _LEVELS

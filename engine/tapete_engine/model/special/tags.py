"""Tags as players type them: `Veneno (3)`, `pesada 2`, `AREA` (F5, F17 to F33)."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from tapete_engine.base.frozen import Name
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase

Band = Literal["close", "near", "far", "extreme"]
BAND_NAMES: dict[Band, tuple[str, ...]] = {
    "close": ("Corto", "Inmediato"),
    "near": ("Cercano", "Cerca", "Medio"),
    "far": ("Lejano", "Lejos", "Largo"),
    "extreme": ("Extremo",),
}
BANDS = tuple(BAND_NAMES)
# Where `close`, `near` and `far` end, unless a table says otherwise.
BAND_DISTANCES = (5, 20, 50)
MAX_TAG_VALUE = 1_000


class TagRule(NamedTuple):
    rule: str
    spanish: tuple[str, ...]
    effect: str


TAGS = {
    "range": TagRule("F17", ("Rango",), "Disadvantage beyond its distance, or outside the bands that it lists."),
    "area": TagRule("F18", ("Área",), "Hits everyone in the cone, for a third less with each band."),
    "auto": TagRule("F19", ("Auto",), "May fire as area, with an ammunition check."),
    "messy": TagRule("F20", ("Atroz",), "Damage has advantage on a success, and is the maximum on a critical."),
    "volley": TagRule("F21", ("Descarga",), "May fire as area for 1 ammunition, and then needs reloading."),
    "knockdown": TagRule("F21", ("Derribo",), "Whoever is hit checks to stay standing."),
    "bolt": TagRule("F22", ("Cerrojo",), "Another action must come between two shots."),
    "lever": TagRule("F22", ("Palanca",), "As bolt, unless Agility is +1 or more."),
    "scarce": TagRule("F23", ("Escasa", "Escaso"), "A miss may spend 1 ammunition, and a partial hit does."),
    "reload": TagRule("F24", ("Recarga",), "Every attack spends 1 ammunition."),
    "unstable": TagRule(
        "F25", ("Inestable", "Inseguro", "Insegura"), "Hurts its wielder on a miss, and may overheat on a partial."
    ),
    "short": TagRule("F26", ("Corta", "Corto"), "One-handed at −1, or one in each hand at −2."),
    "light": TagRule("F27", ("Ligera", "Ligero"), "On 10+ against one target, damage may be rerolled."),
    "precise": TagRule("F28", ("Preciso", "Precisa"), "On 10+ the attacker picks the location."),
    "burn": TagRule("F29", ("Quemadura",), "The fixed damage again at the start of the victim's turns, past DR."),
    "poison": TagRule("F30", ("Veneno",), "Poisons, and deals its value as a burn."),
    "disintegrate": TagRule("F31", ("Desintegrar",), "A critical that leaves 5 hit points or fewer burns."),
    "heavy": TagRule("F32", ("Pesado", "Pesada"), "Takes its value plus one in slots, and needs Strength."),
    "tiny": TagRule("F32", ("Diminuto", "Diminuta"), "Takes a tenth of a slot."),
    "silent": TagRule("F33", ("Silencioso", "Silenciosa"), "Attacking does not end stealth."),
    "advantage": TagRule("F5", ("Ventaja",), "Attacks with advantage."),
    "disadvantage": TagRule("F5", ("Desventaja",), "Attacks with disadvantage."),
}
_TAG_WORDS = {fold(word): name for name, tag in TAGS.items() for word in (name, *tag.spanish)}
_BAND_WORDS = {fold(word): band for band, spanish in BAND_NAMES.items() for word in (band, *spanish)}
_METRES = frozenset(("m", "metro", "metros", "meter", "meters", "metre", "metres"))
_FILLER = frozenset(("turn", "turns", "turno", "turnos", "for", "durante", "and", "y"))


class Tag(NamedTuple):
    name: str
    values: tuple[int, ...] = ()
    bands: tuple[Band, ...] = ()

    def value(self, default: int, place: int = 0) -> int:
        return self.values[place] if place < len(self.values) else default

    def __str__(self) -> str:
        return " ".join((self.name, *map(str, self.values), *self.bands))


@lru_cache(maxsize=4096)
def parse_tag(text: str) -> Tag | None:
    """None for a tag that the rules do not know, which stays on the sheet as a note."""
    first, *rest = re.findall(r"[0-9]+|[^_0-9]+", fold(text)) or [""]
    if (name := _TAG_WORDS.get(first)) is None:
        return None
    values, bands = [], []
    for word in rest:
        if word.isascii() and word.isdigit():
            values.append(int(word))
        elif word in _BAND_WORDS and name == "range":
            bands.append(_BAND_WORDS[word])
        elif word in _METRES and name == "range":
            continue
        elif word not in _FILLER and _TAG_WORDS.get(word) != name:
            return None
    return Tag(name, tuple(values), tuple(bands))


def _within_limits(text: str) -> str:
    if (tag := parse_tag(text)) and tag.name != "range" and max(tag.values, default=0) > MAX_TAG_VALUE:
        raise ValueError(Phrase("a tag's value is at most {most}", most=MAX_TAG_VALUE))
    return text


Tags = Annotated[tuple[Annotated[Name, AfterValidator(_within_limits)], ...], Field(max_length=30)]


CONDITION_OF_TAG = {"quemadura": "burning", "burn": "burning", "veneno": "poisoned", "poison": "poisoned"}
"""People name these two conditions after the tags that give them."""

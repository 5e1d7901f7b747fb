"""What harm is made of (fire, magic, silver...), and poisons."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tapete_engine.base.frozen import Bonus, Name
from tapete_engine.base.guarded import Plain
from tapete_engine.base.names import fold

# English name: the Spanish one, and then others in either language.
HARM_TRAITS = {
    "acid": ("ácido",),
    "blunt": ("contundente", "contundentes", "bludgeoning"),
    "cold": ("frío", "hielo", "ice", "frost"),
    "cold_iron": ("hierro frío",),
    "disease": ("enfermedad", "enfermedades", "diseases"),
    "electricity": ("electricidad", "eléctrico", "rayo", "electric", "electrical", "lightning"),
    "fire": ("fuego", "llamas", "flame", "flames", "fiery", "ígneo", "flamígero"),
    "head": ("cabeza",),
    "heat": ("calor",),
    "holy": ("sagrado", "sagrada", "sagradas", "bendito", "blessed"),
    "holy_water": ("agua bendita",),
    "iron": ("hierro",),
    "light": ("luz",),
    "magic": ("magia", "mágico", "mágica", "mágicos", "mágicas", "magical", "arcane", "arcano"),
    "piercing": ("perforante", "perforantes"),
    "poison": ("veneno", "venenos", "poisons", "venom"),
    "radiation": ("radiación",),
    "silver": ("plata", "silvered"),
    "slashing": ("cortante", "cortantes", "cutting"),
    "sound": ("sonido", "sónico", "sonic"),
    "sunlight": ("luz solar", "luz del sol", "sol", "sun"),
    "water": ("agua",),
}
_IMPLIED = {"fire": ("heat",), "sunlight": ("light",), "holy_water": ("holy", "water"), "cold_iron": ("iron",)}
_ENGLISH = {fold(name): english for english, others in HARM_TRAITS.items() for name in (english, *others)}
_LONGEST_NAME = 3
_MOST_TRAITS = 10


def harm_trait(name: str) -> str:
    """The English name. One that the rules do not list is a table's own, and is kept as written."""
    return _ENGLISH.get(fold(name), name)


def harm_traits_in(text: str) -> list[str]:
    """Those of the list that some prose mentions. `cold iron` is not also `cold`."""
    words, found = fold(text).split("_"), []
    while words:
        length = next((n for n in range(_LONGEST_NAME, 0, -1) if "_".join(words[:n]) in _ENGLISH), 0)
        found += [_ENGLISH["_".join(words[:length])]] if length else []
        del words[: length or 1]
    return list(dict.fromkeys(found))


def made_magic(traits: Iterable[str]) -> tuple[str, ...]:
    """`magic` goes first, so that it is never the one too many."""
    return tuple(dict.fromkeys(("magic", *traits)))[:_MOST_TRAITS]


def harm_facts(traits: Iterable[str]) -> set[str]:
    """As an effect's `when` asks for them."""
    return {f"harm:{fold(name)}" for trait in traits for name in (trait, *_IMPLIED.get(trait, ()))}


HarmTraits = Annotated[tuple[Annotated[Name, AfterValidator(harm_trait)], ...], Field(max_length=_MOST_TRAITS)]
PoisonKind = Literal["mild", "knockout", "paralyzing", "lethal"]


class Poison(Plain):
    """A poison (T11, T12)."""

    kind: PoisonKind = "mild"
    """What a failed Vigor roll brings: Fatigue, sleep, paralysis, or a wound and then death."""
    modifier: Bonus = 0
    """Added to that roll, and to the Healing roll that treats it. Negative for a strong poison."""

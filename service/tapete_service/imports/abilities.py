"""An ability's entry in `edges`: its name, and as little of its text as gives the catalogue its parameters."""

import re
from collections.abc import Iterator

from tapete_engine.base.names import fold
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.catalogue.parameters import poison_kind
from tapete_engine.model.savage.catalogue.rows import Detail
from tapete_engine.model.savage.harms import HARM_TRAITS, harm_traits_in
from tapete_service.imports.text import plain

_MOST_READ, _MAX_NAME, _SHORT = 400, 200, 50
_SIGNED = re.compile(r"(?<![\w)])[-−–+] ?[0-9]{1,2}(?!\w)")
_FIGURES = re.compile(r"(?<![\w+])(?:[0-9]{1,3}|d[0-9]{1,2})(?!\w)")
# `Immunity: only silver harms it` names what it is not immune to.
_TURNED_ROUND = re.compile(r"\b(?:only|except|unless|half|but|non|solo|salvo|excepto|mitad|menos)\b")
# In `a swarm of small rats`, the word is not the size of its template.
_NO_TEMPLATES_SIZE = re.compile(
    r"(?i)(?<!área )(?<!area )(?<!plantilla )\b(?:small|large|peque[nñ]|grande)\w*\b(?! (?:blast|burst|template))"
)


def with_parameters(name: str, text: str) -> str:
    """`Flight` and `It flies at Pace 12.` give `Flight (12)`. The prose stays out, since players read `edges`."""
    taken, text = WHOLE.read(name), _NO_TEMPLATES_SIZE.sub("", text[:_MOST_READ])
    if not taken or not text or not callable(taken.edge.effects):
        return name
    by_name, meant = _effects(name), _effects(f"{name}: {text}")
    if meant in (None, by_name) or (not by_name and _TURNED_ROUND.search(plain(text))):
        return name
    entries = (f"{name}: {detail}" if taken.detail.text else f"{name} ({detail})" for detail in _details(text))
    return next((entry for entry in entries if _effects(entry) == meant), f"{name}: {text}"[:_MAX_NAME])


def _effects(entry: str) -> list[object] | None:
    taken = WHOLE.read(entry)
    return list(taken.edge.effects_with(taken.detail)) if taken else None


def _details(text: str) -> Iterator[str]:
    signed = [found[0] for found in _SIGNED.finditer(text)][:1]
    harms = [HARM_TRAITS[one][0] if fold(HARM_TRAITS[one][0]) in fold(text) else one for one in harm_traits_in(text)]
    harms = [one.replace("_", " ") for one in harms]
    kind = poison_kind(Detail(text))
    poison = [word for word in re.findall(r"\w+", text) if kind != "mild" and poison_kind(Detail(word)) == kind][:1]
    for parts in (signed, _FIGURES.findall(text)[:1], harms, poison + signed, harms + signed, ["+0"], [*harms, "+0"]):
        if parts:
            yield ", ".join(parts)
    yield from re.findall(r"\w{4,}", text)[:30]
    if len(sentence := text.partition(".")[0]) <= _SHORT:
        yield sentence

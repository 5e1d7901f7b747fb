"""A list of powers, with the power points that it may mention."""

import re

from tapete_engine.model.savage.powers import power_named
from tapete_service.imports.draft import Draft
from tapete_service.imports.statblocks.traits import is_nothing
from tapete_service.imports.text import BULLET, masked, plain, split, trimmed

_PP = r"(?:pps?|power\spoints?|puntos\sde\s(?:poder|magia))"
_POINTS = re.compile(rf"\b([0-9]{{1,3}})\s?{_PP}\b|\b{_PP}\s?[:=]?\s?([0-9]{{1,3}})\b")
_POINTS_ALONE = re.compile(rf"\((?:{_POINTS.pattern})\)")
_END = re.compile(r"[,;•]|\.\s|\s(?:and|y|e|&)\s")
_ENDS_A_LINE = re.compile("\n")
_BULLET = re.compile(BULLET)
_LEAD = re.compile(r"(?:and|y|e) |.{0,80}\b(?:knows?|conocen?)(?:[a-z ]{0,30}:)? |.{0,80}\b(?:powers|poderes): ")
_ENTRY = re.compile(r"([^(:]*)(?:\((_*)\))?")
_MOST_WORDS = 4


def read_powers(label: str, text: str, draft: Draft) -> None:
    """Points inside a power's own brackets are what it costs, unless they are many and no other has any."""
    listed = text.lstrip().startswith(BULLET)
    points = _POINTS.search(plain(label))
    if not points and not listed:
        closing = list(_POINTS_ALONE.finditer(plain(text)))
        whole_list = len(closing) == 1 and int(closing[0][1] or closing[0][2]) >= 10
        if points := _POINTS.search(masked(text)) or (closing[0] if whole_list else None):
            text = f"{text[: points.start()]},{text[points.end() :]}"
    if points and "power_points" not in draft.fields:
        draft.fields |= dict.fromkeys(("power_points", "max_power_points"), int(points[1] or points[2]))
    one_a_line = text.startswith("\n") and not _END.search(masked(text))
    for entry in split(text, _BULLET if listed else _ENDS_A_LINE if one_a_line else _END):
        _read_power(entry[lead.end() :] if (lead := _LEAD.match(plain(entry))) else entry, draft, listed=listed)


def _read_power(entry: str, draft: Draft, *, listed: bool) -> None:
    found = _ENTRY.match(masked(entry))
    if not found or is_nothing(entry):
        return
    name, bracket = trimmed(entry[: found.end(1)]), entry[slice(*found.span(2))]
    if power_named(name):
        draft.add_power(name, bracket)
    elif bracket and power_named(bracket):
        draft.add_power(f"{name} ({bracket})")
    elif name.count(" ") < _MOST_WORDS and not re.search(r"\b(?:has|have|tienen?|pueden?|can|with|con)\b", plain(name)):
        draft.add_power(name, bracket)
    elif listed or name.count(" ") >= _MOST_WORDS:
        draft.leave_unapplied(entry)

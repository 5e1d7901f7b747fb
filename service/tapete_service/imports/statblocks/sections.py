"""Cuts a stat block at its labels. Line breaks count for little, since pasted text is wrapped anywhere."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tapete_service.imports.statblocks.words import LABEL, NUMBERED
from tapete_service.imports.text import BULLET, masked, one_line

_KNOWN = re.compile(rf"(?<![a-z0-9])(?:{LABEL})(?:\s?(?P<colon>:)|(?=\s[0-9]))")
_IN_A_BULLETS_NAME = re.compile(r"• ?[a-z][a-z ]{0,30} \Z")
# Words that take a colon inside a weapon's numbers or a list of choices, and so begin nothing.
_INNER = (
    r"(?:range|damage|dmg|ap|rof|shots|reach|min|alcance|distancia|dano|pa|cdf|balas|o\smas|mas|or\smore|more"
    r"|elegir|elige|escoge|choose|pick)\b[\s0-9a-z]{0,12}:"
)
_NAME = r"[a-z][a-z'’/&-]*+(?:[ ](?:[a-z'’/&-]++|[+-]?[0-9]++)){0,5}(?:[ ]?\(_*\))?"
_OTHER = rf"(?!{_INNER})(?P<name>{_NAME})[ ]?:"
_ANY_START = re.compile(rf"(?:•\s?|^|(?<=[.;)]\s)){_OTHER}|(?P<gap>(?<![,:])\n\n(?!•))", re.MULTILINE)
_BULLET_START = re.compile(r"•\s?(?:(?P<name>(?:[^:•.()]|\(_*\)){1,60}):)?|(?P<gap>(?<![,:])\n\n(?!•))")
_ALSO_ABILITIES = ("powers", "power_points", "other")
_LISTS = ("edges", "gear", "powers")


class Section(NamedTuple):
    kind: str
    """A key of `SECTIONS`, or `ability`."""
    label: str
    text: str


def sections_of(block: str) -> Iterator[Section]:
    """The block begins with its attributes."""
    words = masked(block)
    kind, label, start = "attributes", "Attributes", 0
    seen = set()
    for found in _KNOWN.finditer(words):
        following = next(name for name, value in found.groupdict().items() if value)
        if following in NUMBERED and following in seen:
            continue
        if not found["colon"] and (following not in NUMBERED or kind in ("abilities", "gear", "edges")):
            continue
        if kind == "abilities" and _IN_A_BULLETS_NAME.search(words, max(0, found.start() - 40), found.start()):
            continue
        if kind == "abilities" and following in _ALSO_ABILITIES and _is_one_of_the_bullets(words, found):
            continue
        yield from _with_unlisted(kind, label, block[start : found.start()].rstrip(f" \n{BULLET}"))
        kind, label, start = following, one_line(block[slice(*found.span(following))]), found.end()
        seen.add(kind)
    yield from _with_unlisted(kind, label, block[start:])


def _is_one_of_the_bullets(words: str, label: re.Match[str]) -> bool:
    """So that the bullets after it are still abilities."""
    return words.endswith(f"{BULLET} ", 0, label.start()) and not words[
        label.end() : label.end() + 4
    ].lstrip().startswith(BULLET)


def _with_unlisted(kind: str, label: str, text: str) -> Iterator[Section]:
    """A section ends at a blank line, or at a label that is not in the list: an ability's name, or a book's own."""
    abilities = kind == "abilities"
    text = text.lstrip() if abilities else text
    bulleted = abilities and text.startswith(BULLET)
    entries = kind in _LISTS and text.lstrip().startswith(BULLET)
    has_capitals = text != text.lower()
    start = 0
    for found in (_BULLET_START if bulleted else _ANY_START).finditer(masked(text)):
        name = text[slice(*found.span("name"))]
        if not bulleted and not found["gap"]:
            mid_sentence = has_capitals and name[0].islower()
            if mid_sentence or (kind in ("attributes", "skills") and re.match(r"\s?1?d[0-9]", text[found.end() :])):
                continue
            if entries and (found[0].startswith(BULLET) or text[found.start() - 1] != "\n"):
                continue
            if found.start() == 0 and not abilities:
                continue
        if found["gap"] and not text[: found.start()].strip():
            continue
        yield Section(kind, label, text[start : found.start()])
        kind = "other" if found["gap"] or not abilities else "ability" if name else "abilities"
        label, start, entries = one_line(name), found.end(), False
    yield Section(kind, label, text[start:])

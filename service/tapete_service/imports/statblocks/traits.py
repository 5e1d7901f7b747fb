"""Lists of attributes and skills."""

import re

from tapete_engine.base.names import fold
from tapete_engine.model.savage.traits import ATTRIBUTES, SKILLS, trait_name
from tapete_service.imports.draft import Draft
from tapete_service.imports.statblocks.words import ATTRIBUTE, DIE
from tapete_service.imports.text import masked, one_line, plain, split, trimmed

_DIE = re.compile(rf"{DIE}(?P<remark>\s?\(_*\))?")
_SEPARATOR = re.compile(r"[,;•|]|\.\s")
_AND = re.compile(r"(?:and|y|e|&) ")
_SKILL_NAME = re.compile(r"[^\W\d][^:]{0,59}")
_LINKED = re.compile(r"(.+?) ?\(([a-z]+)\)")
_DIE_FIRST = re.compile(r"(1?d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,2})?) (\S.*?)(?= 1?d[0-9]|$)", re.IGNORECASE)
_NOTHING = re.compile(r"[-\s]*|none|ningun[ao]s?|nada|n/a")


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(plain(trimmed(text))))


def _is_a_listed_skill(name: str) -> bool:
    return bool(fold(name)) and trait_name(name) in SKILLS


def _name_first(item: str) -> str:
    """`d6 Fighting` gives `Fighting d6`. An item that also ends with a die has a stray one in front."""
    dice = list(_DIE.finditer(masked(item)))
    return _DIE_FIRST.sub(r"\2 \1,", item) if dice and not dice[0].start() and dice[-1].end() < len(item) else item


def read_traits(label: str, text: str, draft: Draft, *, attributes: bool) -> None:
    """A die ends each item, so a comma that is missing or misplaced does no harm."""
    text = one_line(text)
    if _DIE.match(plain(trimmed(text))):
        text = ", ".join(map(_name_first, split(text, _SEPARATOR)))
    start = 0
    for die in _DIE.finditer(masked(text)):
        *unread, name = list(split(text[start : die.start()], _SEPARATOR)) or [""]
        start = die.end()
        for item in unread:
            draft.not_understood(label, item)
        if joined := _AND.match(plain(name)):
            name = name[joined.end() :]
        written = f"{name} {text[die.start() : start]}"
        attribute = ATTRIBUTE.fullmatch(plain(name))
        if (linked := _LINKED.fullmatch(plain(name))) and (its := ATTRIBUTE.fullmatch(linked[2])):
            name = name[: linked.end(1)]
        else:
            its = None
        # Skills with no label of their own, or in the next column of a table, come among the attributes.
        if not attribute and (not _SKILL_NAME.fullmatch(name) or (attributes and not _is_a_listed_skill(name))):
            draft.not_understood(label, written)
            continue
        plus = int((die["plus"] or "0").replace(" ", ""))
        trait = draft.add_trait((attribute and attribute.lastgroup) or name, int(die["sides"]), plus)
        if trait and its and trait not in (*SKILLS, *ATTRIBUTES):
            draft.fields.setdefault("skill_attributes", {})[trait] = its.lastgroup
        if die["remark"] and re.search("[0-9]", text[slice(*die.span("remark"))]):
            draft.not_understood(label, written)
        elif die["remark"]:
            draft.note(label, written)
    if not is_nothing(text[start:]):
        draft.not_understood(label, trimmed(text[start:]))

"""Languages and markups, and how a user's words stay words in each markup."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

Language = Literal["en", "es"]
Markup = Literal["plain", "markdown", "bbcode"]


class Style(NamedTuple):
    language: Language = "en"
    markup: Markup = "plain"
    brief: bool = False


class Safe(str):
    """Text that is already in its markup, and must not be escaped again."""

    __slots__ = ()


BOLD: dict[Markup, str] = {"plain": r"\1", "markdown": r"**\1**", "bbcode": r"[b]\1[/b]"}
# Markdown joins lines that do not end in two spaces.
LINE_BREAK: dict[Markup, str] = {"plain": "\n", "markdown": "  \n", "bbcode": "\n"}

# A line break or a change of writing direction would let a name forge a line of the referee's.
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=(]|:(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
# Forums share no escape for a bracket, so a look-alike stands in.
_BBCODE = str.maketrans("[]", "\uff3b\uff3d")


@lru_cache(maxsize=4096)
def _escaped(text: str, markup: Markup) -> Safe:
    line = _BREAKS.sub(" ", text).strip()
    if markup == "plain":
        return Safe(line)
    # The zero-width space keeps a name from notifying @everyone.
    line = line.replace("@", "@\u200b")
    if markup == "bbcode":
        return Safe(line.translate(_BBCODE))
    return Safe(_LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", line)))


def escape(text: str, markup: Markup) -> Safe:
    if isinstance(text, Safe):
        return text
    return _escaped(text, markup) if len(text) <= 200 else _escaped.__wrapped__(text, markup)

"""Matching text whatever its case and accents, while keeping it as it was written."""

import re
import unicodedata
from collections.abc import Iterator

from tapete_engine.base.phrase import Phrase

_OUTSIDE_ASCII = re.compile(r"[^\x00-\x7f]")
_BRACKETS = re.compile(r"\((?:[^()•]|\([^()•]{0,200}\)){0,600}+\)")
_DASHES = "−–—\u2010\u2011"
_SHOWN = 80
BULLET = "•"
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|\xad\n?|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufe0f\ufeff]"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


def tidied(text: str) -> str:
    """With one kind of line end and of space, and nothing invisible, as pasting from a page or a PDF brings."""
    return unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text))))


def plain(text: str) -> str:
    """In lower case with no accents, one character for one, so that a match's span holds in the original."""
    return _OUTSIDE_ASCII.sub(_plain_letter, text).lower()


def _plain_letter(found: re.Match[str]) -> str:
    return "-" if found[0] in _DASHES else unicodedata.normalize("NFD", found[0])[0]


def masked(text: str) -> str:
    """As `plain`, with the inside of brackets blanked, so that nothing matches there."""
    return _BRACKETS.sub(lambda found: f"({'_' * (len(found[0]) - 2)})", plain(text))


def one_line(text: str) -> str:
    """Text that is already so is given back as it is, so that a phrase stays one."""
    line = " ".join(text.split())
    return text if line == text else line


def trimmed(text: str) -> str:
    """On one line, without the punctuation that joined it to its neighbours."""
    return one_line(text.replace(BULLET, " ")).strip(" ,;:.|")


def split(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    """The parts between separators that are outside brackets."""
    start = 0
    for found in separator.finditer(masked(text)):
        if part := trimmed(text[start : found.start()]):
            yield part
        start = found.end()
    if part := trimmed(text[start:]):
        yield part


def quoted(value: object) -> str:
    text = one_line(value if isinstance(value, str) else str(value))
    return Phrase('"{text}"', text=f"{text[:_SHOWN]}…" if len(text) > _SHOWN else text)

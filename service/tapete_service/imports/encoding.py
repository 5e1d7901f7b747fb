"""Bytes to text, the same whichever way the file was saved."""

import codecs
import re
import unicodedata
from contextlib import suppress

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed

_BY_MARK = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8"),
)
_ARCHIVES = {
    b"%PDF": Phrase("a PDF"),
    b"PK\x03\x04": Phrase("a ZIP archive or an office document"),
    b"{\\rtf": Phrase("an RTF document"),
}
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|\xad\n?|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_READ_AS_1252 = re.compile("Ã[\xa0-\xbf\u2018\u201c]|â€")


def decoded(content: bytes) -> str:
    for signature, kind in _ARCHIVES.items():
        if content.startswith(signature):
            raise Malformed(
                "unreadable_file", Phrase("This is {kind}. Copy the text out of it, and send that.", kind=kind)
            )
    encoding = _encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        place = error.start + 1
        problem = Phrase(
            "Byte {place} is not valid {encoding}. Send text in UTF-8, UTF-16 or Windows-1252.",
            place=place,
            encoding=encoding,
        )
        raise Malformed("unreadable_file", problem) from None
    if _READ_AS_1252.search(text):
        with suppress(UnicodeError):
            text = text.encode("windows-1252").decode()
    return unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text))))


def _encoding_of(content: bytes) -> str:
    """Fixed rules, not statistics: a short Spanish text is too little to tell code pages apart by."""
    for marks, encoding in _BY_MARK:
        if content.startswith(marks):
            return encoding
    even, odd = content[0:2000:2].count(0), content[1:2000:2].count(0)
    if 4 * max(even, odd) > len(content[:2000]):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        content.decode()
    except UnicodeDecodeError:
        return "windows-1252"
    return "utf-8"

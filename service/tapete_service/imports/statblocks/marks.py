"""Whether a name says that its bearer is a Wild Card: in words, with a usual symbol, or with the book's own."""

import html
import re
import unicodedata
from itertools import islice

from tapete_engine.base.phrase import Phrase
from tapete_service.imports.draft import Draft
from tapete_service.imports.statblocks.words import ASTERISK, EXTRA, WILD_CARD
from tapete_service.imports.text import plain, quoted, trimmed

_WILD_CARDS = re.compile(r"\b(?:wild ?cards?|comodin(?:es)?)\b")
_EXPLAINS = re.compile(
    r"\b(?:symbol|icon|mark|marked|denote|indicate|mean|are|is|simbolo|icono|marca|marcad[oa]|senala|indica|son|es)[sn]?\b"
    r"|[=:]"
)
_SENTENCE_END = re.compile(r"[.!?]\s|\n\n|\n(?=[#•*-])")
_NEAR, _MENTIONS_READ = 120, 500
_PUNCTUATION_MARKS = "#†‡§¤^@"
_INITIAL = re.compile(r"[(\[][WCJ][)\]]")
_ASTERISK = re.compile(r"asteris|[(\"“«']\\?\*[)\"”»']|(?:^|\s)\\?\* ?=|\w \\?\*[ .,]")


def is_symbol(letter: str) -> bool:
    """A book's own font puts its mark among the private characters."""
    return letter in _PUNCTUATION_MARKS or letter == ASTERISK or unicodedata.category(letter) in ("So", "Co")


def declared_marks(text: str) -> frozenset[str]:
    """The symbols of a sentence such as `Those marked ☾ are Wild Cards`."""
    marks: set[str] = set()
    for found in islice(_WILD_CARDS.finditer(plain(text)), _MENTIONS_READ):
        before = _SENTENCE_END.split(text[max(0, found.start() - _NEAR) : found.start()])[-1]
        after = _SENTENCE_END.split(text[found.end() : found.end() + _NEAR])[0].partition("\nA")[0]
        sentence = re.sub(r"^[\s>]*#+ (?![=:])", "", f"{before} {after}")
        if _EXPLAINS.search(plain(sentence)) and not re.search(r"\bd[0-9]|\bnot?\b", plain(sentence)):
            marks.update(filter(is_symbol, html.unescape(re.sub(r"&#[0-9]{9}", "", sentence))))
            marks.update(ASTERISK if _ASTERISK.search(plain(sentence)) else "")
    return frozenset(marks)


def named(title: str, marks: frozenset[str], *, said_below: bool) -> Draft:
    wild_card = WILD_CARD.search(plain(title))
    if word := wild_card or EXTRA.search(plain(title)):
        title = f"{title[: word.start()]} {title[word.end() :]}"
    title = trimmed(title).strip(" -–—")
    symbols = "".join(dict.fromkeys(filter(is_symbol, title)))
    ends = re.escape(symbols or "#")
    name = re.sub(rf"^[{ends} ]+|[(\[][{ends}]+[)\]]|(?<![{ends} ])[{ends} ]+$", "", title)
    name = "".join(letter for letter in name if letter not in marks)
    worn = [symbol for symbol in symbols if title.count(symbol) > name.count(symbol)]
    draft = Draft(name)
    if wild_card or said_below or marks.intersection(worn):
        draft.fields["wild_card"] = True
    elif worn := worn or _INITIAL.findall(name):
        shown = quoted("".join(worn).replace(ASTERISK, "*"))
        draft.warn(Phrase("the name has the mark {mark}; if it means a Wild Card, set wild_card.", mark=shown))
    return draft

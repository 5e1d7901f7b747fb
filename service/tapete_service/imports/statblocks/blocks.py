"""Finds each stat block in a text, with its name and the prose that introduces it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_service.imports.draft import Draft
from tapete_service.imports.statblocks.markup import HEADING, without_markup
from tapete_service.imports.statblocks.reader import read_block
from tapete_service.imports.statblocks.words import ATTRIBUTE_WORDS, EXTRA, LABEL, SECTIONS, WILD_CARD
from tapete_service.imports.text import BULLET, plain, quoted, trimmed

MAX_TEXT = 1_000_000
_MAX_BLOCK = 20_000
_WIDEST_WRAP = 140

_PAIR = rf"(?:{'|'.join(ATTRIBUTE_WORDS.values())})\.?\s?:?\s?1?d[0-9]{{1,2}}(?:\s?\+\s?[0-9]+)?(?:\s?\(a\))?[\s,;|•]*"
_START = re.compile(
    rf"(?:• ?)?\b(?:{SECTIONS['attributes']})(?:\s?:?[\s•]*(?:{_PAIR})+|\s?:(?=[^:]{{0,40}}d[0-9]))"
    rf"|^(?:• ?)?(?:{_PAIR}){{4,}}",
    re.MULTILINE,
)
_LABEL_ALONE = re.compile(rf"(?:{LABEL}) ?:?")
_HAS_LABEL = re.compile(rf"\b(?:{LABEL})\s?:")
_NO_NAME = re.compile(r"(?:stats|statistics|stat block|traits|estadisticas|ficha|perfil|rasgos):?")
_NAME_LABEL = re.compile(r"(?:• ?)?(?:name|nombre) ?: ?")
_TITLE = re.compile(r"(?![•(+-])(?!.*\bd[0-9])[^:;]{0,70}[^:;,.!?…]")
_STRAY_MARK = re.compile(r"^[#†‡§]+ ?| ?[#†‡§]+$")


def read_stat_blocks(text: str, warnings: list[str]) -> Iterator[Draft]:
    if len(text) > MAX_TEXT:
        raise Malformed("unreadable_file", Phrase("A text has at most {most:,} characters; split it.", most=MAX_TEXT))
    text = "\n".join(map(_with_true_heading, without_markup(text).split("\n")))
    starts = [found.start() for found in _START.finditer(plain(text))]
    if not starts:
        return
    layout = _Layout(text)
    _, heading = layout.divide(text[: starts[0]], warnings, first=True)
    for start, end in pairwise([*starts, len(text)]):
        draft = _introduced(heading)
        body, heading = layout.divide(text[start:end], warnings, last=end == len(text))
        if len(body) > _MAX_BLOCK:
            rest = quoted(body[_MAX_BLOCK:])
            draft.warn(Phrase("the text from {rest} on was skipped, as the stat block is too long.", rest=rest))
        read_block(body[:_MAX_BLOCK], draft)
        yield draft


def _with_true_heading(line: str) -> str:
    """A section's label is no heading, however it is set, and `Name:` is one."""
    bare = line.removeprefix(HEADING).strip()
    words = plain(bare[:100])
    if _LABEL_ALONE.fullmatch(words) and (bare != line or bare[0].isupper()):
        return f"{bare.rstrip(' :')}:"
    if _NO_NAME.fullmatch(words):
        return ""
    if named := _NAME_LABEL.match(words):
        return HEADING + bare[named.end() :]
    return bare if _HAS_LABEL.match(words) else line


class _Layout:
    """Tells a name from the lines around it. In plain text it is a short line that no sentence runs through."""

    def __init__(self, text: str) -> None:
        self.width = max(map(len, text.split("\n")))
        self.has_capitals = text != text.lower()

    def divide(
        self, stretch: str, warnings: list[str], *, first: bool = False, last: bool = False
    ) -> tuple[str, list[str]]:
        """Splits what lies between two `Attributes` into the end of one block and the opening of the next."""
        lines = stretch.rstrip().split("\n")
        titles = [index for index, line in enumerate(lines) if line.startswith(HEADING)]
        if not titles:
            titles = self._plain_titles(lines, first=first, last=last)
        opening = len(lines) if last else titles.pop() if titles else 0 if first else len(lines)
        edges = [*titles, opening]
        if first and edges[0]:
            edges.insert(0, 0)
        for start, end in pairwise(edges):
            skipped = " ".join(lines[start:end]).replace(HEADING, "")
            if skipped.strip():
                warnings.append(
                    Phrase("The text {skipped} has no attributes, and was skipped.", skipped=quoted(skipped))
                )
        named = opening < len(lines) and (lines[opening].startswith(HEADING) or self._is_title(lines[opening]))
        return "\n".join(lines[: edges[0]]), lines[opening:] if named else ["", *lines[opening:]]

    def _plain_titles(self, lines: list[str], *, first: bool, last: bool) -> list[int]:
        alone = [index for index in range(not first, len(lines)) if self._stands_alone(lines, index)]
        spaced = [i for i in alone if i == 0 or (not lines[i - 1] and not lines[max(0, i - 2)].endswith((",", ":")))]
        labelled = [index for index, line in enumerate(lines) if _HAS_LABEL.search(plain(line))]
        after = labelled[-1] if labelled and not first else -1
        if last or (spaced and spaced[-1] > after):
            return spaced
        # With no blank line between blocks, the name follows a finished line, or else comes just before the block.
        for index in alone:
            if index > after and not self._runs_on(lines[index - 1], lines[index]):
                return [*spaced, index]
        end = len(lines) - 1
        return [*spaced, end] if end in alone and end > after and not lines[end - 1].endswith((",", ":")) else spaced

    def _is_title(self, line: str) -> bool:
        if not _TITLE.fullmatch(line) or line.count(" ") > 9 or (self.has_capitals and line[0].islower()):
            return False
        return line.count("(") == line.count(")") and bool(trimmed(WILD_CARD.sub("", plain(line))))

    def _stands_alone(self, lines: list[str], index: int) -> bool:
        following = lines[index + 1] if index + 1 < len(lines) else ""
        return self._is_title(lines[index]) and not self._runs_on(lines[index], following)

    def _runs_on(self, line: str, following: str) -> bool:
        if not line or not following or following.startswith(BULLET):
            return False
        if line.endswith((",", ":")) or (self.has_capitals and following[0].islower()):
            return True
        full = len(line) + 1 + len(following.partition(" ")[0]) > 0.85 * self.width
        return full and self.width <= _WIDEST_WRAP and not line.endswith(".")


def _introduced(lines: list[str]) -> Draft:
    """The first line is the name, or empty."""
    title, *prose = lines
    title = title.removeprefix(HEADING)
    wild_card = WILD_CARD.search(plain(title))
    if mark := wild_card or EXTRA.search(plain(title)):
        title = f"{title[: mark.start()]} {title[mark.end() :]}"
    stray = _STRAY_MARK.search(title := trimmed(title).strip(" -–—"))
    draft = Draft(_STRAY_MARK.sub("", title))
    said = [line for line in prose if WILD_CARD.fullmatch(plain(trimmed(line)))]
    if wild_card or said:
        draft.fields["wild_card"] = True
    elif stray:
        shown = quoted(stray[0])
        draft.warn(Phrase("the name has the mark {mark}; if it means a Wild Card, set wild_card.", mark=shown))
    draft.description = " ".join(line for line in prose if line not in said[:1])
    return draft

"""Finds each stat block in a text, with its name and the prose that introduces it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_service.imports.draft import Draft
from tapete_service.imports.statblocks.marks import declared_marks, named
from tapete_service.imports.statblocks.markup import without_markup
from tapete_service.imports.statblocks.pages import spelled_out, without_page_marks
from tapete_service.imports.statblocks.reader import read_block
from tapete_service.imports.statblocks.words import ATTRIBUTE_WORDS, HEADING, LABEL, SAYS_WILD_CARD, SECTIONS, WILD_CARD
from tapete_service.imports.text import BULLET, plain, quoted, trimmed

MAX_TEXT = 1_000_000
_MAX_BLOCK = 20_000
_WIDEST_WRAP = 140

_ATTRIBUTE = f"(?:{'|'.join(ATTRIBUTE_WORDS.values())})"
_PAIR = rf"{_ATTRIBUTE}\.?\s?[:|=]?\s?1?d[0-9]{{1,2}}(?:\s?\+\s?[0-9]+)?(?:\s?\(a\))?[\s,;|•]*"
_START = re.compile(
    rf"(?:• ?)?\b(?:{SECTIONS['attributes']})(?:\s?:?[\s•]*(?:{_PAIR})+"
    rf"|\s?:(?=[^:]{{0,40}}d[0-9]|[\s•]{{0,9}}{_ATTRIBUTE}\b))"
    rf"|^(?:• ?)?(?:{_PAIR}){{4,}}",
    re.MULTILINE,
)
_LABEL_ALONE = re.compile(rf"(?:{LABEL}) ?:?")
_HAS_LABEL = re.compile(rf"\b(?:{LABEL})\s?:")
_NO_NAME = re.compile(
    r"(?:(?:derived |secondary |combat |core )?(?:stats|statistics|traits|values)|derived(?: attributes)?|stat block"
    r"|(?:estadisticas|rasgos|valores)(?: derivad[oa]s| de combate)?|(?:atributos )?derivad[oa]s|ficha|perfil):?"
)
_PART_OF_A_SHEET = re.compile(
    r"background|history|biography|appearance|personality|concept|tactics|combat|attacks|armou?r|inventory|spells|money"
    r"|trasfondo|historia|apariencia|personalidad|concepto|tacticas|combate|ataques|armadura|inventario|hechizos|dinero"
)
_TWO_LISTS = re.compile(r"(?:edges|hindrances|(?:des)?ventajas) (?:and|&|y) (?:edges|hindrances|(?:des)?ventajas):?")
_LISTS = "|".join(SECTIONS[kind] for kind in ("skills", "edges", "gear", "abilities", "powers"))
_FIGURES = "|".join(SECTIONS[kind] for kind in ("pace", "parry", "toughness", "power_points", "bennies"))
_STATS = re.compile(
    rf"(?:• ?)?(?:(?:{_LISTS}) ?:|(?:{_FIGURES}) ?:? ?[0-9]"
    r"|(?:size|tamano|charisma|carisma): ?[+-]?[0-9])"
)
_UNKNOWN_SHORTHAND = re.compile(r"(?:[A-Za-z]{1,5}[.:]? ?[0-9]{1,3}(?: ?\([0-9]{1,3}\))?[ ,;|/]{0,3}){2,12}")
_SAME_NAME = 5
_NAME_LABEL = re.compile(r"(?:• ?)?(?:name|nombre) ?: ?")
_TITLE = re.compile(r"(?![•(+-])(?!.*\bd[0-9])[^:;]{0,70}[^:;,.!?…]")


def read_stat_blocks(text: str, warnings: list[str]) -> Iterator[Draft]:
    if len(text) > MAX_TEXT:
        raise Malformed("unreadable_file", Phrase("A text has at most {most:,} characters; split it.", most=MAX_TEXT))
    marks = declared_marks(text)
    lines = [_with_true_heading(spelled_out(line)) for line in without_markup(text).split("\n")]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(without_page_marks(lines, _Layout(text).is_title))).strip()
    starts = [found.start() for found in _START.finditer(plain(text))]
    if not starts:
        return
    layout = _Layout(text)
    _, heading = layout.divide(text[: starts[0]], warnings, first=True)
    names: Counter[str] = Counter()
    for start, end in pairwise([*starts, len(text)]):
        draft, above = _introduced(heading, marks)
        layout.stats_above = bool(above)
        names[draft.name] += 1
        if draft.name and names[draft.name] == _SAME_NAME:
            warnings.append(Phrase("Several characters are called {name}; check their names.", name=quoted(draft.name)))
        body, heading = layout.divide(text[start:end], warnings, last=end == len(text))
        if len(body) > _MAX_BLOCK:
            rest = quoted(body[_MAX_BLOCK:])
            draft.warn(Phrase("the text from {rest} on was skipped, as the stat block is too long.", rest=rest))
        read_block(body[:_MAX_BLOCK], draft, above)
        yield draft


def _with_true_heading(line: str) -> str:
    """A section's label is no heading, however it is set, and `Name:` is one."""
    bare = line.removeprefix(HEADING).strip()
    words = plain(bare[:100])
    if _LABEL_ALONE.fullmatch(words) and (bare != line or bare[0].isupper()):
        return f"{bare.rstrip(' :')}:"
    if bare != line and _PART_OF_A_SHEET.fullmatch(words):
        return f"{'Gear' if words.startswith('inventar') or words == 'inventory' else bare}:"
    if _TWO_LISTS.fullmatch(words):
        return "Edges:"
    if _NO_NAME.fullmatch(words):
        return ""
    if label := _NAME_LABEL.match(words):
        return HEADING + bare[label.end() :]
    return bare if _HAS_LABEL.match(words) else line


class _Layout:
    """Tells a name from the lines around it. In plain text it is a short line that no sentence runs through."""

    def __init__(self, text: str) -> None:
        self.width = max(map(len, text.split("\n")))
        self.has_capitals = text != text.lower()
        self.stats_above = False
        """The last block had numbers between its name and its attributes, so the next may too."""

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
        has_name = opening < len(lines) and (lines[opening].startswith(HEADING) or self.is_title(lines[opening]))
        return "\n".join(lines[: edges[0]]), lines[opening:] if has_name else ["", *lines[opening:]]

    def _plain_titles(self, lines: list[str], *, first: bool, last: bool) -> list[int]:
        alone = [index for index in range(not first, len(lines)) if self._stands_alone(lines, index)]
        spaced = [i for i in alone if i == 0 or (not lines[i - 1] and not lines[max(0, i - 2)].endswith((",", ":")))]
        labelled = [index for index, line in enumerate(lines) if _HAS_LABEL.search(plain(line))]
        after = labelled[-1] if labelled and not first else -1
        if last or (spaced and spaced[-1] > after):
            return spaced
        if self.stats_above and alone and not spaced:
            return alone[-1:]
        # With no blank line between blocks, the name follows a finished line, or else comes just before the block.
        for index in alone:
            if index > after and not self._runs_on(lines[index - 1], lines[index]):
                return [*spaced, index]
        end = len(lines) - 1
        return [*spaced, end] if end in alone and end > after and not lines[end - 1].endswith((",", ":")) else spaced

    def is_title(self, line: str) -> bool:
        if not _TITLE.fullmatch(line) or line.count(" ") > 9 or (self.has_capitals and line[0].islower()):
            return False
        return line.count("(") == line.count(")") and bool(trimmed(WILD_CARD.sub("", plain(line))))

    def _stands_alone(self, lines: list[str], index: int) -> bool:
        following = lines[index + 1] if index + 1 < len(lines) else ""
        return self.is_title(lines[index]) and not self._runs_on(lines[index], following)

    def _runs_on(self, line: str, following: str) -> bool:
        if not line or not following or following.startswith(BULLET):
            return False
        if line.endswith((",", ":")) or (self.has_capitals and following[0].islower()):
            return True
        full = len(line) + 1 + len(following.partition(" ")[0]) > 0.85 * self.width
        return full and self.width <= _WIDEST_WRAP and not line.endswith(".")


def _introduced(lines: list[str], marks: frozenset[str]) -> tuple[Draft, str]:
    """The first line is the name, or empty. Also gives the numbers and lists that stand above the attributes."""
    title, *prose = lines
    said = [line for line in prose if SAYS_WILD_CARD.fullmatch(plain(trimmed(line))) or line in marks]
    draft = named(title.removeprefix(HEADING), marks, said_below=bool(said))
    prose = [line for line in prose if line not in said[:1]]
    first = next((index for index, line in enumerate(prose) if _STATS.match(plain(line))), len(prose))
    draft.description = " ".join(prose[:first])
    for line in filter(_UNKNOWN_SHORTHAND.fullmatch, prose[:first]):
        draft.warn(Phrase("the line {line} was not understood, and is kept in the notes.", line=quoted(line)))
    return draft, "\n".join(prose[first:])[:_MAX_BLOCK]

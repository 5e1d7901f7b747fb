"""Takes out what a page's layout leaves between and inside stat blocks, and spells out shorthand."""

import re
from collections import Counter
from collections.abc import Callable

from tapete_service.imports.statblocks.words import HEADING
from tapete_service.imports.text import plain

_PAGE = r"(?:(?:new ?|next ?|salto de )?(?:page|pagina|pag|pg|column|columna) ?(?:break)?|break)"
_FOLIO = r"[0-9]{1,4}(?: ?(?:of|de|/) ?[0-9]{1,4})?"
_PAGE_BREAK = re.compile(
    rf"[\W_]{{1,80}}(?:{_PAGE}\.? ?(?:{_FOLIO})?|{_FOLIO})(?:[^\w.,;)]|_){{1,80}}"
    rf"|(?:{_PAGE}|p)\.? ?{_FOLIO}|[\W_]{{3,200}}"
)
_FRAMED = re.compile(r"[=~#%<>/\\@+*-]{2,80} ?(\w[^\n]{0,70}?) ?[=~#%<>/\\@+*-]{2,80}")
_NUMBERS = re.compile(r"^[0-9]{1,4} | [0-9]{1,4}$")
_OFTEN = 3

_SHORT = {
    "Toughness": "toughness|tough|tou|tgh|tg|tn|t|dureza|dur|resistencia|res",
    "Parry": "parry|parada|pry|par|pr",
    "Pace": "pace|paso|pac|pas|pc|mov|mv",
    "Power Points": "pps?",
    "Size": "size|sz",
}
_VALUE = r"(?P<value>[+-]?[0-9]{1,3}(?: ?\(\+?[0-9]{1,3}\))?)"
_NAMES = "|".join(f"(?P<_{place}>{words})" for place, words in enumerate(_SHORT.values()))
_SHORT_PAIR = re.compile(rf"(?:{_NAMES})\.?:? ?{_VALUE}(?!\w)[ ,;|/•·]*", re.IGNORECASE)
_SURE_ALONE = re.compile(rf"(?i)(?:tgh?|tough|dur|pr|pry)\.?:? ?{_VALUE}")
_IN_FULL = re.compile(r"(?i)toughness|dureza|resistencia|parry|parada|pace|paso")


def without_page_marks(lines: list[str], is_title: Callable[[str], bool]) -> list[str]:
    """A word in a frame, such as `== Ork ==`, is a heading if it comes once, and a separator if it comes again."""
    frames = [_FRAMED.fullmatch(line) for line in lines]
    framed = Counter(found[1] for found in frames if found)
    kept = [
        HEADING + frame[1] if frame else line
        for line, frame in zip(lines, frames, strict=True)
        if not (frame and framed[frame[1]] > 1) and not _is_page_break(line)
    ]
    return _without_running_titles(kept, is_title)


def _is_page_break(line: str) -> bool:
    return len(line) <= 200 and not line.startswith("(") and bool(_PAGE_BREAK.fullmatch(plain(line)))


def _without_running_titles(lines: list[str], is_title: Callable[[str], bool]) -> list[str]:
    """A page's number, and a book's title that keeps coming just before a name."""
    filled = [index for index, line in enumerate(lines) if line]
    alone = [
        (index, lines[following])
        for before, index, following in zip([-2, *filled], filled, filled[1:], strict=False)
        if index - before > 1 and (before < 0 or not lines[before].endswith((":", ",")))
    ]
    before_a_name = [index for index, following in alone if is_title(lines[index]) and is_title(following)]
    seen = Counter(_NUMBERS.sub("", lines[index]) for index in before_a_name if not lines[index].startswith(HEADING))
    names_after: dict[str, set[str]] = {}
    for index, following in alone:
        names_after.setdefault(_NUMBERS.sub("", lines[index]), set()).add(following)
    running = {line for line, times in seen.items() if times >= _OFTEN and len(names_after[line]) >= _OFTEN}
    dropped = {index for index, _ in alone if lines[index].isdecimal() or _NUMBERS.sub("", lines[index]) in running}
    return [line for index, line in enumerate(lines) if index not in dropped]


def spelled_out(line: str) -> str:
    """`TG 10(1) PR 5` gives `Toughness: 10(1); Parry: 5`. In a longer line, one alone may be anything."""
    for first in _SHORT_PAIR.finditer(line):
        if first.start() and line[first.start() - 1].isalnum():
            continue
        pairs = [first]
        while following := _SHORT_PAIR.match(line, pairs[-1].end()):
            pairs.append(following)
        if len(pairs) > 1 or _SURE_ALONE.fullmatch(line):
            if all(_IN_FULL.match(pair[0]) for pair in pairs):
                return line
            spelt = "; ".join(
                f"{name}: {pair['value']}" for pair in pairs for place, name in enumerate(_SHORT) if pair[f"_{place}"]
            )
            return "\n".join(filter(None, (line[: first.start()].strip(), spelt, line[pairs[-1].end() :])))
    return line

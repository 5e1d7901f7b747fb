"""Turns a table's rows into the labelled lines of an ordinary stat block."""

import re
from collections.abc import Iterator
from itertools import groupby

from tapete_service.imports.statblocks.words import ATTRIBUTE, HEADING, LABEL
from tapete_service.imports.text import BULLET, plain

_RULE = re.compile(r"[ :|-]*+")
_VALUE = re.compile(r"(?:1?[dD]|[+-])?[0-9].{0,12}")
_DIE = re.compile(r"1?[dD][0-9].{0,12}")
_BONUS = re.compile(r"[+-] ?[0-9]{1,2}")
_EMPTY = re.compile(r"[-–— ]*")
_LABEL = re.compile(rf"(?:{LABEL}) ?:?")
_LISTS = {
    "Attributes": "attributes?|atributos?",
    "Skills": "skills?|habilidad(?:es)?",
    "Edges": "edges?|hindrances?|(?:des)?ventajas?",
    "Gear": "weapons?|armas?|items?|objetos?|gear|equipo",
    "Powers": "powers?|poder(?:es)?",
    "Special Abilities": "(?:special )?abilit(?:y|ies)|capacidad(?:es)?",
}
_COLUMN = re.compile(
    r"die|dice|dados?|values?|valor|rating|level|nivel|score|total|effects?|efectos?|notes?|notas?|descrip\w+|details?"
    r"|damage|dmg|dano|range|alcance|distancia|qty|quantity|cantidad|type|tipo|cost|coste|pp|severity"
)
_DAMAGE = re.compile("damage|dmg|dano")
_QUANTITY = re.compile("qty|quantity|cantidad")
_Row = list[str]


def without_tables(lines: list[str]) -> list[str]:
    flat: list[str] = []
    for is_table, group in groupby(lines, lambda line: line.startswith("|")):
        if not is_table:
            flat += group
        elif rows := [_cells(line) for line in group if not _RULE.fullmatch(line)]:
            above = next((line for line in reversed(flat[-3:]) if line), "").removeprefix(HEADING)
            flat += _lines_of(rows, labelled=bool(_LABEL.fullmatch(plain(above))))
    return flat


def _cells(line: str) -> _Row:
    return [cell.strip().rstrip(":") for cell in line[1:].removesuffix("|").split("|")]


def _lines_of(rows: list[_Row], *, labelled: bool) -> Iterator[str]:
    header, *body = rows
    words = [plain(cell) for cell in header]
    if sum(bool(ATTRIBUTE.fullmatch(word)) for word in words) > 3 and words[0] in ("", "name", "nombre", "creature"):
        for row in body:
            yield from ("", HEADING + row[0], *_one_creature(header[1:], row[1:]))
    elif any(map(_COLUMN.fullmatch, words[1:])):
        title = next((name for name, pattern in _LISTS.items() if re.fullmatch(pattern, words[0])), "")
        title = title or ("Gear" if any(map(_DAMAGE.fullmatch, words)) else "")
        if title and not labelled:
            yield f"{title}:"
        yield from (_entry(title, header, row) for row in body)
    else:
        yield from _unheaded(rows)


def _one_creature(header: _Row, row: _Row) -> Iterator[str]:
    pairs = [(name, value) for name, value in zip(header, row, strict=False) if not _EMPTY.fullmatch(value)]
    attributes = [pair for pair in pairs if ATTRIBUTE.fullmatch(plain(pair[0]))]
    skills = [pair for pair in pairs if pair not in attributes and _DIE.fullmatch(pair[1])]
    yield f"Attributes: {', '.join(map(' '.join, attributes))}"
    yield f"Skills: {', '.join(map(' '.join, skills))}"
    yield from (": ".join(pair) for pair in pairs if pair not in attributes and pair not in skills)


def _entry(title: str, header: _Row, row: _Row) -> str:
    name, *cells = row
    said = [(column, cell) for column, cell in zip(header[1:], cells, strict=False) if not _EMPTY.fullmatch(cell)]
    if title == "Gear" or any(_DAMAGE.fullmatch(plain(column)) for column in header):
        times = "".join(f" x{cell}" for column, cell in said if _QUANTITY.fullmatch(plain(column)))
        parts = (
            cell if plain(column).startswith("not") else f"{column} {cell}"
            for column, cell in said
            if not _QUANTITY.fullmatch(plain(column))
        )
        return f"{BULLET} {name}{times} ({', '.join(parts)})".removesuffix(" ()")
    if title in ("Edges", "Powers", "Special Abilities"):
        return f"{BULLET} {name}: {', '.join(cell for _, cell in said)}".rstrip(": ")
    return _row([name, *(cell for _, cell in said)])


def _unheaded(rows: list[_Row]) -> Iterator[str]:
    """A row of values under a row of names becomes `Agility: d6, Smarts: d8`."""
    rows = rows[::-1]
    while rows:
        row = rows.pop()
        if rows and len(rows[-1]) == len(row) and all(map(_VALUE.fullmatch, rows[-1])):
            yield ", ".join(f"{name}: {value}" for name, value in zip(row, rows.pop(), strict=True))
        else:
            yield _row(row)


def _row(row: _Row) -> str:
    name, *cells = [cell for cell in row if cell] or [""]
    dice = [cell for cell in cells if _DIE.fullmatch(cell)]
    if len(cells) > 1 and len(cells) % 2 and all(map(_VALUE.fullmatch, cells[::2])) and not _BONUS.match(cells[1]):
        return ", ".join(f"{one}: {value}" for one, value in zip([name, *cells[1::2]], cells[::2], strict=True))
    if len(dice) == 1 and len(cells) > 1:
        # The other cells of a skill's row: its attribute, its bonus, a remark.
        bonus = next(filter(_BONUS.fullmatch, cells), "")
        rest = [cell for cell in cells if cell not in (*dice, bonus) and not ATTRIBUTE.fullmatch(plain(cell))]
        return f"{name}: {dice[0]}{bonus} ({', '.join(rest)})".removesuffix(" ()")
    return f"{name}: {', '.join(cells)}" if cells else name

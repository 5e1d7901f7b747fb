"""A map as SVG: the board with its coordinates, and under it a key to the pieces."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import cycle, groupby
from typing import NamedTuple

from tapete_engine.geometry.squares import column_name
from tapete_engine.model.either import Encounter
from tapete_engine.model.map import BattleMap
from tapete_engine.referee.reader import Reader
from tapete_service.text import Language, Style
from tapete_service.text.figures import Figure, figures_on
from tapete_service.text.map_grid import side_name
from tapete_service.text.words import Words

_SQUARE, _MARGIN, _TOP, _LINE, _COLUMN = 40, 34, 64, 28, 340
_LETTERS_IN_A_COLUMN, _LETTER = 40, 10
_PAPER, _GROUND, _INK, _FAINT, _GOLD, _HARM = "#fbf8f1", "#efe8d6", "#26231e", "#6d665a", "#f2b705", "#a3121b"
# They stay apart for the colour-blind, and white reads on each.
_SIDE_COLOURS = ("#0b63a8", "#b8500a", "#0a7a5c", "#8e3f86", "#6b5b12", "#3d4a9e")
_TERRAIN = {"rough": "url(#rough)", "cover": "#a9bd8b", "wall": "#45413a"}
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_PATTERNS = (
    '<defs><pattern id="rough" width="10" height="10" patternUnits="userSpaceOnUse">'
    '<path d="M0 10L10 0M-1 1L1-1M9 11L11 9" stroke="#a8834d" stroke-width="1.5"/></pattern></defs>'
)


class Picture(NamedTuple):
    svg: str
    width: int
    height: int


def map_picture(reader: Reader, language: Language, encounter: Encounter, battle_map: BattleMap) -> Picture:
    """The encounter and its map are already as the reader may see them."""
    w = Words(reader, Style(language))
    figures = figures_on(w, encounter, battle_map)
    sides = dict.fromkeys(one.side for one in figures if one.side)
    colours: dict[str | None, str] = dict([(None, _FAINT), *zip(sides, cycle(_SIDE_COLOURS))])
    width = max(battle_map.width * _SQUARE, _COLUMN) + 2 * _MARGIN
    key, height = _key(w, battle_map, figures, colours, width)
    title = w.say(
        "picture.title" if encounter.round else "picture.untimed", round=encounter.round, name=w.aside(encounter.name)
    )
    layered = sorted(figures, key=lambda one: (not one.fallen, not one.hidden))
    parts = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' lang="{language}" role="img" font-family="Roboto, system-ui, sans-serif" font-weight="500">',
        f"<title>{_escaped(title)}</title>{_PATTERNS}",
        _rectangle(0, 0, width, height, _PAPER),
        _text(_MARGIN, 28, _cut(title, (width - _MARGIN) // _LETTER), 18, anchor="start"),
        f'<g transform="translate({_MARGIN} {_TOP})">',
        *_board(battle_map),
        *(_token(w, one, colours[one.side]) for one in layered),
        "</g>",
        *key,
        "</svg>",
    )
    return Picture("".join(parts), width, height)


def _escaped(text: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", text))


def _cut(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def _text(x: float, y: float, text: str, size: float, fill: str = _INK, anchor: str = "middle") -> str:
    """`y` is the middle of the line."""
    place = f'x="{x:g}" y="{y + size * 0.35:g}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size:g}" fill="{fill}">{_escaped(text)}</text>'


def _rectangle(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}" {more}/>'


def _board(battle_map: BattleMap) -> Iterator[str]:
    width, height = battle_map.width * _SQUARE, battle_map.height * _SQUARE
    yield _rectangle(0, 0, width, height, _GROUND)
    ground = battle_map.ground
    for kind, layer in (("cover", ground.cover), ("rough", ground.rough), ("wall", ground.walls)):
        if outline := "".join(_runs(layer, ground.width)):
            yield f'<path d="{outline}" fill="{_TERRAIN[kind]}"/>'
    lines = [f"M{x} 0v{height}" for x in range(0, width + 1, _SQUARE)]
    lines += (f"M0 {y}h{width}" for y in range(0, height + 1, _SQUARE))
    yield f'<path d="{"".join(lines)}" stroke="{_INK}" stroke-opacity=".2"/>'
    for x, y in dict.fromkeys(one.point for one in battle_map.terrain if one.cover):
        yield _text(x * _SQUARE + 2, y * _SQUARE + 8, f"−{ground.cover[y * ground.width + x]}", 11, anchor="start")
    for x in range(battle_map.width):
        yield from (_text((x + 0.5) * _SQUARE, y, column_name(x), 13, _FAINT) for y in (-12, height + 13))
    for y in range(battle_map.height):
        yield from (_text(x, (y + 0.5) * _SQUARE, str(y + 1), 13, _FAINT) for x in (-16, width + 16))


def _runs(layer: bytearray, width: int) -> Iterator[str]:
    """Each square is painted once, however many rectangles overlap on it."""
    for y, start in enumerate(range(0, len(layer), width)):
        for run in re.finditer(rb"[^\0]+", layer[start : start + width]):
            length = len(run[0]) * _SQUARE
            yield f"M{run.start() * _SQUARE} {y * _SQUARE}h{length}v{_SQUARE}h-{length}z"


def _token(w: Words, it: Figure, colour: str) -> str:
    """A gold ring has the turn, a dashed one is hidden, and the fallen are faded and struck through."""
    side = it.box.size * _SQUARE
    corner = 7 if it.is_vehicle else side / 2
    ring = f'stroke="{_GOLD}" stroke-width="3.5"' if it.acting and not it.fallen else 'stroke="#fff" stroke-width="1.5"'
    if it.hidden:
        ring = f'stroke="{_INK}" stroke-width="2" stroke-dasharray="4 3"'
    parts = [
        f"<title>{_escaped(w.name(it.id) + w.aside(it.square, it.state))}</title>",
        _rectangle(3, 3, side - 6, side - 6, colour, f'rx="{corner:g}" {ring}'),
        _text(side / 2, side / 2, it.mark, (16 if len(it.mark) < 3 else 13) * it.box.size**0.5, "#fff"),
    ]
    if it.fallen:
        parts.append(f'<path d="M6 {side - 6}L{side - 6} 6" stroke="{_INK}" stroke-width="2.5"/>')
    else:
        parts += [_badge(side - 7, 7, it.harm, _HARM, "#fff")] if it.harm else []
        parts += [_badge(7, side - 7, "!", _GOLD, _INK)] if it.troubled else []
    opacity = 0.45 if it.fallen else 0.7 if it.hidden else 1
    place = f"translate({it.box.x * _SQUARE} {it.box.y * _SQUARE})"
    return f'<g transform="{place}" opacity="{opacity}">{"".join(parts)}</g>'


def _badge(x: float, y: float, text: str, fill: str, ink: str) -> str:
    width = 8 + 6 * len(text)
    return _rectangle(x - width / 2, y - 7, width, 14, fill, 'rx="7" stroke="#fff"') + _text(x, y, text, 10, ink)


def _key(
    w: Words, battle_map: BattleMap, figures: Sequence[Figure], colours: dict[str | None, str], width: int
) -> tuple[list[str], int]:
    """Its parts, and where it ends. An entry that is too long for a column has a line to itself."""
    columns = (width - 2 * _MARGIN) // _COLUMN
    parts, y = [], _TOP + battle_map.height * _SQUARE + _LINE + 18
    kinds = dict.fromkeys(one.kind for one in battle_map.terrain)
    for place, kind in enumerate(kinds):
        x = _MARGIN + 115 * place
        parts.append(_rectangle(x, y - 8, 16, 16, _TERRAIN[kind], f'stroke="{_FAINT}"'))
        parts.append(_text(x + 22, y, w.say(f"picture.{kind}"), 13, _FAINT, "start"))
    y += _LINE * bool(kinds)
    for side, some in groupby(figures, lambda one: one.side):
        parts.append(_text(_MARGIN, y + 4, _cut(side_name(w, side), _LETTERS_IN_A_COLUMN), 15, colours[side], "start"))
        column = columns
        for one in some:
            words = w.join((_cut(w.name(one.id), 24), one.square, one.state), " · ")
            is_long = len(words) > _LETTERS_IN_A_COLUMN
            if column >= columns or is_long:
                column, y = 0, y + _LINE
            x = _MARGIN + column * _COLUMN
            parts += (
                _rectangle(x, y - 11, 34, 22, colours[side], f'rx="11" opacity="{0.45 if one.fallen else 1}"'),
                _text(x + 17, y, one.mark, 12, "#fff"),
                _text(x + 42, y, _cut(words, columns * _LETTERS_IN_A_COLUMN + 6), 14, anchor="start"),
            )
            column = columns if is_long else column + 1
        y += _LINE
    return parts, y

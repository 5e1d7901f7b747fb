"""A map as a grid of text, with a key."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tapete_engine.geometry.ground import Ground
from tapete_engine.geometry.squares import column_name
from tapete_engine.model.either import Encounter
from tapete_engine.model.map import BattleMap
from tapete_service.text.figures import Figure, figures_on
from tapete_service.text.style import Safe
from tapete_service.text.words import Words

_FIXED_WIDTH = {"plain": "{}", "markdown": "```\n{}\n```", "bbcode": "[code]\n{}\n[/code]"}


def map_grid(w: Words, encounter: Encounter, battle_map: BattleMap) -> Safe:
    figures = figures_on(w, encounter, battle_map)
    grid = _FIXED_WIDTH[w.style.markup].format("\n".join(_rows(battle_map.ground, figures)))
    kinds = dict.fromkeys(one.kind for one in battle_map.terrain)
    terrain = w.join((w.say(f"picture.key.{kind}") for kind in kinds), " · ")
    sides = (_side(w, side, list(some)) for side, some in groupby(figures, lambda one: one.side))
    return Safe(f"{grid}\n\n{w.lines((*sides, terrain))}".rstrip())


def _rows(ground: Ground, figures: Sequence[Figure]) -> Iterator[str]:
    """Where two share a square, the one who stands in sight is shown."""
    layered = sorted(figures, key=lambda one: (not one.fallen, not one.hidden))
    marks = {square: one.mark for one in layered for square in one.box.squares()}
    columns = [column_name(x) for x in range(ground.width)]
    width, margin = max(map(len, (*columns, *marks.values()))), len(str(ground.height))

    def row(heading: object, cells: Sequence[str]) -> str:
        return " ".join((f"{heading:>{margin}}", *(cell.ljust(width) for cell in cells))).rstrip()

    yield row("", columns)
    for y in range(ground.height):
        yield row(y + 1, [marks.get((x, y)) or _terrain(ground, x, y, width) for x in range(ground.width)])


def _terrain(ground: Ground, x: int, y: int, width: int) -> str:
    place = y * ground.width + x
    if ground.walls[place]:
        return "#" * width
    return str(ground.cover[place] or "") + "~" * ground.rough[place] or "."


def _side(w: Words, side: str | None, figures: Sequence[Figure]) -> Safe:
    entries = (Safe(f"{one.mark} {w.name(one.id)}{w.aside(one.square, one.state)}") for one in figures)
    return w.say("picture.side", side=side_name(w, side), who=w.join(entries, "; "))


def side_name(w: Words, side: str | None) -> Safe:
    return w.term("picture.sides", side) if side else w.say("picture.no_side")

"""A grid's walls, cover and rough squares, and the lines that cross them (M1, M3)."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from tapete_engine.geometry.squares import Box, Diagonals, Point, measure, nearest_pairs, offset

TerrainKind = Literal["wall", "cover", "rough"]
_OPEN = re.compile(b"\0+")


class Patch(NamedTuple):
    """A rectangle of one kind of terrain."""

    kind: TerrainKind
    x: int
    y: int
    width: int = 1
    height: int = 1
    strength: int = 1


class Ground:
    """Each kind of terrain is a byte for every square, row by row. Where patches overlap, all of them count."""

    def __init__(self, width: int, height: int, diagonals: Diagonals = "one", patches: Iterable[Patch] = ()) -> None:
        self.width, self.height, self.diagonals = width, height, diagonals
        self.walls, self.cover, self.rough = (bytearray(width * height) for _ in range(3))
        layers = {"wall": self.walls, "cover": self.cover, "rough": self.rough}
        for patch in sorted(patches, key=lambda patch: patch.strength):
            row = bytes([patch.strength]) * patch.width
            for start in range(patch.y * width + patch.x, (patch.y + patch.height) * width, width):
                layers[patch.kind][start : start + patch.width] = row

    def without(self, *kinds: TerrainKind) -> "Ground":
        bare = Ground(self.width, self.height, self.diagonals)
        bare.walls = bare.walls if "wall" in kinds else self.walls
        bare.cover = bare.cover if "cover" in kinds else self.cover
        bare.rough = bare.rough if "rough" in kinds else self.rough
        return bare

    def holds(self, box: Box) -> bool:
        return 0 <= box.x <= self.width - box.size and 0 <= box.y <= self.height - box.size

    def is_open(self, box: Box) -> bool:
        """It is on the grid, and on no wall."""
        return self.holds(box) and not self._touches(self.walls, box)

    def is_rough(self, box: Box) -> bool:
        return self._touches(self.rough, box)

    def _touches(self, layer: bytearray, box: Box) -> bool:
        first = box.y * self.width + box.x
        if box.size == 1:
            return bool(layer[first])
        return any(any(layer[row : row + box.size]) for row in range(first, first + box.size * self.width, self.width))

    def distance(self, one: Box, other: Box) -> float:
        return measure(*offset(one, other), self.diagonals)

    def is_pinched(self, start: Point, end: Point) -> bool:
        """Two walls meet at the corner between these diagonal neighbours."""
        return not self.is_open(Box(start[0], end[1])) and not self.is_open(Box(end[0], start[1]))

    def along(self, start: Point, end: Point) -> Iterator[Point]:
        """The squares whose inside the line between two centres crosses, after the first, until something stops it."""
        x, y = start
        columns, rows = abs(end[0] - x), abs(end[1] - y)
        step_x, step_y = 1 if end[0] > x else -1, 1 if end[1] > y else -1
        # Below 0 the line meets the next column before the next row, and at 0 it goes through their corner.
        lead = rows - columns
        while (x, y) != end:
            before, was = (x, y), lead
            if was <= 0:
                x, lead = x + step_x, lead + 2 * rows
            if was >= 0:
                y, lead = y + step_y, lead - 2 * columns
            if not (0 <= x < self.width and 0 <= y < self.height) or self.walls[y * self.width + x]:
                return
            if was == 0 and self.is_pinched(before, (x, y)):
                return
            yield x, y

    def cover_between(self, shooter: Box, target: Box) -> int | None:
        """The cover on the best line between their nearest squares; None if there is no line."""
        if shooter.size == target.size == 1:
            return self._cover_on_line(shooter.corner, target.corner)
        lines = (self._cover_on_line(*pair) for pair in nearest_pairs(shooter, target, self.diagonals))
        return min((cover for cover in lines if cover is not None), default=None)

    def has_line(self, one: Box, other: Box) -> bool:
        return self._is_clear_around(one, other) or self.cover_between(one, other) is not None

    def _is_clear_around(self, one: Box, other: Box) -> bool:
        """No wall is in the rectangle that holds both, which is quicker to tell than following a line."""
        left, right = min(one.x, other.x), max(one.x + one.size, other.x + other.size)
        top, bottom = min(one.y, other.y), max(one.y + one.size, other.y + other.size)
        if left < 0 or top < 0 or right > self.width or bottom > self.height:
            return False
        wanted = (1 << right) - (1 << left)
        return not any(map(wanted.__and__, self._wall_rows[top:bottom]))

    @cached_property
    def _wall_rows(self) -> list[int]:
        """A bit for each square, from the left."""
        digits = self.walls.translate(b"0" + b"1" * 255)
        return [int(digits[row : row + self.width][::-1], 2) for row in range(0, len(digits), self.width)]

    def region_of(self, square: Point) -> int | None:
        """A number shared by the squares between which the walls leave a way; None on a wall."""
        x, y = square
        return next((region for start, end, region in self._stretches[y] if start <= x < end), None)

    @cached_property
    def _stretches(self) -> list[list[tuple[int, int, int]]]:
        """Each row's runs of open squares, with their region. No step passes a pinch, so corners join nothing."""
        rows: list[list[tuple[int, int, int]]] = []
        joined_to: list[int] = []

        def root(run: int) -> int:
            while joined_to[run] != run:
                joined_to[run] = joined_to[joined_to[run]]
                run = joined_to[run]
            return run

        above: dict[int, int] = {}
        for first in range(0, len(self.walls), self.width):
            rows.append([])
            here: dict[int, int] = {}
            for found in _OPEN.finditer(self.walls[first : first + self.width]):
                joined_to.append(run := len(joined_to))
                rows[-1].append((*found.span(), run))
                here |= dict.fromkeys(columns := range(*found.span()), run)
                for other in {above[x] for x in columns if x in above}:
                    joined_to[root(other)] = run
            above = here
        return [[(start, end, root(run)) for start, end, run in row] for row in rows]

    def _cover_on_line(self, start: Point, end: Point) -> int | None:
        best, (x, y) = self.cover[end[1] * self.width + end[0]], start
        for x, y in self.along(start, end):
            cover = self.cover[y * self.width + x]
            if cover > best and max(abs(x - start[0]), abs(y - start[1])) > 1:
                best = cover
        return best if (x, y) == end else None

"""Squares, the boxes that pieces cover, and how far apart they are (M1, M2)."""

from collections.abc import Iterator
from math import hypot
from string import ascii_uppercase
from typing import Literal, NamedTuple

Point = tuple[int, int]
"""A square's column and row, from (0, 0) at the top left."""
Diagonals = Literal["one", "alternating", "exact"]


class Box(NamedTuple):
    """The squares that a piece covers, from its top left corner."""

    x: int
    y: int
    size: int = 1

    @property
    def corner(self) -> Point:
        return self.x, self.y

    @property
    def doubled_centre(self) -> Point:
        """Twice the coordinates of its middle, which keeps them whole. A lone square's middle is at its own."""
        return 2 * self.x + self.size - 1, 2 * self.y + self.size - 1

    def squares(self) -> list[Point]:
        return [(self.x + across, self.y + down) for down in range(self.size) for across in range(self.size)]

    def at(self, corner: Point) -> "Box":
        return Box(*corner, self.size)

    def corners_within(self, steps: int, size: int) -> list[Point]:
        """Where a box of that size can have its corner, to be at most so many steps from this one."""
        before, after = steps + size - 1, steps + self.size
        return [(x, y) for y in range(self.y - before, self.y + after) for x in range(self.x - before, self.x + after)]


def column_name(x: int) -> str:
    """A to Z, then AA, AB and so on."""
    tens, units = divmod(x, len(ascii_uppercase))
    return (column_name(tens - 1) if tens else "") + ascii_uppercase[units]


def square_name(x: int, y: int) -> str:
    """As people read it: (2, 6) is C7."""
    return f"{column_name(x)}{y + 1}"


def measure(dx: int, dy: int, diagonals: Diagonals) -> float:
    """The length of an offset, whose parts are not negative."""
    if diagonals == "one":
        return max(dx, dy)
    return max(dx, dy) + min(dx, dy) // 2 if diagonals == "alternating" else hypot(dx, dy)


def offset(one: Box, other: Box) -> Point:
    """The columns and rows between their nearest squares."""
    return (
        max(0, other.x - one.x - one.size + 1, one.x - other.x - other.size + 1),
        max(0, other.y - one.y - one.size + 1, one.y - other.y - other.size + 1),
    )


def steps_between(one: Box, other: Box) -> int:
    """0 if they overlap, and 1 if they touch, even at a corner."""
    return max(offset(one, other))


def nearest_pairs(one: Box, other: Box, diagonals: Diagonals) -> Iterator[tuple[Point, Point]]:
    """A square of each, for every pair that is as near as any."""
    dx, dy = offset(one, other)
    least = measure(dx, dy, diagonals)
    columns = [
        pair for pair in _pairs(one.x, one.size, other.x, other.size) if measure(pair[2], dy, diagonals) == least
    ]
    rows = [pair for pair in _pairs(one.y, one.size, other.y, other.size) if measure(dx, pair[2], diagonals) == least]
    for from_x, to_x, across in columns:
        for from_y, to_y, down in rows:
            if measure(across, down, diagonals) == least:
                yield (from_x, from_y), (to_x, to_y)


def _pairs(start: int, size: int, other_start: int, other_size: int) -> Iterator[tuple[int, int, int]]:
    for one in range(start, start + size):
        for other in range(other_start, other_start + other_size):
            yield one, other, abs(one - other)

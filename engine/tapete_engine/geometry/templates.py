"""The shapes that an area covers, and where a blast that misses comes down (T16, M11, M12)."""

from math import copysign, cos, floor, hypot, radians, sin, tan
from typing import Literal, NamedTuple

from tapete_engine.geometry.ground import Ground
from tapete_engine.geometry.squares import Box, Point

Template = Literal["small", "medium", "large", "cone", "stream"]
Shape = Literal[Template, "spray"]
"""A `spray` is a cone of 30° with no end."""

BLAST_RADIUS: dict[Shape, int] = {"small": 1, "medium": 2, "large": 3}
LENGTH: dict[Shape, int] = {"cone": 9, "stream": 12}
_SPRAY_SPREAD = tan(radians(15))
_DEGREES_AN_HOUR = 30


class Area(NamedTuple):
    """A shape laid on the grid."""

    shape: Shape
    source: Box
    """Whoever throws or fires it."""
    at: Point
    """A blast's middle, or what any other shape points at."""

    @property
    def is_blast(self) -> bool:
        return self.shape in BLAST_RADIUS

    @property
    def origin(self) -> Box:
        return Box(*self.at) if self.is_blast else self.source

    def depth_of(self, ground: Ground, box: Box) -> int | None:
        """A number that grows with how far from the origin the box is caught; None if it is not."""
        origin = self.origin
        centre_x, centre_y = origin.doubled_centre
        depths = []
        for x, y in box.squares():
            dx, dy = 2 * x - centre_x, 2 * y - centre_y
            if self._holds(dx, dy) and ground.has_line(origin, Box(x, y)):
                depths.append(dx * dx + dy * dy)
        return min(depths, default=None)

    def squares(self, ground: Ground) -> list[Point]:
        """All that it catches, to draw it."""
        extent = BLAST_RADIUS.get(self.shape) or LENGTH.get(self.shape) or max(ground.width, ground.height)
        near = (Box(*corner) for corner in self.origin.corners_within(extent, 1))
        return [box.corner for box in near if ground.is_open(box) and self.depth_of(ground, box) is not None]

    def _holds(self, dx: int, dy: int) -> bool:
        """For an offset from the origin in half squares. It compares squares of whole numbers, so an edge is exact."""
        if self.is_blast:
            return dx * dx + dy * dy <= (2 * BLAST_RADIUS[self.shape]) ** 2
        centre_x, centre_y = self.source.doubled_centre
        aim_x, aim_y = 2 * self.at[0] - centre_x, 2 * self.at[1] - centre_y
        # Both are in half squares times the length of the aim.
        ahead, aside = dx * aim_x + dy * aim_y, abs(dx * aim_y - dy * aim_x)
        if ahead <= 0:
            return False
        if self.shape == "spray":
            return aside <= ahead * _SPRAY_SPREAD
        aim = aim_x * aim_x + aim_y * aim_y
        is_narrow_enough = aside * aside <= aim or (self.shape == "cone" and 6 * aside <= ahead)
        return is_narrow_enough and ahead * ahead <= (2 * LENGTH[self.shape]) ** 2 * aim

    def deviated(self, ground: Ground, squares: float, clock: int) -> "Area":
        """12 o'clock points away from the source, and the hours go clockwise as the grid is drawn."""
        centre_x, centre_y = self.source.doubled_centre
        away_x, away_y = 2 * self.at[0] - centre_x, 2 * self.at[1] - centre_y
        scale, turn = squares / (hypot(away_x, away_y) or 1), radians(_DEGREES_AN_HOUR * clock)
        dx, dy = away_x * cos(turn) - away_y * sin(turn), away_x * sin(turn) + away_y * cos(turn)
        aimed = self.at[0] + _nearest(dx * scale), self.at[1] + _nearest(dy * scale)
        return self._replace(at=[self.at, *ground.along(self.at, aimed)][-1])


def _nearest(squares: float) -> int:
    """A half goes outwards, whatever the error in a sine."""
    return int(copysign(floor(round(abs(squares), 6) + 0.5), squares))

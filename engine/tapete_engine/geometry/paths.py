"""The cheapest ways across a grid, and of those the safest (M8, M9)."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf, sqrt
from typing import NamedTuple

from tapete_engine.geometry.ground import Ground
from tapete_engine.geometry.squares import Box, Point, offset

# Costs are whole numbers of these to a square, so that equal paths compare equal.
_UNIT = 1_000_000
_EXACT_DIAGONAL = round(sqrt(2) * _UNIT)
_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
# Equally cheap ways to one square are told apart by whom they provoke. Few are ever worth keeping.
_WAYS_KEPT = 4
_SQUARES_BETWEEN_LOOKS = 128


class Route(NamedTuple):
    path: tuple[Point, ...] = ()
    """The squares stepped into."""
    costs: tuple[float, ...] = ()
    """The squares of movement spent on reaching each."""
    provoked: int = 0
    """A bit for each of the threats that it steps away from."""

    @property
    def cost(self) -> float:
        return self.costs[-1] if self.costs else 0


class Way(NamedTuple):
    """How a search got to a square."""

    square: Point
    units: int = 0
    diagonals: int = 0
    provoked: int = 0
    before: "Way | None" = None

    @property
    def cost(self) -> float:
        whole, part = divmod(self.units, _UNIT)
        return round(self.units / _UNIT, 3) if part else whole

    def route(self) -> Route:
        ways, way = [], self
        while way.before:
            ways.append(way)
            way = way.before
        ways.reverse()
        return Route(tuple(one.square for one in ways), tuple(one.cost for one in ways), self.provoked)


class Walker:
    """One piece among the others. Every square here is where its corner would be."""

    def __init__(
        self,
        ground: Ground,
        box: Box,
        blocking: Iterable[Box] = (),
        passable: Iterable[Box] = (),
        threats: Sequence[Box] = (),
        underfoot: Ground | None = None,
        watch: Callable[[], None] | None = None,
    ) -> None:
        """It goes round the `blocking`, and through the `passable` without stopping on them.

        `underfoot` is the ground as it hinders this piece on its way, if that is less than it hinders others.
        `watch` is called now and then during a search, which it can abandon by raising.
        """
        self.ground, self.box, self._underfoot = ground, box, underfoot or ground
        self.searched = 0
        """How many squares its searches have looked at."""
        self._blocked = self._overlapping(blocking)
        self._taken = self._blocked | self._overlapping(passable)
        self._threats, self._watch = threats, watch
        self._near_threats: dict[Point, list[int]] = {}
        for place, threat in enumerate(threats):
            for corner in threat.corners_within(1, box.size):
                self._near_threats.setdefault(corner, []).append(place)
        self._entry: dict[Point, int] = {}
        self._shut_in: set[Point] | None = None

    def _overlapping(self, others: Iterable[Box]) -> set[Point]:
        size, corners = self.box.size, set()
        for other in others:
            if size == other.size == 1:
                corners.add(other[:2])
            else:
                corners.update(other.corners_within(0, size))
        return corners

    def can_stop(self, square: Point) -> bool:
        return square not in self._taken and self.ground.is_open(self.box.at(square))

    def threats_at(self, square: Point) -> int:
        """A bit for each threat that is adjacent there."""
        near = self._near_threats.get(square, ())
        return sum(1 << one for one in near if self.ground.has_line(self._threats[one], self.box.at(square)))

    def _entering(self, square: Point) -> int:
        """What a step into it is multiplied by; 0 if there is no way in."""
        if (factor := self._entry.get(square)) is None:
            box = self.box.at(square)
            is_open = square not in self._blocked and self._underfoot.is_open(box)
            factor = self._entry[square] = 1 + self._underfoot.is_rough(box) if is_open else 0
        return factor

    def step(self, way: Way, to: Point) -> Way | None:
        """One step further, to a neighbouring square; None if it is barred."""
        (x, y), units, diagonals, provoked, _ = way
        if not (factor := self._entering(to)):
            return None
        length = _UNIT
        if x != to[0] and y != to[1]:
            if self._is_pinched(way.square, to):
                return None
            if self.ground.diagonals != "one":
                length = _EXACT_DIAGONAL if self.ground.diagonals == "exact" else _UNIT * (1 + diagonals % 2)
            diagonals += 1
        if way.square in self._near_threats:
            provoked |= self.threats_at(way.square) & ~self.threats_at(to)
        return Way(to, units + length * factor, diagonals, provoked, way)

    def _is_pinched(self, start: Point, end: Point) -> bool:
        sides = (start[0], end[1]), (end[0], start[1])
        return not self._entering(sides[0]) and not any(self._underfoot.is_open(self.box.at(side)) for side in sides)

    def is_walled_off(self, square: Point) -> bool:
        """Told with no search."""
        region_of = self.ground.region_of
        return self._underfoot.walls is self.ground.walls and region_of(square) != region_of(self.box.corner)

    def route_to(self, goals: Collection[Point]) -> Route | None:
        """To whichever of these squares is the cheapest; None if there is no way."""
        if all(map(self.is_walled_off, goals)) or (self._shut_in is not None and self._shut_in.isdisjoint(goals)):
            return None
        xs, ys = [x for x, _ in goals], [y for _, y in goals]
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)

        def to_go(square: Point) -> Point:
            return max(0, left - square[0], square[0] - right), max(0, top - square[1], square[1] - bottom)

        seen = set()
        for way in self._search(to_go, inf):
            if way.square in goals:
                return way.route()
            seen.add(way.square)
        self._shut_in = seen
        return None

    def within(self, squares: float) -> dict[Point, Way]:
        """Everywhere that it can stop for so much movement, the cheapest first."""
        return {way.square: way for way in self.stops_within(squares)}

    def stops_within(self, squares: float) -> Iterator[Way]:
        """The same, searched only as far as it is read."""
        found = set()
        for way in self._search(lambda _: (0, 0), squares * _UNIT):
            if way.square not in found and self.can_stop(way.square):
                found.add(way.square)
                yield way

    def as_far_as(self, route: Route, squares: float) -> Route:
        """The part of a longer route that this much movement buys. If somebody stands at its end, it stops nearby."""
        steps = sum(cost <= squares for cost in route.costs)
        if not steps or self.can_stop(route.path[steps - 1]):
            return Route(route.path[:steps], route.costs[:steps], route.provoked)
        ahead = Box(*route.path[steps])
        ways = self.within(squares).values()
        nearest = min(ways, key=lambda way: sorted(offset(Box(*way.square), ahead), reverse=True), default=None)
        return nearest.route() if nearest else Route()

    def _search(self, to_go: Callable[[Point], Point], most_units: float) -> Iterator[Way]:
        """A*, by cost, then by threats provoked, then by fewest diagonals, which keeps a path from wandering."""
        rule, order = self.ground.diagonals, count()
        parity = 2 if rule == "alternating" else 1
        extra = {"one": 0, "alternating": _UNIT // 2, "exact": _EXACT_DIAGONAL - _UNIT}[rule]
        kept: dict[tuple[Point, int], list[Way]] = {}
        queue = [(0, 0, 0, 0, next(order), start := Way(self.box.corner))]
        # The cheapest way to each square that has been in the queue. Those that it plainly beats are never made.
        queued = {(start.square, 0): start}
        while queue:
            way = heappop(queue)[-1]
            rivals = kept.setdefault((way.square, way.diagonals % parity), [])
            if rivals and _is_outdone(way, rivals):
                continue
            rivals.append(way)
            self.searched += 1
            if self._watch and not self.searched % _SQUARES_BETWEEN_LOOKS:
                self._watch()
            yield way
            (x, y), units, diagonals, provoked, _ = way
            if (at_least := units + _UNIT) > most_units:
                continue
            for dx, dy in _DIRECTIONS:
                to, slants = (x + dx, y + dy), diagonals + (dx * dy & 1)
                best = queued.get(key := (to, slants % parity))
                if best and (
                    best.units < at_least
                    or (best.units == at_least and best.diagonals <= slants and not best.provoked & ~provoked)
                ):
                    continue
                if (onward := self.step(way, to)) and onward.units <= most_units:
                    if not best or (onward.units, slants) < (best.units, best.diagonals):
                        queued[key] = onward
                    elif onward.units > best.units:
                        continue
                    across, down = to_go(to)
                    far, slant = (across, down) if across > down else (down, across)
                    slanting = (slant + onward.diagonals % parity) // parity * parity
                    least = onward.units + far * _UNIT + slanting * extra
                    rank = least, onward.provoked.bit_count(), onward.diagonals + slant, far
                    heappush(queue, (*rank, next(order), onward))


def _is_outdone(way: Way, rivals: list[Way]) -> bool:
    if way.units > rivals[0].units or len(rivals) >= _WAYS_KEPT:
        return True
    return any(rival.provoked & ~way.provoked == 0 for rival in rivals)

"""Measuring, lines, templates and paths, with no game."""

from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

from tapete_engine.geometry.ground import Ground, Patch
from tapete_engine.geometry.paths import Walker, Way
from tapete_engine.geometry.squares import Box, square_name
from tapete_engine.geometry.templates import Area

OPEN = Ground(40, 40)


def walled(*squares, diagonals="one", size=12):
    return Ground(size, size, diagonals, [Patch("wall", *one) for one in squares])


def test_m1_people_read_squares_by_letter_and_number():
    assert [square_name(*one) for one in ((2, 6), (0, 0), (25, 9), (26, 0), (199, 199))] == [
        "C7",
        "A1",
        "Z10",
        "AA1",
        "GR200",
    ]


@pytest.mark.parametrize(("diagonals", "distance"), [("one", 4), ("alternating", 5), ("exact", 5)])
def test_m2_distance_is_between_the_nearest_squares(diagonals, distance):
    ground = Ground(20, 20, diagonals)
    assert ground.distance(Box(0, 0), Box(4, 3)) == distance
    assert ground.distance(Box(0, 0, 3), Box(6, 5, 2)) == ground.distance(Box(6, 5, 2), Box(0, 0, 3)) == distance


def test_m3_a_line_crosses_just_the_squares_whose_inside_it_meets():
    def meets(dx, dy, x, y):
        spans = [sorted(Fraction(2 * at + side, 2 * by) for side in (-1, 1)) for at, by in ((x, dx), (y, dy)) if by]
        on_axis = all(at == 0 for at, by in ((x, dx), (y, dy)) if not by)
        return on_axis and max(0, *(low for low, _ in spans)) < min(1, *(high for _, high in spans))

    near = list(product(range(-6, 7), repeat=2))
    for dx, dy in filter(any, near):
        crossed = {(x - 20, y - 20) for x, y in OPEN.along((20, 20), (20 + dx, 20 + dy))}
        assert crossed == {one for one in near if any(one) and meets(dx, dy, *one)}


def test_m3_a_corner_is_free_unless_two_walls_meet_there():
    assert walled((1, 0)).has_line(Box(0, 0), Box(3, 3))
    assert not walled((1, 0), (0, 1)).has_line(Box(0, 0), Box(3, 3))
    assert not walled((1, 0), (0, 1)).has_line(Box(1, 1), Box(0, 0))


def test_m3_the_attacker_gets_the_best_of_equally_near_lines():
    ground = Ground(12, 12, patches=[Patch("wall", 4, 0), Patch("cover", 4, 1, strength=4)])
    assert ground.cover_between(Box(0, 0), Box(8, 0)) is None
    assert ground.cover_between(Box(0, 0, 2), Box(8, 0, 2)) == 4
    assert ground.cover_between(Box(0, 0, 3), Box(8, 0, 3)) == 0


def test_m3_cover_by_the_shooter_counts_only_if_the_target_stands_in_it():
    ground = Ground(12, 12, patches=[Patch("cover", 0, 0, 2, 1, 6), Patch("cover", 0, 0, 4, 1, 2)])
    assert [ground.cover_between(Box(0, 0), Box(x, 0)) for x in (1, 2, 9)] == [6, 2, 2]


@pytest.mark.parametrize(
    ("shape", "count"), [("small", 5), ("medium", 13), ("large", 29), ("stream", 12), ("cone", 17)]
)
def test_t16_m11_the_squares_of_each_template(shape, count):
    assert len(Area(shape, Box(10, 20), (15, 20)).squares(OPEN)) == count


def test_m11_a_cone_widens_at_six_squares_and_a_wall_shelters():
    cone = Area("cone", Box(0, 5), (3, 5))
    assert {(5, 6), (10, 5), (0, 5)}.isdisjoint(cone.squares(OPEN))
    assert {(6, 6), (6, 4), (9, 6)} <= set(cone.squares(OPEN))
    assert (7, 5) not in Area("medium", Box(0, 5), (5, 5)).squares(walled((6, 5)))
    assert {(15, 9), (15, 1)} <= set(spray := Area("spray", Box(0, 5), (1, 5)).squares(OPEN))
    assert (14, 9) not in spray


@pytest.mark.parametrize(("clock", "lands"), [(12, (11, 5)), (3, (8, 8)), (6, (5, 5)), (9, (8, 2)), (1, (11, 7))])
def test_m12_twelve_o_clock_points_away_from_the_attacker(clock, lands):
    assert Area("small", Box(0, 5), (8, 5)).deviated(OPEN, 3, clock).at == lands


def test_m12_a_blast_stops_short_of_a_wall_or_the_edge():
    assert Area("small", Box(0, 5), (8, 5)).deviated(walled((10, 5)), 4, 12).at == (9, 5)
    assert Area("small", Box(0, 5), (8, 5)).deviated(walled(), 9, 12).at == (11, 5)


@pytest.mark.parametrize(("diagonals", "cost"), [("one", 5), ("alternating", 6), ("exact", round(2 + 3 * sqrt(2), 3))])
def test_m8_steps_cost_as_they_are_measured(diagonals, cost):
    assert Walker(Ground(9, 9, diagonals), Box(0, 0)).route_to({(5, 3)}).cost == cost


def test_m8_nothing_slips_between_two_walls_and_a_large_piece_needs_a_wide_door():
    assert Walker(walled((1, 0), (0, 1)), Box(0, 0)).route_to({(3, 3)}) is None
    door = walled(*((5, y) for y in range(12) if y != 4))
    assert Walker(door, Box(0, 4)).route_to({(9, 4)}).cost == 9
    assert Walker(door, Box(0, 4, 2)).route_to({(9, 4)}) is None


def every_way(walker, most):
    """By trying every step from every way, with no cleverness."""
    seen, ways = {}, [Way(walker.box.corner)]
    while ways:
        way = ways.pop()
        key = way.square, way.diagonals % 2, way.provoked
        if way.cost <= most and way.units < seen.get(key, (1e99,))[0]:
            seen[key] = way.units, way.cost
            around = ((way.square[0] + dx, way.square[1] + dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy)
            ways += filter(None, (walker.step(way, to) for to in around))
    return [(square, cost, provoked.bit_count()) for (square, _, provoked), (_, cost) in seen.items()]


@pytest.mark.parametrize("seed", range(12))
def test_m8_the_route_is_the_cheapest_and_of_those_the_safest(seed):
    random = Random(seed)
    start, *rest = random.sample(list(product(range(6), repeat=2)), 14)
    patches = [Patch("wall", *one) for one in rest[:5]] + [Patch("rough", *one) for one in rest[5:10]]
    foes = [Box(*one) for one in rest[10:]]
    walker = Walker(Ground(6, 6, ("one", "alternating", "exact")[seed % 3], patches), Box(*start), foes, (), foes)
    ways, within = every_way(walker, 6), walker.within(6)
    assert within.keys() == {square for square, *_ in ways}
    for goal, way in within.items():
        best, route = min(one[1:] for one in ways if one[0] == goal), walker.route_to({goal})
        assert (route.cost, route.provoked.bit_count()) == (way.cost, way.provoked.bit_count()) == best

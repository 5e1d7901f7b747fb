"""Work on a map that makes no events is still bounded, and can be given up."""

import random
from itertools import product

import pytest

from tapete_engine.dice.chance import Chance
from tapete_engine.geometry.ground import Ground, Patch
from tapete_engine.geometry.paths import Walker
from tapete_engine.geometry.squares import Box
from tapete_engine.referee.commands.mob import MobAttack
from tapete_engine.referee.decide import decide
from tapete_engine.table.play import Context
from tests.support.cast import hero, ork
from tests.support.maps import MapTable, square, table
from tests.support.refusals import refused
from tests.support.table import ACTION, dull_die

GUNS = [{"id": f"gun-{n}", "damage": "2d6", "range": [1, 2, 4]} for n in range(3)]


class GivenUp(Exception):
    pass


def give_up():
    raise GivenUp


@pytest.fixture
def far_apart():
    pieces = {"ork-1": square(0, 0), "ork-2": square(0, 1), "hero": square(39, 0), "friend": square(39, 1)}
    sheets = ork("ork-1", weapons=GUNS), ork("ork-2", weapons=GUNS), hero(), hero("friend")
    wall = {"kind": "wall", "x": 20, "y": 2, "height": 38}
    return MapTable(*sheets).on({"width": 40, "height": 40, "pieces": pieces, "terrain": [wall]}, first="ork")


def test_attacks_that_are_tried_and_refused_count_against_a_limit(far_apart, monkeypatch):
    monkeypatch.setattr("tapete_engine.table.play.MAX_TRIES", 5)
    with refused("limit_reached", "at most 5 attacks"):
        far_apart.mob()
    assert [one.code for one in far_apart.mob(weapon="gun-0").result.attacks] == ["out_of_range"] * 2


def test_so_do_those_on_the_nearest_foe(far_apart, monkeypatch):
    monkeypatch.setattr("tapete_engine.table.play.MAX_TRIES", 0)
    with refused("limit_reached"):
        far_apart.strike("ork-1", weapon="gun-0")


@pytest.mark.parametrize(
    "command", [MobAttack(), ACTION.validate_python({"action": "move", "character": "ork-1", "to": square(21, 39)})]
)
def test_a_long_search_and_a_mobs_tries_can_be_given_up(far_apart, command):
    with pytest.raises(GivenUp):
        decide(far_apart.state, command, Context(Chance(dull_die), far_apart.seats["gm"], watch=give_up))


def test_the_quick_look_for_walls_agrees_with_following_the_line():
    place = random.Random(1).randrange
    ground = Ground(9, 7, patches=[Patch("wall", place(9), place(7)) for _ in range(6)])
    boxes = [Box(place(8), place(6), 1 + place(2)) for _ in range(30)]
    lines = [(ground.has_line(*two), ground.cover_between(*two) is not None) for two in product(boxes, boxes)]
    assert set(lines) == {(True, True), (False, False)}


def test_a_mob_does_not_try_those_who_are_farther_than_one_out_of_range(far_apart, monkeypatch):
    monkeypatch.setattr("tapete_engine.table.play.MAX_TRIES", 6)
    for targets in ([], [{"character": "hero"}, {"character": "friend"}]):
        assert [one.code for one in far_apart.mob(targets=targets).result.attacks] == ["out_of_range"] * 2


def test_no_way_is_searched_for_across_a_wall_without_a_gap(far_apart, monkeypatch):
    far_apart.put(terrain={"0": {"y": 0, "height": 40}})
    monkeypatch.setattr("tapete_engine.table.map.moving.MAX_SQUARES_SEARCHED", 0)
    attacks = far_apart.mob(weapon="unarmed", options={"approach": True}).result.attacks
    assert [one.code for one in attacks] == ["out_of_range"] * 2


@pytest.mark.parametrize("seed", range(5))
def test_a_region_is_what_a_walker_can_get_to(seed):
    place = random.Random(seed).randrange
    ground = Ground(9, 7, patches=[Patch("wall", place(9), place(7)) for _ in range(32)])
    free = [one for one in product(range(9), range(7)) if ground.is_open(Box(*one))]
    for start in free:
        alike = {one for one in free if ground.region_of(one) == ground.region_of(start)}
        assert set(Walker(ground, Box(*start)).within(99)) == alike


def test_melee_weapons_of_one_reach_are_tried_as_one(monkeypatch):
    knives = [{"id": f"knife-{n}", "damage": "Str+d4"} for n in range(9)] + [{"id": "pike", "damage": "d6", "reach": 1}]
    it = table("O.H", first="ork", sheets=[ork("ork-1", weapons=knives)])
    monkeypatch.setattr("tapete_engine.table.play.MAX_TRIES", 2)
    it.mob()
    assert [one.weapon for one in it.told("attack_declared")] == ["pike"]

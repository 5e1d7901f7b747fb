"""Work on a map that makes no events is still bounded, and can be given up."""

import random
from itertools import product

import pytest

from tapete_engine.dice.chance import Chance
from tapete_engine.geometry.ground import Ground, Patch
from tapete_engine.geometry.squares import Box
from tapete_engine.referee.commands.mob import MobAttack
from tapete_engine.referee.decide import decide
from tapete_engine.table.play import Context
from tests.support.cast import hero, ork
from tests.support.maps import MapTable, square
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
    monkeypatch.setattr("tapete_engine.table.play.MAX_TRIES", 11)
    with refused("limit_reached", "at most 11 attacks"):
        far_apart.mob()
    assert [one.code for one in far_apart.mob(weapon="gun-0").result.attacks] == ["out_of_range"] * 2


def test_so_do_those_on_the_nearest_foe(far_apart, monkeypatch):
    monkeypatch.setattr("tapete_engine.table.play.MAX_TRIES", 1)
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

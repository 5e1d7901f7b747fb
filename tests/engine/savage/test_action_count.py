import pytest

from tests.support.cast import LASGUN, SWORD, hero, ork, rolled
from tests.support.refusals import refused
from tests.support.table import Table, sources


def turn(**fields):
    sheet = hero(weapons=[SWORD, LASGUN | {"ammo": 1, "capacity": 30}, {"id": "knife", "damage": "Str"}], **fields)
    return Table(sheet, ork()).fight({"hero": "AS", "ork": "9S"})


def penalty(table, weapon="sword", **options):
    table.attack("hero", "ork", weapon=weapon, options=options, faces=rolled(2))
    return sources(table.told("trait_rolled")[0]).get("multi_action", 0)


def test_s18_conan_runs_and_then_attacks_at_minus_two():
    table = turn().act("hero", "run", faces={"running": [4]}).act("hero", "move", squares=10)
    assert penalty(table) == -2
    with refused("no_actions_left"):
        penalty(table)


def test_s18_after_a_plain_run_two_attacks_are_at_minus_four():
    table = turn().act("hero", "run")
    assert (penalty(table, actions=3), penalty(table)) == (-4, -4)
    table = turn().act("hero", "run").act("hero", "declare", actions=3)
    assert (penalty(table), penalty(table)) == (-4, -4)


@pytest.mark.parametrize(("edges", "expected"), [([], -4), (["Two-Fisted"], -2)])
def test_s26_two_weapons_after_a_plain_run_are_the_second_and_third_actions(edges, expected):
    table = turn(edges=edges).act("hero", "run")
    assert (penalty(table, two_weapons=True), penalty(table, "knife", off_hand=True)) == (expected, expected)


def test_s16_the_count_stays_open_through_every_action_that_rolls_no_trait():
    assert penalty(turn().act("hero", "reload", item="lasgun")) == -2
    assert penalty(turn().act("hero", "reload", item="lasgun").act("hero", "run")) == -4


def test_s16_a_declared_count_or_a_roll_closes_it():
    with refused("no_actions_left"):
        penalty(turn().act("hero", "run", actions=1))
    table = turn()
    assert penalty(table) == 0
    with refused("no_actions_left"):
        table.act("hero", "run")

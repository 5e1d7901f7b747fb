"""What an attack would use and roll, asked before it is made."""

import pytest

from tapete_engine.odds.questions import cost_at_table
from tapete_engine.referee.commands.verbs import ResolveAttack
from tests.support.refusals import refused
from tests.support.table import Table
from tests.support.wasteland import SUCCESS, armed, at

LASGUN = {"id": "gun", "damage": "2d6", "range": [12, 24, 48], "rof": 3, "ammo": 12}


def cost(table, target, times=None, **options):
    attack = {"attacker": "eva", "weapon": "gun", "targets": [target], "options": options}
    return cost_at_table(table.state, table.seats["gm"], ResolveAttack.model_validate(attack), times)


def squad():
    return Table({"id": "eva", "skills": {"shooting": "d8"}, "weapons": [LASGUN]}, {"id": "ork"})


@pytest.mark.parametrize(("rof", "rounds"), [(1, 1), (2, 5), (3, 10)])
def test_a_burst_costs_what_it_then_uses(rof, rounds):
    table = squad()
    asked = cost(table, {"character": "ork"}, rof=rof)
    assert (asked.ammo_spent, asked.ammo_left, asked.check) == (rounds, 12 - rounds, None)
    table.attack("eva", "ork", weapon="gun", options={"rof": rof})
    assert table["eva"].weapons[0].ammo == asked.ammo_left


def test_a_planned_turn_needs_the_ammunition_for_every_burst():
    assert cost(squad(), {"character": "ork"}, times=2, rof=2, actions=2).ammo_left == 2
    with refused("no_ammunition"):
        cost(squad(), {"character": "ork"}, times=2, rof=3, actions=2)


@pytest.mark.parametrize(
    ("tags", "band", "advantages", "disadvantages"),
    [((), "close", (), ()), (("advantage",), "close", ("weapon",), ()), ((), "extreme", (), ("range",))],
)
def test_a_special_attack_is_rolled_as_it_was_foretold(tags, band, advantages, disadvantages):
    table = armed(*tags, "range 20", sheet={"skills": ["guns"]})
    check = cost(table, at(band)).check
    assert (check.attribute, check.modifier, check.skilled) == ("perception", 2, True)
    assert (check.advantages, check.disadvantages) == (advantages, disadvantages)
    table.shoot(SUCCESS, at(band))
    rolled = table.told("check_rolled")[0]
    assert (rolled.advantages, rolled.disadvantages) == (advantages, disadvantages)
    assert sum(one.value for one in rolled.modifiers) == check.modifier


def test_a_planned_special_turn_needs_the_action_points_for_every_attack():
    assert cost(armed(action_points=1), at("close"), times=3).check.attribute == "perception"
    with refused("no_actions_left", "costs 4 action points, and Eva has 3 left"):
        cost(armed(action_points=2), at("close"), times=2)

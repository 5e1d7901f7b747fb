import pytest

from tests.support.cast import hero, ork
from tests.support.table import Table


def imposed(condition):
    table = Table(hero(), ork()).fight({"hero": "AS", "ork": "9S"})
    return table.rule("set_condition", character="ork", condition=condition)


def turns_borne(table, most=3):
    """In how many of its own turns the ork has a condition."""
    for borne in range(most):
        if not table.act("hero", "end_turn").conditions("ork"):
            return borne
        if not table.act("ork", "end_turn", next_cards=[f"A{'HDCS'[borne]}", f"{borne + 2}H"]).conditions("ork"):
            return borne + 1
    return None


@pytest.mark.parametrize(
    ("condition", "turns"),
    [
        ("distracted", 1),
        ("Vulnerable", 1),
        ({"name": "distraído"}, 1),
        ("defending", 0),
        ("prone", None),
        ({"name": "distracted", "ends": None}, None),
        ({"name": "distracted", "until": 600}, None),
        ({"name": "distracted", "turns": 1}, 1),
        ({"name": "distracted", "turns": 3}, 3),
        ({"name": "Cursed", "turns": 2}, 2),
    ],
)
def test_s38_a_condition_from_the_gm_lasts_as_the_rules_or_its_turns_say(condition, turns):
    assert turns_borne(imposed(condition)) == turns


def test_s38_outside_a_fight_the_clock_counts_the_turns():
    table = Table(ork(conditions=[{"name": "distracted", "turns": 3}]))
    assert table.rule("advance_clock", seconds=12)["ork"].condition("distracted").turns == 1
    assert table.rule("advance_clock", seconds=6).conditions("ork") == set()

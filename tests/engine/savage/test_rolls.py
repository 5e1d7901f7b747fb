import pytest

from tests.support.cast import boss, hero, ork, rolled
from tests.support.refusals import refused
from tests.support.table import Table, sources


@pytest.mark.parametrize(
    ("faces", "total", "outcome", "raises"),
    [([3], 3, "failure", 0), ([4], 4, "success", 0), ([7], 7, "success", 0), ([8, 4], 12, "raise", 2)],
)
def test_s1_each_full_four_above_the_target_is_a_raise(faces, total, outcome, raises):
    result = Table().roll(die="d8", faces=rolled(faces)).result
    assert (result.total, result.outcome, result.raises) == (total, outcome, raises)


def test_s1_the_n_of_d12_plus_n_is_one_modifier_for_both_dice():
    table = Table(hero(skills={"shooting": "d12+2"})).roll(character="hero", trait="Disparar", faces=rolled(1, [6, 1]))
    assert table.result.total == 9


def test_s2_each_die_aces_on_its_own_without_limit():
    (event,) = Table().roll(die="d4", faces=rolled([4, 4, 4, 1], [6, 2])).told("trait_rolled")
    assert [(die.role, die.faces, die.kept, die.entered) for die in event.dice] == [
        ("trait", (4, 4, 4, 1), True, True),
        ("wild", (6, 2), False, True),
    ]


def test_s3_one_wild_die_replaces_the_lowest_only_if_higher():
    assert Table().roll(count=3, faces=rolled([7, 2, 5], 4)).result.totals == (7, 4, 5)
    assert Table().roll(count=2, faces=rolled([7, 5], 4)).result.totals == (7, 5)


@pytest.mark.parametrize(
    ("request_", "critical"),
    [
        ({"modifier": 6, "faces": rolled(1, 1)}, True),
        ({"count": 2, "faces": rolled([1, 7], 1)}, True),
        ({"count": 3, "faces": rolled([1, 5, 6], 1)}, False),
        ({"count": 3, "faces": rolled([1, 1, 1], 2)}, False),
        ({"wild_card": False, "faces": {"trait": [1]}}, False),
        ({"wild_card": False, "important": True, "faces": {"trait": [1], "confirm": [1]}}, True),
        ({"wild_card": False, "important": True, "faces": {"trait": [1], "confirm": [2]}}, False),
        ({"wild_card": False, "important": True, "count": 2, "faces": {"trait": [1, 3]}}, False),
    ],
)
def test_s4_critical_failure(request_, critical):
    assert (Table().roll(**request_).result.outcome == "critical_failure") is critical


def test_s5_unskilled_is_d4_minus_two_but_core_skills_are_d4():
    table = Table(hero())
    assert table.roll(character="hero", trait="repair", faces=rolled(2, 5)).result.total == 3
    assert table.roll(character="hero", trait="notice", faces=rolled([4, 1], 2)).result.total == 5


@pytest.mark.parametrize(
    ("preset", "actor", "opponent", "outcome"),
    [
        ("house", (5, 2), (5, 2), "failure"),
        ("house", (3, 2), (2, 2), "success"),
        ("standard", (3, 2), (2, 2), "failure"),
        ("house", (7, 2), (3, 2), "raise"),
        ("house", (1, 1), (1, 1), "critical_failure"),
        ("house", (5, 2), (1, 1), "raise"),
    ],
)
def test_s6_opposed(preset, actor, opponent, outcome):
    faces = rolled(*actor, opposed=[opponent[0]], opposed_wild=[opponent[1]])
    table = Table(rules={"preset": preset}).roll(kind="opposed", actor={}, opponent={}, faces=faces)
    assert table.result.outcome == outcome


def test_s6_a_defenders_critical_failure_loses_to_a_lower_total():
    faces = rolled(2, opposed=[1], opposed_wild=[1])
    result = Table().roll(kind="opposed", actor={}, opponent={"modifier": 6}, faces=faces).result
    assert (result.total, result.opposed_total, result.outcome) == (2, 7, "success")


def test_s6_the_actor_finishes_rerolling_before_the_opponent_rolls():
    table = Table(hero(bennies=1), boss(bennies=1))
    sides = {
        "actor": {"character": "hero", "trait": "strength"},
        "opponent": {"character": "boss", "trait": "strength"},
    }
    table.roll(kind="opposed", **sides, faces=rolled(2))
    assert table.asked == [("reroll", "hero")]
    table.answer("reroll", faces=rolled(5, opposed=[3], opposed_wild=[2]))
    assert table.asked == [("reroll", "boss")]
    assert table.answer("reroll", faces={"opposed": [5], "opposed_wild": [2]}).result.outcome == "failure"


def test_s7_each_helper_gives_their_best_try_and_the_next_action_uses_them_up():
    table = Table(hero(), hero("a"), hero("b"))
    table.act("a", "support", ally="hero", skill="shooting", faces=rolled([8, 7]))
    table.act("a", "support", ally="hero", skill="shooting", faces=rolled(4))
    table.act("b", "support", ally="hero", skill="shooting", faces=rolled(4))
    assert table.roll(character="hero", trait="shooting", faces=rolled(3)).result.total == 7
    assert table.roll(character="hero", trait="shooting", faces=rolled(3)).result.total == 3


def test_s7_a_helper_needs_the_skill_at_this_table():
    with refused("requirement_unmet"):
        Table(hero(), hero("a")).act("a", "support", ally="hero", skill="repair")


def test_s7_with_a_cap_the_sum_stops_and_a_critical_failure_hinders():
    table = Table(hero(), hero("a"), hero("b"), hero("c"), rules={"preset": "standard"})
    for helper in "abc":
        table.act(helper, "support", ally="hero", skill="shooting", faces=rolled([8, 1]))
    assert table.roll(character="hero", trait="shooting", faces=rolled(3)).result.total == 7
    table.act("a", "support", ally="hero", skill="repair", faces=rolled(1, 1))
    assert table.roll(character="hero", trait="shooting", faces=rolled(3)).result.total == 1


def test_s8_a_group_of_extras_rolls_a_wild_die():
    assert Table(ork()).roll(character="ork", trait="shooting", group_roll=True, faces=rolled(2, 5)).result.total == 5


def test_s10_bennies_reroll_any_number_of_times_and_the_best_is_kept():
    table = Table(hero(bennies=2)).roll(character="hero", trait="shooting", faces=rolled(2))
    table.answer("reroll", faces=rolled(3)).answer("reroll", faces=rolled(1))
    assert (table.result.total, table["hero"].bennies, table.decisions) == (3, 0, [])


def test_s10_a_critical_failure_can_be_rerolled_at_this_table():
    table = Table(hero(bennies=1)).roll(character="hero", trait="shooting", faces=rolled(1, 1))
    assert table.answer("reroll", faces=rolled(5)).result.outcome == "success"


def test_s10_under_standard_a_critical_failure_is_final_even_on_a_reroll():
    table = Table(hero(bennies=3), rules={"preset": "standard"})
    assert table.roll(character="hero", trait="shooting", faces=rolled(1, 1)).decisions == []
    table.roll(character="hero", trait="shooting", faces=rolled(3)).answer("reroll", faces=rolled(1, 1))
    assert (table.result.outcome, table.decisions) == ("critical_failure", [])


def test_s10_a_benny_rerolls_damage_with_its_bonus_die():
    table = Table(hero(bennies=2), ork())
    table.attack("hero", "ork", weapon="sword", faces=rolled([8, 1], damage=[1, 1], bonus=[1]))
    table.answer("reroll", faces={"damage": [4, 4], "bonus": [2]})
    assert (table.result.shots[0].damage, table["hero"].bennies) == (10, 1)


def test_s56_elan_adds_two_to_each_reroll_and_never_stacks():
    table = Table(hero(bennies=2, edges=["Ardor"])).roll(
        character="hero", trait="shooting", modifier=-4, faces=rolled(2)
    )
    table.answer("reroll", faces=rolled(3)).answer("reroll", faces=rolled(6))
    assert (table.result.total, sources(table.told("trait_rolled")[0])) == (4, {"modifier": -4, "Elan": 2})


def test_users_own_modifiers_are_labelled_and_scoped():
    table = Table(hero(modifiers=[{"source": "Alertness", "value": 2, "applies_to": ["Notar"]}]))
    table.roll(character="hero", trait="notice", modifiers=[{"source": "Fog", "value": -1}])
    assert sources(table.told("trait_rolled")[0]) == {"Alertness": 2, "Fog": -1}
    assert sources(table.roll(character="hero", trait="stealth").told("trait_rolled")[0]) == {}

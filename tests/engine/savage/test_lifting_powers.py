"""The GM ends what a power left, and the clock outruns one that is maintained (P8, P9)."""

from tests.support.casters import Circle, hero, ork, psyker


def test_p9_a_power_is_lifted_by_its_spanish_name_and_ends_once_it_is_on_nobody():
    table = Circle(psyker(), hero(), ork()).cast("Protection", "hero", "ork", power_modifiers=["hurry"])
    table.rule("end_condition", character="hero", condition="Protección")
    assert (table.conditions("hero"), len(table["ilsa"].running_powers)) == (set(), 1)
    table.rule("end_condition", character="ork", condition="hurry")
    assert (table.conditions("ork"), len(table["ilsa"].running_powers)) == ({"protection"}, 1)
    table.rule("end_condition", character="ork", condition="protection")
    assert table["ilsa"].running_powers == ()


def test_p8_maintaining_over_a_long_wait_says_how_many_times():
    table = Circle(psyker(orders={"maintain": "always"}), hero()).cast("Protection", "hero")
    table.rule("advance_clock", seconds=70)
    assert [one.times for one in table.told("running_power_set") if one.reason == "maintained"] == [2]


def test_p11_slumber_ends_when_its_last_sleeper_wakes_so_that_the_caster_can_rest():
    table = Circle(psyker(), hero(), ork()).cast("Slumber", "hero", "ork", power_modifiers=["medium"])
    assert len(table.act("ilsa", "rouse", target="ork", faces={"resist": [4]})["ilsa"].running_powers) == 1
    assert table.act("ilsa", "rouse", target="hero", faces={"resist": [4]})["ilsa"].running_powers == ()

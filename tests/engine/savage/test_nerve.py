"""The combat Edges of temper, wits and staying alive."""

import pytest

from tapete_engine.referee.reply import outcome_for
from tapete_engine.savage.effects.gathering import effects_of
from tapete_service.api.envelope import envelope_json
from tapete_service.text import Style
from tests.support.cast import hero, ork, rolled
from tests.support.refusals import refused
from tests.support.table import Table, sources

FAILS, PASSES = {"resist": [2], "resist_wild": [3]}, {"resist": [5], "resist_wild": [3]}


def with_edges(*edges, **fields):
    return Table(hero(edges=edges, **fields), ork(toughness=40), hero("pal"), rules={"all_edges": True})


def raging(**fields):
    table = with_edges("Berserk", **fields).fight({"hero": "AS", "ork": "2S"}).damage("hero", 5, faces=FAILS)
    return table.rule("end_condition", character="hero", condition="shaken")


def first_roll(table):
    return table.told("trait_rolled")[0]


def test_berserk_is_resisted_with_smarts_when_damage_shakes():
    assert not with_edges("Berserk").damage("hero", 4).told("trait_rolled")
    assert with_edges("Berserk").damage("hero", 5, faces=PASSES).conditions("hero") == {"shaken"}
    table = with_edges("Berserk", orders={"berserk": "give_in"}).damage("hero", 5)
    assert (table.conditions("hero"), table.told("trait_rolled")) == ({"shaken", "berserk"}, [])


def test_a_rage_adds_strength_and_toughness_and_ignores_a_wound():
    table = raging(wounds=1)
    derived = table["hero"].derived
    assert (derived.attributes.strength, derived.toughness, derived.wound_penalty) == ("d8", 7, 0)
    assert not table.damage("hero", 7).told("trait_rolled")


def test_a_rage_makes_every_melee_attack_wild_and_thought_useless():
    table = raging(skills={"repair": "d8"})
    assert sources(first_roll(table.attack("hero", "ork", weapon="sword"))) == {"wild_attack": 2}
    outcomes = [
        table.roll(character="hero", trait=one, faces=rolled(3, 5)).result.outcome for one in ("repair", "notice")
    ]
    assert outcomes == ["failure", "success"]


def test_in_a_rage_a_critical_failure_strikes_one_figure_in_reach():
    table = raging().attack("hero", {"character": "ork", "adjacent_foes": ["pal"]}, weapon="sword", faces=rolled(1, 1))
    assert [event.targets for event in table.told("damage_rolled")] == [("pal",)]


def test_a_rage_tires_after_five_rounds_and_ends_after_ten():
    table, seen = raging(), []
    for rank in ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J"):
        table.rule("next_round", encounter="fight", next_cards=[f"{rank}H", f"{rank}C"])
        seen.append((table["hero"].fatigue, table["hero"].derived.toughness))
    assert seen == [(0, 7)] * 4 + [(1, 7)] * 5 + [(2, 5)]


def test_a_rage_that_the_clock_outruns_still_tires_twice():
    table = with_edges("Berserk").damage("hero", 5, faces=FAILS).rule("advance_clock", minutes=5)
    assert (table["hero"].fatigue, table["hero"].derived.toughness) == (2, 5)


def test_calming_down_is_smarts_at_minus_2_once_a_turn():
    table = raging().act("hero", "calm_down", faces=rolled(5))
    assert "berserk" in table.conditions("hero")
    with refused("once_a_turn"):
        table.act("hero", "calm_down")
    assert not raging().act("hero", "calm_down", faces=rolled([6, 1])).conditions("hero")


@pytest.mark.parametrize(("card", "cancelled"), [("5S", [2, None]), ("6S", [None, None])])
def test_calculating_cancels_2_points_on_one_action_of_a_low_card(card, cancelled):
    table = with_edges("Calculating").fight({"hero": card, "ork": "2S"})
    attacks = (table.attack("hero", "ork", weapon="sword", options={"actions": 2, "light": "dim"}) for _ in range(2))
    assert [sources(first_roll(one)).get("Calculating") for one in attacks] == cancelled


def test_calculating_waits_for_a_roll_that_has_a_penalty():
    table = with_edges("Calculating").fight({"hero": "3S", "ork": "2S"}).attack("hero", "ork", weapon="sword")
    assert sources(first_roll(table.roll(character="hero", trait="repair"))) == {"unskilled": -2, "Calculating": 2}


@pytest.mark.parametrize(("face", "dead"), [(4, False), (3, True)])
def test_harder_to_kill_leaves_them_alive_on_an_even_die(face, dead):
    table = with_edges("Harder to Kill").damage("hero", 30, faces={"vigor": [1], "vigor_wild": [1], "pick": [face]})
    assert table.conditions("hero") - {"shaken"} == {"incapacitated", *["dead"] * dead}


def test_harder_to_kill_stops_the_bleeding_that_would_have_killed():
    table = with_edges("Harder to Kill", conditions=["incapacitated", "bleeding_out"])
    assert table.fight({"hero": "AS", "ork": "2S"}).conditions("hero") == {"incapacitated"}


def test_harder_to_kill_is_no_help_to_anybody_else():
    table = with_edges().damage("hero", 30, faces={"vigor": [1], "vigor_wild": [1]})
    assert "dead" in table.conditions("hero")


@pytest.mark.parametrize(
    ("edges", "penalty"), [([], -3), (["Nerves of Steel"], -2), (["Nerves of Steel", "Improved Nerves of Steel"], -1)]
)
def test_nerves_of_steel_ignore_points_of_wound_penalty(edges, penalty):
    assert sources(first_roll(with_edges(*edges, wounds=3).roll(character="hero", trait="vigor"))) == {
        "wounds": penalty
    }


def test_level_headed_acts_on_the_better_of_two_cards():
    table = with_edges("Level Headed").fight({}, combatants=["hero", "ork"], next_cards=["3S", "KS", "9S"])
    assert table.encounter.combatant_of("hero").card == "KS"


def test_iron_jaw_soaks_at_2():
    table = with_edges("Iron Jaw", bennies=1, orders={"soak": "always"}).damage("hero", 9)
    assert sources(first_roll(table)) == {"Iron Jaw": 2}


def test_brave_bears_on_fear_checks_and_on_the_fear_table_alone():
    table = with_edges("Brave")
    effects = effects_of(table.state, table.state.characters["hero"])
    assert (effects.total("add", "fear"), effects.total("add", "fear_table")) == (2, -2)
    assert sources(first_roll(table.roll(character="hero", trait="spirit"))) == {}


def test_a_free_runner_climbs_at_2():
    table = with_edges("Free Runner")
    rolls = (table.roll(character="hero", trait="athletics", situations=said) for said in ([], ["Parkour"]))
    assert [sources(first_roll(one)) for one in rolls] == [{}, {"Free Runner": 2}]


def test_a_free_runner_has_2_in_a_chase_on_foot():
    groups = [{"id": "us", "side": "us", "leader": "hero"}, {"id": "them", "side": "them", "leader": "ork"}]
    table = with_edges("Free Runner").fight({}, chase={"groups": groups}, next_cards=["AS", "2S"])
    assert sources(first_roll(table.maneuver("us", "change_position", force=True)))["Free Runner"] == 2


@pytest.mark.parametrize(("edge", "strikes"), [("First Strike", 1), ("Improved First Strike", 3)])
def test_first_strike_meets_so_many_foes_a_round(edge, strikes):
    table = Table(hero(edges=[edge]), *(ork(one) for one in "abcd"), rules={"all_edges": True})
    table.fight({"hero": "2S", "a": "AS", "b": "KS", "c": "QS", "d": "JS"})
    met = (table.act(one, "enter_melee", adjacent_foes=["hero"], force=True).told("attack_declared") for one in "abcd")
    assert [len(attacks) for attacks in met] == [1] * strikes + [0] * (4 - strikes)


def test_a_sheet_lists_the_options_of_each_weapon():
    derived = with_edges("Double Tap", "Rapid Fire", "Sweep")["hero"].derived
    assert derived.attack_options == {"sword": ("sweep",), "lasgun": ("suppress", "double_tap"), "unarmed": ("sweep",)}
    assert derived.raised_rof == {"lasgun": 4}


def test_a_roll_that_could_not_succeed_is_told_so():
    table = raging(skills={"repair": "d8"}).roll(character="hero", trait="repair", faces=rolled(7))
    assert "saque lo que saque" in envelope_json(outcome_for(table.last, table.seats["gm"]), Style("es"))

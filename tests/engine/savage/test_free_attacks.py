"""Free attacks and second chances: what an Edge gives outside its bearer's actions."""

import pytest

from tests.support.cast import SWORD, boss, hero, ork, rolled
from tests.support.table import Table

MOB = ("a", "b", "c", "d")


def duel(*edges, foe=None, **fields):
    """The foe has the turn."""
    table = Table(hero(edges=edges, **fields), foe or ork(toughness=40), rules={"all_edges": True})
    return table.fight({"hero": "2S", (foe or ork())["id"]: "AS"})


def mobbed(*edges, first, **fields):
    table = Table(
        hero(edges=edges), *(ork(one, toughness=40, **fields.get(one, {})) for one in MOB), rules={"all_edges": True}
    )
    cards = (
        {"hero": "AS", **dict.fromkeys(MOB, "2S")} if first == "hero" else {"hero": "2S", **dict.fromkeys(MOB, "AS")}
    )
    return table.fight(cards)


def free_attackers(table):
    return [event.attacker for event in table.told("attack_declared") if event.free]


def test_g3_a_counterattack_is_one_plain_roll_that_nobody_waits_for():
    table = duel("Counterattack", "Frenzy").attack("ork", "hero", faces={"trait": [3, 6], "wild": [2]})
    riposte = table.told("trait_rolled")[1]
    assert (riposte.character, riposte.totals, riposte.modifiers) == ("hero", (6,), ())
    assert [event.targets for event in table.told("damage_rolled")] == [("ork",)]
    assert (table.result.attacker, [shot.outcome for shot in table.result.shots]) == ("ork", ["miss"])
    assert not table.decisions


@pytest.mark.parametrize("condition", ["shaken", "stunned"])
def test_g3_there_is_none_while_shaken_or_stunned(condition):
    table = duel("Counterattack", parry=9).rule("set_condition", character="hero", condition={"name": condition})
    assert free_attackers(table.attack("ork", "hero")) == []


def test_g3_standing_orders_can_ask_or_decline_and_declining_uses_nothing_up():
    assert free_attackers(duel("Counterattack", orders={"free_attack": "never"}).attack("ork", "hero")) == []
    table = duel("Counterattack", orders={"free_attack": "ask"}).attack("ork", "hero", options={"actions": 2})
    table.answer("decline").attack("ork", "hero")
    assert free_attackers(table.answer("attack:unarmed")) == ["hero"]


@pytest.mark.parametrize(("edge", "times"), [("Counterattack", 1), ("Improved Counterattack", 3)])
def test_counterattacks_are_counted_by_the_round(edge, times):
    table = mobbed(edge, first="mob")
    assert sum(len(free_attackers(table.attack(one, "hero", force=True))) for one in MOB) == times
    table.rule("next_round", encounter="fight", next_cards=["3S", "KS", "4S", "5S", "6S"])
    assert free_attackers(table.attack("a", "hero")) == ["hero"]


def test_there_is_no_counterattack_on_a_hit_a_shot_or_a_foe_out_of_reach():
    pike = SWORD | {"id": "pike", "reach": 2}
    table = duel("Counterattack", toughness=40, foe=boss(weapons=[*hero()["weapons"], pike]))
    assert free_attackers(table.attack("boss", "hero", weapon="lasgun", options={"actions": 3})) == []
    assert free_attackers(table.attack("boss", {"character": "hero", "distance": 3}, weapon="pike")) == []
    assert free_attackers(table.attack("boss", "hero", weapon="sword", faces=rolled([8, 3]))) == []


def test_two_who_counterattack_come_to_an_end_outside_a_fight():
    edges = ["Improved Counterattack"]
    table = Table(hero(edges=edges), boss(edges=edges), rules={"all_edges": True})
    assert free_attackers(table.attack("hero", "boss", weapon="sword")) == ["boss", "hero"]


@pytest.mark.parametrize(("edge", "left"), [("Extraction", ["c", "d"]), ("Improved Extraction", [])])
def test_extraction_is_not_wasted_on_a_foe_who_could_not_attack(edge, left):
    table = mobbed(edge, first="hero", a={"conditions": ["shaken"]})
    assert free_attackers(table.act("hero", "leave_melee", adjacent_foes=MOB)) == left


def test_chi_rerolls_a_critical_failure_once_a_fight():
    table = duel("Chi").attack("hero", "ork", weapon="sword", force=True, faces=rolled([1, 6], [1, 2]))
    assert (table.result.critical_failure, table.result.shots[0].outcome) == (False, "hit")
    table.rule("next_round", encounter="fight", next_cards=["KS", "3S"]).attack("hero", "ork", weapon="sword")
    assert len(table.told("trait_rolled")) == 1


def test_chi_makes_a_foe_who_hits_roll_afresh():
    table = duel("Chi").attack("ork", "hero", faces={"trait": [6, 2, 3]})
    assert [event.total for event in table.told("trait_rolled")] == [8, 3]
    assert table.result.shots[0].outcome == "miss"


def test_chi_kept_to_strike_adds_a_d6_to_an_unarmed_hit():
    table = duel("Chi", orders={"chi": "strike"})
    assert not table.attack("hero", "ork", weapon="unarmed", force=True).told("edge_used")
    table.attack("hero", "ork", weapon="unarmed", force=True, faces=rolled(6, damage=[3, 4]))
    assert table.result.shots[0].damage == 7


def test_chi_can_be_asked_about_and_kept():
    table = duel("Chi", orders={"chi": "ask"}).attack("hero", "ork", weapon="sword", force=True)
    assert table.asked == [("chi", "hero")]
    assert table.answer("keep").result.shots[0].outcome == "miss"
    assert not table.encounter.uses


def test_outside_a_fight_chi_waits_to_be_called_on():
    table = Table(hero(edges=["Chi"]), ork(), rules={"all_edges": True})
    rolls = (table.attack("hero", "ork", weapon="sword", options={"situations": said}) for said in ([], ["Chi"]))
    assert [len(one.told("trait_rolled")) for one in rolls] == [1, 2]

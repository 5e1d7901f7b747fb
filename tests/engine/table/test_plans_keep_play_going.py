import pytest

from tapete_engine.referee.commands.plans import SetPlan
from tests.support.cast import boss, hero, ork
from tests.support.table import Table


def attack(attacker, target):
    return {"resolve_attack": {"attacker": attacker, "weapon": "unarmed", "targets": [{"character": target}]}}


def attackers(table):
    return [event.attacker for event in table.told("attack_declared")]


def shaken_with_a_plan(preset, **plan):
    table = Table(hero(orders={"preset": preset}), ork(), boss()).seat("ana", "hero")
    table.fight({"ork": "AS", "hero": "KS", "boss": "9S"})
    table.send(SetPlan(character="hero", steps=[attack("hero", "ork")], **plan), "ana").damage("hero", 5)
    return table.act("ork", "end_turn", faces={"recover": [2], "recover_wild": [2]})


@pytest.mark.parametrize("preset", ["prudent", "heroic"])
def test_orders_that_never_ask_skip_a_step_that_has_become_illegal(preset):
    table = shaken_with_a_plan(preset)
    assert (table.asked, table.acting, table.state.plans) == ([], ("boss",), {})


def test_a_plan_can_ask_in_spite_of_the_orders():
    assert shaken_with_a_plan("prudent", if_illegal="ask").asked == [("plan_failed", "hero")]


def on_hold():
    table = Table(hero(), ork(), boss()).seat("ana", "hero").fight({"hero": "AS", "ork": "KS", "boss": "9S"})
    return table.act("hero", "hold")


def test_s15_a_plan_made_on_hold_is_played_when_the_current_turn_ends():
    table = on_hold().send(SetPlan(character="hero", steps=[attack("hero", "boss")]), "ana")
    assert (attackers(table), table.acting) == ([], ("ork",))
    assert (attackers(table.act("ork", "end_turn")), table.acting, table.state.plans) == (["hero"], ("boss",), {})


def test_s15_a_plan_made_on_hold_can_interrupt():
    table, faces = on_hold(), iter([5])
    table.die = lambda _: next(faces, 2)
    interrupt = {"action": {"action": "act_now", "character": "hero", "interrupt": True}}
    table.send(SetPlan(character="hero", steps=[interrupt, attack("hero", "boss")]), "ana")
    assert (attackers(table), table.acting, table.state.plans) == (["hero"], ("ork",), {})


def mob(*planners):
    table = Table(hero(), ork("a"), ork("b"), ork("c"))
    table.fight({}, combatants=["hero", {"characters": ["a", "b", "c"]}], next_cards=["AS", "KS"])
    for one in planners:
        table.send(SetPlan(character=one, steps=[attack(one, "hero")]))
    return table


def test_one_extras_plan_leaves_the_turn_to_the_rest_of_its_card():
    table = mob("a").act("hero", "end_turn")
    assert (attackers(table), table.acting, table.state.plans) == (["a"], ("a", "b", "c"), {})


def test_a_shared_turn_ends_when_all_have_played_or_fallen_and_no_plan_lingers():
    table = mob("a", "b", "c").damage("b", 10).act("hero", "end_turn", next_cards=["QS", "JS"])
    assert (attackers(table), table.acting, table.asked, table.state.plans) == (["a", "c"], ("hero",), [], {})


def test_a_plan_ends_a_shared_turn_that_the_others_have_played_by_hand():
    table = mob().act("hero", "end_turn").attack("a", "hero").attack("b", "hero")
    assert table.send(SetPlan(character="c", steps=[attack("c", "hero")])).encounter.round == 2


def test_an_actions_own_end_turn_still_ends_the_whole_card():
    table = mob().act("hero", "end_turn").attack("a", "hero", end_turn=True, next_cards=["QS", "JS"])
    assert table.acting == ("hero",)


def test_a_plan_goes_when_one_of_its_steps_ends_the_turn():
    table = on_hold()
    steps = [{"action": {"action": "end_turn", "character": "ork"}}, attack("ork", "boss")]
    assert (table.send(SetPlan(character="ork", steps=steps)).acting, table.state.plans) == (("boss",), {})

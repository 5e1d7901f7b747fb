import pytest

from tapete_engine.referee.commands.encounters import EndEncounter, JoinEncounter, LeaveEncounter
from tapete_engine.referee.commands.plans import SetPlan
from tests.support.refusals import refused
from tests.support.wasteland import CRITICAL, MISS, PARTIAL, SUCCESS, Wasteland, armed, raider, wanderer

STIMPAK = {"id": "stimpak", "quantity": 1, "consumable": True, "heals": "d6+4", "cures": ["Envenenado"]}


def order(table):
    return [(one.id, one.initiative) for one in table.encounter.combatants]


def test_f9_initiative_is_perception_agility_talent_and_a_d6_rolled_once():
    table = Wasteland(raider(), wanderer(attributes={"agility": 1}, initiative_bonus=2))
    table.line_up("raider", "eva", faces=[6, 2])
    assert order(table) == [("eva", 7), ("raider", 6)]
    table.act("eva", "end_turn").act("raider", "end_turn")
    assert (table.encounter.round, table.acting, table.told("initiative_rolled"), table["eva"].xp) == (
        2,
        ("eva",),
        [],
        0,
    )


@pytest.mark.parametrize(("sway", "total"), [("disadvantage", 6), ("advantage", 7)])
def test_f9_advantage_rolls_two_dice_and_keeps_one(sway, total):
    table = Wasteland(wanderer(attributes={"perception": 1, "agility": 2}))
    assert order(table.line_up({"characters": ["eva"], sway: True}, faces=[3, 4])) == [("eva", total)]


def test_f9_ties_go_to_the_higher_perception_and_agility_then_to_a_roll_off():
    table = armed().line_up("raider", "brute", "eva", faces=[5, 5, 3, 4, 4, 1, 6])
    assert order(table) == [("eva", 5), ("brute", 5), ("raider", 5)]


def test_f9_a_latecomer_takes_a_place_and_leaves_the_others_as_they_were():
    table = Wasteland(raider("a"), raider("b"), raider("c")).line_up("a", "b", faces=[3, 3, 6, 1])
    table.send(JoinEncounter(encounter="fight", combatants=["c"], faces={"initiative": [3, 4]}))
    assert (table.encounter.characters, table.acting, table.act("a", "end_turn").acting) == (
        ("a", "c", "b"),
        ("a",),
        ("c",),
    )


def test_f9_until_the_gm_calls_for_it_anyone_acts_in_any_order():
    table = armed().line_up("eva", "raider", uses_initiative=False)
    for _ in range(4):
        table.shoot(SUCCESS)
    table.rule("call_initiative", encounter="fight", faces={"initiative": [1, 6]})
    with refused("out_of_turn", "turn of Raider"):
        table.shoot(SUCCESS)
    with refused("not_applicable", "once a fight"):
        table.rule("call_initiative", encounter="fight")


def test_f10_a_turn_has_three_points_and_ends_with_the_last():
    table = armed().line_up("eva", "raider").shoot(SUCCESS).act("eva", "other_action", text="I run")
    with refused("no_actions_left", "costs 2 action points, and Eva has 1"):
        table.act("eva", "other_action", action_points=2)
    assert table.shoot(PARTIAL).acting == ("eva",)
    assert table.answer("succeed").acting == ("raider",)


def test_f10_points_refill_from_the_sheet_with_no_carry_over():
    table = armed(sheet={"action_points": 5}, rules={"action_points": 2}).line_up("eva", "raider")
    assert [table.act(who, "end_turn").encounter.action_points for who in ("eva", "raider")] == [2, 5]


def test_f10_only_the_gm_lowers_a_cost():
    table = armed().seat("ana", "eva").line_up("eva", "raider")
    with refused("gm_only"):
        table.act("eva", "other_action", by="ana", action_points=0)
    assert table.shoot(SUCCESS, options={"action_points": 0}).encounter.action_points == 3


def test_f10_a_check_is_a_free_reaction_unless_it_is_given_a_cost():
    table = armed().line_up("raider", "eva").check("eva", SUCCESS)
    with refused("out_of_turn"):
        table.check("eva", SUCCESS, action_points=1)
    assert table.check("raider", MISS, action_points=2).encounter.action_points == 1


def test_f10_the_last_point_with_end_turn_ends_one_turn():
    table = armed(sheet={"action_points": 1}).line_up("eva", "raider").act("eva", "other_action", end_turn=True)
    assert (table.acting, table.state.plans) == (("raider",), {})
    assert table.act("raider", "end_turn").acting == ("eva",)


def test_f11_switching_is_free_and_a_carried_weapon_costs_two_more():
    weapons = [{"id": name, "damage": "d6"} for name in ("bat", "knife")] + [{"id": "axe", "damage": "d8"}]
    weapons[2]["state"] = "stowed"
    table = armed(sheet={"weapons": weapons, "action_points": 6}).line_up("eva", "raider")
    left = [table.attack("eva", "raider", weapon=one).encounter.action_points for one in ("bat", "knife", "axe")]
    assert (left, table["eva"].weapons[2].state) == ([5, 4, 1], "equipped")


def test_f11_stowing_equipping_and_dropping():
    table = armed(sheet={"action_points": 4}).line_up("eva", "raider")
    steps = [
        (table.act("eva", one, item="gun").gun.state, table.encounter.action_points) for one in ("put_away", "equip")
    ]
    assert steps == [("stowed", 3), ("equipped", 1)]
    assert (table.act("eva", "drop", item="gun").gun.state, table.encounter.action_points) == ("dropped", 1)


def test_f11_a_stimpak_from_the_pack_takes_the_turn_and_gets_an_ally_up():
    table = Wasteland(wanderer(items=[STIMPAK]), wanderer("max", hp=-2, conditions=["poisoned"])).line_up("eva", "max")
    table.act("eva", "use_item", item="stimpak", target="max", faces={"damage": [3]})
    assert (table["max"].hp, table.conditions("max"), table.acting) == (5, set(), ("max",))
    with refused("not_applicable", "no stimpak left"):
        table.act("max", "end_turn").act("eva", "use_item", item="stimpak")


def test_f11_load_is_counted_against_capacity():
    table = armed(sheet={"max_load": 3, "items": [{"id": "safe", "tags": ["Pesado 2"], "state": "dropped"}]})
    with refused("overloaded", "4 slots, of 3"):
        table.act("eva", "pick_up", item="safe")
    derived = table.act("eva", "drop", item="gun").act("eva", "pick_up", item="safe")["eva"].derived
    assert (derived.load, derived.overloaded, table.edit("eva", max_load=2)["eva"].derived.overloaded) == (
        3,
        False,
        True,
    )


def test_f12_a_critical_counts_two_and_a_success_or_paid_partial_one():
    table = armed().rule("set_task", id="hack", goal=4)
    attempts = [(MISS, None), (PARTIAL, "fail"), (PARTIAL, "succeed"), (SUCCESS, None), (CRITICAL, "gm_choice")]
    progress = []
    for faces, answer in attempts:
        table.check("eva", faces, task="hack")
        progress.append((table.answer(answer) if answer else table).state.tasks["hack"].progress)
    assert (progress, table.state.tasks["hack"].done) == ([0, 0, 1, 2, 4], True)
    with refused("not_applicable", "already done"):
        table.check("eva", SUCCESS, task="hack")
    with refused("unknown_task"):
        table.rule("end_task", task="hack").check("eva", SUCCESS, task="hack")


def test_f12_a_task_can_count_actions_and_each_attempt_costs_its_points():
    table = armed().line_up("eva", "raider").rule("set_task", id="dig", goal=3, counts="actions", attribute="strength")
    table.act("eva", "work_on", task="dig").roll(kind="special", character="eva", task="dig")
    assert (table.state.tasks["dig"].progress, table.encounter.action_points) == (2, 1)
    task = table.rule("set_task", id="dig", goal=2).state.tasks["dig"]
    assert (task.done, task.counts) == (True, "actions")


def test_the_downed_are_passed_over_and_go_on_burning():
    burning = {"name": "burning", "value": 3}
    table = Wasteland(raider(), wanderer(hp=-14, conditions=[burning])).line_up("raider", "eva")
    assert (table.act("raider", "end_turn").acting, table["eva"].hp) == (("raider",), -17)
    assert table.act("raider", "end_turn").conditions("eva") == {"dead"}


def test_a_fight_with_nobody_standing_waits_and_goes_on_when_somebody_gets_up():
    table = Wasteland(wanderer()).line_up("eva").damage("eva", 20)
    assert (table.acting, table.rule("restore_hp", character="eva", amount=1).acting) == ((), ("eva",))


def test_leaving_passes_the_turn_and_the_end_of_a_fight_cools_weapons():
    table = (
        armed("unstable", "bolt").line_up("raider", "eva").send(LeaveEncounter(encounter="fight", character="raider"))
    )
    table.shoot(PARTIAL).answer("take_damage").send(EndEncounter(encounter="fight"))
    assert table.shoot(SUCCESS).result.succeeded


def test_a_queued_turn_is_played_when_it_comes_up():
    table = armed(sheet={"orders": {"preset": "heroic"}}).seat("ana", "eva").line_up("raider", "eva")
    shot = {"resolve_attack": {"attacker": "eva", "targets": [{"character": "raider"}], "options": {"modifier": 4}}}
    table.send(SetPlan(character="eva", steps=[shot] * 3), by="ana").act("raider", "end_turn")
    assert (table["raider"].hp, table.acting, table.state.plans) == (18, ("raider",), {})


@pytest.mark.parametrize("passing", ["in a fight", "by upkeep", "on the clock"])
def test_any_condition_ends_when_its_turns_have_passed(passing):
    table = Wasteland(wanderer(), raider())
    if passing == "in a fight":
        table.line_up("eva", "raider")
    table.rule("set_condition", character="eva", condition={"name": "blind", "traits": ["perception"], "turns": 2})
    pass_a_turn = {
        "in a fight": lambda: table.act("eva", "end_turn").act("raider", "end_turn"),
        "by upkeep": lambda: table.act("eva", "run_upkeep"),
        "on the clock": lambda: table.rule("advance_clock", seconds=6),
    }[passing]
    assert [pass_a_turn().conditions("eva") for _ in range(2)] == [{"blind"}, set()]

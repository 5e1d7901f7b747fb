"""A mob's turn in one order."""

from tapete_engine.referee.commands.undo import Amend, Undo
from tests.support.cast import GRENADE, LASGUN, SWORD, hero, ork
from tests.support.maps import MapTable, table
from tests.support.refusals import refused
from tests.support.wasteland import raider, wanderer

ORKS = [f"ork-{n}" for n in range(1, 6)]
BOTH = [{"character": "eva"}, {"character": "max"}]
WOUNDS_THE_FIRST = {"trait": [6, 1], "damage": [5, 5]}


def melee(**eva):
    it = MapTable(hero("eva", **eva), hero("max"), *map(ork, ORKS)).seat("ana", "eva")
    return it.fight({ORKS[0]: "AS", "eva": "KS", "max": "QS"}, combatants=[*ORKS, "eva", "max"])


def statuses(it):
    return [one.status for one in it.result.attacks]


def test_m14_targets_are_dealt_out_in_turn_and_each_has_its_own_dice():
    it = melee().mob(targets=BOTH, faces={"trait": [2, 3, 4, 5, 3]}, end_turn=True)
    assert it.attacks == list(zip(ORKS, ["eva", "max", "eva", "max", "eva"], strict=True))
    assert [one.result.shots[0].total for one in it.result.attacks] == [2, 3, 4, 5, 3]
    assert it.acting == ("eva",)


def test_m14_by_default_all_who_have_not_acted_attack_every_foe():
    it = melee().attack("ork-2", "max").mob()
    assert (it.attacks, it.acting[0]) == (
        [("ork-1", "eva"), ("ork-3", "max"), ("ork-4", "eva"), ("ork-5", "max")],
        "ork-1",
    )
    with refused("out_of_turn"):
        it.mob()


def test_m14_one_who_cannot_attack_is_skipped_and_the_reply_says_why():
    it = melee().edit("ork-2", conditions=["shaken"]).mob(attackers=["ork-3", "ork-2", "max", "ork-1"], targets=BOTH)
    assert [(one.status, one.code) for one in it.result.attacks] == [
        ("attacked", None),
        ("skipped", "cannot_act"),
        ("skipped", "out_of_turn"),
        ("attacked", None),
    ]
    assert (it.attacks, it.result.attacks[1].detail) == ([("ork-3", "eva"), ("ork-1", "max")], "ork-2 is shaken.")


def test_m14_a_fault_in_the_order_refuses_it_whole():
    for code, by, order in (
        ("unknown_character", "gm", {"attackers": ["nobody"]}),
        ("unknown_character", "gm", {"targets": [{"character": "nobody"}]}),
        ("not_your_character", "ana", {"attackers": ORKS}),
        ("wrong_system", "gm", {"options": {"advantage": True}}),
        ("impossible_face", "gm", {"faces": {"trait": [2, 9]}}),
    ):
        with refused(code):
            melee().mob(by, **order)


def test_m14_on_a_map_each_takes_the_nearest_and_of_equals_the_least_beset():
    it = table("H.O.F ..P.. ..Q..", first="ork").mob(options={"approach": True})
    assert it.attacks == [("ork-1", "friend"), ("ork-2", "hero"), ("ork-3", "friend")]


def test_m14_each_takes_a_weapon_that_will_do():
    armed = [ork(f"ork-{n}", weapons=[GRENADE, LASGUN, SWORD]) for n in (1, 2)] + [ork("ork-3", weapons=[GRENADE])]
    it = table("OH..P....Q", sheets=armed, first="ork").mob()
    assert [(one.weapon, one.at_square is None) for one in it.told("attack_declared")] == [
        ("sword", True),
        ("lasgun", True),
        ("grenade", False),
    ]


def test_m14_those_who_fall_short_or_find_no_room_make_no_attack():
    it = table("H.OP ####", first="ork").mob(options={"approach": True})
    assert [(one.status, one.code) for one in it.result.attacks] == [("attacked", None), ("skipped", "out_of_range")]
    it = table("H" + "." * 20 + "O", first="ork").mob(options={"approach": True})
    assert (statuses(it), it.where("ork-1")) == (["skipped"], (13, 0))


def test_m15_an_attack_waits_behind_a_decision_while_the_others_go_on():
    it = melee(bennies=1).mob(targets=BOTH, faces=WOUNDS_THE_FIRST, end_turn=True)
    assert statuses(it) == ["attacked", "attacked", "waiting", "attacked", "waiting"]
    assert (it.asked, it.acting[0]) == ([("soak", "eva")], "ork-1")
    it.answer("take", by="ana")
    assert (it.attacks, it.acting) == ([("ork-3", "eva"), ("ork-5", "eva")], ("eva",))


def test_m15_it_is_made_at_another_target_if_they_have_fallen():
    it = melee(bennies=1, wounds=3, orders={"survival": "never"}).mob(
        targets=BOTH, faces=WOUNDS_THE_FIRST, end_turn=True
    )
    assert it.answer("take", by="ana").attacks == [("ork-3", "max"), ("ork-5", "max")]
    assert it.acting == ("max",)


def test_m15_those_who_wait_stand_down_if_the_gm_ends_the_turn():
    it = melee(bennies=1).mob(targets=BOTH, faces=WOUNDS_THE_FIRST, end_turn=True).act("ork-1", "end_turn")
    assert [one.attacker for one in it.told("attack_skipped")] == ["ork-3", "ork-5"]
    assert "ork-3" not in [attacker for attacker, _ in it.answer("take").attacks]


def test_the_whole_order_is_undone_or_amended_with_the_same_dice():
    it = melee().mob(targets=BOTH, faces={"trait": [2, 3, 4, 5, 3]})
    it.send(Amend(changes={"options": {"modifier": -1}}))
    assert [one.result.shots[0].total for one in it.result.attacks] == [1, 2, 3, 4, 2]
    assert statuses(it.send(Undo()).mob()) == ["attacked"] * 5


def test_m14_a_special_mob_with_no_turn_order():
    it = MapTable(wanderer(), raider(), raider("brute")).fight(
        {}, combatants=["eva", "raider", "brute"], uses_initiative=False
    )
    assert it.mob(orders={"preset": "prudent"}).attacks == [("raider", "eva"), ("brute", "eva")]


def test_m14_a_weapon_that_nobody_has_is_refused_and_costs_no_turn():
    it = table("OHP", first="ork", sheets=[ork("ork-2", weapons=[SWORD])])
    with refused("unknown_weapon"):
        it.mob(weapon="swrod", end_turn=True)
    assert [one.code for one in it.mob(weapon="sword").result.attacks] == ["unknown_weapon", None]

"""What follows from who stands where."""

import pytest

from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.questions import odds_at_table
from tapete_engine.referee.commands.encounters import JoinEncounter, LeaveEncounter
from tapete_engine.referee.commands.pieces import RemoveCharacter
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.commands.verbs import ResolveAttack
from tapete_engine.referee.table_view import view_table
from tapete_engine.referee.views import view_events
from tests.support.cast import GRENADE, LASGUN, boss, hero, ork, rolled, vehicle
from tests.support.maps import MapTable, shot, square, table, wasteland
from tests.support.refusals import refused
from tests.support.wasteland import SUCCESS


def test_m1_a_piece_takes_its_combatants_side():
    pieces = table("H.O").encounter.map.pieces
    assert (pieces["hero"].side, pieces["ork-1"].side) == ("players", "gm")


@pytest.mark.parametrize(
    ("place", "code", "saying"),
    [
        ({"hero": square(9, 0)}, "invalid_request", "off a map of 4 by 1"),
        ({"hero": square(1, 0)}, "invalid_request", "on a wall"),
        ({"hero": square(3, 0)}, "invalid_request", "both on D1"),
        ({"hero": {"squares": 2}}, "invalid_request", "off a map"),
        ({"nobody": square(2, 0)}, "unknown_character", "nobody"),
    ],
)
def test_m1_a_bad_place_is_refused(place, code, saying):
    with refused(code, saying):
        table("H#.O").put(pieces=place)


def test_m1_pieces_join_and_leave_with_their_characters():
    it = table("H.OP.")
    it.send(JoinEncounter(encounter="fight", combatants=["friend"], pieces={"friend": square(4, 0)}))
    it.send(LeaveEncounter(encounter="fight", character="ork-1")).send(RemoveCharacter(character="ork-2"))
    assert {one: at.side for one, at in it.encounter.map.pieces.items()} == {"hero": "players", "friend": "players"}


def test_m2_m3_range_and_cover_are_measured():
    assert shot(table("H4.....2.....O").attack("hero", "ork-1", weapon="lasgun", by="ana")) == {
        "range": -2,
        "cover": -2,
    }
    with refused("no_line_of_fire"):
        table("H.#.O").attack("hero", "ork-1", weapon="lasgun")


def test_m4_t18_what_is_done_by_hand_needs_reach():
    spear = hero(weapons=[{"id": "spear", "damage": "Str+d6", "reach": 1}], skills={"healing": "d6"})
    it = table("H.O.F", sheets=[spear, hero("friend", conditions=["incapacitated", "bleeding_out"])])
    for action, fields in (
        ("grapple", {"target": "ork-1"}),
        ("stabilize", {"target": "friend"}),
        ("support", {"ally": "friend", "skill": "athletics"}),
    ):
        with refused("out_of_range"):
            it.act("hero", action, **fields)
    with refused("out_of_range"):
        it.attack("hero", "ork-1", weapon="unarmed")
    it.act("hero", "test", target="ork-1", skill="fighting", effect="distracted", actions=3)
    assert it.attack("hero", "ork-1", weapon="spear").attacks == [("hero", "ork-1")]
    with refused("out_of_range"):
        table("H.O").act("hero", "test", target="ork-1", skill="fighting")


def test_m5_neighbours_gang_up_and_the_down_and_the_hidden_do_not():
    assert shot(table("HOF").attack("hero", "ork-1", weapon="sword")) == {"gang_up": 1}
    assert shot(table("HOF ..P").attack("hero", "ork-1", weapon="sword")) == {}
    for absent in ({"hidden": True}, {"conditions": ["incapacitated"]}):
        assert shot(table("HOF", sheets=[hero("friend", **absent)]).attack("hero", "ork-1", weapon="sword")) == {}


def test_m5_a_fanatic_steps_in_and_a_stray_shot_finds_the_melee():
    it = table("H...BO").attack("hero", "boss", weapon="lasgun", faces=rolled(5))
    assert it.result.shots[0].target == "ork-1"
    it = table("H...OF").attack("hero", "ork-1", weapon="lasgun", faces=rolled(1))
    assert it.told("hit_redirected")[0].character == "friend"


def test_m5_a_third_side_is_only_a_bystander():
    it = table("HOP").put(pieces={"ork-2": {"side": "beasts"}}).attack("hero", "ork-1", weapon="sword", faces=rolled(1))
    assert (shot(it), it.told("hit_redirected")[0].character) == ({}, "ork-2")


def test_m5_leadership_reaches_by_the_map():
    it = table("B....OP......H", sheets=[boss(edges=["Command", "Hold the Line"]), ork("ork-2", leaders={"boss": 1})])
    assert [it[one].derived.toughness for one in ("ork-1", "ork-2")] == [7, 6]
    it.edit("boss", hidden=True)
    assert it["ork-1"].derived.toughness == 6


def test_m6_the_gm_has_the_last_word_and_the_log_says_so():
    it = table("H...2O")
    for said in ({"cover": 0}, {"distance": 1}, {"adjacent_foes": []}):
        with refused("gm_only"):
            it.attack("hero", {"character": "ork-1", **said}, weapon="lasgun", by="ana")
    it.attack("hero", {"character": "ork-1", "distance": 30}, weapon="lasgun")
    assert (shot(it), it.told("map_overruled")[0].fields) == ({"range": -4, "cover": -2}, ("distance",))


def test_m6_somebody_who_is_off_the_map_needs_a_distance():
    with refused("out_of_range", "not on the map"):
        table("H.O").attack("hero", "boss", weapon="lasgun")
    assert shot(table("H.O").attack("hero", {"character": "boss", "distance": 13}, weapon="lasgun")) == {"range": -2}


def test_an_attack_is_amended_on_the_map_and_a_placement_is_undone():
    it = table("H...2O").attack("hero", "ork-1", weapon="lasgun", by="ana", faces={})
    assert shot(it.send(Amend(changes={"targets": {"0": {"cover": 4}}}))) == {"cover": -4}
    assert it.put(pieces={"hero": square(2, 0)}).send(Undo()).where("hero") == (0, 0)


def test_a_crew_is_where_its_vehicle_is():
    it = table("HT...........O.", vehicles=[vehicle(cover=2)], first="hero").act("hero", "board", vehicle="truck")
    assert "hero" not in it.encounter.map.pieces
    assert "range" not in shot(it.attack("hero", "ork-1", weapon="lasgun"))
    with refused("cannot_move", "aboard"):
        it.move("hero", 2, 0)
    assert it.act("hero", "board").where("hero") in ((0, 0), (2, 0))
    with refused("out_of_range"):
        table("H.T.O", vehicles=[vehicle()]).act("hero", "board", vehicle="truck")


def test_m11_a_blast_catches_allies_too_the_nearest_first():
    it = table("H...PO. .....F. ......Q").strike("hero", "ana", weapon="grenade", at=square(5, 0))
    it.send(Amend(changes={"options": {"modifier": 2}}))
    assert [one.target for one in it.result.shots] == ["ork-1", "friend", "ork-2"]
    with refused("gm_only"):
        table("H....O").attack("hero", "ork-1", weapon="grenade", by="ana")


def test_m11_a_blast_may_catch_nobody_and_needs_a_line():
    it = table("H.......#O")
    for at, code in (((9, 0), "no_line_of_fire"), ((8, 0), "no_line_of_fire"), ((12, 0), "invalid_request")):
        with refused(code):
            it.strike("hero", weapon="grenade", at=square(*at))
    assert it.strike("hero", weapon="grenade", at=square(7, 0), faces=rolled(7)).result.shots == ()
    assert shot(it) == {"range": -2}


def test_m11_a_cone_runs_from_its_wielder_and_does_not_deviate():
    flamer = hero(weapons=[{"id": "flamer", "damage": "3d6", "range": [9, 9, 9], "template": "cone"}])
    it = table("H.O......PQ", sheets=[flamer]).strike("hero", at=square(1, 0), faces=rolled(3))
    assert ([(one.target, one.outcome) for one in it.result.shots], it.asked) == (
        [("ork-1", "miss"), ("ork-2", "miss")],
        [],
    )


def test_m12_who_is_under_a_deviated_blast_follows():
    small = hero(weapons=[GRENADE | {"template": "small"}])
    it = table("H...O..P", sheets=[small]).strike("hero", at=square(4, 0), faces=rolled(3, deviation=[6, 12]))
    assert it.told("blast_deviated")[0].lands_at.point == (6, 0)
    assert ([(one.target, one.outcome) for one in it.result.shots], it.asked) == (
        [("ork-1", "miss"), ("ork-2", "hit")],
        [],
    )


def test_m13_an_area_catches_the_hidden_and_nothing_betrays_them():
    def seen_by_ana(picture):
        it = table(picture, sheets=[hero(bennies=1), boss(hidden=True, bennies=1, orders={"preset": "prudent"})])
        ana, throw = it.seats["ana"], ResolveAttack(attacker="hero", weapon="grenade", at=square(4, 0))
        odds = odds_at_table(it.state, ana, throw, Budget())
        it.strike("hero", weapon="grenade", at=square(4, 0), faces=rolled(5), options={"may_evade": True})
        told = [one.model_dump(exclude={"seq", "action_id"}) for one in view_events(it.last.events, ana)]
        return (odds, told, it.asked, view_table(it.state, ana).encounters[0].map), it.conditions("boss")

    (near, caught), (far, spared) = seen_by_ana("H....B..."), seen_by_ana("H.......B")
    assert (near, caught, spared) == (far, {"shaken"}, set())


def test_t23_only_a_pistol_shoots_in_melee_and_against_parry():
    rules, rifle = {"melee_hinders_shooting": True}, LASGUN | {"id": "rifle", "two_handed": True}
    it = table("HO...P", rules, [hero(weapons=[LASGUN, rifle])])
    with refused("weapon_unusable"):
        it.attack("hero", "ork-2", weapon="rifle")
    it.attack("hero", "ork-1", weapon="lasgun", options={"actions": 2})
    assert (it.told("trait_rolled")[0].target_number, it.conditions("hero")) == (5, set())
    it.attack("hero", "ork-2", weapon="lasgun")
    assert (it.told("trait_rolled")[0].target_number, it.conditions("hero")) == (4, {"vulnerable"})
    assert table("HO").attack("hero", "ork-1", weapon="lasgun").told("trait_rolled")[0].target_number == 4


def test_t23_with_no_map_the_caller_says_who_is_close():
    it = MapTable(hero(), ork(), rules={"melee_hinders_shooting": True})
    assert (
        it.attack("hero", {"character": "ork", "distance": 1}, weapon="lasgun").told("trait_rolled")[0].target_number
        == 5
    )
    assert it.attack("hero", "ork", weapon="lasgun", options={"in_melee": True}).conditions("hero") == {"vulnerable"}


@pytest.mark.parametrize(
    ("gap", "rules", "hindered"), [(12, {}, False), (13, {}, True), (13, {"band_squares": [3, 13, 30]}, False)]
)
def test_m7_squares_give_the_band(gap, rules, hindered):
    it = wasteland("E" + "." * (gap - 1) + "R", "range close near", **rules).attack("eva", "raider")
    assert ("range" in it.told("check_rolled")[0].disadvantages) == hindered


def test_m4_m3_a_special_blow_needs_reach_and_a_shot_a_line():
    with refused("out_of_range"):
        wasteland("E.R").attack("eva", "raider", weapon="unarmed")
    with refused("no_line_of_fire"):
        wasteland("E#R").attack("eva", "raider")


def test_m11_m13_the_special_cone_falls_off_by_band():
    it = wasteland("E.R..L .....B", "area").strike("eva", at=square(1, 0), faces={"check": SUCCESS, "damage": [5, 5]})
    assert [(one.target, one.damage) for one in it.result.shots] == [("raider", 12), ("brute", 8), ("lurker", 8)]
    assert it.attacks == [("eva", "raider", "brute")]
    assert wasteland("R.E.", "area").strike("eva", at=square(3, 0), faces={"check": SUCCESS}).result.shots == ()


@pytest.mark.parametrize(
    ("swarm", "stung"),
    [("Swarm (Small)", ["hero"]), ("Swarm", ["hero", "ork-2"]), ("Enjambre (grande)", ["hero", "ork-2", "friend"])],
)
def test_a_swarm_stings_those_under_its_blast(swarm, stung):
    it = table("OHPFB", {"all_edges": True}, [ork("ork-1", edges=[swarm])], first="ork-1")
    with refused("out_of_range"):
        it.act("ork-1", "engulf", victims=["boss"])
    it.act("ork-1", "engulf", faces={"damage": [1] * 2 * len(stung)})
    assert [one.target for one in it.told("damage_taken")] == stung

"""Fear checks, and the Fear table (T1 to T4)."""

import pytest

from tapete_engine.base.refusal import Refusal
from tapete_engine.referee.commands.encounters import EndEncounter, JoinEncounter, StartEncounter
from tapete_engine.referee.commands.maps import EditMap
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.views import view_event
from tests.support.cast import hero, ork
from tests.support.maps import drawn, square
from tests.support.table import Table, sources
from tests.support.wasteland import wanderer

ALL = {"all_edges": True}
PASSES = {"resist": [3], "resist_wild": [5]}
FUMBLES = {"resist": [1], "resist_wild": [1]}
QUIET = {"reroll": "never", "survival": "never", "new_card": "never", "unshake": "never"}


def eva(**fields):
    return hero("eva", **{"orders": QUIET, "attributes": {"spirit": "d6", "vigor": "d6"}, "edges": [], **fields})


def ghoul(number=1, **fields):
    return ork(f"ghoul-{number}", edges=["Fear (-2)"], **fields) | {"name": f"Ghoul {number}"}


def frighten(table, d20=None, **faces):
    return table.rule("call_fear", faces={**faces, **({"fear": [d20]} if d20 else {})})


def start(*combatants, **fields):
    return StartEncounter.model_validate({"id": "fight", "combatants": combatants, **fields})


def checked(table):
    return [one.character for one in table.told("trait_rolled") if one.purpose == "fear"]


def test_t1_a_success_does_nothing_and_the_source_gives_its_modifier():
    table = Table(eva(), ghoul(), rules=ALL).rule("call_fear", source="ghoul-1", faces={"resist": [6, 1]})
    (roll,) = table.told("trait_rolled")
    assert (roll.character, roll.trait, sources(roll), roll.outcome) == ("eva", "spirit", {"fear": -2}, "success")
    assert table.conditions("eva") == set()


def test_t1_a_kind_of_creature_frightens_once_in_an_adventure_unless_the_gm_asks():
    table = Table(eva(), ghoul(), ghoul(2), ghoul(3), rules=ALL)
    table.send(start("eva", "ghoul-1", "ghoul-2", faces={"resist": [6, 1]}))
    assert checked(table) == ["eva"]
    assert checked(table.send(JoinEncounter(encounter="fight", combatants=["ghoul-3"]))) == []
    assert checked(table.rule("call_fear", source="ghoul-1", faces={"resist": [6, 1]})) == ["eva"]
    table.send(EndEncounter(encounter="fight")).rule("start_chapter")
    assert checked(table.send(start("eva", "ghoul-1"))) == []
    table.send(EndEncounter(encounter="fight")).rule("start_chapter", new_adventure=True)
    assert checked(table.send(start("eva", "ghoul-1"))) == ["eva"]


@pytest.mark.parametrize("rules", [{}, {**ALL, "fear_on_sight": False}])
def test_t1_nothing_is_checked_on_sight_unless_the_table_asks(rules):
    assert checked(Table(eva(), ghoul(), rules=rules).send(start("eva", "ghoul-1"))) == []


def test_t1_a_creature_frightens_only_once_it_is_revealed_and_in_sight():
    table = Table(eva(), ghoul(hidden=True), rules=ALL)
    assert checked(table.send(start("eva", "ghoul-1"))) == []
    assert checked(table.edit("ghoul-1", hidden=False)) == ["eva"]
    table = Table(eva(), ghoul(), rules=ALL)
    assert checked(table.send(start("eva", "ghoul-1", map=drawn("E#G .#. ...", E="eva", G="ghoul-1")))) == []
    assert checked(table.send(EditMap(encounter="fight", changes={"pieces": {"ghoul-1": square(0, 2)}}))) == ["eva"]


def test_t1_brave_yellow_and_fearless():
    sheets = (eva(edges=["Brave"]), hero("max", edges=["Yellow"], orders=QUIET), hero("lin", edges=["Fearless"]))
    table = frighten(Table(*sheets, rules=ALL), 12, resist=[3, 2], resist_wild=[2, 2])
    assert [sources(one) for one in table.told("trait_rolled")] == [{"Brave": 2}, {"Yellow": -2}]
    assert [one.character for one in table.told("fear_ignored")] == ["lin"]


def test_t1_a_benny_rerolls_it_before_anything_is_suffered():
    table = frighten(Table(eva(orders={}, bennies=1)))
    assert (table.asked, table.conditions("eva")) == ([("reroll", "eva")], set())
    assert table.answer("reroll", faces=PASSES).conditions("eva") == set()


def test_t2_nausea_shakes_and_tires_until_the_scene_ends():
    table = Table(eva(), ork()).fight({"ork": "KS", "eva": "9S"})
    table.rule("call_fear", kind="nausea").rule("call_fear", kind="nausea")
    assert (table["eva"].fatigue, table["eva"].wounds, table.told("fear_table_rolled")) == (2, 0, [])
    assert "shaken" in table.conditions("eva")
    assert table.send(EndEncounter(encounter="fight"))["eva"].fatigue == 0


def test_t2_outside_a_fight_it_lifts_when_time_passes_and_leaves_other_fatigue():
    table = Table(eva(fatigue=2)).rule("call_fear", kind="nausea")
    assert "incapacitated" in table.conditions("eva")
    table.rule("advance_clock", minutes=5)
    assert (table["eva"].fatigue, table.conditions("eva")) == (2, {"shaken"})


def test_t2_a_critical_failure_also_rolls_on_the_table():
    table = Table(eva()).rule("call_fear", kind="nausea", faces={**FUMBLES, "fear": [7]})
    assert table.told("fear_table_rolled")[0].total == 7
    assert table.conditions("eva") == {"shaken", "sick_with_fear", "vulnerable"}


def test_t3_an_extra_panics_and_flees_its_pace_and_running_die():
    table = Table(ork()).rule("call_fear", characters=["ork"], faces={"running": [6]})
    assert (table.told("panicked")[0].squares, table.conditions("ork")) == (12, {"shaken"})


def test_t3_a_wild_card_rolls_on_the_table_at_2_more_after_a_critical_failure():
    table = Table(eva(edges=["Brave"]), rules=ALL).rule("call_fear", modifier=-3, faces={**FUMBLES, "fear": [5]})
    (roll,) = table.told("fear_table_rolled")
    assert (sources(roll), roll.result) == ({"fear": 3, "fear_critical_failure": 2, "Brave": -2}, "vulnerable")


def test_t3_on_a_map_they_run_straight_away_and_the_held_stay():
    field = drawn("............ GE.......... ............", E="eva", G="ork")
    table = Table(eva(), ork()).fight({"ork": "KS", "eva": "9S"}, map=field)
    table.rule("call_fear", source="ork", faces={"fear": [16], "running": [2]})
    assert (table.encounter.map.pieces["eva"].x, table.encounter.map.pieces["eva"].y) == (9, 1)
    assert table.told("attack_declared") == []
    table.send(Undo()).rule("set_condition", character="eva", condition="entangled")
    assert frighten(table, 16).told("piece_moved") == []


@pytest.mark.parametrize(
    ("rolls", "result", "conditions"),
    [
        ((1, 3), "adrenaline", {"adrenaline_surge"}),
        ((4, 6), "distracted", {"distracted"}),
        ((7, 9), "vulnerable", {"vulnerable"}),
        ((10, 12), "shaken", {"shaken"}),
        ((13,), "marked", {"stunned", "marked_by_fear"}),
        ((14, 15), "frightened", {"badly_frightened"}),
        ((16, 17), "panicked", {"shaken"}),
        ((18, 19), "minor_phobia", set()),
        ((20,), "major_phobia", set()),
    ],
)
def test_t4_each_row(rolls, result, conditions):
    for d20 in rolls:
        table = frighten(Table(eva()), d20)
        assert (table.told("fear_table_rolled")[0].result, table.conditions("eva")) == (result, conditions)


def test_t4_a_second_shaken_is_no_wound():
    assert frighten(Table(eva(conditions=["shaken"])), 10)["eva"].wounds == 0


def test_t4_adrenaline_is_for_the_next_turn_alone():
    table = frighten(Table(eva(), ork()).fight({"ork": "KS", "eva": "9S"}), 1)

    def bonus():
        return sources(table.roll(character="eva", trait="vigor").told("trait_rolled")[0])

    assert bonus() == {}
    table.act("ork", "end_turn")
    assert (bonus(), table["eva"].bennies) == ({"adrenaline_surge": 2}, Table(eva())["eva"].bennies)
    table.act("eva", "end_turn", next_cards=["KH", "9H"])
    assert bonus() == {}


def test_t4_the_frightened_draw_the_worse_card_and_the_hesitant_panic():
    table = frighten(Table(eva()), 14).fight({"eva": "KS"}, next_cards=["KS", "7S"])
    assert table.encounter.combatants[0].card == "7S"
    assert frighten(table, 14).told("fear_table_rolled")[0].result == "panicked"
    assert frighten(Table(eva(edges=["Hesitant"])), 15).told("panicked")


def test_t4_a_phobia_is_of_its_source_and_only_worsens():
    table = Table(eva(), ghoul(), rules=ALL)
    for d20, phobia in ((16, "Minor"), (17, "Minor"), (19, "Major"), (16, "Major")):
        table.rule("call_fear", source="ghoul-1", faces={"fear": [d20]})
        assert table["eva"].edges == (f"Phobia ({phobia}, Ghoul)",)


def test_t4_a_heart_attack_stuns_or_kills_in_2d6_rounds_unless_treated_at_minus_4():
    def struck(**faces):
        table = Table(eva(), hero("doc", skills={"healing": "d8"}, orders=QUIET))
        return table.rule("call_fear", characters=["eva"], modifier=-2, faces={"fear": [20], **faces})

    assert struck(vigor=[6, 1]).conditions("eva") == {"stunned"}
    table = struck(vigor=[5], duration=[1, 2]).rule("advance_clock", seconds=17)
    assert table.conditions("eva") == {"incapacitated", "failing_heart"}
    assert "dead" in table.rule("advance_clock", seconds=1).conditions("eva")
    table = struck().act("doc", "stabilize", target="eva", faces={"trait": [7]})
    assert "failing_heart" in table.conditions("eva")
    table.act("doc", "stabilize", target="eva", faces={"trait": [8, 1]}).rule("advance_clock", minutes=5)
    assert table.conditions("eva") == {"incapacitated"}


def test_a_secret_creature_keeps_its_modifier_and_a_hidden_one_its_name():
    table = Table(eva(), ghoul(secret_stats=True), ghoul(2, hidden=True), rules=ALL).seat("ana", "eva")
    table.rule("call_fear", source="ghoul-1")
    rolls = (*table.told("trait_rolled"), *table.told("fear_table_rolled"))
    assert [view_event(one, table.seats["ana"]).modifiers for one in rolls] == [(), ()]
    table.rule("call_fear", source="ghoul-2", label="The ghoul howls", faces={"fear": [17]})
    seen = (view_event(one, table.seats["ana"]) for one in table.last.events)
    assert "ghoul" not in "".join(one.model_dump_json() for one in seen if one).lower()


def test_the_call_is_amended_with_the_same_dice():
    table = Table(eva()).rule("call_fear", modifier=-2, faces=PASSES)
    assert table.told("fear_table_rolled")
    table.send(Amend(changes={"modifier": 0}))
    assert (table.told("trait_rolled")[0].total, table.conditions("eva")) == (5, set())


@pytest.mark.parametrize(("sheet", "code"), [(wanderer("eva"), "wrong_system"), (ork(), "not_applicable")])
def test_a_call_needs_the_savage_game_and_somebody_to_roll(sheet, code):
    with pytest.raises(Refusal) as refused:
        Table(sheet).rule("call_fear")
    assert refused.value.code == code


def test_t2_the_gm_who_ends_nausea_lifts_its_fatigue_and_no_other():
    table = Table(eva(fatigue=1)).rule("call_fear", kind="nausea")
    table.rule("end_condition", character="eva", condition="sick_with_fear")
    assert table["eva"].fatigue == 1
    assert table.rule("advance_clock", minutes=5)["eva"].fatigue == 1

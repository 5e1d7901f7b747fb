"""Edges and Hindrances that move a trait roll or a number, with `all_edges` on."""

import pytest

from tapete_engine.base.refusal import Refusal
from tests.support.table import Table

ALL = {"all_edges": True}


def table_with(*edges, rules=ALL, **sheet):
    return Table({"id": "ana", "edges": edges, **sheet}, rules=rules)


def bonus(table, trait, **request):
    """What is added to a 3."""
    table.roll(character="ana", trait=trait, faces={"trait": [3]}, **request)
    unskilled = any(one.source == "unskilled" for one in table.told("trait_rolled")[0].modifiers)
    return table.result.total - 3 + 2 * unskilled


# Each row: the entry, and for each trait its bonus unprompted and when it is called on.
BONUSES = [
    ("Alertness", {"notice": (2, 2), "stealth": (0, 0)}),
    ("Aristocrat", {"persuasion": (0, 2), "common_knowledge": (0, 2), "notice": (0, 0)}),
    ("Attractive", {"persuasion": (0, 1), "performance": (0, 1)}),
    ("Very Attractive", {"persuasion": (0, 2), "performance": (0, 2)}),
    ("Fame", {"persuasion": (0, 1)}),
    ("Famous", {"persuasion": (0, 2)}),
    ("Investigator", {"research": (2, 2), "notice": (0, 2)}),
    ("Mr. Fix It", {"repair": (2, 2)}),
    ("Scholar (Ocultismo)", {"occult": (2, 2), "science": (0, 0)}),
    ("Thief", {"thievery": (1, 1), "stealth": (0, 1), "athletics": (0, 1)}),
    ("Woodsman", {"survival": (2, 2), "stealth": (0, 2)}),
    ("Menacing", {"intimidation": (2, 2)}),
    ("Streetwise", {"common_knowledge": (0, 2), "persuasion": (0, 2), "intimidation": (0, 2)}),
    ("Danger Sense", {"notice": (0, 2)}),
    ("Healer", {"healing": (2, 2)}),
    ("Liquid Courage", {"agility": (0, -1), "shooting": (0, -1), "notice": (0, -1), "spirit": (0, 0)}),
    ("All Thumbs", {"repair": (0, -2)}),
    ("Anemic", {"vigor": (0, -2)}),
    ("Bad Eyes", {"notice": (0, -1)}),
    ("Bad Eyes (Major)", {"shooting": (0, -2)}),
    ("Blind", {"notice": (0, -6)}),
    ("Can't Swim", {"athletics": (0, -2)}),
    ("Clueless", {"notice": (-1, -1), "common_knowledge": (-1, -1)}),
    ("Clumsy", {"athletics": (-2, -2), "stealth": (-2, -2)}),
    ("Elderly", {"agility": (-1, -1), "strength": (-1, -1), "vigor": (-1, -1), "athletics": (0, 0)}),
    ("Hard of Hearing", {"notice": (0, -4)}),
    ("Mean", {"persuasion": (-1, -1)}),
    ("Mild Mannered", {"intimidation": (-2, -2)}),
    ("One Arm", {"athletics": (0, -4)}),
    ("Outsider (Major)", {"persuasion": (0, -2)}),
    ("Phobia (Minor, spiders)", {"spirit": (0, -1)}),
    ("Fobia (Mayor, arañas)", {"shooting": (0, -2)}),
    ("Slow", {"athletics": (0, 0)}),
    ("Slow (Major)", {"athletics": (-2, -2)}),
    ("Tongue-Tied", {"taunt": (-1, -1), "persuasion": (-1, -1)}),
    ("Ugly", {"persuasion": (-1, -1)}),
    ("Fea (mayor)", {"persuasion": (-2, -2)}),
    ("Atractive", {"persuasion": (0, 1)}),
]


@pytest.mark.parametrize(("edge", "bonuses"), BONUSES, ids=[edge for edge, _ in BONUSES])
def test_G6_a_row_gives_its_bonus_only_with_all_edges(edge, bonuses):
    on, off = table_with(edge), table_with(edge, rules={})
    assert {trait: (bonus(on, trait), bonus(on, trait, situations=[edge])) for trait in bonuses} == bonuses
    assert {bonus(off, trait, situations=[edge]) for trait in bonuses} == {0}


def test_G1_an_upgrade_gives_the_total_under_either_name():
    table = table_with("Attractive", "Very Attractive")
    assert bonus(table, "persuasion", situations=["Attractive"]) == 2
    assert bonus(table, "persuasion", situations=["Attractive", "Very Attractive"]) == 2


def test_a_condition_under_an_edges_name_says_that_it_holds():
    assert bonus(table_with("Phobia (Major)", conditions=["fobia"]), "notice") == -2


def test_a_situation_that_is_no_edge_is_refused():
    with pytest.raises(Refusal, match="Wodsman"):
        bonus(table_with("Woodsman"), "stealth", situations=["Wodsman"])


def test_a_sheet_says_what_to_ask_about_and_what_does_nothing():
    typo = {"source": "Scope", "value": 1, "applies_to": ["shoting", "Disparar", "lore"]}
    derived = table_with("Woodsman", "Curious", "Goblinoid", modifiers=[typo], skills={"lore": "d6"})["ana"].derived
    assert derived.situations == {"Woodsman": ("stealth",)}
    assert (derived.applied_edges, derived.unknown_edges) == (("Woodsman",), ("Goblinoid",))
    assert derived.unknown_scopes == ("shoting",)


def test_wordless_and_unprompted_rolls():
    assert bonus(table_with("Tongue-Tied"), "intimidation", wordless=True) == 0
    assert bonus(table_with("Danger Sense"), "notice", situations=["Danger Sense"], unprompted=True) == -2


def test_one_eye_counts_beyond_five_squares_and_not_again_for_a_lost_eye():
    table = table_with("One Eye", injuries=["blinded"])
    assert [bonus(table, "notice", distance=squares) for squares in (5, 6)] == [0, -2]
    assert bonus(table_with("One Eye"), "notice", distance=6) == -2


def test_ace_cancels_two_points_of_penalties():
    table = table_with("Ace", skills={"driving": "d8"})
    assert [bonus(table, "driving", modifier=modifier) for modifier in (0, -1, -3)] == [0, 0, -1]


def test_a_major_hard_of_hearing_fails_whatever_the_dice_show():
    table = table_with("Hard of Hearing (Major)", skills={"notice": "d12"})
    table.roll(character="ana", trait="notice", situations=["Sordo"], faces={"trait": [11]})
    assert (table.result.outcome, table.result.raises) == ("failure", 0)


def test_all_thumbs_breaks_the_machine_on_a_critical_failure():
    table = table_with("All Thumbs", wild_card=True, bennies=0)
    table.roll(character="ana", trait="repair", situations=["All Thumbs"], faces={"trait": [1], "wild": [1]})
    assert [note.kind for note in table.state.notes.values()] == ["broken_device"]


@pytest.mark.parametrize(
    ("edge", "pace", "squares"),
    [("Fleet-Footed", 8, 2), ("Slow", 5, 2), ("Slow (Major)", 4, 2), ("Elderly", 5, 1)],
)
def test_pace_and_running(edge, pace, squares):
    table = table_with(edge).act("ana", "run", faces={"running": [2]})
    die = {"Fleet-Footed": "d8", "Elderly": "d6"}.get(edge, "d4")
    assert (table["ana"].derived.pace, table["ana"].derived.running_die) == (pace, die)
    assert table.told("moved")[0].squares == squares


def test_G4_slow_takes_a_d4_running_die_to_d4_less_1():
    table = table_with("Slow", injuries=["leg"]).act("ana", "run", faces={"running": [3]})
    assert table.told("moved")[0].squares == 3 - 1


def test_cant_swim_pays_three_for_a_square():
    table = table_with("Can't Swim").fight({"ana": "AS"}).act("ana", "move", squares=2, situations=["Can't Swim"])
    with pytest.raises(Refusal, match="0 square"):
        table.act("ana", "move", squares=1)


@pytest.mark.parametrize(("edge", "bennies"), [("Young", 4), ("Young (Major)", 5)])
def test_young_starts_with_more_bennies(edge, bennies):
    assert table_with(edge, wild_card=True, player=True)["ana"].bennies == bennies


@pytest.mark.parametrize(
    ("edge", "written", "total"),
    [("Professional", "d12", 4), ("Expert", "d12", 5), ("Professional", "d12+1", 4), ("Expert", "d12+1", 5)],
)
def test_G4_professional_and_expert_go_past_d12_once(edge, written, total):
    table = table_with(f"{edge} (Pelear)", skills={"fighting": written})
    assert table.roll(character="ana", trait="fighting", faces={"trait": [3]}).result.total == total


def test_master_rolls_a_d10_wild_die_for_that_trait_alone():
    table = table_with("Master (Fighting)", wild_card=True, bennies=0, skills={"fighting": "d12"})
    assert table.roll(character="ana", trait="fighting", faces={"trait": [2], "wild": [9]}).result.total == 9 + 2
    assert table.roll(character="ana", trait="notice").told("trait_rolled")[0].dice[1].sides == 6


def test_elderly_and_one_arm_on_attacks():
    maul = {"id": "maul", "damage": "Str+d10", "two_handed": True}
    ana = {"id": "ana", "edges": ["Elderly", "One Arm"], "skills": {"fighting": "d12"}, "weapons": [maul]}
    table = Table(ana, {"id": "ork", "toughness": 30, "parry": 5}, rules=ALL)
    table.attack("ana", "ork", weapon="maul", faces={"trait": [10], "damage": [2, 3]})
    assert (table.result.shots[0].total, table.result.shots[0].damage) == (10 - 4, 2 + 3 - 1)


@pytest.mark.parametrize(
    ("edge", "trait", "situations"),
    [("Charismatic", "persuasion", []), ("Acrobat", "athletics", ["Acrobat"]), ("Soldier", "vigor", ["Soldier"])],
)
def test_G2_a_free_reroll_is_taken_once_on_a_failure_with_no_benny_and_no_elan(edge, trait, situations):
    table = table_with(edge, "Elan")
    table.roll(character="ana", trait=trait, situations=situations, faces={"trait": [1, 3]})
    assert [(one.total, one.free_reroll) for one in table.told("trait_rolled")] == [(1, None), (3, edge)]
    assert (table.result.total, table.decisions) == (3, [])


def test_G2_a_success_is_kept_and_a_benny_may_follow_the_free_reroll():
    table = table_with("Charismatic", wild_card=True, bennies=1, skills={"persuasion": "d8"})
    assert len(table.roll(character="ana", trait="persuasion", faces={"trait": [5]}).told("trait_rolled")) == 1
    table.roll(character="ana", trait="persuasion", faces={"trait": [3, 2]}).answer("reroll", faces={"trait": [7]})
    assert (table.told("trait_rolled")[0].reroll, table.result.total) == (2, 7)


def test_G2_the_standing_order_can_ask_or_always_reroll():
    table = table_with("Charismatic", orders={"free_reroll": "ask"}, skills={"persuasion": "d8"})
    table.roll(character="ana", trait="persuasion", faces={"trait": [5]}).answer("reroll", faces={"trait": [7]})
    assert table.result.total == 7
    table.roll(character="ana", trait="persuasion", faces={"trait": [5, 2]}, orders={"free_reroll": "always"})
    assert table.result.total == 5


def test_two_conditions_from_one_source_on_different_traits_stand_side_by_side():
    table = table_with()
    for trait in ("notice", "stealth"):
        blessing = {"name": "blessed", "source": "ana", "traits": [trait], "effects": [{"applies_to": [trait]}]}
        table.rule("set_condition", character="ana", condition=blessing)
    assert (bonus(table, "notice"), bonus(table, "stealth")) == (1, 1)


def test_a_condition_can_last_for_rounds_in_a_fight_or_on_the_clock():
    table = table_with(conditions=[{"name": "cursed", "rounds": 2}]).fight({"ana": "AS"})
    assert table.act("ana", "end_turn")["ana"].has("cursed")
    assert not table.act("ana", "end_turn")["ana"].has("cursed")
    table = table_with(conditions=[{"name": "cursed", "rounds": 2}])
    assert [table.rule("advance_clock", seconds=6)["ana"].has("cursed") for _ in range(2)] == [True, False]

"""Edges and Hindrances that change an action, or allow one, with `all_edges` on."""

import pytest

from tapete_engine.base.refusal import Refusal
from tapete_engine.referee.commands.encounters import EndEncounter
from tests.support.table import Table

HOUR = 3_600
SKILLS = dict.fromkeys(("taunt", "fighting", "athletics", "persuasion", "intimidation", "repair", "healing"), "d12")


def pair(ana=(), ork=(), ana_has=None, ork_has=None):
    """Ana, an ork, and two bystanders, none with a Wild Die."""
    return Table(
        {"id": "ana", "edges": ana, "skills": SKILLS, "player": True, **(ana_has or {})},
        {"id": "ork", "edges": ork, "skills": SKILLS, **(ork_has or {})},
        {"id": "bo", "player": True},
        {"id": "grot"},
        rules={"all_edges": True},
    )


def challenge(table, skill, trait, opposed, **fields):
    faces = {"trait": trait, "opposed": opposed}
    return table.act("ana", "test", target="ork", skill=skill, effect="vulnerable", faces=faces, **fields)


def names(table, character):
    return [one.name for one in table[character].conditions]


@pytest.mark.parametrize(
    ("edge", "skill", "total"),
    [
        ("Strong Willed", "taunt", 5),
        ("Strong Willed", "fighting", 3),
        ("Iron Will", "intimidation", 5),
        ("Thin Skinned", "taunt", 1),
        ("Thin Skinned (Major)", "taunt", -1),
        ("Thin Skinned", "intimidation", 3),
        ("Yellow", "intimidation", 1),
        ("Slow (Major)", "athletics", 1),
    ],
)
def test_what_bears_on_opposing_a_test(edge, skill, total):
    assert challenge(pair(ork=[edge]), skill, [2], [3]).result.opposed_total == total


def test_what_bears_on_opposing_holds_in_a_plain_opposed_roll_too():
    sides = {"actor": {"character": "ana", "trait": "taunt"}, "opponent": {"character": "ork", "trait": "smarts"}}
    table = pair(ork=["Thin Skinned"]).roll(kind="opposed", **sides, faces={"trait": [5], "opposed": [3]})
    assert table.result.opposed_total == 3 - 2


@pytest.mark.parametrize(("edge", "skill"), [("Humiliate", "taunt"), ("Killer Instinct", "fighting")])
def test_free_rerolls_of_a_test(edge, skill):
    assert challenge(pair([edge]), skill, [2, 6], [3]).result.total == 6


def test_reliable_rerolls_support_and_acrobat_a_grapple():
    table = pair(["Reliable", "Acrobat"])
    assert table.act("ana", "support", ally="bo", skill="taunt", faces={"trait": [2, 5]}).result.total == 5
    assert table.act("ana", "grapple", target="ork", faces={"trait": [2, 5], "opposed": [1]}).result.total == 5


def test_feint_sets_fighting_against_smarts_and_brute_answers_athletics_with_strength():
    table = pair(["Feint"], ["Brute"], ork_has={"attributes": {"agility": "d8", "strength": "d10"}})

    def opposed_by(skill, **fields):
        return challenge(table, skill, [2], [3], **fields).told("trait_rolled")[1].trait

    assert [opposed_by("fighting"), opposed_by("fighting", feint=False)] == ["smarts", "agility"]
    assert opposed_by("athletics") == "strength"


def test_retort_distracts_whoever_loses_a_taunt_by_a_raise():
    smart = {"attributes": {"smarts": "d12"}}
    assert names(challenge(pair(ork=["Retort"], ork_has=smart), "taunt", [2], [5]), "ana") == []
    assert names(challenge(pair(ork=["Retort"], ork_has=smart), "taunt", [2], [6]), "ana") == ["distracted"]


def test_bolster_lifts_a_condition_from_an_ally():
    table = pair(["Bolster"]).fight({"ana": "AS", "ork": "KS", "bo": "QS"})
    table.rule("set_condition", character="bo", condition="distracted")
    assert names(challenge(table, "taunt", [5], [3]), "bo") == []


def test_provoke_hinders_the_foe_against_everybody_else_until_a_joker():
    table = challenge(pair(["Provoke"]).fight({"ana": "AS", "ork": "KS", "bo": "QS"}), "taunt", [9], [3])
    table.rule("end_condition", character="ork", condition="shaken")
    for target, total in (("ana", 1), ("bo", 1 - 2)):
        assert table.attack("ork", target, faces={"trait": [1]}, force=True).result.shots[0].total == total
    table.rule("next_round", encounter="fight", next_cards=["2S", "3S", "Joker"])
    assert "provoked" not in names(table, "ork")


def test_rabble_rouser_tests_a_crowd_with_one_roll():
    table = challenge(pair(["Rabble-Rouser"]), "taunt", [3], [2, 3], crowd=["grot"])
    assert (names(table, "ork"), names(table, "grot")) == (["vulnerable"], [])
    with pytest.raises(Refusal, match="cannot test a crowd"):
        challenge(pair(["Rabble-Rouser"]), "fighting", [], [], crowd=["grot"])


def test_rabble_rouser_finds_the_crowd_on_a_map():
    places = {"ana": (0, 0), "ork": (5, 5), "grot": (6, 5), "bo": (5, 6)}
    board = {"width": 9, "height": 9, "pieces": {who: {"x": x, "y": y} for who, (x, y) in places.items()}}
    table = pair(["Rabble-Rouser"]).fight({"ana": "AS", "ork": "KS", "bo": "QS", "grot": "JS"}, map=board)
    challenge(table, "taunt", [3], [2, 2], crowd="blast")
    assert [names(table, who) for who in ("ork", "grot", "bo")] == [["vulnerable"], ["vulnerable"], []]


def test_work_the_room_and_work_the_crowd_give_each_ally_a_die():
    def supported(edge, others, dice):
        table = pair([edge], ["Suspicious (Major)"])
        table.act("ana", "support", ally="bo", other_allies=others, skill="persuasion", faces={"trait": dice})
        return [sum(one.value for one in table[who].conditions) for who in ("bo", "grot", "ork")]

    assert supported("Work the Room", ["grot"], [8, 4]) == [2, 1, 0]
    assert supported("Work the Crowd", ["grot", "ork"], [3, 4, 9]) == [0, 1, 1]
    with pytest.raises(Refusal, match="2 at once"):
        supported("Work the Room", ["grot", "ork"], [])


def test_whoever_supports_the_suspicious_rolls_at_minus_2():
    table = pair(ork=["Suspicious (Major)"]).act("ana", "support", ally="ork", skill="taunt", faces={"trait": [5]})
    assert table.result.total == 3


def test_common_bond_hands_a_benny_over():
    table = pair(["Common Bond"], ana_has={"bennies": 1}).act("ana", "give_benny", ally="bo")
    assert (table["ana"].bennies, table["bo"].bennies) == (0, 1)
    with pytest.raises(Refusal, match="no Edge"):
        table.act("bo", "give_benny", ally="ana")


def test_beast_bond_lets_an_animal_spend_its_masters_bennies():
    table = pair(["Beast Bond"], ana_has={"bennies": 1}).act("ana", "bond", animals=["grot"])
    table.roll(character="grot", trait="vigor", faces={"trait": [1, 3]}, orders={"reroll": "if_failed"})
    assert (table.result.total, table["ana"].bennies) == (3, 0)


def test_jack_of_all_trades_picks_up_one_skill_at_a_time():
    table = pair(["Jack-of-All-Trades"], ana_has={"attributes": {"smarts": "d10"}})

    def die(skill):
        rolled = table.roll(character="ana", trait=skill).told("trait_rolled")[0]
        return rolled.dice[0].sides, rolled.total

    table.act("ana", "study", skill="piloting", faces={"trait": [8]})
    assert die("piloting") == (6, 2)
    table.act("ana", "study", skill="hacking", faces={"trait": [4]})
    assert (die("piloting"), die("hacking")) == ((4, 0), (4, 2))
    with pytest.raises(Refusal, match="an hour"):
        table.act("ana", "study", skill="piloting")


def test_mcgyver_rigs_a_weapon_for_the_scene():
    table = pair(["McGyver"]).fight({"ana": "AS", "ork": "KS"}).act("ana", "rig", gadget="gun", faces={"trait": [8]})
    (gun,) = table["ana"].weapons
    assert (gun.damage, gun.range, gun.ammo) == ("2d8", (10, 20, 40), 5)
    assert table.send(EndEncounter(encounter="fight"))["ana"].weapons == ()


def test_liquid_courage_runs_its_course_on_the_clock():
    table = pair(["Liquid Courage"]).act("ana", "drink")
    seen = [(table["ana"].derived.toughness, table["ana"].fatigue)]
    for seconds in (6, HOUR, 4 * HOUR):
        table.rule("advance_clock", seconds=seconds)
        seen.append((table["ana"].derived.toughness, table["ana"].fatigue))
    assert seen == [(4, 0), (5, 0), (4, 1), (4, 0)]
    table.act("ana", "drink").rule("advance_clock", seconds=2 * HOUR)
    assert (names(table, "ana"), table["ana"].fatigue) == (["hungover"], 1)


def test_a_major_habit_tires_each_day_and_drugs_ease_it():
    table = pair(ork=["Habit (Major)", "Anemic"], ork_has={"attributes": {"vigor": "d12"}})
    table.rule("set_condition", character="ork", condition="deprived")
    table.rule("advance_clock", hours=48, faces={"vigor": [6, 5]})
    assert table["ork"].fatigue == 1
    assert table.act("ana", "ease_craving", target="ork", faces={"trait": [5]})["ork"].fatigue == 0
    assert table.rule("advance_clock", seconds=4 * HOUR)["ork"].fatigue == 1


def test_danger_sense_denies_the_drop_and_a_raise_starts_on_hold():
    table = pair(["Danger Sense"], ana_has={"skills": {"notice": "d8"}})
    table.roll(character="ana", trait="notice", situations=["Danger Sense"], faces={"trait": [6]})
    table.fight({"ork": "KS"}, combatants=["ork", {"characters": ["ana"], "surprised": True}])
    assert table.state.encounters["fight"].combatant_of("ana").status == "holding"
    assert table.attack("ork", "ana", options={"the_drop": True}, faces={"trait": [1]}).result.shots[0].total == 1
    assert table.act("ork", "end_turn", next_cards=["2S"]).act("ana", "act_now", interrupt=False).told("hold_changed")


def test_a_wound_can_knock_off_the_glasses_of_bad_eyes():
    table = pair(["Bad Eyes (Major, glasses)"], ana_has={"max_wounds": 3}).damage("ana", 8, faces={"confirm": [3]})
    assert {"bad_eyes", "distracted", "vulnerable"} <= set(names(table, "ana"))


def advance(edges=(), sheet=None, **bought):
    table = pair(edges, ana_has={"unspent_advances": 2, **(sheet or {})})
    return table.act("ana", "advance", **bought)


@pytest.mark.parametrize(
    ("edges", "sheet", "edge", "lacking"),
    [
        ([], {}, "Master of Arms", "legendary"),
        ([], {"attributes": {"spirit": "d8"}}, "Common Bond", "Wild Card"),
        ([], {}, "Menacing", "Bloodthirsty"),
        (["Slow"], {"attributes": {"agility": "d6"}}, "Fleet-Footed", "does not go with"),
        (["Alerta"], {}, "Alertness", "already has"),
        ([], {"advances": 16}, "Professional (Notice)", "d12"),
        (["Professional (Taunt)"], {"advances": 16}, "Expert (Fighting)", "Professional"),
    ],
)
def test_S50_an_advance_checks_every_requirement(edges, sheet, edge, lacking):
    with pytest.raises(Refusal, match=lacking):
        advance(edges, sheet, edge=edge)


def test_S50_a_story_hindrance_meets_a_requirement_and_some_edges_repeat():
    assert advance(["Sanguinaria"], edge="Menacing")["ana"].edges[-1] == "Menacing"
    assert len(advance(["Scholar (Occult)"], {"skills": {"research": "d8"}}, edge="Scholar (Battle)")["ana"].edges) == 2


def test_S50_an_advance_buys_off_a_hindrance_a_level_at_a_time():
    table = advance(["Feo (Mayor)", "Alertness"], hindrance="Ugly")
    assert table["ana"].edges == ("Feo (menor)", "Alertness")
    with pytest.raises(Refusal, match="no Hindrance"):
        table.act("ana", "advance", hindrance="Alertness")
    assert table.act("ana", "advance", hindrance="Feo")["ana"].edges == ("Alertness",)


def test_G5_an_advance_moves_printed_numbers_by_what_it_changes():
    printed = {"parry": 7, "toughness": 9, "skills": {"fighting": "d6"}}
    table = advance(sheet=printed, attribute="vigor").act("ana", "advance", skills=["fighting"])
    assert (table["ana"].parry, table["ana"].toughness) == (8, 10)

"""Where powers stop: Shrink's floor, Smite's load, Soul Drain's Fatigue, Fly's Pace and Empathy's skills."""

import pytest

from tapete_engine import Refusal
from tests.support.casters import RAISES, WORKS, Circle, hero, on_map, ork, psyker
from tests.support.table import sources

GUN = {"id": "gun", "damage": "2d6", "range": [10, 20, 40]}


@pytest.mark.parametrize(("fields", "most"), [({}, 2), ({"size": 1}, 3), ({"size": -2}, 0), ({"toughness": 3}, 1)])
def test_shrink_past_its_floor_is_refused_and_costs_nothing(fields, most):
    table = Circle(psyker(), ork(**fields))
    with pytest.raises(Refusal, match=f"at most {most} Size"):
        table.cast("Shrink", "ork", size=most + 1)
    assert table.points() == 10


def test_shrink_stops_at_its_floor_without_a_word_on_a_secret_target():
    assert Circle(psyker(), ork(secret_stats=True)).cast("Shrink", "ork", size=4)["ork"].derived.size == -2


def test_p15_a_second_shrink_is_measured_from_the_whole_body():
    table = Circle(psyker(), ork()).cast("Shrink", "ork", size=1).cast("Shrink", "ork", size=2)
    assert table["ork"].derived.size == -2


def test_growth_takes_a_size_from_1_to_20():
    table = Circle(psyker(power_points=60), ork())
    for size in (0, -1):
        with pytest.raises(Refusal, match="from 1 to 20"):
            table.cast("Growth", "ork", size=size)
    assert table.cast("Growth", "ork", size=20)["ork"].derived.size == 20


def smitten(**weapon):
    return Circle(psyker(toughness=40), ork(weapons=[GUN | weapon]), hero()).cast("Smite", "ork", choice="gun")


def bonus(table, attacker="ork", weapon="gun"):
    table.attack(attacker, "ilsa", weapon=weapon, faces={"trait": [5]})
    return sources(table.told("damage_rolled")[0]).get("smite", 0)


def test_smite_lasts_for_the_rounds_in_the_gun():
    table = smitten(ammo=2, capacity=6)
    assert (bonus(table), bonus(table), table.running()) == (2, 2, [])
    assert bonus(table.act("ork", "reload", item="gun")) == 0


def test_reloading_ends_smite_unless_the_gun_was_empty():
    assert smitten(ammo=2, capacity=6).act("ork", "reload", item="gun").running() == []
    table = smitten(ammo=0, capacity=2).act("ork", "reload", item="gun")
    assert (bonus(table), bonus(table), table.running()) == (2, 2, [])


def test_smite_is_good_for_20_loose_rounds():
    table = smitten(reload="free")
    assert [bonus(table) for _ in range(21)] == [2] * 20 + [0]
    crossbow = smitten(ammo=1)
    assert (bonus(crossbow), bonus(crossbow.act("ork", "reload", item="gun"))) == (2, 2)


@pytest.mark.parametrize("dropped", [False, True])
def test_smite_goes_with_the_weapon_and_still_ends_with_the_power(dropped):
    table = smitten(ammo=6)
    if dropped:
        table.act("ork", "drop", item="gun").act("hero", "pick_up", item="gun", owner="ork")
    else:
        table.act("ork", "give", item="gun", target="hero")
    assert (bonus(table, "hero", table["hero"].weapons[-1].id), bonus(table, "hero")) == (2, 0)
    assert (table.conditions("ork"), table["ilsa"].running_powers[0].targets) == (set(), ("hero",))
    assert table.act("ilsa", "drop_power", power="Smite").conditions("hero") == set()


def drained(times, **fields):
    table = Circle(psyker("Soul Drain", power_points=0, max_power_points=30, **fields), rules={"all_edges": True})
    for _ in range(times):
        table.act("ilsa", "soul_drain")
    return table


def test_soul_drains_fatigue_outlasts_what_lifts_other_fatigue():
    table = drained(1, fatigue=1, conditions=[{"name": "mild_poison", "fatigue": 1, "until": 60}])
    table.rule("apply_fatigue", character="ilsa", levels=-1).rule("advance_clock", minutes=2)
    assert (table["ilsa"].fatigue, table.conditions("ilsa")) == (1, {"soul_drained"})


def test_the_gm_says_when_a_drained_soul_has_rested():
    table = drained(2).rule("apply_fatigue", character="ilsa", levels=-1)
    assert (table["ilsa"].fatigue, table["ilsa"].condition("soul_drained").fatigue) == (1, 1)
    for rested in (
        table.rule("apply_fatigue", character="ilsa", levels=-1),
        drained(2).edit("ilsa", fatigue=0),
        drained(2).rule("end_condition", character="ilsa", condition="soul_drained"),
    ):
        assert (rested["ilsa"].fatigue, rested.conditions("ilsa")) == (0, set())


def test_fly_carries_its_target_12_squares_on_a_map_while_it_lasts():
    def flier():
        return on_map(psyker(), ork(), places={"ilsa": (0, 0), "ork": (0, 5)}).cast("Fly", "ork").end_turns()

    assert flier().act("ork", "move", to={"x": 12, "y": 5}, mode="flying").encounter.map.pieces["ork"].x == 12
    with pytest.raises(Refusal, match="movement left"):
        flier().act("ork", "move", to={"x": 13, "y": 5}, mode="flying")
    with pytest.raises(Refusal, match="no ability"):
        flier().act("ilsa", "drop_power", power="Fly").act("ork", "move", to={"x": 1, "y": 5}, mode="flying")


@pytest.mark.parametrize(("roll", "added"), [(WORKS, 1), (RAISES, 2)])
def test_empathy_adds_to_the_social_skills_only(roll, added):
    for skill in ("intimidation", "performance", "persuasion", "taunt", "athletics"):
        table = Circle(psyker(), ork()).cast("Empathy", "ork", roll=roll, faces={"opposed": [2]})
        table.act("ilsa", "test", target="ork", skill=skill, faces={"opposed": [3]})
        assert sources(table.told("trait_rolled")[0]).get("empathy") == (None if skill == "athletics" else added)


@pytest.mark.parametrize(
    ("fields", "skill"),
    [
        ({}, "shooting"),
        ({"template": "stream"}, "shooting"),
        ({"natural": True}, "athletics"),
        ({"id": "breath"}, "athletics"),
        ({"skill": "repair"}, "repair"),
        ({"damage": "Str+d6"}, "fighting"),
    ],
)
def test_s33_a_cone_with_no_range_is_fired_or_breathed_unless_it_is_swung(fields, skill):
    weapon = {"id": "flamer", "damage": "3d6", "template": "cone"} | fields
    table = Circle(ork(weapons=[weapon]), hero()).attack("ork", "hero", weapon=weapon["id"])
    assert table.told("trait_rolled")[0].trait == skill


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        ({}, ["Attendant of Ilsa", "Attendant of Ilsa 2"]),
        ({"powers": ["Invocación de aliados"]}, ["Asistente de Ilsa", "Asistente de Ilsa 2"]),
        ({"hidden": True}, ["Attendant", "Attendant 2"]),
    ],
)
def test_p17_an_ally_is_named_in_the_language_of_its_casters_sheet(fields, names):
    table = Circle(psyker(name="Ilsa", **fields)).cast("Summon Ally").cast("Summon Ally")
    assert [table[f"ilsa-attendant-{n}"].name for n in (1, 2)] == names
    assert table["ilsa-attendant-1"].weapons[0].label == ("arma de mano" if "powers" in fields else "hand weapon")

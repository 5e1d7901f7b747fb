"""The Edges that change an attack's numbers."""

import pytest

from tests.support.cast import GRENADE, LASGUN, SWORD, boss, hero, ork, rolled, vehicle
from tests.support.refusals import refused
from tests.support.table import Table, sources

CLAWS = {"id": "claws", "damage": "Str+d6", "natural": True}
ALL_EDGES = {"all_edges": True}


def with_edges(*edges, foes=None, **fields):
    return Table(hero(edges=edges, **fields), *(foes or [ork(toughness=40)]), rules=ALL_EDGES)


def to_hit(table):
    return sum(one.value for one in table.told("shot_resolved")[0].modifiers)


def damage_dice(table):
    return [die.sides for die in table.told("damage_rolled")[0].dice]


def damages(table):
    return [shot.damage for shot in table.result.shots]


@pytest.mark.parametrize(
    ("edges", "toughness", "bonus", "fist", "claw"),
    [
        (["Brawler"], 6, 0, 4, 8),
        (["Brawler", "Bruiser"], 7, 0, 6, 10),
        (["Martial Artist"], 5, 1, 4, 8),
        (["Martial Artist", "Martial Warrior"], 5, 2, 6, 10),
        (["Bruiser", "Martial Warrior"], 7, 2, 10, 12),
    ],
)
def test_unarmed_edges_add_a_die_or_enlarge_it(edges, toughness, bonus, fist, claw):
    table = with_edges(*edges, weapons=[SWORD, CLAWS])
    assert table["hero"].derived.toughness == toughness
    for weapon, expected in (("unarmed", (bonus, [6, fist])), ("claws", (bonus, [6, claw])), ("sword", (0, [6, 8]))):
        table.attack("hero", "ork", weapon=weapon, faces=rolled(5))
        assert (to_hit(table), damage_dice(table)) == expected


def test_without_all_edges_they_change_nothing():
    table = Table(hero(edges=["Martial Warrior"]), ork()).attack("hero", "ork", weapon="unarmed", faces=rolled(5))
    assert (to_hit(table), damage_dice(table)) == (0, [6])


@pytest.mark.parametrize(("edge", "parry", "die"), [("Weapon Master", 7, 8), ("Master of Arms", 8, 10)])
def test_a_master_parries_better_and_has_a_larger_raise_die_while_armed(edge, parry, die):
    table = with_edges(edge)
    assert table["hero"].derived.parry == parry
    last = [damage_dice(table.attack("hero", "ork", weapon=w, faces=rolled([8, 2])))[-1] for w in ("sword", "lasgun")]
    assert last == [die, 6]
    assert with_edges(edge, weapons=[])["hero"].derived.parry == 6
    assert with_edges(edge, "Martial Artist", weapons=[])["hero"].derived.parry == parry
    assert with_edges(edge, parry=9)["hero"].derived.parry == 9


@pytest.mark.parametrize(
    ("edges", "bonus"),
    [
        (["Trademark Weapon (lasgun)"], 1),
        (["Arma distintiva: Lasgun", "Improved Trademark Weapon (lasgun)"], 2),
        (["Trademark Weapon (lasgun)", "Improved Trademark Weapon"], 2),
    ],
)
def test_a_trademark_weapon_helps_to_hit_and_to_parry_while_in_hand(edges, bonus):
    table = with_edges(*edges)
    assert [to_hit(table.attack("hero", "ork", weapon=one)) for one in ("lasgun", "sword")] == [bonus, 0]
    assert table["hero"].derived.parry == 6 + bonus
    assert table.act("hero", "put_away", item="lasgun")["hero"].derived.parry == 6


@pytest.mark.parametrize(
    ("conditions", "the_drop", "bonus"),
    [([], False, None), (["stunned"], False, 2), ([], True, 2), (["vulnerable"], True, 2)],
)
def test_an_assassin_adds_2_once_to_the_vulnerable_or_with_the_drop(conditions, the_drop, bonus):
    table = with_edges("Assassin", foes=[ork(conditions=conditions)])
    table.attack("hero", "ork", weapon="lasgun", options={"the_drop": the_drop}, faces=rolled(7))
    assert sources(table.told("damage_rolled")[0]).get("Assassin") == bonus


def test_a_champion_adds_2_when_it_is_said_to_hold():
    table, hit = with_edges("Champion"), {"weapon": "lasgun", "faces": rolled(5, damage=[1, 2])}
    assert damages(table.attack("hero", "ork", **hit)) == [3]
    assert damages(table.attack("hero", "ork", options={"situations": ["Campeón"]}, **hit)) == [5]


def test_a_giant_killer_adds_a_die_victim_by_victim():
    table = with_edges("Giant Killer", size=-1, foes=[ork("troll", size=2), ork("ogre", size=1)])
    table.attack("hero", "troll", "ogre", weapon="grenade", faces=rolled(5))
    assert [len(event.dice) for event in table.told("damage_rolled")] == [4, 3]


def test_a_giant_killer_counts_a_vehicle_by_its_scale():
    table = Table(hero(edges=["Giant Killer"]), vehicles=[vehicle(scale="large")], rules=ALL_EDGES)
    assert damage_dice(table.attack("hero", {"vehicle": "truck"}, weapon="lasgun", faces=rolled(3))) == [6, 6, 6]


@pytest.mark.parametrize(
    ("sheet", "scene", "penalty"),
    [
        ({}, {}, -1),
        ({}, {"aware": False}, None),
        ({"conditions": ["entangled"]}, {}, None),
        ({"conditions": ["overloaded"]}, {}, None),
        ({"armor_min_strength": ["d10"]}, {}, None),
    ],
)
def test_a_combat_acrobat_is_harder_to_hit_while_free_to_move(sheet, scene, penalty):
    table = with_edges(foes=[ork(edges=["Combat Acrobat"], **sheet)])
    table.attack("hero", {"character": "ork", **scene}, weapon="sword")
    assert sources(table.told("shot_resolved")[0]).get("Combat Acrobat") == penalty


def test_improved_dodge_helps_to_evade_and_leaves_dodge_in_force():
    table = with_edges(foes=[ork(edges=["Dodge", "Improved Dodge"], toughness=40)])
    table.attack("hero", {"character": "ork", "may_evade": True}, weapon="grenade", faces=rolled(5))
    assert sources(table.told("trait_rolled")[1]) == {"Improved Dodge": 2, "evading_blast": -2}
    assert to_hit(table.attack("hero", "ork", weapon="lasgun")) == -2


def test_an_improvisational_fighter_has_no_penalty_for_a_chair():
    chair = [{"id": "chair", "damage": "Str+d6", "improvised": True}]
    tables = (with_edges(*edges, weapons=chair) for edges in ((), ("Improvisational Fighter",)))
    assert [to_hit(table.attack("hero", "ork")) for table in tables] == [-2, 0]


def test_no_mercy_adds_2_to_damage_that_a_benny_rerolls():
    table = with_edges("No Mercy", bennies=1, orders={"damage_reroll": "if_failed"})
    table.attack("hero", "ork", weapon="lasgun", faces=rolled(5, damage=[1, 2, 3, 4]))
    assert [event.total for event in table.told("damage_rolled")] == [3, 9]


def test_dead_shot_doubles_only_the_rounds_first_hit_with_a_joker():
    table = with_edges("Dead Shot").fight({"hero": "JOKER", "ork": "2S"})
    table.edit("hero", bennies=0)
    burst = {"rof": 3, "bipod": True, "actions": 2}
    table.attack("hero", "ork", weapon="lasgun", options=burst, faces=rolled([2, 5, 5], damage=[1, 2, 1, 2]))
    assert damages(table) == [None, 10, 5]
    assert sources(table.told("damage_rolled")[0]) == {"joker": 2, "Dead Shot": 5}
    assert damages(table.attack("hero", "ork", weapon="lasgun", faces=rolled(5, damage=[1, 2]))) == [5]


@pytest.mark.parametrize(
    ("edge", "card", "weapon", "damage"),
    [("Mighty Blow", "JOKER", "sword", 10), ("Mighty Blow", "AS", "sword", 3), ("Dead Shot", "JOKER", "sword", 5)],
)
def test_mighty_blow_doubles_a_fighting_hit_with_a_joker(edge, card, weapon, damage):
    table = with_edges(edge).fight({"hero": card, "ork": "2S"}).edit("hero", bennies=0)
    table.attack("hero", "ork", weapon=weapon, force=True, faces=rolled(5, damage=[1, 2]))
    assert damages(table) == [damage]


def test_double_tap_adds_1_for_two_rounds():
    table = with_edges("Double Tap", weapons=[LASGUN])
    table.attack("hero", "ork", options={"double_tap": True}, faces=rolled(3, damage=[1, 2]))
    assert (to_hit(table), damages(table), table["hero"].weapons[0].ammo) == (1, [4], 28)
    with refused("requirement_unmet"):
        with_edges(weapons=[LASGUN]).attack("hero", "ork", options={"double_tap": True})
    with refused("not_applicable"):
        with_edges("Double Tap", weapons=[GRENADE]).attack("hero", "ork", options={"double_tap": True})


@pytest.mark.parametrize(("edge", "shots"), [("Rapid Fire", 1), ("Improved Rapid Fire", 2)])
def test_rapid_fire_raises_the_rate_of_so_many_shots_a_turn(edge, shots):
    table = with_edges(edge, weapons=[LASGUN | {"rof": 1}]).fight({"hero": "AS", "ork": "2S"})
    with refused("not_applicable"):
        table.attack("hero", "ork", options={"rof": 3})
    for _ in range(shots):
        table.attack("hero", "ork", options={"rof": 2, "actions": 3})
        assert sources(table.told("trait_rolled")[0])["recoil"] == -2
    assert table["hero"].weapons[0].ammo == 30 - 5 * shots
    with refused("not_applicable"):
        table.attack("hero", "ork", options={"rof": 2})


@pytest.mark.parametrize(
    ("scene", "options", "total"),
    [
        ({}, {}, 1),
        ({"cover": 1}, {}, 0),
        ({"distance": 20}, {}, 0),
        ({"distance": 20, "cover": 4}, {}, -4),
        ({}, {"light": "dim"}, -1),
        ({}, {"moved": True}, 0),
        ({}, {"aim": "bonus"}, 2),
        ({}, {"rof": 2, "bipod": True}, 0),
    ],
)
def test_a_marksman_takes_the_better_of_1_and_cancelling_2(scene, options, total):
    table = with_edges("Marksman").attack("hero", {"character": "ork", **scene}, weapon="lasgun", options=options)
    assert to_hit(table) == total


def test_a_marksman_gains_on_the_first_action_only_and_then_stands_still():
    table = with_edges("Marksman").fight({"hero": "AS", "ork": "2S"})
    assert [to_hit(table.attack("hero", "ork", weapon="lasgun", options={"actions": 2})) for _ in range(2)] == [-1, -2]
    with refused("cannot_move"):
        table.act("hero", "move", squares=1)


@pytest.mark.parametrize(("two_handed", "outcomes"), [(False, ["hit", "miss"]), (True, ["raise", "hit"])])
def test_a_sweep_is_one_roll_against_each_parry(two_handed, outcomes):
    table = with_edges("Sweep", "Frenzy", weapons=[SWORD | {"two_handed": two_handed}], foes=[ork(), boss(parry=8)])
    table.attack("hero", "ork", "boss", options={"sweep": True}, faces=rolled([8, 1]))
    assert [shot.outcome for shot in table.result.shots] == outcomes
    assert len(table.told("trait_rolled")) == 1
    assert len(table.told("damage_rolled")) == 1 + two_handed


def test_a_sweep_needs_the_edge_and_comes_once_a_turn():
    sweep = {"weapon": "sword", "options": {"sweep": True, "actions": 2}}
    with refused("requirement_unmet"):
        with_edges().attack("hero", "ork", **sweep)
    table = with_edges("Sweep").fight({"hero": "AS", "ork": "2S"}).attack("hero", "ork", **sweep)
    with refused("once_a_turn"):
        table.attack("hero", "ork", **sweep)


@pytest.mark.parametrize(("edge", "struck"), [("Sweep", ["a", "b", "pal"]), ("Improved Sweep", ["a", "b"])])
def test_on_a_map_a_sweep_finds_everybody_in_reach(edge, struck):
    places = {"hero": (3, "us"), "pal": (2, "us"), "a": (4, "them"), "b": (5, "them"), "c": (6, "them")}
    pieces = {one: {"x": x, "y": 0, "side": side} for one, (x, side) in places.items()}
    table = with_edges(edge, weapons=[SWORD | {"reach": 1}], foes=[hero("pal"), ork("a"), ork("b"), ork("c")])
    cards = {"hero": "AS", "pal": "KS", "a": "2S", "b": "2S", "c": "2S"}
    table.fight(cards, map={"width": 9, "height": 2, "pieces": pieces}).attack("hero", "a", options={"sweep": True})
    assert [shot.target for shot in table.result.shots] == struck

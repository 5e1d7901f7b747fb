"""Suppressive fire, reach, shotguns, snapfire, bursts and minimum Strength. None of them needs `all_edges`."""

import pytest
from pydantic import ValidationError

from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.referee.commands.verbs import ResolveAttack
from tests.support.cast import LASGUN, SWORD, hero, ork, rolled
from tests.support.refusals import refused
from tests.support.table import Table, sources

SHOTGUN = {"id": "shotgun", "damage": "1-3d6", "range": [12, 24, 48], "ammo": 2, "double_barreled": True}
SPEAR = {"id": "spear", "damage": "Str+d6", "reach": 1, "parry": 1, "ap": 1}


def armed_with(weapon, *others, **fields):
    return Table(hero(weapons=[weapon], **fields), *(others or [ork()]))


def damage_dice(table):
    return [die.sides for die in table.told("damage_rolled")[0].dice]


def shots(table):
    return [(shot.target, shot.total, shot.outcome) for shot in table.result.shots]


def test_t17_one_die_distracts_at_4_and_hits_at_8_after_each_figures_own_cover():
    table = armed_with(LASGUN, ork("a"), ork("b", edges=["Dodge"]), ork("c"))
    targets = ({"character": "a", "distance": 20}, {"character": "b", "distance": 40}, {"character": "c", "cover": 6})
    table.attack("hero", *targets, options={"suppress": True}, faces=rolled([8, 5], damage=[1, 1]))
    assert shots(table) == [("a", 9, "hit"), ("b", 7, "miss"), ("c", 3, "miss")]
    assert sources(table.told("shot_resolved")[1]) == {"recoil": -2, "range": -2, "Dodge": -2}
    assert [table.conditions(one) for one in "abc"] == [{"distracted"}, {"distracted"}, set()]
    assert table["hero"].weapons[0].ammo == 0


def test_t17_hits_stop_at_the_rate_and_have_no_bonus_die():
    table = armed_with(LASGUN | {"rof": 1}, ork("a"), ork("b"))
    table.attack("hero", "a", "b", options={"suppress": True, "bipod": True}, faces=rolled([8, 7]))
    assert shots(table) == [("a", 15, "hit"), ("b", 15, "miss")]
    assert damage_dice(table) == [6, 6]
    assert table.conditions("b") == {"distracted"}
    assert table["hero"].weapons[0].ammo == 27


def test_t17_has_recoil_at_rate_1_and_strikes_no_bystander():
    table = armed_with(LASGUN | {"rof": 1}, ork("a"), ork("b"))
    table.attack("hero", "a", bystanders=["b"], options={"suppress": True}, faces=rolled(1, 5))
    assert shots(table) == [("a", 3, "miss")]
    assert not table.told("hit_redirected")


@pytest.mark.parametrize("slow", [{"ammo": 1}, {"reload": "free"}, {"damage": "Str+d4"}])
def test_t17_needs_a_revolver_or_anything_faster(slow):
    with refused("not_applicable"):
        armed_with(LASGUN | slow).attack("hero", "ork", options={"suppress": True})


def test_t17_on_a_map_covers_a_medium_blast():
    places = {"hero": (0, 0, "us"), "a": (13, 0, "them"), "b": (11, 0, "them"), "c": (16, 0, "them")}
    pieces = {one: {"x": x, "y": y, "side": side} for one, (x, y, side) in places.items()}
    table = armed_with(LASGUN, ork("a"), ork("b"), ork("c"))
    table.fight({"hero": "AS", "a": "2S", "b": "2S", "c": "2S"}, map={"width": 20, "height": 5, "pieces": pieces})
    aimed = {"attacker": "hero", "at": {"x": 13, "y": 0}, "options": {"suppress": True}, "faces": rolled([8, 1])}
    table.send(ResolveAttack.model_validate(aimed))
    assert shots(table) == [("a", 5, "miss"), ("b", 5, "miss")]


def test_t18_reach_1_strikes_from_two_squares_and_no_farther():
    armed_with(SPEAR).attack("hero", {"character": "ork", "distance": 2})
    with refused("out_of_range"):
        armed_with(SPEAR).attack("hero", {"character": "ork", "distance": 3})


@pytest.mark.parametrize(("distance", "total", "dice"), [(12, 9, 3), (24, 7, 2), (48, 5, 1)])
def test_t19_shot_has_2_to_hit_and_loses_a_die_with_each_range(distance, total, dice):
    table = armed_with(SHOTGUN).attack("hero", {"character": "ork", "distance": distance}, faces=rolled(7))
    assert table.result.shots[0].total == total
    assert [die.role for die in table.told("damage_rolled")[0].dice].count("damage") == dice


def test_t19_both_barrels_add_4_to_one_roll_for_two_shells():
    table = armed_with(SHOTGUN).attack("hero", "ork", options={"both_barrels": True}, faces=rolled(3, damage=[1, 2, 3]))
    assert table.result.shots[0].damage == 10
    assert table["hero"].weapons[0].ammo == 0
    with refused("not_applicable"):
        armed_with(SHOTGUN | {"double_barreled": False}).attack("hero", "ork", options={"both_barrels": True})


def test_t19_slugs_do_2d10_at_any_range_without_the_bonus():
    table = armed_with(SHOTGUN)
    table.attack("hero", {"character": "ork", "distance": 20}, options={"slugs": True}, faces=rolled(7))
    assert table.result.shots[0].total == 5
    assert damage_dice(table) == [10, 10]


@pytest.mark.parametrize(("slugs", "strays"), [(False, [6]), (True, None)])
def test_t19_shot_strikes_a_bystander_on_a_2_and_slugs_do_not(slugs, strays):
    table = armed_with(SHOTGUN, ork(), ork("clerk"))
    far = {"character": "ork", "distance": 40}
    table.attack("hero", far, bystanders=["clerk"], options={"slugs": slugs}, faces=rolled(2))
    assert (damage_dice(table) if table.told("hit_redirected") else None) == strays


def test_t19_the_damage_is_read_with_any_dash_and_needs_a_range():
    assert SavageWeapon.model_validate(SHOTGUN | {"damage": "1–3D6"}).damage == "1-3d6"
    with pytest.raises(ValidationError, match="needs a `range`"):
        SavageWeapon(id="club", damage="1-3d6")


def test_t20_snapfire_costs_2_on_a_turn_with_movement():
    table = armed_with(LASGUN | {"snapfire": True}).fight({"hero": "AS", "ork": "2S"})
    table.act("hero", "move", squares=1).attack("hero", "ork")
    assert sources(table.told("trait_rolled")[0]) == {"snapfire": -2}


def test_t20_a_shot_without_the_penalty_rules_out_moving_afterwards():
    table = armed_with(LASGUN | {"snapfire": True}).fight({"hero": "AS", "ork": "2S"}).attack("hero", "ork")
    assert sources(table.told("trait_rolled")[0]) == {}
    with refused("cannot_move"):
        table.act("hero", "move", squares=1)


@pytest.mark.parametrize(("double_tap", "bonus", "left"), [(False, 1, 27), (True, 2, 24)])
def test_t21_a_burst_of_three_adds_1_and_with_double_tap_2(double_tap, bonus, left):
    shooter = hero(weapons=[LASGUN | {"three_round_burst": True}], edges=["Double Tap"])
    table = Table(shooter, ork(), rules={"all_edges": True})
    options = {"three_round_burst": True, "double_tap": double_tap}
    (shot,) = table.attack("hero", "ork", options=options, faces=rolled(4, damage=[1, 2])).result.shots
    assert (shot.total, shot.damage, table["hero"].weapons[0].ammo) == (4 + bonus, 3 + bonus, left)


def test_t21_needs_the_weapon_and_rate_1():
    with refused("not_applicable"):
        armed_with(LASGUN).attack("hero", "ork", options={"three_round_burst": True})
    with pytest.raises(ValidationError, match="rate 1"):
        armed_with(LASGUN).attack("hero", "ork", options={"three_round_burst": True, "rof": 2})


def test_t22_a_gun_has_1_less_for_each_step_short():
    table = armed_with(LASGUN | {"min_strength": "d10"}).attack("hero", "ork")
    assert sources(table.told("trait_rolled")[0]) == {"min_strength": -2}


@pytest.mark.parametrize("thrown", [{}, {"range": [3, 6, 12]}])
def test_t22_a_melee_or_thrown_weapons_die_is_cut_to_strength(thrown):
    table = armed_with(SWORD | {"damage": "Str+d12", "min_strength": "d12"} | thrown)
    table.attack("hero", "ork", faces=rolled(5))
    assert (sources(table.told("trait_rolled")[0]), damage_dice(table)) == ({}, [6, 6])


def test_t22_its_bonuses_are_lost_and_its_penalties_stay():
    heavy = {"min_strength": "d8"}
    assert [armed_with(SPEAR | heavy | {"parry": parry})["hero"].derived.parry for parry in (1, -1)] == [6, 5]
    assert armed_with(SPEAR | heavy, strength="d8")["hero"].derived.parry == 7
    with refused("out_of_range"):
        armed_with(SPEAR | heavy).attack("hero", {"character": "ork", "distance": 2})


def test_t22_pieces_of_armor_add_up_against_agility_its_skills_and_pace():
    table = armed_with(SWORD, armor_min_strength=["d10", "d8", "d4"])
    penalties = [
        sources(table.roll(character="hero", trait=one).told("trait_rolled")[0])
        for one in ("agility", "stealth", "notice")
    ]
    assert penalties == [{"min_strength": -3}, {"min_strength": -3}, {}]
    assert table["hero"].derived.pace == 3
    assert armed_with(SWORD, armor_min_strength=["d12"] * 3)["hero"].derived.pace == 1

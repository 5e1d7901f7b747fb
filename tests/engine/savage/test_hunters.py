"""The abilities with which creatures attack, see and get about."""

import pytest

from tapete_engine.model.savage.catalogue import EDGES, WHOLE
from tests.support.cast import hero, ork, rolled
from tests.support.refusals import refused
from tests.support.table import Table, sources


def facing(*edges, victim=None, others=(), **fields):
    """An Extra with Strength d8, Fighting d6 and no weapon, against a hero with Parry 6 and Toughness 5."""
    beast = ork("beast", **{"edges": edges, "weapons": [], **fields})
    return Table(beast, victim or hero(), *others, rules={"all_edges": True, "gritty_damage": False})


def strike(table, total=6, damage=(1, 1), target="hero", weapon=None, faces=None, **options):
    """The attack die shows 5."""
    faces = {"trait": [5], "damage": list(damage), **(faces or {})}
    return table.attack("beast", target, weapon=weapon, options={"modifier": total - 5, **options}, faces=faces)


@pytest.mark.parametrize(
    ("written", "weapon"),
    [
        ("Bite/Claws: Str+d6, AP 2", ("bite_claws", "Str+d6", 2, 0)),
        ("Garras: FUE + d4", ("claws", "Str+d4", 0, 0)),
        ("Bite (Str+d10+1)", ("bite", "Str+d10+1", 0, 0)),
        ("Mordisco", ("bite", "Str+d4", 0, 0)),
        ("Horns: Str+d8.", ("horns", "Str+d8", 0, 0)),
        ("Tentáculos: FUE+d10, Alcance 2", ("tentacles", "Str+d10", 0, 2)),
        ("Fiery Breath: everyone in the cone takes 2d10 damage", ("breath", "2d10", 0, 0)),
    ],
)
def test_natural_weapons_are_read_as_people_write_them(written, weapon):
    (found,) = facing(written)["beast"].derived.natural_weapons
    assert (found.id, found.damage, found.ap, found.reach) == weapon


@pytest.mark.parametrize(
    "detail", ["", " (", " (-999)", ": Str+Str+d0", ": 0d6+d4+999", " (d20)", ": fire, ¿?, /", " +0"]
)
def test_no_ability_trips_over_an_odd_parameter(detail):
    abilities = [name for name, edge in EDGES.items() if edge.kind == "ability"]
    table = facing(*(name + detail for name in abilities))
    assert {WHOLE.read(name).edge.name for name in table["beast"].derived.applied_edges} <= set(abilities)
    assert table.damage("beast", 9).told("damage_taken")


def test_claws_attack_and_cannot_be_put_away():
    table = strike(facing("Claws: Str+d6, AP 2", victim=hero(armor=2)), damage=(3, 2))
    assert [die.sides for die in table.told("damage_rolled")[0].dice] == [8, 6]
    assert table.told("damage_taken")[0].effect == "shaken"
    with refused("not_applicable"):
        table.act("beast", "put_away", item="claws")


def test_a_bite_makes_the_free_attack_on_someone_who_leaves():
    table = facing("Bite: Str+d6", orders={"free_attack": "always"}).act("hero", "leave_melee", adjacent_foes=["beast"])
    assert table.told("attack_declared")[0].weapon == "bite"


@pytest.mark.parametrize(("squares", "bonus"), [(4, {}), (5, {"Horns": 4})])
def test_horns_add_4_after_a_run_of_5_squares(squares, bonus):
    table = facing("Horns: Str+d4").fight({"beast": "KS", "hero": "2C"})
    table.act("beast", "run").act("beast", "move", squares=squares)
    assert sources(strike(table, total=8).told("damage_rolled")[0]) == bonus


@pytest.mark.parametrize(("written", "traits"), [("Fiery Breath", ("fire",)), ("Breath Weapon (Cold)", ("cold",))])
def test_a_breath_is_a_cone_that_may_be_evaded_and_takes_the_turn(written, traits):
    table = facing(written, skills={"athletics": "d6"}).fight({"beast": "KS", "hero": "2C"})
    assert table["beast"].derived.natural_weapons[0].traits == traits
    strike(table, total=4, damage=(1, 1, 1))
    assert [roll.trait for roll in table.told("trait_rolled")] == ["athletics", "agility"]
    assert table.encounter.turns["beast"].barred == "whole_turn"


def test_tentacles_strike_together_and_grapple_at_2():
    table = facing("Tentacles (4): Str+d4", "Bite").attack("beast", "hero", weapon="tentacles")
    assert len(table.result.shots) == 4
    assert len(table.attack("beast", "hero", weapon="bite").result.shots) == 1
    assert sources(table.act("beast", "grapple", target="hero").told("trait_rolled")[0]) == {"Tentacles": 2}


def test_constrict_helps_on_both_sides_of_a_grapple():
    table = facing("Constrict")
    assert sources(table.act("beast", "grapple", target="hero").told("trait_rolled")[0]) == {"Constrict": 2}
    assert sources(table.act("hero", "grapple", target="beast", force=True).told("trait_rolled")[1])["Constrict"] == 2
    assert sources(table.roll(character="beast", trait="athletics").told("trait_rolled")[0]) == {}


@pytest.mark.parametrize(("total", "toughness"), [(6, 9), (10, 6)])
def test_go_for_the_throat_finds_the_lowest_armor_with_a_raise(total, toughness):
    table = facing("Go for the Throat", "Bite", victim=hero(armor=4, armor_at={"head": 1}))
    assert strike(table, total).told("damage_taken")[0].toughness == toughness


def test_pack_tactics_adds_gang_up_to_damage():
    table = facing("Pack Tactics", "Bite", others=[ork("a"), ork("b")])
    strike(table, target={"character": "hero", "adjacent_foes": ["a", "b"]})
    assert sources(table.told("damage_rolled")[0]) == {"Pack Tactics": 2}


def test_pounce_makes_a_wild_attack_do_4():
    assert strike(facing("Pounce", "Bite"), wild_attack=True).result.shots[0].damage == 2 + 4


@pytest.mark.parametrize(("weapon", "total"), [("claws", 5 - 2), ("bite", 5 - 6)])
def test_swat_cancels_4_points_of_scale_for_the_attacks_named(weapon, total):
    table = facing("Swat: with its claws", "Claws", "Bite", size=12)
    assert table.attack("beast", "hero", weapon=weapon, faces={"trait": [5]}).result.shots[0].total == total


@pytest.mark.parametrize(
    ("edge", "situations", "penalties"),
    [
        ("Low Light Vision", [], [0, 0, -6]),
        ("Night Vision", [], [0, 0, 0]),
        ("Infravision", ["Infravision"], [-1, -2, -3]),
        ("Infravision", [], [-2, -4, -6]),
    ],
)
def test_some_see_in_poor_light(edge, situations, penalties):
    table = facing(edge)
    for light, penalty in zip(("dim", "dark", "pitch"), penalties, strict=True):
        table.attack("beast", "hero", options={"light": light, "situations": situations}, faces={"trait": [3]})
        assert table.result.shots[0].total == 3 + penalty


@pytest.mark.parametrize(("total", "modifiers"), [(6, {"stun": -1}), (10, {"stun": -1, "hit_with_a_raise": -2})])
def test_stun_needs_only_a_hit(total, modifiers):
    table = strike(facing("Stun (-1)", "Bite"), total, faces={"resist": [4], "resist_wild": [1]})
    assert (sources(table.told("trait_rolled")[1]), table.conditions("hero")) == (modifiers, {"stunned"})


def test_the_immune_are_not_stunned_by_that_source():
    table = facing("Stun", "Bite: Str+d4, electricity", victim=hero(edges=["Immunity (Electricity)"]))
    assert len(strike(table).told("trait_rolled")) == 1


def test_paralysis_needs_a_shaking_hit_and_allows_no_recovery_for_2d6_rounds():
    table = facing("Paralysis (-2)", "Bite")
    assert len(strike(table).told("trait_rolled")) == 1
    strike(table, damage=(3, 2), faces={"resist": [5], "resist_wild": [1], "duration": [6, 1]})
    assert table.conditions("hero") == {"shaken", "stunned", "paralyzed"}
    for seconds, purposes in ((36, ["shaken"]), (6, ["stunned", "shaken"])):
        table.rule("advance_clock", seconds=seconds).act("hero", "run_upkeep")
        assert [roll.purpose for roll in table.told("trait_rolled")] == purposes


def test_fear_keeps_its_modifier():
    taken = WHOLE.read("Miedo -2")
    assert (taken.edge.name, taken.edge.effects_with(taken.detail)[1].value) == ("Fear", -2)


def test_intimidation_fails_on_the_fearless():
    table = facing("Fearless", victim=hero(skills={"intimidation": "d12", "taunt": "d12"}))
    for skill, outcome in (("intimidation", "failure"), ("taunt", "raise")):
        table.act("hero", "test", target="beast", skill=skill, effect="distracted", faces=rolled(11))
        assert table.result.outcome == outcome


def test_speed_is_the_running_die():
    assert facing("Velocidad: d10")["beast"].derived.running_die == "d10"
    assert facing("Speed: d10", running_die="d10")["beast"].derived.running_die == "d10"


@pytest.mark.parametrize(
    ("written", "by", "pace"),
    [
        ("Aquatic: Pace 10", "swimming", 10),
        ("Acuático: Paso nadando 4", "swimming", 4),
        ('Burrow (20")', "burrowing", 20),
        ("Flight: Pace 12", "flying", 12),
        ("Wall Walker", "climbing", 6),
    ],
)
def test_some_have_another_way_to_move(written, by, pace):
    table = facing(written).fight({"beast": "KS", "hero": "2C"})
    assert table["beast"].derived.paces == {by: pace}
    with refused("cannot_move"):
        table.act("beast", "move", squares=pace + 1, mode=by)
    assert table.act("beast", "move", squares=pace, mode=by).told("moved")
    with refused("cannot_move"):
        facing().act("beast", "move", squares=1, mode=by)


@pytest.mark.parametrize(("stealth", "gains"), [(2, set()), (3, {"upper_hand"}), (7, {"the_drop"})])
def test_what_burrows_is_out_of_reach_until_it_surfaces(stealth, gains):
    table = facing("Burrow 12", skills={"stealth": "d8"}).act("beast", "move", squares=3, mode="burrowing")
    with refused("out_of_range"):
        table.attack("hero", "beast", weapon="sword")
    with refused("cannot_act"):
        table.attack("beast", "hero")
    table.act("beast", "surface", target="hero", faces={"trait": [stealth]})
    assert table.conditions("beast") == gains

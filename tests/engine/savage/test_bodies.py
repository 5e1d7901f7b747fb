"""Size, and the abilities that decide what harms a creature."""

import pytest

from tapete_engine.referee.reply import view_reply
from tests.support.cast import GRENADE, SWORD, boss, hero, ork, rolled, vehicle
from tests.support.refusals import refused
from tests.support.table import Table, sources


def playing(*sheets, **opening):
    return Table(*sheets, rules={"all_edges": True}, **opening)


def creature(*edges, **fields):
    """A Wild Card whose Toughness is printed as 5."""
    return boss("it", edges=edges, toughness=5, **fields)


def derived(*edges, **fields):
    """Of an Extra whose Toughness would be 6."""
    return playing(ork(edges=edges, **fields))["ork"].derived


def harm(edges, damage, *traits):
    (taken,) = playing(creature(*edges)).damage("it", damage, traits=traits).told("damage_taken")
    return taken.effect, taken.wounds


@pytest.mark.parametrize(
    ("size", "scale", "wounds"),
    [
        (-4, "tiny", 0),
        (-3, "very_small", 0),
        (-2, "small", 0),
        (-1, "normal", 0),
        (3, "normal", 0),
        (4, "large", 1),
        (7, "large", 1),
        (8, "huge", 2),
        (11, "huge", 2),
        (12, "gargantuan", 3),
    ],
)
def test_size_sets_toughness_scale_and_extra_wounds(size, scale, wounds):
    for numbers in (derived(size=size), derived(f"Size {size}")):
        assert (numbers.toughness, numbers.scale, numbers.max_wounds) == (6 + size, scale, wounds)
    assert derived("Resilient", size=size).max_wounds == wounds + 1
    assert derived(size=size, wild_card=True).max_wounds == wounds + 3


def test_size_only_adds_to_toughness_without_all_edges():
    numbers = Table(ork(size=5, edges=["Size 9"]))["ork"].derived
    assert (numbers.toughness, numbers.scale, numbers.max_wounds) == (11, "normal", 0)


@pytest.mark.parametrize(
    ("written", "size"),
    [
        ("Size -1", -1),
        ("Size −2", -2),
        ("Size 4 (Large)", 4),
        ("Tamaño +1", 1),
        ("Tamaño (+3)", 3),
        ("Tamaño enorme (8)", 8),
    ],
)
def test_size_is_read_as_people_write_it(written, size):
    assert derived(written).size == size


def test_a_sheets_own_size_scale_and_wound_limit_stand():
    numbers = derived("Size 8", size=4, scale="huge", max_wounds=0)
    assert (numbers.toughness, numbers.scale, numbers.max_wounds) == (10, "huge", 0)


def test_scale_from_size_modifies_an_attack():
    table = playing(hero(), ork(size=-4)).attack("hero", "ork", weapon="sword", faces=rolled(3))
    assert sources(table.told("shot_resolved")[0]) == {"scale": -6}


def test_g5_a_printed_toughness_already_holds_what_lasts():
    assert derived("Undead", "Brawny", "Armor +2", "Size 2").toughness == 6 + 2 + 1 + 2 + 2
    printed = derived("Undead", "Brawny", "Armor +2", "Size 2", "Swarm", toughness=13, parry=4)
    assert (printed.toughness, printed.parry, printed.armor) == (13, 4, 2)


@pytest.mark.parametrize(
    ("edge", "own", "size", "toughness"),
    [("Brawny", 0, 1, 7), ("Brawny", 3, 3, 9), ("Obese", 0, 1, 7), ("Small", 0, -1, 5), ("Small", -1, -1, 4)],
)
def test_build_stays_within_the_normal_scale(edge, own, size, toughness):
    numbers = derived(edge, size=own)
    assert (numbers.size, numbers.toughness) == (size, toughness)


def test_a_modifier_named_brawny_stands_in_for_it():
    assert derived("Brawny", modifiers=[{"source": "Brawny", "value": 1, "applies_to": ["toughness"]}]).toughness == 7


@pytest.mark.parametrize("fields", [{}, {"toughness": 10}, {"toughness": 10, "armor": 4}])
def test_armor_is_on_every_location_and_can_be_pierced(fields):
    table = playing(ork(edges=["Armadura +4"], armor_at={"head": 0}, **fields))
    assert table.damage("ork", 1, ap=3, location="head").told("damage_taken")[0].toughness == 7


def test_gargantuan_has_heavy_armor_and_heavy_attacks_and_stomps():
    giant = ork("giant", edges=["Size 12 (Gargantuan)"], strength="d12")
    table = playing(giant, creature("Gargantuan"), ork(size=2))
    assert table.damage("giant", 40).told("damage_taken")[0].effect == "heavy_armor"
    table.attack("giant", "it", weapon="axe", faces={"trait": [5], "damage": [4, 3]}, options={"modifier": 1})
    assert table.told("damage_taken")[0].effect == "shaken"
    (taken,) = table.attack("giant", "ork", weapon="stomp", faces={"trait": [4], "damage": [9]}).told("damage_taken")
    assert (sources(taken), taken.effect) == ({"size": -2}, "none")


@pytest.mark.parametrize("edge", ["Undead", "Construct", "Elemental"])
def test_the_lifeless_ignore_a_wound_penalty_and_poison_but_not_a_poisoned_blade(edge):
    table = playing(creature(edge, wounds=2), hero(weapons=[SWORD | {"traits": ["poison"]}]))
    assert table["it"].derived.wound_penalty == -1
    assert harm([edge], 20, "veneno") == harm([edge], 20, "disease") == ("none", 0)
    assert table.attack("hero", "it", faces=rolled(6, damage=[3, 3])).told("damage_taken")[0].effect == "shaken"


@pytest.mark.parametrize("edge", ["Undead", "Construct", "Swarm"])
def test_some_recover_from_shaken_at_2_but_not_from_stunned(edge):
    table = playing(creature(edge, conditions=["shaken", "stunned"])).act("it", "run_upkeep")
    assert [sources(roll).get(edge) for roll in table.told("trait_rolled")] == [None, 2]


@pytest.mark.parametrize("edge", ["Undead", "Elemental"])
def test_a_head_shot_adds_nothing_against_some(edge):
    table = playing(hero(), creature(edge))
    table.attack(
        "hero", "it", weapon="lasgun", options={"called_shot": "head", "modifier": 4}, faces=rolled(4, damage=[1, 3])
    )
    assert table.result.shots[0].damage == 4


def test_a_construct_is_repaired_at_any_time_and_never_rests():
    table = playing(
        creature("Construct", wounds=2), hero(skills={"healing": "d8"}), hero("smith", skills={"repair": "d8"})
    )
    assert not table.rule("advance_clock", days=20).told("trait_rolled")
    with refused("requirement_unmet"):
        table.act("hero", "heal", target="it")
    assert table.act("smith", "heal", target="it", faces=rolled(4))["it"].wounds == 1


@pytest.mark.parametrize(
    "written",
    [
        "Immunity (Fire)",
        "Inmunidad (fuego)",
        "Inmunidad al fuego",
        "Immunity (Cold, Heat)",
        "Immunity: It takes no damage from fire.",
    ],
)
def test_immunity_stops_one_source(written):
    assert harm([written], 20, "Fuego") == ("none", 0)
    assert harm([written], 9, "acid") == harm([written], 9) == ("wounds", 1)


def test_a_table_can_make_up_its_own_kinds_of_harm():
    assert harm(["Immunity (Warp)"], 20, "WARP") == ("none", 0)
    assert harm(["Immunity (Cold Iron)"], 9, "cold") == ("wounds", 1)


def test_environmental_resistance_and_weakness_move_damage_and_rolls_by_4():
    assert harm(["Environmental Resistance (Cold)"], 9, "ice") == ("shaken", 0)
    assert harm(["Environmental Weakness (Cold)"], 9, "frío") == ("wounds", 2)
    assert harm(["Environmental Weakness (Cold)"], 9, "fire") == ("wounds", 1)
    table = playing(creature("Environmental Resistance (Cold)"))
    table.roll(character="it", trait="vigor", situations=["Environmental Resistance"], faces=rolled(3))
    assert table.result.total == 7


def test_only_magic_harms_the_ethereal_and_it_may_vanish():
    assert (harm(["Ethereal"], 9), harm(["Ethereal"], 9, "magia")) == (("none", 0), ("wounds", 1))
    table = playing(hero(), creature("Ethereal"))
    table.attack("hero", "it", weapon="sword", options={"situations": ["Ethereal"]}, faces=rolled(7))
    assert table.result.shots[0].total == 1


def test_invulnerability_is_only_shaken_except_by_its_weakness():
    table = playing(creature("Invulnerability", "Weakness (Silver): only silver wounds it."))
    table.damage("it", 30).damage("it", 30)
    assert (table["it"].wounds, table.conditions("it")) == (0, {"shaken"})
    assert table.damage("it", 13, traits=["plata"])["it"].wounds == 2


@pytest.mark.parametrize(
    ("written", "more"), [("Debilidad agua", 4), ("Weakness (Water): +2 damage", 2), ("Weakness (Water): it flees.", 0)]
)
def test_a_weakness_adds_what_its_text_says_or_else_4(written, more):
    (taken,) = playing(creature(written)).damage("it", 3, traits=["water"]).told("damage_taken")
    assert sum(sources(taken).values()) == more


def test_a_weakness_can_be_the_head():
    (taken,) = playing(creature("Weakness (Head)")).damage("it", 5, location="head").told("damage_taken")
    assert taken.wounds == 1


def test_unstoppable_takes_one_wound_counted_after_soak():
    table = playing(creature("Unstoppable", "Weakness (Fire)", bennies=1)).damage("it", 17)
    table.answer("soak", faces={"soak": [4], "soak_wild": [1]})
    assert table["it"].wounds == 1
    assert table.damage("it", 9, traits=["fire"])["it"].wounds == 3


def test_unstoppable_gives_way_to_a_joker():
    table = playing(hero(), creature("Unstoppable")).fight({"hero": "JOKER", "it": "2C"})
    table.edit("hero", bennies=0).attack("hero", "it", weapon="sword", faces=rolled(5, damage=[5, 7]))
    assert table["it"].wounds == 2


def test_no_benny_is_spent_to_survive_a_hit_that_unstoppable_would_stand():
    table = playing(creature("Unstoppable", bennies=1, orders={"soak": "to_survive"})).damage("it", 40)
    assert (table["it"].wounds, table["it"].bennies) == (1, 1)


def test_fast_regeneration_rolls_every_round_even_when_down():
    table = playing(hero(), ork(edges=["Fast Regeneration (except fire)"])).fight({"hero": "KS", "ork": "2C"})
    table.damage("ork", 10).act("hero", "end_turn", faces={"vigor": [3]})
    assert "incapacitated" in table.conditions("ork")
    table.die = lambda sides: 5 if sides == 8 else 2
    table.rule("advance_clock", seconds=6)
    while "incapacitated" in table.conditions("ork"):
        assert table.encounter.round < 4
        table.act(table.acting[0], "end_turn")


def test_fast_regeneration_leaves_the_wounds_of_its_exception():
    table = playing(creature("Regeneración rápida: salvo las heridas de fuego"))
    table.damage("it", 9, traits=["fire"]).damage("it", 13)
    table.die = lambda sides: sides - 1
    table.edit("it", attributes={"vigor": "d12"}).rule("advance_clock", seconds=600)
    assert (table["it"].wounds, table["it"].lasting_wounds) == (1, 1)
    assert (table.rule("advance_clock", days=5)["it"].wounds, table["it"].lasting_wounds) == (0, 0)


@pytest.mark.parametrize(("edge", "rolls", "bonus"), [("Slow Regeneration", 6, None), ("Fast Healer", 2, 2)])
def test_some_heal_naturally_more_often(edge, rolls, bonus):
    table = playing(creature(edge, wounds=3)).rule("advance_clock", days=6)
    assert [sources(roll).get(edge) for roll in table.told("trait_rolled")] == [bonus] * rolls


@pytest.mark.parametrize(("edges", "limit"), [(["Tough as Nails"], 4), (["Tough as Nails", "Tougher than Nails"], 5)])
def test_the_tough_stay_up_with_more_wounds(edges, limit):
    table = playing(creature(*edges)).damage("it", 5 + 4 * limit)
    assert (table["it"].wounds, table["it"].derived.wound_penalty, table.conditions("it")) == (limit, -3, {"shaken"})


def test_arcane_resistance_takes_from_magical_damage():
    assert harm(["Arcane Resistance"], 10, "magic") == ("shaken", 0)
    assert harm(["Arcane Resistance", "Improved Arcane Resistance"], 13, "magic") == ("wounds", 1)
    assert harm(["Arcane Resistance"], 10) == ("wounds", 1)


def test_an_ace_soaks_for_the_vehicle():
    table = playing(hero(edges=["Ace"], bennies=1), vehicles=[vehicle()]).damage("truck", 20, driver="hero")
    table.answer("soak", faces={"soak": [8, 1], "soak_wild": [1], "control": [7]})
    assert (table["truck"].wounds, table["hero"].bennies, table.result.soaked) == (0, 0, 2)
    assert table.told("trait_rolled")[0].trait == "driving"


def test_a_swarm_shrugs_off_blades_and_bullets_but_not_blasts_or_boots():
    club = {"id": "club", "damage": "Str+d6", "traits": ["blunt"]}
    fighter = hero(weapons=[SWORD, club, GRENADE, {"id": "gun", "damage": "2d6", "range": [5, 10, 20]}])

    def harms(weapon):
        table = playing(fighter, creature("Swarm"), die=lambda sides: 5)
        return (
            table.attack("hero", "it", weapon=weapon, options={"modifier": 3}).told("damage_taken")[0].effect != "none"
        )

    assert [harms(one) for one in ("sword", "gun", "club", "grenade", "unarmed")] == [False, False, True, True, True]
    assert derived("Swarm").parry == 7


def test_a_swarm_stings_the_least_armored_spot_unless_shaken():
    table = playing(creature("Swarm (Split)"), ork(armor=4, armor_at={"leg": 1}))
    (taken,) = table.act("it", "engulf", victims=["ork"], faces={"damage": [3, 4, 1]}).told("damage_taken")
    assert (taken.damage, taken.toughness) == (8, 7)
    assert [note.kind for note in table.damage("it", 9).told("note_added")] == ["swarm_splits"]
    with refused("cannot_act"):
        table.act("it", "engulf", victims=["ork"])
    with refused("requirement_unmet"):
        table.act("ork", "engulf", victims=["it"])


@pytest.mark.parametrize("edge", ["Immunity (Fire)", "Weakness (Fire)", "Unstoppable", "Fast Regeneration (fire)"])
def test_players_are_not_told_the_abilities_of_a_creature_with_secret_numbers(edge):
    table = playing(hero(weapons=[SWORD | {"traits": ["fire"]}]), creature(edge, secret_stats=True)).seat("ana", "hero")
    table.attack("hero", "it", faces=rolled(7, damage=[5, 7]))
    seen = view_reply(table.last, table.seats["ana"])
    assert edge.partition(" (")[0] not in seen.model_dump_json()
    assert {event.damage for event in seen.events if event.type == "damage_taken"} == {12}
    assert not any(getattr(event, "lasting_wounds", 0) for event in seen.events)

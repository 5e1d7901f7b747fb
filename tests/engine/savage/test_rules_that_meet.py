"""Rules that meet: powers, Edges, conditions and printed numbers, two at a time."""

import pytest

from tapete_engine import Refusal
from tapete_engine.referee.commands.undo import Amend
from tapete_engine.referee.commands.verbs import ResolveAttack
from tests.support.casters import HEROIC, RAISES, WORKS, Circle, hero, on_map, ork, psyker
from tests.support.maps import table as drawn_table
from tests.support.table import sources

ALL_EDGES = {"all_edges": True}


def circle(*others, edges=()):
    ilsa = psyker(*edges, advances=HEROIC, power_points=50, max_power_points=50)
    return Circle(ilsa, *others, rules=ALL_EDGES)


@pytest.mark.parametrize("rolls", [(RAISES, WORKS), (WORKS, RAISES)])
def test_p15_of_one_casters_two_castings_the_better_counts_in_either_order(rolls):
    table = circle(ork(attributes={"vigor": "d12"}))
    for roll in rolls:
        table.cast("Lower Trait", "ork", roll=roll, choice="vigor")
    assert table["ork"].derived.attributes.vigor == "d8"


@pytest.mark.parametrize(
    ("power", "skills", "parry"),
    [
        ("Boost Trait", {"fighting": "d6"}, 9),
        ("Boost Trait", {}, 10),
        ("Lower Trait", {"fighting": "d6"}, 6),
        ("Lower Trait", {}, 7),
    ],
)
def test_g5_a_power_on_fighting_moves_a_printed_parry(power, skills, parry):
    table = circle(ork(parry=7, skills=skills)).cast(power, "ork", roll=RAISES, choice="fighting")
    assert table["ork"].derived.parry == parry


@pytest.mark.parametrize(
    ("own", "lent", "roll", "numbers"),
    [
        ([], "Block", WORKS, (8, 9)),
        ([], "Block", RAISES, (9, 9)),
        (["Block"], "Block", WORKS, (7, 9)),
        (["Block"], "Block", RAISES, (8, 9)),
        ([], "Trademark Weapon (axe)", WORKS, (8, 9)),
        (["Trademark Weapon (axe)"], "Brawler", WORKS, (7, 10)),
    ],
)
def test_g5_a_lent_edge_moves_printed_numbers_by_what_it_adds_to_the_characters_own(own, lent, roll, numbers):
    table = circle(ork(parry=7, toughness=9, edges=own)).cast("Warrior's Gift", "ork", roll=roll, choice=lent)
    assert (table["ork"].derived.parry, table["ork"].derived.toughness) == numbers


@pytest.mark.parametrize(("immunity", "stunned"), [("Fire", False), ("Magic", False), ("Cold", True)])
def test_p14_a_source_cannot_stun_whoever_is_immune_to_it(immunity, stunned):
    table = Circle(psyker(powers=["Stun (fire)"]), ork(edges=[f"Immunity ({immunity})"]), rules=ALL_EDGES)
    assert table.cast("Stun", "ork", faces={"resist": [2]} if stunned else {})["ork"].has("stunned") is stunned


@pytest.mark.parametrize("power", ["Stun", "Havoc"])
@pytest.mark.parametrize(
    ("ability", "total"), [("Resistance (Cold)", 7), ("Weakness (Cold)", -1), ("Weakness (Fire)", 3)]
)
def test_p14_the_environmental_abilities_bear_on_resisting_a_power(power, ability, total):
    table = Circle(psyker(powers=[f"{power} (cold)"]), ork(edges=[f"Environmental {ability}"]), rules=ALL_EDGES)
    resisted = table.cast(power, "ork", faces={"resist": [3]}).told("trait_rolled")[1]
    assert resisted.total - sources(resisted).get("distracted", 0) == total


@pytest.mark.parametrize("on_the_sheet", [False, True])
@pytest.mark.parametrize(
    ("edge", "die", "value"), [("Ace", "d8", 2), ("Professional (Driving)", "d12", 1)], ids=["cancels", "steps"]
)
def test_a_modifier_stands_in_for_an_edge_that_cancels_a_penalty_or_steps_a_die(edge, die, value, on_the_sheet):
    stand_in, mud = {"source": edge.split()[0], "value": value}, {"source": "mud", "value": -2}
    sheet = ork(
        edges=[edge], skills={"driving": die}, modifiers=[stand_in | {"applies_to": ["driving"]}] * on_the_sheet
    )
    modifiers = [mud] if on_the_sheet else [stand_in, mud]
    table = circle(sheet).roll(character="ork", trait="driving", modifiers=modifiers, faces={"trait": [5]})
    assert table.result.total == 3 + value


@pytest.mark.parametrize("ability", ["Size", "Armor"])
def test_a_modifier_to_toughness_stands_in_for_size_and_for_armor(ability):
    stand_in = {"source": ability, "value": 2, "applies_to": ["toughness"]}
    assert circle(ork(edges=[f"{ability} +2"], modifiers=[stand_in]))["ork"].derived.toughness == 8


def test_dead_shot_does_not_double_a_power():
    table = circle(ork(), edges=["Dead Shot"]).fight({"ilsa": "JOKER", "ork": "2C"})
    table.cast("Bolt", "ork", roll={"trait": [3], "wild": [2]}, faces={"damage": [1, 1]})
    assert table.told("damage_rolled")[0].total == 4


@pytest.mark.parametrize(("edge", "effect"), [("Arcane Resistance", "none"), ("Ethereal", "shaken")])
def test_a_weapon_under_smite_does_magic_harm(edge, effect):
    table = circle(hero(), ork(toughness=4, edges=[edge])).cast("Smite", "hero", choice="axe")
    table.attack("hero", "ork", weapon="axe", faces={"trait": [5], "wild": [2], "damage": [1, 1]})
    assert table.told("damage_taken")[0].effect == effect


def test_zombie_pays_to_arm_each_corpse():
    assert circle(ork(), ork("ox")).cast("Zombie", "ork", "ox", power_modifiers=["armed"]).result.spent == 6


@pytest.mark.parametrize(("patient", "bonus"), [([], {"Healer": 2}), (["Construct"], {})])
def test_healer_helps_with_healing_and_not_with_repair(patient, bonus):
    healer = hero(edges=["Healer"], skills={"healing": "d8", "repair": "d8"})
    table = circle(healer, hero("friend", edges=patient, wounds=1))
    table.act("hero", "heal", target="friend", kit=True, faces={"trait": [5], "wild": [2]})
    assert sources(table.told("trait_rolled")[0]) == bonus


@pytest.mark.parametrize(("written", "edge"), [("Leñador/a", "Woodsman"), ("Campeón/a", "Champion")])
def test_g6_a_name_that_ends_in_a_consonant_takes_both_genders_too(written, edge):
    assert circle(ork(edges=[written]))["ork"].derived.applied_edges == (edge,)


@pytest.mark.parametrize(("edge", "picture"), [("Free Runner", "H~~~~~~..O"), ("Ethereal", "H.#.~.~..O")])
def test_m8_an_edge_takes_its_bearer_over_rough_ground_or_through_a_wall(edge, picture):
    assert drawn_table(picture, ALL_EDGES, [hero(edges=[edge])]).move("hero", 6, 0).where("hero") == (6, 0)
    with pytest.raises(Refusal):
        drawn_table(picture, ALL_EDGES).move("hero", 6, 0)


@pytest.mark.parametrize(("picture", "runs"), [("H....O", False), ("H.....O", True)])
def test_m10_the_prone_stand_up_before_they_approach(picture, runs):
    table = drawn_table(picture, sheets=[hero(conditions=["prone"])])
    faces = {"trait": [2], "wild": [2]} | ({"running": [3]} if runs else {})
    table.strike("hero", weapon="axe", options={"approach": True}, faces=faces)
    assert table.attacks == [("hero", "ork-1")]
    assert not table["hero"].has("prone")
    assert sources(table.told("trait_rolled")[0]) == ({"multi_action": -2} if runs else {})


def test_m6_only_the_gm_lists_a_crowd_that_the_map_does_not_bear_out():
    places = {"hero": (0, 0), "ork": (3, 0), "near": (4, 0), "far": (19, 11)}
    rouser = hero(edges=["Rabble-Rouser"], skills={"taunt": "d8"})

    def taunt(crowd, by):
        table = on_map(rouser, ork(), ork("near"), ork("far"), places=places, rules=ALL_EDGES).seat("ana", "hero")
        return table.act("hero", "test", by, target="ork", skill="taunt", crowd=[crowd])

    assert not taunt("near", "ana").told("map_overruled")
    assert taunt("far", "gm").told("map_overruled")[0].fields == ("crowd",)
    with pytest.raises(Refusal) as refusal:
        taunt("far", "ana")
    assert refusal.value.code == "gm_only"


def test_an_amended_sweep_leaves_each_victim_their_own_dice():
    table = circle(hero(edges=["Sweep"], skills={"fighting": "d8"}), ork("x"), ork("y"))
    table.attack("hero", "x", "y", weapon="axe", options={"sweep": True}, faces={"trait": [7], "damage": [7, 5, 1, 1]})
    table.send(Amend(changes={"targets": [{"character": "y"}]}))
    assert [one.total for one in table.told("damage_rolled")] == [2]


def test_an_amended_test_of_a_crowd_leaves_each_foe_their_own_dice():
    table = circle(hero(edges=["Rabble-Rouser"], skills={"taunt": "d8"}), ork("x"), ork("y"), ork("z"))
    faces = {"trait": [2], "wild": [2], "opposed": [1, 2, 3]}
    table.act("hero", "test", target="x", skill="taunt", crowd=["y", "z"], effect="distracted", faces=faces)
    table.send(Amend(changes={"crowd": ["z"]}))
    assert [(one.character, one.total) for one in table.told("trait_rolled")[1:]] == [("x", 1), ("z", 3)]


@pytest.mark.parametrize(("edges", "bonus"), [(["Iron Will"], 2), (["Iron Will", "Brave"], 2), ([], 0)])
def test_iron_will_helps_against_the_fear_power_and_does_not_add_to_brave(edges, bonus):
    table = circle(ork(edges=edges)).cast("Fear", "ork", faces={"resist": [7]})
    assert table.told("trait_rolled")[1].total == 7 + bonus


def test_t4_fright_gives_even_the_level_headed_the_worse_card():
    table = Circle(hero(edges=["Level Headed"], conditions=["badly_frightened"]))
    assert table.fight({}, combatants=["hero"], next_cards=["KH", "7D"]).encounter.combatant_of("hero").card == "7D"


def test_t4_healing_does_nothing_for_a_failing_heart_and_brings_round_whoever_was_saved():
    table = circle(hero(), hero("doc", skills={"healing": "d8"})).rule("advance_clock", hours=5)
    table.rule("call_fear", characters=["hero"], modifier=-2, faces={"resist": [2], "fear": [20], "vigor": [2]})
    with pytest.raises(Refusal, match="no wound"):
        table.act("doc", "heal", target="hero")
    table.act("doc", "stabilize", target="hero", faces={"trait": [8, 1]})
    assert not table.act("doc", "heal", target="hero", faces={"trait": [5]})["hero"].has("incapacitated")


def test_t4_closing_a_wound_leaves_a_heart_attacks_victim_down():
    table = circle(hero(wounds=1, conditions=["incapacitated", "failing_heart"])).cast("Healing", "hero")
    assert (table["hero"].wounds, table.conditions("hero")) == (0, {"incapacitated", "failing_heart"})


def test_trademark_weapon_asks_for_the_skill_of_the_weapon_that_it_names():
    table = circle(hero(skills={"fighting": "d8", "shooting": "d4"}, unspent_advances=1))
    with pytest.raises(Refusal, match="shooting d8"):
        table.act("hero", "advance", edge="Trademark Weapon (gun)")
    assert table.act("hero", "advance", edge="Trademark Weapon (axe)")["hero"].edges == ("Trademark Weapon (axe)",)


def beside_a_ghost(*edges, smitten=False):
    """The ork has the turn, next to a hero who is intangible."""
    table = circle(hero(edges=edges, orders={"free_attack": "always"}), ork())
    table.cast("Intangibility", {"character": "hero", "willing": True})
    if smitten:
        table.cast("Smite", "hero", choice="axe")
    pieces = {"hero": {"x": 0, "y": 0, "side": "us"}, "ork": {"x": 1, "y": 0, "side": "them"}}
    return table.fight({"ork": "AS", "hero": "KS"}, map={"width": 9, "height": 3, "pieces": pieces})


@pytest.mark.parametrize("smitten", [False, True])
def test_m9_the_intangible_strike_whoever_leaves_only_with_magic_and_never_stop_the_move(smitten):
    table = beside_a_ghost(smitten=smitten).act("ork", "move", to={"x": 4, "y": 0})
    assert [one.weapon for one in table.told("attack_declared")] == ["axe"] * smitten
    assert table.encounter.map.pieces["ork"].x == 4


def test_a_miss_on_the_intangible_stands_though_they_cannot_counter_it():
    table = beside_a_ghost("Counterattack").attack("ork", "hero", weapon="axe", faces={"trait": [2]})
    assert [one.outcome for one in table.told("shot_resolved")] == ["miss"]


def test_whoever_burrows_out_of_a_melee_is_past_a_free_attack():
    table = circle(hero(orders={"free_attack": "always"}), ork(conditions=["underground"]))
    assert table.act("ork", "leave_melee", adjacent_foes=["hero"]).told("attack_declared") == []


def grapple(table, holder, held):
    return table.act(holder, "grapple", target=held, faces={"trait": [4, 4, 3], "opposed": [2]})


def test_the_intangible_cannot_grapple_and_a_try_on_them_or_the_ethereal_is_in_vain():
    with pytest.raises(Refusal, match="pass through"):
        grapple(beside_a_ghost().end_turns(), "hero", "ork")
    assert not grapple(beside_a_ghost(), "ork", "hero")["hero"].has("bound", "entangled")
    assert not grapple(circle(hero(), ork(edges=["Ethereal"])), "hero", "ork")["ork"].has("bound", "entangled")


@pytest.mark.parametrize("ghost", ["hero", "ork"])
def test_a_grapple_ends_when_either_turns_intangible(ghost):
    table = grapple(circle(hero(), ork()), "hero", "ork")
    assert table["ork"].has("bound")
    table.cast("Intangibility", {"character": ghost, "willing": True})
    assert not table["ork"].has("bound")
    assert not table["hero"].has("restraining")


def over_a_burrower(*edges):
    sheets = psyker(*edges, weapons=ork()["weapons"]), ork("mole", conditions=["underground"]), ork()
    return on_map(*sheets, places={"ilsa": (0, 0), "mole": (1, 0), "ork": (1, 1)}, rules=ALL_EDGES)


def test_an_area_a_sweep_and_a_field_pass_over_a_burrower():
    blast = over_a_burrower().cast("Blast", at={"x": 2, "y": 2}, power_modifiers=["large", "selective"])
    sweep = over_a_burrower("Sweep").attack("ilsa", "ork", weapon="axe", options={"sweep": True, "modifier": 9})
    field = over_a_burrower().cast("Damage Field").act("ilsa", "end_turn")
    assert [[one.target for one in table.told("damage_taken")] for table in (blast, sweep, field)] == [["ork"]] * 3


def test_m14_the_nearest_foe_is_never_a_burrower_nor_can_one_be_grappled():
    assert over_a_burrower().send(ResolveAttack(attacker="ilsa", weapon="gun")).told("attack_declared")[0].targets == (
        "ork",
    )
    with pytest.raises(Refusal, match="out of reach"):
        over_a_burrower().act("ilsa", "grapple", target="mole")


def test_p15_one_waking_ends_two_slumbers():
    table = circle(hero(), ork())
    for _ in range(2):
        table.cast("Slumber", "ork", faces={"resist": [2]})
    table.act("hero", "rouse", target="ork", faces={"resist": [7]})
    assert (table.conditions("ork"), table.running()) == (set(), [])


def test_empathy_gives_each_target_its_own_bonus():
    table = circle(ork("x"), ork("y"))
    table.cast("Empathy", "x", roll={"trait": [5], "wild": [2]}, faces={"opposed": [3]})
    table.cast("Empathy", "y", roll={"trait": [9], "wild": [2]}, faces={"opposed": [3]})
    rolls = [
        table.act("ilsa", "test", target=one, skill="taunt", effect="distracted").told("trait_rolled") for one in "xy"
    ]
    assert [sources(first)["empathy"] for first, _ in rolls] == [1, 2]


def test_p15_the_heavier_of_two_lingering_damages_stays():
    table = circle(ork(toughness=40))
    for modifiers in (["lingering_damage", "damage"], ["lingering_damage"]):
        table.cast("Bolt", "ork", power_modifiers=modifiers)
    assert [one.enchantment.damage for one in table["ork"].conditions] == ["2d4+d4"]


def test_p15_a_strong_casting_outlasts_a_plain_one():
    table = circle(ork()).cast("Blind", "ork", power_modifiers=["strong"]).cast("Blind", "ork")
    assert [one.enchantment.modifier for one in table["ork"].conditions] == [-2]


def test_p15_a_weaker_relief_counts_once_the_better_has_lapsed():
    def penalty():
        return sum(sources(table.roll(character="hero", trait="spirit").told("trait_rolled")[0]).values())

    table = circle(hero(wounds=3)).cast("Relief", "hero", roll=RAISES).rule("advance_clock", minutes=50)
    table.cast("Relief", "hero")
    assert penalty() == -1
    table.rule("advance_clock", minutes=20)
    assert penalty() == -2


def test_a_damage_field_catches_the_hidden_and_the_fallen_but_not_the_dead():
    others = ork("x", hidden=True), ork("y", conditions=["unconscious"]), ork("z", conditions=["dead"])
    table = on_map(psyker(), *others, places={"ilsa": (1, 1), "x": (0, 1), "y": (2, 1), "z": (1, 0)})
    table.cast("Damage Field").act("ilsa", "end_turn")
    assert [one.target for one in table.told("damage_taken")] == ["x", "y"]


def test_shrinking_below_what_their_wounds_need_fells_a_character():
    table = circle(hero(size=4, wounds=4)).cast("Shrink", {"character": "hero", "willing": True}, size=1)
    assert (table["hero"].wounds, table["hero"].has("incapacitated")) == (3, True)

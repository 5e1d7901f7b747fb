"""Each power that the referee applies, the story powers, and the power Edges."""

import pytest

from tapete_engine import Refusal
from tapete_engine.model.savage.powers import POWERS
from tests.support.casters import FAILS, FUMBLES, HEROIC, RAISES, WORKS, Circle, hero, on_map, ork, psyker
from tests.support.table import sources

ALL_EDGES = {"all_edges": True}
BOTH = pytest.mark.parametrize(("roll", "raised"), [(WORKS, False), (RAISES, True)], ids=["success", "raise"])


def pair(*edges, target=None, **fields):
    return Circle(psyker(*edges, **fields), target or ork(), rules=ALL_EDGES)


def shot_at(table, target, weapon="gun", attacker="ork", distance=None, **options):
    table.attack(
        attacker, {"character": target, "distance": distance}, weapon=weapon, options=options, faces={"trait": [1]}
    )
    return sources(table.told("trait_rolled")[0])


def test_every_power_that_is_no_story_has_a_test_here():
    tests = [name for name in globals() if name.startswith("test_")]
    assert [one.key for one in POWERS.values() if not one.story and not any(one.key in name for name in tests)] == []


@BOTH
def test_arcane_protection_adds_to_arcane_resistance(roll, raised):
    table = pair(target=ork(edges=["Arcane Resistance"])).cast("Arcane Protection", "ork", roll=roll)
    table.cast("Bolt", "ork", roll={"trait": [11]})
    ward = {"arcane_protection": -4 if raised else -2, "Arcane Resistance": -2}
    assert sources(table.told("shot_resolved")[0]) == sources(table.told("damage_taken")[0]) == ward


def test_banish_wounds_for_each_raise_and_sends_the_fallen_home():
    table = pair(target=hero()).cast("Banish", "hero", roll={"trait": [11]})
    assert (table["hero"].wounds, table.conditions("hero")) == (2, {"shaken"})
    table.cast("Banish", "hero", roll={"trait": [11]})
    assert (table["hero"].wounds, table.conditions("hero")) == (3, {"shaken", "incapacitated", "banished"})


@pytest.mark.parametrize(("power", "cost"), [("Blast", 5), ("Bolt", 3), ("Burst", 4)])
def test_blast_bolt_and_burst_take_one_more_die(power, cost):
    table = pair().cast(power, "ork", power_modifiers=["damage"], faces={"damage": [4, 3, 3]})
    assert (table.result.spent, table.result.shots[0].damage, table["ork"].is_down) == (cost, 10, True)


def test_burst_fills_a_cone():
    table = on_map(psyker(), ork(), ork("grot"), places={"ilsa": (5, 5), "ork": (9, 5), "grot": (2, 5)})
    assert [shot.target for shot in table.cast("Burst", at={"x": 9, "y": 5}).result.shots] == ["ork"]


def test_blind_is_shaken_off_two_points_at_a_time():
    table = pair().fight({"ilsa": "AS", "ork": "9S"}).cast("Blind", "ork", roll=RAISES, power_modifiers=["strong"])
    assert shot_at(table.end_turns(), "ilsa", "axe") == {"blind": -4}
    table.act("ork", "end_turn", faces={"resist": [6]}).until_turn_of("ork")
    assert shot_at(table, "ilsa") == {"blind": -2}
    assert table.act("ork", "end_turn", faces={"resist": [5]}).conditions("ork") == {"blind"}
    assert table.until_turn_of("ork").act("ork", "end_turn", faces={"resist": [6]}).conditions("ork") == set()


@BOTH
def test_boost_trait_and_lower_trait(roll, raised):
    table = pair().cast("Boost Trait", "ork", "ilsa", choice="Vigor", roll=roll)
    assert (table.result.spent, table["ork"].derived.toughness) == (5, 8 if raised else 7)
    table.cast("Lower Trait", "ork", choice="Fuerza", roll=roll)
    assert (table["ork"].derived.attributes.strength, table.running()) == ("d4" if raised else "d6", ["Boost Trait"])
    assert table.rule("advance_clock", seconds=6, faces={"resist": [9]})["ork"].derived.attributes.strength == "d8"


@BOTH
def test_confusion(roll, raised):
    table = pair().cast("Confusion", "ork", choice="vulnerable", roll=roll)
    assert table.conditions("ork") == ({"vulnerable", "distracted"} if raised else {"vulnerable"})


def test_damage_field_burns_friend_and_foe_next_to_its_bearer():
    places = {"ilsa": (5, 5), "hero": (4, 5, "us"), "ork": (6, 5), "grot": (8, 5)}
    table = on_map(psyker(), hero(), ork(), ork("grot"), places=places).cast("Damage Field", power_modifiers=["damage"])
    rolled = table.end_turns().told("damage_rolled")
    assert [(one.targets, [die.sides for die in one.dice]) for one in rolled] == [
        (("hero",), [6, 6]),
        (("ork",), [6, 6]),
    ]


def test_damage_field_asks_who_is_adjacent_when_there_is_no_map():
    table = pair().fight({"ilsa": "AS", "ork": "9S"}).cast("Damage Field").end_turns()
    assert table.answer("these", characters=["ork"], faces={"damage": [3, 3]}).conditions("ork") == {"shaken"}


@BOTH
def test_darksight(roll, raised):
    assert sum(shot_at(pair().cast("Darksight", "ork", roll=roll), "ilsa", light="pitch").values()) == (
        0 if raised else -2
    )


@BOTH
def test_deflection(roll, raised):
    table = pair().cast("Deflection", choice="melee", roll=roll)
    assert (shot_at(table, "ilsa", "axe"), shot_at(table, "ilsa")) == (
        {"deflection": -2},
        {"deflection": -2} if raised else {},
    )


def _rivals():
    witch = psyker(id="witch", edges=["AB (Magic)"], skills={"spellcasting": "d12"})
    return Circle(psyker(), witch, ork(), rules=ALL_EDGES)


def test_dispel_opposes_the_caster_at_a_penalty_across_backgrounds():
    table = _rivals().cast("Protection", "ork", caster="witch").cast("Fly", "ork", caster="witch")
    table.cast("Dispel", "ork", roll={"trait": [7]}, faces={"opposed": [5]})
    assert table.running("witch") == ["Protection", "Fly"]
    table.cast("Dispel", "ork", choice="Protección", roll={"trait": [11]}, faces={"opposed": [5]})
    assert (table.running("witch"), table.conditions("ork")) == (["Fly"], {"fly", "distracted"})
    with pytest.raises(Refusal, match="no such power"):
        table.cast("Dispel", "ork", choice="Smite")


def test_dispel_frees_the_target_of_empathy():
    table = _rivals().cast("Empathy", "ork", caster="witch", roll=RAISES, faces={"opposed": [1]})
    table.cast("Dispel", "ork", roll={"trait": [7]}, faces={"opposed": [1]})
    assert (table.running("witch"), table.conditions("witch")) == ([], set())


def test_dispel_can_end_all_of_a_targets_powers():
    table = _rivals().cast("Protection", "ork", caster="witch").cast("Blind", "ork", caster="witch")
    table.cast("Dispel", "ork", power_modifiers=["all_powers"], roll={"trait": [7]})
    assert (table.result.spent, table.conditions("ork")) == (4, set())


def test_dispel_from_hold_stops_a_casting():
    table = _rivals().fight({"ilsa": "AS", "witch": "9S"}).act("ilsa", "hold")
    table.act("ilsa", "act_now", interrupt=True)
    table.cast("Dispel", "witch", choice="casting", roll={"trait": [7]}, end_turn=True)
    table.cast("Fly", caster="witch", roll={})
    assert (table.result.outcome, table.points("witch"), table.running("witch")) == ("failure", 9, [])


def test_drain_power_points_gives_them_to_the_caster_on_a_raise_even_past_the_pool():
    table = _rivals().cast("Drain Power Points", "witch", roll={"trait": [7]}, faces={"damage": [6]})
    assert (table.points(), table.points("witch")) == (8, 4)
    table.cast("Drain Power Points", "witch", roll={"trait": [11]}, faces={"damage": [5]})
    assert (table.points(), table.points("witch")) == (10, 0)
    table.edit("witch", power_points=9).cast("Drain Power Points", "witch", roll={"trait": [11]}, faces={"damage": [5]})
    assert table.points() == 13


def test_empathy_helps_only_against_its_target():
    table = Circle(psyker(), ork(), ork("grot")).cast("Empathy", "ork", roll=RAISES)
    for target, bonus in (("ork", 2), ("grot", None)):
        table.act("ilsa", "test", target=target, skill="taunt", faces={"opposed": [3]})
        assert sources(table.told("trait_rolled")[0]).get("empathy") == bonus


@BOTH
def test_entangle_is_escaped_against_four(roll, raised):
    table = pair().cast("Entangle", "ork", roll=roll)
    assert table.conditions("ork") == {"bound" if raised else "entangled"}
    assert table.act("ork", "escape", faces={"trait": [4, 2]}).conditions("ork") == ({"entangled"} if raised else set())


@BOTH
def test_farsight(roll, raised):
    assert shot_at(pair().cast("Farsight", "ork", roll=roll), "ilsa", distance=40) == {"range": -2 if raised else -4}


@BOTH
def test_fear(roll, raised):
    table = pair().cast("Fear", "ork", roll=roll, faces={"resist": [7]})
    assert table.told("trait_rolled")[1].total == (5 if raised else 7)
    assert table.cast("Fear", "ork", roll=roll, faces={"resist": [3]}).told("panicked")


@BOTH
def test_fly(roll, raised):
    table = (
        pair()
        .fight({"ilsa": "AS", "ork": "9S"})
        .cast("Fly", roll=roll | {"trait": [roll["trait"][0] + 2]}, options={"actions": 2})
    )
    pace = table["ilsa"].derived.paces["flying"]
    assert pace == (24 if raised else 12)
    with pytest.raises(Refusal, match="movement left"):
        table.act("ilsa", "run").act("ilsa", "move", squares=pace + 1, mode="flying")


def test_growth_and_shrink_move_size_strength_and_toughness_within_their_floor():
    def body(table):
        derived = table["ork"].derived
        return derived.size, derived.attributes.strength, derived.toughness

    assert body(pair().cast("Growth", "ork", size=2)) == (2, "d12", 8)
    assert body(pair().cast("Shrink", "ork", size=2)) == (-2, "d4", 4)
    assert body(pair().cast("Shrink", {"character": "ork", "willing": False}, faces={"opposed": [5]})) == (0, "d8", 6)


def test_growth_that_ends_can_leave_too_many_wounds():
    table = pair().cast("Growth", "ork", size=4).damage("ork", 14)
    assert (table["ork"].wounds, table["ork"].is_down) == (1, False)
    assert table.act("ilsa", "drop_power", power="Growth")["ork"].is_down


def test_a_player_cannot_consent_for_a_foe():
    table = pair().seat("ana", "ilsa")
    with pytest.raises(Refusal, match="not your character"):
        table.cast("Shrink", {"character": "ork", "willing": True}, roll={}, by="ana")


def test_havoc_throws_outward_and_a_wall_knocks_out_but_does_not_kill():
    places, wall = {"ilsa": (1, 5), "ork": (7, 5), "grot": (6, 4)}, [{"kind": "wall", "x": 10, "y": 0, "height": 12}]
    table = on_map(psyker(), ork(), ork("grot"), places=places, terrain=wall)
    table.cast("Havoc", at={"x": 6, "y": 5}, faces={"resist": [3, 3], "deviation": [1, 1, 3, 3], "damage": [4, 3, 3]})
    where = {name: (place.x, place.y) for name, place in table.encounter.map.pieces.items()}
    assert (where["grot"], where["ork"]) == ((6, 2), (9, 5))
    assert (table.conditions("grot"), table.conditions("ork")) == (
        {"distracted"},
        {"distracted", "shaken", "unconscious"},
    )


@BOTH
def test_healing_mends_the_wounds_of_the_last_hour_or_older_ones_for_ten_more(roll, raised):
    table = pair(target=hero(wounds=3), power_points=20).cast("Healing", "hero", roll=roll)
    assert table["hero"].wounds == (1 if raised else 2)
    with pytest.raises(Refusal, match="last hour"):
        table.rule("advance_clock", minutes=61).cast("Healing", "hero")
    assert table.cast("Healing", "hero", power_modifiers=["old_wounds"])["hero"].wounds == (0 if raised else 1)


def test_healing_cures_a_poison_with_its_modifier_and_has_one_try_at_an_injury():
    patient = hero(conditions=[{"name": "mild_poison", "value": -2}], injuries=["leg", "arm"])
    table = pair("Healer", target=patient, power_points=60).cast("Healing", "hero", power_modifiers=["poison"])
    assert (sources(table.told("trait_rolled")[0]), table.conditions("hero")) == ({"Healer": 2, "poison": -2}, set())
    table.cast("Healing", "hero", power_modifiers=["injury"], choice="arm", roll=FAILS, options={"modifier": -2})
    with pytest.raises(Refusal, match="one try"):
        table.cast("Healing", "hero", power_modifiers=["injury"], choice="arm")
    table.cast("Healing", "hero", power_modifiers=["injury"], choice="leg")
    assert ([one.name for one in table["hero"].injuries], table["hero"].fatigue) == (["arm"], 2)
    assert table.rule("advance_clock", minutes=24 * 60)["hero"].fatigue == 0


def test_intangibility():
    table = pair().cast("Intangibility", "ork", roll=RAISES).damage("ork", 30).damage("ork", 9, traits=["magic"])
    assert table.conditions("ork") == {"intangibility"}
    with pytest.raises(Refusal, match="intangible"):
        table.attack("ork", "ilsa", weapon="axe")
    assert "shaken" in table.damage("ork", 10, traits=["magic"]).conditions("ork")


@BOTH
def test_invisibility_counts_once_against_a_shot_a_bolt_or_a_hex_and_not_against_a_blast(roll, raised):
    penalty = -6 if raised else -4
    assert shot_at(pair().cast("Invisibility", roll=roll), "ilsa") == {"invisibility": penalty}
    for power, total in (("Bolt", 5 + penalty), ("Stun", 5 + penalty), ("Blast", 5)):
        assert pair().cast("Invisibility", "ork", roll=roll).cast(power, "ork").result.shots[0].total == total


@BOTH
def test_protection_is_armor_or_with_a_raise_toughness(roll, raised):
    table = pair(target=ork(armor=1)).cast("Protection", "ork", roll=roll).damage("ork", 1, ap=4)
    assert (table["ork"].derived.toughness, table.told("damage_taken")[0].toughness) == (9, 8 if raised else 6)


@BOTH
def test_relief_lifts_conditions_or_numbs(roll, raised):
    table = pair(target=hero(conditions=["shaken", "distracted", "vulnerable"], wounds=1, fatigue=1))
    table.cast("Relief", "hero", choice="distracted", roll=roll)
    assert table.conditions("hero") == ({"vulnerable"} if raised else {"shaken", "vulnerable"})
    table.cast("Relief", "hero", choice="numb", roll=roll).roll(character="hero", trait="vigor")
    assert table.result.total == (2 if raised else 1)


def test_sloth_halves_movement_and_with_a_raise_makes_it_an_action():
    table = pair(target=ork(pace=5)).fight({"ilsa": "AS", "ork": "9S"}).cast("Sloth", "ork", roll=RAISES).end_turns()
    assert table["ork"].derived.pace == 3
    assert shot_at(table.act("ork", "move", squares=3), "ilsa") == {"multi_action": -2}
    assert table.act("ork", "end_turn", faces={"resist": [4]})["ork"].derived.pace == 5


def test_speed_doubles_movement_and_frees_running():
    table = pair().cast("Speed", "ork", roll=RAISES, power_modifiers=["quickness"])
    assert table["ork"].derived.pace == 12
    assert sum(shot_at(table, "ilsa", running=True, actions=3).values()) == 0


def test_slumber_lasts_an_hour_or_until_the_sleeper_is_roused():
    table = pair().cast("Slumber", "ork", roll=RAISES, faces={"resist": [5]})
    assert table.act("ilsa", "rouse", target="ork", faces={"resist": [3]}).conditions("ork") == {"unconscious"}
    assert table.act("ork", "rouse", faces={"resist": [4]}).conditions("ork") == set()
    assert table.cast("Slumber", "ork").rule("advance_clock", minutes=60).conditions("ork") == set()


def test_smite_is_for_one_weapon():
    table = pair(toughness=30).cast("Smite", "ork", choice="gun")
    for weapon, bonus in (("gun", {"smite": 2}), ("axe", {})):
        assert (
            sources(table.attack("ork", "ilsa", weapon=weapon, faces={"trait": [5]}).told("damage_rolled")[0]) == bonus
        )


@BOTH
def test_stun(roll, raised):
    table = pair().cast("Stun", "ork", roll=roll, faces={"resist": [5]}, power_modifiers=["large"])
    assert (table.result.spent, table.conditions("ork")) == (5, {"stunned"} if raised else set())


@BOTH
def test_warrior_s_gift_lends_an_edge_of_the_casters_rank(roll, raised):
    with pytest.raises(Refusal, match="seasoned"):
        pair().cast("Warrior's Gift", "ork", choice="Block")
    table = pair(advances=4).cast("Warrior's Gift", "ork", choice="Block", roll=roll)
    assert table["ork"].derived.parry == (7 if raised else 6)
    assert table.act("ilsa", "drop_power", power="1")["ork"].derived.parry == 5


@pytest.mark.parametrize("power", [one for one in POWERS.values() if one.story], ids=lambda one: one.key)
def test_a_story_power_rolls_charges_keeps_time_and_leaves_the_gm_a_note(power):
    table = pair(power_points=40).cast(power.name, *["ork"] * power.hostile, roll={"trait": [12, 1]}, text="Like so")
    (note,) = table.state.notes.values()
    assert (note.kind.partition(":")[2], note.text, table.points()) == (power.name, "Like so", 40 - power.cost)
    assert table.running() == [power.name] * power.lasts
    assert table.rule("advance_clock", minutes=60).running() == []


def test_some_story_powers_are_priced_by_size_and_the_slow_wait_for_the_fights_end():
    assert pair(advances=HEROIC, power_points=20).cast("Shape Change", size=3).result.spent == 11
    assert pair(target=ork(size=3)).cast("Beast Friend", "ork").result.spent == 3
    table = pair().cast("Zombie", size=2, power_modifiers=["permanent"]).rule("advance_clock", minutes=600)
    assert (table.running(), table.points()) == (["Zombie"], 5)
    with pytest.raises(Refusal, match="too long"):
        pair().fight({"ilsa": "AS"}).cast("Divination")


def test_channeling_concentration_and_mentalist():
    table = pair("Channeling", "Concentration", "Mentalist").cast("Protection", roll=RAISES)
    assert (table.result.spent, table["ilsa"].running_powers[0].rounds) == (0, 10)
    assert (table.cast("Mind Reading", "ork").result.total, table.cast("Bolt", "ork").result.total) == (7, 5)


def test_extra_effort_buys_a_bonus_with_points_that_the_casting_does_not_need():
    def gifted(points):
        return Circle(
            psyker(edges=["AB (Gifted)", "Extra Effort"], skills={"focus": "d8"}, power_points=points), rules=ALL_EDGES
        )

    table = gifted(6).cast("Fly", roll=FAILS).answer("plus_2")
    assert (table.result.total, table.points(), table.running()) == (4, 0, ["Fly"])
    assert gifted(5).cast("Fly", roll=FAILS).asked == gifted(9).cast("Fly", roll=FUMBLES).asked == []


def test_holy_warrior_buys_a_soak():
    table = pair("Holy Warrior", bennies=1).damage("ilsa", 8).answer("soak", faces={"soak": [1], "soak_wild": [2]})
    assert [option.id for option in table.decisions[0].options] == ["keep", "plus_2"]
    assert (table.answer("plus_2")["ilsa"].wounds, table.points()) == (0, 8)


def test_gadgeteer_and_wizard():
    table = pair("Gadgeteer", "Wizard", powers=["Bolt"], target=ork(edges=["Immunity (cold)"]))
    assert table.cast("Protection", options={"situations": ["Gadgeteer"]}, roll=RAISES).result.total == 7
    with pytest.raises(Refusal, match="at most 3"):
        table.cast("Stun", "ork", options={"situations": ["Gadgeteer"]}, power_modifiers=["medium"])
    table.cast("Bolt", "ork", trapping="frío", faces={"damage": [5, 5]})
    assert (table.result.spent, table.conditions("ork")) == (2, set())


def test_power_points_is_taken_once_a_rank():
    table = pair(unspent_advances=2, max_power_points=12).act("ilsa", "advance", edge="Power Points")
    assert table["ilsa"].max_power_points == 17
    with pytest.raises(Refusal, match="once in each"):
        table.act("ilsa", "advance", edge="Power Points")
    assert pair(*["Power Points"] * 5)["ilsa"].derived.arcana.max_power_points == 32


def test_power_surge_rapid_recharge_and_soul_drain():
    def drained(*edges):
        return pair(*edges, power_points=0, max_power_points=30)

    assert drained("Power Surge").fight({"ilsa": "JOKER", "ork": "9S"}).points() == 10
    assert drained("Rapid Recharge").rule("advance_clock", minutes=60).points() == 10
    assert drained("Improved Rapid Recharge").rule("advance_clock", minutes=60).points() == 20
    table = drained("Soul Drain").act("ilsa", "soul_drain").act("ilsa", "soul_drain")
    assert (table.points(), table["ilsa"].fatigue) == (10, 2)
    with pytest.raises(Refusal, match="no state"):
        table.act("ilsa", "soul_drain")

"""The rules of casting, P1 to P17."""

import pytest

from tapete_engine import Refusal, cast
from tapete_engine.model.savage.powers import POWERS, power_named
from tapete_engine.referee.commands.plans import SetPlan
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.offers import Offers
from tapete_engine.referee.stateless.requests import StatelessCastTarget
from tapete_engine.savage.effects.arcana import arcana_of
from tapete_engine.savage.powers.request import CastTarget
from tests.support.casters import FAILS, FUMBLES, HEROIC, RAISES, WORKS, Circle, hero, on_map, ork, psyker
from tests.support.table import dull_die, sources

ALL_EDGES = {"all_edges": True}


def refused(table, code, *cast_args, **fields):
    before = table.state
    with pytest.raises(Refusal) as refusal:
        table.cast(*cast_args, **fields)
    assert (refusal.value.code, table.state) == (code, before)


def test_there_are_54_powers_under_names_in_both_languages():
    assert len({one.whole_name for one in POWERS.values()}) == 54
    for power in POWERS.values():
        assert power_named(power.name) == power_named(power.spanish.upper()) == power.whole_name


@pytest.mark.parametrize(
    ("edge", "skill", "points", "powers"),
    [
        ("Arcane Background (Gifted)", "focus", 15, 1),
        ("Trasfondo arcano (Magia)", "spellcasting", 10, 3),
        ("TA: Milagros", "faith", 10, 3),
        ("Arcane Background Psionics", "psionics", 10, 3),
        ("Trasfondo arcano (Ciencia extraña)", "weird_science", 15, 2),
    ],
)
def test_p1_a_background_sets_the_skill_the_pool_and_the_first_powers(edge, skill, points, powers):
    sheet = Circle({"id": "ilsa", "edges": [edge], "powers": ["Bolt"]})["ilsa"]
    arcana = sheet.derived.arcana
    assert (arcana.powers[0].skill, sheet.power_points, arcana.powers_to_learn) == (skill, points, powers - 1)


def test_p1_two_backgrounds_share_the_larger_pool_and_a_power_may_name_its_skill():
    sheet = psyker("AB (Gifted)", powers=["Bolt", {"name": "Fly", "skill": "Control"}])
    arcana = Circle(sheet)["ilsa"].derived.arcana
    assert (arcana.max_power_points, [one.skill for one in arcana.powers]) == (15, ["psionics", "focus"])


def test_p2_learning_needs_the_rank_and_a_free_place_and_two_halves_are_one_power():
    table = Circle(psyker(powers=["Bolt", "Lower Trait"]), rules=ALL_EDGES)
    with pytest.raises(Refusal, match="seasoned"):
        table.act("ilsa", "learn_power", power="Blast")
    with pytest.raises(Refusal, match="already knows"):
        table.act("ilsa", "learn_power", power="Boost Trait")
    table.act("ilsa", "learn_power", power="Curación")
    with pytest.raises(Refusal, match="all the powers"):
        table.act("ilsa", "learn_power", power="Stun")
    table.edit("ilsa", unspent_advances=1).act("ilsa", "advance", edge="New Powers")
    assert table["ilsa"].derived.arcana.powers_to_learn == 2


def test_p3_a_success_pays_the_whole_cost_and_an_action_even_if_it_is_resisted():
    table = Circle(psyker(), ork()).fight({"ilsa": "AS", "ork": "2S"})
    table.cast("Stun", "ork", faces={"resist": [7]})
    assert (table.result.spent, table.points(), table.conditions("ork")) == (2, 8, set())
    refused(table, "no_actions_left", "Bolt", "ork")


@pytest.mark.parametrize(
    ("code", "power", "fields"),
    [
        ("no_power_points", "Bolt", {"power_modifiers": ["damage"]}),
        ("unknown_power", "Fireball", {}),
        ("requirement_unmet", "Stun", {}),
        ("invalid_power_modifier", "Bolt", {"power_modifiers": ["strong"]}),
        ("invalid_power_modifier", "Bolt", {"power_modifiers": ["glow", "shroud"]}),
        ("invalid_power_modifier", "Bolt", {"power_modifiers": ["glow", "glow"]}),
        ("invalid_power_modifier", "Burst", {"power_modifiers": ["range_2"]}),
        ("invalid_request", "Bolt", {"short": 2}),
        ("invalid_request", "Bolt", {"choice": "vigor"}),
        ("invalid_request", "Boost/Lower Trait", {"choice": "vigor"}),
        ("invalid_request", "Lower Trait", {}),
    ],
)
def test_p3_a_refusal_costs_nothing(code, power, fields):
    table = Circle(psyker(powers=["Bolt", "Burst", "Boost/Lower Trait"], power_points=2), ork())
    refused(table, code, power, "ork", **fields)


@pytest.mark.parametrize(("kind", "who"), [(CastTarget, "ork"), (StatelessCastTarget, {"id": "ork"})])
def test_a_casts_target_takes_no_assigned_dice(kind, who):
    assert kind(character=who).assigned_dice is None
    with pytest.raises(ValueError, match="one die"):
        kind(character=who, assigned_dice=2)


def test_p4_a_failure_costs_one_point():
    table = Circle(psyker(), ork()).cast("Blast", "ork", roll=FAILS, power_modifiers=["damage"])
    assert (table.result.outcome, table.points(), table.told("damage_rolled")) == ("failure", 9, [])


def test_p5_raises_add_one_die_however_many_they_are():
    table = Circle(psyker(), ork()).cast("Bolt", "ork", roll={"trait": [12, 5]})
    assert [die.role for die in table.told("damage_rolled")[0].dice] == ["damage", "damage", "bonus"]


def test_p6_backlash_tires_ends_every_power_and_raises_the_tables_counter_and_rolls_its_table():
    table = Circle(psyker(), ork(), rules={"backlash_counter": "Warp", "backlash_table": "Perils"})
    table.rule("set_dice_table", name="Perils", rows=["Frost", "Voices"]).rule("set_counter", name="Warp", value=2)
    table.cast("Protection", "ork").cast("Fly").cast("Bolt", "ork", roll=FUMBLES)
    assert (table["ilsa"].fatigue, table.points(), table.running(), table.conditions("ork")) == (1, 5, [], set())
    assert (table.state.counters, len(table.told("custom_dice_table_rolled"))) == ({"Warp": 3}, 1)


def test_p6_only_the_roll_that_is_kept_counts():
    table = Circle(psyker(bennies=1)).cast("Protection", roll=FUMBLES)
    assert (table.asked, table.points()) == ([("reroll", "ilsa")], 10)
    table.answer("reroll", faces=WORKS)
    assert (table["ilsa"].fatigue, table.points(), table.running()) == (0, 9, ["Protection"])


def test_p7_range_is_smarts_with_no_penalty_and_touch_is_adjacent():
    table = Circle(psyker(), hero(wounds=1))
    refused(table, "out_of_range", "Protection", {"character": "hero", "distance": 9})
    refused(table, "out_of_range", "Healing", {"character": "hero", "distance": 2})
    table.cast("Protection", {"character": "hero", "distance": 24}, power_modifiers=["range_3"])
    assert (table.result.total, table.result.spent) == (5, 3)


def test_p7_the_unwilling_must_be_touched_first():
    table = Circle(psyker(skills={"psionics": "d12", "fighting": "d6"}), hero(wounds=1))
    unwilling = {"character": "hero", "willing": False}
    table.cast("Healing", unwilling, roll={"trait": [2], "wild": [2]})
    assert (table.result.total, table.points(), table["hero"].wounds) == (None, 10, 1)
    table.cast("Healing", unwilling, roll={"trait": [3, 5]})
    assert (table.points(), table["hero"].wounds) == (7, 0)


def test_p7_t23_a_bolt_in_melee_is_against_parry():
    table = Circle(psyker(), ork(), rules={"melee_hinders_shooting": True})
    table.cast("Bolt", {"character": "ork", "distance": 1}, roll={"trait": [4]})
    assert (table.result.outcome, table.result.shots[0].outcome) == ("success", "miss")


def test_p7_in_a_chase_the_track_sets_the_distance():
    groups = [
        {"id": "us", "side": "us", "position": 1, "leader": "ilsa"},
        {"id": "them", "side": "them", "position": 2, "leader": "ork"},
    ]
    table = Circle(psyker(), ork()).fight(
        {}, chase={"groups": groups, "track": ["2S", "3S", "4S"]}, next_cards=["AS", "9S"]
    )
    refused(table, "out_of_range", "Stun", "ork")
    assert table.cast("Bolt", "ork").told("shot_resolved")[0].outcome == "hit"


def _fifth_turn(**fields):
    table = Circle(psyker(**fields), ork()).fight({"ilsa": "AS", "ork": "9S"}).cast("Protection", "ilsa", "ork")
    for _ in range(4):
        table.end_turns().until_turn_of("ilsa")
        while table.encounter.round <= _ + 1:
            table.end_turns().until_turn_of("ilsa")
    assert table.encounter.round == 5
    return table


def test_p8_a_power_lapses_as_the_casters_fifth_turn_ends_and_nobody_waits_for_the_offer():
    table = _fifth_turn()
    assert [one.blocking for one in table.decisions if one.kind == "maintain"] == [False]
    assert table.running() == ["Protection"]
    table.end_turns()
    assert (table.running(), table.conditions("ork"), table.points()) == ([], set(), 8)
    assert ("maintain", "ilsa") not in table.asked


def test_p8_maintaining_costs_a_point_a_target_by_answer_or_by_standing_order():
    for table in (_fifth_turn().answer("maintain"), _fifth_turn(orders={"maintain": "in_fights", "new_card": "never"})):
        table.end_turns()
        assert (table.running(), table.points()) == (["Protection"], 6)


def test_p8_longer_powers_run_on_the_clock_and_can_be_maintained_or_dropped():
    table = Circle(psyker()).cast("Darksight").act("ilsa", "maintain_power", power="Visión oscura")
    assert table.rule("advance_clock", minutes=119).running() == ["Darksight"]
    assert (table.rule("advance_clock", minutes=1).conditions("ilsa"), table.points()) == (set(), 8)
    assert table.cast("Fly").act("ilsa", "drop_power", power="1").conditions("ilsa") == set()
    assert table.cast("Fly").rule("advance_clock", seconds=30).running() == []


def test_p8_an_order_sent_with_the_casting_keeps_it_up_while_there_are_points():
    table = Circle(psyker(power_points=3)).cast("Darksight", orders={"maintain": "always"})
    assert (table.rule("advance_clock", minutes=170).running(), table.points()) == (["Darksight"], 0)
    assert (table.rule("advance_clock", minutes=70).running(), table.points()) == ([], 5)


def test_p9_harm_ends_no_power_until_the_caster_is_incapacitated():
    table = Circle(psyker(), ork()).cast("Protection", "ork").damage("ilsa", 9)
    assert (table["ilsa"].wounds, table.running()) == (1, ["Protection"])
    assert (table.damage("ilsa", 30).running(), table.conditions("ork")) == ([], set())


def test_p10_shorting_pays_less_at_a_penalty_and_any_failure_is_backlash():
    table = Circle(psyker(power_points=1), ork()).cast("Blast", "ork", short=2, roll={"trait": [6]})
    assert (table.result.total, table.result.spent, table.points()) == (4, 1, 0)
    table.cast("Bolt", "ork", short=1, roll={"trait": [4]})
    assert (table.result.outcome, table.result.spent, table["ilsa"].fatigue) == ("critical_failure", 0, 1)


def test_p10_a_benny_rerolls_it_only_where_it_rerolls_critical_failures():
    for preset, asked in (("house", [("reroll", "ilsa")]), ("standard", [])):
        assert Circle(psyker(bennies=1), rules={"preset": preset}).cast("Fly", short=2).asked == asked


def test_p11_rest_gives_five_an_hour_up_to_the_pool_but_not_while_a_power_runs():
    table = Circle(psyker(power_points=1, bennies=1)).cast("Darksight")
    assert table.rule("advance_clock", minutes=100).points() == 0
    assert table.rule("advance_clock", minutes=20).points() == 5
    assert table.edit("ilsa", power_points=7).act("ilsa", "spend_benny", use="power_points").points() == 10
    assert table.rule("advance_clock", minutes=600).points() == 10


def test_p11_a_sheet_that_lists_no_powers_does_not_recharge():
    table = Circle({"id": "ilsa", "power_points": 1, "max_power_points": 10})
    assert table.rule("advance_clock", minutes=600).points() == 1


def test_p12_the_raise_is_counted_over_the_defender():
    table = Circle(psyker(), hero()).cast("Banish", "hero", roll=RAISES, faces={"opposed": [6]})
    assert (table.result.shots[0].outcome, table["hero"].wounds, table.conditions("hero")) == ("hit", 0, {"shaken"})


def test_p12_a_ward_counts_against_its_bearer_alone_and_never_stops_the_activation():
    table = Circle(psyker(), ork(edges=["Arcane Resistance"]), ork("grot"), rules=ALL_EDGES).cast(
        "Confusion", "ork", "grot"
    )
    assert (table.result.outcome, table.conditions("ork"), table.conditions("grot")) == (
        "success",
        set(),
        {"distracted"},
    )
    table.cast("Bolt", {"character": "grot", "cover": 2}, options={"light": "dim"})
    assert (table.result.outcome, table.result.shots[0].total, table.points()) == ("success", 1, 8)


def test_p13_the_bound_cannot_cast_the_entangled_are_distracted_and_a_wall_hides_a_target():
    refused(Circle(psyker(conditions=["bound"])), "cannot_act", "Fly")
    assert Circle(psyker(conditions=["entangled"])).cast("Fly").result.total == 3
    wall = [{"kind": "wall", "x": 3, "y": 0, "height": 12}]
    refused(
        on_map(psyker(), ork(), places={"ilsa": (1, 1), "ork": (5, 1)}, terrain=wall), "no_line_of_fire", "Stun", "ork"
    )


@pytest.mark.parametrize("known", ["Bolt (fire)", {"name": "Llama (Proyectil)", "trappings": ["fuego"]}])
def test_p14_an_immunity_reads_the_trapping(known):
    table = Circle(psyker(powers=[known]), ork(edges=["Immunity (fire)"]), rules=ALL_EDGES)
    assert table.cast("Bolt", "ork", faces={"damage": [5, 5]}).conditions("ork") == set()


def test_p14_a_renamed_power_is_cast_by_either_name():
    table = Circle(psyker(powers=["Vórtice (Explosión)", "Toque de Nurgle"]), ork())
    assert table["ilsa"].derived.arcana.unknown_powers == ("Toque de Nurgle",)
    for name in ("vortice", "Blast", "Vórtice (Explosión)"):
        (declared,) = table.cast(name, "ork").told("power_declared")
        assert (declared.power, declared.name) == ("Blast", "Vórtice")


def test_p14_a_tables_power_prices_its_further_targets_and_its_modifiers():
    ward = {"name": "Ward", "based_on": "Protection", "cost_per_extra_target": 3, "power_modifiers": {"loud": 2}}
    table = Circle(psyker(powers=["Ward"]), hero(), rules={"custom_powers": [ward]})
    (listed,) = arcana_of(table.state, table.state.characters["ilsa"]).powers
    assert (listed.cost_per_extra_target, listed.power_modifiers["loud"]) == (3, 2)
    assert table.cast("Ward", "ilsa", "hero", power_modifiers=["loud"]).result.spent == 1 + 3 + 2


def test_p14_a_table_defines_its_own_powers():
    powers = [
        {"name": "Warp Lance", "spanish": "Lanza disforme", "based_on": "Bolt", "cost": 2, "damage": "3d8"},
        {
            "name": "Iron Arm",
            "rounds": 3,
            "effects": [{"applies_to": ["toughness"], "value": 1}],
            "raise_effects": [{"applies_to": ["toughness"], "value": 3}],
        },
        {"name": "Shriek", "range": "cone", "resisted_by": "spirit", "conditions": ["aturdido"]},
    ]
    table = Circle(psyker(powers=["Lanza disforme", "iron arm", "Shriek"]), ork(), rules={"custom_powers": powers})
    assert table.cast("Shriek", "ork").conditions("ork") == {"shaken"}
    assert table.cast("Iron Arm", "ork", roll=RAISES)["ork"].derived.toughness == 9
    assert [die.sides for die in table.cast("Warp Lance", "ork").told("damage_rolled")[0].dice] == [8, 8, 8]
    assert table.points() == 6


def test_p15_an_area_rolls_damage_for_each_under_its_template_the_hidden_too():
    places = {"ilsa": (1, 1), "ork": (9, 4), "grot": (10, 4), "boss": (15, 4)}
    table = on_map(psyker(), ork(), ork("grot", hidden=True), ork("boss"), places=places)
    table.cast("Blast", at={"x": 9, "y": 4}, faces={"damage": [3, 3, 1, 1]})
    assert [(shot.target, shot.damage) for shot in table.result.shots] == [("ork", 6), ("grot", 2)]
    assert table.told("power_declared")[0].targets == ("ork",)


def test_p15_the_same_power_twice_does_not_add_up_and_the_better_counts_while_it_lasts():
    table = Circle(psyker(), ork()).cast("Smite", "ork", roll=RAISES).cast("Smite", "ork")

    def bonus():
        return sources(table.attack("ork", "ilsa", weapon="axe", faces={"trait": [3]}).told("damage_rolled")[0])[
            "smite"
        ]

    assert bonus() == 4
    table.edit("ilsa", conditions=[], wounds=0).act("ilsa", "drop_power", power="1")
    assert bonus() == 2
    assert Circle(psyker()).cast("Protection").cast("Protection", roll=RAISES)["ilsa"].derived.toughness == 6


def test_p16_modifiers_add_to_the_cost_and_to_the_harm():
    table = Circle(psyker(), hero(armor=4, heavy_armor=True, fatigue=1))
    table.cast("Bolt", "hero", power_modifiers=["armor_piercing_4", "heavy_weapon", "fatigue", "hinder"])
    assert (table.result.spent, table.told("damage_taken")[0].toughness) == (8, 6)
    assert (table["hero"].fatigue, table["hero"].derived.pace) == (2, 4)
    table.edit("ilsa", power_points=10).cast("Bolt", "hero", power_modifiers=["fatigue"])
    assert "incapacitated" not in table.conditions("hero")


def test_p16_on_an_instant_power_they_last_until_the_targets_next_turn_ends_and_damage_lingers():
    table = Circle(psyker(), ork()).fight({"ilsa": "AS", "ork": "9S"})
    table.cast("Bolt", "ork", power_modifiers=["lingering_damage", "glow"]).end_turns()
    assert [die.sides for die in table.told("damage_rolled")[0].dice] == [4, 4]
    assert table.conditions("ork") == {"glow"}
    assert table.end_turns().conditions("ork") == set()


def test_p16_selective_spares_the_casters_side_or_those_named():
    places = {"ilsa": (1, 1), "hero": (5, 4, "us"), "ork": (6, 4)}
    for fields, struck in (({}, ["ork"]), ({"spared": ["ork"]}, ["hero"])):
        table = on_map(psyker(), hero(), ork(), places=places)
        table.cast("Blast", at={"x": 6, "y": 4}, power_modifiers=["selective"], **fields)
        assert [shot.target for shot in table.result.shots] == struck


@pytest.mark.parametrize(
    ("kind", "cost", "numbers"),
    [
        ("attendant", 1, (4, 4, 4)),
        ("bodyguard", 3, (6, 5, 7)),
        ("sentinel", 5, (6, 7, 13)),
        ("mirror_self", 7, (6, 2, 4)),
    ],
)
def test_p17_a_summoned_ally_has_its_figures(kind, cost, numbers):
    table = Circle(psyker(advances=HEROIC)).cast("Summon Ally", choice=kind)
    ally = table[f"ilsa-{kind}-1"]
    assert (table.result.spent, (ally.derived.pace, ally.derived.parry, ally.derived.toughness)) == (cost, numbers)
    assert {"Construct", "Fearless"} <= set(ally.edges)


def test_p17_it_needs_the_rank_and_a_mirror_self_cannot_summon():
    refused(Circle(psyker()), "requirement_unmet", "Summon Ally", choice="bodyguard")
    table = Circle(psyker(advances=HEROIC)).cast("Summon Ally", choice="mirror_self")
    assert (table.points("ilsa-mirror_self-1"), table["ilsa-mirror_self-1"].skills) == (3, {"psionics": "d10"})
    refused(table, "not_applicable", "Summon Ally", caster="ilsa-mirror_self-1")


def test_p17_it_stands_by_its_caster_acts_on_her_card_for_her_player_and_goes_with_the_power():
    table = on_map(psyker(), ork(), places={"ilsa": (1, 1), "ork": (9, 4)}).seat("ana", "ilsa")
    table.cast("Summon Ally", roll=RAISES)
    ally = "ilsa-attendant-1"
    assert (table.acting, table[ally].derived.max_wounds) == (("ilsa", ally), 1)
    assert (table.state.seats_running(ally), table.encounter.map.pieces[ally].side) == (
        table.state.seats_running("ilsa"),
        "us",
    )
    table.act("ilsa", "drop_power", power="Summon Ally", by="ana")
    assert (list(table.state.characters), list(table.encounter.map.pieces), table.acting) == (
        ["ilsa", "ork"],
        ["ilsa", "ork"],
        ("ilsa",),
    )


def test_a_casting_can_be_planned_amended_and_undone():
    table = Circle(psyker(), ork(), die=lambda sides: min(5, sides - 1)).fight({"ork": "AS", "ilsa": "9S"})
    step = {"cast": {"caster": "ilsa", "power": "Protection"}}
    table.send(SetPlan.model_validate({"character": "ilsa", "steps": [step], "end_turn": False})).end_turns()
    assert (table.running(), table.points()) == (["Protection"], 9)
    table.send(Amend(changes={"power": "Fly"}))
    assert (table.running(), table.points()) == (["Fly"], 7)
    assert (table.send(Undo()).running(), table.points()) == ([], 10)


@pytest.mark.parametrize(("power", "falls_on"), [("Blind", "nob"), ("Protection", "ork")])
def test_a_planned_casting_passes_over_a_fallen_foe_only_if_it_is_hostile(power, falls_on):
    fallen = ork() | {"conditions": [{"name": "incapacitated"}]}
    table = Circle(psyker(), fallen, ork() | {"id": "nob"}, die=lambda sides: min(5, sides - 1))
    table.fight({"nob": "AS", "ilsa": "9S", "ork": "2S"})
    request = {"caster": "ilsa", "power": power, "targets": [{"character": "ork"}]}
    step = {"cast": request, "fallback_targets": [{"character": "nob"}]}
    table.send(SetPlan.model_validate({"character": "ilsa", "steps": [step], "end_turn": False})).end_turns()
    assert [one.id for one in table.state.characters.values() if one.has(power.lower())] == [falls_on]


def test_a_gadgeteer_is_told_what_can_be_improvised_and_what_to_tick():
    table = Circle(psyker("Gadgeteer", powers=["Bolt"]), ork(), rules={"all_edges": True})
    improvised = {one.power for one in arcana_of(table.state, table.state.characters["ilsa"]).gadgets}
    assert "Protection" in improvised
    assert improvised.isdisjoint(("Bolt", "Invisibility", "Banish"))
    offers = Offers(table.state, table.seats["gm"]).of("ilsa")
    assert [one.situations for one in offers if one.route == "cast"] == [("Gadgeteer",)]


def test_the_agenda_offers_what_can_be_cast_and_kept_up():
    table = Circle(psyker(powers=["Bolt", "Protection", "Invisibility"], power_points=3), ork()).cast("Protection")
    offers = list(Offers(table.state, table.seats["gm"]).of("ilsa"))
    casts = [(one.request["power"], one.choices) for one in offers if one.route == "cast"]
    assert casts == [("Bolt", ("ork",)), ("Protection", ()), ("Protection", ("ork",))]
    assert {"maintain_power", "drop_power"} <= {one.request.get("action") for one in offers}


def test_what_a_stateless_casting_leaves_travels_with_the_sheets():
    request = {"caster": psyker(), "power": "Protección", "targets": [{"character": ork()}], "faces": WORKS}
    sheets = cast(request, dull_die)["characters"]
    assert sheets["ork"]["derived"]["toughness"] == 8
    again = cast({"caster": sheets["ilsa"], "power": "Fly", "others": [sheets["ork"]], "faces": FUMBLES}, dull_die)
    assert (again["characters"]["ork"]["derived"]["toughness"], again["characters"]["ilsa"]["power_points"]) == (6, 8)

import pytest

from tapete_engine.dice.cards import DECK
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.commands.encounters import EndEncounter, JoinEncounter, StartEncounter
from tapete_engine.referee.commands.pieces import AddVehicle, RemoveVehicle
from tests.support.cast import LASGUN, boss, hero, ork, rolled, vehicle
from tests.support.casters import psyker
from tests.support.refusals import refused
from tests.support.table import Table, sources

TRACK = ["2S", "10H", "QD", "AC", "JOKER", "5S", "6H", "7D", "8C"]
CARDS = ["AS", "KS", "QS", "JS", "10S"]
ON_FOOT = {"vehicle": None}


def chase(us=(), them=(), *, sheets=(), car=(), truck=(), cards=CARDS, rules=(), faces=(), more=(), **setup):
    """The hero drives the car, on card 3 and with the first turn. The boss drives the truck, on card 1."""
    cast = {sheet["id"]: sheet for sheet in (hero(), boss(), *sheets)}
    groups = [
        {"id": "us", "side": "guard", "position": 3, "leader": "hero", "vehicle": "car", **dict(us)},
        {"id": "them", "side": "orks", "position": 1, "leader": "boss", "vehicle": "truck", **dict(them)},
        *more,
    ]
    table = Table(*cast.values(), vehicles=[vehicle("car", **dict(car)), vehicle(**dict(truck))], rules=dict(rules))
    return table.send(
        StartEncounter(
            id="fight", chase={"track": TRACK, "groups": groups, **setup}, next_cards=cards, faces=dict(faces)
        )
    )


def position(table, group="us"):
    return table.encounter.chase.group(group).position


def roll_sources(table):
    return sources(table.told("trait_rolled")[0])


def shoot(table, attacker="hero", target="boss", **fields):
    table.attack(attacker, target, weapon="lasgun", **fields)
    return sources(table.told("shot_resolved")[0])


def test_c1_nine_cards_are_laid_and_the_row_grows_backwards_without_renumbering():
    table = chase({"position": 1}, track=[], cards=[*TRACK, *CARDS]).maneuver(
        "us", "drop_back", cards=2, next_cards=["3H", "4H"]
    )
    laid = table.encounter.chase
    assert (laid.track, laid.first_position, position(table), position(table, "them")) == (
        ("4H", "3H", *TRACK),
        -1,
        -1,
        1,
    )


def test_c1_a_fresh_deck_follows_when_the_second_runs_out():
    table = chase({"position": 54}, track=DECK).maneuver("us", "change_position", faces=rolled(4), next_cards=["2C"])
    assert table.encounter.chase.track == (*DECK, "2C")


def mob(*members):
    return chase({"leader": "a", "members": ["b"], **ON_FOOT}, sheets=members)


def test_c2_extras_roll_as_a_group_with_only_the_conditions_that_all_share():
    table = mob(ork("a", conditions=["shaken", "distracted"]), ork("b"))
    table.maneuver("us", "change_position", as_action=True, faces=rolled(2, 3))
    assert (table.result.total, position(table)) == (5, 4)
    table = mob(ork("a", conditions=["distracted"]), ork("b", conditions=["distracted"])).maneuver("us", "evade")
    assert roll_sources(table) == {"distracted": -2}


def test_c2_the_next_extra_leads_when_the_leader_falls():
    assert mob(ork("a"), ork("b")).damage("a", 10, bump="back").encounter.chase.group("us").leader == "b"


@pytest.mark.parametrize(("increment", "penalty"), [(5, None), (10, -2), (20, -4)])
def test_c3_range_is_the_gap_times_the_increment(increment, penalty):
    assert shoot(chase(increment=increment)).get("range") == penalty


def test_c4_wild_cards_have_their_own_cards_and_riding_extras_share_one():
    crew = {
        "sheets": (hero("gunner"), ork("a"), ork("b")),
        "us": {"members": ["gunner"]},
        "them": {"members": ["a", "b"]},
    }
    dealt = [
        [one.characters for one in chase(**crew, rules={"preset": preset}).encounter.combatants]
        for preset in ("house", "standard")
    ]
    assert dealt == [[("hero",), ("gunner",), ("boss",), ("a", "b")], [("hero", "gunner"), ("boss",), ("a", "b")]]


@pytest.mark.parametrize(
    ("setup", "skill"),
    [
        ({"us": ON_FOOT}, "athletics"),
        ({"us": {**ON_FOOT, "mount": "horse"}}, "riding"),
        ({"car": {"skill": "Pilotar"}}, "piloting"),
    ],
)
def test_c5_the_maneuvering_skill(setup, skill):
    assert chase(**setup, sheets=[ork("horse")]).maneuver("us", "evade").told("trait_rolled")[0].trait == skill


def test_c5_handling_and_wounds_apply_and_only_an_action_takes_the_multi_action_penalty():
    table = chase(sheets=[hero(wounds=1)], car={"handling": 2, "wounds": 1}).act("hero", "declare", actions=2)
    assert roll_sources(table.maneuver("us", "change_position")) == {"wounds": -1, "handling": 1}
    assert roll_sources(table.maneuver("us", "evade", as_action=True)) == {
        "wounds": -1,
        "handling": 1,
        "multi_action": -2,
    }


def test_c6_a_critical_failure_in_a_vehicle_is_out_of_control():
    table = chase().maneuver("us", "change_position", faces=rolled(1, 1, out_of_control=[3, 4]))
    assert table.conditions("hero") == {"distracted"}


def test_c6_an_extras_maneuver_is_always_important():
    table = chase({"leader": "ork"}, sheets=[ork()]).maneuver("us", "evade", faces={"trait": [1], "confirm": [1]})
    assert table.result.outcome == "critical_failure"


@pytest.mark.parametrize(
    ("mount", "die", "lost", "fatigue"),
    [
        (None, 4, True, (0, 0)),
        (None, 3, False, (1, 0)),
        ("horse", 2, True, (0, 0)),
        ("horse", 3, False, (0, 1)),
        ("horse", 6, False, (1, 0)),
    ],
)
def test_c6_on_foot_and_mounted(mount, die, lost, fatigue):
    table = chase({**ON_FOOT, "mount": mount}, sheets=[ork("horse")]).maneuver(
        "us", "evade", faces=rolled(1, 1, mishap=[die])
    )
    assert (table.encounter.turns["hero"].barred == "lost", (table["hero"].fatigue, table["horse"].fatigue)) == (
        lost,
        fatigue,
    )


def test_c7_a_large_vehicles_nameless_crew_gives_no_support():
    table = chase({"members": ["ork"]}, sheets=[ork()], car={"scale": "large"}).act("hero", "end_turn")
    with refused("not_applicable", "nameless"):
        table.act("ork", "support", ally="hero", skill="driving")


def test_c7_an_interruption_is_athletics_against_the_leaders_driving():
    table = chase(them={"members": ["ork"]}, sheets=[ork()], cards=["AS", "9S", "KS"]).act("hero", "hold")
    table.act("hero", "act_now", interrupt=True)
    assert [(event.character, event.trait) for event in table.told("trait_rolled")] == [
        ("hero", "athletics"),
        ("boss", "driving"),
    ]


def ended(table):
    return [event.reason for event in table.told("encounter_ended")]


def test_c8_a_chase_ends_at_the_goal_the_round_limit_a_stop_or_a_surrender():
    assert ended(chase(goal=4).maneuver("us", "change_position", faces=rolled(4))) == ["goal"]
    assert ended(chase(round_limit=1).act("hero", "end_turn").act("boss", "end_turn")) == ["round_limit"]
    assert ended(chase().damage("truck", 40)) == ["stopped"]
    assert ended(chase().send(EndEncounter(encounter="fight", reason="gave_up"))) == ["gave_up"]


def test_c8_a_chase_becomes_a_fight_with_wounds_cards_and_crews_kept():
    table = chase().damage("boss", 9, bump="back").rule("chase_to_fight", encounter="fight")
    assert (table.encounter.chase, table.acting, table["boss"].wounds) == (None, ("hero",), 1)
    assert table.state.crews["truck"].driver == "boss"


@pytest.mark.parametrize(
    ("request_", "face", "reached"),
    [
        ({}, 3, 3),
        ({}, 4, 4),
        ({"as_action": True}, 6, 5),
        ({"as_action": True, "cards": 1}, 6, 4),
        ({"direction": "back"}, 4, 2),
    ],
)
def test_c9_change_position(request_, face, reached):
    assert position(chase().maneuver("us", "change_position", **request_, faces=rolled(face))) == reached


@pytest.mark.parametrize(("speed", "bonus"), [(90, None), (91, 1), (179, 1), (180, 2)])
def test_c9_the_speed_bonus_ignores_escaped_rivals(speed, bonus):
    gone = {"id": "gone", "side": "orks", "leader": "ork", "top_speed": 999, "escaped": True}
    table = chase(car={"top_speed": speed}, sheets=[ork()], more=[gone]).maneuver("us", "change_position")
    assert roll_sources(table).get("speed") == bonus


def test_c10_dropping_back_uses_up_the_change_of_position_and_needs_a_linear_chase():
    table = chase().maneuver("us", "drop_back")
    assert position(table) == 2
    with refused("once_a_turn"):
        table.maneuver("us", "change_position")
    with refused("not_applicable", "linear"):
        chase(linear=False).maneuver("us", "drop_back")


def test_c11_evading_hinders_both_ways_until_the_drivers_next_turn():
    table = chase(increment=1).maneuver("us", "evade", faces=rolled(4))
    assert shoot(table) == {"unstable_platform": -2, "own_evasion": -2}
    assert shoot(table.act("hero", "end_turn"), "boss", "hero") == {"unstable_platform": -2, "evasion": -2}
    assert table.act("boss", "end_turn", next_cards=["9S", "8S"]).encounter.chase.group("us").evading == 0
    assert table.maneuver("us", "evade", as_action=True, faces=rolled(4)).encounter.chase.group("us").evading == 4


def test_c12_holding_steady_helps_both_sides_and_does_not_add_to_vulnerable():
    table = chase(increment=1).maneuver("us", "hold_steady", faces=rolled(4)).act("hero", "run", actions=2)
    assert shoot(table) == {}
    table.act("hero", "end_turn").act("boss", "declare", actions=2)
    assert shoot(table, "boss", "hero")["steady_target"] == 2
    both = shoot(table.rule("set_condition", character="hero", condition="vulnerable"), "boss", "hero")
    assert (both["vulnerable"], "steady_target" in both) == (2, False)


@pytest.mark.parametrize(
    ("car", "dice"),
    [
        ({}, (2, 2)),
        ({"scale": "small", "toughness": 6}, (1, 4)),
        ({"scale": "huge", "toughness": 13}, (5, 2)),
        ({"top_speed": 193}, (3, 3)),
        ({"top_speed": 194}, (4, 4)),
    ],
)
def test_c13_ram_dice(car, dice):
    table = chase({"position": 1}, car=car).maneuver("us", "ram", target_group="them", faces=rolled(4))
    assert (table.result.damage, table.result.return_damage) == (2 * dice[0], 2 * dice[1])


def test_c13_a_lost_ram_does_nothing_and_needs_the_same_card():
    assert chase({"position": 1}).maneuver("us", "ram", target_group="them").result.damage is None
    with refused("out_of_range"):
        chase().maneuver("us", "ram", target_group="them")


@pytest.mark.parametrize(("place", "face"), [(5, [8, 1]), (6, [6]), (7, [4])])
def test_c14_fleeing_is_easier_with_a_wider_gap_and_ends_the_chase(place, face):
    table = chase({"position": place}).maneuver("us", "flee", faces=rolled(face))
    assert (table.result.outcome, ended(table)) == ("success", ["escaped"])


def test_c15_a_win_bumps_and_a_raise_is_also_the_rivals_critical_failure():
    table = chase({"position": 1}).maneuver(
        "us", "force", target_group="them", bump="forward", faces=rolled(6, out_of_control=[3, 4])
    )
    assert (position(table, "them"), table.conditions("boss")) == (2, {"distracted"})


def test_c15_a_critical_failure_with_another_skill_turns_on_the_attacker():
    table = chase({"position": 1}).maneuver("us", "force", target_group="them", skill="shooting", faces=rolled(1, 1))
    assert table.asked == [("bump", "boss")]
    assert position(table.answer("back")) == 0


@pytest.mark.parametrize(
    ("place", "modifier", "options"),
    [(1, None, None), (2, None, 2), (3, -2, 2), (4, -2, None), (5, 2, 4)],
)
def test_c16_a_drivers_club_brings_the_track_cards_complication(place, modifier, options):
    table = chase({"position": place}, cards=["AC", "9S"], sheets=[hero(fatigue=1)], faces=rolled(2))
    assert roll_sources(table).get("complication") == modifier
    assert [event.dice_table for event in table.told("dice_table_rolled")][:1] == (
        [] if options else ["out_of_control"]
    )
    assert [(one.character, len(one.options)) for one in table.decisions] == ([("boss", options)] if options else [])


def test_c16_a_passengers_club_is_no_complication():
    table = chase({"members": ["b"]}, sheets=[hero("b")], cards=["9S", "AC", "8S"])
    assert (table.acting, table.told("trait_rolled")) == (("b",), [])


def test_c17_the_attacker_bumps_once_a_turn_at_the_moment_that_they_choose():
    table = chase(increment=1, sheets=[boss(edges=["Hardy"])])
    hit = {"weapon": "lasgun", "options": {"actions": 2, "modifier": 4}, "faces": rolled(4, damage=[2, 3])}
    table.attack("hero", "boss", **hit).attack("hero", "boss", **hit)
    assert (len(table.decisions), position(table, "them")) == (1, 1)
    assert position(table.answer("forward"), "them") == 2


def test_c17_with_no_choice_made_the_victim_goes_back_and_a_passenger_moves_nobody():
    hit = {"weapon": "lasgun", "options": {"modifier": 2}, "faces": rolled(4, damage=[3, 3]), "end_turn": True}
    crew = {"increment": 1, "them": {"members": ["ork"]}, "sheets": [ork()]}
    assert position(chase(**crew).attack("hero", "boss", **hit), "them") == 0
    assert position(chase(**crew).attack("hero", "ork", **hit), "them") == 1


def test_c18_crew_have_the_vehicles_cover_and_vehicles_their_scale_bonus():
    assert shoot(chase(increment=1, truck={"cover": 2})) == {"unstable_platform": -2, "cover": -2}
    assert shoot(chase(ON_FOOT, increment=1, truck={"scale": "large"}), target={"vehicle": "truck"}) == {"scale": 2}
    assert shoot(chase(ON_FOOT, increment=1, truck={"scale": "small"}), target={"vehicle": "truck"}) == {}
    with refused("not_applicable", "out of sight"):
        shoot(chase(truck={"enclosed": True}))


def test_c18_melee_needs_the_same_card_and_a_moving_vehicle_has_a_parry():
    with refused("out_of_range", "same card"):
        chase().attack("hero", "boss", weapon="sword")
    table = chase({"position": 1}, truck={"handling": 1}).attack("hero", {"vehicle": "truck"}, weapon="sword")
    assert table.told("shot_resolved")[0].target_number == 7
    with refused("not_applicable", "too fast"):
        chase({"position": 1}, truck={"too_fast_for_melee": True}).attack("hero", {"vehicle": "truck"}, weapon="sword")


def test_c18_those_aboard_fire_the_vehicles_weapons():
    table = chase(car={"weapons": [{**LASGUN, "id": "turret"}]}).attack(
        "hero", "boss", weapon="turret", options={"rof": 2}
    )
    assert table["car"].weapons[0].ammo == 25


def test_c19_in_a_chase_a_jolt_also_bumps():
    table = chase().damage("truck", 13, bump="back", faces={"control": [4], "control_wild": [2]})
    assert (position(table, "them"), table["truck"].wounds) == (0, 0)


def test_c22_a_wreck_among_bikes_takes_only_its_rider_out():
    bikes = {"leader": "a", "members": ["b"], "one_each": True}
    table = chase(them=bikes, sheets=[ork("a"), ork("b")]).damage("truck", 40, faces={"damage": [5, 5, 5]})
    assert (table["a"].is_down, table["b"].is_down, table["truck"].wrecked) == (True, False, False)
    assert table.encounter.chase.group("them").characters == ("b",)


def test_c23_with_no_driver_it_goes_out_of_control_until_someone_takes_the_wheel():
    crew = [hero(conditions=["incapacitated"]), hero("b")]
    table = chase({"members": ["b"]}, sheets=crew, faces={"out_of_control": [3, 4]})
    assert (table.acting, table.conditions("b")) == (("b",), {"distracted"})
    table.act("b", "take_wheel").act("b", "end_turn").act("boss", "end_turn", next_cards=["9S", "8S"])
    assert (table.encounter.chase.group("us").leader, table.told("dice_table_rolled")) == ("b", [])


def test_a_player_maneuvers_only_their_own_group():
    table = chase().seat("ana", "hero")
    with refused("not_your_character"):
        table.maneuver("them", "evade", by="ana")
    with refused("unknown_group"):
        table.maneuver("nobody", "evade", by="ana")
    assert table.maneuver("us", "drop_back", by="ana", end_turn=True).acting == ("boss",)


def test_a_shaken_mount_recovers_on_its_riders_turn():
    table = chase({**ON_FOOT, "mount": "horse"}, sheets=[ork("horse", conditions=["shaken"])], faces={"recover": [4]})
    assert table.conditions("horse") == set()


def test_the_gm_moves_a_group_and_changes_who_is_in_it():
    table = chase({"members": ["b"]}, sheets=[hero("b"), ork()])
    swapped = {"id": "us", "side": "guard", "position": 11, "leader": "b", "members": ["hero"], "vehicle": "car"}
    table.rule("set_group", **swapped)
    assert (position(table), len(table.encounter.chase.track), table.encounter.chase.group("us").leader) == (
        11,
        11,
        "b",
    )
    with refused("not_in_encounter", "join"):
        table.rule("set_group", **swapped | {"members": ["ork"]})
    with refused("in_encounter"):
        table.rule("set_group", **swapped | {"members": ["boss"]})


def test_a_group_joins_in_mid_chase_and_takes_its_crew_from_wherever_they_were():
    table = (
        chase(sheets=[ork()]).send(AddVehicle(vehicle=vehicle("bus"))).act("ork", "board", vehicle="bus", drive=True)
    )
    late = {"id": "late", "side": "orks", "position": 0, "leader": "ork"}
    with refused("id_taken"):
        table.send(JoinEncounter(encounter="fight", groups=[late | {"id": "us"}]))
    table.send(JoinEncounter(encounter="fight", groups=[late]))
    assert (table.encounter.chase.first_position, table.state.crews["bus"].aboard) == (0, ())
    with refused("in_use"):
        table.send(RemoveVehicle(vehicle="truck"))
    assert "bus" not in table.send(RemoveVehicle(vehicle="bus")).state.vehicles


def test_c7_on_foot_and_with_the_gms_own_skills():
    def skills(**setup):
        table = chase(**setup).act("hero", "hold").act("hero", "act_now", interrupt=True)
        return [event.trait for event in table.told("trait_rolled")]

    assert skills(us=ON_FOOT, them=ON_FOOT) == ["athletics", "athletics"]
    assert skills(interrupt_skill="Conducir", interrupted_skill="notice") == ["driving", "notice"]


ALL_EDGES = {"all_edges": True}


def casting(table, power, **faces):
    request = {"caster": "hero", "power": power, "targets": [{"character": "boss"}], "faces": rolled(7, **faces)}
    return table.send(Cast.model_validate(request))


def test_c11_a_bolt_is_hindered_by_its_casters_own_evasion():
    table = chase(sheets=[psyker(id="hero")], increment=1).maneuver("us", "evade", faces=rolled(3, 5), modifier=2)
    assert sources(casting(table, "Bolt").told("shot_resolved")[0]) == {"own_evasion": -2}


def test_c18_whoever_a_power_stuns_is_bumped():
    sheets = [psyker(id="hero", orders={"bump": "back"}), boss(bennies=0)]
    table = casting(chase(ON_FOOT, ON_FOOT | {"position": 3}, sheets=sheets), "Stun", resist=[2], resist_wild=[2])
    assert (table["boss"].has("stunned"), position(table, "them")) == (True, 2)


def test_c18_whoever_a_creatures_hit_stuns_is_bumped():
    sheets = [hero(edges=["Stun"], orders={"bump": "back"}), boss(bennies=0, toughness=40)]
    table = chase(ON_FOOT, ON_FOOT | {"position": 3}, sheets=sheets, rules=ALL_EDGES)
    table.attack("hero", "boss", weapon="sword", faces=rolled(7, resist=[2], resist_wild=[2]))
    assert (table["boss"].has("stunned"), position(table, "them")) == (True, 2)


def test_c19_an_ace_soaks_without_wound_penalties_and_still_has_to_keep_control():
    table = Table(hero(edges=["Ace"], bennies=1, wounds=3), vehicles=[vehicle()], rules=ALL_EDGES)
    table.damage("truck", table["truck"].toughness + 4, driver="hero")
    table.answer("soak", faces={"soak": [4], "soak_wild": [2], "control": [5], "control_wild": [2]})
    assert [one.purpose for one in table.told("trait_rolled")] == ["vehicle_soak", "control"]
    assert (roll_sources(table), table["truck"].wounds) == ({}, 0)


def test_a_flier_goes_by_its_flying_pace():
    sheets = [hero(edges=["Flight: Pace 24"]), boss(pace=12)]
    table = chase(ON_FOOT, ON_FOOT, sheets=sheets, rules=ALL_EDGES).maneuver("us", "change_position", faces=rolled(2))
    assert roll_sources(table) == {"speed": 2}


def test_a_rammers_joker_gets_past_unstoppable():
    sheets = [boss(edges=["Unstoppable"], bennies=0, toughness=4)]
    table = chase({}, ON_FOOT | {"position": 3}, sheets=sheets, cards=["JOKER", "2C"], rules=ALL_EDGES)
    table.maneuver(
        "us", "ram", target_group="them", orders={"reroll": "never", "damage_reroll": "never"}, faces=rolled(5)
    )
    taken = table.told("damage_taken")[0]
    assert (taken.wounds > 1, taken.limited_by) == (True, None)


def test_t4_adrenaline_adds_to_a_rams_damage():
    table = chase({}, {"position": 3}, sheets=[hero(conditions=["adrenaline_surge"]), boss(bennies=0)])
    table.maneuver("us", "ram", target_group="them", faces=rolled(5))
    assert sources(table.told("damage_rolled")[0]) == {"adrenaline_surge": 2}


def test_a_mount_that_is_bound_takes_its_rider_nowhere():
    table = chase(ON_FOOT | {"mount": "horse"}, sheets=[ork("horse", conditions=["bound"])])
    with refused("cannot_move"):
        table.maneuver("us", "change_position")

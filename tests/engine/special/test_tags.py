import pytest

from tapete_engine.model.special.tags import TAGS, parse_tag
from tests.support.refusals import refused
from tests.support.table import sources
from tests.support.wasteland import CRITICAL, MISS, PARTIAL, SUCCESS, armed, at, gun

HEROIC = {"orders": {"preset": "heroic"}}
SKILLED = {"skills": ["guns"]}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Veneno (3)", "poison 3"),
        ("veneno3", "poison 3"),
        ("Poison: 2, 3 turns", "poison 2 3"),
        ("pesada 2", "heavy 2"),
        ("AREA", "area"),
        (" área ", "area"),
        ("Inseguro/Inestable", "unstable"),
        ("Quemadura (2 turnos)", "burn 2"),
        ("Rango: cercano y lejano", "range near far"),
        ("Light armor", "None"),
        ("Rango 30", "range 30"),
        ("¿?", "None"),
    ],
)
def test_a_tag_is_read_as_players_type_it(typed, read):
    assert str(parse_tag(typed)) == read


def test_every_tag_is_known_by_each_of_its_names():
    assert all(parse_tag(word.upper()).name == name for name, tag in TAGS.items() for word in (name, *tag.spanish))


def test_an_unknown_tag_is_kept_as_a_note():
    eva = armed("Oxidada", "Atroz")["eva"]
    assert (eva.weapons[0].tags, eva.derived.tags) == (("Oxidada", "Atroz"), {"gun": ("messy",)})


def disadvantages(table):
    return table.told("check_rolled")[0].disadvantages


@pytest.mark.parametrize("weapon", [{"bands": ["near"]}, {"tags": ["Rango cercano"]}])
def test_f17_outside_the_weapons_bands_is_a_disadvantage(weapon):
    table = armed(**weapon)
    assert disadvantages(table.shoot(SUCCESS, at("near"))) == ()
    assert disadvantages(table.shoot([6, *SUCCESS], at("close"))) == ("range",)


def test_f17_an_area_attack_is_judged_by_its_nearest_target():
    assert disadvantages(armed("area", bands=["near"]).shoot(SUCCESS, at("far"), at("near", "brute"))) == ()


def test_f18_one_roll_falls_by_a_third_for_each_band_before_dr():
    table = armed("Área").shoot(SUCCESS, at("near"), at("far", "brute"), damage=[6, 5])
    assert [shot.damage for shot in table.result.shots] == [8, 4]
    assert (table["raider"].hp, table["brute"].hp) == (24, 28)


def test_f18_nothing_reaches_past_the_far_band():
    table = armed("area", "burn").shoot(SUCCESS, at("close"), at("extreme", "brute"))
    assert ([shot.target for shot in table.result.shots], table.conditions("brute")) == (["raider"], set())


def test_f18_other_weapons_hit_one_target_at_full_damage():
    assert armed().shoot(SUCCESS, at("extreme")).result.shots[0].damage == 6
    with refused("requirement_unmet", "hits one target"):
        armed().shoot(SUCCESS, "raider", "brute")


@pytest.mark.parametrize(("check", "ammo"), [([5, 3], 5), ([4, 3], 4)])
def test_f19_automatic_fire_is_an_area_with_an_ammunition_check(check, ammo):
    table = armed("Auto").shoot(SUCCESS, "raider", at("far", "brute"), side_check=check)
    assert ([shot.damage for shot in table.result.shots], table.gun.ammo) == ([6, 2], ammo)
    assert table.shoot(SUCCESS).side_checks == []


@pytest.mark.parametrize(("attack", "ammo"), [(SUCCESS, 3), (PARTIAL, 2), (MISS, 3)])
def test_f19_with_f23_one_agility_check_follows_too(attack, ammo):
    table = armed("Auto", "Escasa", sheet=HEROIC).shoot(attack, options={"fire": "auto"}, side_check=[1, 2, 6, 1, 4])
    assert (table.side_checks, table.gun.ammo) == (["ammunition", "scarce"], ammo)


def test_f20_messy_drops_the_lowest_on_a_success_and_is_the_maximum_on_a_critical():
    table = armed("Atroz", sheet=HEROIC, foe={"max_hp": 99})
    assert table.shoot(SUCCESS, damage=[5, 1, 4]).result.shots[0].damage == 11
    assert table.shoot(CRITICAL, bonus=[3]).result.shots[0].damage == 17
    assert table.shoot(PARTIAL, damage=[5, 1]).result.shots[0].damage == 8


def test_f21_a_volley_spends_one_and_needs_a_reload_check_or_action():
    table = armed("Descarga").shoot(SUCCESS, "raider", "brute", side_check=[5, 3])
    assert (table.gun.ammo, table.gun.needs_reload) == (4, False)
    table.shoot(SUCCESS, options={"fire": "volley"}, side_check=[4, 3])
    with refused("weapon_unusable", "`reload` first"):
        table.shoot(SUCCESS)
    assert table.act("eva", "reload").shoot(SUCCESS).gun.ammo == 3


def test_f21_with_f24_each_tag_spends_its_own_down_to_nothing():
    table = armed("Descarga", "Recarga", ammo=3)
    volleys = (table.shoot(SUCCESS, "raider", "brute", side_check=SUCCESS).gun.ammo for _ in range(2))
    assert list(volleys) == [1, 0]


@pytest.mark.parametrize(("check", "conditions"), [([1, 3], {"prone"}), ([2, 3], set())])
def test_f21_knockdown_checks_the_better_of_strength_and_endurance(check, conditions):
    table = armed("Derribo", foe={"attributes": {"strength": -1, "endurance": 2}}).shoot(SUCCESS, side_check=check)
    assert table.conditions("raider") == conditions


def test_f21_knockdown_has_disadvantage_after_a_critical():
    table = armed("knockdown", sheet=HEROIC).shoot(CRITICAL, side_check=[6, 4, 2])
    assert (table.conditions("raider"), table.act("raider", "stand").conditions("raider")) == ({"prone"}, set())


def test_f22_a_bolt_needs_another_action_between_shots_even_across_turns():
    table = armed("Cerrojo").line_up("eva", "raider").shoot(SUCCESS).act("eva", "end_turn").act("raider", "end_turn")
    with refused("weapon_unusable", "between two shots"):
        table.check("eva", SUCCESS).shoot(SUCCESS)
    assert table.act("eva", "other_action").shoot(SUCCESS).result.succeeded


def test_f22_a_lever_is_a_bolt_unless_agility_is_positive():
    assert armed("Palanca", sheet={"attributes": {"agility": 1}}).shoot(SUCCESS).shoot(SUCCESS)["raider"].hp == 22
    with refused("weapon_unusable"):
        armed("Palanca").shoot(SUCCESS).shoot(SUCCESS)


@pytest.mark.parametrize(("check", "ammo"), [([6, 4, 2], 4), ([6, 4, 3], 5)])
def test_f23_a_miss_checks_agility_with_disadvantage(check, ammo):
    assert armed("Escasa").shoot(MISS, side_check=check).gun.ammo == ammo


def test_f23_a_partial_hits_for_one_ammunition_and_no_other_cost_or_misses():
    table = armed("Escasa", rules={"cost_menu": ["A fall"]}).shoot(PARTIAL)
    assert (table.offered, table.decisions[0].details["price"]) == (["succeed", "fail"], "ammo")
    assert (table.answer("succeed").gun.ammo, table["raider"].hp, table.to_do) == (4, 26, [])
    assert (table.shoot(PARTIAL).answer("fail").gun.ammo, table.shoot(SUCCESS).gun.ammo) == (4, 4)


def test_f23_with_f8_a_rescued_miss_counts_as_seven():
    table = armed("Escasa", sheet=SKILLED).shoot(MISS).answer("use_skill")
    assert (table.gun.ammo, table.side_checks, table.asked, table.to_do) == (4, [], [], [])


def test_f23_with_f25_both_prices_are_asked_once():
    table = armed("Escasa", "Inestable").shoot(PARTIAL)
    assert table.offered == ["drop_weapon", "take_damage", "fail"]
    table.answer("take_damage")
    assert (table.gun.ammo, table["eva"].hp, table["raider"].hp, table.asked, table.to_do) == (4, 18, 26, [], [])


def test_f24_every_attack_spends_one_and_nothing_fires_at_zero():
    table = armed("Recarga", ammo=2, capacity=6).shoot(MISS).shoot(SUCCESS)
    with refused("no_ammunition"):
        table.shoot(SUCCESS)
    assert table.act("eva", "reload").gun.ammo == 6
    with refused("no_ammunition"):
        armed(ammo=0).shoot(SUCCESS)
    with refused("not_applicable", "no `capacity`"):
        armed(ammo=0).act("eva", "reload")


def test_f25_a_miss_deals_the_fixed_damage_to_the_wielder_who_drops_it():
    table = armed("Inseguro", damage="d6+4", sheet={"dr": 1}).shoot(MISS)
    assert (table["eva"].hp, table.gun.state) == (17, "dropped")
    with refused("weapon_unusable", "pick_up"):
        table.shoot(SUCCESS)
    assert table.act("eva", "pick_up", item="gun").shoot(SUCCESS).result.succeeded


def test_f25_an_overheated_weapon_is_unusable_until_the_end_of_the_next_turn():
    table = armed("Inestable").line_up("eva").shoot(PARTIAL).answer("take_damage")
    for _ in range(2):
        with refused("weapon_unusable", "overheated"):
            table.shoot(SUCCESS)
        table.act("eva", "end_turn")
    assert table.shoot(SUCCESS).result.succeeded


def test_f25_the_table_can_leave_each_overheating_to_the_gm():
    table = armed("unstable", rules={"overheating": "ask"}).shoot(PARTIAL)
    assert table.asked == [("overheat", None)]
    assert table.answer("stay_cool").offered == ["succeed", "fail"]
    assert (table.answer("succeed").gun.overheated, table.to_do) == (0, ["cost"])


def test_f25_with_f8_the_rescue_and_its_price_are_one_question():
    table = armed("unstable", sheet=SKILLED).shoot(MISS)
    assert table.offered == ["keep_miss", "drop_weapon", "take_damage"]
    assert (table.answer("drop_weapon")["eva"].hp, table.gun.state, table["raider"].hp) == (20, "dropped", 26)
    assert armed("unstable", sheet=SKILLED).shoot(MISS, options={"use_skill": True}).offered[0] == "drop_weapon"


@pytest.mark.parametrize(
    ("grip", "talents", "penalty"),
    [("usual", [], {}), ("one_hand", [], {"one_hand": -1}), ("dual", [], {"dual_wield": -2})]
    + [("dual", [talent], {"dual_wield": -1}) for talent in ("Dual Wield", "ambidiestra")],
)
def test_f26_a_short_weapon_has_a_penalty_for_its_grip(grip, talents, penalty):
    table = armed(sheet={"talents": talents, "weapons": [gun("Corta"), gun("Corta", id="other")]})
    table.attack("eva", "raider", weapon="gun", options={"grip": grip})
    assert sources(table.told("check_rolled")[0]) == {"perception": 2, **penalty}


def test_f26_one_hand_needs_the_tag_and_two_weapons_need_a_second():
    with refused("requirement_unmet", "`short`"):
        armed().shoot(SUCCESS, options={"grip": "one_hand"})
    with refused("requirement_unmet", "no second weapon"):
        armed("short").shoot(SUCCESS, options={"grip": "dual"})


def test_f27_damage_may_be_rerolled_once_and_the_second_stands():
    table = armed("Ligera").shoot(SUCCESS, damage=[3, 3]).answer("reroll", faces={"damage": [1, 1]})
    assert (table.result.shots[0].damage, table.asked) == (4, [])


def test_f27_needs_ten_or_more_one_target_and_room_to_improve():
    assert armed("light").shoot(PARTIAL).answer("succeed").asked == []
    assert armed("light", "area").shoot(SUCCESS, "raider", "brute").asked == []
    assert armed("light").shoot(SUCCESS, damage=[6, 6]).asked == []


@pytest.mark.parametrize(("faces", "damage"), [([3, 3, 6, 6], 14), ([3, 4], 9)])
def test_f27_standing_orders_reroll_below_the_average(faces, damage):
    assert armed("light", sheet=HEROIC).shoot(SUCCESS, damage=faces).result.shots[0].damage == damage


def test_f28_a_limb_cripples_and_a_weapon_disarms():
    table = armed("Preciso").shoot(SUCCESS).answer("leg").shoot(SUCCESS, options={"hit_location": "arm"})
    assert table["raider"].condition("crippled").traits == ("agility", "strength")
    assert table.shoot(SUCCESS).answer("weapon")["raider"].weapons[0].state == "dropped"


def test_f28_picks_nothing_on_a_partial():
    table = armed("precise").shoot(PARTIAL, options={"hit_location": "leg"}).answer("succeed")
    assert table.conditions("raider") == set()


def test_f28_with_f2_the_location_and_the_bonus_are_one_question():
    table = armed("precise").shoot(CRITICAL).answer("extra_damage_at_leg", faces={"bonus": [6]})
    assert (table.asked, table.conditions("raider"), table.result.shots[0].damage) == ([], {"crippled"}, 12)


def hp_at_each_turn(table, turns):
    """The raider's, in a fight that Eva opened."""
    seen = []
    for _ in range(turns):
        seen.append(table.act("eva", "end_turn")["raider"].hp)
        table.act("raider", "end_turn")
    return seen


@pytest.mark.parametrize(("tag", "hp"), [("Quemadura", [24, 24, 24]), ("Quemadura (2)", [24, 22, 22])])
def test_f29_a_burn_repeats_the_fixed_damage_past_dr(tag, hp):
    table = armed(tag).line_up("eva", "raider").shoot(SUCCESS)
    assert (hp_at_each_turn(table, 3), table.conditions("raider")) == (hp, set())


def test_f29_a_burn_refreshes_without_stacking_and_takes_an_action_to_put_out():
    table = armed("burn 3").line_up("eva", "raider").shoot(SUCCESS).shoot(SUCCESS).act("eva", "end_turn")
    assert (table["raider"].hp, table["raider"].condition("burning").turns) == (20, 2)
    assert (table.act("raider", "put_out").conditions("raider"), table.encounter.action_points) == (set(), 2)


def test_f29_outside_a_turn_order_time_stands_in_for_turns():
    table = armed("burn 5").shoot(SUCCESS)
    assert table.act("raider", "run_upkeep")["raider"].hp == 24
    assert table.rule("advance_clock", seconds=6)["raider"].hp == 22
    assert (table.rule("advance_clock", hours=1)["raider"].hp, table.conditions("raider")) == (16, set())


def test_f30_poison_deals_its_value_as_a_burn_and_leaves_its_victim_poisoned():
    table = armed("Veneno (3)").line_up("eva", "raider").shoot(SUCCESS)
    assert (hp_at_each_turn(table, 2), table.conditions("raider")) == ([23, 23], {"poisoned"})
    assert disadvantages(table.roll(character="raider", attribute="endurance")) == ("poisoned",)
    assert table.act("eva", "put_out", condition="poisoned", target="raider").conditions("raider") == set()


@pytest.mark.parametrize(("check", "hp", "burns"), [(CRITICAL, 11, True), (CRITICAL, 12, False), (SUCCESS, 5, False)])
def test_f31_a_critical_that_leaves_five_or_fewer_adds_a_burn(check, hp, burns):
    table = armed("Desintegrar", sheet=HEROIC, foe={"hp": hp}).shoot(check)
    assert (table["raider"].has("burning"), table.to_do) == (burns, ["ash"] * burns)


def test_f31_the_gm_may_turn_only_an_npc_to_ash():
    table = armed("disintegrate", sheet=HEROIC, foe={"hp": 11}).shoot(CRITICAL).rule("turn_to_ash", character="raider")
    assert (table.conditions("raider"), table.to_do) == ({"ash", "dead"}, [])
    with refused("not_applicable", "Only an NPC"):
        table.rule("turn_to_ash", character="eva")


@pytest.mark.parametrize(
    ("tag", "strength", "hindered"),
    [("Pesada 2", 0, True), ("Pesada 2", 1, False), ("Pesado 3", 1, True), ("Pesado 3", 2, False)],
)
def test_f32_a_heavy_weapon_needs_strength(tag, strength, hindered):
    table = armed(tag, sheet={"attributes": {"strength": strength}}).attack("eva", "raider")
    assert disadvantages(table) == ("heavy",) * hindered


def test_f32_heavy_and_tiny_set_the_slots():
    items = [{"id": "caps", "tags": ["Diminuto"], "quantity": 7}, {"id": "rope"}]
    assert armed("Pesada 2", sheet={"items": items})["eva"].derived.load == 4.7


@pytest.mark.parametrize(
    ("tags", "cried_out", "unseen"), [(["Silencioso"], False, True), (["silent"], True, False), ([], False, False)]
)
def test_f33_only_a_silent_attack_keeps_stealth(tags, cried_out, unseen):
    table = armed(*tags, sheet={"conditions": ["sneaking"]}).shoot(SUCCESS, options={"cried_out": cried_out})
    assert table["eva"].has("sneaking") is unseen


@pytest.mark.parametrize(("second", "left"), [("Veneno", (5, 3)), ("Veneno (1)", (5, 3)), ("Veneno (8, 2)", (8, 2))])
def test_f30_of_two_doses_the_one_with_more_damage_to_come_counts(second, left):
    table = armed(second, foe={"conditions": [{"name": "poisoned", "value": 5, "turns": 3}]}).shoot(SUCCESS)
    (poison,) = table["raider"].conditions
    assert (poison.value, poison.turns) == left


@pytest.mark.parametrize(("cures", "condition"), [("Veneno", "poisoned"), ("Quemadura", "burning")])
def test_an_item_may_name_what_it_cures_by_its_tag(cures, condition):
    table = armed(sheet={"items": [{"id": "cure", "cures": [cures]}], "conditions": [condition]})
    assert table.act("eva", "use_item", item="cure").conditions("eva") == set()

import pytest

import tapete_engine
from tapete_engine.referee.reference import rulesets
from tests.support.refusals import refused
from tests.support.table import dull_die, sources
from tests.support.wasteland import CRITICAL, MISS, PARTIAL, SUCCESS, Wasteland, armed, raider, wanderer

MENU = [
    "You lose your footing",
    {"name": "A graze", "damage": 3},
    {"name": "A long burst", "ammo": 2},
    {"name": "It slips", "drops_weapon": True},
    {"name": "You fall badly", "condition": "prone", "worse": True},
]


def bare(check, save=(), **fields):
    reply = tapete_engine.roll({"kind": "special", "faces": {"check": check, "save": save}, **fields}, dull_die)
    assert not reply["unused_faces"]
    return tuple(reply["result"][name] for name in ("total", "outcome", "xp"))


@pytest.mark.parametrize(
    ("total", "outcome"),
    [(6, "miss"), (7, "partial"), (9, "partial"), (10, "success"), (12, "success"), (13, "critical")],
)
def test_f1_the_total_gives_the_outcome(total, outcome):
    assert bare([3, 4], attribute=2, modifier=total - 9)[:2] == (total, outcome)


def test_f1_a_sheet_brings_its_attribute_and_modifiers_under_any_name():
    scope = {"source": "Scope", "value": 1, "applies_to": ["Percepción"]}
    table = Wasteland(wanderer(modifiers=[scope, {"source": "Stims", "value": 4, "applies_to": ["agility"]}]))
    for named in ({"trait": "PERCEPCION"}, {"attribute": "perception"}, {"trait": "guns"}):
        table.roll(character="eva", faces={"check": SUCCESS}, **named)
        assert sources(table.told("check_rolled")[0]) == {"perception": 2, "Scope": 1}
    with refused("invalid_request", "'juggling' is not an attribute"):
        table.roll(character="eva", trait="juggling")


def test_f1_only_the_gm_grants_a_success_with_no_roll():
    table = Wasteland(wanderer()).seat("ana", "eva").check("eva", [], granted=True)
    assert (table.result.outcome, table.result.total, table.told("check_rolled")) == ("success", None, [])
    with refused("gm_only"):
        table.roll(by="ana", character="eva", attribute="luck", granted=True)


def test_f2_an_attacks_default_bonus_is_a_d6_of_damage():
    table = armed().shoot(CRITICAL)
    assert table.offered == ["extra_damage", "disarm", "inspire", "other"]
    assert table.answer("extra_damage", faces={"damage": [1, 1], "bonus": [6]}).result.shots[0].damage == 10


def test_f2_an_ally_has_advantage_on_the_next_check_only():
    table = Wasteland(wanderer(), wanderer("max")).check("eva", CRITICAL)
    with refused("not_applicable", "for an ally"):
        table.answer("inspire", characters=["eva"])
    table.answer("inspire", characters=["max"])
    assert table.check("max", [1, 5, 3]).result.total == 10
    assert table.check("max", SUCCESS).told("check_rolled")[0].advantages == ()


def test_f2_an_ally_named_ahead_needs_no_question():
    table = armed().shoot(CRITICAL, options={"ally": "brute"}, damage=[1, 1])
    assert (table.asked, table.conditions("brute"), table.result.shots[0].damage) == ([], {"inspired"}, 4)


def test_f2_a_disarm_comes_in_place_of_the_extra_damage():
    table = armed().shoot(CRITICAL).answer("disarm", faces={"damage": [1, 1]})
    assert (table["raider"].weapons[0].state, table.result.shots[0].damage) == ("dropped", 4)
    assert table.check("eva", CRITICAL).answer("disarm", characters=["brute"])["brute"].weapons[0].state == "dropped"


def test_f2_free_text_goes_on_the_gms_list():
    table = armed().check("eva", CRITICAL).answer("other", text="He joins us")
    assert [(note.kind, note.text) for note in table.state.notes.values()] == [("bonus", "He joins us")]


def test_f3_a_partial_fails_for_free_or_succeeds_at_a_cost_that_blocks_nothing():
    table = armed().shoot(PARTIAL)
    assert (table.offered, table.decisions[0].default, table.result.succeeded) == (["succeed", "fail"], "succeed", None)
    assert (table.answer("fail").result.shots, table.to_do, table["eva"].xp) == ((), [], 0)
    table.shoot(PARTIAL).answer("succeed")
    assert (table.result.outcome, table["raider"].hp, table.to_do, table.asked) == ("partial", 26, ["cost"], [])


def test_f3_a_cost_from_the_menu_is_paid_at_once():
    table = armed(rules={"cost_menu": MENU}).shoot(PARTIAL)
    assert table.offered == ["succeed", "cost:1", "cost:2", "cost:3", "cost:4", "fail"]
    assert table.answer("cost:2")["eva"].hp == 17
    assert table.shoot(PARTIAL).answer("cost:3").gun.ammo == 3
    assert (table.shoot(PARTIAL).answer("cost:4").gun.state, table.to_do) == ("dropped", [])
    assert table.check("eva", PARTIAL).offered == ["succeed", "cost:1", "cost:2", "fail"]


def test_f3_the_gm_can_name_the_cost_while_the_player_thinks():
    table = armed(rules={"cost_menu": MENU}).check("eva", PARTIAL)
    table.rule("name_cost", character="eva", cost={"name": "A cut hand", "damage": 1})
    assert [(one.id, one.label) for one in table.decisions[0].options] == [("succeed", "A cut hand"), ("fail", None)]
    assert (table.answer("succeed")["eva"].hp, table.to_do, table.state.named_costs) == (19, [], {})


@pytest.mark.parametrize(("preset", "succeeded"), [("prudent", False), ("heroic", True)])
def test_f3_and_f8_standing_orders_answer_for_the_player(preset, succeeded):
    table = Wasteland(wanderer(skills=["guns"], orders={"preset": preset}))
    assert table.check("eva", PARTIAL).result.succeeded is succeeded
    assert table.check("eva", MISS, skill="guns").result.succeeded is succeeded
    assert table.check("eva", CRITICAL).asked == []


def test_f4_a_miss_leaves_a_note_and_gives_only_a_player_character_xp():
    table = armed().check("eva", MISS).check("raider", MISS)
    assert (table["eva"].xp, table["raider"].xp, table.result.xp) == (1, 0, 0)
    assert (table.to_do, table.asked) == (["consequence", "consequence"], [])


def test_f4_a_side_check_gives_no_xp():
    table = armed("auto").shoot(SUCCESS, options={"fire": "auto"}, side_check=MISS)
    assert (table.gun.ammo, table["eva"].xp, table.to_do) == (4, 0, [])


def test_f5_advantage_keeps_the_highest_two_and_disadvantage_the_lowest():
    assert (bare([6, 1, 4], advantage=True)[0], bare([6, 1, 4], disadvantage=True)[0]) == (10, 5)


def test_f5_any_number_of_each_cancel_and_never_stack():
    table = armed("Pesada 3", bands=["far"])
    assert table.shoot(SUCCESS, options={"advantage": True}).result.total == 10
    assert table.shoot([6, 6, 2]).result.total == 10


def test_f6_lucky_doubles_are_a_critical_or_a_miss():
    assert (bare([3, 3], luck=1), bare([2, 2], luck=2)) == ((7, "critical", 0), (6, "miss", 1))
    assert bare([4, 4]) == (8, "partial", 0)
    assert bare([2, 2], luck=1, skilled=True, use_skill=True) == (7, "partial", 0)


def test_f7_unlucky_doubles_fumble_and_a_skill_may_only_soften_it():
    assert bare([6, 6], luck=-1, attribute=3) == (15, "fumble", 1)
    skilled = {"luck": -1, "skilled": True, "use_skill": True}
    assert (bare([5, 5], [3], **skilled), bare([5, 5], [4], **skilled)) == ((10, "fumble", 1), (10, "miss", 1))


def test_f7_a_fumbled_attack_misses_whatever_its_total():
    table = armed("unstable", sheet={"attributes": {"luck": -1}}).shoot([6, 6])
    assert (table.result.shots, table.to_do, table.gun.state) == ((), ["fumble"], "dropped")


def test_f8_a_skill_trades_the_xp_for_a_partial_that_cannot_be_declined():
    table = armed(sheet={"skills": ["Guns"]}).shoot(MISS)
    assert (table.offered, table["eva"].xp) == (["keep_miss", "use_skill"], 0)
    result = table.answer("use_skill").result
    assert (result.total, result.outcome, result.xp, len(result.shots)) == (7, "partial", 0, 1)
    assert (table.asked, table.to_do) == ([], ["worse_cost"])
    assert table.shoot(MISS).answer("keep_miss")["eva"].xp == 1


def test_f8_needs_the_skill_and_by_default_keeps_the_miss():
    assert bare(MISS, use_skill=True) == bare(MISS, skilled=True) == (3, "miss", 1)


def test_f8_offers_the_menus_worse_costs():
    table = armed(sheet={"skills": ["guns"]}, rules={"cost_menu": MENU}).shoot(MISS)
    assert table.offered == ["keep_miss", "use_skill", "cost:5"]
    assert table.answer("cost:5").conditions("eva") == {"prone"}


def test_f16_a_condition_sways_only_the_traits_that_it_lists():
    conditions = [{"name": "hungry", "traits": ["Fuerza"]}, {"name": "keen", "traits": ["guns"], "gives": "advantage"}]
    table = Wasteland(wanderer(conditions=conditions, orders={"preset": "heroic"}), raider())
    assert table.check("eva", [6, 5, 4], "strength").result.total == 9
    assert table.check("eva", [6, 5], "agility").result.total == 11
    assert table.shoot([1, 5, 4]).result.total == 11


def test_f16_rested_adds_the_tables_bonus_to_xp():
    table = Wasteland(wanderer(conditions=["Descansado"]), wanderer("max"), rules={"rested_xp_bonus": 2})
    assert table.check("eva", MISS).result.xp == 3
    table.rule("award_xp", characters=["eva", "max"], xp=10)
    assert (table["eva"].xp, table["max"].xp) == (15, 10)


def test_a_roll_with_no_character_asks_nobody():
    assert Wasteland(wanderer()).roll(kind="special", faces={"check": [4, 3]}).result.succeeded


@pytest.mark.parametrize("attribute", ["wits", 500, [2]])
def test_a_bad_attribute_names_the_good_ones(attribute):
    with refused("invalid_request", "^attribute: give a number from -100 to 100, or one of strength"):
        bare(MISS, attribute=attribute)


def test_the_reference_lists_every_tag_and_settings_that_stand_alone():
    (special,) = (one for one in rulesets() if one.system == "special")
    assert {tag.rule for tag in special.tags} == {f"F{n}" for n in (5, *range(17, 34))}
    assert "$ref" not in special.model_dump_json()

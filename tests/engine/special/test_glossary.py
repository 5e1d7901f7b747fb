import pytest

from tapete_engine.referee.agenda import agenda_of
from tests.support.refusals import refused
from tests.support.wasteland import PARTIAL, SUCCESS, Wasteland, armed, at, raider, wanderer


@pytest.mark.parametrize(
    ("tags", "faces", "total"),
    [(["Ventaja"], [1, 5, 3], 10), (["desventaja"], [6, 5, 3], 10), (["Ventaja", "Desventaja"], [5, 3], 10)],
)
def test_f5_a_weapons_tag_gives_advantage_or_disadvantage(tags, faces, total):
    table = armed(*tags).shoot(faces)
    assert (table.result.total, len(table.told("check_rolled")[0].dice)) == (total, len(faces))


@pytest.mark.parametrize(
    ("tag", "scene", "out_of_range"),
    [
        ("Rango 20", {}, False),
        ("Rango 20", {"distance": 20}, False),
        ("Rango 20", {"distance": 20.5}, True),
        ("rango (20 metros)", {"distance": 21}, True),
        ("Rango 20", {"band": "near"}, False),
        ("Rango 20", {"band": "far"}, True),
        ("Range 30m", {"band": "far"}, False),
        ("Rango 2000", {"band": "extreme"}, False),
        ("Rango corto", {"distance": 6}, True),
    ],
)
def test_f17_a_numbered_range_gives_disadvantage_beyond_it(tag, scene, out_of_range):
    table = armed(tag).shoot(SUCCESS, {"character": "raider", **scene})
    assert table.told("check_rolled")[0].disadvantages == ("range",) * out_of_range


def test_f17_the_table_says_where_bands_end_and_a_long_reach_makes_a_weapon_ranged():
    table = armed("Rango 20", ammo=None, rules={"band_distances": [2, 10, 30]}).shoot(SUCCESS, at("far"))
    (rolled,) = table.told("check_rolled")
    assert (rolled.disadvantages, rolled.attribute, table["eva"].derived.tags) == (
        (),
        "perception",
        {"gun": ("range 20",)},
    )
    assert armed("Rango 2", ammo=None).shoot(SUCCESS).told("check_rolled")[0].attribute == "strength"


def test_f18_a_distance_sets_the_band_of_an_area_attack():
    table = armed("Área").shoot(SUCCESS, {"character": "raider", "distance": 12}, damage=[3, 4])
    assert table.result.shots[0].damage == 6


STRAY_SHOT = {"name": "An ally is hit too", "damage": 3, "condition": "prone", "ammo": 1, "on_ally": True}


def party(*allies, **opening):
    return Wasteland(wanderer(), raider(), *allies, **{"rules": {"cost_menu": [STRAY_SHOT]}, **opening})


def test_f3_a_cost_from_the_menu_falls_on_the_ally_whom_the_roller_picks():
    table = party(wanderer("max"), wanderer("lin")).shoot(PARTIAL)
    for wrong in (["raider"], ["eva"], ["max", "lin"]):
        with refused("invalid_request", "Max or Lin"):
            table.answer("cost:1", characters=wrong)
    table.answer("cost:1", characters=["lin"])
    assert [table[one].hp for one in ("eva", "max", "lin")] == [20, 20, 17]
    assert (table.conditions("lin"), table.conditions("eva"), table.gun.ammo) == ({"prone"}, set(), 4)
    assert table.result.succeeded


def test_f3_an_only_ally_needs_no_naming_and_with_none_in_sight_the_cost_is_not_offered():
    assert party(wanderer("max")).shoot(PARTIAL).answer("cost:1")["max"].hp == 17
    assert party(wanderer("spy", hidden=True)).shoot(PARTIAL).offered == ["succeed", "fail"]


def test_f3_in_a_fight_the_allies_are_those_on_the_rollers_side():
    table = party(wanderer("away"), raider("dog"))
    sides = [{"characters": ["eva", "dog"], "side": "vault"}, "raider"]
    assert table.line_up(*sides, uses_initiative=False).shoot(PARTIAL).answer("cost:1")["dog"].hp == 27


def test_f3_the_gm_names_the_ally_or_a_deadline_takes_the_first():
    table = party(wanderer("max"), wanderer("lin"), settings={"deadline_seconds": 60})
    with refused("unknown_character"):
        table.rule("name_cost", character="eva", cost={"name": "Ricochet", "ally": "nobody"})
    table.rule("name_cost", character="eva", cost={"name": "Ricochet", "damage": 4, "ally": "lin"})
    assert table.shoot(PARTIAL).answer("succeed")["lin"].hp == 16
    table.rule("name_cost", character="eva", cost=STRAY_SHOT).shoot(PARTIAL).wait(61)
    assert [table[one].hp for one in ("eva", "max", "lin")] == [20, 17, 16]


def test_f13_everybody_can_attack_unarmed():
    table = Wasteland(wanderer(attributes={"strength": 2}, skills=["Sin armas"]), raider(weapons=[]))
    table.attack("eva", "raider", weapon="unarmed", faces={"check": SUCCESS, "damage": [3]})
    assert (table.result.shots[0].damage, table.told("check_rolled")[0].skill) == (5, "Sin armas")
    assert table.attack("raider", "eva", faces={"check": [6, 4], "damage": [4]})["eva"].hp == 16
    (own,) = agenda_of(table.state, table.seats["gm"], "raider").characters
    assert [offer.request["weapon"] for offer in own.offers if offer.route == "resolve-attack"] == ["unarmed"]


def test_f13_the_table_sets_unarmed_damage():
    table = Wasteland(wanderer(weapons=[]), raider(), rules={"unarmed_damage": "7"})
    assert table.shoot([6, 4]).result.shots[0].damage == 7


@pytest.mark.parametrize(
    ("condition", "lost", "left"),
    [
        ("burning", 2, set()),
        ("Envenenado", 2, {"poisoned"}),
        ({"name": "burning", "turns": 2}, 4, set()),
        ({"name": "burning", "value": 3}, 9, {"burning"}),
        ({"name": "poisoned", "traits": ["agility"]}, 0, {"poisoned"}),
    ],
)
@pytest.mark.parametrize("on_the_sheet", [False, True])
def test_f29_f30_a_burn_or_poison_from_the_gm_hurts(condition, lost, left, on_the_sheet):
    table = Wasteland(wanderer(conditions=[condition] * on_the_sheet), rules={"default_burn_damage": 2})
    if not on_the_sheet:
        table.rule("set_condition", character="eva", condition=condition)
    for _ in range(3):
        table.act("eva", "run_upkeep")
    assert (20 - table["eva"].hp, table.conditions("eva")) == (lost, left)


def test_f30_a_bare_poison_hinders_endurance():
    table = Wasteland(wanderer()).rule("set_condition", character="eva", condition="poisoned")
    assert table.check("eva", [5, 6, 6], "endurance").told("check_rolled")[0].disadvantages == ("poisoned",)

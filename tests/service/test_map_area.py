"""A template tried on the map before it is thrown."""

import pytest

from tests.support.cast import boss, hero, ork
from tests.support.maps import drawn, square
from tests.support.server import ok, problem
from tests.support.wasteland import gun, raider, wanderer


@pytest.fixture
def gm(server):
    gm = server.open_table(hero(), ork(), boss(secret_stats=True), boss("sniper", hidden=True))
    field = drawn("H...OB .....S ....#.", H="hero", O="ork", B="boss", S="sniper")
    fight = {"combatants": ["ork", "hero", "boss", "sniper"], "next_cards": ["AS", "KS", "QS", "JS"], "map": field}
    ok(gm.post("/encounters", fight), 201)
    return gm


def test_m11_m13_a_player_sees_a_blast_out_of_turn_without_the_hidden(gm):
    ana, asked = gm.seat("Ana", "hero"), {"character": "hero", "at": square(5, 0)}
    assert ok(ana.post("/map/area", asked | {"template": "small"})) == {
        "template": "small",
        "squares": [square(4, 0), square(5, 0), square(5, 1)],
        "caught": ["boss", "ork"],
    }
    by_weapon = ok(gm.post("/map/area", asked | {"weapon": "grenade"}))
    assert (by_weapon["template"], by_weapon["caught"]) == ("medium", ["boss", "ork", "sniper"])


@pytest.mark.parametrize(
    ("asked", "status", "code"),
    [
        ({"character": "sniper", "template": "cone"}, 404, "unknown_character"),
        ({"character": "boss"}, 403, "not_your_character"),
        ({"weapon": "sword"}, 409, "not_applicable"),
        ({"template": "small", "at": square(4, 2)}, 409, "no_line_of_fire"),
        ({"template": "small", "at": square(9, 0)}, 422, "invalid_request"),
        ({"template": "small", "weapon": "grenade"}, 422, "invalid_request"),
    ],
)
def test_what_cannot_be_laid_is_refused(gm, asked, status, code):
    problem(gm.seat("Ana", "hero").post("/map/area", {"character": "hero", "at": square(2, 0)} | asked), status, code)


def test_f18_m7_the_special_games_cone_ends_with_its_damage_and_squares_have_their_price(server):
    gm = server.open_table(wanderer(weapon=gun("area")), raider(), raider("far"), system="special")
    field = {"width": 40, "height": 1, "pieces": {"eva": square(0, 0), "raider": square(20, 0), "far": square(31, 0)}}
    order = [{"characters": ["eva"], "initiative_modifier": 50}, "raider", "far"]
    ok(gm.post("/encounters", {"combatants": order, "map": field}), 201)
    cone = ok(gm.post("/map/area", {"character": "eva", "at": square(1, 0)}))
    assert (cone["template"], cone["caught"], cone["squares"][-1]) == ("spray", ["raider"], square(30, 0))
    (eva,) = ok(gm.get("/agenda", character="eva"))["characters"]
    assert [one["action_points"] for one in eva["destinations"][:7]] == [1] * 6 + [2]


def test_m8_m9_s18_a_path_is_shown_as_it_would_be_taken_with_the_chance_of_a_run(server):
    gm = server.open_table(hero(), ork(), boss("sniper", hidden=True))
    field = drawn("OH~...S.........", H="hero", O="ork", S="sniper")
    ok(
        gm.post(
            "/encounters", {"combatants": ["hero", "ork", "sniper"], "next_cards": ["AS", "KS", "QS"], "map": field}
        ),
        201,
    )
    ana = gm.seat("Ana", "hero")
    ways = [ok(ana.post("/map/path", {"character": "hero", "to": square(x, 0)})) for x in (6, 10, 13)]
    assert [(one["squares"], one["needs_a_run"], one["chance"]) for one in ways] == [
        (6, False, 1),
        (10, True, 0.5),
        (13, True, 0),
    ]
    assert (ways[0]["path"], ways[0]["free_attacks"]) == ([square(x, 0) for x in range(2, 7)], ["ork"])
    running = ok(ana.get("/map/running/hero"))["squares"]
    assert [(one["x"], round(6 * one["chance"])) for one in running] == [(x, 13 - x) for x in range(7, 13)]
    problem(ana.get("/map/running/ork"), 403, "not_your_character")
    problem(ana.post("/map/path", {"character": "sniper", "to": square(3, 0)}), 404, "unknown_character")
    ok(ana.post("/actions", {"action": "run", "character": "hero"}))
    assert ok(ana.get("/map/running/hero")) == {"squares": []}

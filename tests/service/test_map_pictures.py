"""A map as SVG, PNG and text, and the link that a forum embeds."""

from struct import unpack
from xml.etree import ElementTree

import pytest

from tests.support.cast import boss, hero, ork
from tests.support.maps import drawn
from tests.support.server import ok, problem

FIELD = drawn("V.#a. .2#.B ~~..S", V="varga", a="ork-1", B="boss", S="sniper")
FORGED = '</text><image href="x"/>[/code]```\uffff'


@pytest.fixture
def gm(server):
    gm = server.open_table(
        hero("varga", wounds=2, conditions=["shaken"]) | {"name": "Varga", "player": True},
        ork("ork-1") | {"name": "Ork 1"},
        boss("boss", secret_stats=True, wounds=3) | {"name": "Boss"},
        boss("sniper", hidden=True) | {"name": "Sniper"},
    )
    fight = {"id": "fight", "combatants": ["ork-1", "varga", "boss", "sniper"], "map": FIELD}
    ok(gm.post("/encounters", fight | {"next_cards": ["AS", "KS", "QS", "JS"]}), 201)
    return gm


def words_in(response):
    assert response.headers["content-type"].startswith("image/svg+xml")
    return " | ".join(ElementTree.fromstring(response.content).itertext())


def test_the_grid_has_coordinates_terrain_and_a_key(gm):
    assert ok(gm.get("/text/map", view="spectator", lang="es"))["text"].splitlines() == [
        "  A  B  C  D  E",
        "1 Va .  ## o1 .",
        "2 .  2  ## .  Bo",
        "3 ~  ~  .  .  .",
        "",
        "Jugadores: Va Varga (A1, 2 heridas, aturdido)",
        "Adversarios: o1 Ork 1 (D1); Bo Boss (E2)",
        "Un muro es # · La cobertura es su penalizador · El terreno difícil es ~",
    ]


def test_m13_each_seat_gets_its_own_picture(gm):
    whole, public = words_in(gm.get("/map.svg")), words_in(gm.seat("Ana", "varga").get("/map.svg"))
    assert "Sniper · E3 · hidden" in whole
    assert "Boss · E2 · 3 wounds" in whole
    assert "Varga · A1 · 2 wounds, Shaken" in public
    assert "Sniper" not in public
    assert "3 wounds" not in public


def test_a_name_stays_text(gm):
    ok(gm.request("PATCH", "/characters/varga", {"name": FORGED}))
    assert FORGED[:-1] in words_in(gm.get("/map.svg"))
    assert gm.get("/map.png").content.startswith(b"\x89PNG")
    assert ok(gm.get("/text/map", markup="bbcode"))["text"].count("[/code]") == 1


def test_a_wide_map_is_scaled_down(gm):
    ok(gm.request("PATCH", "/encounters/fight/map", {"width": 200}))
    assert max(unpack(">II", gm.get("/map.png").content[16:24])) == pytest.approx(3_000, abs=1)


def test_a_link_shows_one_moment_as_a_spectator_saw_it(server, gm):
    link, then = ok(gm.post("/map-links", markup="bbcode"), 201), gm.get("/map.svg", view="spectator").content
    assert link["text"] == f"[img]{link['png']}[/img]"
    ok(gm.request("PATCH", "/characters/sniper", {"hidden": False}))
    ok(gm.request("DELETE", "/encounters/fight", None))
    assert server.http.get(link["svg"]).content == then
    assert server.http.get(link["png"]).content.startswith(b"\x89PNG")


def test_a_link_opens_nothing_else(server, gm):
    url = ok(gm.post("/map-links"), 201)["svg"]
    key = url.rpartition("/")[2].partition(".")[0]
    for other in (key[:-9], key[:60] + key[:59:-1], "ñ"):
        problem(server.http.get(url.replace(key, other)), 404, "not_found")
    assert gm.request("DELETE", "", None).is_success
    problem(server.http.get(url), 404, "not_found")


def test_with_no_map_there_is_no_picture(gm):
    ok(gm.request("DELETE", "/encounters/fight/map", None))
    assert problem(gm.get("/map.png"), 404, "unknown_encounter") == "There is no encounter under way with a map."
    problem(gm.post("/map-links"), 404, "unknown_encounter")
    problem(gm.get("/map.gif"), 422, "invalid_request")


def test_the_gm_revokes_one_link_or_all_so_far(server, gm):
    def status(*links):
        return [server.http.get(link["svg"]).status_code for link in links]

    ana = gm.seat("Ana", "varga")
    first, second = (ok(ana.post("/map-links"), 201) for _ in range(2))
    one = f"/map-links/{first['key']}"
    problem(ana.request("DELETE", one), 403, "gm_only")
    problem(server.open_table().request("DELETE", one), 404, "not_found")
    assert gm.request("DELETE", "/map-links/").status_code == 404
    assert [gm.request("DELETE", one).status_code for _ in range(2)] == [204, 204]
    assert status(first, second) == [404, 200]
    assert gm.request("DELETE", "/map-links").status_code == 204
    assert status(first, second, ok(gm.post("/map-links"), 201)) == [404, 404, 200]

"""Words that depend on the game, on the kind of piece, or on what has just gone."""

import pytest

from tests.support.cast import hero, ork, vehicle
from tests.support.server import ok
from tests.support.table import Table

EVA = {"id": "eva", "system": "special", "max_hp": 10}


def detail(response):
    assert response.status_code in (409, 422)
    return response.json()["detail"]


@pytest.mark.parametrize(("system", "word"), [("savage", "El máster"), ("special", "El Narrador")])
def test_terms_name_the_gm_as_the_game_does(server, system, word):
    terms = ok(server.open_table(system=system).get("/text/terms", lang="es"))["terms"]
    assert terms["the_gm"] == word
    assert any("máster" in text for text in terms.values()) is (system == "savage")


def test_a_refusal_gives_a_vehicle_dureza_and_a_character_resistencia(server):
    gm = server.open_table(hero())
    assert detail(gm.post("/vehicles?lang=es", vehicle(toughness=-1))).startswith("Dureza:")
    seq = ok(gm.post("/vehicles", vehicle()), 201)["seq"]
    assert detail(gm.request("PATCH", "/vehicles/truck?lang=es", {"toughness": -1})).startswith("Dureza:")
    assert detail(gm.request("PATCH", "/characters/hero?lang=es", {"toughness": -1})).startswith("Resistencia:")
    ok(gm.request("PATCH", "/vehicles/truck", {"toughness": 9}))
    assert "la leíste: Dureza." in detail(gm.request("PATCH", f"/vehicles/truck?lang=es&as_of={seq}", {"toughness": 8}))
    stateless = server.http.post("/v1/apply-damage?lang=es", json={"vehicle": vehicle(toughness=-1), "damage": 3})
    assert detail(stateless).startswith("Vehículo, Dureza:")


def test_a_refusal_names_a_request_s_fields_in_spanish(server):
    attack = {"attacker": hero(), "targets": [{"character": ork(), "distance": "lejos"}]}
    assert detail(server.http.post("/v1/resolve-attack?lang=es", json=attack)).startswith(
        "Objetivos, n.º 1, distancia:"
    )


def test_the_reply_to_a_removal_still_has_the_name(server):
    gm = server.open_table(hero(), {**ork(), "name": "Grukk"})
    ok(gm.post("/encounters", {"combatants": ["hero", "ork"], "next_cards": ["KS", "9H"]}), 201)
    assert (
        ok(gm.request("DELETE", "/characters/ork?lang=es"))["text"] == "Grukk deja el encuentro.\nGrukk sale del juego."
    )


def test_s13_the_end_of_an_interruption_says_whose_turn_goes_on(server):
    gm = server.open_table(hero(), ork())
    ok(gm.post("/encounters", {"combatants": ["hero", "ork"], "next_cards": ["JOKER", "9H"]}), 201)
    ok(gm.post("/actions", {"action": "hold", "character": "hero"}))
    ok(gm.post("/actions", {"action": "act_now", "character": "hero", "interrupt": True}))
    ended = ok(gm.post("/actions?lang=es", {"action": "end_turn", "character": "hero"}))
    assert ended["text"] == "Termina el turno de hero.\nSigue el turno de ork."


@pytest.mark.parametrize("weapon", ["Desarmado", "sin armas"])
def test_f13_bare_hands_have_spanish_names(weapon):
    table = Table(EVA, {**EVA, "id": "rat"})
    assert table.attack("eva", "rat", weapon=weapon, faces={"check": [5, 6], "damage": [3]})["rat"].hp == 7

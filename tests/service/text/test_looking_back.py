import pytest

from tests.support.cast import hero, ork, rolled
from tests.support.server import ok, problem

SHOT = {"attacker": "eva", "weapon": "lasgun", "targets": [{"character": "ork-1"}], "faces": rolled(2)}


@pytest.fixture
def gm(server):
    gm = server.open_table(hero("eva") | {"name": "Eva"}, ork("ork-1") | {"name": "Grok"})
    ok(gm.post("/encounters", {"id": "gate", "combatants": ["eva", "ork-1"], "next_cards": ["AS", "KS"]}), 201)
    ok(gm.post("/resolve-attack", SHOT))
    return gm


def told(gm, **query):
    return ok(gm.get("/text/round", view="spectator", **query))["text"]


def test_a_round_keeps_the_name_of_somebody_since_hidden(gm):
    ok(gm.request("PATCH", "/characters/ork-1", {"hidden": True}))
    ok(gm.request("PATCH", "/characters/ork-1", {"name": "Warboss"}))
    assert "Eva attacks Grok" in told(gm)
    assert "ork-1" not in told(gm)
    assert "Warboss" not in told(gm)


def test_a_round_keeps_the_name_and_deeds_of_somebody_since_removed(gm):
    ok(gm.post("/roll", {"character": "ork-1", "trait": "notice"}))
    ok(gm.request("DELETE", "/characters/ork-1"))
    assert "Grok rolls Notice" in told(gm)
    assert "ork-1" not in told(gm)


def test_the_rounds_of_an_encounter_that_has_ended_can_be_read(gm):
    ok(gm.post("/actions", {"action": "end_turn", "character": "eva"}))
    ok(gm.post("/actions", {"action": "end_turn", "character": "ork-1", "next_cards": ["QS", "JS"]}))
    ok(gm.request("DELETE", "/encounters/gate"))
    ok(gm.post("/apply-damage", {"target": "eva", "damage": 1}))
    assert told(gm).startswith("Round 2")
    assert told(gm).endswith("The encounter is over.")
    assert "Eva attacks Grok" in told(gm, encounter="gate", round=1)
    problem(gm.get("/text/round", encounter="bridge"), 404, "unknown_encounter")


def test_an_undo_and_an_amendment_say_what_they_take_back(gm):
    amended = ok(gm.post("/amend?lang=es", {"changes": {"options": {"modifier": -1}}}))
    assert amended["text"].startswith("El máster corrige el ataque de Eva.\n")
    assert ok(gm.post("/undo"))["text"] == "The GM takes back the attack of Eva."
    ok(gm.post("/actions", {"action": "defend", "character": "eva"}))
    assert ok(gm.post("/undo?lang=es"))["text"] == "El máster deshace una acción de Eva (Defenderse)."
    assert ok(gm.post("/undo"))["text"] == "The GM takes back the start of the encounter."

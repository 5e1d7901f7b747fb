"""Messages and labels, in the log and in the round's post."""

import pytest

from tests.support.cast import boss, hero, ork, rolled
from tests.support.server import ok, problem


@pytest.fixture
def seats(server):
    gm = server.open_table(hero(bennies=0) | {"name": "Eva"}, ork(), boss("spy", hidden=True), ork("far"))
    ok(gm.post("/encounters", {"id": "away", "combatants": ["far"], "next_cards": ["2S"]}), 201)
    ok(gm.post("/encounters", {"id": "fight", "combatants": ["hero", "ork"], "next_cards": ["9S", "3S"]}), 201)
    return gm, gm.seat("Ana", "hero"), gm.seat("Bea")


def say(seat, text, **fields):
    return ok(seat.post("/messages", {"text": text, **fields}), 201)


def post(seat, **query):
    return ok(seat.get("/text/round", lang="es", **query))["text"]


def everything(seat):
    return str([seat.events(), seat.get("/text/log").text, post(seat)])


def test_messages_and_labels_are_in_the_rounds_post_and_only_moves_are_undone(seats):
    gm, ana, bea = seats
    say(gm, "Huele a pólvora")
    say(gm, "Lejos de aquí", character="far")
    attack = {"attacker": "hero", "weapon": "sword", "targets": [{"character": "ork"}], "faces": rolled(2)}
    told = ok(gm.post("/resolve-attack", attack | {"label": "Tajo bajo"}))["text"]
    assert told.splitlines()[0] == "“Tajo bajo”"
    say(ana, "¡Por el Emperador!", character="hero")
    assert ok(gm.post("/amend", {"changes": {"options": {"modifier": -1}}}))["text"].count("Tajo bajo") == 1
    ok(gm.post("/roll", {"notation": "2d6", "label": "Se hunde el techo"}))
    lines = post(bea).splitlines()
    said = ["GM escribe: «Huele a pólvora»", "Eva: «¡Por el Emperador!»", "«Tajo bajo»", "«Se hunde el techo»"]
    assert [line for line in lines if line in said] == said
    assert "Lejos" not in post(bea)
    ok(gm.post("/undo"))
    ok(gm.post("/undo"))
    assert [line for line in post(bea).splitlines() if line in said] == said[:2]


def test_a_whisper_reaches_only_those_that_it_is_for(seats):
    gm, ana, bea = seats
    say(ana, "alpha", visibility="whisper")
    say(gm, "beta", to=[bea.id])
    ok(ana.post("/roll", {"notation": "d6", "visibility": "gm", "label": "gamma"}))
    words = ("alpha", "beta", "gamma")
    assert [[word in post(seat) for word in words] for seat in seats] == [
        [True, True, True],
        [True, False, False],
        [False, True, False],
    ]
    assert not any(word in post(gm, view="spectator") for word in words)
    assert "alpha" not in everything(bea)


def test_what_is_said_by_or_of_a_hidden_character_is_hidden(seats):
    gm, ana, _ = seats
    say(gm, "secret", character="spy")
    ok(gm.post("/roll", {"character": "spy", "notation": "d6", "label": "secret"}))
    ok(gm.post("/apply-damage", {"target": "spy", "damage": 1, "label": "secret"}))
    attack = {"attacker": "ork", "weapon": "axe", "targets": [{"character": "spy"}], "faces": rolled(2), "force": True}
    ok(gm.post("/resolve-attack", attack | {"label": "secret"}))
    assert "secret”" in everything(gm)
    assert "secret”" not in everything(ana)
    assert not [event for event in ana.events() if event["type"] in ("message_posted", "action_labeled")]


def test_a_whisper_that_could_not_arrive_is_refused(seats):
    gm, ana, _ = seats
    problem(gm.post("/messages", {"text": "psst", "character": "spy", "to": [ana.id]}), 409, "not_applicable")
    handler = gm.seat("Cas", "spy")
    say(gm, "psst", character="spy", to=[handler.id])
    assert "psst" in everything(handler)


def test_a_message_cannot_forge_a_line_or_markup(seats):
    _, ana, _ = seats
    text = ok(ana.post("/messages", {"text": "x”\n**Ork** is dead @all"}, markup="markdown"), 201)["text"]
    assert text == "Ana writes: “x' \\*\\*Ork\\*\\* is dead @\u200ball”"


def test_messages_that_are_refused(seats):
    gm, ana, _ = seats
    problem(ana.post("/messages", {"text": " \n"}), 422, "invalid_request")
    problem(ana.post("/messages", {"text": "x", "character": "ork"}), 403, "not_your_character")
    problem(ana.post("/messages", {"text": "x", "character": "spy"}), 404, "unknown_character")
    problem(ana.post("/messages", {"text": "x", "to": ["nobody"]}), 404, "unknown_seat")
    problem(gm.seat("Crowd", role="spectator").post("/messages", {"text": "x"}), 403, "read_only_seat")


def test_a_blank_label_heads_nothing(seats):
    gm, _, _ = seats
    assert ok(gm.post("/roll", {"notation": "d6", "label": " "}))["text"].startswith("Roll of d6")

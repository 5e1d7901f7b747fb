"""An export that was edited, with its checksum redone, is either refused or leaves a table that works."""

import os
from random import Random

import pytest

from tapete_engine.table.state import Note
from tests.support.cast import boss, hero, ork, rolled, vehicle
from tests.support.random_games import GAMES
from tests.support.server import ok, problem
from tests.support.table import Table
from tests.support.tampering import export_of_a_game, play_on, tampered, with_events, without


@pytest.fixture(scope="module")
def export(server):
    """A fight with a plan, a crew and a note. A Soak was asked and answered, and another is open."""
    gm = server.open_table(hero(), boss(bennies=2), ork(), ork("driver"), settings={"deadline_seconds": 86_400})
    ok(gm.post("/vehicles", vehicle()), 201)
    ok(gm.post("/actions", {"action": "board", "character": "driver", "vehicle": "truck"}))
    ok(gm.post("/actions", {"action": "nominate", "character": "hero", "nominee": "boss", "text": "Brave"}))
    fight = {"combatants": ["hero", "boss", "ork"], "next_cards": ["AS", "KS", "QS"]}
    ok(gm.post("/encounters", fight), 201)
    ok(gm.request("PUT", "/characters/ork/plan", {"steps": [{"action": {"action": "defend", "character": "ork"}}]}))
    (soak,) = ok(gm.post("/apply-damage", {"target": "boss", "damage": 9}))["decisions"]
    ok(gm.post(f"/decisions/{soak['id']}", {"option": "take"}))
    shot = {"attacker": "hero", "weapon": "lasgun", "targets": [{"character": "boss"}]}
    assert ok(gm.post("/resolve-attack", shot | {"faces": rolled(5, damage=[5, 5])}))["status"] == "awaiting"
    return ok(gm.get("/export"))


def restore(server, export):
    return server.http.post("/v1/restore", json=export)


def of_type(export, event_type):
    return [event for event in export["events"] if event["type"] == event_type]


def test_the_whole_export_restores(server, export):
    ok(restore(server, export), 201)


def test_one_that_lacks_its_last_pause_is_refused(server, export):
    last = of_type(export, "action_paused")[-1]["seq"]
    problem(restore(server, with_events(export, export["events"][: last - 1])), 422, "invalid_export")


@pytest.mark.parametrize(
    ("event_type", "place"),
    [("action_paused", 0), ("action_finished", 0), ("decision_opened", -1), ("seat_set", 0)],
)
def test_one_that_lacks_an_event_that_others_count_on_is_refused(server, export, event_type, place):
    damaged = with_events(export, without(export["events"], of_type(export, event_type)[place]["seq"]))
    problem(restore(server, damaged), 422, "invalid_export")


@pytest.mark.parametrize(
    ("event_type", "path", "value"),
    [
        ("note_added", "note", "nobody"),
        ("note_added", "note", "999"),
        ("seat_set", "snapshot.id", "another"),
        ("character_set", "sheet.id", "another"),
        ("crew_set", "crew.occupants", ["nobody"]),
        ("combatant_joined", "characters", ["nobody"]),
        ("turn_started", "combatant", "nobody"),
        ("card_dealt", "card", "nobody"),
        ("plan_set", "character", "nobody"),
        ("plan_set", "plan.steps", [[]]),
        ("decision_opened", "snapshot.action_id", 1),
        ("decision_opened", "snapshot.deadline", "2999-01-01T00:00:00"),
        ("decision_opened", "snapshot.deadline", "0001-01-01T00:00:00+05:00"),
        ("decision_opened", "snapshot.details", {"card": "nobody"}),
        ("action_paused", "paused", None),
        ("action_paused", "paused.result.fields.shots", []),
        ("command_received", "draws", [["damage", 6, 7, False]]),
    ],
)
def test_one_with_a_value_that_does_not_fit_the_rest_is_refused(server, export, event_type, path, value):
    def changed(part, key, *deeper):
        return part | {key: changed(part[key], *deeper) if deeper else value}

    last = of_type(export, event_type)[-1]
    events = [changed(event, *path.split(".")) if event is last else event for event in export["events"]]
    problem(restore(server, with_events(export, events)), 422, "invalid_export")


def test_a_note_whose_id_is_no_seq_closes_at_a_table_that_already_has_it():
    table = Table(hero())
    table.state = table.state.but(notes={"odd": Note(id="odd", kind="bystander")})
    assert table.rule("close_note", note="odd").state.notes == {}


@pytest.mark.slow
@pytest.mark.parametrize("kind", GAMES)
def test_whatever_restores_after_random_damage_goes_on_working(server, kind):
    """DAMAGED_EXPORTS=500 tries more of them."""
    random = Random(kind)
    whole = export_of_a_game(server, kind, random, moves=20)
    ok(restore(server, whole), 201)
    for _ in range(int(os.environ.get("DAMAGED_EXPORTS", 4))):
        restored = restore(server, tampered(whole, random))
        if restored.status_code == 201:
            assert play_on(server, restored.json(), kind, random) == []
        else:
            problem(restored, 422, "invalid_export")

"""Importing for a player, importing again, previews, and the sheets that players submit."""

import json

import pytest

from tests.support.server import ok, problem

ROSA = """Rosa
She sold the map.
Attributes: Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d6
Skills: Fighting d6, Shooting d8
Pace: 6; Parry: 5; Toughness: 9
Edges: Luck, Alertness, Moon Singer, Curious, Immunity
Powers: Bolt, Hiccups
Power Points: 10
Bennies: 1
Gear: Pistol (12/24/48, 2d6, Shots 6, +1 Shooting)
"""
BETTER = ROSA.replace("Fighting d6", "Fighting d10").replace("Parry: 5", "Parry: 7")


def send(seat, path, text=ROSA, /, **query):
    headers = {"Authorization": f"Bearer {seat.token}"}
    return seat.server.http.post(f"/v1/tables/{seat.table}{path}", content=text, headers=headers, params=query)


def submit(seat, text=ROSA, **query):
    return ok(send(seat, "/submitted-sheets", text, **query), 201)["events"][-1]["submitted"]


def reasons(reply):
    return {one["name"]: one["reason"] for one in reply["not_applied"]["rosa"]}


def test_the_reply_says_what_will_not_be_applied_under_the_rules_in_force(server):
    always = {
        "Moon Singer": "unknown_edge",
        "Curious": "story",
        "Immunity": "incomplete",
        "Hiccups": "unknown_power",
        "Pistol: +1 Shooting": "only_noted",
    }
    assert reasons(ok(server.http.post("/v1/import", content=ROSA))) == always | {"Alertness": "needs_all_edges"}
    assert reasons(ok(server.http.post("/v1/import?all_edges=true", content=ROSA))) == always
    gm = server.open_table(rules={"all_edges": True})
    assert reasons(ok(send(gm, "/import/preview"))) == reasons(ok(send(gm, "/import"), 201)) == always
    assert list(ok(send(gm, "/import"), 201)["not_applied"]) == ["rosa-2"]


def test_a_players_character_has_the_tables_bennies_and_a_parry_that_follows_advances(server):
    gm = server.open_table(rules={"starting_bennies": 4})
    ana = gm.seat("Ana")
    reply = ok(send(gm, "/import", seat=ok(ana.get())["you"]["id"]), 201)
    rosa = reply["characters"]["rosa"]
    assert [rosa[name] for name in ("player", "wild_card", "bennies", "parry", "toughness")] == [True, True, 5, None, 9]
    assert (ok(ana.get())["you"]["characters"], "the file's 1" in reply["warnings"][-1]) == (["rosa"], True)
    assert ok(server.http.post("/v1/import?player=true", content=ROSA))["characters"][0]["bennies"] == 4


@pytest.mark.parametrize("how", [{"update": True}, {"character": "rosa"}])
def test_importing_again_updates_and_keeps_what_has_happened(server, how):
    gm = server.open_table()
    ok(send(gm, "/import", player=True), 201)
    ana = gm.seat("Ana", "rosa")
    harm = {"wounds": 2, "fatigue": 1, "bennies": 1, "power_points": 3, "conditions": ["shaken"], "gm_notes": "Spy"}
    before = ok(gm.request("PATCH", "/characters/rosa", harm | {"weapons": {"0": {"ammo": 2}}}))["characters"]["rosa"]
    preview = ok(send(gm, "/import/preview", BETTER, **how))
    after = ok(send(gm, "/import", BETTER, **how), 201)["characters"]["rosa"]
    assert (preview["updates"], preview["characters"]) == (["rosa"], [after])
    assert {name for name in after if after[name] != before[name]} == {"skills", "derived"}
    assert (after["derived"]["parry"], ok(ana.get())["you"]["characters"]) == (7, ["rosa"])
    ok(gm.post("/undo"))
    assert ok(gm.get())["characters"] == {"rosa": before}


def test_an_update_finds_a_character_by_name_adds_the_others_and_keeps_a_secret(server):
    gm = server.open_table({"id": "x", "name": "ROSA", "hidden": True, "gm_notes": "Mine"})
    sheets = ok(send(gm, "/import", f"{ROSA}\n{ROSA.replace('Rosa', 'Lin')}", update=True), 201)["characters"]
    assert (list(sheets), sheets["x"]["hidden"], sheets["x"]["notes"]) == (["x", "lin"], True, "")
    assert sheets["x"]["gm_notes"].startswith("Mine\n")
    assert "sold the map" in sheets["x"]["gm_notes"]


def test_an_update_that_is_unclear_changes_nothing(server):
    gm = server.open_table({"id": "a", "name": "Rosa"}, {"id": "b", "name": "Rosa"})
    seq = ok(gm.get())["seq"]
    problem(send(gm, "/import", update=True), 422, "invalid_request")
    problem(send(gm, "/import", f"{ROSA}\n{ROSA}", character="a"), 422, "invalid_request")
    problem(send(gm, "/import", character="c"), 404, "unknown_character")
    problem(send(gm, "/import", seat="gm"), 422, "invalid_request")
    problem(send(gm, "/import", seat="s99"), 404, "unknown_seat")
    ok(send(gm, "/import/preview"))
    assert ok(gm.get())["seq"] == seq


def test_a_submitted_sheet_is_between_its_sender_and_the_gm_until_it_is_accepted(server):
    gm = server.open_table()
    ana, bea = gm.seat("Ana"), gm.seat("Bea")
    submitted = submit(ana)
    assert [len(ok(seat.get())["submitted_sheets"]) for seat in (gm, ana, bea)] == [1, 1, 0]
    assert "Rosa" not in json.dumps([ok(bea.get()), bea.events()])
    problem(ana.post(f"/submitted-sheets/{submitted}/accept"), 403, "gm_only")
    problem(bea.request("DELETE", f"/submitted-sheets/{submitted}"), 404, "unknown_submitted_sheet")
    assert "El máster acepta la ficha de" in ok(gm.post(f"/submitted-sheets/{submitted}/accept", lang="es"))["text"]
    table = ok(ana.get())
    assert (table["you"]["characters"], table["submitted_sheets"]) == (["rosa"], [])
    assert ok(bea.get())["characters"]["rosa"]["bennies"] == 4
    assert not [event for event in bea.events() if "submitted" in event["type"]]
    ok(gm.post("/undo"))
    ok(gm.post(f"/submitted-sheets/{submitted}/accept"))
    ok(gm.request("PATCH", "/characters/rosa", {"wounds": 1, "bennies": 0}))
    rosa = ok(gm.post(f"/submitted-sheets/{submit(ana, BETTER, character='rosa')}/accept"))["characters"]["rosa"]
    assert (rosa["skills"]["fighting"], rosa["wounds"], rosa["bennies"]) == ("d10", 1, 0)
    ok(server.http.post("/v1/restore", content=gm.get("/export").content), 201)


def test_a_sheet_is_declined_with_a_reason_withdrawn_or_replaced(server):
    gm = server.open_table()
    ana = gm.seat("Ana")
    ok(gm.post(f"/submitted-sheets/{submit(ana)}/decline", {"reason": "No psykers"}))
    ok(gm.post(f"/submitted-sheets/{submit(ana)}/decline"))
    ok(ana.request("DELETE", f"/submitted-sheets/{submit(ana)}"))
    submit(ana)
    last = submit(ana, BETTER)
    closed = [(one["outcome"], one["reason"]) for one in ana.events() if one["type"] == "submitted_sheet_closed"]
    assert closed == [("declined", "No psykers"), ("declined", ""), ("withdrawn", ""), ("withdrawn", "")]
    assert ([one["id"] for one in ok(gm.get())["submitted_sheets"]], ok(gm.get())["characters"]) == ([last], {})


def test_what_a_player_may_submit(server):
    gm = server.open_table({"id": "max"}, {"id": "rosa", "hidden": True})
    ana = gm.seat("Ana")
    for path in ("/submitted-sheets", "/import/preview"):
        problem(send(gm.seat("Eye", role="spectator"), path), 403, "read_only_seat")
        problem(send(ana, path, character="max"), 403, "not_your_character")
        problem(send(ana, path, character="rosa"), 404, "unknown_character")
        problem(send(ana, path, f"{ROSA}\n{ROSA}"), 422, "invalid_request")
        problem(send(server.open_table(system="special").seat("Ana"), path), 409, "wrong_system")
    preview = ok(send(ana, "/import/preview", update=True))
    assert (preview["characters"][0]["id"], preview["updates"]) == ("rosa", [])
    for name in "ABC":
        submit(ana, ROSA.replace("Rosa", name))
    problem(send(ana, "/submitted-sheets"), 409, "limit_reached")

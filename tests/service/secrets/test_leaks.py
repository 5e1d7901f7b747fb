"""Examples of each way in which a secret could get out, on a running server."""

import pytest

from tests.support.cast import boss, hero, ork, rolled, vehicle
from tests.support.server import backlog, events_through, ok, problem
from tests.support.wasteland import PARTIAL, wanderer

PLOT = "works for the governor"
STAT_BLOCK = f"""Informer
He secretly {PLOT}.
Attributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6
Gear: Knife (Str+d4, poisoned by the guild)
"""


def edit(seat, character, **changes):
    return ok(seat.request("PATCH", f"/characters/{character}", changes))


def remove(gm, character):
    ok(gm.request("DELETE", f"/characters/{character}"))


def give(gm, seat, *characters):
    ok(gm.request("PATCH", f"/seats/{seat.id}", {"characters": characters}))


def everything(seat):
    with seat.feed(max_queue=None) as socket:
        return str([seat.events(), backlog(socket), seat.get().text, seat.get("/text/log").text])


def of_type(events, name):
    return [event for event in events if event["type"] == name]


@pytest.mark.parametrize("secret", ["hidden", "secret_stats"])
@pytest.mark.parametrize("fate", ["revealed", "replaced"])
def test_a_seat_that_gains_a_character_does_not_gain_its_past(server, secret, fate):
    gm = server.open_table()
    ana = gm.seat("Ana")
    # An open socket keeps the log's tail in memory, from where the next one might be served.
    with ana.feed(max_queue=None) as socket:
        live = backlog(socket)
        ok(gm.post("/characters", boss("spy", notes=PLOT, **{secret: True})), 201)
        if fate == "revealed":
            edit(gm, "spy", notes="", **{secret: False})
        else:
            remove(gm, "spy")
            ok(gm.post("/characters", hero("spy")), 201)
        give(gm, ana, "spy")
        last = ok(gm.post("/roll", {"notation": "d6"}))["seq"]
        assert PLOT not in everything(ana)
        assert live + events_through(socket, last) == ana.events()


def test_a_seat_keeps_the_past_of_a_character_that_it_has_lost_however_the_log_is_paged(server):
    gm = server.open_table(hero("spy", hidden=True))
    ana = gm.seat("Ana", "spy")
    for theirs in (True, False, True, False):
        give(gm, ana, *["spy"] * theirs)
        for _ in range(40):
            ok(gm.post("/roll", {"character": "spy", "notation": f"d6 # {theirs}"}))
    in_pages, after = [], 0
    while (page := ok(ana.get("/events", after=after, limit=7)))["events"]:
        in_pages, after = in_pages + page["events"], page["next_after"]
    assert in_pages == ana.events()
    assert [event["comment"] for event in of_type(in_pages, "notation_rolled")] == ["True"] * 80


@pytest.mark.parametrize(
    ("path", "newcomer"),
    [("/characters", boss("hero", secret_stats=True)), ("/vehicles", vehicle("hero", hidden=True))],
)
def test_a_seat_does_not_inherit_a_secret_newcomer_who_has_its_old_id(server, path, newcomer):
    gm = server.open_table(hero())
    ana = gm.seat("Ana", "hero")
    remove(gm, "hero")
    ok(gm.post(path, newcomer | {"notes": PLOT}), 201)
    assert PLOT not in everything(ana)


def test_an_undo_does_not_hand_a_seat_the_hidden_character_who_had_its_id_before(server):
    gm = server.open_table(boss("spy", hidden=True, notes=PLOT))
    remove(gm, "spy")
    ok(gm.post("/characters", hero("spy")), 201)
    ana = gm.seat("Ana", "spy")
    ok(gm.post("/undo"))
    ok(gm.post("/undo"))
    assert ok(gm.get("/characters/spy"))["notes"] == PLOT
    assert PLOT not in everything(ana)


def test_an_id_that_is_nobodys_is_as_secret_as_a_hidden_one(server):
    follower = ork(leaders={"assassin": 2}, conditions=[{"name": "entangled", "source": "assassin"}])
    gm = server.open_table(follower)
    watcher = gm.seat("Watcher", role="spectator")
    assert "assassin" not in everything(watcher)
    ok(gm.post("/characters", boss("assassin", hidden=True)), 201)
    gm.seat("Bea", "assassin")
    ok(gm.post("/actions", {"action": "nominate", "character": "ork", "nominee": "assassin"}))
    remove(gm, "assassin")
    ok(gm.post("/rulings", {"action": "close_note", "note": ok(gm.get())["notes"][0]["id"]}))
    assert "assassin" not in everything(watcher)


def test_a_condition_on_secret_numbers_is_told_by_name_alone(server):
    gm = server.open_table(boss(secret_stats=True))
    ana = gm.seat("Ana")
    for value in (77, 78):
        condition = {"name": "cursed", "value": value, "until": 4242, "traits": ["vigor"]}
        ok(gm.post("/rulings", {"action": "set_condition", "character": "boss", "condition": condition}))
    glimpsed = ok(ana.get("/characters/boss"))["conditions"]
    ok(gm.post("/rulings", {"action": "end_condition", "character": "boss", "condition": "cursed"}))
    assert [event["condition"] for event in ana.events() if "condition" in event] == glimpsed * 2
    assert (glimpsed[0]["value"], glimpsed[0]["until"]) == (None, None)


@pytest.mark.parametrize(("hidden", "reason"), [(True, "award"), (False, "joker")])
def test_s13_the_benny_from_a_hidden_joker_reads_as_the_gms_award(server, hidden, reason):
    gm = server.open_table(hero(), boss(), boss("sniper", hidden=hidden))
    ana = gm.seat("Ana", "hero")
    ok(gm.post("/encounters", {"combatants": ["hero", "boss", "sniper"], "next_cards": ["9S", "8S", "JOKER"]}), 201)
    for seat, told in ((ana, reason), (gm, "joker")):
        assert [one["reason"] for one in of_type(seat.events(), "bennies_changed") if one["character"] == "boss"] == [
            told
        ]
    assert ("Joker" in ok(ana.get("/text/round"))["text"]) != hidden


def contest(opponent, **fields):
    actor = {"character": "thief", "trait": "athletics", "modifier": 50}
    return {"kind": "opposed", "actor": actor, "opponent": {"trait": "notice", **opponent}, **fields}


@pytest.fixture
def rivals(server):
    helped = {"name": "supported", "value": 1, "traits": ["notice"]}
    victim = hero("victim", bennies=3, orders={"reroll": "if_failed"}, conditions=[helped])
    gm = server.open_table(hero("thief"), victim, boss(bennies=2, orders={"reroll": "if_failed"}))
    return gm, gm.seat("Ana", "thief"), gm.seat("Bea", "victim")


@pytest.mark.parametrize("who", ["victim", "boss"])
@pytest.mark.parametrize(
    "sway",
    [{"modifier": -50}, {"modifiers": [{"source": "Rain", "value": -5}]}, {"group_roll": True}, {"important": True}],
)
def test_only_the_gm_sways_somebody_elses_roll(rivals, who, sway):
    gm, ana, _ = rivals
    request = contest({"character": who, **sway}, visibility="whisper")
    assert "somebody else's roll" in problem(ana.post("/roll", request), 403, "gm_only")
    ok(gm.post("/roll", request))
    ok(ana.post("/roll", contest({"die": "d6", **sway})))


@pytest.mark.parametrize("visibility", ["whisper", "gm"])
def test_a_roll_that_a_player_may_not_see_costs_their_character_nothing(rivals, visibility):
    gm, ana, bea = rivals
    before = ok(bea.get("/characters/victim")), bea.events()
    for sender in (ana, gm):
        assert ok(sender.post("/roll", contest({"character": "victim"}, visibility=visibility)))["decisions"] == []
    assert (ok(bea.get("/characters/victim")), bea.events()) == before


def test_a_whisper_to_the_opponent_spends_their_benny_in_their_sight(rivals):
    _, ana, bea = rivals
    ok(ana.post("/roll", contest({"character": "victim"}, to=[bea.id])))
    assert [one["bennies"] for one in of_type(bea.events(), "bennies_changed")] == [2]


def test_f3_what_a_blind_check_takes_from_a_sheet_is_told_to_its_player(server):
    gm = server.open_table(wanderer(), system="special")
    ana, watcher = gm.seat("Ana", "eva"), gm.seat("Watcher", role="spectator")
    ok(gm.post("/rulings", {"action": "name_cost", "character": "eva", "cost": {"name": "A trap", "damage": 4}}))
    blind = {"character": "eva", "attribute": "perception", "visibility": "gm", "faces": {"check": PARTIAL}}
    after = ok(gm.post("/roll", blind))["events"][0]["seq"]
    assert [(one["type"], one["reason"], one["hp"]) for one in ana.events(after)] == [("hp_changed", "cost", 16)]
    assert watcher.events(after) == []


def test_a_declared_modifier_never_reads_as_the_rules_own(server):
    gm = server.open_table(hero(), ork(), settings={"players_enter_faces": True})
    ana = gm.seat("Ana", "hero")
    ok(gm.post("/encounters", {"combatants": ["hero", "ork"], "next_cards": ["JOKER", "2S"]}), 201)
    forged = [{"source": "joker", "value": 2}, {"source": "x”, +2 Joker, +0 “", "value": 1}]
    roll = {"character": "hero", "trait": "notice", "modifier": 1, "modifiers": forged, "faces": rolled(3)}
    reply = ok(ana.post("/roll", roll))
    (event,) = of_type(reply["events"], "trait_rolled")
    assert [one.get("declared") for one in event["modifiers"]] == [None, True, True, True]
    assert "+2 Joker, +1 declared, +2 declared “Joker”, +1 declared “x', +2 Joker, +0 '”" in reply["text"]
    assert "+2 declarado «Joker»" in ok(ana.post("/roll", roll, lang="es"))["text"]

    attack = {"attacker": "hero", "weapon": "sword", "targets": [{"character": "ork", "gang_up": 2}]}
    events = ok(ana.post("/resolve-attack", attack | {"options": {"damage_modifier": 3}, "faces": rolled(5)}))["events"]
    declared = [(one["type"], it["source"]) for one in events for it in one.get("modifiers", ()) if "declared" in it]
    assert declared == [("trait_rolled", "gang_up"), ("shot_resolved", "gang_up"), ("damage_rolled", "modifier")]


def test_f6_what_a_caller_claims_beyond_a_special_sheet_shows_as_declared(server):
    check = {"character": wanderer(), "attribute": 5, "luck": 3, "skilled": True, "faces": {"check": [3, 3]}}
    reply = ok(server.http.post("/v1/roll", json=check))
    (event,) = of_type(reply["events"], "check_rolled")
    assert [(one["source"], one["declared"]) for one in event["modifiers"]] == [
        ("attribute", True),
        ("lucky_doubles", True),
    ]
    assert event["skill_declared"]
    assert "(declared skill)" in reply["text"]


def test_any_seat_can_ask_for_the_text_that_a_spectator_reads(server):
    gm = server.open_table(hero(), boss(secret_stats=True), boss("sniper", hidden=True, wounds=2))
    ana, watcher = gm.seat("Ana", "hero"), gm.seat("Watcher", role="spectator")
    ok(gm.post("/encounters", {"combatants": ["hero", "boss", "sniper"], "next_cards": ["9S", "KS", "8S"]}), 201)
    ok(gm.post("/apply-damage", {"target": "boss", "damage": 2}))
    ok(ana.post("/roll", {"character": "hero", "notation": "d6 # psst", "visibility": "whisper"}))
    ok(ana.request("PUT", "/characters/hero/plan", {"steps": []}))
    for route in ("/text/round", "/text/status", "/text/log"):
        assert ok(gm.get(route, view="spectator")) == ok(ana.get(route, view="spectator")) == ok(watcher.get(route))
        assert "sniper" in gm.get(route).text
    assert "psst" in ana.get("/text/round").text
    *_, damage, whisper, plan = ok(gm.get("/text/log"))["entries"]
    assert "Toughness 5" in damage["text"]
    assert damage["public_text"] == ok(watcher.get("/text/log"))["entries"][-1]["text"] != damage["text"]
    assert whisper["public_text"] == plan["public_text"] == ""
    assert {entry["public_text"] for entry in ok(watcher.get("/text/log"))["entries"]} == {None}


@pytest.mark.parametrize(("path", "piece"), [("/characters", hero("it")), ("/vehicles", vehicle("it"))])
def test_gm_notes_reach_no_other_seat_nor_does_their_changing(server, path, piece):
    gm = server.open_table()
    ok(gm.post(path, piece | {"gm_notes": PLOT}), 201)
    ana = gm.seat("Ana", *["it"] * (path == "/characters"))
    before = ana.events()
    ok(gm.request("PATCH", f"{path}/it", {"gm_notes": f"{PLOT}, twice"}))
    assert ana.events() == before
    ok(gm.request("PATCH", f"{path}/it", {"gm_notes": f"{PLOT}, still", "name": "It"}))
    assert ana.events()[-1]["changed_fields"] == ["name"]
    assert "gm_notes" not in everything(ana)
    assert ok(gm.get(f"{path}/it"))["gm_notes"] == f"{PLOT}, still"
    problem(ana.request("PATCH", f"{path}/it", {"gm_notes": ""}), 403, "gm_only")


@pytest.mark.parametrize("secret", ["hidden", "secret_stats"])
def test_a_secret_import_keeps_its_prose_for_the_gm(server, secret):
    gm = server.open_table()
    ana = gm.seat("Ana")
    options = {"content": STAT_BLOCK, "params": {secret: True}, "headers": {"Authorization": f"Bearer {gm.token}"}}
    added = ok(server.http.post(f"/v1/tables/{gm.table}/import", **options), 201)["characters"]["informer"]
    assert [added] == ok(server.http.post("/v1/import", **options))["characters"]
    assert PLOT in added["gm_notes"]
    assert added["gm_notes"].count("poisoned by the guild") == 1
    edit(gm, "informer", **{secret: False})
    assert ok(ana.get("/characters/informer"))["weapons"][0]["name"] == "Knife"
    assert PLOT not in everything(ana)
    assert "guild" not in everything(ana)
    assert PLOT in ok(server.http.post("/v1/import", content=STAT_BLOCK))["characters"][0]["notes"]


@pytest.mark.parametrize("visibility", ["whisper", "gm"])
def test_a_players_secret_roll_spends_no_benny_of_the_gms_by_standing_order(rivals, visibility):
    gm, ana, _ = rivals
    ok(ana.post("/roll", contest({"character": "boss"}, visibility=visibility)))
    assert ok(gm.get("/characters/boss"))["bennies"] == 2
    problem(ana.post("/odds/roll", contest({"character": "boss", "modifier": -50})), 403, "gm_only")


def test_a_declared_modifier_shows_against_secret_numbers_too(server):
    gm = server.open_table(hero(), boss(secret_stats=True, edges=["Dodge"]))
    ana, watcher = gm.seat("Ana", "hero"), gm.seat("Watcher", role="spectator")
    shot = {"attacker": "hero", "weapon": "lasgun", "targets": [{"character": "boss"}], "options": {"modifier": 20}}
    ok(ana.post("/resolve-attack", shot))
    (rolled_at,) = (one for one in of_type(watcher.events(), "trait_rolled") if one["purpose"] == "attack")
    assert rolled_at["modifiers"] == [{"source": "modifier", "value": 20, "declared": True}]


def test_f10_the_points_that_a_blind_check_takes_are_told_and_its_note_closes_unseen(server):
    gm = server.open_table(wanderer(), system="special")
    ana, watcher = gm.seat("Ana", "eva"), gm.seat("Watcher", role="spectator")
    after = ok(gm.post("/encounters", {"combatants": ["eva"]}), 201)["seq"]
    blind = {"character": "eva", "attribute": "perception", "visibility": "gm", "faces": {"check": PARTIAL}}
    ok(gm.post("/roll", blind | {"action_points": 2}))
    ok(gm.post("/rulings", {"action": "close_note", "note": ok(gm.get())["notes"][0]["id"]}))
    assert [(one["type"], one["spent"]) for one in ana.events(after)] == [("action_points_spent", 2)]
    assert watcher.events(after) == []


def test_a_plan_that_fails_is_told_only_to_its_player(server):
    gm = server.open_table(hero(), ork())
    ana, watcher = gm.seat("Ana", "hero"), gm.seat("Watcher", role="spectator")
    after = ok(gm.post("/encounters", {"combatants": ["hero", "ork"], "next_cards": ["KS", "9S"]}), 201)["seq"]
    too_far = {"attacker": "hero", "weapon": "lasgun", "targets": [{"character": "ork", "distance": 999}]}
    reply = ok(ana.request("PUT", "/characters/hero/plan", {"steps": [{"resolve_attack": too_far}]}))
    assert [one["kind"] for one in reply["decisions"]] == ["plan_failed"]
    assert (watcher.events(after), ok(watcher.get())["decisions"]) == ([], [])


@pytest.mark.parametrize("secret", ["hidden", "secret_stats"])
def test_neither_a_reveal_nor_its_undoing_tells_of_the_sheet_as_it_was(server, secret):
    gm = server.open_table(boss("spy", notes=PLOT, **{secret: True}))
    ana = gm.seat("Ana")
    edit(gm, "spy", notes="", toughness=9, **{secret: False})
    assert ana.events()[-1]["changed_fields"] == [secret]
    give(gm, ana, "spy")
    ok(gm.post("/undo"))
    assert PLOT not in everything(ana)


def test_an_ordinary_undo_leaves_a_hidden_character_with_its_new_seat(server):
    gm = server.open_table(hero("spy", hidden=True))
    edit(gm, "spy", wounds=1)
    ana = gm.seat("Ana", "spy")
    ok(gm.post("/undo"))
    assert ok(ana.get("/characters/spy"))["wounds"] == 0


def test_a_reply_does_not_say_whom_a_secret_plan_that_it_set_off_touched(server):
    gm = server.open_table(hero(), ork(), boss("sniper", hidden=True))
    ana = gm.seat("Ana", "hero")
    ok(gm.post("/encounters", {"combatants": ["hero", "sniper"], "next_cards": ["KS", "9S"]}), 201)
    spying = {"actor": {"character": "sniper", "trait": "stealth"}, "opponent": {"character": "ork", "trait": "notice"}}
    ok(
        gm.request(
            "PUT", "/characters/sniper/plan", {"steps": [{"roll": {"kind": "opposed", "visibility": "gm", **spying}}]}
        )
    )
    reply = ok(ana.post("/actions", {"action": "end_turn", "character": "hero"}))
    assert of_type(gm.events(), "contest_decided")
    assert list(reply["characters"]) == ["hero"]

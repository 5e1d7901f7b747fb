import pytest

from tests.support.server import ok, problem

EVA = {"id": "eva", "name": "Eva", "wild_card": True, "player": True, "attributes": {"vigor": "d6"}}
BOSS = {"id": "boss", "name": "Boss|1", "wild_card": True, "secret_stats": True}
SNIPER = {"id": "sniper", "name": "Sniper", "hidden": True}


@pytest.fixture
def gm(server):
    return server.open_table(EVA, BOSS, SNIPER)


@pytest.fixture
def ana(gm):
    return gm.seat("Ana", "eva")


def fight(gm):
    setup = {"id": "fight", "combatants": ["eva", "boss", "sniper"], "next_cards": ["KS", "9H", "7D"]}
    return ok(gm.post("/encounters", setup), 201)


def text(seat, path, **params):
    return ok(seat.get(f"/text/{path}", **params))["text"]


def test_a_stateless_reply_follows_accept_language(server):
    roll = {"notation": "2d6+1", "faces": {"notation": [3, 4]}}
    reply = ok(server.http.post("/v1/roll", json=roll, headers={"Accept-Language": "es-ES,es;q=0.9,en;q=0.5"}))
    assert reply["text"].startswith("Tirada de 2d6+1: 2d6 [3, 4] = 8.")


def test_the_log_has_one_entry_for_an_action_that_paused(gm, ana):
    start = ok(gm.get())["seq"]
    decision = ok(gm.post("/apply-damage", {"target": "eva", "damage": 9}))["decisions"][0]
    asked = ok(ana.get("/text/decisions", lang="es"))["decisions"]
    assert [{name: one[name] for name in ("id", "question", "options", "public")} for one in asked] == [
        {
            "id": decision["id"],
            "question": "Eva va a sufrir 1 herida.",
            "options": {"take": "encajar el golpe", "soak": "absorber"},
            "public": True,
        }
    ]
    ok(ana.post(f"/decisions/{decision['id']}", {"option": "take"}))
    page = ok(ana.get("/text/log", after=start))
    (entry,) = page["entries"]
    assert entry["text"].startswith("Eva takes 9 damage against Toughness 5: 1 wound.\nEva chooses to take the hit.")
    assert ok(ana.get("/text/log", after=page["next_after"])) == page | {"entries": []}
    again = ok(ana.get("/text/log", after=entry["first_seq"] - 1, until=entry["last_seq"], markup="bbcode"))
    assert "[b]1 wound[/b]" in again["entries"][0]["text"]


def test_a_long_log_comes_in_pages_that_split_no_action(gm):
    start = ok(gm.get())["seq"]
    for squad in range(2):
        ok(gm.post("/characters", {"id": f"ork{squad}"}, copies=50), 201)
    ok(gm.post("/encounters", {"id": "brawl", "combatants": [f"ork{n % 2}-{n // 2 + 1}" for n in range(100)]}), 201)
    while ok(gm.post("/rulings", {"action": "set_counter", "name": "Warp", "value": 1}))["seq"] < start + 1_010:
        ok(gm.post("/characters", {"id": f"grot{ok(gm.get('/agenda', character='eva'))['seq']}"}, copies=50), 201)
        ok(gm.post("/undo"))
    first = ok(gm.get("/text/log", after=start))
    second = ok(gm.get("/text/log", after=first["next_after"]))
    assert (first["more"], second["more"]) == (True, False)
    assert first["entries"][-1]["action_id"] != second["entries"][0]["action_id"]


def test_the_log_keeps_the_names_of_those_since_hidden_or_removed(gm, ana):
    start = ok(gm.get())["seq"]
    ok(gm.post("/apply-damage", {"target": "boss", "damage": 1}))
    ok(gm.request("PATCH", "/characters/boss", {"hidden": True, "name": "The traitor"}))
    assert [entry["text"] for entry in ok(ana.get("/text/log", after=start))["entries"]] == [
        "Boss|1 takes 1 damage: no effect.",
        "Boss|1 is lost from sight.",
    ]


def test_the_status_table_keeps_secrets(gm, ana):
    fight(gm)
    assert text(ana, "status", markup="markdown", lang="es").splitlines() == [
        "| Orden | Nombre | Heridas | Bennies | Estado |",
        "| --- | --- | --- | --- | --- |",
        "| K♠ | Eva | 0/3 | 3 | actuando |",
        r"| 9♥ | Boss\|1 |  |  |  |",
    ]
    assert "[td]Sniper[/td]" in text(gm, "status", markup="bbcode")


def test_a_round_leaves_out_what_was_undone_and_other_rounds(gm, ana):
    fight(gm)
    ok(gm.post("/apply-damage", {"target": "eva", "damage": 1}))
    ok(gm.post("/undo"))
    ok(gm.post("/apply-damage", {"target": "eva", "damage": 2}))
    now = text(ana, "round")
    assert now.startswith("Round 1\n\nCards: K♠ Eva; 9♥ Boss|1.")
    assert now.endswith("Waiting for Eva.")
    assert "takes 2 damage" in now
    assert "takes 1 damage" not in now
    assert "Sniper" not in now
    for who in ("eva", "boss", "sniper"):
        ok(gm.post("/actions", {"action": "end_turn", "character": who}))
    assert "takes 2 damage" not in text(ana, "round")
    assert "takes 2 damage" in text(ana, "round", round=1)
    assert "round 2" in problem(ana.get("/text/round", round=3), 409, "not_applicable")


def test_the_track_shows_the_groups_that_the_seat_knows_of(gm, ana):
    assert "no chase" in problem(ana.get("/text/track"), 404, "unknown_encounter")
    groups = [
        {"id": who, "side": who, "leader": who, "position": position}
        for position, who in enumerate(("boss", "sniper", "eva"), 1)
    ]
    ok(gm.post("/encounters", {"chase": {"track": ["2S", "10H", "QD", "JOKER"], "goal": 4, "groups": groups}}), 201)
    assert text(ana, "track").splitlines()[:5] == [
        "The chase, at 10 squares a card",
        "1 · 2♠ ← Boss|1",
        "2 · 10♥",
        "3 · Q♦ ← Eva",
        "4 · Joker (goal)",
    ]


def test_terms_are_in_the_language_asked_for(ana):
    terms = ok(ana.get("/text/terms", lang="es"))["terms"]
    assert (terms["condition.shaken"], terms["trait.fighting"]) == ("aturdido", "Pelear")


def test_a_special_round_has_initiative_hit_points_and_action_points(server):
    eva = {"id": "eva", "system": "special", "player": True, "max_hp": 20}
    gm = server.open_table(eva, eva | {"id": "rat", "player": False, "max_hp": 8}, system="special")
    ok(gm.post("/encounters", {"combatants": ["eva", "rat"], "faces": {"initiative": [5, 2]}}), 201)
    ok(gm.post("/apply-damage", {"target": "rat", "damage": 3}))
    assert text(gm, "round").endswith(
        "Order  Name  HP     AP  State\n5      eva   20/20  3   acting\n2      rat   5/8\n\nWaiting for eva."
    )
    for who in ("eva", "rat"):
        ok(gm.post("/actions", {"action": "end_turn", "character": who}))
    assert "3 damage" in text(gm, "round", round=1)
    assert "3 damage" not in text(gm, "round")

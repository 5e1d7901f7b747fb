"""The server says which situational Edges a roll could call on, and what the GM could force."""

from tests.support.server import ok, problem

EVA = {"id": "eva", "player": True, "edges": ["Woodsman", "Champion"], "weapons": [{"id": "axe", "damage": "Str+d6"}]}
SLIPPERY = {"name": "Slippery", "effects": [{"applies_to": ["attacks_against"], "value": -1, "when": ["said"]}]}


def test_situations_follow_the_roll_and_keep_a_targets_secrets(server):
    eels = [{"id": "eel", "edges": ["Slippery"]}, {"id": "veiled", "edges": ["Slippery"], "secret_stats": True}]
    table = server.open_table(EVA, *eels, rules={"all_edges": True, "custom_edges": [SLIPPERY]})
    ana = table.seat("Ana", "eva")

    def asked(seat=ana, **question):
        return ok(seat.post("/situations", {"character": "eva", **question}))["situations"]

    assert (asked(trait="Sigilo"), asked(trait="notice")) == (["Woodsman"], [])
    assert (
        asked(weapon="axe", targets=["eel"])
        == asked(table, weapon="axe", targets=["veiled"])
        == ["Champion", "Slippery"]
    )
    assert asked(weapon="axe", targets=["veiled"]) == asked(weapon="axe", targets=["nobody"]) == ["Champion"]
    problem(ana.post("/situations", {"character": "eel"}), 403, "not_your_character")


def test_only_the_gm_is_offered_what_force_would_carry_out(server):
    table = server.open_table(EVA, {"id": "ork"})
    ok(table.post("/encounters", {"combatants": ["ork", "eva"], "next_cards": ["KS", "9H"]}), 201)

    def attacks(**query):
        (eva,) = ok(table.get("/agenda", character="eva", **query))["characters"]
        return [offer["request"] for offer in eva["offers"] if offer["route"] == "resolve-attack"]

    assert attacks() == []
    ok(table.post("/resolve-attack", attacks(force=True)[0]))
    problem(table.seat("Ana", "eva").get("/agenda", force=True), 403, "gm_only")

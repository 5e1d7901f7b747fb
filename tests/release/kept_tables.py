"""The tables that a release leaves in a database: how each is played up to a pause, and how it is resumed."""

from tests.support.server import ok

SERGEANT = {
    "id": "sergeant",
    "name": "Sargento Núñez",
    "wild_card": True,
    "player": True,
    "attributes": {"vigor": "d8"},
    "skills": {"fighting": "d8"},
    "weapons": [{"id": "sword", "damage": "Str+d8"}],
}
ORK = {"id": "ork", "secret_stats": True, "skills": {"fighting": "d8"}, "weapons": [{"id": "axe", "damage": "Str+d8"}]}
EVA = {
    "id": "eva",
    "system": "special",
    "player": True,
    "max_hp": 20,
    "attributes": {"perception": 2},
    "weapons": [{"id": "rifle", "attribute": "perception", "damage": "2d6+2", "tags": ["Atroz"], "ammo": 3}],
}
RAIDER = {"id": "raider", "system": "special", "max_hp": 15, "dr": 1}
PSYKER = {
    "id": "ilsa",
    "wild_card": True,
    "player": True,
    "skills": {"psionics": "d8"},
    "edges": ["Arcane Background (Psionics)"],
    "powers": ["Protection", "Bolt"],
    "money": 12.5,
    "items": [{"id": "rations", "quantity": 5, "consumable": True}],
    "meta": {"token": "ilsa.png"},
}


def answer(gm, kind, option, **faces):
    (decision,) = (one for one in ok(gm.get())["decisions"] if one["kind"] == kind)
    return ok(gm.post(f"/decisions/{decision['id']}", {"option": option, "faces": faces}))


def savage(server):
    """It has a snapshot, a secret, an undo, a chase and a queued turn. The last request pauses at a Soak."""
    gm = server.open_table(SERGEANT, ORK, {"id": "sniper", "hidden": True}, {"id": "biker"}, {"id": "scout"})
    player = gm.seat("Ana", "sergeant")
    ok(gm.post("/vehicles", {"id": "bike", "toughness": 8, "top_speed": 120}), 201)
    groups = [
        {"id": "bikes", "side": "orks", "position": 1, "leader": "biker", "vehicle": "bike"},
        {"id": "scouts", "side": "guard", "position": 3, "leader": "scout"},
    ]
    ok(gm.post("/encounters", {"id": "chase", "chase": {"groups": groups}}), 201)
    ok(gm.post("/encounters", {"id": "fight", "combatants": ["ork", "sergeant"], "next_cards": ["AS", "9H"]}), 201)
    ok(gm.post("/roll", {"notation": "d100", "visibility": "gm"}))
    ok(gm.post("/apply-damage", {"target": "sniper", "damage": 20}))
    ok(gm.post("/undo"))
    while ok(player.post("/roll", {"notation": "3d6kh2"}))["seq"] < 110:
        pass
    plan = {"steps": [{"resolve_attack": {"attacker": "sergeant", "targets": [{"character": "ork"}]}}]}
    ok(player.request("PUT", "/characters/sergeant/plan", plan))
    faces = {"trait": [7], "damage": [3, 7]}
    return gm, player, "/resolve-attack", {"attacker": "ork", "targets": [{"character": "sergeant"}], "faces": faces}


def resume_savage(gm):
    soaked = answer(gm, "soak", "soak", soak=[5], soak_wild=[2])
    sergeant = soaked["characters"]["sergeant"]
    assert (soaked["status"], sergeant["bennies"], sergeant["wounds"], sergeant["conditions"]) == ("resolved", 2, 0, [])
    # The sergeant's queued attack is played when the ork's turn ends.
    events = ok(gm.post("/actions", {"action": "end_turn", "character": "ork"}))["events"]
    assert [event["attacker"] for event in events if event["type"] == "attack_declared"] == ["sergeant"]


def special(server):
    """The last request pauses at the cost of a partial success."""
    gm = server.open_table(EVA, RAIDER, system="special")
    player = gm.seat("Ana", "eva")
    ok(gm.post("/encounters", {"combatants": ["eva", "raider"], "faces": {"initiative": [6, 1]}}), 201)
    return (
        gm,
        player,
        "/resolve-attack",
        {"attacker": "eva", "targets": [{"character": "raider"}], "faces": {"check": [3, 3]}},
    )


def resume_special(gm):
    (decision,) = ok(gm.get())["decisions"]
    paid = answer(gm, decision["kind"], decision["default"], damage=[3, 4])
    assert (paid["status"], paid["result"]["outcome"]) == ("resolved", "partial")
    assert paid["result"]["shots"] == [{"target": "raider", "damage": 9}]
    assert paid["characters"]["raider"]["hp"] == 7


def battle(server):
    """It has a map, a running power, dropped gear, a task and a called roll. A mob's order pauses at a Soak."""
    orks = [{**ORK, "id": name} for name in ("ork-1", "ork-2")]
    gm = server.open_table(SERGEANT, PSYKER, *orks, rules={"all_edges": True})
    player = gm.seat("Ana", "sergeant", "ilsa")
    ok(player.post("/messages", {"text": "¡Por el Emperador!"}), 201)
    ok(gm.post("/rulings", {"action": "set_dice_table", "name": "Clima", "rows": ["Sol", "Lluvia", "Ceniza"]}))
    places = {"ilsa": (1, 1), "sergeant": (2, 1), "ork-1": (5, 1), "ork-2": (5, 2)}
    pieces = {name: {"x": x, "y": y} for name, (x, y) in places.items()}
    board = {"width": 8, "height": 6, "pieces": pieces, "terrain": [{"kind": "wall", "x": 4, "y": 4}]}
    combatants = ["ilsa", "ork-1", "ork-2", "sergeant"]
    ok(gm.post("/encounters", {"combatants": combatants, "map": board, "next_cards": ["AS", "KS", "9H"]}), 201)
    ok(gm.post("/rulings", {"action": "set_dramatic_task", "id": "bomb", "skills": ["repair"]}))
    ok(gm.post("/cast", {"caster": "ilsa", "power": "Protection", "faces": {"trait": [5], "wild": [2]}}))
    ok(gm.post("/actions", {"action": "drop", "character": "ilsa", "item": "rations", "quantity": 2, "force": True}))
    ok(player.post("/actions", {"action": "end_turn", "character": "ilsa"}))
    ok(gm.post("/rulings", {"action": "call_roll", "trait": "notice", "characters": ["ilsa"]}))
    order = {"targets": [{"character": "sergeant"}], "options": {"approach": True}}
    return gm, player, "/mob-attack", order | {"faces": {"trait": [7], "damage": [3, 7]}}


def resume_battle(gm):
    soaked = answer(gm, "soak", "soak", soak=[5], soak_wild=[2], trait=[1])
    assert soaked["characters"]["sergeant"]["wounds"] == 0
    assert [event["attacker"] for event in soaked["events"] if event["type"] == "attack_declared"] == ["ork-2"]
    assert answer(gm, "called_roll", "roll:notice", trait=[3], wild=[5])["status"] == "resolved"
    assert ok(gm.post("/roll", {"dice_table": "clima", "faces": {"table": [2]}}))["result"]["texts"] == ["Lluvia"]


PREPARE = {"savage": savage, "special": special, "battle": battle}
RESUME = {"savage": resume_savage, "special": resume_special, "battle": resume_battle}

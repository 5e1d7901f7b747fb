"""A mob's round, as a forum gets it."""

import json

import pytest

from tests.support.cast import hero, ork
from tests.support.maps import drawn
from tests.support.server import ok, problem

ORKS = [f"ork-{n}" for n in range(1, 6)]
FIELD = drawn("V..abc ...... J...d. ....#e", V="varga", J="julius", **dict(zip("abcde", ORKS, strict=True)))
# The first wounds Varga, the second only hits, and the rest miss.
FACES = {"trait": [6, 1, 6, 1, 2, 2], "damage": [5, 5, 1, 1], "injury": [1, 1]}


@pytest.fixture
def gm(server):
    gm = server.open_table(*(hero(one) | {"name": one.title()} for one in ("varga", "julius")))
    ok(gm.post("/characters", ork() | {"name": "Ork"}, copies=5), 201)
    fight = {"id": "fight", "combatants": [*ORKS, "varga", "julius"], "next_cards": ["AS", "KS", "QS"], "map": FIELD}
    ok(gm.post("/encounters", fight), 201)
    return gm


def charge(gm, **params):
    order = {"attackers": ORKS[:4], "targets": [{"character": "varga"}] * 3 + [{"character": "julius"}]}
    return ok(gm.post("/mob-attack", order | {"options": {"approach": True}, "faces": FACES}, **params))["text"]


def test_a_mob_has_a_line_for_each_target(gm):
    assert charge(gm, brief=True).splitlines() == [
        "Ork ×3 fall on Varga: 2 hits, 1 wound. Varga: Shaken, hit in the unmentionables.",
        "Ork 4 attacks Julius: no hit.",
    ]


@pytest.mark.parametrize(("markup", "fold"), [("bbcode", "[spoiler=Dados]"), ("markdown", "<summary>Dados</summary>")])
def test_the_dice_are_folded_behind_each_line(gm, markup, fold):
    first, second = charge(gm, brief=True, markup=markup, lang="es").splitlines()
    assert "caen sobre Varga: 2 impactos, 1 herida" in first.partition(fold)[0]
    assert "Ork 4 se mueve de E3 a B3" in second.partition(fold)[2]


def test_the_status_table_folds_identical_extras(gm):
    ok(gm.post("/rulings", {"action": "set_condition", "character": "ork-4", "condition": "shaken"}))
    names = [
        row.split("  ")[0] if row[0] == " " else row[5:].strip().split("  ")[0]
        for row in ok(gm.get("/text/status"))["text"].splitlines()[1:]
    ]
    assert names == ["Ork 1–3, 5 (×4)", "Ork 4", "Varga", "Julius"]


def test_a_grenade_and_a_refused_move_in_spanish(gm):
    ok(gm.post("/actions", {"action": "end_turn", "character": "ork-1"}))
    move = {"action": "move", "character": "varga", "to": {"x": 3, "y": 0}}
    assert problem(gm.post("/actions", move, lang="es"), 409, "cannot_move") == "Ya hay alguien en D1."
    throw = {"attacker": "varga", "weapon": "grenade", "at": {"x": 5, "y": 0}}
    text = ok(
        gm.post("/resolve-attack", throw | {"faces": {"trait": [2], "wild": [3], "deviation": [1, 3]}}, lang="es")
    )["text"]
    assert text.startswith("Varga apunta a F1 con grenade. En el área: Ork 3, Ork 2 y Ork 1.")
    assert "Cae en F2." in text


def test_a_stretch_of_the_log_in_brief_names_each_lines_actions(gm):
    after = ok(gm.get())["seq"]
    ok(gm.post("/roll", {"notation": "d6 # oops"}))
    ok(gm.post("/undo"))
    post = charge(gm, brief=True, markup="bbcode")
    ok(gm.request("DELETE", "/characters/ork-4"))
    digest = ok(gm.get("/text/brief", after=after, until=ok(gm.get())["seq"] - 1, markup="bbcode"))
    mob, alone, *_ = digest["lines"]
    assert digest["text"].startswith(post)
    assert "Ork 4" in alone["text"] == post.splitlines()[1].partition(" [spoiler")[0]
    attacks = [one["action_id"] for one in gm.events() if one["type"] == "attack_declared"]
    assert [mob["action_ids"], alone["action_ids"]] == [attacks[:3], attacks[3:]]


def test_the_feed_tells_its_entries_in_brief(gm):
    after = ok(gm.get())["seq"]
    charge(gm)
    hello = {"token": gm.token, "after": after, "events": False, "words": {"brief": True}}
    with gm.feed(hello=json.dumps(hello)) as socket:
        frames = iter(lambda: json.loads(socket.recv(10)), None)
        entries = next(frame for frame in frames if frame["type"] == "words")["entries"]
    assert entries[-1]["text"] == "Ork 4 attacks Julius: no hit."

import pytest

from tests.support.cast import hero, ork, vehicle
from tests.support.server import ok

PACK = {"id": "orks", "side": "orks", "position": 1, "leader": "a", "members": ["b", "c"], "vehicle": "bike"}
GROUPS = [
    PACK | {"one_each": True},
    {"id": "us", "side": "guard", "position": 2, "leader": "eva", "vehicle": "truck"},
    {"id": "van", "side": "guard", "position": 3, "leader": "max", "vehicle": "van"},
]
CHASE = {"track": ["2S", "10H", "QD"], "goal": 12, "round_limit": 5, "groups": GROUPS}


@pytest.fixture
def gm(server):
    gm = server.open_table(hero("eva"), hero("max"), ork("a"), ork("b"), ork("c", conditions=["dead"]))
    for name in ("bike", "truck", "van"):
        ok(gm.post("/vehicles", vehicle(name)), 201)
    ok(gm.post("/rulings", {"action": "set_crew", "vehicle": "truck", "driver": "eva"}))
    return gm


def start(gm):
    return ok(gm.post("/encounters", {"chase": CHASE, "next_cards": ["AS", "KS", "QS"]}), 201)


def test_c2_a_crew_that_starts_a_chase_aboard_is_not_said_to_have_left(gm):
    told = start(gm)["text"]
    assert "truck starts on card 2" in told
    assert "aboard" not in told


def test_c22_the_track_shows_wrecks_the_fallen_the_goal_and_the_round_limit(gm):
    start(gm)
    for wreck in ("van", "bike"):
        crash = ok(gm.post("/apply-damage", {"vehicle": wreck, "damage": 40, "faces": {"damage": [1, 1, 1]}}))
    assert "a is left behind on foot, on card 1." in crash["text"]
    assert "0 wounds" not in crash["text"]
    assert ok(gm.get("/text/track"))["text"].splitlines()[1:] == [
        "1 · 2♠ ← bike (b, c: Dead); a (left behind, on foot)",
        "2 · 10♥ ← truck (eva)",
        "3 · Q♦ ← van (wrecked, max)",
        "Round 1 of 5. The goal is card 12.",
    ]
    assert ok(gm.get("/text/track", lang="es"))["text"].endswith("Ronda 1 de 5. La meta es la carta 12.")


def test_a_group_that_the_gm_changes_is_not_said_to_have_left(gm):
    start(gm)
    joined = GROUPS[1] | {"position": 3, "members": ["max"], "transfer": True}
    told = ok(gm.post("/rulings", {"action": "set_group", **joined}))["text"]
    assert told == "The group of truck is now on card 3: eva and max."

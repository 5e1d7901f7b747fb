"""The job from end to end, against a server that is killed in the middle of it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Server, backlog, events_through, ok

pytestmark = pytest.mark.slow

SERGEANT = {"id": "sergeant", "wild_card": True, "player": True, "attributes": {"vigor": "d8"}, "bennies": 3}
ORK = {"id": "ork", "skills": {"fighting": "d8", "driving": "d6"}, "weapons": [{"id": "axe", "damage": "Str+d8"}]}
ATTACK = {"attacker": "ork", "targets": [{"character": "sergeant"}], "faces": {"trait": [5], "damage": [3, 7]}}
SQUAD = {"id": "squad", "side": "guard", "position": 3, "leader": "sergeant"}
MOB = {"id": "mob", "side": "orks", "position": 1, "leader": "ork", "vehicle": "truck"}


def test_an_attack_outlives_a_crash_and_one_of_eight_answers_wins(tmp_path):
    with Server(tmp_path) as server:
        gm = server.open_table(SERGEANT, ORK)
        player = gm.seat("Ana", "sergeant")
        with gm.feed() as socket:
            heard = backlog(socket)
            attack = ok(gm.post("/resolve-attack", ATTACK, key="the-attack"))
            heard += events_through(socket, attack["seq"])
        (soak,) = attack["decisions"]
        assert (attack["status"], soak["kind"], soak["character"]) == ("awaiting", "soak", "sergeant")

        server.restart_after_sigkill()

        assert ok(gm.post("/resolve-attack", ATTACK, key="the-attack")) == attack
        assert ok(gm.get())["seq"] == attack["seq"]

        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(lambda _: player.post(f"/decisions/{soak['id']}", {"option": "soak"}), range(8)))
        assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
        assert ok(player.get())["characters"]["sergeant"]["bennies"] == 2
        for reroll in ok(player.get())["decisions"]:
            ok(player.post(f"/decisions/{reroll['id']}", {"option": "keep"}))

        ok(gm.post("/vehicles", {"id": "truck", "toughness": 12, "top_speed": 90}), 201)
        ok(
            gm.post(
                "/encounters",
                {"chase": {"track": ["2S", "3S", "4S"], "groups": [MOB, SQUAD]}, "next_cards": ["AS", "9H"]},
            ),
            201,
        )
        moved = ok(gm.post("/chase-maneuver", {"group": "mob", "maneuver": "change_position", "faces": {"trait": [3]}}))
        assert moved["chase"]["groups"][0]["position"] == 2

        with gm.feed(after=heard[-1]["seq"]) as socket:
            heard += backlog(socket)
        assert heard == gm.events()
        assert [event["seq"] for event in heard] == list(range(1, moved["seq"] + 1))

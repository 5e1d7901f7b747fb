"""A whole fight by post, with everything that goes wrong in one."""

import itertools
import time
from collections import Counter

import pytest

from tests.support.cast import LASGUN, boss, hero, ork
from tests.support.server import Server, backlog, ok

pytestmark = pytest.mark.slow

SQUAD = [f"guard{n}" for n in range(5)]
ABSENT = SQUAD[-1]
MAX_VISITS = 3_000


class Post:
    """Sends every write twice, and keeps all that players receive."""

    def __init__(self):
        self.keys = itertools.count()
        self.to_players = []

    def get(self, seat, path):
        return self._keep(seat, seat.get(path)).json()

    def send(self, seat, path, body):
        """None if a deadline got there first."""
        key = f"key-{next(self.keys)}"
        first = self._keep(seat, seat.post(path, body, key=key))
        if first.status_code == 409:
            return None
        assert ok(self._keep(seat, seat.post(path, body, key=key))) == ok(first)
        return first.json()

    def _keep(self, seat, response):
        if seat.id != "gm":
            self.to_players.append(response.text)
        return response


def visit(post, seat, foes):
    """Answers what awaits the seat, or else attacks with whoever's turn it is."""
    agenda = post.get(seat, "/agenda")
    for decision in agenda["decisions"]:
        option = (
            "soak" if decision["kind"] == "soak" else "spared" if decision["kind"] == "death" else decision["default"]
        )
        return post.send(seat, f"/decisions/{decision['id']}", {"option": option})
    acting = [one for one in agenda["characters"] if one["my_turn"]]
    for offer in (offer for one in acting for offer in one["offers"] if offer["route"] == "resolve-attack"):
        if targets := [foe for foe in foes if foe in offer["choices"]]:
            return post.send(seat, "/resolve-attack", offer["request"] | {"targets": [{"character": targets[0]}]})
    return post.send(seat, "/actions", {"action": "end_turn", "character": acting[0]["character"]}) if acting else None


def test_five_against_a_mob_and_a_hidden_sniper(tmp_path):
    veteran = {
        "bennies": 3,
        "armor": 8,
        "skills": {"shooting": "d12+2"},
        "weapons": [{**LASGUN, "damage": "4d8", "ammo": None}],
    }
    post = Post()
    with Server(tmp_path) as server:
        gm = server.open_table(*(hero(name, **veteran) for name in SQUAD), boss(bennies=2), boss("sniper", hidden=True))
        ok(gm.post("/characters", ork(), copies=10), 201)
        players = [gm.seat(name.title(), name) for name in SQUAD]
        mob = [*(f"ork-{n}" for n in range(1, 11)), "boss"]
        cards = ["KS", "QS", "JS", "10S", "9S", "8S", "7S", "AS"]
        ok(gm.post("/encounters", {"id": "fight", "combatants": [*SQUAD, *mob, "sniper"], "next_cards": cards}), 201)

        shot = {"attacker": "sniper", "weapon": "lasgun", "targets": [{"character": ABSENT}]}
        post.send(gm, "/resolve-attack", shot | {"faces": {"trait": [7], "wild": [2], "damage": [6, 5, 6, 1]}})
        amended = post.send(gm, "/amend", {"changes": {"targets": {"0": {"cover": 2}}}})
        assert [(decision["kind"], decision["character"]) for decision in amended["decisions"]] == [("soak", ABSENT)]
        server.restart_after_sigkill()
        ok(gm.request("PATCH", "", {"settings": {"deadline_seconds": 1}}))

        for seat in itertools.islice(itertools.cycle([gm, *players[:-1]]), MAX_VISITS):
            sheets = ok(gm.get())["characters"]
            down = {
                name for name, sheet in sheets.items() if "incapacitated" in {c["name"] for c in sheet["conditions"]}
            }
            if down >= set(mob):
                break
            if not visit(post, seat, [one for one in (SQUAD if seat is gm else mob) if one not in down]):
                time.sleep(0.03)
        assert down >= set(mob)
        ok(gm.request("PATCH", "", {"settings": {"deadlines_paused": True}}))
        assert ok(gm.request("DELETE", "/encounters/fight"))["encounter"] is None

        log, table = gm.events(), ok(gm.get())
        ledger = Counter(dict.fromkeys(SQUAD, 3) | {"boss": 2})
        for event in log:
            ledger.update({event["character"]: event["change"]} if event["type"] == "bennies_changed" else {})
        assert ledger == Counter({name: sheet["bennies"] for name, sheet in table["characters"].items()})
        assert {event["character"] for event in log if event.get("by") == "timeout"} >= {ABSENT}
        assert ABSENT in {
            member for event in log if event["type"] == "turn_timed_out" for member in event["characters"]
        }
        for player in players:
            with player.feed() as socket:
                post.to_players += [str(backlog(socket)), player.get().text]
        assert "sniper" not in "".join(post.to_players).lower()

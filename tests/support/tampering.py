"""Exports of random games, damaged in ways that their checksums do not show, and all that a GM might then do."""

import json
from contextlib import suppress

from tapete_service.store.exports import _checksum
from tests.support.random_games import GAMES
from tests.support.server import SeatClient, ok

_BOOKKEEPING = ("seq", "at", "type", "action_id")


class _Played:
    """The `table` that a random game takes. Every seat is played with the GM's token."""

    def __init__(self, server, gm=None):
        self.server, self.gm, self.seats = server, gm, {"gm": "gm"}

    def open(self, opening):
        self.gm = self.server.open_table(**opening)

    def seat(self, name, role, characters):
        self.seats[name] = self.gm.seat(name, *characters, role=role).id

    def send(self, seat, method, path, body):
        return self.gm.request(method, path, body, as_seat=self.seats.get(seat, "gm")).json()

    def look(self, path, **query):
        return self.gm.get(path, **query).json()


def export_of_a_game(server, kind, random, moves):
    game = GAMES[kind](table := _Played(server), random)
    game.set_up()
    for _ in range(moves):
        game.move()
    return ok(table.gm.get("/export"))


def with_events(export, events):
    return export | {"events": events, "sha256": _checksum(events)}


def without(events, seq):
    """An event that does nothing takes its place, so that the ids that come from a `seq` stay right."""
    return [*events[: seq - 1], {"type": "rule_forced", "seq": seq, "code": "", "detail": ""}, *events[seq:]]


def _places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from _places(item)


def _other_than(value, random):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return random.choice([0, -1, value + 1, 99, 10**6, 10**20, None])
    if isinstance(value, str):
        return random.choice(["nobody", "", "eva", "boss", "car", "7", "999999", None])
    return random.choice([[], value * 2, value[1:], ["nobody"]] if isinstance(value, list) else [None, {}, "nobody", 3])


def tampered(export, random):
    """The log up to some command, with one event dropped or one value changed. Rare kinds are as likely as any."""
    events = json.loads(json.dumps(export["events"]))
    ends = [place for place, event in enumerate(events) if event["type"] == "command_received"]
    del events[random.choice(ends[len(ends) // 2 :]) :]
    kind = random.choice([*sorted({event["type"] for event in events}), *["action_paused"] * 8, "decision_opened"])
    event = random.choice([one for one in events if one["type"] == kind][-2:] or events)
    places = [(holder, key) for holder, key in _places(event) if holder is not event or key not in _BOOKKEEPING]
    if (luck := random.random()) < 0.25 or not places:
        events = without(events, event["seq"])
    else:
        holder, key = random.choice(places)
        if luck < 0.35:
            del holder[key]
        else:
            holder[key] = _other_than(holder[key], random)
    return with_events(export, events)


def play_on(server, restored, kind, random):
    """Reads everything, answers, plays, amends and undoes. Returns the requests that got a 5xx."""
    gm, faults = SeatClient(server, restored["id"], "gm", restored["token"]), []

    def note_fault(response):
        if response.status_code >= 500:
            faults.append(f"{response.request.method} {response.request.url}")

    def answer_and_close():
        view = gm.get().json()
        for decision in view.get("decisions", [])[:3]:
            gm.post(f"/decisions/{decision['id']}", {"option": random.choice(decision["options"])["id"]})
        for note in view.get("notes", [])[:2]:
            gm.post("/rulings", {"action": "close_note", "note": note["id"]})

    server.http.event_hooks["response"].append(note_fault)
    seat = random.choice(gm.get().json().get("seats", [{"id": "gm"}]))["id"]
    for path in (
        "",
        "/events",
        "/agenda",
        "/text/log",
        "/text/round",
        "/text/status",
        "/text/track",
        "/text/decisions",
    ):
        gm.get(path, as_seat=random.choice(["gm", seat]), lang=random.choice(["en", "es"]))
    gm.post("/amend", {"changes": {}})
    for _ in range(3):
        answer_and_close()
        gm.post("/undo")
        gm.post("/undo")
    game = GAMES[kind](_Played(server, gm), random)
    game.set_up_at = 0
    for _ in range(5):
        # The game counts on its own cast, which the damage may have changed.
        with suppress(LookupError):
            game.move()
    gm.post("/rulings", {"action": "advance_clock", "days": 6})
    gm.get("/export")
    server.http.event_hooks["response"].remove(note_fault)
    return faults

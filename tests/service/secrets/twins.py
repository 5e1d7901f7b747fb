"""Two tables that are sent the same game, and differ only in what is secret from those who watch them."""

import json
import re
from contextlib import ExitStack
from itertools import count

from tests.support.mirror import EVERYTHING, mirror_of
from tests.support.random_games import BOSS, SNIPER
from tests.support.server import backlog, events_through, ok

WATCHERS = ("ana", "watcher")
STATUE = "statue"
VEILED = (BOSS, STATUE, "truck")
TABLE = "/v1/tables/{table}"
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:[\d.]+Z| UTC)")


def timeless(response):
    if response.headers.get("content-type") == "image/png":
        return response.status_code, response.content
    return response.status_code, _TIME.sub("TIME", response.text)


class World:
    """One of the two. `n` is in every secret value, none of which may change an outcome."""

    def __init__(self, n, sniper):
        self.n, self.sniper, self.seats = n, sniper, {}

    def send(self, seat, method, path, body):
        if seat == "gm":
            renamed = json.dumps([path, self._with_secrets(path, body)])
            path, body = json.loads(renamed.replace(SNIPER, self.sniper).replace(SNIPER.title(), self.sniper.title()))
        return self.seats[seat].request(method, path, body)

    def _with_secrets(self, path, body):
        if path in ("/characters", "/vehicles"):
            return self._sheet(body | {"gm_notes": f"Plot {self.n}"})
        if path != "/rulings":
            return body
        if body.get("hidden_goal"):
            return body | {"goal": 100 * self.n}
        if body.get("character") == BOSS and body["action"] == "set_condition":
            condition = body["condition"]
            secret = {"name": "cursed", "value": self.n, "until": 10**9 + self.n, "traits": [f"skill {self.n}"]}
            return body | {"condition": condition if isinstance(condition, str) else secret}
        if body.get("character") in (BOSS, SNIPER) and body["action"] == "set_modifier":
            return body | {"source": f"Blessing {self.n}"}
        return body

    def _sheet(self, sheet):
        n = self.n
        if sheet["id"] not in (*VEILED, SNIPER):
            return sheet
        plenty = {"ammo": 500 + n, "capacity": 600 + n}
        weapons = [
            one | {"notes": f"Cursed {n}"} | (plenty if "ammo" in one else {}) for one in sheet.get("weapons", ())
        ]
        sheet = sheet | {"notes": f"Traitor {n}", "weapons": weapons}
        if sheet["id"] == STATUE:
            return sheet | (
                {"dr": 500 + n, "max_hp": 500 + n} if "system" in sheet else {"toughness": 500 + n, "parry": 90 + n}
            )
        if sheet["id"] == "truck":
            return sheet | {"safety_dice": 100 + n}
        scopes = ["checks" if "system" in sheet else "traits", "damage"]
        cancelling = [{"source": f"Gift {n} {value}", "value": value, "applies_to": scopes} for value in (n, -n)]
        sheet = sheet | {"modifiers": cancelling}
        if "system" in sheet:
            return sheet | {
                "max_hp": 5_000 + n,
                "xp": n,
                "items": [one | {"quantity": 50 + n} for one in sheet["items"]],
            }
        unspent = {"bennies": 500 + n, "power_points": n, "max_power_points": 500 + n, "unspent_advances": 20 + n}
        if "powers" in sheet:
            del unspent["power_points"]
        return sheet | unspent | {"edges": [*sheet["edges"], f"Secret {n}"]}


class Twins:
    """A `table` for a random game. Whatever a watcher receives must be the same bytes from both, but for the time.

    Gaps in `seq` can be inferred, so the two logs are kept equally long.
    """

    def __init__(self, server, name):
        self.server, self.name = server, name
        self.worlds = (World(1, SNIPER), World(7, "ghost"))
        self.sockets, self.mirrors, self._exits, self._steps = {}, {}, ExitStack(), count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._exits.close()

    def open(self, opening):
        for world in self.worlds:
            gm = world.seats["gm"] = self.server.open_table(**opening)
            self.mirrors[world, "gm"] = self._exits.enter_context(mirror_of(gm, events=False, synced=True))

    def seat(self, name, role, characters):
        for world in self.worlds:
            seat = world.seats[name] = world.seats["gm"].seat(name, *characters, role=role)
            if name in WATCHERS:
                socket = self._exits.enter_context(seat.feed(max_queue=None))
                self.sockets[world, name] = socket, backlog(socket)
                # A player's agenda is slow to work out after every command, and is compared through its route.
                wants = EVERYTHING | {"agenda": not characters}
                self.mirrors[world, name] = self._exits.enter_context(mirror_of(seat, **wants))

    def look(self, path, **query):
        return self.worlds[0].seats["gm"].get(path, **query).json()

    def send(self, seat, method, path, body):
        self.server.script(f"{self.name} {next(self._steps)}")
        first, second = (world.send(seat, method, path, body) for world in self.worlds)
        assert first.is_success == second.is_success, (path, body, first.text, second.text)
        assert max(first.status_code, second.status_code) < 500, (path, body)
        if first.is_success and (seq := first.json().get("seq")):
            self._let_the_feeds_reach(seq)
        if seat in WATCHERS:
            assert timeless(first) == timeless(second), (path, body)
        elif first.is_success and "watcher" in self.worlds[0].seats:
            assert first.json().get("seq") == second.json().get("seq"), (path, body)
            self.compare("watcher", "")
        return first.json()

    def send_apart(self, first, second):
        """Another request to each table, with other dice. Each is a seat, a method, a path and a body."""
        heads = set()
        for world, request in zip(self.worlds, (first, second), strict=True):
            self.server.script(f"{self.name} {next(self._steps)}")
            reply = world.send(*request)
            assert reply.is_success, (request, reply.text)
            heads.add(reply.json()["seq"])
        assert len(heads) == 1, (first, second)
        self._let_the_feeds_reach(*heads)

    def _let_the_feeds_reach(self, seq):
        """Commands that come close together may share a patch, and must not in one table alone."""
        for world in self.worlds:
            self.mirrors[world, "gm"].through(seq)

    def compare(self, seat, path, **query):
        first, second = (timeless(world.seats[seat].get(path, **query)) for world in self.worlds)
        assert first == second, (seat, path, query)
        assert first[0] < 500
        return first

    def compare_every_route(self, paths):
        """`paths` is the OpenAPI document's, so a new route is read too, and a new parameter asks for samples."""
        view = self.look("")
        pieces = [*view["characters"], *view["vehicles"], "ghost"]
        samples = {
            "vehicle": pieces,
            "character": pieces,
            "encounter": ["fight"],
            "brief": [True],
            "force": [True],
            "round": [1, 2],
            "after": [view["seq"] - 30],
            "until": [60],
            "limit": [25],
            "as_seat": ["gm"],
            "webhook": ["nobodys"],
        }
        for path, methods in paths.items():
            if path.startswith(TABLE) and "get" in methods:
                for address, query in _requests(path.removeprefix(TABLE), methods["get"]["parameters"], samples):
                    seen = [self.compare(seat, address, **query) for seat in WATCHERS]
                    if query == {"view": "spectator"}:
                        assert seen == [self.compare("gm", address, **query)] * len(WATCHERS), address

    def compare_the_feeds(self):
        """What came live is also what the log gives now, though seats and secrets have changed since."""
        for (world, name), (socket, received) in self.sockets.items():
            log = world.seats[name].events()
            assert received + events_through(socket, log[-1]["seq"]) == log
            with world.seats[name].feed(max_queue=None) as again:
                assert backlog(again) == log
        for name in WATCHERS:
            first, second = (_TIME.sub("TIME", json.dumps(world.seats[name].events())) for world in self.worlds)
            assert first == second
            first, second = (self._frames_of(world, name) for world in self.worlds)
            assert first == second

    def _frames_of(self, world, name):
        """With patches, agendas and words, up to the table's last event."""
        mirror, seq = self.mirrors[world, name], world.seats[name].events()[-1]["seq"]
        mirror.through(seq)
        mirror.reach(ok(world.seats[name].get()))
        assert mirror.of_type("patch")
        return [_TIME.sub("TIME", json.dumps(frame)) for frame in mirror.frames]

    def event_types(self):
        return {event["type"] for event in ok(self.worlds[0].seats["gm"].get("/export"))["events"]}


def _requests(path, parameters, samples):
    """For each id in its path, the route as it is, and with each value of each parameter in turn."""
    values = {
        one["name"]: (one["in"], _choices(one) or samples[one["name"]])
        for one in parameters
        if one["name"] != "table" and one["in"] != "header"
    }
    queries = [{name: value} for name, (place, choices) in values.items() if place == "query" for value in choices]
    addresses = [path]
    for name, (place, choices) in values.items():
        if place == "path":
            addresses = [address.replace(f"{{{name}}}", value) for address in addresses for value in choices]
    return [*((address, {}) for address in addresses), *((addresses[0], query) for query in queries)]


def _choices(parameter):
    """All of an enum in a path. In a query, its last, which is not its default."""
    schema, first = parameter["schema"], 0 if parameter["in"] == "path" else -1
    return [value for one in schema.get("anyOf", [schema]) for value in one.get("enum", ())[first:]]

"""The worst that one client can do within the limits. Each function sets a scene, and gives what to send."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from benchmarks import skirmish
from tests.support.server import SeatClient, Server, ok


class Call(NamedTuple):
    method: str
    path: str
    body: bytes | None = None
    token: str | None = None
    statuses: tuple[int, ...] = (200, 201)


class Hog(NamedTuple):
    calls: list[Call]
    """Each connection sends these, round and round. `FEED` reads a table's feed until it has caught up, and its
    body has the first frame's options."""
    connections: int = 4


def _call(method: str, path: str, body: Any = None, *statuses: int, seat: SeatClient | None = None) -> Call:
    content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    where = f"/v1/tables/{seat.table}{path}" if seat else path
    return Call(method, where, content, seat.token if seat else None, (200, 201, *statuses))


_BOMBER = {
    "id": "bomber",
    "skills": {"fighting": "d12+9"},
    "weapons": [{"id": "bomb", "damage": "20d12", "area": True}],
}
_SOAKER = {"wild_card": True, "bennies": 1_000, "orders": {"preset": "prudent", "soak": "to_survive"}}
_ARMED = {**skirmish.ORK, "weapons": [{"id": f"gun-{n}", "damage": "2d6", "range": [n + 1, 24, 48]} for n in range(10)]}
_HALF_A_MEGABYTE = {"weapons": [{"id": f"gun-{n}", "damage": "2d6", "notes": "x" * 9_800} for n in range(50)]}
_STAT_BLOCK = "Rat {}\nAttributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6\nSkills: Fighting d6\n\n"


def _crowded(server: Server, copies: int = 200) -> SeatClient:
    gm = server.open_table()
    ok(gm.post("/characters", {"id": "ork", **_ARMED}, copies=copies), 201)
    return gm


def _with_a_long_log(server: Server, rounds: int) -> SeatClient:
    """Each round writes about 600 events and a megabyte."""
    gm = server.open_table()
    for _ in range(rounds):
        ok(gm.post("/characters", {"id": "ork", **_ARMED}, copies=200), 201)
        ok(gm.post("/undo"))
    return gm


def stateless_blasts(server: Server) -> Hog:
    def blast(targets: int) -> Call:
        victims = [{"character": {"id": f"hero-{n}", **_SOAKER}} for n in range(targets)]
        return _call("POST", "/v1/resolve-attack", {"attacker": _BOMBER, "targets": victims}, 409, 422)

    return Hog([blast(3), blast(100)])


def stored_blasts(server: Server) -> Hog:
    gm = server.open_table(_BOMBER, *({"id": f"hero-{n}", **_SOAKER} for n in range(3)))
    blast = {"attacker": "bomber", "targets": [{"character": f"hero-{n}"} for n in range(3)]}
    return Hog([_call("POST", "/resolve-attack", blast, 409, seat=gm), _call("POST", "/undo", None, 409, seat=gm)])


def large_bodies(server: Server) -> Hog:
    sheet = {"weapons": [{"id": f"gun-{n}", "damage": "2d6", "range": [12, 24, 48]} for n in range(50)]}
    sheet |= {"conditions": [{"name": f"curse {n}"} for n in range(200)]}
    victims = [{"character": {"id": f"hero-{n}", **sheet}} for n in range(100)]
    return Hog([_call("POST", "/v1/resolve-attack", {"attacker": _BOMBER, "targets": victims}, 409)])


def copies(server: Server) -> Hog:
    gm, sheet = server.open_table(), {"id": "ork", **_HALF_A_MEGABYTE}
    adding = [_call("POST", f"/characters?copies={count}", sheet, 409, seat=gm) for count in (200, 18)]
    return Hog([*adding, _call("POST", "/undo", None, 409, seat=gm)])


def undos(server: Server) -> Hog:
    gm = _crowded(server)
    damage = _call("POST", "/apply-damage", {"target": "ork-1", "damage": 9}, seat=gm)
    return Hog([damage] * 20 + [_call("POST", "/undo", None, seat=gm)] * 20)


def agendas(server: Server) -> Hog:
    gm = _crowded(server, 60)
    ok(gm.post("/encounters", {"combatants": [f"ork-{n}" for n in range(1, 61)]}), 201)
    return Hog([_call("GET", "/agenda", seat=gm)])


def full_table(server: Server) -> Hog:
    gm = server.open_table()
    for kind in range(5):
        ok(gm.post("/characters", {"id": f"ork{kind}", **_ARMED}, copies=200), 201)
    return Hog([_call("GET", "", seat=gm), _call("GET", "/events?limit=1000", seat=gm)])


def reconnections(server: Server) -> Hog:
    gm = skirmish.open_skirmish(server)
    while ok(gm.post("/resolve-attack", skirmish.attacks()[0]))["seq"] < 1_100:
        skirmish.heal(gm)
    return Hog([_call("FEED", "/feed", seat=gm)], connections=60)


def watchers(server: Server) -> Hog:
    """Each socket opens with the state and the agenda of a table that has just changed."""
    gm = _crowded(server)
    ok(gm.post("/encounters", {"combatants": [f"ork-{n}" for n in range(1, 61)]}), 201)
    watch = _call("FEED", "/feed", {"after": None, "state": True, "agenda": True, "words": {}}, seat=gm)
    return Hog([watch, _call("POST", "/messages", {"text": "*[<" * 3_333}, seat=gm)], connections=60)


def _on_a_map(server: Server, terrain: list[dict[str, Any]]) -> SeatClient:
    """A hundred Extras have the turn, and their foes are at the other end of the largest map."""
    gm = _crowded(server, 100)
    ok(gm.post("/characters", {"id": "hero", "player": True}, copies=100), 201)
    pieces = {
        f"{side}-{n + 1}": {"x": x, "y": n, "side": side} for side, x in (("ork", 0), ("hero", 199)) for n in range(100)
    }
    ground = {"width": 200, "height": 200, "diagonals": "alternating", "terrain": terrain, "pieces": pieces}
    ok(gm.post("/encounters", {"combatants": [f"ork-{n}" for n in range(1, 101)], "map": ground}), 201)
    return gm


def mazes(server: Server) -> Hog:
    gm = _on_a_map(server, [{"kind": "wall", "x": x, "y": x // 4 % 2, "height": 199} for x in range(4, 196, 4)])
    move = {"action": "move", "character": "ork-1", "to": {"x": 198, "y": 150}}
    charge = {"weapon": "unarmed", "options": {"approach": True}}
    return Hog([_call("POST", "/actions", move, 409, seat=gm), _call("POST", "/mob-attack", charge, 409, seat=gm)])


def mobs(server: Server) -> Hog:
    """Each tries every weapon on every foe, and all are out of range."""
    return Hog([_call("POST", "/mob-attack", {}, 409, seat=_on_a_map(server, []))])


def odds(server: Server) -> Hog:
    return Hog([_call("POST", "/v1/odds/roll", {"notation": "1000d6"}, 422)])


def imports(server: Server) -> Hog:
    gm, blocks = server.open_table(), "".join(map(_STAT_BLOCK.format, range(1_000))).encode()
    items = [{"name": f"Thing {n}", "type": "gear", "system": {"description": "x" * 400}} for n in range(18)]
    system = {"attributes": {"agility": {"die": {"sides": 6}}}}
    pack = [{"name": f"Rat {n}", "type": "npc", "system": system, "items": items} for n in range(1_000)]
    at_table = [_call("POST", "/import", blocks, 409, seat=gm), _call("POST", "/undo", None, 409, seat=gm)]
    return Hog([_call("POST", "/v1/import", pack), *at_table])


def exports(server: Server) -> Hog:
    return Hog([_call("GET", "/export", seat=_with_a_long_log(server, 40))])


def restores(server: Server) -> Hog:
    return Hog([_call("POST", "/v1/restore", _with_a_long_log(server, 40).get("/export").content)], connections=2)


HOGS: dict[str, Callable[[Server], Hog]] = {
    scene.__name__.replace("_", "-"): scene
    for scene in (
        stateless_blasts,
        stored_blasts,
        large_bodies,
        copies,
        undos,
        agendas,
        full_table,
        reconnections,
        watchers,
        mazes,
        mobs,
        odds,
        imports,
        exports,
        restores,
    )
}

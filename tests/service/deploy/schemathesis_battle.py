"""Sets Schemathesis's bodies in a battle on a map, so that the rules see them.

Left alone, a body names nobody who is there, and has so many options that two of them clash. Here it keeps a few of its
generated values, and the battle supplies who acts, with what, on whom and where.
"""

import os
import random

import httpx
import schemathesis

from tests.support.casters import ork, psyker

_HTTP = httpx.Client(base_url=os.environ["TAPETE_URL"], timeout=60, trust_env=False)
_WIDTH, _HEIGHT = 12, 10
_KEPT_SHARE = 0.2
_WEAPONS = [
    {"id": "sword", "damage": "Str+d8"},
    {"id": "lasgun", "damage": "2d6+1", "range": [12, 24, 48], "rof": 3, "ammo": 30},
    {"id": "grenade", "damage": "3d6", "range": [5, 10, 20], "thrown": True, "area": True},
]
_ILSA = psyker(weapons=_WEAPONS, power_points=30, max_power_points=30, player=True, bennies=1)
_ORKS = [ork(f"ork-{number}") for number in (1, 2, 3)]
_PIECES = {"ilsa": {"x": 2, "y": 2}, "ork-1": {"x": 3, "y": 2}, "ork-2": {"x": 6, "y": 2}, "ork-3": {"x": 6, "y": 6}}
_MAP = {"width": _WIDTH, "height": _HEIGHT, "pieces": _PIECES, "terrain": [{"kind": "wall", "x": 4, "y": 4}]}


def _battle(first):
    """The ids of a new table at which it is `first`'s turn, and its GM's header."""
    table = _HTTP.post("/v1/tables", json={"rules": {"all_edges": True}}).raise_for_status().json()
    headers = {"Authorization": f"Bearer {table['token']}"}
    cards = ["AS", "2C"] if first == "ilsa" else ["2C", "AS"]
    fight = {"id": "fight", "combatants": list(_PIECES), "map": _MAP, "next_cards": cards}
    for path, body in [*(("characters", sheet) for sheet in (_ILSA, *_ORKS)), ("encounters", fight)]:
        _HTTP.post(f"/v1/tables/{table['id']}/{path}", json=body, headers=headers).raise_for_status()
    return {"table": table["id"], "encounter": "fight"}, headers


def _some(body, lots):
    kept = {key: value for key, value in body.items() if lots.random() < _KEPT_SHARE or key == "options"}
    return {key: _some(value, lots) if key in ("options", "rules") else value for key, value in kept.items()}


def _square(lots):
    return {"x": lots.randrange(_WIDTH), "y": lots.randrange(_HEIGHT)}


def _aim(body, lots, whom):
    generated = next(iter(body.get("targets", [])), {})
    target = {"targets": [_some(generated, lots) | {"character": whom}]}
    return target if lots.random() < 0.8 else {"targets": [], "at": _square(lots)}


def _attack(body, lots):
    weapon = lots.choice(_WEAPONS)["id"]
    return _some(body, lots) | {"attacker": "ilsa", "weapon": weapon} | _aim(body, lots, lots.choice(_ORKS)["id"])


def _cast(body, lots):
    power = lots.choice(_ILSA["powers"])
    return _some(body, lots) | {"caster": "ilsa", "power": power} | _aim(body, lots, lots.choice(list(_PIECES)))


def _mob(body, lots):
    order = _some(body, lots) | {"attackers": [], "weapon": lots.choice(["axe", "gun"]), "targets": []}
    return order | {"options": order.get("options", {}) | {"approach": True}}


def _area(body, lots):
    return _some(body, lots) | {"character": "ilsa", "weapon": "grenade", "at": _square(lots)}


def _path(body, lots):
    return {"character": "ilsa", "to": _square(lots)}


def _map(body, lots):
    patches = [one | _square(lots) for one in body.get("terrain", [])[:5]]
    terrain = [one | {"width": 1, "height": lots.randint(1, 2)} for one in patches]
    return body | _MAP | {"terrain": terrain}


def _with_sheets(body, lots):
    """A stateless call carries the sheets and the map that a table would hold."""
    sheets = {sheet["id"]: sheet for sheet in (_ILSA, *_ORKS)}
    actor = "attacker" if "attacker" in body else "caster"
    targets = [one | {"character": sheets[one["character"]]} for one in body["targets"]]
    named = {"ilsa", *(one["character"] for one in body["targets"])}
    scene = {"map": _MAP, "others": [sheets[name] for name in sheets if name not in named]}
    return body | {actor: _ILSA, "targets": targets} | (scene if lots.random() < 0.7 else {})


_SETTERS = {"resolve-attack": _attack, "cast": _cast, "mob-attack": _mob, "area": _area, "path": _path, "map": _map}


@schemathesis.hook
def before_call(context, case, kwargs):
    path = case.operation.path
    lots = random.Random(ascii(case.body))
    setter = _SETTERS[path.rpartition("/")[2]]
    case.body = setter(case.body if isinstance(case.body, dict) else {}, lots)
    case.headers = {name: value for name, value in (case.headers or {}).items() if name == "Prefer"}
    case.query = {name: value for name, value in (case.query or {}).items() if name != "as_seat"}
    if "{table}" in path:
        ids, headers = _battle("ork-1" if setter is _mob else "ilsa")
        case.path_parameters = {name: ids[name] for name in case.path_parameters}
        case.headers |= headers
    else:
        case.body = _with_sheets(case.body, lots)

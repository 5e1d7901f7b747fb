"""The game that the benchmarks play: guards who attack orks without end, and never wait for a decision."""

from typing import Any

from tests.support.server import SeatClient, Server, ok

TRAIT_ROLL = {"kind": "trait", "die": "d8", "wild_card": True, "modifier": 1}
# Those who fight. At a larger table the rest look on.
PAIRS = 8
_GUARD = {
    "wild_card": True,
    "attributes": {"agility": "d8", "strength": "d8", "vigor": "d8"},
    "skills": {"fighting": "d8", "shooting": "d8", "notice": "d6"},
    "armor": 2,
    "orders": {"preset": "prudent"},
    "weapons": [{"id": "sword", "damage": "Str+d8"}, {"id": "lasgun", "damage": "2d6+1", "range": [12, 24, 48]}],
}
ORK = {
    "attributes": {"strength": "d8", "vigor": "d8"},
    "skills": {"fighting": "d6"},
    "armor": 1,
    # So that it lasts a whole turn of the benchmark, and every hit has something to do.
    "max_wounds": 20,
    "orders": {"preset": "prudent"},
    "weapons": [{"id": "axe", "damage": "Str+d6"}],
}
ATTACK = {"attacker": {"id": "guard", **_GUARD}, "weapon": "sword", "targets": [{"character": {"id": "ork", **ORK}}]}
# None of them pauses the attack or adds another, so it differs from the plain one only in what has to be looked at.
_TEN_EDGES = [
    "Alertness",
    "Block",
    "Brawler",
    "Combat Reflexes",
    "Dodge",
    "Elan",
    "Giant Killer",
    "Iron Jaw",
    "Martial Artist",
    "Nerves of Steel",
]
ATTACK_WITH_EDGES = {
    "rules": {"all_edges": True},
    "attacker": {"id": "guard", **_GUARD, "edges": _TEN_EDGES},
    "weapon": "sword",
    "targets": [{"character": {"id": "ork", **ORK, "edges": _TEN_EDGES}}],
}


def sheets(characters: int) -> list[dict[str, Any]]:
    kinds = {"guard": _GUARD, "ork": ORK}
    return [{"id": f"{kind}-{n}", **sheet} for n in range(characters // 2) for kind, sheet in kinds.items()]


def open_skirmish(server: Server, characters: int = 2 * PAIRS) -> SeatClient:
    return server.open_table(*sheets(characters))


def attacks() -> list[dict[str, Any]]:
    return [{"attacker": f"guard-{n}", "weapon": "sword", "targets": [{"character": f"ork-{n}"}]} for n in range(PAIRS)]


def heal(gm: SeatClient) -> None:
    for n in range(PAIRS):
        ok(gm.request("PATCH", f"/characters/ork-{n}", {"wounds": 0, "conditions": []}))

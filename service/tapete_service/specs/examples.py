"""Example bodies, by operation. Those for a table tell one story, and a test sends them all in this order."""

from typing import Any

_JULIUS = {
    "id": "julius",
    "name": "Julius",
    "wild_card": True,
    "player": True,
    "attributes": {"agility": "d8", "strength": "d6", "vigor": "d8"},
    "skills": {"fighting": "d8", "shooting": "d8", "driving": "d8", "occult": "d10"},
    "armor": 2,
    "orders": {"preset": "prudent"},
    "weapons": [
        {"id": "sword", "damage": "Str+d8"},
        {"id": "lasgun", "damage": "2d6+1", "ap": 2, "range": [12, 24, 48], "rof": 3, "ammo": 60},
    ],
}
_ILSA = {
    "id": "ilsa",
    "wild_card": True,
    "attributes": {"smarts": "d8"},
    "skills": {"psionics": "d8"},
    "edges": ["Arcane Background (Psionics)"],
    "powers": ["Bolt", "Protección"],
}
_ORK = {"id": "ork", "attributes": {"vigor": "d8"}, "skills": {"fighting": "d6"}, "armor": 1}
_CHIMERA = {"id": "chimera", "scale": "large", "toughness": 16, "armor": 4, "handling": 0, "top_speed": 70}
_EVA = {"id": "eva", "system": "special", "player": True, "max_hp": 20}

EXAMPLES: dict[str, dict[str, Any]] = {
    "roll": {
        "notation": {"notation": "2d6+1"},
        "trait": {"kind": "trait", "die": "d10", "modifier": -2},
        "opposed": {"kind": "opposed", "actor": {"die": "d8"}, "opponent": {"die": "d6", "wild_card": False}},
        "special": {"kind": "special", "attribute": 2},
        "from a sheet": {"character": _JULIUS, "trait": "occult"},
    },
    "resolveAttack": {
        "a burst": {
            "attacker": _JULIUS,
            "weapon": "lasgun",
            "targets": [{"character": _ORK, "distance": 20, "cover": 2}],
            "options": {"rof": 3},
        }
    },
    "applyDamage": {
        "savage": {"target": _JULIUS, "damage": 14, "ap": 2},
        "special": {"target": _EVA, "damage": "2d6"},
        "vehicle": {"vehicle": _CHIMERA, "driver": _JULIUS, "damage": "4d6"},
    },
    "cast": {
        "a Bolt": {
            "caster": _ILSA,
            "power": "bolt",
            "targets": [{"character": _ORK, "distance": 6}],
        }
    },
    "chaseManeuver": {
        "pulling ahead": {
            "chase": {
                "track": ["2S", "10H", "QD", "AC", "JOKER"],
                "groups": [
                    {"id": "squad", "side": "guard", "position": 3, "leader": _JULIUS, "vehicle": _CHIMERA},
                    {"id": "mob", "side": "orks", "position": 1, "leader": _ORK},
                ],
            },
            "group": "squad",
            "maneuver": "change_position",
            "as_action": True,
        }
    },
    "openTable": {"savage": {"name": "Tunnels", "system": "savage", "rules": {"preset": "house"}}},
    "editTable": {"deadlines": {"rules": {"gritty_damage": False}, "settings": {"deadline_seconds": 43_200}}},
    "addCharacter": {
        "a Wild Card": _JULIUS,
        "a caster": _ILSA,
        "an Extra": _ORK,
        "hidden": {**_ORK, "id": "sniper", "hidden": True},
    },
    "editCharacter": {"orders": {"orders": {"soak": "always"}}, "ammunition": {"weapons": {"lasgun": {"ammo": 30}}}},
    "addVehicle": {"a transport": _CHIMERA},
    "editVehicle": {"cover": {"cover": 2}},
    "addSeat": {"a player": {"name": "Ana", "role": "player", "characters": ["julius"]}},
    "editSeat": {"rename": {"name": "Ana María"}},
    "rollAtTable": {
        "a trait": {"character": "julius", "trait": "occult"},
        "secret": {"notation": "d100", "visibility": "gm"},
    },
    "resolveAttackAtTable": {
        "with entered dice": {
            "attacker": "julius",
            "weapon": "lasgun",
            "targets": [{"character": "ork", "distance": 10}],
            "faces": {"trait": [5], "wild": [2], "damage": [3, 3]},
        }
    },
    "amend": {"forgotten cover": {"changes": {"targets": {"0": {"cover": 2}}}}},
    "makeRuling": {
        "a Benny": {"action": "award_bennies", "characters": ["julius"]},
        "time": {"action": "advance_clock", "minutes": 10},
        "a Dramatic Task": {"action": "set_dramatic_task", "id": "bomb", "characters": ["ilsa"], "skills": ["repair"]},
    },
    "startEncounter": {
        "a chase": {
            "id": "tunnels",
            "chase": {
                "track": ["2S", "10H", "QD", "AC", "JOKER"],
                "groups": [
                    {"id": "squad", "side": "guard", "position": 3, "leader": "julius", "vehicle": "chimera"},
                    {"id": "mob", "side": "orks", "position": 1, "leader": "ork"},
                ],
            },
            "next_cards": ["AS", "9H"],
        }
    },
    "joinEncounter": {"a latecomer": {"combatants": ["sniper"], "next_cards": ["3D"]}},
    "chaseManeuverAtTable": {
        "pulling ahead": {"group": "squad", "maneuver": "change_position", "faces": {"trait": [5], "wild": [2]}}
    },
    "act": {"end the turn": {"action": "end_turn", "character": "julius"}},
    "setPlan": {
        "shoot": {
            "steps": [{"resolve_attack": {"attacker": "julius", "weapon": "lasgun", "targets": [{"character": "ork"}]}}]
        }
    },
    "applyDamageAtTable": {"a trap": {"target": "julius", "damage": 13, "orders": {"soak": "ask"}}},
    "answerDecision": {"soak": {"option": "soak"}},
}

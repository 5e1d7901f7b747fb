"""The stateless requests of a recording, each as a path and a body."""

import json
from pathlib import Path

from tests.support.cast import hero
from tests.support.random_sheets import (
    BANDS,
    OTHER_EDGES,
    SAVAGE_ATTRIBUTES,
    SKILLS,
    SPECIAL_ATTRIBUTES,
    attack_options,
    battered_sheet,
    check_options,
    savage_rules,
    savage_sheet,
    some,
    special_rules,
    special_sheet,
    vehicle,
)

NOTATIONS = (
    *("2d6+1", "d%", "(2d6+3)*2-d4", "3d6/2", "4d6!", "3d6!!kh2", "4d6x>=5", "4d6dl1", "3d6kl2", "{d8!, d6!}kh"),
    *("{2d6+d8}kh2", "s8", "s8w10+2", "3s8-2", "3e6", "s10t6+1 the ork", "2d6!t7r2", "3x4d6k3", "/r 2d6[fire] # hot"),
)
# The sheet that the manual shows, whose own modifier stands for an Edge that it also lists.
JULIUS = {
    "id": "julius",
    "wild_card": True,
    "player": True,
    "edges": ["Ambidiestro", "Alertness"],
    "modifiers": [{"source": "Alertness", "value": 2, "applies_to": ["notice"]}],
}
STAT_BLOCKS = Path(__file__).parents[2] / "service" / "imports" / "files"
CASES = Path(__file__).parents[2] / "cases"
CORE_EDGES = (Path(__file__).parent / "core-edges.txt").read_text(encoding="utf-8").splitlines()


def trait_roll(random):
    who = {"character": battered_sheet(random, "eva"), "trait": random.choice([*SKILLS, *SAVAGE_ATTRIBUTES])}
    bare = {"die": random.choice(["d4", "d10", "d12+1", "unskilled"]), "wild_card": random.random() < 0.5}
    scene = some(random, 0.15, modifier=-2, target_number=6, count=3, joker=True, actions=2, distance=9, important=True)
    return {"kind": "trait", **(who if random.random() < 0.85 else bare), **scene, "rules": savage_rules(random)}


def opposed_roll(random):
    sides = {side: {"character": battered_sheet(random, side), "trait": random.choice(SKILLS)} for side in "ab"}
    return {"kind": "opposed", "actor": sides["a"], "opponent": sides["b"], "rules": savage_rules(random)}


def special_check(random):
    who = {"character": special_sheet(random, "eva", player=True), "attribute": random.choice(SPECIAL_ATTRIBUTES)}
    skill = some(random, 0.5, skill="guns")
    return {"kind": "special", **who, **skill, **check_options(random), "rules": special_rules(random)}


def savage_attack(random):
    attacker = savage_sheet(random, "eva", **some(random, 0.2, wounds=1, wild_card=True))
    weapon = random.choice(attacker["weapons"])

    def target(name):
        friend, foe = (savage_sheet(random, f"{name}-{side}", wild_card=False) for side in ("friend", "foe"))
        scene = some(random, 0.2, cover=[2, 4], distance=[1, 4, 11], gang_up=2, may_evade=True)
        scene |= some(random, 0.12, adjacent_allies=(friend,), adjacent_foes=(foe,))
        if random.random() < 0.12:
            return {"vehicle": vehicle(random, f"{name}-car"), "driver": friend}
        return {"character": battered_sheet(random, name), **scene}

    return {
        "attacker": attacker,
        "weapon": weapon["id"] if random.random() < 0.9 else "unarmed",
        "targets": [target(name) for name in ["ork", "nob"][: 1 + ("rof" in weapon or "area" in weapon)]],
        "options": attack_options(random, weapon) | some(random, 0.1, joker=True, the_drop=True, running=True),
        "rules": savage_rules(random),
    }


def special_attack(random):
    attacker = special_sheet(random, "eva", player=True)
    crowd = not {"area", "auto", "volley"}.isdisjoint(attacker["weapons"][0]["tags"])
    names = ["raider", "brute"][: 1 + crowd]
    targets = [{"character": special_sheet(random, name), "band": random.choice(BANDS[:3])} for name in names]
    options, rules = check_options(random), special_rules(random)
    return {"attacker": attacker, "weapon": "gun", "targets": targets, "options": options, "rules": rules}


def damage(random):
    amount, kind = random.choice([5, 9, 13, 18, 26, "3d6", "4d8+2"]), random.random()
    if kind < 0.2:
        return {"target": special_sheet(random, "eva", player=kind < 0.1), "damage": amount}
    crewed = {"vehicle": vehicle(random, "car"), "driver": savage_sheet(random, "eva")}
    struck = crewed if kind < 0.45 else {"target": battered_sheet(random, "eva")}
    return {**struck, "damage": amount, **some(random, 0.3, ap=2, heavy=True), "rules": savage_rules(random)}


def maneuver(random):
    def group(name):
        rides = some(random, 0.8, vehicle=vehicle(random, f"{name}-car"))
        return {"id": name, "side": name, "position": 3, "leader": battered_sheet(random, name), **rides}

    name = random.choice(
        ["change_position", "drop_back", "evade", "hold_steady", "flee", "complication", "ram", "force"]
    )
    own, rival = group("guard"), group("orks")
    against = {"target_group": "orks"} if name in ("ram", "force") else {}
    chase = {"groups": [own | {"position": 8} if name == "flee" else own, rival]}
    return {"group": "guard", "maneuver": name, **against, "chase": chase, "rules": savage_rules(random)}


def stat_block(random):
    sheet = savage_sheet(random, "tunnel rat")
    traits = {kind: ", ".join(f"{n.title()} {d}" for n, d in sheet[kind].items()) for kind in ("attributes", "skills")}
    return (
        f"{sheet['name']}{' (Wild Card)' * sheet['wild_card']}\n"
        f"Attributes: {traits['attributes']}\nSkills: {traits['skills']}\n"
        f"Pace: {random.randint(4, 8)}; Parry: {random.randint(4, 8)}; Toughness: {random.randint(7, 11)} (2)\n"
        f"Edges: {', '.join(sheet['edges'][2:8])}\n"
        "Gear: Knife (Str+d4), Carbine (Range 12/24/48, Damage 2d8, RoF 3, AP 2)\n"
    )


def foundry_actor(random):
    key = random.choice(["data", "system"])

    def die():
        return {"die": {"sides": random.choice([4, 6, 8, 10, 12]), "modifier": 0}}

    items = [
        *(("skill", skill.title(), die()) for skill in random.sample(SKILLS, 4)),
        *(("edge", edge, {}) for edge in ("Dodge", *random.sample(OTHER_EDGES, 3))),
        ("weapon", "Pistol", {"damage": "2d6+1", "range": "12/24/48", "ap": 1, "equipped": True}),
        ("armor", "Coat", {"armor": 2, "equipped": True, "locations": {"torso": True}}),
    ]
    fields = {"attributes": {name: die() for name in SAVAGE_ATTRIBUTES}, "wildcard": random.random() < 0.5}
    owned = [{"type": kind, "name": name, key: own} for kind, name, own in items]
    return json.dumps({"name": "Nix", "type": "npc", key: fields, "items": owned})


def with_every_edge(random):
    """Every name of the core game's, in both languages, on both sides of an attack and of its odds."""
    for first in range(0, len(CORE_EDGES), 40):
        attacker, target = (hero(name, edges=CORE_EDGES[first : first + 40]) for name in ("eva", "nob"))
        weapon = random.choice(["sword", "lasgun"])
        attack = {
            "attacker": attacker,
            "weapon": weapon,
            "targets": [{"character": target}],
            "options": {"modifier": 4},
        }
        yield from ((path, attack) for path in ("/v1/resolve-attack", "/v1/odds/resolve-attack"))


def across_the_bounds():
    """Each value on either side of a rule's threshold."""
    for count in range(6):
        target = {"character": hero("nob", edges=["Elan"], bennies=count, orders={"soak": "to_survive"}, wounds=3)}
        attack = {"attacker": hero(), "weapon": "sword", "targets": [target | {"gang_up": count}]}
        yield from ((path, attack) for path in ("/v1/resolve-attack", "/v1/odds/resolve-attack"))
    for gap in range(3, 8):
        groups = [
            {"id": side, "side": side, "position": at, "leader": hero(side)} for side, at in (("a", 1 + gap), ("b", 1))
        ]
        yield "/v1/chase-maneuver", {"group": "a", "maneuver": "flee", "chase": {"groups": groups}}
    for speed in (0, 40, 96, 97, 120, 193, 194):
        car = {"id": "car", "toughness": 8, "top_speed": 200, "speed": speed, "wounds": 3}
        yield "/v1/apply-damage", {"vehicle": car, "driver": hero(), "damage": 12, "faces": {"control": [7]}}


def stateless_calls(random):
    """A body that is a string is sent as a file."""
    yield "/v1/roll", {"character": JULIUS, "trait": "notice"}
    yield from ((path, {"notation": notation}) for notation in NOTATIONS for path in ("/v1/roll", "/v1/odds/roll"))
    for path, make, count in (
        ("/v1/roll", trait_roll, 50),
        ("/v1/roll", opposed_roll, 15),
        ("/v1/roll", special_check, 20),
        ("/v1/resolve-attack", savage_attack, 100),
        ("/v1/resolve-attack", special_attack, 45),
        ("/v1/apply-damage", damage, 50),
        ("/v1/chase-maneuver", maneuver, 45),
        ("/v1/odds/roll", trait_roll, 10),
        ("/v1/odds/roll", opposed_roll, 5),
        ("/v1/odds/roll", special_check, 5),
        ("/v1/odds/resolve-attack", savage_attack, 25),
        ("/v1/odds/resolve-attack", special_attack, 10),
        ("/v1/import", stat_block, 8),
        ("/v1/import", foundry_actor, 6),
    ):
        yield from ((path, make(random)) for _ in range(count))
    yield from (("/v1/import", file.read_text(encoding="utf-8")) for file in sorted(STAT_BLOCKS.iterdir()))
    for file in sorted(CASES.rglob("*.json")):
        yield from ((f"/v1/{case['verb']}", case["request"]) for case in json.loads(file.read_bytes()))
    yield from with_every_edge(random)
    yield from across_the_bounds()

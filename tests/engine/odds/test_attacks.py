"""Attacks, against icepool and against a seeded simulation of the engine. ODDS_TRIALS sets the simulation's size."""

import os
import random
from collections import Counter

import icepool
import pytest

from tapete_engine.dice.chance import Chance
from tapete_engine.referee.stateless.requests import StatelessAttack
from tapete_engine.referee.stateless.run import decide_stateless
from tests.support.odds import acing, attack_odds, chances, icepool_wounds, observed
from tests.support.refusals import refused

TRIALS = int(os.environ.get("ODDS_TRIALS", "200"))
GUARD = {
    "id": "guard",
    "wild_card": True,
    "attributes": {"strength": "d8"},
    "skills": {"fighting": "d8", "shooting": "d8", "athletics": "d8"},
    "weapons": [
        {"id": "sword", "damage": "Str+d6"},
        {"id": "gun", "damage": "2d6", "range": [12, 24, 48], "rof": 6},
        {"id": "grenade", "damage": "3d6", "range": [5, 10, 20], "area": True, "thrown": True},
    ],
}
BOSS = {"id": "boss", "wild_card": True, "attributes": {"vigor": "d8"}, "bennies": 2, "orders": {"soak": "always"}}


def ork(name="ork", **fields):
    return {"id": name, "attributes": {"vigor": "d6"}, **fields}


def attack(weapon, *targets, by=GUARD, rules=None, **options):
    listed = [one if {"character", "vehicle"} & one.keys() else {"character": one} for one in targets]
    return {"attacker": by, "weapon": weapon, "targets": listed, "options": options, "rules": rules or {}}


def exactly(value):
    return pytest.approx(value, abs=1e-10)


@pytest.mark.parametrize("shaken", [False, True])
@pytest.mark.parametrize(("modifier", "armor"), [(0, 0), (-5, 3), (4, 9)])
def test_one_attack_agrees_with_icepool(modifier, armor, shaken):
    target = ork(parry=5, armor=armor, wild_card=True, conditions=["shaken"] * shaken)
    odds = attack_odds(**attack("sword", target, modifier=modifier)).targets["ork"]
    expected = Counter(chances(icepool_wounds(8, 5 - modifier, (8, 6), 5 + armor, shaken=shaken)))
    assert odds.hit == exactly(1 - expected[-2])
    assert odds.shaken_or_worse == exactly(1 - expected[-2] - expected[-1])
    assert odds.wounds[1:] == exactly(tuple(expected[wounds] for wounds in range(1, 5)))
    assert (odds.incapacitated, sum(odds.wounds)) == exactly((expected[4], 1))


def test_a_standing_order_to_soak_agrees_with_icepool():
    def best(sides):
        return icepool.highest(acing(sides), acing(6))

    def damage(natural):
        return icepool.Die([0]) if natural < 4 else (2 + (natural >= 8)) @ acing(6)

    wounds = best(8).clip(1, 8).map(damage).map(lambda total: max(0, (total - 6) // 4))
    expected = chances((wounds - best(8) // 4).clip(0, 4))
    odds = attack_odds(**attack("gun", BOSS)).targets["boss"]
    assert odds.wounds == exactly(tuple(expected[wounds] for wounds in range(5)))


@pytest.mark.parametrize("kill_order", [True, False])
def test_a_burst_agrees_with_icepool_die_by_die(kill_order):
    """Every hit kills, so each outcome is the set of those who were hit."""
    needed = (4, 6, 5)

    def struck(wild, *dice):
        if wild == 1 and dice.count(1) >= 2:
            return ()
        if not kill_order:
            lowest = dice.index(min(dice))
            return tuple(i for i, die in enumerate(dice) if max(die, wild * (i == lowest)) >= needed[i])
        fallen = 0
        for die in dice:
            if die < needed[fallen] <= wild:
                die, wild = wild, 0
            fallen += die >= needed[fallen]
        return tuple(range(fallen))

    expected = chances(icepool.map(struck, acing(6).clip(1, 6), *[acing(8).clip(1, 6)] * 3))
    targets = [{"character": ork(str(i)), "cover": cover - 4} for i, cover in enumerate(needed)]
    request = attack("gun", *targets, rules={"kill_order": kill_order}, rof=3, bipod=True, damage_modifier=20)
    for name, odds in attack_odds(**request).targets.items():
        assert odds.incapacitated == exactly(sum(chance for hit, chance in expected.items() if int(name) in hit))


RANGER = {"id": "eva", "system": "special", "max_hp": 20, "attributes": {"perception": 1, "luck": 1}}
RAIDER = {"id": "raider", "system": "special", "max_hp": 7, "dr": 2}
ALWAYS_BATTERED = {"injury_table": {"rows": [{"up_to": 12, "results": ["battered"]}]}, "preset": "standard"}
SCENES = {
    "a burst down a kill order": attack("gun", ork("a"), {"character": ork("b"), "cover": 2}, ork("c"), rof=3),
    "soaks that run out": attack("gun", BOSS | {"wounds": 2}, ork(), rof=4, modifier=4),
    "injuries in mid-burst": attack(
        "gun",
        BOSS | {"attributes": {"vigor": "d10"}},
        rules=ALWAYS_BATTERED | {"gritty_damage": True},
        rof=4,
        bipod=True,
    ),
    "rerolled soaks": attack(
        "gun",
        BOSS | {"bennies": 3, "wounds": 3, "edges": ["Elan"], "orders": {"soak": "to_survive"}},
        rules={"preset": "standard"},
        rof=2,
        damage_modifier=6,
    ),
    "dice assigned ahead": attack(
        "gun", {"character": ork("a"), "assigned_dice": 3}, BOSS, rules={"preset": "standard"}, rof=5
    ),
    "a last Benny to survive": attack(
        "gun", BOSS | {"bennies": 1, "wounds": 2, "orders": {"soak": "to_survive"}}, rof=2
    ),
    "frenzy": attack(
        "sword", ork("a", parry=7, conditions=["shaken"]), ork("b"), by=GUARD | {"edges": ["Improved Frenzy"]}
    ),
    "an Extra who can fumble": attack(
        "gun",
        ork(edges=["Hardy", "Resilient"]),
        by=GUARD | {"wild_card": False, "skills": {}},
        rof=2,
        important=True,
        modifier=7,
    ),
    "fanatics who are also targets": attack(
        "gun",
        {"character": BOSS, "adjacent_allies": [ork("a"), ork("b")]},
        ork("a"),
        rof=4,
        modifier=4,
        called_shot="arm",
    ),
    "a leader who falls first": attack(
        "gun", ork("chief", edges=["Hold the Line"]), ork(leaders={"chief": 1}), rof=3, bipod=True
    ),
    "a blast": attack("grenade", {"character": BOSS, "may_evade": True, "distance": 7}, ork()),
    "a knockout": attack("sword", BOSS, rules={"preset": "standard"}, the_drop=True, non_lethal=True),
    "a vehicle": attack("gun", {"vehicle": {"id": "cart", "toughness": 6, "speed": 0}}),
    "a messy, light weapon": attack(
        "gun",
        RAIDER,
        by=RANGER
        | {"weapons": [{"id": "gun", "damage": "2d6", "tags": ["messy", "light"]}]}
        | {"orders": {"preset": "prudent"}},
    ),
    "a cone": attack(
        "gun",
        RAIDER,
        *({"character": RAIDER | {"id": band}, "band": band} for band in ("near", "extreme")),
        by=RANGER | {"weapons": [{"id": "gun", "damage": "3d6+1", "tags": ["area"]}]},
    ),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_odds_agree_with_the_engine_itself(scene):
    request, generator = StatelessAttack.model_validate(SCENES[scene]), random.Random(scene)
    sheets = [target.get("character") or target["vehicle"] for target in SCENES[scene]["targets"]]
    seen = {sheet["id"]: Counter() for sheet in sheets}
    for _ in range(TRIALS):
        decided = decide_stateless(request, Chance(lambda sides: generator.randint(1, sides)))
        for sheet in sheets:
            seen[sheet["id"]].update({key: int(was) for key, was in observed(decided, sheet["id"], sheet).items()})
    for name, odds in attack_odds(**SCENES[scene]).targets.items():
        expected = odds.model_dump() | dict(enumerate(odds.wounds))
        for key in {*seen[name], *range(5)}:
            spread = (expected[key] * (1 - expected[key]) / TRIALS) ** 0.5
            assert seen[name][key] / TRIALS == pytest.approx(expected[key], abs=4 * spread + 2 / TRIALS), (name, key)


def test_the_reply_names_what_it_leaves_out():
    heroic = GUARD | {"orders": {"preset": "heroic"}}
    assert attack_odds(**attack("gun", ork())).leaves_out == ()
    assert attack_odds(**attack("grenade", ork(), by=heroic)).leaves_out == ("rerolls", "deviation")


def test_an_attack_that_would_be_refused_has_no_odds():
    with refused("out_of_range"):
        attack_odds(**attack("gun", {"character": ork(), "distance": 49}))

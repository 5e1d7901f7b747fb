"""Whatever values an export holds, it gives sheets that work or a refusal, and never an error."""

import json
import os
from random import Random

import pytest

from tapete_engine import Refusal
from tapete_engine.savage.stats import admitted, derived
from tapete_service.imports import read_file
from tapete_service.text import translated
from tests.service.imports.exports import TABLES, actor, die, effect, export, item

ROUNDS = int(os.environ.get("FUZZED_EXPORTS", "150"))
KEYS = (
    "system.stats.toughness.armor",
    "system.stats.parry.value",
    "system.stats.size",
    "system.wounds.max",
    "system.pace.running.die",
    "system.powerPoints.Faith.max",
    "system.attributes.vigor.die.sides",
    "system.stats.globalMods.agility",
    "@Skill{Notice}[system.die.modifier]",
    "@Weapon{Gun}[system.damage]",
)
GUN = {"damage": "2d6", "range": "1/2/3", "shots": 2, "minStr": "d6", "notes": "Reach 1", "quantity": 2, "weight": 1}
ACTOR = actor(
    item("skill", "Notice", swid="notice", attribute="smarts", **die(8, 2)),
    item("edge", "Brawny", [effect(key, 1) for key in KEYS]),
    item("hindrance", "Slow", major=True, swid="slow"),
    item("ability", "Bite", description="Str+d6"),
    item("ability", "Armor +2"),
    item("weapon", "Gun", **GUN, trademark=1, rangeType=2, actions={"trait": "Shooting", "dmgMod": 1, "traitMod": 1}),
    item("armor", "Coat", armor=2, toughness=1, minStr="d6", equipStatus=3, locations={"torso": True}),
    item("shield", "Lid", parry=1, cover=-2),
    item("consumable", "Salve", quantity=2, weight=1, charges={"value": 1, "max": 3}),
    item("power", "Bolt", swid="bolt", trapping="fire", actions={"trait": "Faith"}),
    kind="character",
    effects=[effect(KEYS[0], 1, statuses=["shaken"], origin="Item.a"), {"label": "Prone"}],
    stats={"toughness": {"value": 5, "armor": 1}, "parry": {"value": 0, "modifier": 1}, "size": 1},
    details={"autoCalcToughness": True, "currency": 5},
    pace={"ground": 6, "fly": 8, "running": {"die": 6, "mod": 0}},
    wounds={"value": 1, "max": 3, "ignored": 1},
    bennies={"value": 2, "max": 4},
    powerPoints={"general": {"value": 1, "max": 5}},
    advances={"list": [{"planned": False}]},
)
PROFILE = GUN | {"name": "Thrown", "thrown_weapon": True, "toHitMod": 1, "skillName": "Athletics", "parry_modifier": 1}
EXPORT = export(
    edges=[{"name": "Brawny"}],
    hindrances=[{"name": "Slow", "major": True}],
    abilities=[{"name": "Claws", "description": "Str+d6"}],
    weapons=[GUN | {"name": "Gun", "range": "Melee", "activeProfile": 0, "profiles": [{"reach": 1}, PROFILE]}],
    armor=[{"name": "Coat", "armor": 2, "equipped": True, "coversTorso": True, "minStr": "d6"}],
    shields=[{"name": "Lid", "parry": 1, "equipped": True}],
    gear=[{"name": "Sack", "quantity": 1, "contains": {"gear": [{"name": "Rope"}]}}],
    abs=[{"arcaneSkill": "Faith", "powerPointsMax": 10, "powers": [{"name": "Bolt", "trappings": "fire"}]}],
    alliedExtras=[export()],
    size=1,
    armorValue=2,
    runningDie="d4-1",
    wealth=5,
    woundsMax=4,
    benniesMax=4,
    wounds=1,
)
JUNK = (
    *(None, True, False, 0, 1, 2, 5, -1, -101, 101, 999, 10**9 - 1, 10**30, 1.5, 1e308, float("nan")),
    *(
        "",
        " ",
        "_",
        "(",
        "é",
        "\U0001f400",
        "ﷺ" * 150,
        "x" * 300,
        "d12+99",
        "1-3d6",
        "0d0",
        "3/2/1",
        "<b>",
        "{x}",
        "Str",
        *KEYS,
    ),
    *("weapon", "ability", "skill", "Unarmed", "Size 99", "Armor +999", "Breath Weapon (Cold): 0d0", "Bite: 99d99"),
    *([], {}, [1], [{}], [[]], {"value": {}}),
)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("whole", [ACTOR, EXPORT], ids=["foundry", "savaged.us"])
def test_any_values_give_working_sheets_or_a_refusal(whole):
    read = 0
    for seed in range(ROUNDS):
        random, given = Random(seed), json.loads(json.dumps(whole))
        for holder, key in random.sample(list(places(given)), random.randint(1, 15)):
            holder[key] = random.choice(JUNK)
        try:
            sheets, warnings = read_file(json.dumps(given).encode())
        except Refusal:
            continue
        read += 1
        assert all(translated(warning, "es") != warning for warning in warnings), seed
        for sheet in sheets:
            assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet, seed
            assert all(derived(table, admitted(table, sheet)).pace >= 0 for table in TABLES), seed
    assert read > ROUNDS // 2

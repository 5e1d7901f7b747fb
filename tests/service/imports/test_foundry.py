import json

import pytest

from tapete_engine.savage.stats import derived
from tapete_engine.table.state import TableState
from tapete_service.imports import read_file
from tests.service.imports.exports import actor, die, effect, item
from tests.support.refusals import refused


def read(value):
    (sheet,), warnings = read_file(json.dumps(value).encode())
    return sheet, " ".join(warnings)


@pytest.mark.parametrize("key", ["data", "system"])
def test_old_and_new_actors(key):
    sheet, _ = read(
        actor(
            item("skill", "Pelear", **die(8, "")),
            item("skill", "Unskilled Attempt", **die(4, -2)),
            item("skill", "Tinkering", attribute="smarts", **die(6)),
            item("edge", "Nerves Of Steel"),
            item("hindrance", "Greedy", major=True),
            item("power", "Spark", pp=1, damage="2d6"),
            key=key,
            wildcard=True,
            stats={"speed": {"value": 8, "runningDie": 10.0}, "size": -1},
            details={"biography": {"value": "<p>Born in a @Compendium[x.y]{boiler}&hellip;</p>"}},
            status={"isShaken": True},
            wounds={"value": 1, "max": 4},
        )
    )
    assert (sheet.id, sheet.wild_card, sheet.player, sheet.attributes.strength) == ("nix", True, False, "d12+2")
    assert (sheet.skills, sheet.skill_attributes) == ({"fighting": "d8", "tinkering": "d6"}, {"tinkering": "smarts"})
    assert sheet.edges == ("Nerves of Steel", "Greedy (Major)")
    assert (sheet.pace, sheet.running_die, sheet.size, sheet.wounds, sheet.max_wounds) == (8, "d10", -1, 1, 4)
    assert sheet.has("shaken")
    assert sheet.notes == "Power: Spark (pp 1, damage 2d6)\nBorn in a boiler…"


GEAR = (
    item("skill", "Fighting", **die(8)),
    item("edge", "Block", [effect("system.stats.parry.value", 1)]),
    item("armor", "Coat", armor="2", equipStatus=3, locations={"torso": True, "arms": True}),
    item("armor", "Spare plate", armor=4, equipStatus=1, locations={"torso": True}),
    item("shield", "Lid", parry=1, equipped=True),
)


@pytest.mark.parametrize(
    ("toughness", "parry", "expected"),
    [
        ({"value": 0, "armor": 0}, 0, (7, 2, 8)),
        ({"value": 9, "armor": 2}, 6, (9, 2, 6)),
        ({"value": "14(4)"}, "5", (14, 4, 5)),
    ],
)
def test_stored_defences_are_kept_and_zeros_are_derived(toughness, parry, expected):
    sheet, _ = read(actor(*GEAR, stats={"toughness": toughness, "parry": {"value": parry}}))
    effective = derived(TableState(), sheet)
    assert (effective.toughness, sheet.armor, effective.parry) == expected
    assert sheet.armor_at == dict.fromkeys(("head", "leg"), sheet.armor - 2)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"damage": "@str+d6; Parry +1; Reach 1", "ap": None, "rof": 0}, {"damage": "Str+d6", "parry": 1, "rof": 1}),
        ({"damage": "", "range": "3/6/12; Str+d6 damage"}, {"damage": "Str+d6", "range": (3, 6, 12)}),
        ({"damage": "2d8x", "range": "24/48/96", "rof": "3", "ap": "2"}, {"damage": "2d8", "rof": 3, "ap": 2}),
        ({"damage": "@Str", "shots": 12, "currentShots": 5}, {"damage": "Str", "ammo": 5, "capacity": 12}),
        ({"damage": "2d6", "shots": 6, "currentShots": 0, "actions": {"dmgMod": "+1"}}, {"damage": "2d6+1", "ammo": 6}),
        ({"damage": 3, "range": 0}, {"damage": "3"}),
    ],
)
def test_weapons_as_users_fill_them_in(fields, expected):
    (weapon,) = read(actor(item("weapon", "Thing", **fields)))[0].weapons
    assert weapon.model_dump(include=set(expected)) == expected


def test_a_weapon_with_no_damage_and_a_nameless_item_are_reported():
    sheet, warnings = read(actor(item("weapon", "Net", damage=""), item("edge", None)))
    assert (sheet.weapons, sheet.edges, sheet.notes) == ((), (), "Weapon: Net")
    assert "Net" in warnings
    assert "no name" in warnings


@pytest.mark.parametrize("limit", [0, 1, 3])
def test_an_extra_follows_the_rules_whatever_its_wound_limit(limit):
    sheet, warnings = read(actor(wounds={"value": 0, "max": limit}))
    assert (derived(TableState(), sheet).max_wounds, "wounds.max" in warnings) == (0, limit > 0)


def test_an_effect_counts_once_and_only_when_switched_on():
    keen = effect("@Skill{Notice}[system.die.modifier]", "2")
    off, odd = effect("system.stats.size", 1, disabled=True), effect("system.details.currency", 5)
    sheet, warnings = read(actor(item("edge", "Alertness", [keen, off]), effects=[keen, odd]))
    assert [(one.source, one.value, one.applies_to) for one in sheet.modifiers] == [("Alertness", 2, ("notice",))]
    assert (sheet.size, "currency" in warnings) == (0, True)


@pytest.mark.parametrize(
    "packed",
    [
        json.dumps,
        lambda actors: f"```json\n{json.dumps(actors)}\n```\n",
        lambda actors: json.dumps({"actors": actors}, indent=2),
        lambda actors: json.dumps({"type": "Actor", "items": actors}),
        lambda actors: "\r\n".join(map(json.dumps, actors)),
    ],
)
def test_packs(packed):
    cart = {"name": "Cart", "type": "vehicle", "system": {"handling": 1}}
    sheets, warnings = read_file(packed([actor(), cart, actor(kind="character")]).encode("utf-16"))
    assert [(sheet.id, sheet.player, sheet.wild_card) for sheet in sheets] == [
        ("nix", False, False),
        ("nix-2", True, True),
    ]
    assert "Cart" in warnings[0]


@pytest.mark.parametrize("items", [20_001, 200_001])
def test_a_pack_past_its_limits_is_refused_before_it_is_read(items):
    with refused("unreadable_file", "split it"):
        read(actor() | {"items": [{}] * items})


def test_a_later_line_of_a_pack_replaces_or_deletes_an_earlier_one():
    lines = [actor(name="Old") | {"_id": "a"}, actor() | {"_id": "b"}, actor(name="New") | {"_id": "a"}]
    text = "\n".join([*map(json.dumps, lines), '{"_id": "b", "$$deleted": true}', '{"name": "Cut'])
    sheets, warnings = read_file(text.encode())
    assert ([sheet.name for sheet in sheets], warnings[0][:6]) == (["New"], "Line 5")


@pytest.mark.parametrize(
    ("text", "cause"), [('{"name": "Nix",\n"type', "line 2"), ('{"name": "Elf"}', "Elf"), ("[]", "No")]
)
def test_other_json_is_refused_with_the_cause(text, cause):
    with refused("unreadable_file", cause):
        read_file(text.encode())

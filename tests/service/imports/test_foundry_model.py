"""Actors as the SWADE system works them out."""

import json
import struct

import pytest

from tapete_service.imports import read_file
from tests.service.imports.exports import actor, bonus, die, effect, either_way, imported, item
from tests.support.refusals import refused

AUTOMATIC = {"autoCalcToughness": True, "autoCalcParry": True}
FIGHTING = item("skill", "Fighting", **die(8))


def armor(name, value, *parts, **fields):
    return item("armor", name, armor=value, equipStatus=3, locations=dict.fromkeys(parts or ["torso"], True), **fields)


def changing(kind, name, *changes, **fields):
    return item(kind, name, [effect(key, value) for key, value in changes], **fields)


def test_a_modern_players_character_has_no_warning():
    sheet, said = imported(
        actor(kind="character", wounds={"max": 3}, fatigue={"max": 2}, bennies={"value": 3, "max": 3})
    )
    assert (sheet.player, sheet.wild_card, sheet.modifiers, said) == (True, True, (), "")


@pytest.mark.parametrize(("mode", "taken"), [("expanded", 2), ("legacy", 9)])
def test_advances_are_counted_less_those_planned(mode, taken):
    listed = [{"planned": False}, {"planned": True}, {}]
    assert imported(actor(advances={"mode": mode, "value": 9, "list": listed}))[0].advances == taken


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ({"general": {"value": 0, "max": 0}, "Herbalist": {"value": 4, "max": 10}}, (4, 15, False)),
        ({"value": "3", "max": "10", "Faith": {"value": 1, "max": 5}}, (4, 20, True)),
        ({"value": 3, "max": 10, "general": {"value": 2, "max": 10}, "Herbalist": {}}, (2, 15, True)),
    ],
)
def test_power_points_come_from_every_pool(points, expected):
    more = changing("edge", "Deep Well", ("system.powerPoints.Herbalist.max", 5))
    sheet, said = imported(actor(more, powerPoints=points))
    assert (sheet.power_points, sheet.max_power_points, "pools" in said) == expected


def test_powers_keep_their_names_and_only_a_chosen_trapping():
    sheet, _ = imported(
        actor(
            item("power", "Needle of Winter", swid="bolt", trapping="Ice", actions={"trait": "Faith"}),
            item("power", "Blast", trapping="Fire, acid, sand, whatever suits"),
        )
    )
    assert [(one.name, one.power, one.trappings, one.skill) for one in sheet.powers] == [
        ("Needle of Winter", "Bolt", ("cold",), "faith"),
        ("Blast", None, (), None),
    ]


def test_stored_defences_are_ignored_when_foundry_works_them_out():
    stale = {"toughness": {"value": 12, "armor": 5}, "parry": {"value": 9}}
    shields = [item("shield", name, parry=1, equipStatus=3) for name in ("Lid", "Tray")]
    sheet, said = imported(actor(FIGHTING, *shields, stats=stale, details=AUTOMATIC))
    assert (sheet.parry, sheet.toughness, either_way(sheet, "parry", "toughness"), said) == (None, None, (8, 5), "")


def test_stored_defences_stand_when_the_items_are_missing():
    sheet, said = imported(actor(stats={"parry": {"value": 9}}, details=AUTOMATIC) | {"items": ["x1"]})
    assert (sheet.parry, "references" in said) == (9, True)


def test_armor_adds_up_as_in_foundry():
    sheet, _ = imported(
        actor(
            armor("Mail", 3, "torso", "arms", minStr="d8", toughness=1),
            armor("Jerkin", 2),
            armor("Shirt", 1),
            armor("Hide", 1, "torso", "head", isNaturalArmor=True),
            armor("Scales", 2, isNaturalArmor=True),
            changing("gear", "Charm", ("system.stats.toughness.armor", 1)),
            details=AUTOMATIC,
        )
    )
    assert either_way(sheet, "armor", "toughness") == (8, 14)
    assert (sheet.armor_at, sheet.armor_min_strength) == ({"head": 2, "arm": 4, "leg": 1}, ("d8",))


@pytest.mark.parametrize(
    "items",
    [
        [item("ability", "Armor", description="<p>+2, thick hide.</p>"), armor("Hide", 2, isNaturalArmor=True)],
        [changing("ability", "Armor +2", ("system.stats.toughness.armor", "2"))],
        [item("ability", "Armor +2"), armor("Hide", 2, isNaturalArmor=True)],
        [item("ability", "Armadura +2"), armor("Armor +2", 2)],
    ],
)
def test_an_armor_ability_counts_once(items):
    assert either_way(imported(actor(*items, details=AUTOMATIC))[0], "armor", "toughness") == (2, 7)


@pytest.mark.parametrize(
    ("items", "stats", "expected"),
    [
        ([changing("edge", "Brawny", ("system.stats.size", 1))], {}, (1, 6)),
        ([item("edge", "Brawny")], {"size": 1}, (1, 6)),
        ([item("hindrance", "Small")], {"size": -1}, (-1, 4)),
        ([changing("ability", "Size 3", ("system.stats.size", 3))], {}, (3, 8)),
        ([changing("ability", "Size 3", ("system.stats.toughness.value", 3))], {}, (3, 8)),
        ([item("ability", "Size 3")], {"size": 3}, (3, 8)),
        ([item("ability", "Size 3")], {"toughness": {"modifier": 3}}, (3, 8)),
        ([item("ability", "Undead")], {"toughness": {"modifier": 3}}, (0, 8)),
        ([changing("ability", "Undead", ("data.stats.toughness.value", 2))], {}, (0, 7)),
        ([changing("edge", name, ("system.stats.toughness.value", 1)) for name in ("Brawler", "Bruiser")], {}, (0, 7)),
    ],
)
def test_size_and_toughness_count_once(items, stats, expected):
    sheet, _ = imported(actor(*items, stats=stats, details=AUTOMATIC))
    assert either_way(sheet, "size", "toughness") == expected


@pytest.mark.parametrize("edges", [(), ("Nerves of Steel",), ("Undead",)])
def test_ignored_wounds_count_once(edges):
    wounds = {"value": 2, "max": 3, "ignored": 1}
    sheet, _ = imported(actor(*(item("edge", name) for name in edges), wildcard=True, wounds=wounds))
    assert either_way(sheet, "wound_penalty") == (-1,)


def test_effects_step_dice_and_move_limits():
    sheet, said = imported(
        actor(
            item("skill", "Notice", **die(6, 2)),
            item("edge", "Alertness"),
            changing("edge", "Fleet-Footed", ("system.pace", 2), ("system.pace.running.die", 2)),
            changing("edge", "Tough as Nails", ("system.wounds.max", 1)),
            changing(
                "ancestry", "Troll", ("system.attributes.vigor.die.sides", 2), ("@Skill{Notice}[data.die.sides]", 2)
            ),
            changing("gear", "Idol", ("system.stats.globalMods.spirit", 1)),
            wildcard=True,
            wounds={"max": 3},
            pace={"ground": 6, "running": {"die": 6}},
        )
    )
    assert either_way(sheet, "pace", "running_die", "max_wounds", "toughness") == (8, "d8", 4, 6)
    assert (sheet.skills["notice"], bonus(sheet, "notice"), bonus(sheet, "spirit_skills"), said) == ("d8", 2, 1, "")


def test_a_conditional_effect_waits_to_be_named_and_a_passing_one_is_reported():
    charm = effect("@Skill{Taunt}[system.die.modifier]", 2, name="Local", flags={"swade": {"conditionalEffect": True}})
    boost = effect("system.attributes.vigor.die.sides", 2, name="Boost", duration={"rounds": 5})
    sheet, said = imported(actor(effects=[charm, boost]))
    assert (bonus(sheet, "taunt"), bonus(sheet, "taunt", facts=["said:Local"])) == (0, 2)
    assert (sheet.attributes.vigor, "Boost" in said) == ("d6", True)


def test_conditions_go_by_their_statuses():
    effects = [
        effect("system.status.isShaken", "true", name="Secoué", statuses=["shaken"]),
        effect("system.stats.parry.value", 4, name="En défense", statuses=["defending"]),
        {"label": "Saigne", "flags": {"core": {"statusId": "bleeding-out"}}},
        {"label": "Tumbado"},
        {"name": "Bound", "statuses": []},
        {"name": "Stunned", "statuses": ["stunned"], "disabled": True},
        {"name": "Unseen", "statuses": ["invisible"]},
    ]
    sheet, said = imported(actor(effects=effects))
    assert [one.name for one in sheet.conditions] == ["shaken", "defending", "bleeding_out", "prone"]
    assert (sheet.modifiers, said) == ((), "Unseen")


def test_translated_items_go_by_the_systems_ids():
    sheet, _ = imported(
        actor(
            item("skill", "Kämpfen", swid="fighting", **die(8)),
            item("skill", "Science (Botany)", swid="science", **die(6)),
            item("edge", "Kampfreflexe", swid="combat-reflexes"),
            item("hindrance", "Phobia (Bees)", severity="either", major=True),
        )
    )
    assert (list(sheet.skills), sheet.edges) == (
        ["fighting", "science_botany"],
        ("Combat Reflexes", "Phobia (Major, Bees)"),
    )


@pytest.mark.parametrize("edges", [(), ("Trademark Weapon",), ("Trademark Weapon (Old sabre)",)])
def test_a_trademark_weapon_counts_once(edges):
    sabre = item("weapon", "Old sabre", damage="@str+d6", trademark=1, equipStatus=4)
    sheet, _ = imported(actor(FIGHTING, sabre, *(item("edge", name) for name in edges)))
    assert either_way(sheet, "parry") == (7,)
    assert (bonus(sheet, "attack", facts=["weapon:old_sabre"]), bonus(sheet, "attack", facts=["weapon:unarmed"])) == (
        1,
        0,
    )


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        ("Dirk", {"rangeType": 2, "actions": {"trait": "Athletics"}}, (True, True, "athletics")),
        ("Dirk", {"actions": {"skill": "Fighting"}}, (True, True, "athletics")),
        ("Boar spear", {}, (True, True, "athletics")),
        ("Throwing knife", {}, (False, True, "athletics")),
        ("Sling", {"rangeType": 1, "actions": {"trait": "Athletics"}}, (False, True, "athletics")),
        ("Bow", {"actions": {"trait": "Shooting"}}, (False, False, "shooting")),
    ],
)
def test_a_weapons_uses(name, fields, expected):
    (weapon,) = imported(actor(item("weapon", name, damage="@str+d4", range="3/6/12", **fields)))[0].weapons
    assert (weapon.melee, weapon.is_thrown, weapon.attack_skill) == expected


def test_reach_templates_and_minimum_strength():
    sheet, said = imported(
        actor(
            item("weapon", "Pike", damage="@str+d8", minStr="d8", notes="Reach 2, two hands, rusts in rain"),
            item("weapon", "Bomb", damage="3d6", range="5/10/20", templates={"large": True}, quantity=3),
            item("ability", "Claws", description="Str+d6, AP 2."),
            item("ability", "Flight", description="It has a flying Pace of 12."),
        )
    )
    pike, bomb, claws = sheet.weapons
    assert (pike.reach, pike.two_handed, pike.min_strength, bomb.template, bomb.quantity) == (2, True, "d8", "large", 3)
    assert (claws.id, claws.damage, claws.ap, sheet.edges[1]) == ("claws", "Str+d6", 2, "Flight (12)")
    assert said == "Pike: rusts in rain"


def test_gear_and_money():
    sheet, _ = imported(
        actor(
            item("gear", "Torch", quantity="4", weight=0.5, equipStatus=1),
            item("consumable", "Bandages", quantity=2, charges={"value": 1, "max": 5}),
            details={"currency": 12.5},
        )
    )
    assert [(one.id, one.quantity, one.consumable) for one in sheet.items] == [
        ("torch", 4, False),
        ("bandages", 6, True),
    ]
    assert (sheet.money, sheet.items[0].weight) == (12.5, 0.5)


def test_a_sum_that_could_be_read_two_ways_is_reported():
    sheet, said = imported(actor(details={"currency": "1,250"}))
    assert (sheet.money, "1,250" in said) == (0, True)


def test_folders_are_not_characters():
    pack = [actor(name="#[CF_tempEntity]"), {"name": "Beasts", "type": "Actor", "sorting": "a"}, actor()]
    sheets, warnings = read_file("\n".join(map(json.dumps, pack)).encode())
    assert ([sheet.name for sheet in sheets], warnings) == (["Nix"], ())


@pytest.mark.parametrize(
    "content",
    [
        b"\x00\x18\x8f!actors!a1\x81{" + struct.pack("<Q", 0xDB4775248B80FB57),
        b"\x9d\x81\x10\xfe\x30\x00\x01" + struct.pack("<QI", 7, 1) + b'\x01\x0a!actors!a1\x02{"attributes": {}}',
        b"\x56\xf9\xb8\xf8\x1c\x00\x01\x01\x1aleveldb.BytewiseComparator",
        b"MANIFEST-000002\n",
        b"2031/02/03-10:11:12.131415 7f3c Recovering log #3\n",
        b"PK\x03\x04 beasts/MANIFEST-000002",
    ],
)
def test_leveldb_is_refused_for_what_it_is(content):
    with refused("unreadable_file", "LevelDB"):
        read_file(content)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: Nix\nsystem:\n  attributes:\n    agility:\n      die:\n        sides: 8\n", "YAML"),
        (f"My goblin\n{json.dumps(actor(), indent=1)}", "not valid JSON"),
        (repr(actor()), "not valid JSON"),
    ],
)
def test_an_actor_that_is_not_json_does_not_pass_for_a_stat_block(text, cause):
    with refused("unreadable_file", cause):
        read_file(text.encode())


def test_an_ability_pasted_with_its_heading():
    sheet, _ = imported(
        actor(
            item("ability", "Immunity", description="<li><b>@UUID[x.y]{Immunity} (Cold):</b> Frost is its home.</li>"),
            item("ability", "Tail", description="<b>Tail:</b> Str+d8, Reach 2."),
        )
    )
    assert sheet.edges == ("Immunity (Cold)", "Tail")
    assert [(one.name, one.damage, one.reach) for one in sheet.weapons] == [("Tail", "Str+d8", 2)]


def test_half_a_bonus_to_vigor_goes_to_toughness():
    boss = actor(details=AUTOMATIC)
    boss["system"]["attributes"]["vigor"] = die(8, 2)
    assert either_way(imported(boss)[0], "toughness") == (7,)


def test_armor_that_nobody_could_wear_still_gives_a_sheet():
    plates = [armor(name, 4, minStr="d12+99") for name in ("Hull", "Keel")]
    assert either_way(imported(actor(*plates))[0], "pace") == (1,)


def test_a_listed_natural_weapon_takes_the_place_of_its_abilitys():
    maw = item("weapon", "Bite/Claws", damage="@str+d6")
    sheet, _ = imported(actor(maw, item("ability", "Bite/Claws", description="Str+d6")))
    assert (len(sheet.weapons), either_way(sheet, "natural_weapons")) == (1, ((),))


def test_a_status_is_no_copy_of_an_items_effect():
    charm = changing("gear", "Charm", ("system.stats.parry.value", 1))
    sheet, _ = imported(actor(charm, effects=[effect("system.stats.parry.value", 1, statuses=["shaken"])]))
    assert (sheet.has("shaken"), bonus(sheet, "parry")) == (True, 1)

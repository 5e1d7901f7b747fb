import json

import pytest

from tapete_service.imports import read_file
from tests.service.imports.exports import bonus, either_way, export, imported, trait
from tests.support.refusals import refused


def named(*names):
    return [{"name": name} for name in names]


def test_a_players_character():
    sheet, said = imported(
        export(
            hindrances=[{"name": "Wanted", "major": True}, {"name": "Hesitant (minor)"}],
            advancesCount=5,
            wealth=37.5,
            wounds=1,
            woundsMax=3,
            benniesMax=3,
            race="Marsh folk",
            background="Raised by herons.",
        )
    )
    assert (sheet.name, sheet.player, sheet.wild_card, said) == ("Oda Fenn", True, True, "")
    assert (sheet.attributes.strength, sheet.skills) == ("d12+1", {"fighting": "d8"})
    assert (sheet.edges, sheet.advances, sheet.money, sheet.wounds) == (("Wanted (Major)", "Hesitant"), 5, 37.5, 1)
    assert "Marsh folk" in sheet.notes
    assert "herons" in sheet.notes


def test_its_totals_hold_its_edges():
    sheet, _ = imported(
        export(
            skills=[trait("Notice", "d6+2", 6, 2), trait("Healing", "d12+2", 12, 2), trait("Stealth", "d6", 6, -2)],
            edges=named("Alertness", "Healer", "Brawny", "Block", "Fleet-Footed", "Luck"),
            hindrances=named("Clumsy"),
            abilities=[{"name": "Armor +2", "description": "Shell."}],
            size=1,
            paceTotal=8,
            runningDie="d8",
            parryTotal=3,
            toughnessTotal=8,
            armorValue=2,
            benniesMax=4,
        )
    )
    fields = ("size", "pace", "running_die", "parry", "toughness", "armor")
    assert either_way(sheet, *fields) == (1, 8, "d8", 3, 8, 2)
    assert [bonus(sheet, one) for one in ("notice", "healing", "stealth", "starting_bennies")] == [2, 0, -2, 1]


def test_weapons_with_their_profiles():
    stab = {"name": "Melee", "damage": "d6", "add_strength_to_damage": True, "reach": 1, "parry_modifier": 1}
    throw = {"name": "Thrown", "damage": "Str+d4", "range": "3/6/12", "thrown_weapon": True}
    slugs = {"name": "Slugs", "damage": "2d10", "range": "12/24/48", "shots": 2}
    sheet, said = imported(
        export(
            edges=named("Martial Artist"),
            weapons=[
                {"name": "Gaff", "damage": "Str+d6", "range": "Melee", "minStr": "d6", "profiles": [stab, throw]},
                {
                    "name": "Fowler",
                    "damage": "1-3d6",
                    "range": "12/24/48",
                    "profiles": [{"shots": 2, "currentShots": 1}, slugs],
                },
                {
                    "name": "Maul",
                    "damage": 'Str+d6<sup title="too heavy">US</sup>',
                    "range": "Melee",
                    "equipped": False,
                },
                {"name": "Unarmed", "damage": "Str+d4", "range": "Melee", "notes": "Innate Attack", "innate": True},
                {"name": "Bolt", "damage": "2d6", "range": "Smarts x2", "notes": "Power, Power Points: 1"},
            ],
        )
    )
    gaff, fowler, with_slugs, maul, fists = sheet.weapons
    assert (gaff.melee_damage, gaff.damage, gaff.range, gaff.is_thrown) == ("Str+d6", "Str+d4", (3, 6, 12), True)
    assert (gaff.reach, gaff.parry, gaff.min_strength) == (1, 1, "d6")
    assert (fowler.is_shotgun, fowler.ammo, fowler.capacity, with_slugs.name) == (True, 1, 2, "Fowler (Slugs)")
    assert (maul.damage, maul.state, fists.damage, fists.is_unarmed, said) == (
        "Str+d6",
        "holstered",
        "Str+d4",
        False,
        "",
    )


def test_armor_gear_and_powers():
    covers = {"coversTorso": True, "coversArms": True}
    inside = {"gear": [{"name": "Candle", "quantity": 6}], "weapons": [{"name": "Pick", "damage": "Str+d4"}]}
    spark = {"name": "Ember Dart", "originalName": "Bolt", "trappings": "fire"}
    sheet, said = imported(
        export(
            armorValue=2,
            armor=[{"name": "(Unarmored)"}, {"name": "Coat", "armor": 2, "equipped": True, "minStr": "d6", **covers}],
            gear=[{"name": "Sack", "contains": inside}],
            vehicles=named("Punt"),
            abs=[{"arcaneSkill": "Faith", "powerPointsCurrent": 7, "powerPointsMax": 10, "powers": [spark]}],
        )
    )
    assert (sheet.armor, sheet.armor_at, sheet.armor_min_strength) == (2, {"head": 0, "leg": 0}, ("d6",))
    assert [(one.id, one.quantity) for one in sheet.items] == [("coat", 1), ("sack", 1), ("candle", 6)]
    assert [(one.id, one.state) for one in sheet.weapons] == [("pick", "stowed")]
    assert [(one.power, one.trappings, one.skill) for one in sheet.powers] == [("Bolt", ("fire",), "faith")]
    assert (sheet.power_points, sheet.max_power_points, said) == (7, 10, "Punt")


def test_allies_follow_as_creatures():
    bite = {"name": "Bite", "damage": "str+d4", "range": "Melee", "profiles": [{"requires_2_hands": True}]}
    abilities = [{"name": "Bite", "description": "Str+d4."}, {"name": "Fear", "description": "Checks are at -2."}]
    hound = export(name="Hound", playerCharacter=False, wildcard=False, weapons=[bite], abilities=abilities)
    (_, ally), warnings = read_file(json.dumps(export(alliedExtras=[hound])).encode())
    assert (ally.player, ally.wild_card, ally.edges[1], warnings) == (False, False, "Fear (-2)", ())
    assert [(one.id, one.two_handed) for one in ally.weapons] == [("bite", False)]


@pytest.mark.parametrize("packed", [lambda one: [one], lambda one: {"characters": [one]}, lambda one: {"41": one}])
def test_lists_of_exports(packed):
    assert imported(packed(export()))[0].name == "Oda Fenn"


def test_a_save_file_is_refused_with_what_to_send():
    with refused("unreadable_file", "generic JSON export"):
        read_file(b'{"name": "Oda", "attribute_assignments": {"agility": 1}, "edges": [{"id": 4}]}')

"""The same things in other words, where a near miss would give a wrong sheet."""

import pytest

from tapete_engine.model.either import Rules
from tapete_engine.referee.importing.not_applied import not_applied
from tapete_service.imports.files import reading_of
from tests.service.imports.exports import actor, die, effect, imported, item
from tests.service.imports.test_statblock_kinds import TRAITS, able, has, one, read


def told(rest):
    (_, warnings), (unapplied,) = reading_of(f"Rat\n{TRAITS}{rest}".encode())
    return " ".join((*warnings, *unapplied))


@pytest.mark.parametrize(
    "numbers",
    [
        "12/24/48, 3d6-1d6",
        '12"/24"/48", 1 a 3d6',
        "12-24-48, 1/2/3d6",
        "12/24/48; 3d6 at short range, 2d6 at medium, 1d6 at long",
        "12/24/48, 3d6, shotgun",
    ],
)
def test_a_shotgun_however_its_damage_is_written(numbers):
    has(one(f"Gear: Boomstick ({numbers})").weapons[0], damage="1-3d6", range=(12, 24, 48))
    assert not told(f"Gear: Boomstick ({numbers})")


def test_a_shotgun_with_one_damage_is_pointed_out():
    assert "write 1-3d6" in told("Equipo: Escopeta (12/24/48, 3d6)")


def test_a_foundry_shotgun_has_its_lesser_damage_in_actions():
    bands = {dice: {"name": dice, "type": "damage", "override": dice} for dice in ("2d6", "1d6")}
    sheet, said = imported(actor(item("weapon", "Pump", damage="3d6", range="12/24/48", actions={"additional": bands})))
    assert (sheet.weapons[0].damage, said) == ("1-3d6", "")


def test_a_flamethrower_is_not_rolled_with_fighting():
    has(one("Gear: Flamethrower (Cone, 3d6)").weapons[0], skill="shooting", template="cone")


@pytest.mark.parametrize("name", ["Hálito ígneo", "Fire Breathing", "Soplo de hielo"])
def test_a_breath_by_another_name_is_a_cone(name):
    has(able(f"{name}: 3d6").weapons[0], skill="athletics", template="cone")


def test_a_breath_that_does_no_damage_does_not_poison_the_claws():
    text = "Special Abilities:\n• Poison Breath: Cone Template, Vigor roll or be Stunned."
    assert not one(text).edges
    assert "Poison Breath" in told(text)


@pytest.mark.parametrize("damage", ["F+d4", "St + d4", "Fu+1d4", "Str plus d4", "Fuerza más d4"])
def test_strength_in_other_words(damage):
    assert able(f"Cola: {damage}").weapons[0].damage == "Str+d4"


@pytest.mark.parametrize("damage", ["Str + d8 + poison", "Str+d6/Str+d8"])
def test_what_is_joined_to_damage_is_reported(damage):
    assert damage in told(f"Special Abilities:\n• Fangs: {damage}")


@pytest.mark.parametrize("entry", ["Recompensa: 2d6", "Hit Dice: 4d8", "Frequency: 3d6", "Tesoro: 2d6"])
def test_dice_under_a_name_that_does_no_harm_are_no_weapon(entry):
    sheet = able(entry)
    assert (sheet.weapons, sheet.edges) == ((), ())


def test_treasure_among_the_abilities_does_not_end_them():
    sheet = able("Bite: Str", "Treasure: rich", "Hardy", "Size -1", "Sting: 2d4")
    has(sheet, edges=("Hardy",), size=-1)
    assert [weapon.name for weapon in sheet.weapons] == ["Bite", "Sting"]


@pytest.mark.parametrize("entry", ["Chitin: +2", "Quitina (+2)", "Pelaje grueso: Armadura 2", "Natural Armor (2)"])
def test_natural_armor_by_another_name(entry):
    has(able(entry), armor=2, edges=())


def test_a_helmet_or_a_magic_sword_is_no_armor_for_the_torso():
    sheet = one("Gear: Helmet (+3), jacket (+1), grebas (+2), magic sword (+4), ring (+4)")
    has(sheet, armor=1, armor_at={"head": 3, "leg": 2})
    has(one("Gear: Plate and helm (+3)"), armor=3, armor_at={})


def test_skills_beside_the_attributes_need_no_label():
    rows = zip(("Agilidad", "Astucia", "Espíritu", "Fuerza", "Vigor"), ("Pelear|d10", "Notar|d4", *"|||"), strict=True)
    table = "# Ana\n\n|Atributo|Dado|Habilidad|Dado|\n|-|-|-|-|\n" + "".join(f"|{a}|d8|{b}|\n" for a, b in rows)
    for sheet in (read(table).sheets[0], one("Fighting d10, Notice d4")):
        assert sheet.skills == {"fighting": "d10", "notice": "d4"}


def test_shorthand_may_have_a_line_for_each_number():
    has(one("Skills: Fighting d6\nTG 10(1)\nPR 7"), toughness=10, armor=1, parry=7)


@pytest.mark.parametrize("mark", ["(PNJ Comodín)", "(Carta Salvaje)", "[Wild-Card NPC]"])
def test_a_wild_card_in_other_words(mark):
    has(read(f"Rey {mark}\n{TRAITS}").sheets[0], name="Rey", wild_card=True)


def test_an_initial_that_may_mean_a_wild_card_is_pointed_out():
    assert "set wild_card" in read(f"Rey (C)\n{TRAITS}").warnings[0]


def test_an_edge_that_a_modifier_stands_in_for_is_not_listed_as_unapplied():
    alertness = item("edge", "Alertness", [effect("@Skill{Notice}[system.die.modifier]", "2", transfer=True)])
    sheet, _ = imported(actor(item("skill", "Notice", **die(6)), alertness, item("edge", "Brawny")))
    assert [left.name for left in not_applied(sheet, Rules())] == ["Brawny"]


@pytest.mark.parametrize(
    ("numbers", "names"),
    [
        ("bala: 12/24/48, 2d8; postas—Distancia 5/10/20, Daño 1-3d6", ["Gun (bala)", "Gun (postas)"]),
        ("Range: 12/24/48, 2d8 or Range: 5/10/20, 1-3d6", ["Gun (1)", "Gun (2)"]),
    ],
)
def test_two_uses_in_one_bracket_keep_their_own_numbers(numbers, names):
    weapons = one(f"Gear: Gun ({numbers})").weapons
    assert [weapon.name for weapon in weapons] == names
    assert [(weapon.range, weapon.damage) for weapon in weapons] == [((12, 24, 48), "2d8"), ((5, 10, 20), "1-3d6")]

"""Editing loses nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.test_edges import EVERY_EDGE, eva, open_sheet
from tests.web.visitor import link

pytestmark = pytest.mark.slow

GUN = {"id": "gun", "name": "Gun", "damage": "2d6", "range": [12, 24, 48], "ammo": 6}
KNIFE = {"id": "knife", "name": "Knife", "damage": "Str+d4"}


def sheet(table, character="eva"):
    return ok(table.get(f"/characters/{character}"))


def act(table, action, character="eva", **fields):
    ok(table.post("/actions", {"action": action, "character": character, **fields}))


def shoot(table, attacker, target, weapon="gun"):
    attack = {"attacker": attacker, "weapon": weapon, "targets": [{"character": target}]}
    ok(table.post("/resolve-attack", attack | {"options": {"modifier": -100}, "faces": {"trait": [2], "wild": [2]}}))


def test_saving_keeps_what_happened_while_the_form_was_open(visit, server):
    hero = eva("Goblinoid, of sorts", skills={"notice": "d8"}, weapons=[KNIFE, GUN], unspent_advances=1)
    table = server.open_table(hero, {"id": "ork"}, rules=EVERY_EDGE)
    gm = visit(link(table), phone=True)
    open_sheet(gm, "Eva")
    gm.press("Edit", "+ Skill")
    gm.page.keyboard.press("Escape")
    gm.press("Keep editing")
    expect(gm.dialog.locator(".chip.unknown")).to_contain_text("Goblinoid, of sorts")
    shoot(table, "eva", "ork")
    act(table, "drop", item="knife")
    act(table, "advance", edge="Alertness")
    expect(gm.log).to_contain_text("Alertness")
    gm.fill(Skill="Another…", Its_name="Notar", Damage="2d8", Edges="Manía (fuma, escupe), Luck")
    gm.check_accessibility()
    gm.press("Save")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Notice is on the sheet twice.")
    gm.fill(Its_name="Tecnología", Attribute="Smarts")
    gm.press("Save")
    saved = sheet(table)
    assert [(one["damage"], one["ammo"], one["state"]) for one in saved["weapons"]] == [
        ("Str+d4", None, "dropped"),
        ("2d8", 5, "equipped"),
    ]
    assert saved["skills"] == {"notice": "d8", "tecnologia": "d6"}
    assert (saved["skill_names"], saved["skill_attributes"]) == ({"tecnologia": "Tecnología"}, {"tecnologia": "smarts"})
    assert saved["edges"] == ["Goblinoid, of sorts", "Manía (fuma, escupe)", "Luck", "Alertness"]


def test_printed_numbers_bennies_and_injuries_follow_an_edit(visit, server):
    printed = {"id": "nob", "name": "Nob", "attributes": {"vigor": "d6"}, "parry": 5, "toughness": 9}
    table = server.open_table(printed | {"injuries": ["leg"]})
    gm = visit(link(table), phone=True, locale="es")
    open_sheet(gm, "Nob")
    gm.press("Editar")
    expect(gm.dialog).to_contain_text("Son los valores impresos")
    gm.fill(Vigor="d10", Personaje_jugador=True)
    gm.dialog.get_by_role("group", name="Secuelas").get_by_role("button", name="Quitar").click()
    gm.press("Guardar")
    nob = sheet(table, "nob")
    assert [nob[name] for name in ("toughness", "parry", "wild_card", "bennies", "injuries")] == [11, 5, True, 3, []]
    open_sheet(gm, "Nob")
    gm.press("Editar")
    gm.fill(Vigor="d12", No_ajustar=True)
    gm.press("Guardar")
    assert sheet(table, "nob")["toughness"] == 11


def test_a_new_hero_with_a_grenade(visit, server):
    table = server.open_table()
    gm = visit(link(table), phone=True)
    gm.press("Add characters", "Fill in a sheet")
    gm.fill(Name="Eva", Player=True)
    gm.press("+ Weapon")
    gm.fill(Name="Frag", Damage="3d6", Range="5/10/20", Area=True)
    expect(gm.dialog.get_by_label("Thrown")).to_be_checked()
    gm.press("+ Weapon")
    gm.fill(Name="Missile", Damage="4d6", Range="24/48/96", Area=True, Ammunition=0, Reloads=1)
    gm.unfold("Items and money")
    gm.press("+ Item")
    gm.fill(Name="Rope", Money=12.5)
    gm.press("Add")
    made = sheet(table)
    assert (made["wild_card"], made["bennies"], made["money"], made["items"][0]["id"]) == (True, 3, 12.5, "rope")
    assert [(one["thrown"], one["capacity"]) for one in made["weapons"]] == [(True, None), (None, 1)]


def test_a_special_weapon_has_its_attribute_its_load_and_its_tags(visit, server):
    table = server.open_table(system="special")
    gm = visit(link(table), phone=True, locale="es")
    gm.press("Añadir personajes")
    gm.fill(Nombre="Eva")
    gm.press("+ Arma")
    gm.fill(Nombre="Láser", Daño="2d6", Atributo="Agilidad", Munición=4, Descriptores="Veneno (3, 2), Brillante")
    expect(gm.dialog.locator(".chip")).to_have_count(2)
    gm.fill(Dónde_está="En la mochila")
    gm.check_accessibility()
    gm.press("Añadir")
    expect(gm.page.locator(".notices .caution")).to_contain_text("no sabe qué es: Brillante.")
    (laser,) = sheet(table)["weapons"]
    assert [laser[field] for field in ("attribute", "capacity", "state")] == ["agility", 4, "stowed"]
    assert laser["tags"] == ["Veneno (3, 2)", "Brillante"]


def test_a_copy_comes_loaded_and_armed(visit, server):
    table = server.open_table({"id": "ork", "name": "Ork", "weapons": [GUN, KNIFE]}, eva())
    shoot(table, "ork", "eva")
    act(table, "drop", "ork", item="knife")
    gm = visit(link(table))
    open_sheet(gm, "Ork")
    gm.press("Add copies", "Apply")
    assert [(one["ammo"], one["state"]) for one in sheet(table, "ork-1")["weapons"]] == [
        (6, "equipped"),
        (None, "equipped"),
    ]

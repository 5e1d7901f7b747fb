"""A GM defines the table's own Edges, conditions and weapon tags on the page."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

GUN = {"id": "gun", "name": "Gun", "damage": "2d6", "range": [12, 24, 48]}
EVA = {"id": "eva", "name": "Eva", "skills": {"shooting": "d8"}, "weapons": [GUN]}
GROT = {"id": "grot", "name": "Grot", "edges": ["Goblinoid", "Daemon"]}


def open_sheet(visitor, name):
    visitor.page.locator(".roster").get_by_role("button", name=name).click()


def test_goblinoid_in_spanish_outlasts_a_preset_and_an_edit(visit, server):
    table = server.open_table(GROT, rules={"all_edges": True})
    gm = visit(link(table), phone=True, locale="es")
    gm.press("Más", "Ventajas y estados de la casa", "+ Ventaja", "+ Efecto")
    gm.fill(Nombre="Goblinoid", Afecta="Sigilo", Valor=2)
    gm.press("+ Ventaja o capacidad")
    gm.dialog.get_by_role("combobox", name="Ventaja o capacidad").fill("Infravisión")
    gm.unfold("Más")
    gm.fill(En_español="Goblinoide")
    gm.check_accessibility()
    gm.press("Guardar", "Reglas", "Estándar", "Guardar")
    (defined,) = ok(table.get())["rules"]["custom_edges"]
    assert [(one["applies_to"], one["value"]) for one in defined["effects"]] == [(["stealth"], 2)]
    open_sheet(gm, "Grot")
    expect(gm.dialog.locator(".listing", has_text="Se aplican")).to_contain_text("Goblinoide")
    expect(gm.dialog.locator(".listing", has_text="Se aplican")).to_contain_text("Infravisión")
    gm.press("Cerrar", "Más", "Ventajas y estados de la casa", "Goblinoid", "Guardar")
    assert ok(table.get())["rules"]["custom_edges"] == [defined]
    gm.press("Más", "Ventajas y estados de la casa", "Quitar Goblinoid")
    expect(gm.page.locator(".notices .caution")).to_contain_text("Goblinoid")


def test_sacred_ammunition_and_a_condition(visit, server):
    table = server.open_table(EVA, GROT, rules={"all_edges": True})
    gm = visit(link(table))
    gm.press("More", "House Edges and conditions", "+ Weapon tag", "+ Effect")
    gm.fill(Name="Sacred Ammunition", Effect="Extra damage die", Only_against="Daemon")
    gm.press("Save", "More", "House Edges and conditions", "+ Condition")
    gm.fill(Name="Pinned Down", Move=True)
    gm.press("Save")
    open_sheet(gm, "Grot")
    gm.press("Add a condition")
    gm.fill(Condition="Pinned Down")
    gm.press("Apply")
    open_sheet(gm, "Grot")
    expect(gm.dialog.locator(".tag.harm")).to_have_text(["Pinned Down"])
    gm.press("Close")
    open_sheet(gm, "Eva")
    gm.press("Edit")
    gm.fill(Sacred_Ammunition=True)
    gm.press("Save")
    open_sheet(gm, "Eva")
    gm.press("Act as", "Attack: Gun")
    gm.next_dice(trait=[5])
    gm.press("Attack")
    expect(gm.log.locator(".entry").first).to_contain_text("Damage")
    damage = next(event for event in table.events() if event["type"] == "damage_rolled")
    assert len(damage["dice"]) == 3


def test_a_tag_in_the_special_game(visit, server):
    table = server.open_table(system="special")
    gm = visit(link(table))
    gm.press("More", "House Edges and conditions", "+ Weapon tag", "+ Effect")
    expect(gm.dialog.get_by_label("Bears on")).not_to_contain_text("Initiative")
    gm.fill(Name="Hot-loaded", Amount=2)
    gm.press("Save")
    ((effect,),) = (tag["effects"] for tag in ok(table.get())["rules"]["custom_tags"])
    assert (effect["applies_to"], effect["value"]) == (["damage"], 2)

"""Gear and money, on the page."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import link

pytestmark = pytest.mark.slow

SPEAR = {"id": "spear", "name": "Lanza", "damage": "Str+d6", "range": [3, 6, 12], "melee": True, "quantity": 2}
RATIONS = {"id": "rations", "name": "Raciones", "quantity": 5, "consumable": True}
EVA = {
    "id": "eva",
    "name": "Eva",
    "player": True,
    "wild_card": True,
    "bennies": 0,
    "weapons": [SPEAR],
    "items": [RATIONS],
}
AXE = {"id": "axe", "name": "Hacha", "damage": "Str+d8", "state": "dropped"}
ORK = {"id": "ork", "name": "Orko", "secret_stats": True, "weapons": [AXE]}


def test_a_player_gives_spends_picks_up_and_throws(visit, server):
    table = server.open_table(EVA, {"id": "max", "name": "Max", "player": True}, ORK)
    gm, ana = visit(link(table)), visit(link(table.seat("Ana", "eva")), phone=True, locale="es")

    def tap(thing, verb):
        expect(ana.dialog).to_be_hidden()
        ana.press("Equipo")
        ana.dialog.get_by_role("group", name=thing).get_by_role("button", name=verb).click()

    gm.page.locator(".roster").get_by_role("button", name="Eva").click()
    expect(gm.dialog).to_contain_text("Lanza (×2, Str+d6, 3/6/12, in melee Str+d6)")
    gm.press("Give or take money")
    gm.fill(How_much=20)
    gm.press("Apply")
    expect(ana.log).to_contain_text("Eva recibe 20 en dinero")
    tap("Raciones", "Dar")
    ana.fill(Cuántos=2)
    ana.press("Dar")
    expect(ana.log).to_contain_text("Eva le da Raciones ×2 a Max.")
    tap("Dinero", "Gastar")
    ana.fill(Importe=2.25)
    ana.press("Gastar")
    expect(ana.log).to_contain_text("Eva gasta 2,25 y se queda con 17,75.")
    tap("Hacha (Orko)", "Recoger")
    expect(gm.log).to_contain_text("Eva picks up Hacha.")
    tap("Raciones", "Usar")
    expect(ana.log).to_contain_text("Eva usa Raciones (quedan 2).")
    ana.press("Atacar: Lanza (al lanzar)")
    ana.press("Atacar")
    expect(ana.log).to_contain_text("Eva lanza Lanza (queda 1).")
    expect(ana.dialog).to_be_hidden()
    ana.press("Equipo")
    ana.check_accessibility()

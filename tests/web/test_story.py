"""Messages and labels, written on the page."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

EVA = {"id": "eva", "name": "Eva", "player": True, "wild_card": True, "weapons": [{"id": "axe", "damage": "Str+d6"}]}
ORK = {"id": "ork", "name": "Ork", "gm_notes": "Afraid of fire"}


def test_a_player_speaks_aloud_and_in_a_whisper(visit, server):
    table = server.open_table(EVA, ORK)
    ana = visit(link(table.seat("Ana", "eva")), phone=True, locale="es")
    ben, cruz = (visit(link(table.seat(name))) for name in ("Ben", "Cruz"))
    ana.press("Escribir un mensaje")
    ana.fill(Mensaje="Solo para Ben", Habla="Yo (Ana)", Susurrar=True)
    ana.fill(Ben=True)
    ana.check_accessibility()
    ana.press("Publicar")
    expect(ben.log.locator(".entry", has_text="Solo para Ben")).to_contain_text("Secret")
    ana.press("Escribir un mensaje")
    ana.fill(Mensaje="<b>¡A **mí**!</b>")
    ana.press("Publicar")
    expect(cruz.log.locator(".entry", has_text="<b>¡A **mí**!</b>")).to_contain_text("Eva")
    expect(cruz.log).not_to_contain_text("Solo para Ben")
    cruz.page.locator(".roster").get_by_role("button", name="Ork").click()
    expect(cruz.dialog).to_contain_text("Toughness")
    expect(cruz.dialog).not_to_contain_text("Afraid")


def test_labels_head_rolls_and_actions_and_a_message_does_not_bar_amending(visit, server):
    table = server.open_table(EVA, ORK)
    ok(table.post("/encounters", {"combatants": ["eva", "ork"], "next_cards": ["KS", "9H"]}), 201)
    gm = visit(link(table))
    gm.page.get_by_text("More actions").click()
    gm.page.get_by_label("Label for the next action").fill("Into the mud")
    gm.press("Drop prone")
    expect(gm.log.locator(".entry").first).to_contain_text("Into the mud")
    gm.press("Other dice")
    gm.unfold("More options")
    gm.fill(Label="Weather")
    gm.press("Roll")
    expect(gm.log.locator(".entry").first).to_contain_text("Weather")
    gm.press("Attack: Axe")
    gm.unfold("More options")
    gm.fill(Label="A low cut")
    gm.next_dice(trait=[2], wild=[3])
    gm.press("Attack")
    expect(gm.log.locator(".entry").first).to_contain_text("A low cut")
    gm.press("Write a message")
    gm.fill(Message="Wait, it is dark")
    gm.press("Post", "Amend")
    gm.fill(Light="Darkness")
    gm.press("Amend")
    expect(gm.dialog).to_be_hidden()
    expect(gm.log.locator(".entry:not(.undone)", has_text="A low cut")).to_contain_text("−4")

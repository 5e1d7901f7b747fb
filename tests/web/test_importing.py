import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

TRAITS = "Attributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6"
ROSA = f"Rosa\n{TRAITS}\nSkills: Fighting d6, Notice d7\nEdges: Moon Singer"


def test_the_gm_previews_text_and_a_file_and_later_updates(visit, server):
    table = server.open_table()
    ana = table.seat("Ana")
    gm = visit(link(table))
    gm.press("Add characters")
    gm.fill(Paste=ROSA, Who="Ana")
    file = {"name": "lin.txt", "mimeType": "text/plain", "buffer": f"Íñigo\n{TRAITS}".encode("cp1252")}
    gm.dialog.locator("input[type=file]").set_input_files(file)
    gm.press("Preview")
    for shown in ("Notice d7", "Unknown Edge or ability: Moon Singer", "Íñigo", "Bennies 3"):
        expect(gm.dialog.locator("[aria-live]")).to_contain_text(shown)
    gm.check_accessibility()
    assert ok(table.get())["characters"] == {}
    gm.press("Back", "Preview", "Add")
    expect(gm.dialog).to_be_hidden()
    assert ok(ana.get())["you"]["characters"] == ["rosa", "inigo"]
    ok(table.request("PATCH", "/characters/rosa", {"wounds": 2}))
    gm.press("Add characters")
    gm.fill(Paste=ROSA.replace("Fighting d6", "Fighting d12"), Whom="Those with the same name")
    gm.press("Preview")
    expect(gm.dialog).to_contain_text("Updates Rosa")
    gm.press("Add")
    expect(gm.dialog).to_be_hidden()
    rosa = ok(table.get())["characters"]["rosa"]
    assert (rosa["skills"]["fighting"], rosa["wounds"]) == ("d12", 2)


def test_a_player_sends_a_sheet_from_a_phone_and_the_gm_answers(visit, server):
    table = server.open_table()
    ana, gm = visit(link(table.seat("Ana")), phone=True, locale="es"), visit(link(table))
    for answer in ("Decline", "Accept"):
        ana.press("Enviar mi ficha")
        ana.fill(Pega=ROSA)
        ana.press("Vista previa")
        expect(ana.dialog).to_contain_text("no se ha entendido")
        ana.press("Enviar al máster")
        gm.press("Rosa, from Ana")
        expect(gm.dialog).to_contain_text("Moon Singer")
        gm.press(answer)
        if answer == "Decline":
            gm.fill(Why="Sin cantantes")
            gm.press("Decline")
            expect(ana.log).to_contain_text("Sin cantantes")
    expect(ana.log).to_contain_text("El máster acepta la ficha de Rosa")
    assert ok(table.get())["seats"][1]["characters"] == ["rosa"]

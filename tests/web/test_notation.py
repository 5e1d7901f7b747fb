"""The form for any dice."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import link

pytestmark = pytest.mark.slow


def test_the_form_follows_what_is_typed_and_each_roll_is_told_and_drawn(visit, server):
    table = server.open_table({"id": "eva", "player": True}, settings={"players_enter_faces": True})
    ana = visit(link(table.seat("Ana", "eva")), phone=True, locale="es")
    ana.press("Otros dados")
    odds = ana.dialog.get_by_role("group", name="Probabilidades")
    with ana.expecting_failed_requests():
        ana.fill(Dados="s8 a oscuras -2")
        expect(odds).to_contain_text("no contaría")
    ana.fill(Dados="Disparo: s8, daño: 2d6r1; 3d6>=5 # luego +2")
    expect(odds).to_contain_text("De media, 8.")
    expect(odds).to_contain_text("81")
    ana.check_accessibility()
    ana.next_dice(notation=[5, 2, 1, 3, 4, 6, 5, 1])
    ana.press("Tirar")
    for words in ("s8 (Disparo)", "2d6r1 (daño)", "= 7.", "= 2 éxitos.", "del comentario no cuentan"):
        expect(ana.log).to_contain_text(words)
    expect(ana.log.locator(".roll")).to_have_count(3)

"""Called rolls, Fear, Dramatic Tasks and dice tables, on the page."""

import pytest
from playwright.sync_api import expect

from tests.support.cast import hero, ork, rolled
from tests.web.visitor import link

pytestmark = pytest.mark.slow

ENTERED = {"players_enter_faces": True}
PARTY = (hero("eva") | {"name": "Eva"}, hero("max") | {"name": "Max"})


def test_the_gm_asks_for_a_roll_and_reads_the_results_together(visit, server):
    table = server.open_table(*PARTY, settings=ENTERED)
    ana, _ = visit(link(table.seat("Ana", "eva")), phone=True, locale="es"), table.seat("Leo", "max")
    gm = visit(link(table), phone=True, locale="es")
    gm.press("Pedir una tirada")
    gm.fill(Modificador=-2, De_qué="Algo en los conductos")
    gm.check_accessibility()
    gm.press("Pedir una tirada")
    expect(ana.now).to_contain_text("El máster pide una tirada a Eva a −2")
    ana.next_dice(trait=[4, 4, 1], wild=[2])
    ana.press("Tirar Notar")
    results = gm.now.get_by_role("group", name="Notar −2").get_by_role("listitem")
    expect(results).to_have_text(["EvaÉxito7", "MaxPendiente"])
    gm.check_accessibility()
    gm.press("Tirar por los que faltan")
    expect(gm.log).to_contain_text("Resultados de Notar a −2")
    expect(ana.log).to_contain_text("Max tira Notar")
    expect(ana.log).not_to_contain_text("Resultados")


def test_a_dramatic_task_warns_of_a_club_and_is_won(visit, server):
    table = server.open_table(*PARTY, settings=ENTERED)
    ana, gm = visit(link(table.seat("Ana", "eva")), phone=True, locale="es"), visit(link(table))
    gm.press("Fear, tasks and tables", "Dramatic Task")
    gm.fill(Name="La compuerta", Skills="Athletics")
    gm.next_cards("KC", "9S")
    gm.press("Begin the task")
    expect(ana.now).to_contain_text("0/6")
    expect(ana.now).to_contain_text("Eva tiene tréboles")
    ana.check_accessibility()
    gm.now.get_by_role("button", name="Edit").click()
    gm.fill(Tokens_needed=2)
    gm.press("Save")
    ana.press("Intentar: La compuerta")
    expect(ana.page.get_by_role("group", name="Probabilidades")).to_contain_text("%")
    ana.next_dice(**rolled([8, 2]))
    ana.press("Intentar")
    expect(ana.now).to_contain_text("Superada")
    expect(gm.log).to_contain_text("Success at La compuerta")


def test_a_fear_check_and_a_table_that_the_gm_writes(visit, server):
    table = server.open_table(PARTY[0], ork("ghoul", edges=["Fear (-2)"]), rules={"all_edges": True}, settings=ENTERED)
    ana, gm = visit(link(table.seat("Ana", "eva"))), visit(link(table), phone=True)
    gm.press("Fear, tasks and tables", "Fear check")
    gm.fill(Creature="ghoul")
    gm.next_dice(resist=[3], resist_wild=[2], fear=[9])
    gm.press("Fear check")
    expect(ana.log).to_contain_text("Eva rolls on the Fear table: d20 [9], +2 fear = 11. Shaken")
    gm.press("Fear, tasks and tables", "Dice tables", "Write a table")
    gm.fill(Name="Loot", Dice="2d6", Results="2-11: 3 <b>coins</b>\n12: A relic -> Relics", Players=True)
    gm.press("Save")
    ana.press("Dice tables")
    ana.unfold("Loot")
    expect(ana.dialog).to_contain_text("12: A relic -> Relics")
    ana.check_accessibility()
    ana.next_dice(table=[1, 2])
    ana.press("Roll")
    expect(gm.log).to_contain_text("3 <b>coins</b>")

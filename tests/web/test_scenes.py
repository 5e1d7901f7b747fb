"""Called rolls, Fear, Dramatic Tasks and dice tables, on the page."""

import pytest
from playwright.sync_api import expect

from tests.support.cast import hero, ork, rolled
from tests.support.server import ok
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


def test_a_called_roll_offers_the_situational_edges_that_somebody_has(visit, server):
    table = server.open_table(hero("eva", edges=["Woodsman"]), PARTY[1], rules={"all_edges": True})
    gm = visit(link(table), locale="es")
    gm.press("Pedir una tirada")
    gm.unfold("Más opciones")
    expect(gm.dialog.get_by_role("group", name="Cuentan, para quien").get_by_role("checkbox")).to_have_count(1)
    gm.dialog.get_by_label("Leñador").check()
    gm.press("Pedir una tirada")
    expect(gm.log).to_contain_text("pide")
    (called,) = (one for one in table.events() if one.get("command") == "call_roll")
    assert called["request"]["situations"] == ["Woodsman"]


def test_a_dice_table_that_would_not_be_saved_as_typed_says_why(visit, server):
    table = server.open_table()
    gm = visit(link(table))
    gm.press("Fear, tasks and tables", "Dice tables", "Write a table")
    for typed, why in (("2-4: Frost\n7-9: Rain", "has to start at 5"), ("1-3 Nothing\n4-6 Orks", "Put a colon")):
        gm.fill(Name="Weather", Results=typed)
        gm.press("Save")
        expect(gm.dialog).to_contain_text(why)
    gm.fill(Results="01-90: Sun\n91-00: Hail")
    gm.press("Save")
    expect(gm.dialog).to_have_count(0)
    assert [row["up_to"] for row in ok(table.get())["dice_tables"][0]["rows"]] == [90, 100]

    gm.press("Fear, tasks and tables", "Dice tables")
    gm.dialog.get_by_text("Weather").click()
    expect(gm.dialog.get_by_role("listitem")).to_have_text(["≤90: Sun", "91-100: Hail"])
    gm.press("Edit")
    gm.fill(Results="≤80: Sun\n81-100: Hail")
    gm.press("Save")
    expect(gm.dialog).to_have_count(0)
    assert [row["up_to"] for row in ok(table.get())["dice_tables"][0]["rows"]] == [80, 100]


def test_every_rule_table_that_was_edited_is_saved(visit, server):
    table = server.open_table()
    gm = visit(link(table))
    gm.press("More", "Injury and vehicle tables")
    gm.fill(Dice="d12")
    gm.dialog.get_by_role("combobox").first.select_option(index=2)
    gm.fill(Dice="d8+d4")
    gm.press("Save")
    expect(gm.dialog).to_have_count(0)
    rules = ok(table.get())["rules"]
    assert (rules["injury_table"]["formula"], rules["critical_hit_table"]["formula"]) == ("d12", "d8+d4")

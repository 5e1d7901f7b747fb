"""A choice says what is at stake, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

GUN = {"id": "gun", "name": "Lasgun", "damage": "2d6", "range": [12, 24, 48], "rof": 3, "ammo": 12}
EVA = {"id": "eva", "name": "Eva", "player": True, "wild_card": True, "attributes": {"vigor": "d6"}, "bennies": 0}
SHOOTER = EVA | {"skills": {"shooting": "d8"}, "weapons": [GUN]}
ORKS = [{"id": f"ork-{n}", "name": f"Ork {n}", "weapons": [{"id": "axe", "damage": "1d4"}]} for n in (1, 2, 3)]
MISS = {"trait": [2], "wild": [2]}


def fight(table, *, first):
    mob = {"characters": [one["id"] for one in ORKS]}
    order = ["eva", mob] if first == "eva" else [mob, "eva"]
    ok(table.post("/encounters", {"combatants": order, "next_cards": ["KS", "9H"]}), 201)


def test_a_turn_shows_its_actions_its_ammunition_its_kill_order_and_why_it_cannot_shoot(visit, server):
    table = server.open_table(SHOOTER, *(ork | {"secret_stats": True} for ork in ORKS))
    fight(table, first="eva")
    player = visit(link(table.seat("Ana", "eva")), phone=True, locale="es")
    left = player.page.locator(".actions-left")
    expect(left).to_contain_text("Hasta 3 acciones")
    player.press("Atacar: Lasgun 1 acción · Munición: 12")
    player.fill(Cadencia="3", Ork_3=True, Ork_2=True)
    expect(player.dialog).to_contain_text("Munición: gasta 10, quedan 2.")
    expect(player.dialog.locator(".chip-check")).to_have_text(["3. Ork 2", "2. Ork 3"])
    player.check_accessibility()
    player.press("Cerrar", "Descartar")

    attack = {"attacker": "eva", "weapon": "gun", "targets": [{"character": "ork-1"}]}
    ok(table.post("/resolve-attack", attack | {"options": {"actions": 2}, "faces": MISS}))
    expect(left).to_have_text("Queda 1 acción, con −2.")
    ok(table.request("PATCH", "/characters/eva", {"weapons": [GUN | {"ammo": 0}]}))
    expect(player.page.locator(".no-attack")).to_contain_text("Lasgun")
    player.page.get_by_text("¿Por qué falta una acción?").click()
    expect(player.page.locator(".withheld li", has_text="Defenderse")).to_contain_text("el turno entero")
    player.check_accessibility()


def test_a_queued_turn_can_be_played_shows_what_it_holds_and_makes_every_attack(visit, server):
    table = server.open_table(SHOOTER, *(ork | {"toughness": 99} for ork in ORKS))
    fight(table, first="orks")
    player = visit(link(table.seat("Ana", "eva")), phone=True)
    player.press("Queue an attack")
    player.fill(Rate_of_fire="3", Actions_this_turn="2 (−2 to each)")
    with player.expecting_failed_requests():
        player.press("Queue an attack")
        expect(player.dialog.get_by_role("alert")).to_contain_text("uses 10 round(s), and Lasgun has 2")
        assert ok(table.get())["plans"] == []
        player.fill(Rate_of_fire="2")
        player.press("Queue an attack")
    expect(player.page.locator(".queued li")).to_have_text(["Attack: Lasgun on Ork 1 (rate 2)"] * 2)
    ok(table.post("/actions", {"action": "end_turn", "character": "ork-1"}))
    assert ok(table.get("/characters/eva"))["weapons"][0]["ammo"] == 2


def test_a_turn_queued_in_a_chase_maneuvers_first(visit, server):
    table = server.open_table(SHOOTER, ORKS[0])
    groups = [{"id": "them", "side": "gm", "leader": "ork-1"}, {"id": "us", "side": "players", "leader": "eva"}]
    chase = {"track": ["2S", "3S", "4S", "5S", "6S"], "groups": groups}
    ok(table.post("/encounters", {"chase": chase, "next_cards": ["KS", "9H"]}), 201)
    player = visit(link(table.seat("Ana", "eva")), phone=True)
    player.press("Queue an attack")
    player.fill(First="Evade")
    player.press("Queue an attack")
    expect(player.page.locator(".queued li")).to_have_text(["Evade", "Attack: Lasgun on Ork 1"])


def test_the_gm_is_not_misled_by_a_default(visit, server):
    table = server.open_table(
        *ORKS, {"id": "guard", "name": "Guard"}, {"id": "spy", "name": "Spy", "hidden": True}, EVA
    )
    gm = visit(link(table))
    gm.press("Start a fight")
    expect(gm.dialog.get_by_role("checkbox", name="Spy (Hidden)")).not_to_be_checked()
    expect(gm.dialog.get_by_role("checkbox", name="Guard").first).to_be_checked()
    gm.press("Close")
    ok(table.post("/apply-damage", {"target": "eva", "damage": 30, "faces": {"vigor": [5], "vigor_wild": [5]}}))
    fight(table, first="orks")
    expect(gm.button("End turn")).to_contain_text("for all: Ork ×3")
    gm.press("Attack: Axe")
    expect(gm.dialog.get_by_role("combobox", name="Target")).to_have_value("Eva")


def test_the_roll_to_survive_says_what_it_is_for_and_what_may_follow(visit, server):
    table = server.open_table(EVA | {"bennies": 2, "wounds": 3}, rules={"reroll_critical_failures": False})
    player = visit(link(table.seat("Ana", "eva")), phone=True, locale="es")
    (soak,) = ok(table.post("/apply-damage", {"target": "eva", "damage": 9}))["decisions"]
    choices = player.now.locator(".choice")
    expect(choices.first).to_contain_text("1 herida: incapacitación")
    expect(choices.last).to_contain_text(re.compile(r"75\s%\s*Sin heridas"))
    ok(table.post(f"/decisions/{soak['id']}", {"option": "take", "faces": {"vigor": [3], "vigor_wild": [2]}}))
    expect(player.now).to_contain_text("Eva ha sacado un 0 para sobrevivir")
    expect(player.now).to_contain_text("Hace falta un 4. Quedan 2 Bennies.")
    expect(choices.first).to_contain_text("Se desangra, con una lesión permanente")
    expect(choices.last).to_contain_text(re.compile(r"3\s%\s*Muere"))
    player.check_accessibility()


def test_a_cost_says_what_it_takes_and_a_note_which_roll_it_is_about(visit, server):
    marisol = {"id": "marisol", "name": "Marisol", "system": "special", "max_hp": 10, "player": True}
    table = server.open_table(marisol, system="special", rules={"cost_menu": [{"name": "A fall", "damage": 2}]})
    climb = {"character": "marisol", "attribute": "agility", "label": "Climbs the wall", "faces": {"check": [4, 4]}}
    ok(table.post("/roll", climb))
    player = visit(link(table.seat("Ana", "marisol")), phone=True)
    expect(player.now.locator(".choice", has_text="A fall")).to_contain_text("−2 HP")
    player.press("Succeed")
    gm = visit(link(table), phone=True, locale="es")
    gm.now.locator(".occasion summary", has_text="Climbs the wall").click()
    expect(gm.now.locator(".occasion")).to_contain_text("Éxito parcial")
    gm.check_accessibility()


def test_undo_says_what_it_takes_back_and_takes_back_nothing_else(visit, server):
    table = server.open_table(SHOOTER, *ORKS)
    ok(table.post("/resolve-attack", {"attacker": "eva", "targets": [{"character": "ork-1"}], "faces": MISS}))
    gm = visit(link(table), phone=True)
    gm.press("Undo")
    expect(gm.dialog).to_contain_text("This takes back the attack of Eva.")
    expect(gm.dialog).to_contain_text("Lasgun")
    meant = ok(table.get("/text/undo"))["first_seq"]
    ok(table.post("/roll", {"notation": "1d6"}))
    assert table.post("/undo", first_seq=meant).status_code == 409
    assert table.seat("Ana", "eva").get("/text/undo").status_code == 403
    expect(gm.dialog).to_contain_text("This takes back the last roll.")
    gm.press("Take it back")
    expect(gm.log).to_contain_text("The GM takes back the last roll.")
    gm.press("Show earlier")
    expect(gm.log.locator(".undone")).to_contain_text("1d6")

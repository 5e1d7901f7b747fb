"""A player who opens the page after a day away, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

EVA = {"id": "eva", "name": "Eva", "player": True, "wild_card": True, "bennies": 0}
ORK = {"id": "ork", "name": "Ork"}


def roll(table, comment):
    ok(table.post("/roll", {"notation": f"1d6 # {comment}"}))


def test_news_of_ones_own_character_is_never_folded_away_and_outlasts_a_reload(visit, server):
    table = server.open_table(EVA, ORK)
    for number in range(5):
        roll(table, f"old {number}")
    player = visit(link(table.seat("Ana", "eva")), phone=True, locale="es")
    expect(player.log.locator(".entry")).to_have_count(4)

    roll(table, "first")
    ok(table.post("/rulings", {"action": "set_condition", "character": "eva", "condition": {"name": "shaken"}}))
    for number in range(9):
        roll(table, f"later {number}")
    expect(player.log).to_contain_text("11 novedades")
    player.page.reload()
    expect(player.log.locator(".entry.fresh")).to_have_count(5)
    expect(player.log.locator(".entry").last).to_contain_text("Eva")
    expect(player.log.locator(".gap")).to_have_text(["Ver 5 novedades más", "Ver 1 novedad más"])
    player.check_accessibility()
    player.press("Ver 5 novedades más")
    expect(player.log.locator(".entry.fresh")).to_have_count(11)
    player.press("Marcar como leído")
    player.page.reload()
    expect(player.log.locator(".entry")).to_have_count(1)
    expect(player.log.locator(".fresh")).to_have_count(0)


def test_what_was_undone_is_not_copied_and_no_undo_or_message_is_struck_out(visit, server):
    table = server.open_table(EVA)
    player = visit(link(table.seat("Ana", "eva")))
    expect(player.now).to_be_visible()
    for comment in ("kept", "slip", "blunder"):
        roll(table, comment)
    ok(table.post("/messages", {"text": "Sorry"}), 201)
    for _ in range(2):
        ok(table.post("/undo"))
    roll(table, "again")
    expect(player.log).to_contain_text("again")
    expect(player.log.locator(".undone")).to_contain_text(["blunder", "slip"])
    expect(player.log.locator(".undone")).to_have_count(2)
    expect(player.log.locator(".undone button")).to_have_count(0)
    player.press("Copy all that is new")
    said = [word for word in ("kept", "slip", "blunder", "Sorry", "takes back", "again") if word in player.copied()]
    assert said == ["kept", "Sorry", "again"]


def test_whoever_acts_last_copies_the_finished_round_and_the_end_of_the_fight(visit, server):
    table = server.open_table(EVA, ORK)
    fight = {"id": "brawl", "combatants": ["ork", "eva"], "next_cards": ["KS", "9H"]}
    ok(table.post("/encounters", fight), 201)
    ok(table.post("/actions", {"action": "end_turn", "character": "ork"}))
    ok(table.post("/actions", {"action": "drop_prone", "character": "eva", "label": "Down!"}))
    player = visit(link(table.seat("Ana", "eva")), phone=True)
    player.press("End turn")
    player.log.get_by_role("button", name="Copy round 1").click()
    expect(player.page.get_by_text("Copied")).to_be_visible()
    assert "Round 1" in player.copied()
    assert "Down!" in player.copied()
    ok(table.request("DELETE", "/encounters/brawl"))
    player.press("Copy the last round")
    assert "Round 2" in player.copied()


def test_back_closes_a_dialog_and_a_slow_command_says_that_it_waits(visit, server):
    player = visit(link(server.open_table(EVA).seat("Ana", "eva")), phone=True, locale="es")
    player.press("Otros dados")
    player.page.go_back()
    expect(player.dialog).to_be_hidden()
    player.press("Otros dados")
    held = []
    player.page.route("**/roll?*", lambda route: held.append(route))
    player.button("Tirar").click()
    expect(player.dialog.get_by_role("status").filter(has_text="Esperando")).to_be_visible()
    held[0].continue_()
    expect(player.dialog).to_be_hidden()


def test_a_picture_of_dice_adds_up_or_does_not_say_that_it_does(visit, server):
    table = server.open_table(EVA)
    ok(
        table.post(
            "/roll", {"character": "eva", "trait": "vigor", "modifier": -2, "faces": {"trait": [3], "wild": [5]}}
        )
    )
    ok(table.post("/roll", {"notation": "2d1+1"}))
    rolls = visit(link(table)).log.locator(".roll")
    expect(rolls.last).to_contain_text("−2 = 3")
    expect(rolls.first).to_contain_text("→ 3")
    expect(rolls.first).to_contain_text("2d1+1")


def test_the_track_keeps_ones_own_vehicle_in_sight_and_says_who_is_where(visit, server):
    table = server.open_table(EVA, ORK, ORK | {"id": "nob", "name": "Nob"}, ORK | {"id": "pal", "name": "Pal"})
    for name in ("Truck", "Bike"):
        ok(table.post("/vehicles", {"id": name.lower(), "name": name, "toughness": 10}), 201)
    groups = [
        {"id": "us", "side": "players", "leader": "pal", "members": ["eva"], "vehicle": "truck", "position": 9},
        {"id": "them", "side": "gm", "leader": "ork", "members": ["nob"], "vehicle": "bike", "one_each": True},
    ]
    ok(table.post("/encounters", {"chase": {"groups": groups, "goal": 12}}), 201)
    player = visit(link(table.seat("Ana", "eva")), phone=True, locale="es")
    expect(player.page.locator(".standings li")).to_have_text(
        ["Truck carta 9 · Pal y Eva", "Bike ×2 carta 1 · 8 por detrás · Ork y Nob"]
    )
    player.page.locator(".standings").evaluate("list => list.scrollIntoView({block: 'center'})")
    expect(player.page.locator(".token.own")).to_be_in_viewport(ratio=1)
    expect(player.page.locator(".round")).to_contain_text("Meta: 12")
    player.check_accessibility()

"""A GM at a desk and a player on a phone, each in a browser of their own."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.server import Server, ok
from tests.support.stores import on
from tests.web.visitor import link

pytestmark = pytest.mark.slow

HOSTILE = "<img src=x onerror=alert(1)>"
EVA = {"id": "eva", "name": "Eva", "player": True, "wild_card": True, "attributes": {"vigor": "d8"}}
LASGUN = {"id": "lasgun", "name": "Lasgun", "damage": "2d6", "range": [12, 24, 48], "rof": 3}
ORK = {"id": "ork", "name": HOSTILE, "skills": {"fighting": "d6"}, "weapons": [{"id": "axe", "damage": "2d6"}]}


def open_demo(visit, server, title):
    gm = visit(server.url)
    gm.press(title)
    expect(gm.now).to_contain_text("Your turn")
    return gm


def invite(visit, gm, character, **options):
    gm.press("Invite")
    gm.fill(Name="Ana", **{character: True})
    gm.press("Make the link")
    address = gm.dialog.get_by_label("Invitation link").input_value()
    gm.press("Close")
    return visit(address, phone=True, **options)


def test_the_page_follows_a_server_that_was_restored_from_a_backup(visit, tmp_path):
    with Server(tmp_path) as server:
        table = server.open_table(EVA)
        server.stop()
        shutil.copy(tmp_path / "tapete.db", tmp_path / "backup")
        server.start()
        for _ in range(3):
            ok(table.post("/roll", {"notation": "d6 # lost"}))
        gm = visit(link(table))
        expect(gm.log).to_contain_text("lost")
        with gm.expecting_failed_requests():
            server.stop()
            shutil.copy(tmp_path / "backup", tmp_path / "tapete.db")
            server.start()
            expect(gm.log).not_to_contain_text("lost")
            expect(gm.page.get_by_text("Reconnecting…")).to_be_hidden()
        ok(table.post("/roll", {"notation": "d6 # afterwards"}))
        expect(gm.log).to_contain_text("afterwards")


def test_the_page_notices_a_restored_log_that_has_grown_past_its_own(visit, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with Server(tmp_path) as server:
        table = server.open_table(EVA)
        server.stop()
        shutil.copy(tmp_path / "tapete.db", elsewhere)
        with Server(elsewhere) as other:
            for _ in range(4):
                ok(on(other, table).post("/roll", {"notation": "d6 # kept"}))
        server.start()
        for _ in range(3):
            ok(table.post("/roll", {"notation": "d6 # lost"}))
        gm = visit(link(table))
        expect(gm.log).to_contain_text("lost")
        with gm.expecting_failed_requests():
            server.stop()
            shutil.copy(elsewhere / "tapete.db", tmp_path)
            server.start()
            expect(gm.log).not_to_contain_text("lost")
            expect(gm.log.locator(".entry", has_text="kept")).to_have_count(4)
            expect(gm.page.get_by_text("Reconnecting…")).to_be_hidden()


def test_an_attack_with_a_soak_across_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        table = server.open_table(EVA, ORK, settings={"players_enter_faces": True, "deadline_seconds": 7_200})
        gm = visit(link(table))
        player = invite(visit, gm, "Eva", dark=True)
        expect(player.now).to_contain_text("Nothing awaits you")
        assert "token" not in player.page.url
        ok(table.post("/encounters", {"combatants": ["ork", "eva"], "next_cards": ["KS", "9H"]}), 201)
        expect(player.now).to_contain_text(f"Waiting for {HOSTILE}")
        expect(player.page.get_by_role("img", name="K of spades")).to_be_visible()

        gm.press("Attack: Axe")
        gm.next_dice(trait=[5], damage=[5, 5])
        gm.press("Attack")
        expect(gm.now).to_contain_text("Waiting for Eva")
        expect(player.now).to_contain_text("Eva is about to take 1 wound.")
        expect(player.now).to_contain_text("in 2 hours")
        expect(player.log).to_contain_text(f"{HOSTILE} attacks Eva with axe.")
        for visitor in (gm, player):
            visitor.check_accessibility()

        with gm.expecting_failed_requests(), player.expecting_failed_requests():
            server.stop(kill=True)
            expect(player.page.get_by_text("Reconnecting…")).to_be_visible()
            server.start()
            for visitor in (gm, player):
                expect(visitor.page.get_by_text("Reconnecting…")).to_be_hidden()

        player.next_dice(soak=[8, 1], soak_wild=[2])
        player.press("Soak 1 Benny")
        expect(gm.log).to_contain_text("Eva Soaks all of it.")
        expect(player.page.get_by_role("img", name="d8: 8+1")).to_be_visible()
        expect(player.page.locator(".actor .vitals")).to_have_text(re.compile(r"Wounds 0\s*Bennies 2"))
        player.press("Copy for the forum")
        assert "Eva [b]Soaks all of it[/b]." in player.copied()
        assert [visitor.page.locator("main img").count() for visitor in (gm, player)] == [0, 0]


def test_a_chase_maneuver(visit, server):
    gm = open_demo(visit, server, "Tunnel chase")
    gm.press("Rules")
    gm.fill(Players_may_enter=True)
    gm.press("Save")
    player = invite(visit, gm, "Odile")
    expect(player.now).to_contain_text("Your turn: Odile")
    player.press("Change position (+2) 1 action")
    player.next_dice(trait=[7], wild=[1])
    player.press("Change position")
    for visitor in (gm, player):
        expect(visitor.log).to_contain_text("Ore hauler gains 2 cards, to card 6.")
        expect(visitor.page.locator(".track li").nth(5)).to_contain_text("Ore hauler")
    player.check_accessibility()


def test_a_fallout_partial_success(visit, server):
    gm = open_demo(visit, server, "Fallout skirmish")
    gm.press("Rules")
    gm.fill(Players_may_enter=True)
    gm.press("+ Cost")
    gm.fill(Cost="A ricochet", Damage=2)
    gm.press("Save")
    player = invite(visit, gm, "Marisol", locale="es")
    player.press("Atacar: Hunting rifle 1 PA")
    expect(player.dialog.locator(".odds")).to_contain_text("%")
    player.fill(Objetivo="Raider 1")
    player.next_dice(check=[2, 4])
    player.press("Atacar")
    expect(player.log).to_contain_text("Éxito parcial")
    player.check_accessibility()
    player.next_dice(damage=[3, 3])
    player.press("A ricochet")
    expect(player.page.locator(".actor .vitals")).to_have_text(re.compile(r"vida 16/18\s*Puntos de acción 2"))
    expect(gm.page.get_by_role("button", name="Raider 1")).to_contain_text("5/12")


def test_the_odds_follow_the_options_and_the_gm_amends_and_undoes(visit, server):
    table = server.open_table(EVA | {"bennies": 0, "skills": {"shooting": "d8"}, "weapons": [LASGUN]}, ORK)
    gm = visit(link(table), dark=True)
    gm.press("Eva", "Act as Eva", "Attack: Lasgun")
    hit = gm.dialog.locator(".odds-row").first
    expect(hit).to_contain_text("81%")
    gm.fill(Distance=20)
    expect(hit).to_contain_text("48%")
    gm.fill(Other_modifier=5)
    modifier = gm.dialog.get_by_label("Other modifier")
    modifier.select_text()
    modifier.press_sequentially("-2")
    expect(hit).to_contain_text("25%")
    gm.fill(Other_modifier="")
    gm.check_accessibility()
    gm.next_dice(trait=[7], wild=[2], damage=[1, 1])
    gm.press("Attack", "Amend")
    gm.fill(Cover="−2")
    gm.press("Amend")
    expect(gm.log).to_contain_text("d8 [7], Wild Die [2], −2 range, −2 cover = 3.")
    expect(gm.log.locator(".undone")).to_have_count(1)
    gm.press("Undo", "Take it back")
    expect(gm.log.locator(".undone", has_text="−2 cover")).to_have_count(1)


def test_an_action_on_another_proposes_an_enemy_or_an_ally_as_fits(visit, server):
    table = server.open_table(
        EVA | {"bennies": 0, "skills": {"athletics": "d6"}}, EVA | {"id": "pal", "name": "Pal"}, ORK
    )
    player = visit(link(table.seat("Ana", "eva")))
    player.page.get_by_text("More actions").click()
    player.press("Support")
    expect(player.dialog.get_by_label("Who")).to_have_value("Pal")
    player.page.keyboard.press("Escape")
    player.press("Grapple", "Grapple")
    expect(player.log).to_contain_text(f"{HOSTILE} rolls Athletics to resist")


def test_a_double_tap_and_a_lost_reply_roll_once(visit, server):
    table = server.open_table(EVA)
    player = visit(link(table.seat("Ana", "eva")), phone=True)
    player.press("Other dice")
    player.button("Roll").dblclick()
    expect(player.dialog).to_be_hidden()

    player.press("Other dice")
    player.fill(Dice="d20")
    with player.expecting_failed_requests():
        player.page.route("**/tables/*/roll?*", lambda route: (route.fetch(), route.abort()), times=1)
        player.press("Roll")
    rolled = [event["notation"] for event in table.events() if event["type"] == "notation_rolled"]
    assert len(rolled) == 2


def test_a_returning_player_sees_what_is_new_and_queues_an_attack(visit, server):
    table = server.open_table(EVA | {"weapons": [LASGUN]}, ORK)
    player = visit(link(table.seat("Ana", "eva")), phone=True)
    expect(player.now).to_be_visible()
    player.page.get_by_role("link", name="Tapete").click()
    ok(table.post("/encounters", {"combatants": ["ork", "eva"], "next_cards": ["KS", "9H"]}), 201)
    player.page.get_by_role("link", name="Test Ana").click()
    expect(player.log.locator(".fresh").last).to_contain_text("A fight begins")
    expect(player.log).not_to_contain_text("joins the table")

    player.press("Standing orders", "Prudent", "Save", "Queue an attack", "Queue an attack")
    assert ok(table.get("/characters/eva"))["orders"]["soak"] == "always"
    ok(table.post("/actions", {"action": "end_turn", "character": "ork"}))
    assert any(event["type"] == "attack_declared" for event in table.events())

"""The first minute, and what a GM does with forms."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Server, ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

RAT = "Tunnel rat\nAttributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6\nSkills: Fighting d6"


def test_the_landing_page_rolls_at_once_and_loads_nothing_from_elsewhere(visit, server):
    visitor = visit(server.url, phone=True)
    result = visitor.page.locator(".tray-result")
    expect(result).to_contain_text("Wild Die")
    visitor.page.get_by_label("Dice", exact=True).fill("3d1+4")
    visitor.page.keyboard.press("Enter")
    expect(result).to_contain_text("= 7.")
    visitor.check_accessibility()
    visitor.press("Español")
    expect(result).to_contain_text("dado salvaje")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "es")
    loaded = visitor.page.evaluate("performance.getEntriesByType('resource').map((one) => one.name)")
    assert [address for address in loaded if not address.startswith(f"{server.url}/")] == []


def test_a_server_with_an_admin_token_asks_for_it(visit, tmp_path):
    with Server(tmp_path, admin_token="the-keepers-own-secret") as server:
        gm = visit(server.url)
        with gm.expecting_failed_requests():
            gm.press("Guard against orks")
            gm.fill(Admin_token="a guess")
            gm.press("Continue")
            expect(gm.dialog.get_by_role("alert")).to_contain_text("admin token")
        gm.fill(Admin_token="the-keepers-own-secret")
        gm.press("Continue")
        expect(gm.now).to_contain_text("Your turn: Sergeant Varga")
        gm.page.goto("about:blank")


def test_a_gm_builds_a_table_with_no_id_and_no_json(visit, server):
    gm = visit(server.url)
    gm.press("Open a table")
    gm.fill(Name="Hive")
    gm.press("Open a table", "Add characters")
    gm.fill(Paste=RAT, Hidden=True)
    gm.press("Preview", "Add", "Add characters", "Fill in a sheet")
    gm.fill(Name="Íñigo", Player=True, Wild_Card=True, Vigor="d10")
    gm.press("+ Weapon")
    gm.fill(Name="Bolter", Damage="2d8", Range="12/24/48")
    gm.check_accessibility()
    gm.press("Add", "Íñigo")
    expect(gm.dialog).to_contain_text("Bolter (2d8, 12/24/48)")
    gm.press("Edit")
    gm.fill(Wounds=2)
    gm.press("Remove", "Save", "Íñigo")
    expect(gm.dialog).to_contain_text("Wounds 2")
    expect(gm.dialog).to_contain_text("Skills: Shooting d6")
    gm.press("Close", "Add characters", "Add a vehicle")
    gm.fill(Name="Cart")
    gm.press("Add", "Rules", "Standard", "Save", "Start a chase")
    gm.fill(Vehicle="Cart")
    gm.next_cards(*(f"{rank}H" for rank in range(2, 11)), "KS")
    gm.press("Start a chase")
    expect(gm.page.locator(".track")).to_contain_text("Cart")
    gm.press("Manage", "End the encounter")
    expect(gm.page.locator(".roster")).to_contain_text("Aboard Cart")
    gm.press("Start a chase")
    expect(gm.dialog.locator("option:checked", has_text="Cart")).to_have_count(1)
    gm.press("Close", "Cart", "Who is aboard")
    gm.fill(Driver="Nobody")
    gm.press("Apply")
    expect(gm.page.locator(".roster")).not_to_contain_text("Aboard")
    gm.press("Start a fight", "Start a fight")
    # The hidden rat is not ticked.
    expect(gm.page.locator(".order li")).to_contain_text(["Íñigo"])
    expect(gm.page.locator(".order li")).to_have_count(1)
    expect(gm.log).to_contain_text("Gritty damage: no")


def test_hiding_revealing_and_revoking_reach_the_player_live(visit, server):
    table = server.open_table({"id": "eva", "player": True}, {"id": "sniper", "name": "Sniper", "hidden": True})
    gm, player = visit(link(table)), visit(link(table.seat("Ana", "eva")), phone=True)
    expect(player.now).to_be_visible()
    assert "sniper" not in player.page.content().lower()
    gm.press("Sniper", "Hide the numbers", "Reveal", "Close")
    expect(player.log).to_contain_text("Sniper comes into sight.")
    player.press("Attack")
    expect(player.dialog).to_contain_text("numbers are secret")
    with player.expecting_failed_requests():
        gm.press("Invite", "Revoke", "Revoke")
        expect(player.page.get_by_text("This link does not open a table")).to_be_visible()


@pytest.mark.parametrize("system", ["savage", "special"])
def test_every_dialog_of_the_gms_sends_what_the_server_takes(visit, server, system):
    sheet = {"id": "eva", "name": "Eva", "player": True, "system": system}
    table = server.open_table(sheet | ({"max_hp": 20} if system == "special" else {}), system=system)
    gm = visit(link(table))
    steps = [
        (["Eva", "Damage"], {"Damage": 3}, "Apply"),
        (["Eva", "Add a condition"], {}, "Apply"),
        (["Eva", "End a condition"], {}, "Apply"),
        (["Eva", "Add a modifier"], {"Name": "Lucky", "Value": -1}, "Apply"),
        (["Eva", "Edit"], {"Notes": "Owes money", "GM’s notes": "To the mob"}, "Save"),
        (["Eva", "Act as Eva", "Roll a trait"], {"Other_modifier": 20}, "Roll"),
        (["More", "Let time pass"], {"Hours": 1}, "Let time pass"),
    ]
    if system == "special":
        steps[-2:] = [
            (["Eva", "Heal"], {"Hit_points": "2"}, "Apply"),
            (["More", "Give XP"], {}, "Give XP"),
            (["More", "Set an extended action"], {"Name": "The vault door"}, "Set an"),
            (["Add characters"], {"Name": "Mole rat", "Copies": 2, "Strength": -1}, "Add"),
            steps[-2],
        ]
    for opening, values, submit in steps:
        before = ok(table.get())["seq"]
        gm.press(*opening)
        gm.fill(**values)
        gm.press(submit)
        expect(gm.dialog).to_be_hidden()
        assert ok(table.get())["seq"] > before + 1, opening


def test_a_table_is_exported_deleted_and_restored(visit, server):
    gm = visit(link(server.open_table({"id": "eva", "name": "Eva"})))
    with gm.page.expect_download() as download:
        gm.press("More", "Export the table")
    with gm.expecting_failed_requests():
        gm.press("Delete the table", "Delete the table", "Restore a table")
    gm.dialog.locator("[type=file]").set_input_files(download.value.path())
    gm.press("Restore a table")
    expect(gm.page.locator(".roster")).to_contain_text("Eva")

"""What the page copies for a forum, and what it marks as secret."""

import pytest
from playwright.sync_api import expect

from tests.support.cast import boss, hero
from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

KNIFE = {"id": "knife", "damage": "Str+d4", "notes": "Poisoned"}


def test_a_copy_has_no_secrets_unless_they_are_asked_for_and_the_screen_marks_them(visit, server):
    table = server.open_table(hero("Eva"), boss("Nob", secret_stats=True), boss("Sniper", hidden=True, bennies=1))
    ana = table.seat("Ana", "Eva")
    ok(table.post("/encounters", {"combatants": ["Eva", "Nob", "Sniper"], "next_cards": ["9S", "KS", "8S"]}), 201)
    ok(table.post("/apply-damage", {"target": "Sniper", "damage": 9}))
    ok(table.post("/apply-damage", {"target": "Nob", "damage": 2}))
    ok(ana.post("/roll", {"character": "Eva", "notation": "d6 # psst", "visibility": "whisper"}))
    gm, player = visit(link(table)), visit(link(ana), phone=True, dark=True)

    expect(gm.page.locator(".order li", has_text="Sniper").locator(".secret")).to_have_text("Hidden")
    expect(gm.now.locator(".decision", has_text="Sniper").locator(".secret")).to_have_text("Secret")
    expect(gm.log.locator(".entry", has_text="psst").locator(".tag.secret")).to_have_text("Secret")
    partly = gm.log.locator(".entry", has_text="Partly secret").first
    expect(partly.locator("p.secret")).to_contain_text("Toughness 5")
    gm.check_accessibility()
    partly.get_by_role("button", name="Copy for the forum", exact=True).click()
    expect(gm.page.get_by_text("Copied")).to_be_visible()
    assert "Nob" in gm.copied()
    assert "Toughness" not in gm.copied()

    for visitor, button, secret in (
        (gm, "Copy the round", "Sniper"),
        (gm, "Copy the status", "Sniper"),
        (player, "Copy the round", "psst"),
    ):
        visitor.press(button)
        assert "Eva" in visitor.copied()
        assert secret not in visitor.copied()
        visitor.press(f"{button}: With secrets")
        assert secret in visitor.copied()
    whisper = player.log.locator(".entry", has_text="psst")
    expect(whisper).to_be_visible()
    expect(whisper.get_by_role("button", name="Copy for the forum")).to_have_count(0)
    player.press("Copy with secrets")
    assert "psst" in player.copied()
    player.check_accessibility()


@pytest.mark.parametrize(("copies", "by_form"), [(1, False), (2, True)])
def test_a_hidden_imports_prose_is_the_gms_and_a_reveal_warns_of_public_notes(visit, server, copies, by_form):
    table = server.open_table(boss("Spy", hidden=True, notes="Sells maps", gm_notes="Fake ones", weapons=[KNIFE]))
    watcher = table.seat("Watcher", role="spectator")
    gm = visit(link(table))
    gm.press("Add characters")
    block = "Informer\nHe works for the governor.\nAttributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6"
    gm.fill(Paste=block, Hidden=True, Copies=copies)
    gm.press("Preview", "Add", "Informer")
    expect(gm.dialog).to_contain_text("GM’s notes: Secret He works for the governor.")
    gm.press("Reveal", "Close", "Spy")
    expect(gm.dialog).to_contain_text("Public notes: Sells maps")
    if by_form:
        gm.press("Edit")
        gm.fill(Hidden=False)
    gm.press("Save" if by_form else "Reveal")
    expect(gm.dialog).to_contain_text("Players will be able to read these notes")
    gm.press("Move them")
    assert ok(table.get("/characters/Spy"))["gm_notes"] == "Fake ones\nSells maps\nknife: Poisoned"
    seen = ok(watcher.get())["characters"]
    assert [sheet["notes"] for sheet in seen.values()] == ["", ""]
    assert "governor" not in str(watcher.events())
    assert "Poisoned" not in str(watcher.events())

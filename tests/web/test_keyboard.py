"""A turn can be played with no pointer."""

import pytest
from playwright.sync_api import expect

from tests.support.cast import SWORD, hero, ork
from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

MAX_TABS = 40


def activate(page, name):
    """Tabs to the first button whose text has this in it, and presses Enter."""
    expect(page.locator("[aria-disabled=true]")).to_have_count(0)
    for _ in range(MAX_TABS):
        page.keyboard.press("Tab")
        focused = page.evaluate("document.activeElement.matches('button') ? document.activeElement.innerText : ''")
        if name.lower() in focused.lower():
            page.keyboard.press("Enter")
            return
    raise AssertionError(f"the keyboard does not reach {name!r}")


def test_an_attack_and_a_soak_by_keyboard(visit, server):
    gm = server.open_table(
        hero(weapons=[SWORD], bennies=1, orders={"reroll": "never", "damage_reroll": "never"}), ork()
    )
    ok(gm.request("PATCH", "", {"settings": {"players_enter_faces": True}}))
    seat = gm.seat("Ana", "hero")
    ok(gm.post("/encounters", {"combatants": ["hero", "ork"], "next_cards": ["AS", "9S"]}), 201)
    ok(gm.post("/apply-damage", {"target": "hero", "damage": 9}))
    player = visit(link(seat))
    expect(player.button("Soak")).to_be_visible()
    player.next_dice(soak=[5], soak_wild=[2])
    activate(player.page, "Soak")
    expect(player.page.get_by_role("button", name="sword")).to_be_visible()
    activate(player.page, "sword")
    expect(player.dialog).to_be_visible()
    activate(player.page, "Attack")
    expect(player.log).to_contain_text("attacks ork with sword")

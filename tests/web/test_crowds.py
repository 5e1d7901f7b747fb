"""Tables with many characters, and corrections in the middle of an action."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.test_running import RAT
from tests.web.visitor import link

pytestmark = pytest.mark.slow


def test_a_stat_block_is_added_as_copies_and_reinforced_unhurt(visit, server):
    table = server.open_table({"id": "nob", "name": "Nob"})
    gm = visit(link(table))
    gm.press("Add characters")
    gm.fill(Paste=f"{RAT}\n\n{RAT}", Copies=10, Secret=True)
    gm.press("Preview")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("one character at a time")
    gm.fill(Paste=RAT)
    gm.press("Preview", "Add")
    expect(gm.log).to_contain_text("Tunnel rat 1–10 join the table.")
    gm.press("Tunnel rat 10", "Damage")
    gm.fill(Damage=30)
    gm.press("Apply", "Tunnel rat 10", "Add copies", "Apply")
    expect(gm.log).to_contain_text("Tunnel rat 11 joins the table.")
    fallen, fresh = (ok(table.get(f"/characters/tunnel-rat-{number}")) for number in (10, 11))
    assert fallen["conditions"] != []
    assert (fresh["conditions"], fresh["wounds"], fresh["secret_stats"]) == ([], 0, True)
    gm.press("Start a chase", "Start a chase")
    expect(gm.page.locator(".token")).to_have_text("Nob and Tunnel rat ×10")


def test_ticking_a_passenger_takes_them_out_of_their_own_group(visit, server):
    party = ({"id": name.lower(), "name": name, "player": True} for name in ("Eva", "Ian"))
    table = server.open_table(*party, {"id": "ork", "name": "Ork"})
    gm = visit(link(table))
    gm.press("Start a chase")
    gm.dialog.get_by_role("checkbox", name="Ian").first.click()
    gm.fill(Goal=8)
    gm.press("Start a chase")
    expect(gm.page.locator(".token")).to_have_text(["Ork", "Eva and Ian"])
    expect(gm.page.locator(".track")).to_contain_text("Goal")


def test_only_the_undone_answer_of_an_action_is_struck_out(visit, server):
    table = server.open_table({"id": "eva", "name": "Eva", "player": True, "wild_card": True})
    gm = visit(link(table))
    gm.press("Eva", "Damage")
    gm.fill(Damage=9)
    gm.press("Apply", "Take the hit", "Undo", "Take it back")
    for _ in ("live", "after a reload"):
        struck = gm.page.locator(".entry.undone")
        expect(struck).to_contain_text("suffers 1 wound")
        expect(struck).not_to_contain_text("9 damage")
        expect(gm.log).to_contain_text("9 damage")
        gm.page.reload()


def test_the_rules_form_has_the_critical_damage_and_names_traits(visit, server):
    for system, values, rule in (
        ("special", {"Extra_damage": "2d6"}, ("critical_damage", "2d6")),
        ("savage", {"Trait": "Athletics"}, ("interrupt_trait", "athletics")),
    ):
        table = server.open_table(system=system)
        gm = visit(link(table))
        gm.press("Rules")
        gm.fill(**values)
        gm.press("Save")
        assert rule in ok(table.get())["rules"].items()

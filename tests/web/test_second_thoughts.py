"""Turns queued without an attack, amendments, and what the page says before anything is sent."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web import test_casting as casting
from tests.web.test_map import fight, pick, square_of, tray
from tests.web.visitor import link

pytestmark = pytest.mark.slow


def test_a_move_and_a_stance_are_queued_and_no_sight_line_crosses_a_wall(visit, server):
    table = fight(server, [(9, 3), (1, 7)], cards=("9H", "AS"), terrain=[{"kind": "wall", "x": 5, "y": 3}])
    ana = visit(link(table.seat("Ana", "eva")), phone=True)
    with ana.expecting_failed_requests():
        pick(ana, "B8")
        expect(ana.page.locator(".line.sight")).to_have_count(1)
        with ana.page.expect_response("**/map/area*"):
            pick(ana, "J4")
        expect(tray(ana).locator(".forecast")).to_have_attribute("aria-busy", "false")
        expect(ana.page.locator(".line.sight")).to_have_count(0)
        ana.press("Clear the selection")
    ana.press("Queue something else", "Queue it for my turn")
    expect(ana.page.locator(".queued")).to_contain_text("The turn passes with no action.")
    pick(ana, "D2")
    ana.press("Queue a move to D2")
    ana.fill(And_then="Defend")
    ana.press("Queue it for my turn")
    expect(ana.page.locator(".queued li")).to_have_text(["Move (D2)", "Defend"])
    ana.press("Clear the selection")
    ok(table.post("/actions", {"action": "end_turn", "character": "ork-1", "next_cards": ["8H", "KS"]}))
    assert square_of(table, "eva") == "D2"
    expect(ana.log).to_contain_text("Eva defends")


def test_a_mobs_order_and_plain_damage_are_amended(visit, server):
    table = fight(server, [(2, 3), (2, 4)], cards=("9H", "AS"))
    ok(table.post("/mob-attack", {"attackers": ["ork-1", "ork-2"], "faces": {"trait": [2, 3]}}))
    gm = visit(link(table))
    for modifier in (-1, -2):
        gm.press("Amend")
        gm.unfold("More options")
        gm.fill(Other_modifier=modifier)
        gm.press("Amend")
        rolls = [one for one in ok(table.get("/events"))["events"] if one["type"] == "trait_rolled"]
        assert [one["total"] for one in rolls[-2:]] == [2 + 1 + modifier, 3 + 1 + modifier]  # They gang up.
    ok(table.post("/apply-damage", {"target": "ork-1", "damage": 1}))
    expect(gm.log).to_contain_text("1 damage")
    gm.press("Amend")
    gm.fill(Damage="30")
    gm.press("Amend")
    expect(gm.log).to_contain_text("30 damage")


def test_a_casting_is_amended_onto_another_target(visit, server):
    table = casting.fight(server)
    bolt = {"caster": "ilsa", "power": "Rayo (Proyectil)", "targets": [{"character": "ork-1", "distance": 5}]}
    ok(table.post("/cast", bolt | {"faces": casting.WORKS}))
    points = casting.sheet_of(table)["power_points"]
    gm = visit(link(table))
    gm.press("Amend")
    gm.fill(Target="Ork 2")
    gm.press("Amend")
    *_, last = (one for one in ok(table.get("/events"))["events"] if one.get("command") == "cast")
    assert last["request"]["targets"] == [{"character": "ork-2", "distance": 5}]
    assert casting.sheet_of(table)["power_points"] == points


def test_a_power_is_learnt_in_spanish(visit, server):
    table = server.open_table(casting.ILSA | {"powers": []}, rules={"all_edges": True})
    ana = visit(link(table.seat("Ana", "ilsa")), phone=True, locale="es")
    ana.press("Aprender un poder")
    ana.fill(Poder="Alivio")
    ana.press("Aprender un poder")
    assert [one["name"] for one in casting.sheet_of(table)["powers"]] == ["Alivio"]


@pytest.mark.parametrize(("system", "label", "known"), [("savage", "Edges", "Rápido"), ("special", "Tags", "área")])
def test_unknown_names_are_marked_before_a_save(visit, server, system, label, known):
    gm = visit(link(server.open_table(system=system)))
    gm.press("Add characters", "Fill in a sheet" if system == "savage" else "+ Weapon")
    gm.fill(**{label: f"{known}, Gibberish"})
    expect(gm.dialog.locator(".chip.unknown")).to_have_text(["Gibberish no effect×"])

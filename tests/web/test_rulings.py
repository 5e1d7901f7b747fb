"""Whatever a GM can rule, the page can send."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.test_edges import EVERY_EDGE, ORK, eva, open_sheet
from tests.web.test_editing import sheet
from tests.web.visitor import link

pytestmark = pytest.mark.slow


def test_a_campaign_between_scenes(visit, server):
    table = server.open_table(eva(injuries=["leg", "scar"]), rules=EVERY_EDGE)
    gm = visit(link(table), phone=True)
    gm.press("More", "Grant advances", "Grant advances", "More", "Set a counter")
    gm.fill(Name="Warp", Value=0)
    gm.press("Set a counter", "More", "Let time pass")
    gm.fill(Days=1, Minutes=5)
    gm.press("Let time pass")
    expect(gm.page.locator(".roster")).to_contain_text("Chapter 1 · Game time: 1 day 5 min · Warp: 0")
    open_sheet(gm, "Eva")
    expect(gm.dialog).to_contain_text("Advances: 0 (Novice) · 1 to spend")
    gm.press("Remove an injury", "Apply")
    open_sheet(gm, "Eva")
    gm.unfold("Other rulings")
    gm.press("Military rank")
    gm.fill(Military="Corporal")
    gm.press("Apply")
    open_sheet(gm, "Eva")
    gm.press("Add a modifier")
    expect(gm.dialog).to_contain_text("it bears on every trait roll")
    gm.fill(Name="Scope", Value=1, Bears_on="Shooting")
    gm.press("Apply")
    open_sheet(gm, "Eva")
    gm.press("Add a condition")
    gm.fill(Condition="Another…", Its_name="Dazzled", It_lasts="Minutes", How_many=10, Bonus=-2, Bears_on="Notice")
    gm.check_accessibility()
    gm.press("Apply")
    ruled = sheet(table)
    assert ([one["name"] for one in ruled["injuries"]], ruled["military_rank"]) == (["scar"], "corporal")
    assert ruled["modifiers"] == [{"source": "Scope", "value": 1, "applies_to": ["shooting"]}]
    (dazzled,) = ruled["conditions"]
    assert (dazzled["name"], dazzled["until"], dazzled["effects"][0]["applies_to"]) == ("Dazzled", 87_300, ["notice"])


def test_a_burn_has_its_damage_and_area_damage_its_bands(visit, server):
    table = server.open_table({"id": "eva", "name": "Eva", "system": "special", "max_hp": 20}, system="special")
    gm = visit(link(table), phone=True, locale="es")
    open_sheet(gm, "Eva")
    gm.press("Añadir un estado")
    gm.fill(Estado="Ardiendo", Daño_cada=3, Dura="Turnos", Cantidad=2)
    gm.press("Aplicar", "Reglas")
    gm.fill(Extrema=1)
    gm.press("Guardar")
    assert [(one["name"], one["value"], one["turns"]) for one in sheet(table)["conditions"]] == [("burning", 3, 2)]
    assert ok(table.get())["rules"]["area_thirds"] == [3, 2, 1, 1]


def test_a_chase_changes_crews_gains_one_card_and_stops(visit, server):
    table = server.open_table(eva(), ORK, {"id": "ian", "name": "Ian", "player": True})
    ok(table.post("/vehicles", {"id": "cart", "name": "Cart", "top_speed": 20}), 201)
    groups = [
        {"id": "us", "side": "players", "leader": "eva", "vehicle": "cart"},
        {"id": "ian", "side": "players", "leader": "ian"},
        {"id": "them", "side": "gm", "leader": "ork", "position": 2},
    ]
    track = [f"{rank}H" for rank in range(2, 11)]
    ok(table.post("/encounters", {"chase": {"groups": groups, "track": track}, "next_cards": ["KS", "5S", "4S"]}), 201)
    gm = visit(link(table), phone=True)
    gm.press("Manage", "Change a group")
    gm.fill(Ian=True)
    gm.press("Apply", "Change position Free")
    gm.fill(A_raise_moves="Only one card")
    gm.next_dice(trait=[4, 4, 3], wild=[2])
    gm.press("Change position")
    chase = ok(table.get())["encounters"][0]["chase"]
    assert {one["id"]: (one["position"], one["members"]) for one in chase["groups"]} == {
        "us": (2, ["ian"]),
        "them": (2, []),
    }
    gm.press("Manage", "End the encounter")
    gm.page.locator(".roster button").last.click()
    gm.press("Stop it")
    assert ok(table.get("/vehicles/cart"))["speed"] == 0


def test_a_seat_outlives_its_character_and_a_restore_gives_new_links(visit, server, tmp_path):
    table = server.open_table({"id": "old"}, {"id": "nob", "name": "Nob"}, {"id": "spy", "name": "Spy", "hidden": True})
    ana = table.seat("Ana", "old")
    ok(table.request("DELETE", "/characters/old"))
    ok(table.request("PATCH", f"/seats/{ana.id}", {"name": "Anna"}))
    gm = visit(link(table), phone=True)
    gm.press("Invite", "Edit")
    gm.fill(Nob=True)
    gm.press("Save", "See as them")
    expect(gm.dialog).to_contain_text("Nob")
    expect(gm.dialog).not_to_contain_text("Spy")
    assert [sheet(table, "nob")[field] for field in ("player", "wild_card", "bennies")] == [True, True, 3]
    (export := tmp_path / "table.json").write_bytes(table.get("/export").content)
    gm.press("Close")
    gm.page.get_by_role("link", name="Tapete").click()
    gm.press("Restore a table")
    gm.dialog.locator("[type=file]").set_input_files(export)
    gm.press("Restore a table")
    expect(gm.dialog).to_contain_text("no earlier link opens it")
    gm.press("Make new links")
    gm.dialog.get_by_role("listitem").filter(has_text="Anna").get_by_role("button").click()
    expect(gm.page.get_by_text("Copied")).to_be_attached()
    expect(visit(gm.copied()).page.locator(".actor h2")).to_have_text("Nob")

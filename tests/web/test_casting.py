"""Powers, on the page."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

ILSA = {
    "id": "ilsa",
    "name": "Ilsa",
    "player": True,
    "wild_card": True,
    "bennies": 0,
    "attributes": {"smarts": "d8"},
    "skills": {"psionics": "d8"},
    "edges": ["Arcane Background (Psionics)"],
    "powers": [{"name": "Rayo (Proyectil)"}, {"name": "Blast"}, {"name": "Protection"}],
}
MAX = {"id": "max", "name": "Max", "player": True}
# No power hurts them, so none asks anything.
ORKS = [{"id": f"ork-{number}", "name": f"Ork {number}", "toughness": 900} for number in (1, 2)]
WORKS, FUMBLES = {"trait": [5], "wild": [2]}, {"trait": [1], "wild": [1]}


def fight(server, *, first=True, on_a_map=False, ilsa=ILSA, secret=False):
    orks = [one | {"secret_stats": secret} for one in ORKS]
    table = server.open_table(ilsa, MAX, *orks, settings={"players_enter_faces": True})
    encounter = {
        "combatants": ["ilsa", "max", "ork-1", "ork-2"],
        "next_cards": ["KS", "2S" if first else "AS", "3S", "4S"],
    }
    if on_a_map:
        squares = {"ilsa": (1, 3), "max": (6, 3), "ork-1": (7, 3), "ork-2": (10, 3)}
        encounter["map"] = {"width": 12, "height": 8, "pieces": {i: {"x": x, "y": y} for i, (x, y) in squares.items()}}
    ok(table.post("/encounters", encounter), 201)
    return table


def sheet_of(table, character="ilsa"):
    return ok(table.get())["characters"][character]


def test_a_psyker_protects_maintains_and_ends_a_power(visit, server):
    table = fight(server)
    ana = visit(link(table.seat("Ana", "ilsa")), phone=True, locale="es")
    ana.press("Lanzar: Protección")
    expect(ana.dialog.get_by_role("group", name="Probabilidades")).to_contain_text("Se activa81")
    ana.unfold("Más objetivos")
    ana.unfold("Modificadores del poder")
    ana.fill(Max=True, Brillo=True, Velo=True)
    expect(ana.dialog.get_by_role("checkbox", name="Brillo")).not_to_be_checked()
    expect(ana.dialog).to_contain_text("Cuesta 3 PM de 10, y deja 7.")
    ana.check_accessibility()
    ana.next_dice(**WORKS)
    ana.press("Lanzar")
    expect(ana.page.locator(".roster").get_by_role("button", name="Ilsa")).to_contain_text("PM 7/10")
    expect(ana.page.locator(".roster").get_by_role("button", name="Max")).to_contain_text("Protección")
    running = ana.page.get_by_role("group", name="Poderes activos")
    expect(running).to_contain_text("5 rondas")
    ana.press("Mantenerlo")
    expect(running).to_contain_text("10 rondas")
    ana.check_accessibility()
    ana.press("Terminarlo")
    expect(running).to_have_count(0)
    assert (sheet_of(table)["power_points"], sheet_of(table, "max")["conditions"]) == (5, [])


def test_an_area_is_aimed_on_the_map_and_can_spare_friends(visit, server):
    table = fight(server, on_a_map=True)
    ana = visit(link(table.seat("Ana", "ilsa")), phone=True)
    ana.press("Cast: Blast")
    caught = ana.page.get_by_role("list", name="Whom it catches")
    expect(caught).to_contain_text("Max (friend)")
    expect(caught).not_to_contain_text("Ork 2")
    ana.press("Large blast", "Selective")
    expect(caught).to_contain_text("Ork 2 0% hurt")
    expect(caught).not_to_contain_text("Max")
    ana.check_accessibility()
    ana.next_dice(**WORKS)
    ana.press("Cast 5 PP")
    expect(ana.log).to_contain_text("Ilsa casts Blast")
    assert (sheet_of(table)["power_points"], sheet_of(table, "max")["conditions"]) == (5, [])


def test_a_casting_is_queued_unless_it_could_not_be_paid(visit, server):
    table = fight(server, first=False, ilsa=ILSA | {"power_points": 2, "bennies": 1})
    ana = visit(link(table.seat("Ana", "ilsa")), phone=True)
    ana.press("Queue a power")
    ana.unfold("Power modifiers")
    with ana.expecting_failed_requests():
        ana.fill(Target="Ork 2", More_damage=True)
        expect(ana.dialog).to_contain_text("It costs 3 PP, and there are only 2.")
        ana.press("Queue it for my turn")
        expect(ana.dialog.get_by_role("alert")).to_contain_text("costs 3 power point")
    ana.fill(Points_to_go_short=1)
    ana.press("Queue it for my turn")
    expect(ana.page.get_by_role("group", name="Queued")).to_contain_text("Cast: Rayo on Ork 2 (More damage)")
    ana.press("Regain power")
    expect(ana.page.locator(".actor")).to_contain_text("PP 7/10")
    ok(table.post("/actions", {"action": "end_turn", "character": "max"}))
    expect(ana.log).to_contain_text("Ilsa casts Rayo")


def test_a_gm_defines_a_power_which_is_learnt_and_backfires(visit, server):
    table = server.open_table(ILSA | {"powers": []}, *ORKS, rules={"all_edges": True})
    gm = visit(link(table), phone=True)
    gm.press("More", "House powers and Backlash", "+ Power")
    gm.fill(Name="Warp Lance", Works_as="Bolt", Cost_in_points=2, Damage="3d6")
    gm.check_accessibility()
    gm.press("Save", "More", "House powers and Backlash", "Backlash")
    gm.fill(Counter="Warp")
    gm.press("Save")
    gm.page.locator(".roster").get_by_role("button", name="Ilsa").click()
    gm.press("Act as", "Learn a power")
    gm.fill(Power="Warp Lance", A_name="Spear")
    gm.press("Learn a power", "Cast: Spear")
    gm.next_dice(**FUMBLES)
    gm.press("Cast 2 PP")
    expect(gm.log).to_contain_text("Backlash!")
    assert ok(table.get())["counters"] == {"Warp": 1}
    gm.page.locator(".roster").get_by_role("button", name="Ilsa").click()
    expect(gm.dialog).to_contain_text("Spear Warp Lance · 2 PP · Range 16 · Instant")


def test_the_guard_demo_has_a_psyker(visit, server):
    gm = visit(server.url, phone=True, locale="es")
    gm.press("La Guardia contra los orkos", "Terminar el turno")
    expect(gm.now).to_contain_text("Ilsa")
    assert gm.page.locator(".roster .who", has_text="Ilsa").bounding_box()["width"] > 140
    gm.press("Lanzar: Rayo disforme")
    expect(gm.dialog).to_contain_text("Cuesta 1 PM de 10, y deja 9.")


def test_a_power_is_picked_on_the_map_and_queued_against_secret_numbers(visit, server):
    table = fight(server, first=False, on_a_map=True, secret=True)
    ana = visit(link(table.seat("Ana", "ilsa")), phone=True)
    with ana.expecting_failed_requests():
        ana.page.locator(".map-view").focus()
        for key in [*["ArrowRight"] * 6, "Enter"]:
            ana.page.keyboard.press(key)
        ana.press("Rayo · 1 PP")
        expect(ana.dialog.get_by_role("group", name="Odds")).to_contain_text("only the GM may see")
        ana.press("Queue it for my turn")
    expect(ana.page.get_by_role("group", name="Queued")).to_contain_text("Cast: Rayo on Ork 1")

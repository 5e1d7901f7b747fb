"""The map and the mob on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

SWORD = {"id": "sword", "name": "Sword", "damage": "Str+d8"}
GRENADE = {"id": "grenade", "name": "Grenade", "damage": "3d6", "range": [5, 10, 20], "thrown": True, "area": True}
# Nothing that the orks roll hurts her or asks her anything.
EVA = {
    "id": "eva",
    "name": "Eva",
    "player": True,
    "toughness": 90,
    "skills": {"fighting": "d8", "athletics": "d8"},
    "weapons": [SWORD, GRENADE],
}
ORK = {"id": "ork", "name": "Ork", "skills": {"fighting": "d6"}, "weapons": [{"id": "axe", "damage": "d4"}]}


def fight(server, orks, *, cards=("AS", "9H"), **more):
    """Eva against numbered orks. Where `orks` are squares it is on a map, with her on B4."""
    table = server.open_table(EVA, settings={"players_enter_faces": True})
    ids = [f"ork-{number + 1}" for number in range(len(orks))]
    ok(table.post("/characters", ORK, copies=len(orks)), 201)
    encounter = {"combatants": ["eva", *ids], "next_cards": cards}
    if all(orks):
        pieces = {one: {"x": x, "y": y} for one, (x, y) in zip(["eva", *ids], [(1, 3), *orks], strict=True)}
        encounter["map"] = {"width": 12, "height": 8, "pieces": pieces, **more}
    ok(table.post("/encounters", encounter), 201)
    return table


def map_of(table):
    return ok(table.get())["encounters"][0]["map"]


def square_of(table, piece):
    place = map_of(table)["pieces"][piece]
    return f"{chr(ord('A') + place['x'])}{place['y'] + 1}"


def spot(visitor, square):
    size = visitor.page.locator(".map svg").bounding_box()["width"] / 12
    return {"x": (ord(square[0]) - ord("A") + 0.5) * size, "y": (int(square[1:]) - 0.5) * size}


def pick(visitor, *squares):
    for square in squares:
        visitor.page.locator(".map svg").click(position=spot(visitor, square))


def tray(visitor):
    return visitor.page.locator(".tray-of-map")


def count_taps(visitor):
    visitor.page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")
    return lambda: visitor.page.evaluate("window.taps")


def test_a_round_with_a_grenade_and_a_mob(visit, server):
    table = fight(server, [(5, 3), (6, 3), (6, 4), (4, 0), (4, 7), (3, 0), (3, 7)])
    gm, player = visit(link(table)), visit(link(table.seat("Ana", "eva")), phone=True, locale="es", dark=True)
    player.press("Atacar: Grenade")
    pick(player, "C4")
    expect(tray(player).locator(".friend")).to_contain_text("Eva")
    pick(player, "G4")
    expect(tray(player).get_by_role("listitem")).to_have_text([re.compile(f"Ork {n}.*%") for n in (2, 1, 3)])
    assert player.page.locator(".shade.blast").get_attribute("d").count("M") == 13
    player.check_accessibility()
    player.next_dice(trait=[5], damage=[5] * 9)
    player.press("Atacar")
    expect(gm.page.locator(".piece.fallen")).to_have_count(3)
    player.press("Terminar el turno")

    expect(gm.now).to_contain_text("Ork ×4")
    taps = count_taps(gm)
    gm.press("Order the mob", "All attack")
    expect(gm.page.locator(".round")).to_have_text("Round 2")
    assert taps() <= 5
    assert {square_of(table, f"ork-{n}") for n in (4, 5, 6, 7)} < {f"{x}{y}" for x in "ABC" for y in "345"}

    line = gm.log.locator(".brief", has_text="Ork ×4 fall on Eva")
    expect(line.locator(".in-full")).to_have_count(0)
    line.locator("summary").click()
    expect(line.locator(".in-full", has_text="attacks Eva")).to_have_count(4)
    gm.log.locator(".entry", has=gm.page.locator(".brief")).get_by_role("button", name="Copy for the forum").click()
    expect(gm.page.get_by_text("Copied")).to_be_visible()
    assert re.search(r"Ork ×4\[/b\] fall on Eva.*\[spoiler", gm.copied())
    expect(player.log.locator(".brief").first).to_contain_text("Ork ×4")
    gm.check_accessibility()


def test_twenty_orks_with_no_map_take_one_order(visit, server):
    table = fight(server, [None] * 20, cards=("2S", "9H"))
    gm = visit(link(table), phone=True)
    expect(gm.now).to_contain_text("Ork ×20")
    taps = count_taps(gm)
    gm.press("Order the mob", "All attack")
    expect(gm.now).to_contain_text("Your turn: Eva")
    assert taps() <= 5
    expect(gm.log.locator(".brief").first).to_contain_text("Ork ×20 fall on Eva")


def test_a_player_walks_by_keyboard_approaches_and_sees_what_leaving_costs(visit, server):
    table = fight(server, [(5, 3), (11, 7)], terrain=[{"kind": "rough", "x": 2, "y": 3}])
    player = visit(link(table.seat("Ana", "eva")))
    player.page.get_by_role("application", name="Map").focus()
    for key in ("ArrowRight", "Enter"):
        player.page.keyboard.press(key)
    expect(tray(player)).to_contain_text(re.compile(r"C4 · Rough ground.*Move to C4\s*2 squares"))
    for key in ("Tab", "Tab", "Enter"):
        player.page.keyboard.press(key)
    expect(player.log).to_contain_text("C4")
    expect(player.page.get_by_role("application", name="Map")).to_be_focused()
    expect(player.page.locator("[aria-disabled=true]")).to_have_count(0)

    pick(player, "F4")
    expect(tray(player).locator(".forecast")).to_contain_text("50% Hit")
    player.next_dice(trait=[2])
    player.press("Approach and attack")
    expect(player.log).to_contain_text("Eva attacks Ork 1")
    assert square_of(table, "eva")[0] == "E"
    pick(player, "D4")
    expect(tray(player)).to_contain_text("Leaving gives a free attack to Ork 1.")


def test_a_player_plans_to_approach_the_nearest(visit, server):
    table = fight(server, [(9, 3), (4, 5)], cards=("2S", "9H"))
    player = visit(link(table.seat("Ana", "eva")), phone=True)
    expect(player.now).to_contain_text("Waiting for")
    player.press("Queue an attack", "Queue an attack")
    ok(table.post("/actions", {"action": "end_turn", "character": "ork-1"}))
    expect(player.log).to_contain_text("Eva attacks Ork 2")


def test_the_gm_adds_a_map_paints_it_and_shares_it(visit, server):
    table = fight(server, [None, None])
    gm = visit(link(table), phone=True)
    expect(gm.now).to_contain_text("Your turn")
    gm.press("Manage", "Add a map", "Continue", "Wall")
    picture = gm.page.locator(".map svg")
    picture.drag_to(picture, source_position=spot(gm, "E2"), target_position=spot(gm, "E6"))
    gm.press("Erase")
    pick(gm, "E4", "E2")
    gm.press("Step back", "Cover −4")
    gm.page.get_by_role("application", name="Map").focus()
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowRight", "Enter"):
        gm.page.keyboard.press(key)
    gm.press("Pieces")
    pick(gm, "A5", "C2")
    gm.check_accessibility()
    gm.press("Save the map")
    painted = {(one["kind"], one["x"], one["y"], one["width"], one["height"]) for one in map_of(table)["terrain"]}
    assert painted == {("wall", 4, 1, 1, 2), ("wall", 4, 4, 1, 2), ("cover", 6, 1, 2, 1)}
    assert [square_of(table, one) for one in ("eva", "ork-1", "ork-2")] == ["C2", "L5", "L6"]

    gm.press("Edit the map")
    ok(table.post("/actions", {"action": "move", "character": "eva", "to": {"x": 1, "y": 1}}))
    pick(gm, "L6")
    gm.press("Take off the map", "Save the map")
    expect(gm.page.locator(".board .caution")).to_have_text("Not on the map: Ork 2")
    assert square_of(table, "eva") == "B2"

    gm.press("Share the map")
    expect(gm.dialog.get_by_role("img", name="Map")).to_have_js_property("naturalWidth", 548)
    gm.press("Copy for the forum")
    expect(gm.page.get_by_text("Copied")).to_be_attached()
    address = re.fullmatch(r"\[img\](.+)\[/img\]", gm.copied())[1]
    assert server.http.get(address).headers["content-type"] == "image/png"


def test_a_burst_in_fallout_shows_its_cone_against_secret_numbers(visit, server):
    gun = {"id": "smg", "name": "SMG", "damage": "2d6", "ammo": 30, "tags": ["auto"]}
    ana = {"id": "ana", "name": "Ana", "system": "special", "player": True, "max_hp": 20, "weapons": [gun]}
    table = server.open_table(ana, system="special")
    raider = {"id": "raider", "name": "Raider", "system": "special", "max_hp": 90, "secret_stats": True}
    ok(table.post("/characters", raider, copies=3), 201)
    ok(table.request("PATCH", "/characters/raider-2", {"hidden": True}))
    squares = {"ana": (1, 3), "raider-1": (3, 3), "raider-2": (4, 3), "raider-3": (1, 6)}
    pieces = {one: {"x": x, "y": y} for one, (x, y) in squares.items()}
    combatants = [{"characters": ["ana"], "initiative_modifier": 50}, "raider-1", "raider-2", "raider-3"]
    ok(table.post("/encounters", {"combatants": combatants, "map": {"width": 12, "height": 8, "pieces": pieces}}), 201)
    player = visit(link(table.seat("Ana", "ana")), phone=True)
    expect(player.page.locator(".piece")).to_have_count(3)
    pick(player, "I1")
    expect(tray(player)).to_contain_text("7 squares · 2 AP")
    with player.expecting_failed_requests():
        pick(player, "D4")
        player.press("SMG (automatic fire)")
        expect(tray(player).get_by_role("listitem")).to_have_text(["Raider 1"])
        expect(tray(player)).to_contain_text("only the GM may see")
        player.press("Attack")
        expect(player.log).to_contain_text("In the area: Raider 1.")


def test_a_large_map_is_edited_where_the_fight_is(visit, server):
    table = fight(server, [(35, 35), (36, 35)], cards=("2S", "9H"), width=40, height=40)
    gm = visit(link(table), phone=True)
    gm.press("Edit the map")
    expect(gm.button("Save the map")).to_be_visible()
    expect(gm.page.locator("[data-piece=ork-1]")).to_be_in_viewport()


def test_a_player_sees_the_way_and_what_a_run_might_reach(visit, server):
    table = fight(server, [(11, 7), (11, 6)], terrain=[{"kind": "wall", "x": 2, "y": 2, "height": 3}])
    player = visit(link(table.seat("Ana", "eva")), phone=True)
    expect(tray(player)).to_contain_text("A run might get there")
    pick(player, "K1")
    expect(tray(player)).to_contain_text("10 squares away. Chance that a run gets there: 50%.")
    assert len(player.page.locator(".line.way.far").get_attribute("points").split()) == 2 * 11
    player.next_dice(running=[4])
    player.press("Run, to get farther", "Move to K1")
    assert square_of(table, "eva") == "K1"

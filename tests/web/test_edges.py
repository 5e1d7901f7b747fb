"""Edges, and the weapons and actions that come with them, on the page."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

EVERY_EDGE = {"all_edges": True}
ORK = {"id": "ork", "name": "Ork"}
GROT = {"id": "grot", "name": "Grot"}


def eva(*edges, **more):
    orders = {"reroll": "never", "damage_reroll": "never"}
    return {"id": "eva", "name": "Eva", "player": True, "wild_card": True, "edges": edges, "orders": orders, **more}


def open_sheet(visitor, name):
    visitor.page.locator(".roster").get_by_role("button", name=name).click()


def latest(visitor):
    return visitor.log.locator(".entry").first


def test_a_preset_leaves_every_edge_on(visit, server):
    gm = visit(server.url)
    gm.press("Open a table")
    gm.fill(Name="Tunnels")
    gm.press("Open a table", "Rules")
    expect(gm.button("House rules")).to_have_attribute("aria-pressed", "true")
    gm.press("Standard", "Save", "Rules")
    expect(gm.dialog.get_by_label("Kill order")).not_to_be_checked()
    expect(gm.dialog.get_by_label("Apply every Edge")).to_be_checked()


def test_a_situation_is_offered_only_where_it_could_bear(visit, server):
    hero = eva("Woodsman", "Champion", skills={"stealth": "d6"}, weapons=[{"id": "axe", "damage": "Str+d6"}])
    table = server.open_table(hero, ORK, rules=EVERY_EDGE, settings={"players_enter_faces": True})
    ana = visit(link(table.seat("Ana", "eva")), phone=True)
    ana.press("Roll a trait")
    expect(ana.dialog.get_by_role("checkbox")).to_have_count(0)
    ana.fill(Trait="Stealth d6")
    expect(ana.dialog.locator(".chip-check")).to_have_text(["Woodsman"])
    ana.fill(Woodsman=True)
    ana.press("Roll")
    expect(latest(ana)).to_contain_text("Woodsman")
    ana.press("Attack: Axe")
    expect(ana.dialog.locator(".chip-check")).to_have_text(["Champion"])
    ana.fill(Champion=True)
    ana.check_accessibility()
    ana.next_dice(trait=[1], wild=[5], damage=[1, 1])
    ana.press("Attack")
    expect(latest(ana)).to_contain_text("Champion")


def test_a_sheet_says_what_became_of_its_edges(visit, server):
    table = server.open_table(
        eva(modifiers=[{"source": "Scope", "value": 1, "applies_to": ["shoting"]}]), rules=EVERY_EDGE
    )
    gm = visit(link(table), phone=True, locale="es")
    open_sheet(gm, "Eva")
    expect(gm.dialog.locator(".caution")).to_contain_text("shoting")
    gm.press("Editar")
    gm.fill(Ventajas="Alertness, Inmunidad (fuego, frío), Goblinoide")
    gm.press("Guardar")
    expect(gm.page.locator(".notices .caution p")).to_have_text(
        ["Eva — Sin efecto, porque el árbitro no sabe qué es: Goblinoide."]
    )
    gm.check_accessibility()
    gm.press("Cerrar")
    open_sheet(gm, "Eva")
    expect(gm.dialog.locator(".listing", has_text="Se aplican")).to_contain_text("Alerta")
    assert "Inmunidad (fuego, frío)" in ok(table.get(""))["characters"]["eva"]["edges"]


def test_a_weapons_rare_fields_and_kinds_of_harm(visit, server):
    table = server.open_table(eva(), ORK | {"edges": ["Immunity (fire)"]}, rules=EVERY_EDGE)
    gm = visit(link(table), phone=True)
    open_sheet(gm, "Eva")
    gm.press("Edit", "+ Weapon")
    gm.unfold("More about this weapon")
    gm.fill(
        Name="Pike",
        Damage="Str+d8",
        Reach=2,
        Minimum_Strength="d8",
        Template="Cone",
        Kinds="fire, silver",
        Poison="Lethal",
    )
    gm.check_accessibility()
    gm.press("Save")
    (pike,) = ok(table.get(""))["characters"]["eva"]["weapons"]
    assert [pike[field] for field in ("reach", "min_strength", "template", "traits")] == [
        2,
        "d8",
        "cone",
        ["fire", "silver"],
    ]
    assert pike["poison"] == {"kind": "lethal", "modifier": 0}
    open_sheet(gm, "Ork")
    gm.press("Damage")
    gm.fill(Damage=30, Kinds="fuego")
    gm.press("Apply")
    expect(latest(gm)).to_contain_text("Immunity")
    open_sheet(gm, "Ork")
    gm.unfold("Other rulings")
    gm.press("Expose to poison", "Apply")
    expect(latest(gm)).to_contain_text("against the poison")


def test_special_ways_to_fire_are_offered_by_weapon(visit, server):
    gun = {"id": "gun", "damage": "2d6", "range": [12, 24, 48], "rof": 2, "ammo": 60}
    hero = eva("Double Tap", "Sweep", "Rapid Fire", weapons=[gun, {"id": "axe", "damage": "Str+d6"}])
    table = server.open_table(hero, ORK, GROT, rules=EVERY_EDGE)
    ana = visit(link(table.seat("Ana", "eva")), phone=True)
    ana.press("Attack: Gun")
    expect(ana.dialog.get_by_label("Rate of fire").locator("option")).to_have_text(["1", "2", "3"])
    ana.unfold("More options")
    expect(ana.dialog.locator("details .check")).to_have_text(
        [
            "Suppressive fire",
            "Double Tap",
            "Also moves this turn",
            "Unstable platform",
            "Also runs this turn",
            "Its side does not see it coming",
        ]
    )
    ana.fill(Suppressive=True)
    ana.fill(Grot=True)
    ana.check_accessibility()
    ana.press("Attack")
    expect(ana.dialog).to_be_hidden()
    assert ok(table.get(""))["characters"]["eva"]["weapons"][0]["ammo"] == 45
    ana.press("Attack: Axe")
    ana.unfold("More options")
    ana.fill(Sweep=True)
    ana.fill(Grot=True)
    ana.press("Attack")
    expect(latest(ana)).to_contain_text("Sweep")
    expect(latest(ana)).to_contain_text("Grot")


def test_the_actions_that_edges_allow(visit, server):
    hero = eva(
        "Jack-of-All-Trades", "McGyver", "Beast Bond", "Rabble-Rouser", "Work the Room", skills={"persuasion": "d8"}
    )
    table = server.open_table(hero, ORK, GROT, {"id": "dog", "name": "Dog"}, rules=EVERY_EDGE)
    ana = visit(link(table.seat("Ana", "eva", "dog")), phone=True)
    ana.page.get_by_text("More actions").click()

    def take(action, **answers):
        ana.press(action)
        ana.fill(**answers)
        ana.press(action)
        expect(ana.dialog).to_be_hidden()
        return [event["request"] for event in table.events() if event["type"] == "command_received"][-1]

    assert take("Study a skill", Skill="Repair")["skill"] == "repair"
    assert take("Rig a gadget", Gadget="Gun")["gadget"] == "gun"
    assert take("Bond with animals", Dog=True)["animals"] == ["dog"]
    assert take("Support", Who="Dog", Skill="Persuasion d8", Grot=True)["other_allies"] == ["grot"]
    assert take("Test", Who="Ork", Grot=True)["crowd"] == ["grot"]

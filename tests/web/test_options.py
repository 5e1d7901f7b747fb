"""Whatever the rules let a character do, the page can send."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok
from tests.web.test_edges import EVERY_EDGE, GROT, ORK, eva, latest, open_sheet
from tests.web.test_editing import GUN, KNIFE, sheet
from tests.web.visitor import link

pytestmark = pytest.mark.slow

ENTERING = {"players_enter_faces": True}


def sent(table):
    return [event["request"] for event in table.events() if event["type"] == "command_received"][-1]


def enter(visitor, role, faces):
    visitor.press("+ Dice")
    visitor.fill(Rolled_for=role, Faces=faces)


def test_each_target_of_a_blast_or_a_burst_stands_as_it_does(visit, server):
    frag = {"id": "frag", "damage": "3d6", "range": [5, 10, 20], "area": True, "thrown": True}
    table = server.open_table(
        eva(weapons=[frag, GUN | {"rof": 2, "ammo": 30}]), ORK, GROT, {"id": "pal", "name": "Pal"}, settings=ENTERING
    )
    ana = visit(link(table.seat("Ana", "eva")), phone=True)
    ana.press("Attack: Gun")
    ana.fill(Rate_of_fire="2", Distance=30, Cover="−4", Grot=True)
    ana.fill(Distance=3, Cover="None")
    ana.unfold("More options")
    ana.fill(A_stray="Pal", Other_modifier=-20)
    enter(ana, "Trait die", "3, 3")
    enter(ana, "Wild Die", "3")
    ana.check_accessibility()
    ana.press("Attack")
    request = sent(table)
    assert request["targets"] == [
        {"character": "ork", "distance": 30, "cover": 4},
        {"character": "grot", "distance": 3, "cover": 0},
    ]
    assert (request["bystanders"], request["faces"]) == (["pal"], {"trait": [3, 3], "wild": [3]})
    ana.press("Attack: Frag")
    expect(ana.dialog.get_by_role("combobox", name="Cover")).to_have_count(0)
    ana.fill(Grot=True)
    ana.fill(May_dive=True)
    ana.press("Attack")
    assert sent(table)["targets"] == [{"character": "ork"}, {"character": "grot", "may_evade": True}]


def test_two_fisted_has_no_penalty_when_the_main_hand_goes_first(visit, server):
    hero = eva(
        "Two-Fisted", "Ambidextrous", skills={"fighting": "d8"}, weapons=[KNIFE, KNIFE | {"id": "axe", "name": "Axe"}]
    )
    table = server.open_table(hero, ORK, settings=ENTERING)
    ok(table.post("/encounters", {"combatants": ["eva", "ork"], "next_cards": ["KS", "9H"]}), 201)
    ana = visit(link(table.seat("Ana", "eva")), phone=True)
    for weapon, answers in (("Knife", {"Actions": "2 (−2 to each)"}), ("Axe", {})):
        ana.press(f"Attack: {weapon}")
        ana.fill(**answers)
        ana.next_dice(trait=[2], wild=[2], damage=[1, 1])
        ana.press("Attack")
        expect(ana.log.locator(".entry", has_text=f"with {weapon}")).to_contain_text("d8 [2], Wild Die [2] = 2 against")
    assert sent(table)["options"] == {"off_hand": True}


def test_a_player_advances_heals_themselves_and_opposes_a_roll(visit, server):
    hero = eva(skills={"healing": "d6"}, wounds=1, unspent_advances=2)
    table = server.open_table(hero, ORK, rules=EVERY_EDGE, settings=ENTERING)
    ok(table.post("/vehicles", {"id": "cart", "name": "Cart"}), 201)
    ana = visit(link(table.seat("Ana", "eva")), phone=True, locale="es")
    ana.press("Gastar un avance")
    ana.fill(Ventaja="Alerta")
    expect(ana.dialog).to_contain_text("Requiere: Novato.")
    ana.press("Gastar un avance", "Gastar un avance")
    ana.fill(Gastarlo="Subir un atributo")
    ana.fill(Atributo="Vigor d4")
    ana.press("Gastar un avance")
    ana.page.get_by_text("Más acciones").click()
    ana.press("Curar (en uno mismo)")
    ana.fill(Sin_botiquín=True, Otro_modificador=9)
    ana.unfold("Más opciones")
    ana.press("+ Dados")
    ana.fill(Caras=3)
    ana.press("Curar")
    assert sent(table)["kit"] is False
    healed = sheet(table)
    assert (healed["edges"], healed["attributes"]["vigor"], healed["wounds"]) == (["Alertness"], "d6", 0)
    ana.press("Subir a un vehículo", "Subir a un vehículo")
    expect(ana.page.locator(".actor")).to_contain_text("A bordo de Cart")
    ana.press("Bajar del vehículo", "Tirar un rasgo")
    ana.fill(Enfrentada="Ork")
    ana.fill(Su_rasgo="Astucia d4")
    ana.press("Tirar")
    assert (sent(table)["actor"]["trait"], sent(table)["opponent"]) == (
        "notice",
        {"character": "ork", "trait": "smarts"},
    )
    expect(ana.page.locator(".actor")).not_to_contain_text("A bordo")


def test_the_gm_forces_an_action_out_of_turn(visit, server):
    table = server.open_table(eva(), ORK | {"weapons": [KNIFE]})
    ok(table.post("/encounters", {"combatants": ["eva", "ork"], "next_cards": ["KS", "9H"]}), 201)
    gm = visit(link(table))
    open_sheet(gm, "Ork")
    gm.press("Act as Ork")
    expect(gm.page.locator(".actor h2")).to_have_text("Ork")
    gm.page.get_by_text("More actions").click()
    gm.press("Overrule the rules", "Attack: Knife")
    gm.next_dice(trait=[2])
    gm.press("Attack")
    expect(latest(gm)).to_contain_text("Ork attacks Eva")


def test_special_targets_have_their_own_bands_and_a_task_its_options(visit, server):
    flamer = {"id": "flamer", "damage": "2d6", "tags": ["area"]}
    hero = {"id": "eva", "system": "special", "player": True, "max_hp": 9, "skills": ["Ciencia"], "weapons": [flamer]}
    rats = ({"id": name.lower(), "name": name, "system": "special", "max_hp": 90} for name in ("Rata", "Topo"))
    table = server.open_table(hero, *rats, system="special", settings=ENTERING)
    ok(table.post("/rulings", {"action": "set_task", "id": "door", "name": "Puerta", "goal": 5}))
    ana = visit(link(table.seat("Ana", "eva")), phone=True, locale="es")
    expect(ana.page.locator(".actor").get_by_role("button", name="Puerta")).to_have_count(1)
    ana.press("Trabajar en ello")
    ana.fill(Atributo="Inteligencia +0", Habilidad="Ciencia", Ventaja=True, Otro_modificador=1)
    ana.next_dice(check=[5, 4, 1])
    ana.press("Tirar")
    options = {"task": "door", "attribute": "intelligence", "skill": "Ciencia", "advantage": True, "modifier": 1}
    assert options.items() <= sent(table).items()
    ana.press("Atacar: Flamer")
    ana.fill(Topo=True)
    ana.fill(Distancia="Lejana")
    ana.press("Atacar")
    assert sent(table)["targets"] == [{"character": "rata"}, {"character": "topo", "band": "far"}]

"""The page's main flows in Firefox."""

import shutil

import pytest
from selenium.webdriver import ActionChains

from tests.support.programs import lacking
from tests.web.firefox import FirefoxVisitor, running
from tests.web.test_map import fight, square_of
from tests.web.visitor import link

pytestmark = pytest.mark.slow

RAT = "Rat\nAttributes: Agility d6, Smarts d4, Spirit d4, Strength d4, Vigor d4\nParry: 4; Toughness: 4"


@pytest.fixture(scope="module")
def driver():
    programs = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not all(programs):
        lacking("Firefox and `geckodriver` on the PATH")
    with running(*programs) as started:
        yield started


@pytest.fixture
def visit(driver):
    """As in Chromium, any error in the console fails the test."""
    errors = []
    driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))
    driver.script.add_console_message_handler(lambda line: line.level == "error" and errors.append(line.text))
    yield lambda address, **options: FirefoxVisitor(driver, address, **options)
    assert errors == []


def pick(visitor, square):
    board = visitor.sees(".map svg")
    visitor.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", board)
    size = board.size["width"] / 12
    from_centre = (ord(square[0]) - ord("A") - 5.5) * size, (int(square[1:]) - 4.5) * size
    ActionChains(visitor.driver, duration=0).move_to_element_with_offset(board, *from_centre).click().perform()


def test_from_the_landing_page_to_an_attack_and_a_decision(visit, server):
    gm = visit(server.url)
    gm.sees(".tray-result", "Wild Die")
    gm.press("Open a table")
    gm.fill(Name="Hive")
    gm.press("Open a table", "Add characters")
    gm.fill(Paste=RAT)
    gm.press("Preview", "Add")
    gm.sees_no("dialog[open]")
    gm.press("Add characters", "Fill in a sheet")
    gm.fill(Name="Íñigo", Player=True)
    gm.press("+ Weapon")
    gm.fill(Name="Bolter", Damage="2d8", Range="12/24/48")
    gm.press("Add")
    gm.sees_no("dialog[open]")
    gm.press("Rules")
    gm.fill(Players_may_enter=True)
    gm.press("Save")
    gm.sees_no("dialog[open]")
    gm.press("Invite")
    gm.fill(Name="Ana", Íñigo=True)
    gm.press("Make the link")
    address = gm.sees("dialog textarea[readonly]").get_property("value")
    gm.press("Close")

    player = visit(address, phone=True)
    player.press("Attack: Bolter")
    assert "token" not in player.driver.current_url
    player.sees("dialog summary", "More options").click()
    player.press("+ Dice")
    player.fill(Faces="3")
    player.press("+ Dice")
    player.fill(Rolled_for="Wild Die", Faces="2")
    assert player.fits()
    player.press("Attack")
    gm.sees(".log", "Íñigo attacks Rat with Bolter")
    gm.sees("#now", "Waiting for Íñigo")
    player.press("Keep")
    gm.sees(".log", "misses")


def test_the_map_and_the_back_button_on_a_phone_in_spanish(visit, server):
    table = fight(server, [(6, 3), (7, 3), (11, 7)])
    player = visit(server.url, phone=True)
    player.press("Español")
    player.driver.get(link(table.seat("Ana", "eva")))
    player.press("Otros dados")
    player.sees("dialog[open]")
    player.driver.back()
    player.sees_no("dialog[open]")

    pick(player, "C4")
    player.press("Ir a C4")
    player.sees(".log", "C4")
    assert square_of(table, "eva") == "C4"
    player.press("Atacar: Grenade")
    pick(player, "G4")
    player.sees(".tray-of-map", "Ork 2")
    assert player.fits()
    player.press("Atacar")
    player.sees(".log", "Grenade")
    player.driver.refresh()
    player.sees(".log", "Grenade")

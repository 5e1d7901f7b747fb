"""Pages on the client library: the example and the tutorial's, from another origin, and the table page."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.proxy import under_sub_path
from tests.support.server import Server, ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
EVA = {"id": "eva", "name": "Eva", "wild_card": True, "player": True}
ORK = {"id": "ork", "name": "Ork", "skills": {"fighting": "d8"}, "weapons": [{"id": "axe", "damage": "2d6"}]}
WOUNDING = {"attacker": "ork", "targets": [{"character": "eva"}], "faces": {"trait": [5], "damage": [4, 5]}}


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    """A server, and the function that puts a page on another origin which it allows."""
    folder = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        origin = f"http://127.0.0.1:{site.server_port}"

        def publish(page):
            (folder / "index.html").write_text(page, encoding="utf-8")
            return origin

        with Server(tmp_path_factory.mktemp("server"), cors_origins=origin) as server:
            threading.Thread(target=site.serve_forever, args=(0.05,)).start()
            yield server, publish
            site.shutdown()


def test_the_example_shows_a_live_table_and_plays(visit, elsewhere):
    server, publish = elsewhere
    example = (ROOT / "examples" / "live-table" / "index.html").read_text(encoding="utf-8")
    assert len(example.splitlines()) < 100
    gm = server.open_table(EVA, ORK)
    page = visit(publish(example)).page
    page.get_by_label("Invitation link").fill(link(gm.seat("Ana", "eva")))
    page.get_by_role("button", name="Sit down").click()
    expect(page.get_by_role("status")).to_have_text("live")
    ok(gm.post("/resolve-attack", WOUNDING))
    page.get_by_role("button", name="take the hit").click()
    expect(page.locator("#characters")).to_contain_text("Eva: wounds 1")
    for _ in range(2):
        ok(gm.post("/undo"))
    expect(page.locator("#characters")).to_contain_text("Eva: wounds 0")
    ok(gm.post("/encounters", {"combatants": ["eva", "ork"], "next_cards": ["KS", "9H"]}), 201)
    page.get_by_role("button", name="resolve-attack").click()
    expect(page.locator("#log")).to_contain_text("Eva attacks Ork")


def test_the_tutorials_page_does_what_it_says(visit, elsewhere):
    server, publish = elsewhere
    tutorial = (ROOT / "docs" / "tutorials" / "front-end.md").read_text(encoding="utf-8")
    start, *additions = re.findall(r"^```(?:html|js)\n(.*?)^```$", tutorial, re.MULTILINE | re.DOTALL)
    whole = start.replace("</script>", f"{''.join(additions)}</script>").replace("http://127.0.0.1:8000", server.url)
    gm = server.open_table(EVA, ORK)
    page = visit(f"{publish(whole)}/#table={gm.table}&token={gm.token}").page
    expect(page.locator("#roster")).to_contain_text("Eva: wounds 0")
    for button, wounds in (("Attack", 0), ("take the hit", 1), ("Undo", 0)):
        page.get_by_role("button", name=button).click()
        expect(page.locator("#roster")).to_contain_text(f"Eva: wounds {wounds}")
    expect(page.locator("#questions")).to_contain_text("Eva is about to take 1 wound")


def test_the_table_page_makes_one_request_for_an_attack_and_none_to_watch_it(visit, server):
    table = server.open_table(EVA, ORK)
    ana = table.seat("Ana", "eva")
    ok(table.post("/encounters", {"combatants": ["ork", "eva"], "next_cards": ["KS", "9H"]}), 201)
    gm, player = visit(link(table)), visit(link(ana))
    expect(player.now).to_contain_text("Waiting for Ork")
    gm.press("Attack: Axe")
    expect(gm.dialog.locator(".odds")).to_contain_text("%")
    sent = []
    for visitor in (gm, player):
        visitor.page.on("request", lambda request: sent.append(request.url.partition("?")[0].rpartition("/")[2]))
    gm.next_dice(**WOUNDING["faces"])
    gm.press("Attack")
    expect(player.now).to_contain_text("Eva is about to take 1 wound.")
    expect(gm.log).to_contain_text("Ork attacks Eva")
    assert sent == ["resolve-attack"]


def test_the_table_page_works_behind_a_proxy_that_lets_no_socket_through(visit, server):
    table = server.open_table(EVA)
    with under_sub_path(server, "/games") as address:
        gm = visit(link(table).replace(server.url, address))
        with gm.expecting_failed_requests():
            gm.press("More", "Other dice")
            gm.fill(Dice="3d1")
            gm.press("Roll")
            expect(gm.log).to_contain_text("= 3")
            gm.page.goto("about:blank")

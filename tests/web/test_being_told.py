"""Web Push, webhooks and the list of tables. The browser's subscription is a stand-in that points at loopback."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.cast import hero
from tests.support.programs import eventually
from tests.support.receivers import Discord, Inbox, Listener, browser_of
from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow

# Chromium's own would call its maker's push service.
SUBSCRIPTION = """(given) => {
  const held = () => localStorage.key64 ? {
    ...given,
    options: { applicationServerKey: Uint8Array.from(atob(localStorage.key64), (one) => one.charCodeAt(0)).buffer },
    toJSON: () => given,
  } : null;
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.key64 = btoa(String.fromCharCode(...applicationServerKey));
    return held();
  };
}"""
KEPT = "async (id) => Boolean(await caches.match(`push/${id}`))"
RENEW = """(given) => new Promise((waitUntil) => self.dispatchEvent(
  Object.assign(new Event("pushsubscriptionchange"), { newSubscription: { toJSON: () => given }, waitUntil })))"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, tag }) => ({ title, body, tag }))"""


@pytest.fixture
def listener():
    with Listener() as listening:
        yield listening


def start_fight(gm):
    ok(gm.post("/encounters", {"id": "fight", "combatants": ["hero"], "next_cards": ["AS"]}), 201)


def hand_to_the_worker(page, origin, notice):
    tools, found = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda update: found.extend(update["registrations"]))
    tools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("1") and found)
    push = {"origin": origin, "registrationId": found[0]["registrationId"], "data": json.dumps(notice)}
    tools.send("ServiceWorker.deliverPushMessage", push)


def test_one_tap_brings_a_notice_in_the_players_language_until_it_is_answered(server, visit, listener):
    gm = server.open_table(hero(), name="Túneles")
    ana, service = gm.seat("Ana", "hero"), browser_of(listener, server)
    player = visit(link(ana), phone=True, locale="es")
    page = player.page
    page.context.grant_permissions(["notifications"])
    page.add_init_script(f"({SUBSCRIPTION})({json.dumps({'endpoint': service.url, 'keys': service.keys})})")
    page.reload()
    player.press("Avísame cuando me toque")
    expect(player.button("Avísame")).to_have_count(0)
    key = page.evaluate("localStorage.key64").replace("+", "-").replace("/", "_").rstrip("=")
    assert key == ok(server.http.get("/v1/push-key"))["key"]

    start_fight(gm)
    expect(player.now).to_contain_text("hero")
    hand_to_the_worker(page, server.url, *service.messages(1))
    (notice,) = eventually(lambda: page.evaluate(SHOWN), 20)
    assert (notice["title"], notice["body"]) == ("Túneles", "Te toca: hero.")
    assert f"{server.url}/{notice['tag']}" == page.url
    ok(gm.request("DELETE", "/encounters/fight"))
    eventually(lambda: not page.evaluate(SHOWN), 20)

    player.press("English")
    eventually(lambda: [one["lang"] for one in ok(ana.get("/webhooks"))["webhooks"]] == ["en"], 20)
    eventually(lambda: page.evaluate(KEPT, ok(ana.get("/webhooks"))["webhooks"][0]["id"]), 20)
    renewed = browser_of(listener, server)
    for now in (renewed, service):
        page.context.service_workers[0].evaluate(RENEW, {"endpoint": now.url, "keys": now.keys})
        assert [(one["url"], one["lang"]) for one in ok(ana.get("/webhooks"))["webhooks"]] == [(now.url, "en")]
    player.press("Preferences", "Notices and webhooks")
    expect(player.dialog).to_contain_text("This device")
    player.press("Remove", "Remove")
    expect(player.button("Tell me when")).to_be_visible()
    assert ok(ana.get("/webhooks")) == {"webhooks": []}


def test_a_seat_adds_tests_pauses_and_revives_a_webhook(server, visit, listener):
    gm, channel, program = server.open_table(hero()), Discord(listener), Inbox(listener)
    player = visit(link(gm.seat("Ana", "hero")), phone=True)
    expect(player.now).to_be_visible()
    player.press("Preferences", "Notices and webhooks", "Add a webhook")
    player.fill(Webhook_address=channel.url, User_id="42")
    player.check_accessibility()
    player.press("Add a webhook", "Send a test")
    expect(player.dialog).to_contain_text("The test was delivered.")
    assert channel.pinged() == ["42"]

    player.press("Pause")
    expect(player.dialog).to_contain_text("Paused")
    channel.answers.append((404, {}))
    player.press("Resume")
    start_fight(gm)
    eventually(lambda: len(channel.tried) == 2)
    player.press("Add a webhook")
    player.fill(Send_to="A program", Webhook_address=program.url)
    player.press("Add a webhook", "Copy the secret")
    expect(player.page.get_by_text("Copied")).to_be_attached()
    assert player.copied().startswith("whsec_")
    player.press("Close", "Preferences", "Notices and webhooks")
    expect(player.dialog).to_contain_text("Switched off")
    expect(player.dialog).to_contain_text("It answered with error 404.")
    player.check_accessibility()
    player.press("Resume")
    assert "It is your turn" in channel.messages(2)[1]


def test_the_landing_page_puts_the_tables_that_wait_for_me_first(server, visit):
    gms = [server.open_table(hero(), name=name) for name in ("Busy", "Quiet")]
    seats = [gm.seat("Ana", "hero") for gm in gms]
    start_fight(gms[0])
    player = visit(server.url, phone=True)
    for seat in seats:
        player.press("Paste my link")
        player.fill(Invitation_link=link(seat))
        player.press("Continue")
        expect(player.now).to_be_visible()
        player.page.get_by_role("link", name="Tapete").click()
    listed = player.page.locator(".saved li")
    expect(listed).to_have_text(["Busy Ana Waiting for your turn", "Quiet Ana"])
    player.check_accessibility()
    ok(gms[0].request("DELETE", f"/seats/{seats[0].id}"))
    with player.expecting_failed_requests():
        player.page.reload()
        expect(listed).to_have_text(["Quiet Ana", "Busy Ana This seat is gone"])


def test_the_page_can_be_installed(server, visit):
    page = visit(server.url).page
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{server.url}/")
    objections = {one["errorId"] for one in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert objections <= {"in-incognito"}
    for icon in json.loads(manifest["data"])["icons"]:
        picture = server.http.get(f"/web/{icon['src']}")
        side = int.from_bytes(picture.content[16:20])
        assert (picture.headers["content-type"], f"{side}x{side}") == (icon["type"], icon["sizes"])

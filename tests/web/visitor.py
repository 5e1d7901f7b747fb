"""Somebody using the page, who finds things by their role and their label."""

import json
import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PATIENCE_MS = 30_000
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


def link(seat):
    return f"{seat.server.url}/#table={seat.table}&token={seat.token}"


class Visitor:
    def __init__(self, browser, address, *, phone=False, dark=False, locale="en"):
        context = browser.new_context(
            viewport=PHONE if phone else DESKTOP,
            color_scheme="dark" if dark else "light",
            locale=locale,
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
        )
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.errors = []
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("dialog", lambda alert: (self.errors.append(f"alert: {alert.message}"), alert.dismiss()))
        self.page.goto(address)
        self.dialog = self.page.get_by_role("dialog")
        self.log = self.page.locator(".log")
        self.now = self.page.locator("#now")

    def button(self, name):
        """The one with this name, or else the first whose name starts so; in the dialog if one is open."""
        within = self.dialog if self.dialog.count() else self.page
        exact = within.get_by_role("button", name=name, exact=True)
        return (
            exact.first if exact.count() else within.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first
        )

    def press(self, *names):
        for name in names:
            self.button(name).click()
            expect(self.page.locator("[aria-disabled=true]")).to_have_count(0)

    def fill(self, **by_label):
        """In the open dialog. `Other_modifier=2` types, `Cover="−2"` selects, and `Hidden=True` ticks."""
        for label, value in by_label.items():
            name = re.compile(f"^{re.escape(label.replace('_', ' '))}")
            if isinstance(value, bool):
                self.dialog.get_by_role("checkbox", name=name).last.set_checked(value)
            elif (select := self.dialog.get_by_role("combobox", name=name).and_(self.page.locator("select"))).count():
                select.last.select_option(label=value)
            else:
                self.dialog.get_by_label(name).filter(visible=True).last.fill(str(value))

    def unfold(self, summary):
        self.dialog.locator("summary", has_text=summary).last.click()

    def next_dice(self, **faces):
        self._add_to_next_command(faces=faces)

    def next_cards(self, *cards):
        self._add_to_next_command(next_cards=cards)

    def _add_to_next_command(self, **fields):
        """So that the test knows how the dice and cards will fall."""

        def enter(route):
            route.continue_(post_data=json.dumps(route.request.post_data_json | fields))

        commands = re.compile(
            r"/tables/\w+/(roll|resolve-attack|cast|chase-maneuver|encounters|actions|rulings|decisions/\d+)\?"
        )
        self.page.route(commands, enter, times=1)

    def copied(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    @contextmanager
    def expecting_failed_requests(self):
        """Chromium itself reports every refused or failed request in the console."""
        yield
        self.errors[:] = [one for one in self.errors if not re.match("Failed to load resource|WebSocket conn", one)]

    def check_accessibility(self):
        found = Axe().run(self.page).response["violations"]
        serious = [one for one in found if one["impact"] in ("serious", "critical")]
        assert [(one["id"], [node["html"] for node in one["nodes"]]) for one in serious] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"

"""A stock Firefox under Selenium. Playwright drives only a patched build of its own, or one newer than Debian's."""

import socket
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.visitor import DESKTOP, PATIENCE_MS, PHONE

# Firefox reaches loopback directly. Everything else goes to a proxy that refuses, and no name is looked up.
_LOOPBACK_ONLY = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}

# Few processes, which start and stop sooner, and nothing that moves under the pointer.
_LIGHT = {
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "ui.prefersReducedMotion": 1,
}

# One script, since each question to the driver is a round trip.
_NAMED = """
const [tag, name] = arguments;
const within = [document.body, ...document.querySelectorAll("dialog[open]")].at(-1);
const words = (one) => (one.ariaLabel ?? one.textContent).trim();
return [...within.querySelectorAll(tag)]
  .reverse()
  .filter((one) => one.checkVisibility() && one.ariaDisabled !== "true" && words(one).startsWith(name))
  .sort((one, other) => words(one).length - words(other).length);
"""


@contextmanager
def running(firefox, geckodriver):
    """Given both paths, Selenium downloads nothing."""
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        options = webdriver.FirefoxOptions()
        options.binary_location = firefox
        options.enable_bidi = True
        options.add_argument("-headless")
        options.preferences.update(_LOOPBACK_ONLY, **{"network.proxy.socks_port": never_listening.getsockname()[1]})
        options.preferences.update(_LIGHT)
        with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
            yield driver


class FirefoxVisitor:
    """Somebody in a tab with storage of its own, who finds things by their words."""

    def __init__(self, driver, address, *, phone=False):
        self.driver = driver
        self.window = driver.browsing_context.create(type="tab", user_context=driver.browser.create_user_context())
        driver.browsing_context.set_viewport(context=self.window, viewport=PHONE if phone else DESKTOP)
        driver.switch_to.window(self.window)
        driver.get(address)

    def until(self, check, what):
        self.driver.switch_to.window(self.window)
        redrawn = (StaleElementReferenceException, ElementClickInterceptedException)
        return WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05, redrawn).until(lambda _: check(), what)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def _named(self, tag, name):
        """Those in sight and enabled whose words start so, the shortest first; in the dialog if one is open."""
        return self.driver.execute_script(_NAMED, tag, name)

    def press(self, *names):
        for name in names:
            self.until(lambda name=name: any(one.click() is None for one in self._named("button", name)), name)
            self.sees_no("[aria-disabled=true]")

    def field(self, label):
        return self.until(lambda: [one.get_property("control") for one in self._named("label", label)], label)[0]

    def fill(self, **by_label):
        for label, value in by_label.items():
            field = self.field(label.replace("_", " "))
            if field.tag_name == "select":
                Select(field).select_by_visible_text(value)
            elif not isinstance(value, bool):
                field.clear()
                field.send_keys(value)
            elif field.is_selected() != value:
                field.click()

    def sees(self, selector, words=""):
        """The first that holds these words."""

        def first():
            return next((one for one in self.all(selector) if words in one.get_property("textContent")), None)

        return self.until(first, f"{selector}: {words}")

    def sees_no(self, selector):
        self.until(lambda: not self.all(selector), f"no {selector}")

    def fits(self):
        self.driver.switch_to.window(self.window)
        return self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")

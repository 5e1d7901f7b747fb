"""The interactive reference at /docs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.proxy import under_sub_path


def test_the_reference_may_load_nothing_from_another_host(server):
    page = server.http.get("/docs")
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert page.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert not re.search(r"unsafe|https?:|\*", page.headers["content-security-policy"])
    assert "Apache License" in server.http.get("/web/vendor/swagger-ui/LICENSE.txt").text


def execute(page, operation, **parameters):
    """Returns the reply, as the reference shows it."""
    block = page.locator(f".opblock[id$='-{operation}']")
    block.locator(".opblock-summary-control").click()
    for name, value in parameters.items():
        block.get_by_placeholder(name, exact=True).fill(value)
    block.get_by_role("button", name="Execute").click()
    return block.locator(".live-responses-table .response")


@pytest.mark.slow
def test_requests_are_tried_out_behind_a_proxys_sub_path(server, visit):
    gm = server.open_table(name="Tunnels")
    with under_sub_path(server, "/games/dice") as address:
        page = visit(f"{address}/docs/").page
        assert page.url == f"{address}/docs"
        expect(execute(page, "roll")).to_contain_text('"notation_rolled"')

        page.get_by_role("button", name="Authorize", exact=True).click()
        form = page.locator(".auth-container", has_text="seatToken")
        form.get_by_role("textbox").fill(gm.token)
        form.get_by_role("button", name="Apply credentials").click()
        form.get_by_role("button", name="Close").click()
        expect(execute(page, "getTable", table=gm.table)).to_contain_text('"Tunnels"')

        loaded = page.evaluate("performance.getEntriesByType('resource').map((one) => one.name)")
        assert [one for one in loaded if not one.startswith(f"{address}/")] == []

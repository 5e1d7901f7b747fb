"""The page reaches a character by any id that a stored table can have."""

import pytest
from playwright.sync_api import expect

from tests.support.dotted import dotted_table
from tests.support.programs import eventually
from tests.support.server import ok
from tests.web.visitor import link

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["..", "constructor"])
def test_removing_a_character_removes_only_that_character(server, visit, name):
    gm = dotted_table(server, character=name)
    ok(gm.request("DELETE", "/encounters/..%7F"))
    visitor = visit(link(gm))
    expect(visitor.button("Dots")).to_be_visible()
    visitor.press("Dots", "Remove")
    eventually(lambda: list(ok(gm.get())["characters"]) == ["bob"], seconds=20)
    assert list(ok(gm.get())["vehicles"]) == ["."]

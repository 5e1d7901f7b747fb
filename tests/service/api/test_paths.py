"""No spelling of a path reaches another resource than the one that it names."""

import http.client
import json
from urllib.parse import quote, urljoin

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.dotted import dotted_table
from tests.support.server import ok, problem

DOTS = [".", ".."]


def sent_as_is(gm, method, path, body=None):
    """httpx would resolve dots first."""
    connection = http.client.HTTPConnection("127.0.0.1", gm.server.port)
    headers = {"Authorization": f"Bearer {gm.token}"}
    connection.request(method, f"/v1/tables/{gm.table}{path}", body and json.dumps(body), headers)
    with connection.getresponse() as response:
        connection.close()
        return response.status, response.getheader("Location")


@pytest.fixture
def gm(server):
    gm = server.open_table({"id": "bob"}, {"id": "\ufffd"})
    ok(gm.post("/encounters", {"id": "fight", "combatants": ["bob"]}), 201)
    return gm


@pytest.mark.parametrize("dots", DOTS)
def test_nothing_new_at_a_table_is_named_by_dots_alone(gm, dots):
    before = ok(gm.get())
    for path, body in (
        ("/characters", {}),
        ("/vehicles", {"toughness": 8}),
        ("/encounters", {"combatants": ["\ufffd"]}),
    ):
        assert "cannot stand in a URL" in problem(gm.post(path, {"id": dots, **body}), 422, "invalid_request")
    assert ok(gm.get()) == before


@pytest.mark.parametrize("dots", DOTS)
def test_a_stateless_call_takes_such_an_id(server, dots):
    assert dots in ok(server.http.post("/v1/apply-damage", json={"target": {"id": dots}, "damage": 1}))["characters"]


@pytest.mark.parametrize("name", ["...", "%2e%2e", "..?", "..#", "..\\", "..;", " ", "bob?x", "bob%2Fplan", "a:b", "ñ"])
def test_any_other_id_is_reached_and_redirected_to_by_its_encoding(gm, name):
    before = ok(gm.get())
    ok(gm.post("/characters", {"id": name}), 201)
    address, headers = (
        f"/v1/tables/{gm.table}/characters/{quote(name, safe='')}",
        {"Authorization": f"Bearer {gm.token}"},
    )
    assert ok(gm.server.http.get(address, headers=headers))["id"] == name
    ok(gm.server.http.delete(f"{address}/", headers=headers, follow_redirects=True))
    assert ok(gm.get()) | {"seq": 0} == before | {"seq": 0}


@pytest.mark.parametrize(
    "path",
    [
        *("/", "//", "%2F", "/.", "/%2E", "/characters/", "/characters//", "/characters//plan", "//characters/bob"),
        *("/characters/..", "/characters/../", "/characters/%2e%2E", "/characters/%2E%2E/", "/characters/./bob"),
        *("/characters/..%2F", "/characters/x/../bob", "/characters/bob%2Fplan", "/characters%2fbob"),
        *("/characters/bob%2F", "/characters/%FF", "/characters/%C0%AE%C0%AE", "/vehicles/..", "/seats/.."),
        *("/encounters/fight/combatants/", "/encounters/fight/combatants/.."),
        *("/encounters/fight%2Fcombatants%2Fbob", "/encounters/../combatants/bob", "/seats/", "/seats/gm%2F"),
    ],
)
def test_a_misspelt_path_changes_nothing_and_leads_nowhere(gm, path):
    before = ok(gm.get())
    assert sent_as_is(gm, "DELETE", path) == (404, None)
    assert sent_as_is(gm, "PATCH", path, {"name": "Changed"}) in ((404, None), (405, None))
    assert ok(gm.get()) == before


def test_a_socket_is_not_opened_through_an_encoded_slash(gm):
    with pytest.raises(InvalidStatus):
        connect(f"ws://127.0.0.1:{gm.server.port}/v1/tables/{gm.table}%2Ffeed", proxy=None)


@pytest.mark.parametrize(
    ("method", "path", "query"),
    [("GET", "", ""), ("GET", "/events", "?after=1&x=%26"), ("POST", "/characters", ""), ("POST", "/roll", "?lang=es")],
)
def test_a_final_slash_is_redirected_within_a_proxys_sub_path(gm, method, path, query):
    status, location = sent_as_is(gm, method, f"{path}/{query}")
    public = f"https://example.org/games/dice/v1/tables/{gm.table}{path}"
    assert (status, urljoin(f"{public}/{query}", location)) == (307, public + query)


@pytest.mark.parametrize("dots", DOTS)
def test_a_stored_table_with_such_ids_opens_and_all_that_has_one_can_be_dealt_with(server, dots):
    character, vehicle = dots, "." * (3 - len(dots))
    gm = dotted_table(server, character=character, vehicle=vehicle, encounter=dots)
    copy = ok(server.http.post("/v1/restore", json=ok(gm.get("/export"))), 201)
    assert copy["id"] != gm.table

    ok(gm.post("/roll", {"character": character, "trait": "notice", "faces": {"trait": [4, 3], "wild": [3]}}))
    ok(gm.request("PATCH", f"/characters/{character}%7F", {"name": "Dot"}))
    assert ok(gm.get(f"/characters/{character}%7F"))["name"] == "Dot"
    assert sent_as_is(gm, "GET", f"/characters/{character.replace('.', '%2E')}") == (200, None)
    ok(gm.request("DELETE", f"/characters/{character}%7F/plan"))
    ok(gm.request("DELETE", f"/encounters/{dots}%7F/combatants/{character}%7F"))
    for path in (f"/encounters/{dots}", f"/characters/{character}", f"/vehicles/{vehicle}"):
        ok(gm.request("DELETE", f"{path}%7F"))
    left = ok(gm.get())
    assert (list(left["characters"]), left["vehicles"], left["encounters"]) == (["bob"], {}, [])
    ok(gm.post("/undo"))
    assert list(ok(gm.get())["vehicles"]) == [vehicle]


def test_the_mark_after_dots_is_no_second_spelling_of_another_id(gm):
    problem(gm.request("DELETE", "/characters/bob%7F"), 422, "invalid_request")

"""`Prefer: return=minimal`."""

import pytest

from tapete_service.api.preferences import prefers_minimal
from tests.support.cast import boss, hero, ork, rolled
from tests.support.server import ok, problem

MINIMAL = {"Prefer": "return=minimal"}
EMPTY = {"events": [], "text": ""}
SHOT = {"weapon": "lasgun", "faces": rolled(5, damage=[5, 5])}


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("return=minimal", True),
        ('respond-async, RETURN = "minimal"; foo=bar', True),
        ("return=representation, return=minimal", False),
        ('other="a, return=minimal, b"', False),
        ("return=minimalist", False),
        ("", False),
    ],
)
def test_the_header_is_read_as_rfc_7240_has_it(header, expected):
    assert prefers_minimal(header) is expected


def send(seat, path, headers, **body):
    url = f"/v1/tables/{seat.table}{path}"
    return seat.server.http.post(url, headers={"Authorization": f"Bearer {seat.token}", **headers}, **body)


def test_at_a_table_it_leaves_out_what_the_feed_brings_and_stores_the_same(server):
    shot = {"attacker": "hero", "targets": [{"character": "boss"}], **SHOT}
    one, other = (server.open_table(hero(), boss(bennies=2)) for _ in range(2))
    whole, minimal = send(one, "/resolve-attack", {}, json=shot), send(other, "/resolve-attack", MINIMAL, json=shot)
    assert ok(minimal) == ok(whole) | EMPTY | {"characters": {}}
    assert (ok(minimal)["status"], len(ok(minimal)["decisions"])) == ("awaiting", 1)
    assert [reply.headers.get("preference-applied") for reply in (whole, minimal)] == [None, "return=minimal"]
    assert [event["type"] for event in one.events()] == [event["type"] for event in other.events()]


def test_a_stateless_reply_keeps_the_sheets_that_the_next_call_needs(server):
    shot = {"attacker": hero(), "targets": [{"character": ork()}], **SHOT}
    whole, minimal = (ok(server.http.post("/v1/resolve-attack", json=shot, headers=one)) for one in ({}, MINIMAL))
    assert minimal == whole | EMPTY


def test_other_commands_honour_it_and_refusals_and_new_tokens_stay_whole(server):
    gm = server.open_table()
    assert ok(send(gm, "/characters", MINIMAL, json=ork()), 201)["events"] == []
    block = "Rat\nAttributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6\nSkills: Fighting d6"
    assert send(gm, "/import", MINIMAL, content=block).json()["events"] == []
    assert "ork" in problem(send(gm, "/characters", MINIMAL, json=ork()), 409, "id_taken")
    assert ok(send(gm, "/seats", MINIMAL, json={"name": "Ana"}), 201)["token"]


def test_an_import_still_says_what_it_could_not_apply(server):
    block = "Rat\nAttributes: Agility d8, Smarts d4, Spirit d6, Strength d4, Vigor d6\nPace: 8\nEdges: Foo"
    whole, minimal = (ok(send(server.open_table(), "/import", one, content=block), 201) for one in ({}, MINIMAL))
    assert whole["not_applied"]["rat"] == [{"name": "Foo", "reason": "unknown_edge"}]
    assert minimal == whole | EMPTY | {"characters": {}}

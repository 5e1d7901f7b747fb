"""The short way to the busiest routes must answer exactly as FastAPI does, which a chunked body always reaches."""

import json
from http.client import HTTPConnection

import pytest

from tapete_service.api.express import Express
from tapete_service.api.routes import play, verbs
from tapete_service.app import create_app
from tapete_service.settings import Settings

ROLL = {"die": "d8", "faces": {"trait": [5], "wild": [2]}}
VARIANTS = [
    (ROLL, "", {}),
    (ROLL, "?lang=es&markup=bbcode", {}),
    (ROLL, "?lang=en&lang=es&other=1", {"Accept-Language": "en"}),
    (ROLL, "?markup=markdown", {"Accept-Language": "fr, es;q=0.8"}),
    (ROLL, "?lang=", {}),
    (ROLL, "?lang=fr", {}),
    (ROLL, "?as_seat=gm", {}),
    (ROLL, "?as_seat=nobody", {}),
    (ROLL, "?as_seat=a/b", {}),
    (ROLL, "", {"Prefer": "wait=5, return=minimal"}),
    (ROLL, "", {"Prefer": "return=representation"}),
    (ROLL, "", {"Idempotency-Key": "k"}),
    (ROLL, "", {"Idempotency-Key": ""}),
    (ROLL, "", {"Idempotency-Key": "k" * 256}),
    (ROLL, "", {"Authorization": "Bearer wrong"}),
    (ROLL, "", {"Authorization": "Basic abc"}),
    ({"die": "d7"}, "", {"Authorization": "Bearer wrong"}),
    ({"die": "d7"}, "", {}),
    ({"die": "d8", "faces": {"trait": [9]}}, "", {}),
    ({"notation": "2d"}, "", {}),
    ([], "", {}),
    (None, "", {}),
]


def timeless(response):
    body = response.json()
    for event in body.get("events", ()):
        del event["at"]
    headers = {name: response.headers.get(name) for name in ("content-type", "www-authenticate", "preference-applied")}
    return response.status_code, headers, body


@pytest.mark.parametrize("at_table", [False, True])
@pytest.mark.parametrize(("body", "query", "headers"), VARIANTS)
def test_both_ways_give_the_same_answer(sqlite_replicas, at_table, body, query, headers):
    def answer(content):
        gm = sqlite_replicas[0].open_table()
        path = f"/v1/tables/{gm.table}/roll" if at_table else "/v1/roll"
        sent = {"Authorization": f"Bearer {gm.token}"} | headers
        return timeless(gm.server.http.post(path + query, content=content, headers=sent))

    whole = json.dumps(body).encode()
    assert answer(whole) == answer(iter([whole]))


@pytest.mark.parametrize("path", ["/v1/roll", "/v1/odds/roll"])
def test_a_length_with_thousands_of_zeros_is_read(server, path):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", path, b'{"die":"d8"}', {"Content-Length": "0" * 5_000 + "12"})
    assert connection.getresponse().status in (200, 400)
    connection.close()


def test_the_verbs_in_both_forms_take_the_short_way():
    express = Express(create_app(Settings(), None), (*verbs.router.routes, *play.router.routes))
    five = ["/roll", "/resolve-attack", "/apply-damage", "/cast", "/chase-maneuver"]
    assert list(express._stateless) == [f"/v1{verb}" for verb in five]
    assert set(express._at_table) == {*five, "/mob-attack", "/actions", "/messages"}

import http.client
import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tapete_service.api.bodies import MAX_JSON_DEPTH
from tapete_service.api.throttle import Allowance, client_of
from tapete_service.feed.frames import Close
from tapete_service.settings import Settings
from tests.support.programs import eventually
from tests.support.server import Server, backlog, frames, ok, problem
from tests.support.sockets import until_closed

pytestmark = pytest.mark.slow

ROLL = {"notation": "d6"}
REQUESTS, TABLES = 20, 3


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    limits = {"rate_limit": REQUESTS, "table_rate_limit": TABLES, "max_sockets_per_table": 2}
    with Server(tmp_path_factory.mktemp("strict"), cors_origins="https://vtt.example", **limits) as server:
        yield server


def forwarded_for(addresses):
    """Loopback is a trusted proxy, so each test can be a client of its own."""
    return {"X-Forwarded-For": addresses}


def roll_until_refused(server, headers_of):
    for sent in range(10 * REQUESTS):
        if not (response := server.http.post("/v1/roll", json=ROLL, headers=headers_of(sent))).is_success:
            return sent, response
    return None


def test_an_allowance_can_be_spent_at_once_and_refills_evenly():
    allowance = Allowance(3, 60)
    assert [allowance.take("a", 0) for _ in range(5)] == [0, 0, 0, 20, 20]
    assert allowance.take("b", 0) == 0
    assert [allowance.take("a", now) for now in (10, 20, 20)] == [10, 0, 20]
    assert [allowance.take("a", 10_000) for _ in range(4)] == [0, 0, 0, 20]


def test_the_default_limits_are_far_above_a_busy_client():
    settings = Settings.model_construct()
    requests, tables = Allowance(settings.rate_limit, 60), Allowance(settings.table_rate_limit, 3_600)
    assert not any(requests.take("a", sent / 900) for sent in range(900 * 300))
    assert not any(tables.take("a", 0) for _ in range(2_000))


def test_an_ipv6_network_is_one_client():
    assert client_of("2001:db8::1") == client_of("2001:db8::ffff:2") != client_of("2001:db8:0:1::1")
    assert client_of("::ffff:192.0.2.1") == client_of("192.0.2.1") != client_of("::ffff:192.0.2.2")


def test_a_client_past_its_limit_is_told_when_to_return_and_nobody_else_is_refused(strict):
    greedy = forwarded_for("192.0.2.1") | {"Origin": "https://vtt.example"}
    sent, response = roll_until_refused(strict, lambda _: greedy)
    assert sent >= REQUESTS
    assert f"{REQUESTS} requests a minute" in problem(response, 429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 60 / REQUESTS
    assert response.headers["Access-Control-Allow-Origin"] == "https://vtt.example"
    ok(strict.http.get("/readyz", headers=greedy))
    ok(strict.http.post("/v1/roll", json=ROLL, headers=forwarded_for("192.0.2.2")))


def test_addresses_that_a_client_puts_before_the_proxys_are_not_believed(strict):
    assert roll_until_refused(strict, lambda sent: forwarded_for(f"198.51.100.{sent}, 192.0.2.3"))


def test_only_a_trusted_proxy_may_name_the_client(tmp_path):
    with Server(tmp_path, rate_limit=REQUESTS, trusted_proxies="192.0.2.0/24") as server:
        assert roll_until_refused(server, lambda sent: forwarded_for(f"198.51.100.{sent}"))

        def socket_is_refused():
            roll_until_refused(server, lambda _: {})
            with connect(f"ws://127.0.0.1:{server.port}/v1/tables/any/feed", proxy=None) as socket:
                return until_closed(socket) == ([], Close.TOO_MANY)

        eventually(socket_is_refused)


def test_new_tables_have_a_limit_of_their_own(strict):
    founder = forwarded_for("192.0.2.4")
    for _ in range(TABLES):
        ok(strict.http.post("/v1/tables", json={}, headers=founder), 201)
    for path in ("/v1/tables", "/v1/restore"):
        assert "new tables an hour" in problem(strict.http.post(path, json={}, headers=founder), 429, "rate_limited")
    ok(strict.http.post("/v1/roll", json=ROLL, headers=founder))


def test_a_rate_limit_of_zero_turns_both_off(tmp_path):
    with Server(tmp_path, rate_limit=0, table_rate_limit=1) as server:
        assert len({server.open_table().table for _ in range(3)}) == 3


def test_a_table_takes_so_many_sockets_and_one_more_when_one_leaves(strict):
    def admitted():
        with suppress(ConnectionClosed), gm.feed(additional_headers=forwarded_for("192.0.2.5")) as socket:
            return next(frames(socket))

    gm = strict.open_table()
    with gm.feed() as first:
        with gm.feed() as second:
            assert backlog(first) == backlog(second)
            with gm.feed() as third:
                assert until_closed(third) == ([], Close.TOO_MANY)
            with strict.open_table().feed() as elsewhere:
                assert backlog(elsewhere)
        eventually(admitted)


def test_a_body_that_is_declared_too_large_is_refused_before_it_is_sent(server):
    for path in ("/v1/roll", "/v1/restore"):
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        connection.request("POST", path, headers={"Content-Length": 10**9})
        assert json.load(connection.getresponse())["code"] == "body_too_large"
        connection.close()


def test_a_chunked_body_is_refused_once_past_the_limit(server):
    padded = json.dumps(ROLL).ljust(1_000_000).encode()
    ok(server.http.post("/v1/roll", content=iter([padded])))
    problem(server.http.post("/v1/roll", content=iter([padded, b" "])), 413, "body_too_large")


def nested(depth):
    return json.loads('{"derived":' * depth + "1" + "}" * depth)


@pytest.mark.parametrize("depth", [MAX_JSON_DEPTH + 1, 199, 100_000])
def test_json_that_is_nested_too_deeply_is_refused(server, depth):
    problem(server.http.post("/v1/roll", content="[" * depth + "]" * depth), 422, "invalid_json")


def test_the_deepest_request_can_be_read_back_exported_and_restored(server):
    gm = server.open_table({"id": "ork"})
    problem(gm.request("PATCH", "/characters/ork", nested(MAX_JSON_DEPTH + 1)), 422, "invalid_json")
    ok(gm.request("PATCH", "/characters/ork", nested(MAX_JSON_DEPTH)))
    ok(server.http.post("/v1/restore", json=ok(gm.get("/export"))), 201)


def test_the_engines_limits_are_refused_by_name(server):
    ork = {"character": {"id": "ork"}}
    for verb, body, field in (
        ("apply-damage", {"target": {"id": "ork", "name": "x" * 201}, "damage": 1}, "name"),
        ("resolve-attack", {"attacker": {"id": "hero"}, "targets": [ork] * 101}, "targets"),
        ("roll", {"notation": "1000000d6"}, "dice"),
    ):
        assert field in ok(server.http.post(f"/v1/{verb}", json=body), 422)["detail"]
    gm = server.open_table()
    for batch in range(5):
        ok(gm.post("/characters", {"id": f"ork{batch}"}, copies=200), 201)
    problem(gm.post("/characters", {"id": "one-more"}), 409, "limit_reached")


def test_a_wrong_method_is_told_every_right_one(server):
    response = server.http.put("/v1/tables/any")
    problem(response, 405, "method_not_allowed")
    assert response.headers["Allow"] == "DELETE, GET, PATCH"

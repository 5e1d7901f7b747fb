import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.programs import eventually, free_port
from tests.support.server import Server, backlog, ok, problem
from tests.support.sockets import until_closed
from tests.support.stores import sql

pytestmark = pytest.mark.slow

ROLL = {"notation": "d6"}
ADMIN_TOKEN = "the-admin-token"


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    settings = {"log_level": "DEBUG", "metrics_port": free_port(), "admin_token": ADMIN_TOKEN}
    with Server(tmp_path_factory.mktemp("watched"), **settings) as server:
        server.http.headers["Authorization"] = f"Bearer {ADMIN_TOKEN}"
        yield server


def logged(server, **wanted):
    """Every line has to be JSON for this to return."""
    lines = map(json.loads, server.log.split("\n")[:-1])
    return [line for line in lines if wanted.items() <= line.items()]


def samples(server):
    text = httpx.get(f"http://127.0.0.1:{server.settings['metrics_port']}/metrics", trust_env=False).text
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


def measured(server, name, **labels):
    return sum(one.value for one in samples(server) if one.name == name and labels.items() <= one.labels.items())


def test_a_request_is_logged_under_the_id_in_its_reply(watched):
    gm = watched.open_table()
    identifier = gm.post("/roll", ROLL).headers["X-Request-Id"]
    (line,) = eventually(lambda: logged(watched, request_id=identifier))
    expected = {"level": "info", "method": "POST", "route": "/v1/tables/{table}/roll", "table": gm.table, "status": 200}
    assert expected.items() <= line.items()


def test_each_of_many_requests_at_once_has_one_line_with_its_time(watched):
    names, began = [f"crowd-{number}" for number in range(60)], datetime.now(UTC).replace(microsecond=0)
    with ThreadPoolExecutor(20) as threads:
        list(threads.map(lambda name: watched.http.get("/crowd", headers={"X-Request-Id": name}), names))
    eventually(lambda: all(logged(watched, request_id=name) for name in names))
    lines = [line for line in logged(watched) if line.get("request_id") in names]
    assert len(lines) == len(names)
    assert all(began <= datetime.fromisoformat(line["time"]) <= datetime.now(UTC) for line in lines)


@pytest.mark.parametrize(("given", "kept"), [("trace-1.a", True), ('a"b', False), ("x" * 65, False)])
def test_a_callers_request_id_is_kept_if_it_is_plain(watched, given, kept):
    assert (watched.http.get("/nowhere", headers={"X-Request-Id": given}).headers["X-Request-Id"] == given) is kept


def test_no_token_reaches_the_log_or_the_metrics_wherever_it_is_sent(watched):
    gm = watched.open_table()
    for path in (f"/v1/tables/{gm.table}?token={gm.token}", f"/v1/tables/{gm.token}", f"/{gm.token}"):
        watched.http.get(path)
    with gm.feed(hello=json.dumps({"token": gm.token, gm.token: 1})) as socket:
        until_closed(socket)
    eventually(lambda: logged(watched, message="socket", table=gm.table, close_code=4400))
    for token in (gm.token, ADMIN_TOKEN):
        assert token not in watched.log + str(samples(watched))


def test_a_fault_is_a_500_that_names_its_log_line(watched):
    gm = watched.open_table()
    sql(f"sqlite:///{watched.folder}/tapete.db", "UPDATE events SET body = '{' WHERE table_id = :t", t=gm.table)
    response = gm.get()
    identifier = response.headers["X-Request-Id"]
    assert identifier in problem(response, 500, "internal_error")
    (line,) = logged(watched, request_id=identifier, level="error")
    assert "Traceback" in line["exception"]
    assert gm.token not in watched.log
    for _ in range(10):
        ok(watched.open_table().get())


def test_metrics_count_requests_refusals_events_and_sockets(watched):
    def counts():
        return (
            measured(watched, "tapete_requests_total", route="/v1/tables/{table}/rulings", status="200"),
            measured(watched, "tapete_request_duration_seconds_count", route="/v1/tables/{table}/rulings"),
            measured(watched, "tapete_problems_total", code="unknown_note"),
            measured(watched, "tapete_feed_sockets"),
        )

    gm, events = watched.open_table(), measured(watched, "tapete_events_total")
    with gm.feed() as socket:
        backlog(socket)
        ruled = ok(gm.post("/rulings", {"action": "set_counter", "name": "warp", "value": 1}))
        problem(gm.post("/rulings", {"action": "close_note", "note": "1"}), 404, "unknown_note")
        eventually(lambda: counts() == (1, 2, 1, 1))
    eventually(lambda: counts() == (1, 2, 1, 0))
    assert measured(watched, "tapete_events_total") == events + len(ruled["events"])
    assert gm.table not in str(samples(watched))


def test_metrics_are_on_the_main_port_unless_they_have_their_own(watched, server):
    assert "tapete_feed_sockets" in server.http.get("/metrics").text
    problem(watched.http.get("/metrics"), 404, "not_found")

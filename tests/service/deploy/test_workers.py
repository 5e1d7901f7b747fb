"""`tapete serve --workers`: the processes behave as one server."""

import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from copy import copy

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tapete_service.cli import parser
from tests.service.store.test_deadlines import assert_fired_once, awaiting_soak
from tests.support.programs import eventually
from tests.support.receivers import LOOPBACK, Inbox, Listener
from tests.support.server import Server, backlog, events_through, frames, ok, problem
from tests.support.stores import on

ROLL = {"notation": "2d6"}


def with_two_workers(folder, **settings):
    server = Server(folder, **settings)
    server.options = ("--workers", "2")
    return server


def workers_of(server):
    lines = [json.loads(line) for line in server.log.splitlines()]
    return [line["pid"] for line in lines if line["message"] == "A worker started"]


@contextmanager
def only(server, pid):
    """The other workers are frozen, so that a new connection is this one's."""
    others = [other for other in workers_of(server)[-2:] if other != pid]
    for other in others:
        os.kill(other, signal.SIGSTOP)
    try:
        yield
    finally:
        for other in others:
            os.kill(other, signal.SIGCONT)


@contextmanager
def connected_to(server, pid):
    """The server, by a connection that stays with one worker."""
    pinned, for_ever = copy(server), httpx.Limits(keepalive_expiry=None)
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False, limits=for_ever) as pinned.http:
        with only(server, pid):
            ok(pinned.http.get("/healthz"))
        yield pinned


def metric(url, name):
    lines = httpx.get(f"{url}/metrics", trust_env=False).text.splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


def is_free(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


@pytest.mark.slow
def test_two_workers_keep_one_log_one_feed_one_limit_and_one_count(database_url, tmp_path):
    # Polls are too rare to be what brings the feed its events.
    server = with_two_workers(tmp_path, database_url=database_url, poll_seconds=600, table_rate_limit=2, **LOOPBACK)
    with ExitStack() as running:
        running.enter_context(server)
        first, second = (running.enter_context(connected_to(server, pid)) for pid in workers_of(server))
        gm = first.open_table()
        second.open_table()
        problem(first.http.post("/v1/tables", json={"name": "Third"}), 429, "rate_limited")

        inbox = Inbox(running.enter_context(Listener())).hook(gm)
        feeds = []
        for pid in workers_of(server):
            with only(server, pid):
                feeds.append(running.enter_context(gm.feed()))
        (before, _) = (backlog(feed)[-1]["seq"] for feed in feeds)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda one: [ok(on(one, gm).post("/roll", ROLL)) for _ in range(5)], (first, second)))
        last = ok(gm.post("/roll", ROLL))["seq"]
        log = gm.events(before)
        for feed in feeds:
            assert events_through(feed, last) == log
        assert inbox.messages(1)

        rolls = 'tapete_requests_total{method="POST",route="/v1/tables/{table}/roll"'
        eventually(lambda: metric(server.url, rolls) == 11)
        assert metric(server.url, "tapete_feed_sockets") == 2

        server.process.terminate()
        for feed in feeds:
            with pytest.raises(ConnectionClosed) as closed:
                list(frames(feed))
            assert closed.value.rcvd.code == 1012
    assert server.process.returncode == 0
    assert is_free(server.port)
    assert '"error"' not in server.log


@pytest.mark.slow
def test_a_dead_worker_is_replaced_and_none_outlives_the_server(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    metrics = f"http://127.0.0.1:{port}"
    with with_two_workers(tmp_path, metrics_port=port) as server:
        gm, doomed = server.open_table(), workers_of(server)[0]
        with ExitStack() as watching:
            with only(server, doomed):
                feed = watching.enter_context(gm.feed())
            backlog(feed)
            assert metric(metrics, "tapete_feed_sockets") == 1
            os.kill(doomed, signal.SIGKILL)
        eventually(lambda: len(workers_of(server)) == 3)
        assert metric(metrics, "tapete_feed_sockets") == 0
        with connected_to(server, workers_of(server)[-1]) as replacement:
            ok(on(replacement, gm).post("/roll", ROLL))
        server.process.kill()
        eventually(lambda: is_free(server.port))


@pytest.mark.slow
def test_a_deadline_that_two_workers_watch_fires_once(database_url, tmp_path):
    with with_two_workers(tmp_path, database_url=database_url) as server, ExitStack() as connections:
        both = [connections.enter_context(connected_to(server, pid)) for pid in workers_of(server)]
        for gm in [awaiting_soak(worker) for worker in both]:
            assert_fired_once(gm)


@pytest.mark.parametrize("count", ["0", "-1", "65", "two"])
def test_a_bad_number_of_workers_is_refused(count, capsys):
    with pytest.raises(SystemExit):
        parser().parse_args(["serve", "--workers", count])
    assert "--workers: give a number from 1 to 64" in capsys.readouterr().err

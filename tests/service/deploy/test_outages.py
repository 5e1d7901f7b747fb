"""What clients see while something under them stops."""

import asyncio
import http.client
import json
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from sqlalchemy import event

from tapete_engine.referee.commands.table import OpenTable
from tapete_service.feed.channel import TAIL
from tapete_service.store.tables import Tables
from tests.support.postgres import Cluster
from tests.support.programs import eventually
from tests.support.refusals import refused
from tests.support.server import Server, backlog, events_through, ok, problem
from tests.support.sockets import until_closed
from tests.support.stores import on, opened, replicas_of, sql, url_of

pytestmark = pytest.mark.slow

ROLL = {"notation": "d6"}
LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"


@pytest.fixture(scope="module")
def own_cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(scope="module")
def unpolled(own_cluster, tmp_path_factory):
    """Two replicas that never poll, so that they hear of each other only by NOTIFY."""
    folder = tmp_path_factory.mktemp("unpolled")
    with replicas_of(own_cluster.new_database(), folder, 2, poll_seconds=3_600) as servers:
        yield servers


def test_a_write_wakes_another_replicas_sockets_without_polling(unpolled):
    gm = unpolled[0].open_table()
    with on(unpolled[1], gm).feed() as feed:
        backlog(feed)
        for _ in range(3):
            rolled = ok(gm.post("/roll", ROLL))
            assert events_through(feed, rolled["seq"]) == rolled["events"]


def test_what_is_written_while_a_replica_is_not_listening_still_reaches_it(unpolled):
    gm, deaf = unpolled[0].open_table(), unpolled[1]
    with on(deaf, gm).feed() as feed:
        heard = backlog(feed)
        eventually(lambda: sql(url_of(deaf), f"SELECT count(*) {LISTENERS}") == [(2,)])
        deaf.process.send_signal(signal.SIGSTOP)
        try:
            sql(url_of(deaf), f"SELECT pg_terminate_backend(pid, 10000) {LISTENERS}")
            for batch in range(4):
                seq = ok(gm.post("/characters", {"id": f"ork{batch}"}, copies=200), 201)["seq"]
        finally:
            deaf.process.send_signal(signal.SIGCONT)
        assert seq > TAIL
        assert heard + events_through(feed, seq) == gm.events()


def test_while_the_database_is_away_only_tables_are_and_no_socket_loses_an_event(unpolled, own_cluster):
    server = unpolled[0]
    gm = server.open_table()
    with on(unpolled[1], gm).feed() as feed:
        heard = backlog(feed)
        own_cluster.stop(crash=True)
        try:
            calls = (server.http.get("/readyz"), gm.get(), gm.post("/roll", ROLL, key="k"))
            for response in (*calls, server.http.post("/v1/tables", json={})):
                assert "127.0.0.1" not in problem(response, 503, "database_unavailable")
                assert int(response.headers["Retry-After"]) > 0
            ok(server.http.get("/healthz"))
            ok(server.http.post("/v1/roll", json=ROLL))
            with gm.feed() as late:
                assert until_closed(late) == ([], 1013)
        finally:
            own_cluster.start()
        ok(server.http.get("/readyz"))
        seq = ok(gm.post("/roll", ROLL, key="k"))["seq"]
        assert heard + events_through(feed, seq) == gm.events()
    assert "The database failed" in server.log


def test_on_sigterm_a_request_finishes_and_sockets_are_told_to_reconnect(database_url, tmp_path):
    def refuses_connections():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    with Server(tmp_path, database_url=database_url) as server:
        gm, body = server.open_table(), json.dumps(ROLL).encode()
        under_way = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        headers = {"Authorization": f"Bearer {gm.token}", "Content-Length": len(body)}
        under_way.request("POST", f"/v1/tables/{gm.table}/roll", body[:5], headers)
        with gm.feed() as feed:
            backlog(feed)
            server.process.terminate()
            assert until_closed(feed) == ([], 1012)
        eventually(refuses_connections)
        under_way.send(body[5:])
        seq = json.load(under_way.getresponse())["seq"]
        assert server.process.wait(30) == 0
    assert sql(database_url, "SELECT max(seq) FROM events") == [(seq,)]
    assert "Traceback" not in server.log


def test_a_sqlite_file_that_cannot_grow_refuses_writes_whole(tmp_path):
    async def fill(tables):
        for _ in range(1_000):
            await tables.open(OpenTable())

    url = f"sqlite:///{tmp_path}/tapete.db"
    with opened(url) as database:
        event.listen(database.backend.engine, "connect", lambda it, _: it.execute("PRAGMA max_page_count=40"))
        database.migrate()
        with refused("storage_full", "disk is full"):
            asyncio.run(fill(Tables(database)))
    assert sql(url, "SELECT sum(seq) FROM tables") == sql(url, "SELECT count(*) FROM events") != [(0,)]


def test_a_full_disk_gives_a_clear_error_and_no_damage(tmp_path, monkeypatch):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = f"mount -t tmpfs -o size=4m tmpfs {shlex.quote(str(disk))}"
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "sh", "-c", mount]).returncode:
        pytest.skip("needs a mount namespace, for a small disk of the server's own")
    python = tmp_path / "python-with-a-small-disk"
    inside = shlex.quote(f'{mount} && exec {shlex.quote(sys.executable)} "$@"')
    python.write_text(f'#!/bin/sh\nexec unshare -rm sh -c {inside} sh "$@"\n')
    python.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(python))

    with Server(tmp_path, database_url=f"sqlite:///{disk}/tapete.db") as server:
        its_disk = Path(f"/proc/{server.process.pid}/root{disk}")
        (its_disk / "ballast").write_bytes(bytes(3_000_000))
        gm = server.open_table()
        acknowledged = gm.events()
        for number in range(1_000):
            if not (response := gm.post("/roll", ROLL, key=str(number))).is_success:
                break
            acknowledged += response.json()["events"]
        assert "disk is full" in problem(response, 503, "storage_full")
        assert gm.events() == acknowledged

        (its_disk / "ballast").unlink()
        acknowledged += ok(gm.post("/roll", ROLL, key=str(number)))["events"]
        assert gm.events() == acknowledged
        for name in ("tapete.db", "tapete.db-wal"):
            shutil.copy(its_disk / name, tmp_path)
    copy = f"sqlite:///{tmp_path}/tapete.db"
    assert sql(copy, "PRAGMA integrity_check") == [("ok",)]
    assert sql(copy, "SELECT count(*) FROM events") == [(len(acknowledged),)]

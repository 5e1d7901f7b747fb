"""The operator's commands, as docs/operations.md gives them."""

import subprocess

import pytest

from tapete_service.feed.frames import Close
from tests.support.postgres import postgres_program
from tests.support.programs import free_port, tapete
from tests.support.server import SeatClient, Server, backlog, ok, problem
from tests.support.sockets import until_closed
from tests.support.stores import on, url_of

pytestmark = pytest.mark.slow


def failure(run):
    assert (run.returncode, run.stdout) == (1, "")
    assert "Traceback" not in run.stderr
    return run.stderr


def test_a_lost_gm_token_is_found_and_replaced_while_the_servers_run(replicas):
    gm, url = replicas[0].open_table(name="Túneles"), url_of(replicas[0])
    player = gm.seat("Ana")
    (row,) = [line.split("\t") for line in tapete("tables", database_url=url).stdout.splitlines() if "Túneles" in line]
    assert (row[0], row[2], row[3]) == (gm.table, str(len(gm.events())), "gm")

    with gm.feed(max_queue=None) as socket:
        backlog(socket)
        token = tapete("reissue-token", gm.table, database_url=url).stdout.strip()
        assert until_closed(socket) == ([], Close.UNAUTHENTICATED)
    problem(gm.get(), 401, "unauthenticated")
    assert SeatClient(replicas[1], gm.table, "gm", token).events()[-2]["command"] == "reissue_token"
    ok(player.get())


def test_a_token_is_not_issued_for_what_does_not_exist(sqlite_replicas, tmp_path):
    gm, url = sqlite_replicas[0].open_table(), url_of(sqlite_replicas[0])
    assert "no table 'nope'" in failure(tapete("reissue-token", "nope", database_url=url))
    assert "no seat 's99'" in failure(tapete("reissue-token", gm.table, "--seat", "s99", database_url=url))
    assert "there is no file" in failure(tapete("reissue-token", gm.table, cwd=tmp_path))
    assert not list(tmp_path.iterdir())
    ok(gm.get())


def assert_restored(gm, answer, server):
    restored = on(server, gm)
    assert restored.events() == gm.events()
    assert ok(restored.post("/roll", {"notation": "9d100"}, key="k")) == answer


def test_a_backup_of_a_running_sqlite_server_can_be_served(sqlite_replicas, tmp_path):
    gm, url = sqlite_replicas[0].open_table({"id": "ork"}), url_of(sqlite_replicas[0])
    answer = ok(gm.post("/roll", {"notation": "9d100"}, key="k"))
    assert tapete("backup", "tapete.db", cwd=tmp_path, database_url=url).returncode == 0
    assert "File exists" in failure(tapete("backup", "tapete.db", cwd=tmp_path, database_url=url))
    with Server(tmp_path) as server:
        assert_restored(gm, answer, server)


def test_a_dump_of_running_postgresql_servers_can_be_served(postgresql_replicas, cluster, tmp_path):
    gm, empty, dump = postgresql_replicas[0].open_table({"id": "ork"}), cluster.new_database(), tmp_path / "tapete.dump"
    answer = ok(gm.post("/roll", {"notation": "9d100"}, key="k"))
    subprocess.run([postgres_program("pg_dump"), "--format=custom", "--file", dump, url_of(gm.server)], check=True)
    subprocess.run([postgres_program("pg_restore"), "--no-owner", "--dbname", empty, dump], check=True)
    with Server(tmp_path, database_url=empty) as server:
        assert_restored(gm, answer, server)


def test_settings_that_cannot_work_are_all_named(tmp_path):
    said = failure(tapete("serve", cwd=tmp_path, idempotency_days=6, rate_limit=-1, trusted_proxies="everyone"))
    for name in ("IDEMPOTENCY_DAYS", "RATE_LIMIT", "TRUSTED_PROXIES"):
        assert f"TAPETE_{name}: " in said


@pytest.mark.parametrize("url", ["postgresql://me:hunter2@127.0.0.1:{port}/tapete", "sqlite:///no/such/folder/x.db"])
def test_a_database_that_cannot_be_opened_stops_the_start_and_shows_no_password(url, tmp_path):
    said = failure(tapete("serve", "--port", 0, cwd=tmp_path, database_url=url.format(port=free_port())))
    assert "TAPETE_DATABASE_URL" in said
    assert "hunter2" not in said

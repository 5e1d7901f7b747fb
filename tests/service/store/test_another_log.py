"""A failover or a restored backup takes the end of a log away, and other events then get the same `seq`."""

import asyncio
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime
from itertools import accumulate

import pytest

from tapete_engine.referee.commands.rulings import SetCounter
from tapete_engine.referee.commands.table import OpenTable
from tapete_engine.referee.events import EVENT_TYPES, load_event
from tapete_engine.table.event import evolve
from tapete_engine.table.state import TableState
from tapete_service.feed.frames import Close
from tapete_service.store.access import Credentials
from tapete_service.store.log import SNAPSHOT_EVERY
from tapete_service.store.positions import OPENING_LENGTH
from tapete_service.store.submissions import Submission
from tapete_service.store.tables import Tables
from tests.support.postgres import Cluster, postgres_program, url_of_all
from tests.support.programs import tapete
from tests.support.server import Server, backlog, events_through, ok, problem
from tests.support.sockets import until_closed
from tests.support.stores import on, opened, replicas_of, sql, url_of

pytestmark = pytest.mark.slow

ROLL = {"notation": "d6"}


class Backup:
    """Taken and restored while servers run, in the ways that docs/operations.md gives."""

    def __init__(self, url, folder, request):
        self._url, self._file = url, folder / "backup"
        self._cluster = None if url.startswith("sqlite") else request.getfixturevalue("cluster")

    def take(self):
        if self._cluster:
            subprocess.run(
                [postgres_program("pg_dump"), "--format=custom", "--file", self._file, self._url], check=True
            )
        else:
            self._copy(self._url.removeprefix("sqlite:///"), self._file)

    def restore(self):
        if self._cluster:
            empty, name = self._cluster.new_database(), self._url.rpartition("/")[2]
            subprocess.run([postgres_program("pg_restore"), "--no-owner", "--dbname", empty, self._file], check=True)
            self._cluster.ask(f"DROP DATABASE {name} WITH (FORCE)")
            self._cluster.ask(f"ALTER DATABASE {empty.rpartition('/')[2]} RENAME TO {name}")
        else:
            self._copy(self._file, self._url.removeprefix("sqlite:///"))

    @staticmethod
    def _copy(source, target):
        with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
            reading.backup(writing)


@pytest.fixture
def backup(database_url, tmp_path, request):
    return Backup(database_url, tmp_path, request)


def check_snapshots(url, table):
    rows = sql(url, "SELECT body, format FROM events WHERE table_id = :t ORDER BY seq", t=table)
    states = list(accumulate((load_event(*row) for row in rows), evolve, initial=TableState()))
    snapshots = sql(url, "SELECT seq, state FROM snapshots WHERE table_id = :t", t=table)
    assert snapshots
    for seq, snapshot in snapshots:
        assert TableState.model_validate_json(snapshot) == states[seq]


async def count(tables, gm, *names):
    submissions = (Submission(gm, SetCounter(action="set_counter", name=name, value=1), lambda _: "") for name in names)
    await asyncio.gather(*map(tables.execute, submissions))


@pytest.mark.parametrize("written_since", [1, 2, 3], ids=["shorter", "as long", "longer"])
def test_a_cache_and_its_snapshots_keep_nothing_of_a_log_that_is_gone(database_url, backup, written_since):
    async def play(stale, other):
        gm = Credentials(*await stale.open(OpenTable()))
        backup.take()
        await count(stale, gm, "lost", "lost")
        backup.restore()
        await count(other, gm, *["kept"] * written_since)
        await count(stale, gm, *["later"] * SNAPSHOT_EVERY)
        assert await stale.visit(gm, lambda it: it.table().counters) == {"kept": 1, "later": 1}
        return gm.table

    with opened(database_url) as database:
        database.migrate()
        check_snapshots(database_url, asyncio.run(play(Tables(database), Tables(database))))


def test_after_a_restore_sockets_are_told_and_every_replica_serves_the_new_log(database_url, backup, tmp_path):
    with replicas_of(database_url, tmp_path, 2) as (writer, other):
        gm, untouched = writer.open_table(), writer.open_table()
        player = gm.seat("Ana")
        last_safe = ok(gm.post("/roll", ROLL))["events"][-1]
        backup.take()
        with gm.feed() as here, on(other, player).feed() as there, on(other, untouched).feed() as elsewhere:
            lost = ok(gm.post("/characters", {"id": "ghost"}), 201)["events"][-1]
            for socket in (here, there):
                events_through(socket, lost["seq"])
            backlog(elsewhere)
            backup.restore()
            ok(gm.post("/characters", {"id": "heir"}), 201)
            ok(gm.post("/roll", ROLL))
            assert until_closed(here) == until_closed(there) == ([], Close.LOG_REPLACED)
            rolled = ok(untouched.post("/roll", ROLL))
            assert events_through(elsewhere, rolled["seq"]) == rolled["events"]
        for seat in (gm, on(other, gm), on(other, player)):
            assert list(ok(seat.get())["characters"]) == ["heir"]
            with seat.feed(lost["seq"], after_at=lost["at"]) as away_meanwhile:
                assert until_closed(away_meanwhile) == ([], Close.LOG_REPLACED)
            with seat.feed(last_safe["seq"], after_at=last_safe["at"]) as unharmed:
                assert backlog(unharmed) == seat.events(last_safe["seq"])


def test_a_server_follows_a_backup_that_is_moved_into_the_place_of_its_file(tmp_path):
    with Server(tmp_path) as server:
        gm = server.open_table()
        assert tapete("backup", "copy.db", cwd=tmp_path).returncode == 0
        with gm.feed() as socket:
            events_through(socket, ok(gm.post("/characters", {"id": "ghost"}), 201)["seq"])
            (tmp_path / "copy.db").replace(tmp_path / "tapete.db")
            for companion in ("tapete.db-wal", "tapete.db-shm"):
                problem(gm.post("/roll", ROLL), 503, "database_unavailable")
                problem(server.http.get("/readyz"), 503, "database_unavailable")
                (tmp_path / companion).unlink()
            ok(gm.post("/characters", {"id": "heir"}), 201)
            assert until_closed(socket) == ([], Close.LOG_REPLACED)
        server.restart_after_sigkill()
        assert list(ok(gm.get())["characters"]) == ["heir"]
    assert "delete its -wal and -shm" in server.log
    assert sql(f"sqlite:///{tmp_path}/tapete.db", "PRAGMA integrity_check") == [("ok",)]


def test_a_failover_that_loses_the_last_commit_leaves_no_trace_of_it(tmp_path):
    with Cluster() as primary, Cluster(primary) as standby:
        url = url_of_all(primary.new_database(), standby, primary)
        # They never poll, so the stale one looks at the log again only once it is as long as it was.
        with replicas_of(url, tmp_path, 2, poll_seconds=3_600) as (stale, other):
            gm, watched = stale.open_table(), stale.open_table()
            standby.fall_behind()
            with watched.feed() as socket:
                ok(gm.post("/characters", {"id": "ghost"}), 201)
                events_through(socket, ok(watched.post("/roll", ROLL))["seq"])
                primary.stop(crash=True)
                problem(stale.http.get("/readyz"), 503, "database_unavailable")
                standby.promote()
                ok(on(other, watched).post("/roll", ROLL))
                assert until_closed(socket) == ([], Close.LOG_REPLACED)
            ok(on(other, gm).post("/characters", {"id": "heir"}), 201)
            assert list(ok(gm.get())["characters"]) == ["heir"]
            ok(gm.post("/characters", {"id": "ork"}, copies=SNAPSHOT_EVERY), 201)
            check_snapshots(url_of(stale), gm.table)


def test_the_time_of_an_event_that_a_seat_may_not_see_cannot_be_tried_out(sqlite_replicas):
    gm = sqlite_replicas[0].open_table()
    player = gm.seat("Ana")
    secret = ok(gm.post("/roll", {**ROLL, "visibility": "gm"}))["events"][0]
    for at in (secret["at"], "2001-01-01T00:00:00Z"):
        with player.feed(secret["seq"], after_at=at) as socket:
            assert until_closed(socket) == ([], Close.LOG_REPLACED)


def test_every_type_of_event_is_stored_with_its_time_near_the_start():
    now = datetime.now(UTC).isoformat()
    for name, kind in EVENT_TYPES.items():
        assert list(kind.model_fields)[:4] == ["type", "seq", "action_id", "at"]
        assert len(f'{{"type":"{name}","seq":{2**62},"action_id":{2**62},"at":"{now}"') <= OPENING_LENGTH


def test_a_database_that_counts_bytes_finds_the_time_of_an_event_in_any_script(cluster):
    async def play(tables):
        gm = Credentials(*await tables.open(OpenTable()))
        for name in ("🎲" * 30, "a" + "🎲" * 30):
            await count(tables, gm, name)
        return await tables.visit(gm, lambda it: (it.head.at, it.page(it.seq - 1, 1).events[0].at))

    with opened(cluster.new_database("ENCODING SQL_ASCII TEMPLATE template0")) as database:
        database.migrate()
        found, written = asyncio.run(play(Tables(database)))
    assert found == written

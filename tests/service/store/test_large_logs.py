"""Whatever a server exports, it restores."""

import asyncio

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from tapete_service.errors import ServiceRefusal
from tapete_service.store.creation import WholeLog
from tapete_service.store.tables import Tables
from tapete_service.store.upkeep import list_tables
from tests.support.server import SeatClient, Server, ok, problem
from tests.support.stores import opened, sql

pytestmark = pytest.mark.slow

MOST = 2_000_000
WORDY = {"id": "ork", "notes": "ñ" * 10_000}


def test_a_log_takes_sheets_in_bulk_only_while_its_export_would_restore(database_url, tmp_path):
    with Server(tmp_path, database_url=database_url, max_restore_bytes=MOST) as server:
        gm = server.open_table()
        while (added := gm.post("/characters", WORDY, copies=25)).status_code == 201:
            pass
        assert f"{MOST:,} bytes" in problem(added, 409, "limit_reached")
        ok(gm.post("/roll", {"notation": "d6"}))
        ok(gm.post("/undo"))
        export = gm.get("/export").content
        assert MOST / 2 < len(export) <= MOST
        restored = ok(server.http.post("/v1/restore", content=export), 201)
        assert ok(SeatClient(server, restored["id"], "gm", restored["token"]).get()) == ok(gm.get())

        while (exported := gm.get("/export")).status_code == 200:
            assert len(exported.content) <= MOST
            ok(gm.post("/characters", WORDY, copies=5), 201)
        assert "TAPETE_MAX_RESTORE_BYTES" in problem(exported, 409, "limit_reached")


def test_a_long_log_that_fails_halfway_leaves_no_table(database_url):
    def fail_the_second(_):
        commits.append(_)
        if len(commits) == 2:
            raise OperationalError("COMMIT", None, OSError("the disk failed"))

    commits = []
    with opened(database_url) as database:
        database.migrate()
        event.listen(database.backend.engine, "commit", fail_the_second)
        with pytest.raises(ServiceRefusal):
            asyncio.run(Tables(database).create(WholeLog(["x" * 150_000] * 3, {}, None, "gm")))
        assert asyncio.run(list_tables(database)) == []
    assert (
        sql(database_url, "SELECT count(*) FROM tables") == sql(database_url, "SELECT count(*) FROM events") == [(0,)]
    )

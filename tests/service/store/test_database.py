import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import insert, text

from tapete_service.errors import ServiceRefusal
from tapete_service.store.backends.base import UnusableDatabase
from tapete_service.store.migrating import LATEST_REVISION, run_migrations
from tapete_service.store.schema import METADATA, TABLES
from tests.support.programs import eventually
from tests.support.refusals import refused
from tests.support.stores import opened, replicas_of, sql

pytestmark = pytest.mark.slow

ROW = {"id": "t", "seq": 0, "created_at": 0}


def test_every_sqlite_connection_is_in_wal_mode_with_full_sync(tmp_path):
    def pragmas(connection):
        return [connection.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous", "foreign_keys")]

    with opened(f"sqlite:///{tmp_path}/tapete.db") as database:
        engine = database.backend.engine
        with engine.connect() as first, engine.connect() as second:
            assert pragmas(first) == pragmas(second) == ["wal", 2, 1]


def test_servers_that_open_a_new_sqlite_file_together_all_succeed(tmp_path):
    def open_with_the_others(file):
        together.wait()
        return sql(f"sqlite:///{file}", "PRAGMA journal_mode")

    together = threading.Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        for number in range(25):
            assert list(pool.map(open_with_the_others, [tmp_path / f"{number}.db"] * 4)) == [[("wal",)]] * 4


def test_a_write_waits_for_the_disk_even_where_postgresql_would_not(cluster):
    url = cluster.new_database()
    sql(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = off")
    with opened(url) as database:
        assert asyncio.run(database.write(lambda it: it.scalar(text("SHOW synchronous_commit")))) == "on"


def test_a_table_that_stays_locked_does_not_use_up_the_writers(cluster):
    url = cluster.new_database()
    with opened(url, database_timeout_seconds=0.5, database_connections=2) as database, opened(url) as other:
        other.migrate()
        sql(url, "INSERT INTO tables (id, seq, created_at) VALUES (:id, :seq, :created_at)", **ROW)

        def another_table_is_served():
            with suppress(ServiceRefusal):
                return asyncio.run(database.write_table("quiet", lambda _: True))

        with other.backend.engine.begin() as holder:
            other.backend.claim(holder, "t")
            with refused("database_unavailable"):
                asyncio.run(database.write_table("t", lambda _: None))
            assert eventually(another_table_is_served)


@pytest.mark.parametrize("by_migrations", [True, False])
def test_the_migrations_and_a_first_start_build_the_same_schema_and_can_run_again(database_url, by_migrations):
    with opened(database_url) as database:
        if by_migrations:
            with database.backend.engine.begin() as connection:
                run_migrations(connection)
            assert sql(database_url, "SELECT * FROM alembic_version") == [(LATEST_REVISION,)]
        database.migrate()
        database.migrate()
        with database.backend.engine.connect() as connection:
            assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def test_a_migration_that_fails_leaves_nothing_behind(database_url):
    sql(database_url, "CREATE TABLE replies (taken INTEGER)")
    with opened(database_url) as database:
        with pytest.raises(UnusableDatabase, match="already exists"):
            database.migrate()
        sql(database_url, "DROP TABLE replies")
        database.migrate()
    assert sql(database_url, "SELECT count(*) FROM tables") == [(0,)]


def test_replicas_that_start_together_wait_for_one_migration(cluster, tmp_path):
    url = cluster.new_database()
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with opened(url) as database, ThreadPoolExecutor(1) as pool:
        holder = database.backend.engine.connect()
        database.backend.begin_migration(holder)

        def release_once_all_wait():
            with holder:
                eventually(lambda: sql(url, waiting) == [(3,)])

        released = pool.submit(release_once_all_wait)
        with replicas_of(url, tmp_path, 3):
            released.result()
    assert len(sql(url, "SELECT * FROM alembic_version")) == 1


def test_a_database_from_a_newer_version_is_left_alone(database_url):
    with opened(database_url) as database:
        database.migrate()
        sql(database_url, "UPDATE alembic_version SET version_num = '999'")
        with pytest.raises(UnusableDatabase, match="newer Tapete"):
            database.migrate()


def test_a_postgresql_database_that_cannot_hold_every_name_is_refused(cluster):
    url = cluster.new_database("ENCODING LATIN1 TEMPLATE template0")
    with opened(url) as database, pytest.raises(UnusableDatabase, match="LATIN1"):
        database.migrate()


@pytest.mark.parametrize("url", ["mysql://me:hunter2@db/x", "hunter2", "postgresql://me:hunter2@db:x/y", "sqlite://"])
def test_a_url_that_cannot_work_is_refused_without_being_repeated(url):
    with pytest.raises(UnusableDatabase, match="sqlite:///") as caught, opened(url):
        pass
    assert "hunter2" not in str(caught.value)


def test_a_write_that_raises_keeps_nothing(database_url):
    def work(connection):
        connection.execute(insert(TABLES), ROW)
        raise ZeroDivisionError

    with opened(database_url) as database:
        database.migrate()
        with pytest.raises(ZeroDivisionError):
            asyncio.run(database.write(work))
    assert sql(database_url, "SELECT * FROM tables") == []


def test_a_read_sees_one_moment(database_url):
    def count_around_a_write(connection):
        before = connection.scalar(text("SELECT count(*) FROM tables"))
        sql(database_url, "INSERT INTO tables (id, seq, created_at) VALUES (:id, :seq, :created_at)", **ROW)
        return before, connection.scalar(text("SELECT count(*) FROM tables"))

    with opened(database_url) as database:
        database.migrate()
        assert asyncio.run(database.read(count_around_a_write)) == (0, 0)


def test_a_database_that_hangs_is_unavailable(database_url):
    hang = threading.Event()
    with opened(database_url, database_timeout_seconds=0.1) as database:
        database.migrate()
        with refused("database_unavailable"):
            asyncio.run(database.read(lambda _: hang.wait(60)))
        with refused("database_unavailable"):
            asyncio.run(database.write_table("t", lambda _: hang.wait(60)))
        with refused("database_unavailable"):
            asyncio.run(database.write(lambda _: hang.wait(60)))
        hang.set()


def test_a_busy_table_does_not_use_up_the_connections(cluster):
    async def crowd_one_table(database):
        busy = threading.Event()
        crowd = [asyncio.create_task(database.write_table("busy", lambda _: busy.wait(60))) for _ in range(20)]
        await asyncio.sleep(0)
        try:
            return await database.write_table("quiet", lambda _: "served")
        finally:
            busy.set()
            await asyncio.gather(*crowd)

    with opened(cluster.new_database()) as database:
        database.migrate()
        assert asyncio.run(crowd_one_table(database)) == "served"

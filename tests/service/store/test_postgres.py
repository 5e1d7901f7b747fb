"""What is particular to PostgreSQL: its URLs, its standbys, its notices and its poolers."""

import asyncio
from urllib.parse import quote

import psycopg
import pytest
from sqlalchemy import event, text

from tapete_engine.referee.commands.table import OpenTable
from tapete_service.store.backends.base import UnusableDatabase
from tapete_service.store.backends.postgres_url import connection_options
from tapete_service.store.tables import Tables
from tests.support.pgbouncer import pooled
from tests.support.postgres import Cluster, url_of_all
from tests.support.programs import eventually, free_port
from tests.support.refusals import refused
from tests.support.server import Server, backlog, events_through, ok, problem
from tests.support.stores import on, opened, replicas_of, sql

pytestmark = pytest.mark.slow

ROLL = {"notation": "d6"}


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgresql://me:pw@a:1,b:2/db", {"host": "a,b", "port": "1,2", "user": "me", "password": "pw"}),
        ("postgres://a,b/db?sslmode=require", {"host": "a,b", "dbname": "db", "sslmode": "require"}),
        ("postgresql://[::1]:1,b:2/db", {"host": "::1,b", "port": "1,2", "target_session_attrs": "read-write"}),
        ("postgresql://a,b/db?target_session_attrs=any&port=7", {"target_session_attrs": "any", "port": "7"}),
        ("postgresql:///db?host=a,b&port=7", {"host": "a,b", "port": "7", "target_session_attrs": "read-write"}),
        ("postgresql://me@/db?host=a:1&host=b:2", {"host": "a,b", "port": "1,2"}),
        ("postgresql://me@%2Frun%2Fpostgresql:7/db", {"host": "/run/postgresql", "port": "7", "user": "me"}),
        ("postgresql:///db?host=/run/postgresql", {"host": "/run/postgresql", "target_session_attrs": None}),
        ("postgresql://me:a,b%40c/d@host/db", {"host": "host", "password": "a,b@c/d", "dbname": "db"}),
        ("postgresql+psycopg://host/db?connect_timeout=9", {"connect_timeout": "9", "application_name": "tapete"}),
    ],
)
def test_a_url_is_read_as_libpq_reads_it(url, expected):
    options = connection_options(url)
    assert {name: options.get(name) for name in expected} == expected


@pytest.mark.parametrize("hosts", ["a,[::1", "%zz"])
def test_hosts_that_cannot_be_read_are_refused_without_the_password(hosts):
    with pytest.raises(UnusableDatabase) as caught, opened(f"postgresql://me:hunter2@{hosts}/db"):
        pass
    assert "hunter2" not in str(caught.value)


def test_a_socket_and_a_list_of_hosts_reach_the_database(cluster):
    name, folder = cluster.new_database().rpartition("/")[2], quote(str(cluster.folder), safe="")
    for url in (
        f"postgresql://tapete@{folder}:{cluster.port}/{name}",
        f"postgresql:///{name}?host={cluster.folder}&port={cluster.port}&user=tapete",
        f"postgresql://tapete@127.0.0.1:{free_port()},{folder}:{cluster.port}/{name}",
    ):
        assert sql(url, "SELECT current_database(), inet_server_addr()") == [(name, None)]


def test_a_server_on_a_standby_is_ready_only_once_that_is_promoted(tmp_path):
    with Cluster() as primary:
        url = primary.new_database()
        with opened(url) as database:
            database.migrate()
        with Server(tmp_path, database_url=url) as server:
            gm = server.open_table()
            with Cluster(primary) as standby:
                with opened(url_of_all(url, standby, primary)) as either:
                    asyncio.run(either.require_writable())
                # The server's address now leads to a standby.
                primary.stop()
                standby.stop()
                standby.port = primary.port
                standby.start()
                problem(server.http.get("/readyz"), 503, "database_unavailable")
                problem(gm.post("/roll", ROLL), 503, "database_unavailable")
                ok(gm.get())
                standby.promote()
                ok(server.http.get("/readyz"))
                ok(gm.post("/roll", ROLL))
    assert "Traceback" not in server.log


def test_connections_that_turn_out_to_be_read_only_are_replaced(cluster):
    url = cluster.new_database()
    name = url.rpartition("/")[2]
    with opened(url) as database:
        database.migrate()
    cluster.ask(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with opened(url) as database:
        with refused("database_unavailable"):
            asyncio.run(database.require_writable())
        cluster.ask(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        asyncio.run(Tables(database).open(OpenTable()))


def test_a_notice_follows_the_commit_and_is_no_part_of_it(cluster):
    url, statements = cluster.new_database(), []
    with opened(url) as database, psycopg.connect(url, autocommit=True) as listener:
        database.migrate()
        table = asyncio.run(Tables(database).open(OpenTable())).id
        listener.execute("LISTEN tapete")
        event.listen(database.backend.engine, "before_cursor_execute", lambda *sent: statements.append(sent[2]))
        asyncio.run(Tables(database).reissue(table, None))
        assert [notice.payload for notice in listener.notifies(timeout=30, stop_after=1)] == [table]
    assert any("FOR UPDATE" in statement for statement in statements)
    assert not any("notify" in statement.lower() for statement in statements)


@pytest.mark.filterwarnings("ignore:using .notifies")
def test_behind_pgbouncer_the_notices_of_other_clients_are_not_kept(cluster):
    def unread(connection):
        connection.execute(text("SELECT pg_sleep(0.01)"))
        return list(connection.connection.driver_connection.notifies(timeout=0))

    with pooled(cluster, cluster.new_database(), sessions=1) as url, opened(url) as database:
        database.migrate()
        sql(url, "LISTEN tapete")
        for _ in range(20):
            asyncio.run(database.write(lambda it: it.execute(text("NOTIFY tapete"))))
        assert asyncio.run(database.read(unread)) == []


def test_behind_pgbouncer_replicas_poll_and_leave_no_session_listening(cluster, tmp_path):
    with (
        pooled(cluster, cluster.new_database(), sessions=1) as url,
        replicas_of(url, tmp_path, 2, log_level="debug") as (writer, other),
    ):
        gm = writer.open_table()
        with on(other, gm).feed() as feed:
            backlog(feed)
            rolled = ok(gm.post("/roll", ROLL))
            assert events_through(feed, rolled["seq"]) == rolled["events"]
        eventually(lambda: all("Notices do not arrive" in server.log for server in (writer, other)))
        assert ("tapete",) not in sql(url, "SELECT pg_listening_channels()")

import pytest

from tests.support.receivers import LOOPBACK
from tests.support.stores import replicas_of

KINDS = ["sqlite", "postgresql"]


def new_database(kind, request, folder):
    return f"sqlite:///{folder}/tapete.db" if kind == "sqlite" else request.getfixturevalue("cluster").new_database()


@pytest.fixture(params=KINDS)
def database_url(request, tmp_path):
    """An empty database, of each kind in turn."""
    return new_database(request.param, request, tmp_path)


def two_replicas(kind, request, folder):
    settings = {"feed_heartbeat_seconds": 0.2, "feed_hello_seconds": 3, "feed_send_seconds": 2, **LOOPBACK}
    with replicas_of(new_database(kind, request, folder), folder, 2, poll_seconds=0.25, **settings) as servers:
        yield servers


@pytest.fixture(scope="session")
def sqlite_replicas(request, tmp_path_factory):
    yield from two_replicas("sqlite", request, tmp_path_factory.mktemp("sqlite"))


@pytest.fixture(scope="session")
def postgresql_replicas(request, tmp_path_factory):
    yield from two_replicas("postgresql", request, tmp_path_factory.mktemp("postgresql"))


@pytest.fixture(params=KINDS)
def replicas(request):
    """Two servers on one database, of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_replicas")

import compileall
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.postgres import Cluster
from tests.support.receivers import LOOPBACK
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        # Where Python may not write bytecode, every server that a test starts would compile the source again.
        for folder in ("engine", "service"):
            compileall.compile_dir(Path(__file__).parents[1] / folder, quiet=1)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that only need tables of their own."""
    with Server(tmp_path_factory.mktemp("server"), feed_heartbeat_seconds=0.2, **LOOPBACK) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def cluster():
    """For tests that leave PostgreSQL running. One that stops it starts its own."""
    with Cluster() as running:
        yield running

import pytest

from tests.service.deploy.faults import fault_test

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("kind", "commands", "faults"), [("postgresql", 400, 5), ("sqlite", 200, 2)])
def test_nothing_is_lost_or_repeated_through_kills_restarts_and_a_failover(kind, commands, faults, tmp_path):
    figures = fault_test(kind, tmp_path, commands, faults)
    assert figures["commands"] == commands
    assert figures["retries after a failed connection"] > 0
    assert figures["feed connections"] > figures["readers"]
    assert figures["webhook posts"] > commands / 2
    if kind == "postgresql":
        assert figures["events that a standby had not received"] > 0
        assert figures["feeds read afresh after a failover"] > 0

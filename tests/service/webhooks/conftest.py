import pytest

from tests.support.receivers import Listener


@pytest.fixture(scope="module")
def listener():
    with Listener() as listening:
        yield listening

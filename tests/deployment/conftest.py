"""`.ci/check-deployment` runs these files. Their names keep plain `pytest` from collecting them."""

import json
import subprocess

import pytest


@pytest.fixture(scope="session", autouse=True)
def _only_loopback():
    links = json.loads(subprocess.check_output(["ip", "-json", "link", "show", "up"]))
    if [link["ifname"] for link in links if link] != ["lo"]:
        pytest.exit("Run .ci/check-deployment, which gives these servers a network of their own.", returncode=1)

"""Generated requests, valid and not, against every operation of the OpenAPI document."""

import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from tests.support.server import ok
from tests.support.stores import replicas_of

pytestmark = pytest.mark.slow

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES", "10")
SEED = os.environ.get("SCHEMATHESIS_SEED", "1")
ROOT = Path(__file__).parents[3]
BATTLE_OPERATIONS = r"^(POST .*/(resolve-attack|cast|mob-attack|map/area|map/path)|PUT .*/map)$"


@pytest.fixture
def target(cluster, tmp_path):
    # On PostgreSQL, which is the fussier about what it stores. Webhooks are off, or a generated URL would be called.
    settings = {"poll_seconds": 1, "log_level": "debug", "max_webhooks_per_seat": 0}
    with replicas_of(cluster.new_database(), tmp_path, 1, **settings) as (server,):
        yield server


def operations_of(server):
    paths = ok(server.http.get("/openapi.json"))["paths"]
    return {f"{method.upper()} {path}" for path in paths for method in paths[path]}


def statuses_under_fire(server, hooks, folder, **options):
    """Runs Schemathesis, which must find nothing. Returns what the server answered, by operation."""
    options = {
        "checks": CHECKS,
        "max-examples": EXAMPLES,
        "seed": SEED,
        "suppress-health-check": "all",
        "generation-database": "none",
        "generation-with-security-parameters": "false",
        "max-redirects": "0",
        "request-timeout": "60",
    } | {name.replace("_", "-"): value for name, value in options.items()}
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--no-shrink"]
    environment = {
        "SCHEMATHESIS_HOOKS": f"{__package__}.{hooks}",
        "PYTHONPATH": str(ROOT),
        "TAPETE_URL": server.url,
        "NO_PROXY": "127.0.0.1",
    }
    run = subprocess.run(
        [*command, *(f"--{name}={value}" for name, value in options.items())],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=3_000,
    )
    print(run.stdout, run.stderr)
    assert run.returncode == 0
    statuses = defaultdict(Counter)
    for line in map(json.loads, server.log.splitlines()):
        if "status" in line:
            statuses[f"{line['method']} {line['route']}"][line["status"]] += 1
    return statuses


def test_no_request_gets_a_500_or_a_reply_that_breaks_its_schema(target, tmp_path):
    statuses = statuses_under_fire(target, "schemathesis_hooks", tmp_path, phases="examples,fuzzing")
    # It got past the token check of each, so the run tried more than the door.
    assert not [operation for operation in operations_of(target) if statuses[operation].keys() <= {401}]


def test_nor_does_an_attack_a_casting_or_a_map_that_gets_past_validation(target, tmp_path):
    options = {"phases": "fuzzing", "mode": "positive", "include_name_regex": BATTLE_OPERATIONS}
    statuses = statuses_under_fire(target, "schemathesis_battle", tmp_path, max_examples=int(EXAMPLES) * 2, **options)
    fought = {name: statuses[name] for name in operations_of(target) if re.match(BATTLE_OPERATIONS, name)}
    print(fought)
    assert len(fought) == 12
    assert not [operation for operation, answers in fought.items() if not answers[200]]

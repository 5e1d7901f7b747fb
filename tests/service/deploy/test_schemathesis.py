"""Generated requests, valid and not, against every operation of the OpenAPI document."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import ok
from tests.support.stores import replicas_of

pytestmark = pytest.mark.slow

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES", "10")
SEED = os.environ.get("SCHEMATHESIS_SEED", "1")
HOOKS = Path(__file__).with_name("schemathesis_hooks.py")


def test_no_request_gets_a_500_or_a_reply_that_breaks_its_schema(cluster, tmp_path):
    # On PostgreSQL, which is the fussier about what it stores. Webhooks are off, or a generated URL would be called.
    settings = {"poll_seconds": 1, "log_level": "debug", "max_webhooks_per_seat": 0}
    with replicas_of(cluster.new_database(), tmp_path, 1, **settings) as (server,):
        paths = ok(server.http.get("/openapi.json"))["paths"]
        options = {
            "checks": CHECKS,
            "phases": "examples,fuzzing",
            "max-examples": EXAMPLES,
            "seed": SEED,
            "suppress-health-check": "all",
            "generation-database": "none",
            "generation-with-security-parameters": "false",
            "max-redirects": "0",
            "request-timeout": "60",
        }
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--no-shrink"]
        run = subprocess.run(
            [*command, *(f"--{name}={value}" for name, value in options.items())],
            cwd=tmp_path,
            env=os.environ | {"SCHEMATHESIS_HOOKS": str(HOOKS), "TAPETE_URL": server.url, "NO_PROXY": "127.0.0.1"},
            capture_output=True,
            text=True,
            timeout=3_000,
        )
        print(run.stdout, run.stderr)
        assert run.returncode == 0
        answered = [line for line in map(json.loads, server.log.splitlines()) if line.get("status") not in (None, 401)]
    # It got past the token check of each, so the run tried more than the door.
    reached = {(line["method"].lower(), line["route"]) for line in answered}
    assert {(method, path) for path in paths for method in paths[path]} <= reached

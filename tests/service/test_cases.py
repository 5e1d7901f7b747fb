"""The worked examples in tests/cases, each sent to a running server."""

import json
from pathlib import Path

import pytest

FILES = sorted((Path(__file__).parents[1] / "cases").rglob("*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text(encoding="utf-8"))]


def at(value, path):
    """A step of the path is a key, a list index, or the id of a list item."""
    for step in path.split("."):
        if isinstance(value, dict):
            value = value[step]
        else:
            value = value[int(step)] if step.isdigit() else next(item for item in value if item["id"] == step)
    return value


def names_at(body, path):
    return {item["name"] for item in at(body, path)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_case_holds(server, case):
    response = server.http.post(f"/v1/{case['verb']}", json=case["request"])
    body = response.json()
    assert response.status_code == case.get("status", 200), body
    assert {path: at(body, path) for path in case.get("expect", {})} == case.get("expect", {})
    for path, names in case.get("has", {}).items():
        assert set(names) <= names_at(body, path)
    for path, names in case.get("lacks", {}).items():
        assert not set(names) & names_at(body, path)

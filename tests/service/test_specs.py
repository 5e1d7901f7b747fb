"""The generated documents are current, and true."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tapete_engine.referee.events import EVENT_TYPES
from tapete_service.specs.examples import EXAMPLES
from tests.support.receivers import LOOPBACK
from tests.support.server import ScriptedServer, SeatClient, backlog, ok

FOLDER = Path(__file__).parents[2] / "openapi"
OPENAPI, ASYNCAPI = (
    json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8")) for name in ("openapi", "asyncapi")
)
OPERATIONS = {
    operation["operationId"]: (method, path, operation)
    for path, methods in OPENAPI["paths"].items()
    for method, operation in methods.items()
}


def check(value, schema, document=OPENAPI):
    Draft202012Validator({**schema, "components": document["components"]}).validate(value)


@pytest.mark.parametrize(("name", "saved"), [("openapi", OPENAPI), ("asyncapi", ASYNCAPI)], ids=["openapi", "asyncapi"])
def test_the_saved_document_is_served(server, name, saved):
    served = ok(server.http.get(f"/{name}.json")) == saved
    assert served


@pytest.mark.slow
def test_the_saved_documents_are_current(tmp_path):
    for folder in ("openapi", "docs/rules"):
        (tmp_path / folder).mkdir(parents=True)
    subprocess.run([sys.executable, "-m", "tapete_service.specs"], cwd=tmp_path, check=True)
    generated = [json.loads((tmp_path / "openapi" / f"{name}.json").read_bytes()) for name in ("openapi", "asyncapi")]
    current = generated == [OPENAPI, ASYNCAPI]
    assert current, "run: python -m tapete_service.specs"


@pytest.mark.parametrize("document", [OPENAPI, ASYNCAPI], ids=["openapi", "asyncapi"])
def test_every_reference_resolves(document):
    for reference in set(re.findall(r'"\$ref": "#/([^"]+)"', json.dumps(document))):
        node = document
        for step in reference.split("/"):
            assert step in node, reference
            node = node[step]


def test_every_operation_has_a_readable_id_and_every_event_a_message():
    assert [name for name in OPERATIONS if not re.fullmatch(r"[a-z]+([A-Z][a-z]+)*", name)] == []
    assert EVENT_TYPES.keys() <= ASYNCAPI["components"]["messages"].keys()


@pytest.fixture
def scripted(tmp_path):
    """Some examples leave a card or a die to chance, and the story must go the same way each time."""
    with ScriptedServer(tmp_path, feed_heartbeat_seconds=0.2, **LOOPBACK) as server:
        yield server
    assert "Traceback" not in server.log, server.log


def test_every_example_works_when_sent_and_every_reply_fits_its_schema(scripted):
    """The examples at a table tell one story, and those that routes bring themselves are sent at its end."""
    ids = {"character": "julius", "vehicle": "chimera", "encounter": "tunnels"}
    headers, players_headers = {}, {}
    for name in (*EXAMPLES, *(name for name in OPERATIONS if name not in EXAMPLES)):
        method, path, operation = OPERATIONS[name]
        for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
            for example in content.get("examples", {}).values():
                value = example["value"]
                check(value, content["schema"])
                body = {"json": value} if media_type == "application/json" else {"content": value}
                sender = players_headers if name == "submitSheet" else headers
                response = scripted.http.request(method, path.format(**ids), headers=sender, **body)
                assert response.is_success, (name, response.text)
                reply = response.json()
                check(reply, operation["responses"][str(response.status_code)]["content"]["application/json"]["schema"])
                if name == "openTable":
                    ids["table"], token = reply["id"], reply["token"]
                    headers = {"Authorization": f"Bearer {token}"}
                if name == "addSeat":
                    ids["seat"], players_headers = reply["id"], {"Authorization": f"Bearer {reply['token']}"}
                ids |= {"decision": reply["decisions"][-1]["id"]} if reply.get("decisions") else {}
    with SeatClient(scripted, ids["table"], "gm", token).feed() as socket:
        for event in backlog(socket):
            check(event, ASYNCAPI["components"]["messages"][event["type"]]["payload"], ASYNCAPI)

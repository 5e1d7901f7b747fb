"""The documents explain everything, list only what is used, and leave room for later versions."""

import json
import re

import pytest

from tests.service.test_specs import ASYNCAPI, OPENAPI, OPERATIONS, check
from tests.support.cast import hero, ork, vehicle
from tests.support.server import ok
from tests.support.wasteland import wanderer

BOTH = pytest.mark.parametrize("document", [OPENAPI, ASYNCAPI], ids=["openapi", "asyncapi"])
REQUESTS = [operation.get("requestBody") for _, _, operation in OPERATIONS.values()]
REPLIES = [operation["responses"] for _, _, operation in OPERATIONS.values()]


def undescribed(things):
    return [name for name, thing in things if not thing.get("description")]


def reached(roots, document):
    found, pending = {}, [roots]
    while pending:
        for name in set(re.findall(r"#/components/schemas/([\w-]+)", json.dumps(pending.pop()))) - found.keys():
            found[name] = document["components"]["schemas"][name]
            pending.append(found[name])
    return found


@BOTH
def test_every_schema_and_property_has_a_description(document):
    schemas = document["components"]["schemas"]
    properties = (
        (f"{name}.{key}", field) for name, one in schemas.items() for key, field in one.get("properties", {}).items()
    )
    assert undescribed((*schemas.items(), *properties)) == []


def test_every_operation_parameter_and_tag_has_a_description():
    operations = {name: operation for name, (_, _, operation) in OPERATIONS.items()}
    parameters = ((f"{name} {one['name']}", one) for name, it in operations.items() for one in it.get("parameters", ()))
    described = {tag["name"]: tag for tag in OPENAPI["tags"]}
    tags = ((tag, described.get(tag, {})) for operation in operations.values() for tag in operation["tags"])
    feed = (*ASYNCAPI["operations"].items(), *ASYNCAPI["channels"]["feed"]["parameters"].items())
    assert undescribed((*operations.items(), *parameters, *tags, *feed)) == []
    assert "Successful Response" not in json.dumps(REPLIES)


def test_every_schema_is_sent_or_taken_and_has_a_name_fit_for_a_type():
    exchanged = [OPENAPI["paths"], OPENAPI["webhooks"]]
    for document, roots in ((OPENAPI, exchanged), (ASYNCAPI, ASYNCAPI["components"]["messages"])):
        names = document["components"]["schemas"].keys()
        assert names == reached(roots, document).keys()
        assert [name for name in names if not re.fullmatch(r"([A-Z][a-z]+)+", name)] == []


def test_requests_are_closed_and_nothing_that_the_server_sends_is():
    frames = [message for name, message in ASYNCAPI["components"]["messages"].items() if name != "hello"]
    sent = [*reached(REPLIES, OPENAPI).items(), *reached(frames, ASYNCAPI).items()]
    assert [name for name, schema in sent if '"additionalProperties": false' in json.dumps(schema)] == []
    taken = reached(REQUESTS, OPENAPI).items()
    assert [name for name, one in taken if "properties" in one and one.get("additionalProperties") is not False] == []


def test_a_request_has_no_default_for_a_generated_client_to_send_but_its_tags():
    taken = reached(REQUESTS, OPENAPI).items()
    fields = [(name, key, field) for name, one in taken for key, field in one.get("properties", {}).items()]
    assert [(name, key) for name, key, field in fields if "default" in field and "const" not in field] == []
    assert OPENAPI["components"]["schemas"]["SavageSheetInput"]["properties"]["wild_card"]["x-default"] is False


def test_on_an_event_the_name_of_a_kind_of_thing_holds_an_id():
    nouns = ("character", "vehicle", "encounter", "combatant", "group", "seat", "decision", "note", "task", "weapon")
    events = ((name, one) for name, one in ASYNCAPI["components"]["schemas"].items() if name.endswith("Event"))
    fields = ((name, noun, one.get("properties", {}).get(noun)) for name, one in events for noun in nouns)
    assert [(name, noun) for name, noun, field in fields if "$ref" in json.dumps(field)] == []


def test_the_sheets_and_chase_of_a_reply_fit_the_schemas_of_a_request(server):
    def fits(value, name):
        check(value, {"$ref": f"#/components/schemas/{name}"})

    groups = [
        {"id": "us", "side": "guard", "leader": hero(injuries=["leg"]), "vehicle": vehicle("car")},
        {"id": "them", "side": "orks", "leader": ork(conditions=["shaken"])},
    ]
    request = {"chase": {"groups": groups}, "group": "us", "maneuver": "drop_back"}
    reply = ok(server.http.post("/v1/chase-maneuver", json=request))
    fits(reply["chase"], "StatelessChase")
    fits(reply["characters"]["hero"], "SheetInput")
    fits(reply["vehicles"]["car"], "VehicleInput")
    reply = ok(server.http.post("/v1/apply-damage", json={"target": wanderer(), "damage": 1}))
    fits(reply["characters"]["eva"], "SheetInput")

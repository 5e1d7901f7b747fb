"""The OpenAPI document."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic.json_schema import models_json_schema

from tapete_service.api.problems import STATUS_OF, Problem
from tapete_service.specs.examples import EXAMPLES
from tapete_service.specs.prose import HTTP_INTRODUCTION, TAGS
from tapete_service.specs.schemas import REF_TEMPLATE, Components
from tapete_service.specs.unions import with_named_unions
from tapete_service.specs.webhook import with_webhook


def openapi_document(app: FastAPI) -> dict[str, Any]:
    document = get_openapi(
        title=app.title,
        version=app.version,
        description=HTTP_INTRODUCTION,
        tags=[{"name": name, "description": text} for name, text in TAGS.items()],
        routes=app.routes,
        license_info={"name": "MIT", "identifier": "MIT"},
    )
    _, problem = models_json_schema([(Problem, "serialization")], ref_template=REF_TEMPLATE)
    # Not an enum, which would make a generated client refuse a later code.
    problem["$defs"]["Problem"]["properties"]["code"]["x-known-values"] = list(STATUS_OF)
    operations = [operation for path in document["paths"].values() for operation in path.values()]
    components = Components(
        document["components"]["schemas"] | problem["$defs"],
        requests=[operation.get("requestBody") for operation in operations],
        replies=[operation["responses"] for operation in operations],
    )
    document["components"]["schemas"] = components.schemas()
    for operation in operations:
        for part in operation.keys() & {"parameters", "requestBody"}:
            operation[part] = components.in_request(operation[part])
        operation["responses"] = components.in_reply(operation["responses"])
        if examples := EXAMPLES.get(operation["operationId"]):
            body = operation["requestBody"]["content"]["application/json"]
            body["examples"] = {name: {"value": value} for name, value in examples.items()}
        if operation.get("security") == [{"adminToken": []}]:
            operation["security"].append({})
    document = with_named_unions(with_webhook(document))
    _describe_successes(document)
    return document


def _describe_successes(document: dict[str, Any]) -> None:
    """In their schemas' words, where FastAPI says only "Successful Response"."""
    for operation in (operation for path in document["paths"].values() for operation in path.values()):
        for reply in (reply for status, reply in operation["responses"].items() if status.startswith("2")):
            schema = reply.get("content", {}).get("application/json", {}).get("schema", {})
            if name := schema.get("$ref", "").rpartition("/")[2]:
                reply["description"] = document["components"]["schemas"][name]["description"]

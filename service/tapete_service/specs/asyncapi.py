"""The AsyncAPI 3 document of the feed."""

import inspect
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from tapete_engine.referee.events import EVENT_TYPES
from tapete_service.feed.frames import AgendaFrame, CaughtUp, ErrorFrame, Heartbeat, Hello, Patch, State, Synced, Words
from tapete_service.specs.prose import FEED_INTRODUCTION
from tapete_service.specs.schemas import REF_TEMPLATE, Components, unwrapped
from tapete_service.specs.unions import with_named_unions

_CONTROL_FRAMES = (CaughtUp, Heartbeat, State, Patch, AgendaFrame, Words, Synced, ErrorFrame)


def _draft_7(schema: Any) -> Any:
    """AsyncAPI's `discriminator` is a property's name, where OpenAPI's is an object."""
    if isinstance(schema, list):
        return [_draft_7(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {key: value["propertyName"] if key == "discriminator" else _draft_7(value) for key, value in schema.items()}


def asyncapi_document(version: str) -> dict[str, Any]:
    sent: dict[str, type[BaseModel]] = {frame.model_fields["type"].default: frame for frame in _CONTROL_FRAMES}
    sent |= EVENT_TYPES
    modes: dict[str, tuple[type[BaseModel], JsonSchemaMode]] = {"hello": (Hello, "validation")}
    modes |= {name: (model, "serialization") for name, model in sent.items()}
    references, schemas = models_json_schema(list(modes.values()), ref_template=REF_TEMPLATE)
    hello, frames = references[modes["hello"]], {name: references[modes[name]] for name in sent}
    components = Components(schemas["$defs"], requests=hello, replies=list(frames.values()))
    payloads = {"hello": components.in_request(hello)} | {name: components.in_reply(frames[name]) for name in sent}
    messages: dict[str, dict[str, Any]] = {
        name: {"name": name, "summary": unwrapped(inspect.getdoc(modes[name][0]) or ""), "payload": payload}
        for name, payload in payloads.items()
    }
    named = with_named_unions({"components": {"schemas": components.schemas()}})["components"]["schemas"]
    messages["hello"]["examples"] = [
        {"payload": {"token": "a seat's token", "after": 0}},
        {"payload": {"token": "a seat's token", "after": None, "state": True, "words": {"lang": "es"}}},
    ]

    def operation(action: str, description: str, names: Any) -> dict[str, Any]:
        listed = [{"$ref": f"#/channels/feed/messages/{name}"} for name in names]
        return {
            "action": action,
            "description": description,
            "channel": {"$ref": "#/channels/feed"},
            "messages": listed,
        }

    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Tapete feed",
            "version": version,
            "description": FEED_INTRODUCTION,
            "license": {"name": "MIT"},
        },
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8000", "protocol": "ws", "description": "As `tapete serve` starts."}},
        "channels": {
            "feed": {
                "address": "/v1/tables/{table}/feed",
                "description": "One table's events and state, as the seat in `hello` may see them.",
                "parameters": {"table": {"description": "The table's id."}},
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
            }
        },
        "operations": {
            "receiveHello": operation("receive", "The client says who it is, and where to start.", ["hello"]),
            "sendEvents": operation("send", "The table's events, and control frames.", sent),
        },
        "components": {"messages": messages, "schemas": _draft_7(named)},
    }

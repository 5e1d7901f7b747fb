"""What the server posts to a webhook of the format `events`, for the OpenAPI document."""

from typing import Any

from tapete_service.specs.schemas import REF_TEMPLATE, Schemas
from tapete_service.webhooks.log_messages import MAX_MESSAGE_EVENTS

_HEADERS = {
    "webhook-id": "The same on every repeat of a message.",
    "webhook-timestamp": "When this try was made, in seconds since 1970.",
    "webhook-signature": "Made with the webhook's `secret`, as Standard Webhooks says.",
}


def _reference(name: str) -> Schemas:
    return {"$ref": REF_TEMPLATE.format(model=name)}


def _object(description: str, **properties: Schemas) -> Schemas:
    return {"type": "object", "description": description, "properties": properties, "required": list(properties)}


_SCHEMAS = {
    "WebhookMessage": _object(
        "What a webhook of the format `events` is sent.",
        type={"type": "string", "enum": ["events", "test"], "description": "A `test` has no events."},
        timestamp={
            "type": "string",
            "format": "date-time",
            "description": "When its events were written, or with `my_turn`, when the wait was noticed.",
        },
        data=_reference("WebhookData") | {"description": "Its table and its events."},
    ),
    "WebhookData": _object(
        "A stretch of one table's log, as the webhook's `view` has it.",
        table={"type": "string", "description": "The table's id."},
        events={
            "type": "array",
            "items": _reference("TableEvent"),
            "description": f"Oldest first, and at most {MAX_MESSAGE_EVENTS}. With `my_turn`, only the `turn_started` "
            "or `decision_opened` that began each wait.",
        },
    ),
}

_POST = {
    "tags": ["Webhooks"],
    "summary": "Receive Events",
    "description": "Messages come in order and at least once. Check the signature, and drop a repeat by its id.",
    "operationId": "receiveEvents",
    "parameters": [
        {"name": name, "in": "header", "required": True, "schema": {"type": "string"}, "description": text}
        for name, text in _HEADERS.items()
    ],
    "requestBody": {"required": True, "content": {"application/json": {"schema": _reference("WebhookMessage")}}},
    "responses": {
        "2XX": {"description": "It is delivered. The body is not read."},
        "410": {"description": "The webhook is disabled until its seat resumes it."},
        "default": {"description": "It is tried again, ever later, and no sooner than `Retry-After` asks."},
    },
}


def with_webhook(document: dict[str, Any]) -> dict[str, Any]:
    components = document["components"] | {"schemas": document["components"]["schemas"] | _SCHEMAS}
    return document | {"components": components, "webhooks": {"events": {"post": _POST}}}

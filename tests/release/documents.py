"""What a change to the OpenAPI or the AsyncAPI document breaks."""

from collections.abc import Iterator
from http import HTTPMethod
from typing import Any

from tests.release.schemas import Json, Replies, Requests, resolve

_WORDING = {"description", "summary", "title", "example", "examples", "tags", "info", "externalDocs", "deprecated"}
# A discriminator only repeats its members' constants.
_DROPPED = {*_WORDING, "discriminator"}
# The keys of these are names, and a field may well be called `title`.
_NAMING = {"properties", "patternProperties", "schemas", "messages", "parameters", "channels", "operations"}
# A request field's default is published where generators do not see it, and is a promise all the same.
_SYNONYMS = {"x-default": "default"}
_DATA = {"default", "const", "enum", "security"}


def bare(node: Any, naming: bool = False) -> Any:
    """A document or a schema without its wording."""
    if isinstance(node, list):
        return [bare(item) for item in node]
    if not isinstance(node, dict):
        return node
    if naming:
        return {name: bare(value) for name, value in node.items()}
    kept = ((_SYNONYMS.get(key, key), value) for key, value in node.items() if key not in _DROPPED)
    return {key: value if key in _DATA else bare(value, key in _NAMING) for key, value in kept}


def openapi_breaks(old: Json, new: Json) -> Iterator[str]:
    requests, replies = Requests(old, new), Replies(old, new)
    for path, item in old["paths"].items():
        if path not in new["paths"]:
            yield f"{path}: the path was removed"
            continue
        for method in (name for name in item if name.upper() in HTTPMethod.__members__):
            place = f"{method.upper()} {path}"
            if method not in new["paths"][path]:
                yield f"{place}: the method was removed"
                continue
            before, after = item[method], new["paths"][path][method]
            if before["operationId"] != after.get("operationId"):
                yield f"{place}: the operation id changed from {before['operationId']} to {after.get('operationId')}"
            yield from _security(place, before, after)
            yield from _parameters(place, before, after, requests)
            yield from _body(f"{place} body", before.get("requestBody", {}), after.get("requestBody", {}), requests)
            yield from _responses(place, before["responses"], after["responses"], replies)
    # The server sends a webhook's body, so it is held to what a reply is.
    for name, before in old.get("webhooks", {}).items():
        if after := new.get("webhooks", {}).get(name):
            yield from _content(f"webhook {name}", before["post"]["requestBody"], after["post"]["requestBody"], replies)
        else:
            yield f"webhook {name}: removed"
    for name, scheme in old["components"]["securitySchemes"].items():
        if scheme != new["components"].get("securitySchemes", {}).get(name):
            yield f"security scheme {name}: changed or removed"


def _security(place: str, old: Json, new: Json) -> Iterator[str]:
    for alternative in old.get("security") or [{}]:
        if alternative not in (new.get("security") or [{}]):
            yield f"{place}: the security alternative '{' and '.join(alternative) or 'no token'}' was removed"


def _parameters(place: str, old: Json, new: Json, requests: Requests) -> Iterator[str]:
    olds, news = (
        {f"{place} {one['in']} parameter {one['name']}": one for one in side.get("parameters", [])}
        for side in (old, new)
    )
    for where, before in olds.items():
        if where not in news:
            yield f"{where}: removed"
            continue
        yield from requests.compare(where, before["schema"], news[where]["schema"])
        if not before.get("required"):
            yield from requests.default(where, before["schema"], news[where]["schema"])
    for where, after in news.items():
        if after.get("required") and not olds.get(where, {}).get("required"):
            yield f"{where}: now required"


def _body(place: str, old: Json, new: Json, requests: Requests) -> Iterator[str]:
    if new.get("required") and not old.get("required"):
        yield f"{place}: now required"
    yield from _content(place, old, new, requests)


def _responses(place: str, old: Json, new: Json, replies: Replies) -> Iterator[str]:
    for status, before in old.items():
        if status in new:
            yield from _content(f"{place} {status}", before, new[status], replies)
        elif status.startswith(("2", "3")):
            yield f"{place}: the status {status} was removed"


def _content(place: str, old: Json, new: Json, comparer: Requests | Replies) -> Iterator[str]:
    for media_type, before in old.get("content", {}).items():
        if (after := new.get("content", {}).get(media_type)) is None:
            yield f"{place}: the media type {media_type} was removed"
        else:
            yield from comparer.compare(place, before.get("schema", {}), after.get("schema", {}))


def asyncapi_breaks(old: Json, new: Json) -> Iterator[str]:
    # An action is the server's, so what it receives is a request.
    comparers = {"receive": Requests(old, new), "send": Replies(old, new)}
    news = _messages(new)
    for (address, action, name), payload in _messages(old).items():
        place = f"{address} message {name}"
        if (address, action, name) in news:
            yield from comparers[action].compare(place, payload, news[address, action, name])
        else:
            yield f"{place}: removed"


def _messages(document: Json) -> dict[tuple[str, str, str], Json]:
    return {
        (resolve(document, operation["channel"])["address"], operation["action"], message["name"]): message["payload"]
        for operation in document["operations"].values()
        for message in (resolve(document, reference) for reference in operation["messages"])
    }

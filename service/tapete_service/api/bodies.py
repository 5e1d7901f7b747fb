"""Reads request bodies: within a size limit, and as JSON whatever the content type says."""

import asyncio
from collections.abc import Callable, Coroutine
from itertools import chain
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.validation import json_fault
from tapete_service.errors import ServiceRefusal
from tapete_service.workload import LARGE_BODY_BYTES, WORKLOAD, clients_account

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

# A request is stored inside its event, and the event inside an export. The parser gives up on those at 200.
MAX_JSON_DEPTH = 32
_COPIED_AT_ONCE = 1_000_000
_MOST_FAULTS = 1_000


def declared_length(header: str) -> int:
    """0 if there is none. `int` refuses thousands of digits, even zeros, and twenty are past any limit."""
    digits = header.strip().lstrip("0")[:20]
    return int(digits) if digits.isdecimal() else 0


async def read_body(request: Request, limit: int) -> bytes:
    too_large = Phrase("The body is larger than the limit of {limit} bytes.", limit=limit)
    if declared_length(request.headers.get("content-length", "")) > limit:
        raise ServiceRefusal("body_too_large", too_large)
    chunks, size = list[bytes](), 0
    try:
        async for chunk in request.stream():
            chunks.append(chunk)
            if (size := size + len(chunk)) > limit:
                raise ServiceRefusal("body_too_large", too_large)
    except ClientDisconnect:
        raise ServiceRefusal("invalid_json", Phrase("The connection closed before the body was complete.")) from None
    # Copying a hundred megabytes would hold the event loop up.
    return await asyncio.to_thread(b"".join, chunks) if size > _COPIED_AT_ONCE else b"".join(chunks)


def parse_json(body: bytes) -> Any:
    """Unlike the standard parser, this one refuses NaN, lone surrogates and endless nesting."""
    try:
        return from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        detail = Phrase("The body is not valid JSON in UTF-8: {fault}.", fault=json_fault(error))
        raise ServiceRefusal("invalid_json", detail) from None


def parse_request(body: bytes) -> Any:
    value = parse_json(body)
    if body.count(b"{") + body.count(b"[") > MAX_JSON_DEPTH:
        _refuse_deep_nesting(value)
    return value


def _refuse_deep_nesting(value: Any) -> None:
    level = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        nested = [one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list)]
        if not nested:
            return
        level = list(chain.from_iterable(nested))
    raise ServiceRefusal(
        "invalid_json", Phrase("The body is nested deeper than the limit of {most} levels.", most=MAX_JSON_DEPTH)
    )


class _ParsedRequest(Request):
    def __init__(self, request: Request, body: bytes, parsed: Any) -> None:
        # A plain `curl -d` says that it sends a form. Tokens are never cookies, so believing otherwise is safe.
        headers = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        request.scope["headers"] = [*headers, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)
        self.bytes = body
        self._parsed = parsed

    async def body(self) -> bytes:
        return self.bytes

    async def json(self) -> Any:
        return self._parsed


def has_large_body(request: Request) -> bool:
    return isinstance(request, _ParsedRequest) and len(request.bytes) > LARGE_BODY_BYTES


class JsonRoute(APIRoute):
    def get_route_handler(self) -> Handler:
        handle, field = super().get_route_handler(), self.body_field
        if field is None:
            return handle

        def checked(body: bytes) -> tuple[Any, Any, list[dict[str, Any]]]:
            parsed = parse_request(body)
            return parsed, *field.validate(parsed, loc=("body",))

        async def handle_large(request: Request, body: bytes) -> Response:
            """FastAPI would check it on the event loop. It takes a model that is already checked as it is."""
            parsed, value, faults = await WORKLOAD.aside(clients_account("bodies"), lambda: checked(body), heavy=True)
            try:
                # No route takes `false`, so whatever else is wrong with the request is still found in its usual order.
                return await handle(_ParsedRequest(request, body, False if faults else value))
            except RequestValidationError as error:
                if not faults:
                    raise
                others = [one for one in error.errors() if one["loc"][0] != "body"]
                raise RequestValidationError([*others, *faults[:_MOST_FAULTS]], body=parsed) from None

        async def handle_parsed(request: Request) -> Response:
            body = await read_body(request, request.app.state.settings.max_body_bytes)
            if len(body) > LARGE_BODY_BYTES:
                return await handle_large(request, body)
            return await handle(_ParsedRequest(request, body, parse_request(body) if body else None))

        return handle_parsed

"""Errors as RFC 9457 problem details. This is the only place that knows which status a refusal gets."""

import re
from http import HTTPMethod, HTTPStatus
from typing import Any, get_args

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Match
from starlette.types import Scope

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import ForbiddenCode, IllegalCode, MalformedCode, MissingCode, Refusal
from tapete_engine.base.validation import causes, describe, field_path, problem_with
from tapete_service.telemetry.metrics import PROBLEMS
from tapete_service.text import language_of, translated

MEDIA_TYPE = "application/problem+json"
MAX_FIELD_ERRORS = 20
_VEHICLE_PATH = re.compile(r"/tables/[^/]+/vehicles")

STATUS_OF: dict[str, int] = {
    **dict.fromkeys(get_args(MalformedCode), 422),
    **dict.fromkeys(get_args(MissingCode), 404),
    **dict.fromkeys(get_args(ForbiddenCode), 403),
    **dict.fromkeys(get_args(IllegalCode), 409),
    "unauthenticated": 401,
    "invalid_json": 422,
    "body_too_large": 413,
    "idempotency_key_reused": 422,
    "invalid_export": 422,
    "not_found": 404,
    "unknown_webhook": 404,
    "webhooks_off": 403,
    "method_not_allowed": 405,
    "rate_limited": 429,
    "database_unavailable": 503,
    "storage_full": 503,
    "internal_error": 500,
}
_MEANINGS = {
    401: "The token is missing, wrong or revoked.",
    403: "This seat may not do that.",
    404: "Something that the request names does not exist, or is hidden from this seat.",
    409: "The request is well formed, and the rules or the state refuse it.",
    413: "The body is larger than the server takes.",
    422: "The request is malformed, or has an unknown field.",
    429: "Too many requests. Wait for as long as `Retry-After` says.",
    503: "The database is away or full. Try again, with the same `Idempotency-Key` if it is a write.",
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}


def _title(status: int) -> str:
    """Python 3.13 took up these two names of RFC 9110, and the API must not vary with it."""
    return {413: "Content Too Large", 422: "Unprocessable Content"}.get(status) or HTTPStatus(status).phrase


class FieldError(Frozen):
    """One thing that is wrong with a request's shape."""

    field: str
    """A dotted path into the request."""
    detail: str
    """What is wrong with it, for people."""


class Problem(Frozen):
    """Why a request was refused. Nothing was rolled and nothing changed."""

    type: str = "about:blank"
    """Always `about:blank`; go by `code`."""
    title: str
    """The name of the HTTP status."""
    status: int
    """The HTTP status, repeated."""
    code: str
    """Stable, for programs, such as `out_of_turn`. Treat one that you do not know by its `status`."""
    detail: str
    """The cause, for people, in the language of `lang` or else of `Accept-Language`."""
    errors: tuple[FieldError, ...] = ()
    """For a body or parameter that does not fit its schema, the first 20 faults; otherwise empty."""


def problem_response(
    scope: Scope, code: str, detail: str, errors: tuple[FieldError, ...] = (), headers: dict[str, str] | None = None
) -> Response:
    status, language = STATUS_OF[code], language_of(scope)
    PROBLEMS.labels(code).inc()
    words = translated(detail, language, of_vehicle=bool(_VEHICLE_PATH.search(scope["path"])))
    problem = Problem(title=_title(status), status=status, code=code, detail=words, errors=errors)
    every_header = {"Content-Language": language, **_HEADERS.get(status, {}), **(headers or {})}
    return Response(problem.model_dump_json(), status, every_header, MEDIA_TYPE)


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The `responses` entries of a route that can give these errors."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"description": _MEANINGS[status], "content": content} for status in statuses}


def _methods_at(request: Request) -> list[str]:
    """Starlette names only those of the first route with this path."""
    scope = {name: request.scope[name] for name in ("type", "path", "root_path", "headers")}
    return [
        method
        for method in HTTPMethod
        if any(route.matches({**scope, "method": method})[0] is Match.FULL for route in request.app.routes)
    ]


def _place_in(body: Any, location: tuple[str | int, ...]) -> tuple[str | int, ...]:
    """pydantic puts the name of the `action` in a field's path, where the request has no such step."""
    place: list[str | int] = []
    entered = True
    for step in location:
        if entered and isinstance(body, dict) and body.get("action") == step:
            entered = False
            continue
        place.append(step)
        has_step = step in body if isinstance(body, dict) else isinstance(body, list) and step in range(len(body))
        body, entered = body[step] if has_step else None, True
    return tuple(place)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return problem_response(request.scope, refusal.code, refusal.detail)

    @app.exception_handler(Exception)
    async def crashed(_: Request, error: Exception) -> Response:
        """Starlette would answer in plain text. `Observe` logs the fault, and answers with a problem."""
        raise error

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        found = [{**one, "loc": _place_in(error.body, one["loc"][1:]) or one["loc"]} for one in causes(error.errors())]
        language = language_of(request.scope)
        fields = (
            FieldError(field=field_path(one["loc"]), detail=translated(problem_with(one), language))
            for one in found[:MAX_FIELD_ERRORS]
        )
        return problem_response(request.scope, "invalid_request", describe(found), tuple(fields))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 405:
            detail = Phrase("This path takes no {method}.", method=request.method)
            allowed = {"Allow": ", ".join(_methods_at(request))}
            return problem_response(request.scope, "method_not_allowed", detail, (), allowed)
        detail = Phrase("There is nothing at this path. The routes are in /openapi.json.")
        return problem_response(request.scope, "not_found", detail)

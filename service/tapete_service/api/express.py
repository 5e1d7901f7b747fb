"""A short way to the busiest routes, for a request that has nothing wrong with it.

FastAPI's routing and dependencies cost more than a roll does. This calls the same endpoints with the same arguments.
Whatever is malformed or unusual goes on to FastAPI untouched, so there is one source of validation errors.
"""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, cast, get_args, get_type_hints
from urllib.parse import parse_qsl

from fastapi import FastAPI, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator
from starlette.routing import BaseRoute
from starlette.types import Message, Receive, Scope, Send

from tapete_engine.base.refusal import Refusal
from tapete_service.api.bodies import declared_length, parse_request
from tapete_service.api.callers import MAX_KEY_LENGTH, TableWriter, Writer
from tapete_service.api.preferences import Form, ReplyForm, prefers_minimal
from tapete_service.api.problems import problem_response
from tapete_service.store.access import Credentials
from tapete_service.store.tables import TABLE_ID
from tapete_service.text import Language, Markup, Style
from tapete_service.text.languages import preferred_language
from tapete_service.workload import LARGE_BODY_BYTES

_AT_TABLE = re.compile(f"/v1/tables/({TABLE_ID.pattern})(/[a-z-]+)")
_BEARER = re.compile(rb"Bearer ([\w-]+)")
_PLAIN_ID = re.compile(r"[\w-]{1,64}")
_LONGEST_REMEMBERED = 200


class _Stop:
    """A route whose endpoint takes just a body, and either a form or a writer."""

    def __init__(self, route: APIRoute, body: Any) -> None:
        self.route = route
        self._body = body

    @cached_property
    def reader(self) -> SchemaValidator:
        adapter = TypeAdapter(self._body)
        # Or a model that defers its build would leave a stand-in here, which builds again on each call.
        adapter.rebuild()
        return cast(SchemaValidator, adapter.validator)


class _Call(NamedTuple):
    stop: _Stop
    form: ReplyForm
    credentials: Credentials | None = None
    key: str | None = None


class Express:
    def __init__(self, app: FastAPI, routes: Iterable[BaseRoute]) -> None:
        self._app = app
        self._max_body_bytes: int = min(app.state.settings.max_body_bytes, LARGE_BODY_BYTES)
        self._stateless: dict[str, _Stop] = {}
        self._at_table: dict[str, _Stop] = {}
        for route in routes:
            if isinstance(route, APIRoute) and route.methods == {"POST"} and not route.dependencies:
                *body, last, _ = get_type_hints(route.endpoint, include_extras=True).values()
                if len(body) == 1 and last in (Form, Writer):
                    stops = self._at_table if last == Writer else self._stateless
                    stops[route.path.removeprefix("/v1/tables/{table}")] = _Stop(route, body[0])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not (call := self._call(scope)):
            return await self._app(scope, receive, send)
        first = await receive()
        if (request := _request(call.stop, first)) is None:
            return await self._app(scope, _starting_with(first, receive), send)
        response = await self._answer(call, request, scope)
        await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
        return await send({"type": "http.response.body", "body": response.body})

    def _call(self, scope: Scope) -> _Call | None:
        """What the path, query and headers ask for, if they are all plain."""
        stop, at_table = self._stateless.get(scope["path"]), None
        if stop is None and (at_table := _AT_TABLE.fullmatch(scope["path"])):
            stop = self._at_table.get(at_table[2])
        if stop is None or len(headers := dict(scope["headers"])) != len(scope["headers"]):
            return None
        length = declared_length(headers.get(b"content-length", b"").decode("latin-1"))
        query, languages = scope["query_string"], headers.get(b"accept-language", b"")
        prefer = headers.get(b"prefer", b"")
        if not 0 < length <= self._max_body_bytes or len(query) + len(languages) + len(prefer) > _LONGEST_REMEMBERED:
            return None
        if not (options := _options(query, languages, prefer)):
            return None
        form, as_seat = options
        if not at_table:
            return _Call(stop, form)
        bearer, key = _BEARER.fullmatch(headers.get(b"authorization", b"")), headers.get(b"idempotency-key")
        if not bearer or (key is not None and not 0 < len(key) <= MAX_KEY_LENGTH):
            return None
        credentials = Credentials(at_table[1], bearer[1].decode(), as_seat)
        return _Call(stop, form, credentials, key.decode("latin-1") if key else None)

    async def _answer(self, call: _Call, request: Any, scope: Scope) -> Response:
        stop, form, credentials, key = call
        last: ReplyForm | TableWriter = form
        # As FastAPI would have, for the log and the metrics.
        scope["route"] = stop.route
        try:
            if credentials:
                scope["path_params"] = {"table": credentials.table}
                # The request is valid, so its transaction can be the first to look at the token.
                last = TableWriter(self._app.state.tables, credentials, form, key)
            response: Response = await stop.route.endpoint(request, last)
        except Refusal as refusal:
            return problem_response(scope, refusal.code, refusal.detail)
        return response


def _request(stop: _Stop, first: Message) -> Any:
    """None unless the whole body came at once, and is valid."""
    if first["type"] != "http.request" or first.get("more_body"):
        return None
    try:
        return stop.reader.validate_python(parse_request(first["body"]))
    except (Refusal, ValidationError):
        return None


@lru_cache(maxsize=1024)
def _options(query: bytes, accept_language: bytes, prefer: bytes) -> tuple[ReplyForm, str | None] | None:
    """The form of the reply, and `as_seat`."""
    given: dict[str, Any] = dict(parse_qsl(query.decode("latin-1"), keep_blank_values=True))
    language = given.get("lang", preferred_language(accept_language.decode("latin-1")))
    markup, as_seat = given.get("markup", "plain"), given.get("as_seat")
    sound = language in get_args(Language) and markup in get_args(Markup) and "brief" not in given
    form = ReplyForm(Style(language, markup), prefers_minimal(prefer.decode("latin-1")))
    return (form, as_seat) if sound and (as_seat is None or _PLAIN_ID.fullmatch(as_seat)) else None


def _starting_with(first: Message, receive: Receive) -> Receive:
    unread = [first]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again

"""Gives each request an id, a log line and its place in the metrics."""

import logging
import random
import re
import time
from collections.abc import Awaitable
from functools import cache
from http import HTTPMethod

from prometheus_client import Counter, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tapete_engine.base.phrase import Phrase
from tapete_service.api.clients import client_of
from tapete_service.api.problems import problem_response
from tapete_service.feed.relay import SERVER_SEND
from tapete_service.store.tables import TABLE_ID
from tapete_service.telemetry.logs import BusyLog, request_id
from tapete_service.telemetry.metrics import REQUEST_SECONDS, REQUESTS
from tapete_service.workload import client

_log = logging.getLogger(__name__)
_requests = BusyLog(_log)

PROBES = ("/healthz", "/readyz", "/metrics")
_METHODS = frozenset(HTTPMethod.__members__)
_FIT_ID = re.compile(rb"[A-Za-z0-9._:-]{1,64}")


class Observe:
    """Plain ASGI: Starlette's `BaseHTTPMiddleware` would cost more than most requests do."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        # Event frames have nothing to be observed, so the feed may pass this layer by.
        scope[SERVER_SEND] = send
        identifier = _identifier(scope)
        request_id.set(identifier.decode())
        client.set(client_of(scope["client"][0]) if scope.get("client") else "")
        began, status, close_code = time.perf_counter(), None, None

        def send_observed(message: Message) -> Awaitable[None]:
            nonlocal status, close_code
            if message["type"] in ("http.response.start", "websocket.accept"):
                status = message.get("status", 101)
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", identifier)]
            elif message["type"] == "websocket.close":
                close_code = message.get("code")
            return send(message)

        try:
            await self._app(scope, receive, send_observed)
        except Exception:
            if status is not None or scope["type"] != "http":
                raise
            _log.exception("The request failed")
            detail = Phrase("The server has a fault, logged as request {request}.", request=identifier.decode())
            await problem_response(scope, "internal_error", detail)(scope, receive, send_observed)
        finally:
            _record(scope, status, close_code, time.perf_counter() - began)


def _identifier(scope: Scope) -> bytes:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _FIT_ID.fullmatch(value):
            return bytes(value)
    return b"%016x" % random.getrandbits(64)


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(method, route, status), REQUEST_SECONDS.labels(route)


def _record(scope: Scope, status: int | None, close_code: int | None, seconds: float) -> None:
    """Of the URL, only the route's template and a well-formed table id are kept: the rest might be a token."""
    route, method = getattr(scope.get("route"), "path", "other"), scope.get("method", "GET")
    if scope["type"] == "http" and status is not None:
        requests, durations = _series(method if method in _METHODS else "other", route, status)
        requests.inc()
        durations.observe(seconds)
    level = logging.DEBUG if route in PROBES and status == 200 else logging.INFO
    if _log.isEnabledFor(level):
        table = scope.get("path_params", {}).get("table", "")
        fields = {
            "method": method,
            "route": route,
            "table": table if TABLE_ID.fullmatch(table) else None,
            "status": status,
            "close_code": close_code,
            "ms": round(seconds * 1000, 1),
            "client": scope["client"][0] if scope.get("client") else None,
        }
        _requests.add(level, "request" if scope["type"] == "http" else "socket", fields)

"""Limits how fast one client may send requests and open tables. A server counts by itself, with all its workers."""

import math
import time

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from tapete_engine.base.phrase import Phrase
from tapete_service.api.buckets import Bucket, Buckets
from tapete_service.api.clients import client_of
from tapete_service.api.observe import PROBES
from tapete_service.api.problems import problem_response
from tapete_service.feed.closing import close_socket
from tapete_service.feed.frames import Close
from tapete_service.settings import Settings
from tapete_service.store.recent import Recent

_CLIENTS = 100_000
_OPENING_PATHS = ("/v1/tables", "/v1/restore")


class Allowance:
    """A token bucket for each client: a whole period's worth may come at once, and it refills evenly."""

    def __init__(self, count: int, period_seconds: float, buckets: Buckets | None = None) -> None:
        self._count = count
        self._per_second = count / period_seconds
        self._buckets: Buckets = Recent[Bucket](_CLIENTS) if buckets is None else buckets
        # Allowances of different periods may share their buckets' store.
        self._prefix = f"{period_seconds} "

    def take(self, client: str, now: float) -> float:
        """0 if the client may go ahead, and otherwise the seconds until it may."""
        key = self._prefix + client
        left, then = self._buckets.get(key) or (self._count, now)
        left = min(self._count, left + (now - then) * self._per_second)
        if left < 1:
            return (1 - left) / self._per_second
        self._buckets.put(key, (left - 1, now))
        return 0


class Throttle:
    def __init__(self, app: ASGIApp, settings: Settings, buckets: Buckets | None = None) -> None:
        self._app = app
        self._settings = settings
        self._requests = Allowance(settings.rate_limit, 60, buckets)
        self._tables = Allowance(settings.table_rate_limit, 3_600, buckets) if settings.table_rate_limit else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] in PROBES or not (excess := self._excess(scope)):
            return await self._app(scope, receive, send)
        limit, wait = excess
        detail = Phrase("One address may have {limit}. Try again in {wait} s.", limit=limit, wait=wait)
        if scope["type"] == "http":
            response = problem_response(scope, "rate_limited", detail, (), {"Retry-After": str(wait)})
            return await response(scope, receive, send)
        # A browser cannot read the status of a refused handshake, but it can read a close code.
        socket = WebSocket(scope, receive, send)
        await socket.accept()
        return await close_socket(socket, Close.TOO_MANY, detail)

    def _excess(self, scope: Scope) -> tuple[str, int] | None:
        """The limit that this request is past, and the seconds to wait."""
        client, now = client_of(scope["client"][0] if scope.get("client") else ""), time.monotonic()
        if wait := self._requests.take(client, now):
            return Phrase("{rate_limit} requests a minute", rate_limit=self._settings.rate_limit), math.ceil(wait)
        opens_table = scope.get("method") == "POST" and scope["path"] in _OPENING_PATHS
        if opens_table and self._tables and (wait := self._tables.take(client, now)):
            return Phrase(
                "{table_rate_limit} new tables an hour", table_rate_limit=self._settings.table_rate_limit
            ), math.ceil(wait)
        return None

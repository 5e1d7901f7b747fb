"""Keeps any spelling of a path from reaching another resource than the one that it names."""

from urllib.parse import quote, unquote_to_bytes

from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute
from starlette.routing import Match, Router
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from tapete_engine.base.phrase import Phrase
from tapete_engine.referee.commands.ids import DOT_SEGMENTS
from tapete_service.api.problems import problem_response

_READING = ("GET", "HEAD")


class WholeSegments:
    """Routes match the decoded path, where `bob%2Fplan` would be Bob's plan, and all broken UTF-8 one same id."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if b"%" not in (raw := scope.get("raw_path", b"")) or _decodes_faithfully(raw, scope["path"]):
            return await self._app(scope, receive, send)
        detail = Phrase("There is nothing at this path: an id is UTF-8, and has no slash.")
        refusal = problem_response(scope, "not_found", detail) if scope["type"] == "http" else WebSocketClose()
        return await refusal(scope, receive, send)


def _decodes_faithfully(raw: bytes, path: str) -> bool:
    return raw.count(b"/") == path.count("/") and unquote_to_bytes(raw) == path.encode(errors="replace")


class FinalSlash:
    """What a router does when no route matches: it redirects a path that has only a final slash too many."""

    def __init__(self, router: Router) -> None:
        self._router = router

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (meant := self._route_meant(scope)) is None:
            return await self._router.not_found(scope, receive, send)
        if scope["method"] not in _READING and self._could_have_lost_an_id(meant, scope["method"]):
            detail = Phrase("The final slash may be all that is left of an id that was empty, `.` or `..`.")
            return await problem_response(scope, "not_found", detail)(scope, receive, send)
        # Relative, so that it keeps the scheme, host and sub-path that a proxy took off.
        last, query = quote(scope["path"].split("/")[-2], safe=""), scope["query_string"].decode("latin-1")
        return await RedirectResponse(f"../{last}?{query}" if query else f"../{last}")(scope, receive, send)

    def _route_meant(self, scope: Scope) -> APIRoute | None:
        *segments, last = scope["path"].split("/")[1:] or [""]
        # A client would resolve dots, and perhaps doubled slashes, as it followed the redirect.
        if scope["type"] != "http" or last or not all(segments) or not DOT_SEGMENTS.isdisjoint(segments):
            return None
        shorter = {**scope, "path": scope["path"].removesuffix("/")}
        return next((route for route in self._routes() if route.matches(shorter)[0] is Match.FULL), None)

    def _could_have_lost_an_id(self, meant: APIRoute, method: str) -> bool:
        """A client sends `DELETE table/characters/..` as `DELETE table/`, which must not delete the table."""
        ending_in_ids = (one.path for one in self._routes() if method in (one.methods or ()) and one.path[-1] == "}")
        return any(meant.path == path.rsplit("/", lost)[0] for path in ending_in_ids for lost in (1, 2))

    def _routes(self) -> list[APIRoute]:
        return [route for route in self._router.routes if isinstance(route, APIRoute)]

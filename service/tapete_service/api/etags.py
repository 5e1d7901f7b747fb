"""Lets a client that polls a table learn cheaply that it has not changed."""

import hashlib
from functools import cache
from importlib.metadata import version

from fastapi import Response

from tapete_service.api.envelope import json_response
from tapete_service.api.large_json import json_in_parts
from tapete_service.store.visit import Visit

# A browser may keep it, but must ask each time, and for one token alone.
_CACHING = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}


@cache
def _release() -> str:
    return version("tapete")


def table_unless_known(visit: Visit, if_none_match: str | None) -> Response:
    """The tag is of what the view is made from, so a 304 needs no view. A new release may derive other values."""
    digest = hashlib.sha256(f"{_release()} {visit.seat.id} {visit.head.seq} {visit.head.at}".encode()).hexdigest()
    tag = f'"{digest[:24]}"'
    known = {one.strip().removeprefix("W/") for one in (if_none_match or "").split(",")}
    response = Response(status_code=304) if known & {tag, "*"} else json_response(json_in_parts(visit.table()))
    response.headers.update({"ETag": tag, **_CACHING})
    return response

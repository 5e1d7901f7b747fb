"""The log in words, for a front end to show as it grows."""

from typing import Annotated

from fastapi import Query, Response

from tapete_service.api.routers import table_router
from tapete_service.api.routes.point_of_view import PointOfView
from tapete_service.api.style import FullStyle, TextStyle
from tapete_service.feed.digest import Digest, digest_of
from tapete_service.feed.entries import LogPage, page_of_entries

router = table_router("Text")

Seq = Annotated[int, Query(ge=0, le=2**62, description="The last `seq` that the client has.")]
Until = Annotated[int | None, Query(ge=0, le=2**62, description="The last `seq` to tell of.")]


@router.get("/text/log", response_model=LogPage)
async def get_log_text(
    point_of_view: PointOfView,
    style: TextStyle,
    after: Seq = 0,
    until: Until = None,
) -> Response:
    """The log in words, one entry for each action."""
    return await point_of_view.answer_from_log(lambda visit: page_of_entries(visit, after, until, style))


@router.get("/text/brief", response_model=Digest)
async def get_brief_text(point_of_view: PointOfView, style: FullStyle, after: Seq = 0, until: Until = None) -> Response:
    """A stretch of the log in brief: a line for each turn, or for each target of a mob."""
    return await point_of_view.answer_from_log(lambda visit: digest_of(visit, after, until, style))

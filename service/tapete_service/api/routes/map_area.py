"""A template tried on the map."""

from fastapi import Request, Response

from tapete_engine.referee.area_preview import AreaPreview, AreaQuestion
from tapete_service.api.callers import Caller, answer_from_table
from tapete_service.api.routers import table_router

router = table_router("Odds")


@router.post("/map/area", response_model=AreaPreview)
async def preview_area(request: Request, asked: AreaQuestion, caller: Caller) -> Response:
    """The squares that a template would cover, and whom it would catch. In or out of turn; nothing is logged."""
    return await answer_from_table(request, caller, lambda visit: visit.area(asked))

"""A template or a move tried on the map."""

from fastapi import Request, Response

from tapete_engine.referee.area_preview import AreaPreview, AreaQuestion
from tapete_engine.referee.move_preview import PathPreview, PathQuestion, RunningReach
from tapete_service.api.callers import Caller, answer_from_table
from tapete_service.api.routers import table_router
from tapete_service.api.routes.ids import CharacterId

router = table_router("Odds")


@router.post("/map/area", response_model=AreaPreview)
async def preview_area(request: Request, asked: AreaQuestion, caller: Caller) -> Response:
    """The squares that a template would cover, and whom it would catch. In or out of turn; nothing is logged."""
    return await answer_from_table(request, caller, lambda visit: visit.area(asked))


@router.post("/map/path", response_model=PathPreview)
async def preview_path(request: Request, asked: PathQuestion, caller: Caller) -> Response:
    """The way that a move would take, its cost, and the chance that a run gets there. Nothing is logged."""
    return await answer_from_table(request, caller, lambda visit: visit.path(asked))


@router.get("/map/running/{character}", response_model=RunningReach)
async def get_running_reach(request: Request, character: CharacterId, caller: Caller) -> Response:
    """The squares that one of the seat's characters could get to only by running now."""
    return await answer_from_table(request, caller, lambda visit: visit.running_reach(character))

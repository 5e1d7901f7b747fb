"""What the server says of itself: its health, and the rules that it knows."""

from functools import cache
from typing import Literal

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from tapete_engine.base.frozen import Frozen
from tapete_engine.referee.reference import RulesetReference, rulesets
from tapete_service.api.envelope import json_response
from tapete_service.api.problems import problems
from tapete_service.api.routers import open_router
from tapete_service.telemetry.metrics import registry

router = open_router("Server", prefix="")


class Health(Frozen):
    """The server is well."""

    status: Literal["ok"] = "ok"
    """Anything else is answered with a problem."""


class Rulesets(Frozen):
    """The games that the server plays."""

    rulesets: tuple[RulesetReference, ...]
    """One for each `system`."""


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def check_health() -> Health:
    """The process is up."""
    return Health()


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz", responses=problems(503))
async def check_readiness(request: Request) -> Health:
    """The database answers and takes writes, so tables can be served."""
    await request.app.state.database.require_writable()
    return Health()


async def get_metrics() -> Response:
    return Response(generate_latest(registry()), media_type=CONTENT_TYPE_LATEST)


@cache
def _rulesets_json() -> str:
    return Rulesets(rulesets=rulesets()).model_dump_json()


@router.get("/v1/rulesets", response_model=Rulesets)
async def list_rulesets() -> Response:
    """Each game's settings, standing orders, traits, Edges or tags, conditions and tables."""
    return json_response(_rulesets_json())

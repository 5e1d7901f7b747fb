"""Puts the service together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from importlib.metadata import version
from typing import get_args

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from tapete_service.api.buckets import Buckets
from tapete_service.api.express import Express
from tapete_service.api.observe import Observe
from tapete_service.api.paths import FinalSlash, WholeSegments
from tapete_service.api.problems import STATUS_OF, handle_errors
from tapete_service.api.routes import (
    documents,
    feed,
    imports,
    log_text,
    map_area,
    odds,
    page,
    pictures,
    pieces,
    play,
    running,
    seats,
    server,
    submitted,
    tables,
    verbs,
    webhooks,
    words,
)
from tapete_service.api.throttle import Throttle
from tapete_service.chores import sweep_replies, sweep_unfinished_tables
from tapete_service.deadlines import watch_deadlines
from tapete_service.feed.frames import Close
from tapete_service.feed.hub import Hub
from tapete_service.origins import wildcard_pattern
from tapete_service.settings import Settings
from tapete_service.store.database import Database
from tapete_service.store.tables import Tables
from tapete_service.telemetry.metrics import count_from_zero
from tapete_service.webhooks.progress import FailureReason
from tapete_service.webhooks.registry import Webhooks

_ROUTERS = (
    verbs.router,
    tables.creating,
    tables.router,
    seats.router,
    pieces.router,
    play.router,
    running.router,
    log_text.router,
    words.router,
    pictures.router,
    pictures.linked,
    map_area.router,
    odds.router,
    odds.at_table,
    imports.router,
    imports.at_table,
    submitted.router,
    webhooks.router,
    webhooks.for_browsers,
    server.router,
    feed.router,
    page.router,
    documents.router,
)
_BUSIEST = (verbs.router, play.router)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    shared = app.state
    count_from_zero(STATUS_OF, Close, get_args(FailureReason))
    shared.tables = Tables(shared.database, shared.settings.cached_tables)
    shared.hub = Hub(shared.tables)
    shared.webhooks = Webhooks(shared.settings, shared.database, shared.tables)
    loops = (
        shared.hub.follow(),
        shared.hub.poll(shared.settings.poll_seconds),
        shared.database.backend.listen(shared.hub.nudge),
        watch_deadlines(shared.tables, shared.settings.poll_seconds),
        shared.webhooks.deliver(),
        sweep_replies(shared.database, timedelta(days=shared.settings.idempotency_days)),
        sweep_unfinished_tables(shared.database),
    )
    chores = [asyncio.create_task(loop) for loop in loops]
    yield
    for chore in chores:
        chore.cancel()
    await asyncio.gather(*chores, return_exceptions=True)


def create_app(settings: Settings, database: Database | None) -> FastAPI:
    """`database` is already migrated. Without one, the app serves only to generate its documents."""
    # The stock documentation pages load their scripts from other hosts, so they are off.
    app = FastAPI(title="Tapete", version=version("tapete"), lifespan=_lifespan, openapi_url=None)
    app.router.redirect_slashes, app.router.default = False, FinalSlash(app.router)
    app.state.settings = settings
    app.state.database = database
    handle_errors(app)
    # Each router has its own prefix and tags, and `include_router` would build every route a second time.
    app.router.routes += [route for router in _ROUTERS for route in router.routes]
    if settings.metrics_port is None:
        app.add_api_route("/metrics", server.get_metrics, methods=["GET", "HEAD"], include_in_schema=False)
    return app


def as_served(app: FastAPI, buckets: Buckets | None = None) -> ASGIApp:
    """With its layers, from the innermost out. CORS is outermost, so a browser can read even a refusal or a crash."""
    settings: Settings = app.state.settings
    served: ASGIApp = Express(app, (route for router in _BUSIEST for route in router.routes))
    served = WholeSegments(served)
    if settings.rate_limit:
        served = Throttle(served, settings, buckets)
    served = Observe(served)
    if settings.cors_origins:
        served = CORSMiddleware(
            served,
            allow_origins=settings.cors_origins,
            allow_origin_regex=wildcard_pattern(settings.cors_origins),
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["ETag", "Preference-Applied", "Retry-After", "X-Request-Id"],
        )
    return served

"""Tables: opening, reading, changing, exporting, restoring and deleting them."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Header, Query, Request, Response

from tapete_engine.base.access import Public, Tailored
from tapete_engine.base.frozen import Frozen
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.validation import validated
from tapete_engine.referee.commands.meta import unless_only_meta
from tapete_engine.referee.commands.table import EditTable, OpenTable
from tapete_engine.referee.events import AnyEvent
from tapete_engine.referee.table_view import TableView
from tapete_service.api.bodies import parse_json, read_body
from tapete_service.api.callers import Caller, Writer, answer_from_log, require_admin, tables_of
from tapete_service.api.envelope import Envelope
from tapete_service.api.etags import table_unless_known
from tapete_service.api.routers import open_router, table_router
from tapete_service.store.creation import WholeLog, whole_log
from tapete_service.store.exports import Export, replayed
from tapete_service.store.visit import Visit
from tapete_service.workload import WORKLOAD, clients_account

creating = open_router("Tables", 401, 413, 422, 503)
router = table_router("Tables")

MAX_PAGE = 1_000
_EXPORT_BODY = {"required": True, "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Export"}}}}


class TableToken(Frozen):
    """What the GM needs to use a new table."""

    id: str
    """The table's id."""
    token: str
    """The GM's. It is shown only now: the server keeps just its digest."""


class EventPage(Guarded):
    """A stretch of the log, as one seat may see it."""

    events: Annotated[tuple[AnyEvent, ...], Tailored()]
    """Oldest first. Empty only at the end of the log."""
    next_after: Annotated[int, Public()]
    """The `after` of the next page."""


def _restorable(body: bytes) -> WholeLog:
    return whole_log(replayed(validated(Export, parse_json(body))))


@creating.post("/tables", status_code=201, dependencies=[Depends(require_admin)])
async def open_table(request: Request, command: OpenTable) -> TableToken:
    """Open a table, and become its GM."""
    return TableToken(**(await tables_of(request).open(command))._asdict())


@creating.post(
    "/restore", status_code=201, dependencies=[Depends(require_admin)], openapi_extra={"requestBody": _EXPORT_BODY}
)
async def restore_table(request: Request) -> TableToken:
    """Make a new table from an export. Its other seats need new tokens."""
    body = await read_body(request, request.app.state.settings.max_restore_bytes)
    log = await WORKLOAD.on_file(clients_account("restore"), partial(_restorable, body), len(body))
    return TableToken(**(await tables_of(request).create(log))._asdict())


@router.get("", response_model=TableView, responses={304: {"description": "It is as it was for that `ETag`."}})
async def get_table(
    request: Request,
    caller: Caller,
    known: Annotated[str | None, Header(alias="If-None-Match", description="The `ETag` of an earlier reply.")] = None,
) -> Response:
    """The table as this seat may see it, with an `ETag`."""
    return await tables_of(request).visit(caller, lambda visit: table_unless_known(visit, known))


@router.patch("", response_model=Envelope)
async def edit_table(command: EditTable, writer: Writer) -> Response:
    """Change the name, rules, settings or `meta`. Past results stand."""
    return await writer.run(unless_only_meta(command, command.model_dump(exclude_unset=True), "table"))


@router.delete("", status_code=204, response_description="The table is gone.")
async def delete_table(request: Request, caller: Caller) -> None:
    """Delete the table and its whole log, for good."""
    await tables_of(request).delete(caller)
    request.app.state.hub.nudge()


@router.get("/events", response_model=EventPage)
async def list_events(
    request: Request,
    caller: Caller,
    after: Annotated[int, Query(ge=0, le=2**62, description="The last `seq` that the client has.")] = 0,
    limit: Annotated[int, Query(ge=1, description=f"A page has at most {MAX_PAGE} events, whatever this says.")] = 500,
) -> Response:
    """The log, as this seat may see it."""

    def page(visit: Visit) -> EventPage:
        events, next_after = visit.page(after, min(limit, MAX_PAGE))
        return EventPage.unchecked(events=tuple(events), next_after=next_after)

    return await answer_from_log(request, caller, page)


@router.get("/export", response_model=Export)
async def export_table(request: Request, caller: Caller) -> Response:
    """The whole table as one file, for the GM to keep or to restore elsewhere."""
    most = request.app.state.settings.max_restore_bytes
    return Response(
        await tables_of(request).visit_log(caller, lambda visit: visit.export(most)), media_type="application/json"
    )

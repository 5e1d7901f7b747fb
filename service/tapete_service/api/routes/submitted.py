"""A player's own sheet, for the GM to accept."""

from typing import Annotated

from fastapi import Path, Query, Request, Response

from tapete_engine.base.frozen import Id
from tapete_engine.referee.commands.submitted import AcceptSheet, DeclineSheet, Declining, SubmitSheet, WithdrawSheet
from tapete_service.api.callers import Writer
from tapete_service.api.envelope import Envelope
from tapete_service.api.routers import table_router
from tapete_service.api.sent_files import FILE, only_noted_in, read_sent_file, warnings_of

router = table_router("Import")

SubmittedId = Annotated[Id, Path(description="Its id in the table's `submitted_sheets`.")]
Own = Annotated[Id | None, Query(description="The id of the sender's own character that it is to update.")]


@router.post("/submitted-sheets", response_model=Envelope, status_code=201, openapi_extra=FILE)
async def submit_sheet(request: Request, writer: Writer, character: Own = None) -> Response:
    """Send the GM a file with one character, to be the sender's. Nobody else sees it until it is accepted."""
    reading = await read_sent_file(request, player=not character)
    imported, style = reading.imported, writer.form.style
    warnings, only_noted = warnings_of(imported, style), only_noted_in(reading, style)[0]
    command = SubmitSheet(sheets=imported.sheets, character=character, warnings=warnings, only_noted=only_noted)
    return await writer.adding(len(imported.sheets)).run(command, 201)


@router.post("/submitted-sheets/{submitted}/accept", response_model=Envelope)
async def accept_sheet(submitted: SubmittedId, writer: Writer) -> Response:
    """Add it as a player's character in its sender's seat, or update the character that it is for. For the GM."""
    return await writer.run(AcceptSheet(submitted=submitted))


@router.post("/submitted-sheets/{submitted}/decline", response_model=Envelope)
async def decline_sheet(submitted: SubmittedId, writer: Writer, declining: Declining | None = None) -> Response:
    """Turn it down, with a reason or none. For the GM."""
    return await writer.run(DeclineSheet(submitted=submitted, reason=declining.reason if declining else ""))


@router.delete("/submitted-sheets/{submitted}", response_model=Envelope)
async def withdraw_sheet(submitted: SubmittedId, writer: Writer) -> Response:
    """Take back a sheet that is still waiting."""
    return await writer.run(WithdrawSheet(submitted=submitted))

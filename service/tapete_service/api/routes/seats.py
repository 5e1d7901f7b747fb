"""A table's seats, and their tokens."""

import json

from fastapi import Response

from tapete_engine.base.frozen import Frozen
from tapete_engine.referee.commands.meta import unless_only_meta
from tapete_engine.referee.commands.seats import AddSeat, EditSeat, ReissueToken, RevokeSeat, SeatChanges
from tapete_engine.referee.reply import Outcome
from tapete_engine.table.events.table import SeatSet
from tapete_service.api.callers import Writer
from tapete_service.api.envelope import Envelope, json_response
from tapete_service.api.routers import table_router
from tapete_service.api.routes.ids import SeatId
from tapete_service.store.tokens import derived_token, new_token

router = table_router("Seats")


class SeatToken(Frozen):
    """What a seat's holder needs to use it."""

    id: str
    """The seat's id."""
    token: str
    """Shown only now: the server keeps just its digest."""


async def _issue_token(command: AddSeat | ReissueToken, writer: Writer) -> Response:
    """What is stored for an idempotent repeat is the salt, which is useless without the caller's own token."""
    issuer, salt = writer.credentials.token, new_token()

    def render(outcome: Outcome) -> str:
        seat = next(event.seat for event in outcome.reply.events if isinstance(event, SeatSet))
        return json.dumps({"id": seat, "salt": salt})

    stored = json.loads(await writer.execute(command, render, derived_token(issuer, salt)))
    return json_response(SeatToken(id=stored["id"], token=derived_token(issuer, stored["salt"])).model_dump_json(), 201)


@router.post("/seats", response_model=SeatToken, status_code=201)
async def add_seat(command: AddSeat, writer: Writer) -> Response:
    """Seat a player, a spectator, a bot or another GM."""
    return await _issue_token(command, writer)


@router.patch("/seats/{seat}", response_model=Envelope)
async def edit_seat(seat: SeatId, changes: SeatChanges, writer: Writer) -> Response:
    """Rename a seat, or change which characters it runs. A player may change their own seat's `meta`."""
    given = changes.model_dump(exclude_unset=True)
    return await writer.run(unless_only_meta(EditSeat(seat=seat, **given), given, "seat", seat))


@router.post("/seats/{seat}/token", response_model=SeatToken, status_code=201)
async def reissue_token(seat: SeatId, writer: Writer) -> Response:
    """Give a seat a new token. The old one stops working, and its sockets close."""
    return await _issue_token(ReissueToken(seat=seat), writer)


@router.delete("/seats/{seat}", response_model=Envelope)
async def revoke_seat(seat: SeatId, writer: Writer) -> Response:
    """Remove a seat. Its token stops working, and its sockets close."""
    return await writer.run(RevokeSeat(seat=seat))

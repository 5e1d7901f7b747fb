"""The reply to every command, as JSON."""

from typing import Annotated

from fastapi import Response
from pydantic_core import to_json

from tapete_engine.base.access import Tailored
from tapete_engine.referee.reply import Outcome, Reply
from tapete_service.text import Style, narrate
from tapete_service.text.cautions import cautions


class Envelope(Reply):
    """What a command did, as the caller may see it."""

    text: Annotated[str, Tailored()]
    """The result in words."""


def envelope_json(outcome: Outcome, style: Style, **more: object) -> str:
    """`more` has the fields that a route's own envelope adds."""
    reply, reader = outcome
    text = narrate(reply.events, reader, style) + cautions(reply, reader, style) if reply.events else ""
    fields = {**vars(reply), "text": text, **more}
    # Each value knows its own type. Through `Envelope`, pydantic would try the members of every union in turn.
    return to_json(fields).decode()


def json_response(body: str, status: int = 200) -> Response:
    """The body is already serialized, so FastAPI does not validate it a second time."""
    return Response(body, status, media_type="application/json")

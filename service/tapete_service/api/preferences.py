"""The `Prefer` header (RFC 7240), with which a client asks for a smaller reply to a command."""

import re
from typing import Annotated, NamedTuple

from fastapi import Depends, Header, Request, Response

from tapete_service.api.envelope import json_response
from tapete_service.api.style import TextStyle
from tapete_service.text import Style

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"?')
_APPLIED = (b"preference-applied", b"return=minimal")
_DESCRIPTION = (
    "With `return=minimal`, the reply's `events` and `text` are empty. At a table, so are its `characters`, "
    "`vehicles`, `chase` and `encounter`, which the feed brings. Other preferences are ignored."
)


def prefers_minimal(header: str) -> bool:
    """Of several `return` preferences, the first counts."""
    unquoted = _QUOTED.sub(lambda quoted: quoted[1] if quoted[1].isalnum() else "", header.lower())
    preferences = (one.partition(";")[0].partition("=") for one in unquoted.split(","))
    return next((value.strip() for name, _, value in preferences if name.strip() == "return"), None) == "minimal"


class ReplyForm(NamedTuple):
    style: Style
    minimal: bool = False

    def response(self, body: str, status: int = 200) -> Response:
        response = json_response(body, status)
        if self.minimal:
            response.raw_headers.append(_APPLIED)
        return response


async def _form(
    request: Request,
    style: TextStyle,
    _: Annotated[str | None, Header(alias="Prefer", description=_DESCRIPTION)] = None,
) -> ReplyForm:
    # The parameter would have only the first of several such headers.
    return ReplyForm(style, prefers_minimal(",".join(request.headers.getlist("prefer"))))


Form = Annotated[ReplyForm, Depends(_form)]

"""The frames of the feed that are not events, and the codes that it closes with."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field
from pydantic_core import to_json
from starlette.types import Message

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.referee.agenda import Agenda
from tapete_engine.referee.patches import Operation
from tapete_engine.referee.table_view import TableView
from tapete_service.feed.entries import LogEntry
from tapete_service.feed.fanout import text_frame
from tapete_service.text import Language, Markup
from tapete_service.text.open_decisions import DecisionsInWords

MAX_FRAME_BYTES = 4_096


class WordsWanted(Frozen):
    """How the feed's words are written."""

    lang: Language | None = None
    """By default, as the socket's Accept-Language says."""
    markup: Markup = "plain"
    """The markup of each text."""
    brief: bool = False
    """Sum each entry up in a line, with the dice folded away."""


class Hello(Frozen):
    """The client's first frame, and its only one."""

    token: Annotated[str, Field(max_length=200)]
    """A seat's token. It goes here, and not in the URL, to stay out of logs."""
    after: Annotated[int, Field(ge=0, le=2**62)] | None = 0
    """The `seq` of the last event that the client has; 0 for the whole log, and null for none of it."""
    after_at: AwareDatetime | None = None
    """The `at` of that event. With it, the socket closes with 4409 if the log has lost the event, as in a failover."""
    as_seat: Id | None = None
    """For the GM or a bot, the seat whose view to get."""
    events: bool = True
    """With false, no event is sent, which suits a client that only shows the state."""
    state: bool = False
    """Also send the table in a `state` frame, and from then on its changes in `patch` frames."""
    agenda: bool = False
    """Also send the seat's `agenda`, and again whenever it changes."""
    words: WordsWanted | None = None
    """Also send the events in `words`."""
    synced: bool = False
    """End each group of frames with `synced`."""


class State(Frozen):
    """The table as the seat sees it. It comes once, before `caught_up`."""

    type: Literal["state"] = "state"
    as_of: int
    """The `seq` of the table's last event."""
    table: TableView
    """What `GET /v1/tables/{table}` gives."""


class Patch(Frozen):
    """What has changed in the seat's view. None is sent for a command that changes nothing in it."""

    type: Literal["patch"] = "patch"
    as_of: int
    """The `seq` of the last event that it takes in. The table's own `seq` is not patched."""
    ops: tuple[Operation, ...]
    """A JSON Patch (RFC 6902), to apply in order."""


class AgendaFrame(Frozen):
    """The seat's whole agenda. It comes before `caught_up`, and whenever it changes."""

    type: Literal["agenda"] = "agenda"
    as_of: int
    """The `seq` of the table's last event."""
    agenda: Agenda
    """What `GET /agenda` gives."""
    words: DecisionsInWords | None
    """What `GET /text/decisions` gives; null unless the socket asked for words."""


class Words(Frozen):
    """The events since the last such frame, in words."""

    type: Literal["words"] = "words"
    as_of: int
    """The `seq` up to which the log has now been told."""
    entries: tuple[LogEntry, ...]
    """As in `GET /text/log`. Never empty."""


class Synced(Frozen):
    """Ends a group of frames. One follows every command that the seat sent or could see anything of."""

    type: Literal["synced"] = "synced"
    as_of: int
    """The socket has all that it asked for up to this `seq`, which is also the `after` to resume from."""


class ErrorFrame(Frozen):
    """Answers a frame that the client sent after its first. The socket stays open."""

    type: Literal["error"] = "error"
    code: Literal["unexpected_frame"] = "unexpected_frame"
    """What was wrong."""
    detail: str
    """What to do instead, in words."""


class CaughtUp(Frozen):
    """The backlog has been sent, and what follows is live."""

    type: Literal["caught_up"] = "caught_up"
    next_after: int
    """The `after` to resume from."""


class Heartbeat(Frozen):
    """Sent when there has been nothing else to send for a while."""

    type: Literal["heartbeat"] = "heartbeat"
    next_after: int
    """The `after` to resume from."""


def frame_of(kind: type[Frozen], **fields: object) -> Message:
    """Each value is written by its own type. Through `kind`, pydantic would try the members of every union in turn."""
    defaults = {name: field.default for name, field in kind.model_fields.items() if not field.is_required()}
    return text_frame(to_json(defaults | fields).decode())


class Close(IntEnum):
    RESUME = 1013
    BAD_HELLO = 4400
    UNAUTHENTICATED = 4401
    FORBIDDEN = 4403
    NO_HELLO = 4408
    LOG_REPLACED = 4409
    TOO_MANY = 4429

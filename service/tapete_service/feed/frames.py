"""The frames of the feed that are not events, and the codes that it closes with."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from tapete_engine.base.frozen import Frozen, Id

MAX_FRAME_BYTES = 4_096


class Hello(Frozen):
    """The client's first frame, and its only one."""

    token: Annotated[str, Field(max_length=200)]
    """A seat's token. It goes here, and not in the URL, to stay out of logs."""
    after: Annotated[int, Field(ge=0, le=2**62)] = 0
    """The `seq` of the last event that the client has; 0 for the whole log."""
    after_at: AwareDatetime | None = None
    """The `at` of that event. With it, the socket closes with 4409 if the log has lost the event, as in a failover."""
    as_seat: Id | None = None
    """For the GM or a bot, the seat whose view to get."""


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


class Close(IntEnum):
    RESUME = 1013
    BAD_HELLO = 4400
    UNAUTHENTICATED = 4401
    FORBIDDEN = 4403
    NO_HELLO = 4408
    LOG_REPLACED = 4409
    TOO_MANY = 4429

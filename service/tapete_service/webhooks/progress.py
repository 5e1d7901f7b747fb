"""How far a webhook has got. It is stored with its cursor, so any replica can carry on."""

from datetime import datetime
from typing import Annotated, Literal

from tapete_engine.base.access import Tailored
from tapete_engine.base.frozen import EMPTY, Frozen
from tapete_engine.base.guarded import Guarded

FailureReason = Literal["status", "timeout", "unreachable", "certificate", "address_refused", "internal_error"]


class WebhookFailure(Guarded):
    """A post that was not accepted."""

    at: Annotated[datetime, Tailored()]
    """When it failed."""
    reason: Annotated[FailureReason, Tailored()]
    """`status` is an answer other than 2xx, and `address_refused` a name that leads where the server may not call."""
    status: Annotated[int | None, Tailored()] = None
    """The HTTP status of the answer, if there was one."""


class Message(Frozen):
    id: str
    body: str


class Watch(Frozen):
    """A turn or decision that the table is waiting for."""

    since: int
    """The `seq` of the event that began it, or else the one at which it was noticed."""
    noticed_at: datetime
    told: bool = False
    deadline: datetime | None = None
    remind_at: datetime | None = None

    def is_due(self, now: datetime) -> bool:
        return not self.told or (self.remind_at is not None and self.remind_at <= now)


class Progress(Frozen):
    outbox: tuple[Message, ...] = ()
    """Made from the log up to the cursor, and not yet accepted."""
    watches: dict[str, Watch] = EMPTY
    failures: int = 0
    """In a row."""
    last_failure: WebhookFailure | None = None
    delivered_at: datetime | None = None
    rested_at: float = 0
    """The Unix time at which the whole of its rate's burst is allowed again."""

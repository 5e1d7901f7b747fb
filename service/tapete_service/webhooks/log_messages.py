"""The next stretch of a log, as the messages of a webhook that is on `everything`."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

from pydantic_core import to_json

from tapete_engine.table.event import Event
from tapete_service.store.visit import Visit
from tapete_service.text import Style, narrate
from tapete_service.text.narration import by_action
from tapete_service.webhooks.formats import CHANNELS
from tapete_service.webhooks.progress import Message
from tapete_service.webhooks.targets import Target

_PAGE_EVENTS = 200
MAX_MESSAGE_EVENTS = 100
# Standard Webhooks advises keeping under 20 kB. An event that is larger goes alone.
MAX_MESSAGE_BYTES = 19_000


def signed_body(kind: str, at: datetime | None, table: str, events: Sequence[Event]) -> str:
    listed = ",".join(event.model_dump_json() for event in events)
    data = f'{{"table":"{table}","events":[{listed}]}}'
    return f'{{"type":"{kind}","timestamp":{to_json(at).decode()},"data":{data}}}'


def log_messages(webhook: str, table: str, target: Target, visit: Visit, after: int) -> tuple[list[Message], int]:
    """With the `seq` that they reach."""
    events, reached = visit.page(after, _PAGE_EVENTS)
    groups = list(_by_command(events)) if target.format == "events" else by_action(events)
    if reached < visit.seq and len(groups) > 1:
        # The page may have cut its last group short.
        reached = groups.pop()[0].seq - 1
    if target.format == "events":
        return [
            Message(id=_id_of(webhook, group[0]), body=signed_body("events", group[0].at, table, group))
            for group in groups
        ], reached
    channel = CHANNELS[target.format]
    style = Style(target.lang, channel.markup)
    told = (narrate(group, visit.naming(group), style) for group in groups)
    return [
        Message(id=f"{_id_of(webhook, events[0])}_{number}", body=channel.body(piece, None))
        for number, piece in enumerate(channel.pieces("\n\n".join(filter(None, told))))
    ], reached


def _by_command(events: Sequence[Event]) -> Iterator[tuple[Event, ...]]:
    """The cuts depend on the log alone, so an id stands for the same events even if the cursor is ever set back."""
    for _, written_together in groupby(events, lambda event: event.at):
        group: list[Event] = []
        used = 0
        for event in written_together:
            size = len(event.model_dump_json().encode())
            if group and (used + size > MAX_MESSAGE_BYTES or len(group) == MAX_MESSAGE_EVENTS):
                yield tuple(group)
                group, used = [], 0
            group.append(event)
            used += size
        yield tuple(group)


def _id_of(webhook: str, first: Event) -> str:
    """A failover can put another event at a `seq`, but not at the same time."""
    return f"msg_{webhook}_{first.seq}_{(first.at or datetime.now(UTC)):%Y%m%d%H%M%S%f}"

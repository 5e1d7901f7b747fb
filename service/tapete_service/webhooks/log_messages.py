"""The next stretch of a log, as the messages of a webhook that is on `everything`."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

from pydantic_core import to_json

from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import DecisionOpened
from tapete_engine.table.events.turns import TurnStarted
from tapete_service.store.visit import Visit
from tapete_service.text import Style, narrate
from tapete_service.text.narration import by_action, summed_up
from tapete_service.text.words import Words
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
    if target.brief:
        events, reached = visit.whole_commands(after, visit.seq)
        return _worded(webhook, target, events, "\n".join(_in_brief(target, visit, events, reached))), reached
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
    style = Style(target.lang, CHANNELS[target.format].markup)
    told = (narrate(group, visit.naming(group), style) for group in groups)
    return _worded(webhook, target, events, "\n\n".join(filter(None, told))), reached


def _worded(webhook: str, target: Target, events: Sequence[Event], text: str) -> list[Message]:
    channel = CHANNELS[target.format]
    return [
        Message(id=f"{_id_of(webhook, events[0])}_{number}", body=channel.body(piece, None))
        for number, piece in enumerate(channel.pieces(text))
    ]


def _in_brief(target: Target, visit: Visit, events: Sequence[Event], reached: int) -> Iterator[str]:
    """No chat folds dice away. Brief lines leave turns and questions out, so the last says who is awaited."""
    style = Style(target.lang, CHANNELS[target.format].markup)
    yield from (line.text for line in summed_up(events, visit, style, visit.former_names(events)))
    if reached == visit.seq and any(isinstance(event, TurnStarted | DecisionOpened) for event in events):
        deciding = [one.character for one in visit.decisions() if one.blocking and one.character]
        if awaited := deciding or [who for fight in visit.encounters() for who in fight.acting_now]:
            w = Words(visit, style)
            yield w.say("summary.waiting", who=w.names(dict.fromkeys(awaited)))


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

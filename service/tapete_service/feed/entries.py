"""The log in words, an entry for each action: the same on the feed and in `GET /text/log`."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from tapete_engine.base.access import Tailored
from tapete_engine.base.guarded import Guarded
from tapete_engine.referee.events import AnyEvent
from tapete_engine.referee.views import view_events
from tapete_engine.table.event import Event
from tapete_service.store.visit import Visit
from tapete_service.text import Style, narrate
from tapete_service.text.narration import by_action

MAX_PAGE_EVENTS = 1_000


class LogEntry(Guarded):
    """One action. If others came between, as when it waited for a decision, its rest is another entry."""

    action_id: Annotated[int, Tailored()]
    """The same on every entry of one action, and on its events."""
    first_seq: Annotated[int, Tailored()]
    """The `seq` of its first event."""
    last_seq: Annotated[int, Tailored()]
    """The `seq` of its last event."""
    at: Annotated[datetime | None, Tailored()]
    """When its last event was written."""
    text: Annotated[str, Tailored()]
    """What happened, in words. Never empty."""
    public_text: Annotated[str | None, Tailored()]
    """What a spectator reads in its place, which may be nothing; null when that is the same."""
    events: Annotated[tuple[AnyEvent, ...], Tailored()]
    """What the text tells of, for drawing dice and cards."""


class LogPage(Guarded):
    """A stretch of the log, in words."""

    entries: Annotated[tuple[LogEntry, ...], Tailored()]
    """Oldest first. An action that is only bookkeeping has none."""
    next_after: Annotated[int, Tailored()]
    """The `after` of the next page."""
    more: Annotated[bool, Tailored()]
    """Whether there may be a next page."""


def page_of_entries(visit: Visit, after: int, until: int | None, style: Style) -> LogPage:
    last = visit.seq if until is None else min(until, visit.seq)
    events, next_after = visit.page(after, MAX_PAGE_EVENTS, last)
    actions = by_action(events)
    if next_after < last and len(actions) > 1:
        # The page may have cut its last action short.
        next_after = actions.pop()[0].seq - 1
    entries = tuple(entries_of(visit, actions, style))
    return LogPage.unchecked(entries=entries, next_after=next_after, more=next_after < last)


def entries_of(visit: Visit, actions: list[tuple[Event, ...]], style: Style) -> Iterator[LogEntry]:
    public = visit.as_spectator()
    for events in actions:
        first, last = events[0], events[-1]
        if text := _told(visit, events, style):
            seen = view_events(events, public.seat)
            public_text = text if seen == events else _told(public, seen, style)
            yield LogEntry.unchecked(
                action_id=first.action_id,
                first_seq=first.seq,
                last_seq=last.seq,
                at=last.at,
                text=text,
                public_text=None if public_text == text else public_text,
                events=events,
            )


def _told(visit: Visit, events: tuple[Event, ...], style: Style) -> str:
    return narrate(events, visit.naming(events), style)

"""The messages of a webhook that is on `my_turn`. They come from how things stand, so none is of an answered wait."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime
from urllib.parse import urlencode

from tapete_engine.referee.waits import Wait
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import DecisionOpened
from tapete_engine.table.events.turns import TurnStarted
from tapete_service.store.visit import Visit
from tapete_service.text import Style
from tapete_service.text.decisions import question
from tapete_service.text.style import Safe
from tapete_service.text.words import Words
from tapete_service.webhooks.formats import CHANNELS, compact
from tapete_service.webhooks.log_messages import signed_body
from tapete_service.webhooks.progress import Message, Watch
from tapete_service.webhooks.targets import Target

_EVENTS_SEARCHED = 500
_WAITS_NAMED = 5
# A push holds under 4,000 bytes, and a character may take four.
_PUSH_CHARACTERS = 500
_SHARE_LEFT_AT_REMINDER = 0.25


class Notices:
    def __init__(self, table: str, target: Target, visit: Visit, now: datetime) -> None:
        """`visit` is the seat's own, whichever view is posted."""
        self._table, self._target, self._now = table, target, now
        self._seat = visit.seat
        self._seen = visit.as_spectator() if target.view == "spectator" else visit
        self._waits = {wait.key: wait for wait in self._seen.waits_for(visit.seat)}
        channel = CHANNELS.get(target.format)
        self._words = Words(self._seen, Style(target.lang, channel.markup if channel else "plain"))

    def watches(self, earlier: Mapping[str, Watch], after: int) -> dict[str, Watch]:
        """One for each wait there is now. `earlier` are those there were at the event `after`."""
        last = self._seen.seq
        events = list(self._seen.events(max(after, last - _EVENTS_SEARCHED), last)) if self._waits else []
        watches = {}
        for key, wait in self._waits.items():
            began = max((event.seq for event in events if _begins(event, wait)), default=None)
            watch = earlier[key] if key in earlier and not began else Watch(since=began or last, noticed_at=self._now)
            if wait.deadline != watch.deadline:
                watch = watch.but(deadline=wait.deadline, remind_at=self._reminder_of(wait.deadline))
            watches[key] = watch
        return watches

    def message(self, webhook: str, watches: Mapping[str, Watch]) -> Message | None:
        """One for all that are due."""
        if not (due := {key: watch for key, watch in watches.items() if watch.is_due(self._now)}):
            return None
        stages = [(key, watch.since, watch.told and watch.deadline) for key, watch in due.items()]
        identity = f"msg_{webhook}_{hashlib.sha256(repr(stages).encode()).hexdigest()[:20]}"
        if self._target.format == "events":
            events = {
                event.seq: event
                for key, watch in due.items()
                for event in self._seen.events(watch.since - 1, watch.since)
                if _begins(event, self._waits[key])
            }
            at = max(watch.noticed_at for watch in due.values())
            body = signed_body("events", at, self._table, [events[seq] for seq in sorted(events)])
            return Message(id=identity, body=body)
        w = self._words
        reminder = w.say("notice.reminder") if all(watch.told for watch in due.values()) else None
        lines = [reminder, *(self._line(self._waits[key]) for key in list(due)[:_WAITS_NAMED])]
        deadline = min((watch.deadline for watch in due.values() if watch.deadline), default=None)
        return Message(id=identity, body=self._worded(lines, deadline))

    def trial(self) -> Message:
        is_signed = self._target.format == "events"
        said = [self._words.say("notice.trial")]
        body = signed_body("test", self._now, self._table, ()) if is_signed else self._worded(said, None)
        return Message(id=f"msg_{secrets.token_hex(16)}", body=body)

    def _reminder_of(self, deadline: datetime | None) -> datetime | None:
        if self._target.format != "push" or deadline is None or deadline <= self._now:
            return None
        return deadline - (deadline - self._now) * _SHARE_LEFT_AT_REMINDER

    def _line(self, wait: Wait) -> Safe:
        w = self._words
        if wait.decision:
            return w.sentences(w.say("notice.decision"), question(w, wait.decision))
        return w.say("notice.turn", who=w.names(wait.characters))

    def _worded(self, lines: Sequence[Safe | None], deadline: datetime | None) -> str:
        w, target = self._words, self._target
        if target.format == "push":
            # The browser writes the deadline in its own time zone.
            return compact(
                {
                    "title": w.text(self._seen.table_name),
                    "body": w.lines(lines)[:_PUSH_CHARACTERS],
                    "lang": target.lang,
                    "deadline": deadline and deadline.isoformat(),
                    "address": f"#{urlencode({'table': self._table, 'seat': self._seat.id})}",
                }
            )
        heading = w.say("notice.heading", table=self._seen.table_name, seat=self._seat.name)
        limit = w.say("asks.deadline", time=self._moment(deadline)) if deadline else None
        channel = CHANNELS[target.format]
        return channel.body(next(channel.pieces(w.lines((heading, *lines, limit)))), target.mention)

    def _moment(self, time: datetime) -> Safe:
        """Discord shows its own kind of time in each reader's zone."""
        return Safe(f"<t:{time.timestamp():.0f}:f>") if self._target.format == "discord" else self._words.moment(time)


def after_telling(watches: Mapping[str, Watch], composed_at: datetime) -> dict[str, Watch]:
    return {
        key: watch.but(told=True, remind_at=None if watch.but(told=True).is_due(composed_at) else watch.remind_at)
        for key, watch in watches.items()
    }


def _begins(event: Event, wait: Wait) -> bool:
    if wait.decision:
        return isinstance(event, DecisionOpened) and event.decision == wait.decision.id and not event.renewed
    is_its_fight = isinstance(event, TurnStarted) and event.encounter == wait.encounter
    return is_its_fight and not set(wait.characters).isdisjoint(event.subjects())

"""Follows one watched table for the sockets that asked for its state, their agenda or words."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from starlette.types import Message

from tapete_engine.base.refusal import Refusal
from tapete_engine.odds.stakes import WeighingReader
from tapete_engine.referee.agenda import Agenda
from tapete_engine.referee.reader import Reader
from tapete_engine.referee.showcase import Showcase
from tapete_engine.table.state import TableState
from tapete_service.feed.channel import Channel
from tapete_service.feed.fanout import Follower
from tapete_service.feed.frames import AgendaFrame, State, Synced, frame_of
from tapete_service.feed.news import News
from tapete_service.feed.stream import Stream, Wants
from tapete_service.store.log import Log
from tapete_service.store.positions import Position
from tapete_service.store.tables import Tables
from tapete_service.text.open_decisions import DecisionsInWords, decisions_in_words
from tapete_service.workload import WORKLOAD, Account

_log = logging.getLogger(__name__)


class _Moment(NamedTuple):
    head: Position
    state: TableState
    showcase: Showcase | None


class Joined(NamedTuple):
    stream: Stream
    as_of: int
    opening: list[Message]
    """The state and the agenda at `as_of`, from where the stream goes on."""


class Projector:
    """It reads from the database, so it makes no difference which replica took a command.

    It moves from one commit to a later one, never to the middle of a command, and only as far as the channel vouches.
    """

    def __init__(
        self, table: str, channel: Channel, tables: Tables, catch_up: Callable[[Position], Awaitable[None]]
    ) -> None:
        self._table, self._channel, self._tables, self._catch_up = table, channel, tables, catch_up
        self._account = Account(table, "feed")
        self._streams: dict[tuple[str, Wants], Stream] = {}
        self._now: _Moment | None = None
        self._moving = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        channel.watchers.append(self)

    @asynccontextmanager
    async def join(self, reader: Follower, wants: Wants, head: Position) -> AsyncIterator[Joined | None]:
        """At `head` or later. None if the seat, the table or its log has gone since."""
        key, joined = (reader.seat_id, wants), None
        # A client that leaves meanwhile must not cut short a move that others depend on.
        await asyncio.shield(self._reach(head.seq))
        async with self._moving:
            if (now := self._now) and now.head.seq >= head.seq and reader.seat_id in now.state.seats:
                stream = self._streams.get(key) or Stream(*key, now.head.seq)
                if stream.opening is None:
                    self._now, stream.opening = await WORKLOAD.aside(self._account, lambda: _opening(stream, now))
                self._streams[key], reader.cursor = stream, stream.head
                stream.readers.add(reader)
                joined = Joined(stream, stream.as_of, stream.opening)
        self.advance()
        try:
            yield joined
        finally:
            if joined:
                joined.stream.readers.remove(reader)
                if not joined.stream.readers and self._streams.get(key) is joined.stream:
                    del self._streams[key]

    def advance(self) -> None:
        if self._streams and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._keep_up())

    def release_all(self) -> None:
        for stream in self._streams.values():
            stream.release_all()

    async def _keep_up(self) -> None:
        while self._streams and self._now and self._now.head.seq < self._channel.head:
            try:
                await self._reach(self._channel.head)
            except Refusal:
                # The database is away, which is no fault of the table's.
                return
            except Exception:
                _log.exception("Could not tell the sockets of table %s what changed", self._table)

    async def _reach(self, seq: int) -> None:
        """If it cannot tell every stream, it breaks them all off, and their sockets start afresh."""
        async with self._moving:
            if self._now and self._now.head.seq >= seq:
                return
            now = None
            try:
                now = await self._tell(self._now if self._streams else None, list(self._streams.values()))
            finally:
                self._now = now
                if now is None:
                    for stream in self._streams.values():
                        stream.break_off()
                    self._streams.clear()

    async def _tell(self, before: _Moment | None, streams: list[Stream]) -> _Moment | None:
        told: dict[Stream, tuple[list[Message], bool]] = {}

        def read(state: TableState, log: Log, head: Position) -> _Moment | None:
            if before is None:
                return _Moment(head, state, None)
            if not log.has(before.head):
                return None
            patched = any(stream.wants.state for stream in streams)
            news = News(before.state, state, log, head, before.showcase if patched else None)
            told.update((stream, news.tell(stream)) for stream in streams if stream.seat_id in state.seats)
            return _Moment(head, state, news.showcase)

        if (now := await self._tables.look_over(self._table, read)) is None:
            return None
        # On its way the channel learns of any seat that changed, and has its sockets check their tokens.
        await self._catch_up(now.head)
        if self._channel.lost or self._channel.head < now.head.seq:
            return None
        # An agenda takes long to work out, so those who want none do not wait for it.
        for stream in sorted(told, key=lambda one: one.wants.agenda):
            frames, saw_events = told[stream]
            if stream.wants.agenda:
                frames += await WORKLOAD.aside(Account(self._table, "agenda"), partial(_agenda_if_new, stream, now))
            if stream.wants.synced and (frames or saw_events):
                frames.append(frame_of(Synced, as_of=now.head.seq))
            stream.extend(frames, now.head.seq)
        return now


def _agenda(stream: Stream, now: _Moment) -> tuple[Agenda, DecisionsInWords | None]:
    reader, style = WeighingReader(now.state, now.state.seats[stream.seat_id]), stream.wants.words
    return reader.agenda(), decisions_in_words(reader, style) if style else None


def _agenda_if_new(stream: Stream, now: _Moment) -> list[Message]:
    sent = stream.agenda
    agenda, words = stream.agenda = _agenda(stream, now)
    if sent and sent == (agenda.but(seq=sent[0].seq), words):
        return []
    return [frame_of(AgendaFrame, as_of=now.head.seq, agenda=agenda, words=words)]


def _opening(stream: Stream, now: _Moment) -> tuple[_Moment, list[Message]]:
    """The moment comes back with a showcase, if the stream will need one."""
    as_of, frames = now.head.seq, []
    if stream.wants.state:
        now = now._replace(showcase=now.showcase or Showcase(now.state))
        table = Reader(now.state, now.state.seats[stream.seat_id]).table()
        frames.append(frame_of(State, as_of=as_of, table=table))
    if stream.wants.agenda:
        agenda, words = stream.agenda = stream.agenda or _agenda(stream, now)
        frames.append(frame_of(AgendaFrame, as_of=as_of, agenda=agenda, words=words))
    if stream.wants.synced:
        frames.append(frame_of(Synced, as_of=as_of))
    return now, frames

"""Runs commands against stored tables. The database is the only truth; memory holds a cache checked against it."""

import asyncio
import logging
import re
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, delete, select

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden
from tapete_engine.referee.commands.decisions import next_deadline
from tapete_engine.referee.commands.seats import ReissueToken
from tapete_engine.referee.commands.table import FIRST_SEAT, OpenTable
from tapete_engine.referee.decide import decide
from tapete_engine.table.event import Event
from tapete_engine.table.play import Context
from tapete_engine.table.state import TableState
from tapete_service.entropy import fair_chance
from tapete_service.errors import ServiceRefusal
from tapete_service.store.access import Credentials, acting_seat
from tapete_service.store.appender import Appended, append, entry_of
from tapete_service.store.cache import States
from tapete_service.store.commands import Commands
from tapete_service.store.creation import WholeLog, create_table, whole_log
from tapete_service.store.database import Database
from tapete_service.store.log import Log, ParsedEvents, milliseconds
from tapete_service.store.positions import Position, heads_of
from tapete_service.store.recent import Recent
from tapete_service.store.schema import TABLES
from tapete_service.store.submissions import Submission
from tapete_service.store.timeouts import time_out
from tapete_service.store.tokens import holder_of, new_token, set_token
from tapete_service.store.visit import Visit
from tapete_service.telemetry.metrics import DEADLINES, EVENTS
from tapete_service.turns import Turns
from tapete_service.workload import WORKLOAD, Account

_Result = TypeVar("_Result")
Listener = Callable[[Appended], None]
_log = logging.getLogger(__name__)

TABLE_ID = re.compile("[0-9a-f]{20}")
CACHED_TOKENS = 10_000
CACHED_EVENT_CHARACTERS = 4_000_000


class NewTable(NamedTuple):
    id: str
    token: str


class _Current(NamedTuple):
    table: str
    head: Position
    state: TableState


class Tables:
    def __init__(self, database: Database, cached_tables: int = 1) -> None:
        self._database = database
        self._states = States(cached_tables)
        self._parsed = ParsedEvents(CACHED_EVENT_CHARACTERS)
        self._visits = Turns(max(1, database.readers // 2))
        self._log_visits = Turns(1)
        self._followers, self._all_followers = Turns(1), asyncio.Semaphore(max(1, database.readers // 2))
        self._commands = Commands(database, self._states, self._committed)
        self._known_tokens: Recent[str] = Recent(CACHED_TOKENS)
        self.listeners: list[Listener] = []
        """Told of events after they are committed."""

    async def open(self, command: OpenTable) -> NewTable:
        decided = decide(TableState(), command, Context(fair_chance(), FIRST_SEAT, now=datetime.now(UTC)))
        return await self.create(whole_log([(decided.events, decided.state)]))

    async def create(self, log: WholeLog) -> NewTable:
        table = NewTable(id=secrets.token_hex(10), token=new_token())
        await create_table(self._database, table.id, table.token, log)
        return table

    async def recognize(self, credentials: Credentials) -> None:
        """A quick first check, so that a stranger gets a 401 before anything else. Each transaction checks again."""
        table, digest = credentials.table, credentials.digest
        if self._known_tokens.get(digest) != table:
            await self._database.read(lambda connection: holder_of(connection, table, digest))
            self._known_tokens.put(digest, table)

    async def visit(self, credentials: Credentials, look: Callable[[Visit], _Result]) -> _Result:
        """Read a table. `look` runs in a database thread, of which one table's visitors get no more than half."""
        return await self._read(credentials, look, "state", self._visits)

    async def visit_log(self, credentials: Credentials, look: Callable[[Visit], _Result]) -> _Result:
        """A visit that reads many events. They go one at a time, so each finds parsed what the last one read."""
        return await self._read(credentials, look, "log", self._log_visits)

    async def follow(self, table: str, seat: str, look: Callable[[Visit], _Result]) -> _Result | None:
        """A visit by the server, on behalf of a seat that asked for it earlier. None if that seat is gone."""
        account = Account(table, "followers")

        def visited(connection: Connection) -> _Result | None:
            current = self._current(connection, table)
            if current is None or seat not in current.state.seats:
                return None
            log = Log(connection, table, self._parsed.load)
            return look(Visit(current.state, current.state.seats[seat], log, current.head))

        @asynccontextmanager
        async def turn() -> AsyncIterator[None]:
            async with self._followers.at(table), WORKLOAD.turn(account), self._all_followers:
                yield

        return await self._database.read(lambda it: WORKLOAD.measured(account, lambda: visited(it)), turn())

    async def execute(self, submission: Submission, *, heavy: bool = False) -> str:
        """One transaction holds the command's events, its reply and any token that it sets."""
        return await self._commands.execute(submission, heavy=heavy)

    async def overdue(self) -> Sequence[str]:
        due = select(TABLES.c.id).where(TABLES.c.next_deadline <= milliseconds(datetime.now(UTC)))
        return await self._database.read(lambda connection: connection.scalars(due).all())

    async def expire(self, table: str) -> None:
        """The deadline is checked again inside the transaction, so of several replicas only one acts on it."""

        def timed_out(connection: Connection, ahead: Appended | None = None) -> Appended | None:
            current, now = self._current(connection, table), datetime.now(UTC)
            if current is None or (due := next_deadline(current.state)) is None or due > now:
                return None
            if ahead and ahead.after == current.head:
                return ahead
            decided = time_out(table, current.state, now)
            return Appended(table, current.head, decided.events, decided.state)

        def work(connection: Connection) -> Appended | None:
            if appended := timed_out(connection, drafted):
                append(connection, entry_of(table, appended.events, appended.state))
            return appended

        # Standing orders can make it heavy, so it is decided before the write begins.
        if not (drafted := await self._database.read(timed_out, WORKLOAD.turn(Account(table, "deadlines")))):
            return
        if appended := await self._database.write_table(table, work):
            DEADLINES.inc()
            self._committed(appended)

    async def reissue(self, table: str, seat: str | None) -> str:
        """For the operator, who needs no token: a new one for this seat, or for the first GM's."""
        token = new_token()

        def work(connection: Connection) -> Appended:
            if (current := self._current(connection, table)) is None:
                raise ServiceRefusal("not_found", Phrase("There is no table {table!r}.", table=table))
            chosen = seat or next(one.id for one in current.state.seats.values() if one.is_gm)
            decided = decide(current.state, ReissueToken(seat=chosen), Context(fair_chance(), now=datetime.now(UTC)))
            append(connection, entry_of(table, decided.events, decided.state))
            set_token(connection, table, chosen, token)
            return Appended(table, current.head, decided.events, decided.state)

        self._committed(await self._database.write_table(table, work))
        return token

    async def delete(self, credentials: Credentials) -> None:
        def work(connection: Connection) -> None:
            if not self._visit(connection, credentials).seat.is_gm:
                raise Forbidden("gm_only", Phrase("Only the GM may delete the table."))
            connection.execute(delete(TABLES).where(TABLES.c.id == credentials.table))

        await self._database.write_table(credentials.table, work)
        self._states.drop(credentials.table)

    async def heads(self, tables: Collection[str]) -> dict[str, Position]:
        """Of each of these tables that still exists."""
        ids = list(tables)
        return await self._database.read(lambda connection: heads_of(connection, ids))

    async def events_after(self, table: str, position: Position, limit: int) -> list[Event] | None:
        """Whole, for whoever follows the log. None if it has no such position, and so is not the log that they read."""

        def work(connection: Connection) -> list[Event] | None:
            log = Log(connection, table, self._parsed.load)
            return log.events(position.seq, position.seq + limit) if log.has(position) else None

        return await self._database.read(work)

    async def look_over(self, table: str, look: Callable[[TableState, Log, Position], _Result]) -> _Result | None:
        """Whole, for whoever follows the table on behalf of several seats. None if it is gone."""
        account = Account(table, "feed")

        def work(connection: Connection) -> _Result | None:
            if (now := self._current(connection, table)) is None:
                return None
            log = Log(connection, table, self._parsed.load)
            return WORKLOAD.measured(account, lambda: look(now.state, log, now.head))

        return await self._database.read(work, WORKLOAD.turn(account))

    async def _read(
        self, credentials: Credentials, look: Callable[[Visit], _Result], sort: str, queue: Turns
    ) -> _Result:
        account = Account(credentials.table, sort)

        @asynccontextmanager
        async def turn() -> AsyncIterator[None]:
            async with queue.at(credentials.table), WORKLOAD.turn(account):
                yield

        def work(connection: Connection) -> _Result:
            return WORKLOAD.measured(account, lambda: look(self._visit(connection, credentials)))

        return await self._database.read(work, turn())

    def _visit(self, connection: Connection, credentials: Credentials) -> Visit:
        table, holder, head = holder_of(connection, credentials.table, credentials.digest)
        state = self._states.at(connection, table, head)
        seat = acting_seat(state, holder, credentials.as_seat)
        return Visit(state, seat, Log(connection, table, self._parsed.load), head)

    def _current(self, connection: Connection, table: str) -> _Current | None:
        head = heads_of(connection, [table]).get(table)
        return _Current(table, head, self._states.at(connection, table, head)) if head else None

    def _committed(self, appended: Appended) -> None:
        self._states.put(appended.table, (appended.head, appended.state))
        EVENTS.inc(len(appended.events))
        for listener in self.listeners:
            try:
                listener(appended)
            except Exception:
                # The command is stored, so its caller must not be told that it failed.
                _log.exception("Could not pass on the events of table %s", appended.table)

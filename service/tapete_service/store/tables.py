"""Runs commands against stored tables. The database is the only truth; memory holds a cache checked against it."""

import re
import secrets
import time
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, delete, insert, select

from tapete_engine.base.refusal import Forbidden
from tapete_engine.referee.commands.decisions import ExpireDeadlines, next_deadline
from tapete_engine.referee.commands.seats import ReissueToken
from tapete_engine.referee.commands.table import FIRST_SEAT, OpenTable
from tapete_engine.referee.decide import Decided, decide
from tapete_engine.table.event import Event
from tapete_engine.table.play import Context
from tapete_engine.table.state import TableState
from tapete_service.entropy import fair_chance
from tapete_service.errors import ServiceRefusal
from tapete_service.store.access import Credentials, acting_seat
from tapete_service.store.appender import append
from tapete_service.store.batch import Done, Order, carry_out
from tapete_service.store.cache import Recent, States
from tapete_service.store.database import Database
from tapete_service.store.group_commit import GroupCommit
from tapete_service.store.log import Log, milliseconds
from tapete_service.store.schema import TABLES
from tapete_service.store.tokens import holder_of, new_token, set_token
from tapete_service.store.visit import Visit
from tapete_service.telemetry.metrics import DEADLINES, EVENTS

_Result = TypeVar("_Result")
Listener = Callable[[str, Sequence[Event]], None]

TABLE_ID = re.compile("[0-9a-f]{20}")
CACHED_TOKENS = 10_000


class NewTable(NamedTuple):
    id: str
    token: str


class Tables:
    def __init__(self, database: Database, cached_tables: int = 1) -> None:
        self._database = database
        self._states = States(cached_tables)
        self._commands = GroupCommit(self._commit)
        self._known_tokens: Recent[str] = Recent(CACHED_TOKENS)
        self.listeners: list[Listener] = []
        """Told of events after they are committed."""

    async def open(self, command: OpenTable) -> NewTable:
        decided = decide(TableState(), command, Context(fair_chance(), FIRST_SEAT, now=datetime.now(UTC)))
        return await self.create([(decided.events, decided.state)])

    async def create(self, batches: Sequence[tuple[Sequence[Event], TableState]]) -> NewTable:
        """A table from its events, in batches that each come with the state that they lead to."""
        table = NewTable(id=secrets.token_hex(10), token=new_token())
        gm = next(seat for seat in batches[-1][1].seats.values() if seat.is_gm)

        def work(connection: Connection) -> None:
            connection.execute(
                insert(TABLES), {"id": table.id, "seq": 0, "created_at": milliseconds(datetime.now(UTC))}
            )
            for events, state in batches:
                append(connection, table.id, events, state)
            set_token(connection, table.id, gm.id, table.token)

        await self._database.write(work, lengthy=len(batches) > 1)
        return table

    async def recognize(self, credentials: Credentials) -> None:
        """A quick first check, so that a stranger gets a 401 before anything else. Each transaction checks again."""
        table, digest = credentials.table, credentials.digest
        if self._known_tokens.get(digest) != table:
            await self._database.read(lambda connection: holder_of(connection, table, digest))
            self._known_tokens.put(digest, table)

    async def visit(self, credentials: Credentials, look: Callable[[Visit], _Result]) -> _Result:
        """Read a table. `look` runs in a database thread."""
        return await self._database.read(lambda connection: look(self._visit(connection, credentials)))

    async def execute(self, order: Order) -> str:
        """One transaction holds the command's events, its reply and any token that it sets."""
        order = order._replace(give_up_at=time.monotonic() + self._database.timeout)
        outcome = self._commands.submit(self._database.backend.lane_of(order.credentials.table), order)
        return (await self._database.in_time(outcome)).reply

    async def overdue(self) -> Sequence[str]:
        due = select(TABLES.c.id).where(TABLES.c.next_deadline <= milliseconds(datetime.now(UTC)))
        return await self._database.read(lambda connection: connection.scalars(due).all())

    async def expire(self, table: str) -> None:
        """The deadline is checked again inside the transaction, so of several replicas only one acts on it."""

        def work(connection: Connection) -> Decided | None:
            state, now = self._current(connection, table), datetime.now(UTC)
            if state is None or (due := next_deadline(state)) is None or due > now:
                return None
            decided = decide(state, ExpireDeadlines(), Context(fair_chance(), now=now))
            append(connection, table, decided.events, decided.state)
            return decided

        if decided := await self._database.write_table(table, work):
            DEADLINES.inc()
            self._committed(table, decided)

    async def reissue(self, table: str, seat: str | None) -> str:
        """For the operator, who needs no token: a new one for this seat, or for the first GM's."""
        token = new_token()

        def work(connection: Connection) -> Decided:
            if (state := self._current(connection, table)) is None:
                raise ServiceRefusal("not_found", f"There is no table {table!r}.")
            chosen = seat or next(one.id for one in state.seats.values() if one.is_gm)
            decided = decide(state, ReissueToken(seat=chosen), Context(fair_chance(), now=datetime.now(UTC)))
            append(connection, table, decided.events, decided.state)
            set_token(connection, table, chosen, token)
            return decided

        self._committed(table, await self._database.write_table(table, work))
        return token

    async def delete(self, credentials: Credentials) -> None:
        def work(connection: Connection) -> None:
            if not self._visit(connection, credentials).seat.is_gm:
                raise Forbidden("gm_only", "Only the GM may delete the table.")
            connection.execute(delete(TABLES).where(TABLES.c.id == credentials.table))

        await self._database.write_table(credentials.table, work)
        self._states.drop(credentials.table)

    async def heads(self, tables: Collection[str]) -> dict[str, int]:
        """The last `seq` of each of these tables that still exists."""
        ids = list(tables)

        def work(connection: Connection) -> dict[str, int]:
            heads = select(TABLES.c.id, TABLES.c.seq)
            chunks = (ids[start : start + 500] for start in range(0, len(ids), 500))
            return {
                row.id: row.seq for chunk in chunks for row in connection.execute(heads.where(TABLES.c.id.in_(chunk)))
            }

        return await self._database.read(work)

    async def _commit(self, orders: Sequence[Order]) -> Sequence[Done | Exception]:
        try:
            outcomes = await self._database.write_table(
                orders[0].credentials.table, lambda connection: carry_out(connection, self._states, orders)
            )
        except ServiceRefusal:
            raise
        except Exception as error:
            if len(orders) == 1:
                return [error]
            # The database refused something, and it may be the fault of only one command.
            return [(await self._commit([order]))[0] for order in orders]
        for order, outcome in zip(orders, outcomes, strict=True):
            if isinstance(outcome, Done) and outcome.decided:
                self._committed(order.credentials.table, outcome.decided)
        return outcomes

    def _visit(self, connection: Connection, credentials: Credentials) -> Visit:
        table, holder, head = holder_of(connection, credentials.table, credentials.digest)
        state = self._states.at(connection, table, head)
        return Visit(state, acting_seat(state, holder, credentials.as_seat), Log(connection, table))

    def _current(self, connection: Connection, table: str) -> TableState | None:
        head = connection.scalar(select(TABLES.c.seq).where(TABLES.c.id == table))
        return None if head is None else self._states.at(connection, table, head)

    def _committed(self, table: str, decided: Decided) -> None:
        self._states.put(table, decided.state)
        EVENTS.inc(len(decided.events))
        for listener in self.listeners:
            listener(table, decided.events)

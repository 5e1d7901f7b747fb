"""Carries several commands out in one transaction, with a few statements for all of them."""

import math
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from tapete_engine.referee.decide import decide
from tapete_engine.referee.reply import Outcome, outcome_for
from tapete_engine.table.actions import Command
from tapete_engine.table.event import Event
from tapete_engine.table.events.table import SeatRevoked, SeatSet
from tapete_engine.table.play import Context
from tapete_engine.table.state import TableState
from tapete_service.entropy import fair_chance
from tapete_service.store.access import Credentials, acting_seat
from tapete_service.store.appender import Appended, Appender
from tapete_service.store.cache import States
from tapete_service.store.database import unavailable
from tapete_service.store.log import Log, milliseconds
from tapete_service.store.replies import Idempotency, Replies
from tapete_service.store.tokens import holder_among, holders_of, set_token

Render = Callable[[Outcome], str]


class Order(NamedTuple):
    credentials: Credentials
    command: Command
    render: Render
    idempotency: Idempotency | None = None
    seat_token: str | None = None
    """For the seat that the command sets."""
    give_up_at: float = math.inf
    """By the monotonic clock, when its caller is told that the database is not answering."""


class Done(NamedTuple):
    reply: str
    appended: Appended | None
    """None for an idempotent repeat."""


def carry_out(connection: Connection, states: States, orders: Sequence[Order]) -> list[Done | Exception]:
    """Each command sees those before it. One that fails leaves nothing behind, and does not stop the others."""
    batch = _Batch(connection, states, orders)
    outcomes: list[Done | Exception] = []
    for order in orders:
        try:
            outcomes.append(batch.carry_out(order))
        except SQLAlchemyError:
            raise
        except Exception as error:
            outcomes.append(error)
    batch.write()
    return outcomes


class _History(NamedTuple):
    """For an undo, which may go back to a command of the same batch."""

    appender: Appender
    connection: Connection
    table: str

    def event(self, seq: int) -> Event:
        self.appender.write()
        return Log(self.connection, self.table).event(seq)

    def state_before(self, seq: int) -> TableState:
        self.appender.write()
        return Log(self.connection, self.table).state_at(seq - 1)


class _Batch:
    def __init__(self, connection: Connection, states: States, orders: Sequence[Order]) -> None:
        self._connection = connection
        self._committed = states
        self._uncommitted: dict[str, Appended] = {}
        self._appender = Appender(connection)
        self._holders = holders_of(connection, {order.credentials.digest for order in orders})
        keys = {
            (holder.table, holder.seat, order.idempotency.key)
            for order in orders
            if order.idempotency and (holder := self._holders.get(order.credentials.digest))
        }
        self._replies = Replies(connection, keys)

    def carry_out(self, order: Order) -> Done:
        credentials, command, render, idempotency, seat_token, give_up_at = order
        if time.monotonic() >= give_up_at:
            raise unavailable()
        table = credentials.table
        holder = holder_among(self._holders, table, credentials.digest)
        if last := self._uncommitted.get(table):
            head, state = last.head, last.state
        else:
            head, state = holder.head, self._committed.at(self._connection, table, holder.head)
        seat = acting_seat(state, holder.seat, credentials.as_seat)
        if idempotency and (reply := self._replies.earlier(table, holder.seat, idempotency)) is not None:
            return Done(reply, None)
        now, via = datetime.now(UTC), None if seat.id == holder.seat else holder.seat
        history = _History(self._appender, self._connection, table)
        decided = decide(state, command, Context(fair_chance(), seat, via, now, history))
        reply = render(outcome_for(decided, seat))
        self._appender.add(table, decided.events, decided.state)
        # From here on only the database can fail, which takes the whole batch back.
        appended = self._uncommitted[table] = Appended(table, head, decided.events, decided.state)
        for event in decided.events:
            if type(event) is SeatRevoked:
                self._set_token(table, event.seat, None)
            elif type(event) is SeatSet and seat_token:
                self._set_token(table, event.seat, seat_token)
        if idempotency:
            self._replies.add(table, holder.seat, idempotency, reply, milliseconds(now))
        return Done(reply, appended)

    def write(self) -> None:
        self._appender.write()
        self._replies.write()

    def _set_token(self, table: str, seat: str, token: str | None) -> None:
        set_token(self._connection, table, seat, token)
        self._holders = {digest: one for digest, one in self._holders.items() if one[:2] != (table, seat)}

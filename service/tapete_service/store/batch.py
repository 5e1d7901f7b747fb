"""Carries several commands out in one transaction, with a few statements for all of them."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from tapete_engine.referee.commands.undo import Undo
from tapete_engine.table.events.table import SeatRevoked, SeatSet
from tapete_service.store.access import acting_seat
from tapete_service.store.appender import Appended, Appender
from tapete_service.store.cache import States
from tapete_service.store.database import unavailable
from tapete_service.store.history import History, Trails
from tapete_service.store.log import Log, milliseconds
from tapete_service.store.orders import Draft, Order, draft_of
from tapete_service.store.replies import Replies
from tapete_service.store.room import BULKY_CHARACTERS, require_room_for_bulk
from tapete_service.store.tokens import Holder, holder_among, holders_of, set_token
from tapete_service.workload import WORKLOAD, TooSlow, hurry


class Done(NamedTuple):
    reply: str
    appended: Appended | None
    """None for an idempotent repeat."""


class ClaimedElsewhere(Exception):
    """Another transaction has the table, so the command was not tried."""


class Batch:
    def __init__(
        self, connection: Connection, states: States, trails: Trails, orders: Sequence[Order], max_export_bytes: int
    ) -> None:
        self._max_export_bytes = max_export_bytes
        self._connection = connection
        self._committed = states
        self._trails = trails
        self._orders = orders
        self._uncommitted: dict[str, Appended] = {}
        self._appender = Appender(connection)
        self._holders = holders_of(connection, {order.credentials.digest for order in orders})
        keys = {
            (holder.table, holder.seat, order.idempotency.key)
            for order in orders
            if order.idempotency and (holder := self._holders.get(order.credentials.digest))
        }
        self._replies = Replies(connection, keys)

    def carry_out(self, claimed: Collection[str]) -> list[Done | Exception]:
        """Each command sees those before it. One that fails leaves nothing behind, and does not stop the others."""
        outcomes: list[Done | Exception] = []
        for order in self._orders:
            try:
                outcomes.append(self._carry_out(order) if order.credentials.table in claimed else ClaimedElsewhere())
            except SQLAlchemyError:
                raise
            except Exception as error:
                outcomes.append(error)
        self._appender.write()
        self._replies.write()
        return outcomes

    def draft(self, order: Order, *, hurried: bool = False) -> Draft | Done:
        """It writes nothing, so a transaction that only reads can do it. A repeat is already done.

        Where other tables wait for it, it is `hurried`, and raises `TooSlow` rather than take long.
        """
        credentials, table = order.credentials, order.credentials.table
        holder, last = self._holder(order), self._uncommitted.get(table)
        head = last.head if last else holder.head
        if order.draft and order.draft.appended.after == head:
            return order.draft

        def work() -> Draft | Done:
            state = last.state if last else self._committed.at(self._connection, table, head, hurried=hurried)
            seat = acting_seat(state, holder.seat, credentials.as_seat)
            key = order.idempotency
            if key and (reply := self._replies.earlier(table, holder.seat, key)) is not None:
                return Done(reply, None)
            history = History(self._trails, table, state, lambda: self._log(table, hurried))
            draft = draft_of(order, head, state, seat, holder.seat, history, hurry() if hurried else None)
            # An undo takes a table back, which has to be possible however long its log is.
            if (size := draft.entry.characters) > BULKY_CHARACTERS and not isinstance(order.command, Undo):
                if hurried:
                    raise TooSlow
                require_room_for_bulk(self._connection, table, size, self._max_export_bytes)
            return draft

        return WORKLOAD.measured(order.account, work, type(order.command))

    def _carry_out(self, order: Order) -> Done:
        if time.monotonic() >= order.give_up_at:
            raise unavailable()
        if order.draft is None and WORKLOAD.is_heavy(order.account):
            raise TooSlow
        if isinstance(draft := self.draft(order, hurried=order.draft is None), Done):
            return draft
        table, holder = order.credentials.table, self._holder(order)
        self._appender.add(draft.entry)
        # From here on only the database can fail, which takes the whole batch back.
        self._uncommitted[table] = draft.appended
        for event in draft.appended.events:
            if type(event) is SeatRevoked:
                self._set_token(table, event.seat, None)
            elif type(event) is SeatSet and order.seat_token:
                self._set_token(table, event.seat, order.seat_token)
        if order.idempotency:
            self._replies.add(table, holder.seat, order.idempotency, draft.reply, milliseconds(draft.at))
        return Done(draft.reply, draft.appended)

    def _holder(self, order: Order) -> Holder:
        return holder_among(self._holders, order.credentials.table, order.credentials.digest)

    def _log(self, table: str, hurried: bool) -> Log:
        """An undo may go back to a command of the same batch."""
        self._appender.write()
        return Log(self._connection, table, hurried=hurried)

    def _set_token(self, table: str, seat: str, token: str | None) -> None:
        set_token(self._connection, table, seat, token)
        self._holders = {digest: one for digest, one in self._holders.items() if one[:2] != (table, seat)}

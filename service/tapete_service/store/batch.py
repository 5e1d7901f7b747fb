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
from tapete_service.store.replies import Replies
from tapete_service.store.room import BULKY_CHARACTERS, require_room_for_bulk
from tapete_service.store.submissions import Draft, Submission, draft_of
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
        self,
        connection: Connection,
        states: States,
        trails: Trails,
        submissions: Sequence[Submission],
        max_export_bytes: int,
    ) -> None:
        self._max_export_bytes = max_export_bytes
        self._connection = connection
        self._committed = states
        self._trails = trails
        self._submissions = submissions
        self._uncommitted: dict[str, Appended] = {}
        self._appender = Appender(connection)
        self._holders = holders_of(connection, {submission.credentials.digest for submission in submissions})
        keys = {
            (holder.table, holder.seat, submission.idempotency.key)
            for submission in submissions
            if submission.idempotency and (holder := self._holders.get(submission.credentials.digest))
        }
        self._replies = Replies(connection, keys)

    def carry_out(self, claimed: Collection[str]) -> list[Done | Exception]:
        """Each command sees those before it. One that fails leaves nothing behind, and does not stop the others."""
        outcomes: list[Done | Exception] = []
        for submission in self._submissions:
            try:
                outcomes.append(
                    self._carry_out(submission) if submission.credentials.table in claimed else ClaimedElsewhere()
                )
            except SQLAlchemyError:
                raise
            except Exception as error:
                outcomes.append(error)
        self._appender.write()
        self._replies.write()
        return outcomes

    def draft(self, submission: Submission, *, hurried: bool = False) -> Draft | Done:
        """It writes nothing, so a transaction that only reads can do it. A repeat is already done.

        Where other tables wait for it, it is `hurried`, and raises `TooSlow` rather than take long.
        """
        credentials, table = submission.credentials, submission.credentials.table
        holder, last = self._holder(submission), self._uncommitted.get(table)
        head = last.head if last else holder.head
        if submission.draft and submission.draft.appended.after == head:
            return submission.draft

        def work() -> Draft | Done:
            state = last.state if last else self._committed.at(self._connection, table, head, hurried=hurried)
            seat = acting_seat(state, holder.seat, credentials.as_seat)
            key = submission.idempotency
            if key and (reply := self._replies.earlier(table, holder.seat, key)) is not None:
                return Done(reply, None)
            history = History(self._trails, table, state, lambda: self._log(table, hurried))
            draft = draft_of(submission, head, state, seat, holder.seat, history, hurry() if hurried else None)
            # An undo takes a table back, which has to be possible however long its log is.
            if (size := draft.entry.characters) > BULKY_CHARACTERS and not isinstance(submission.command, Undo):
                if hurried:
                    raise TooSlow
                require_room_for_bulk(self._connection, table, size, self._max_export_bytes)
            return draft

        return WORKLOAD.measured(submission.account, work, type(submission.command))

    def _carry_out(self, submission: Submission) -> Done:
        if time.monotonic() >= submission.give_up_at:
            raise unavailable()
        if submission.draft is None and WORKLOAD.is_heavy(submission.account):
            raise TooSlow
        if isinstance(draft := self.draft(submission, hurried=submission.draft is None), Done):
            return draft
        table, holder = submission.credentials.table, self._holder(submission)
        self._appender.add(draft.entry)
        # From here on only the database can fail, which takes the whole batch back.
        self._uncommitted[table] = draft.appended
        for event in draft.appended.events:
            if type(event) is SeatRevoked:
                self._set_token(table, event.seat, None)
            elif type(event) is SeatSet and submission.seat_token:
                self._set_token(table, event.seat, submission.seat_token)
        if submission.idempotency:
            self._replies.add(table, holder.seat, submission.idempotency, draft.reply, milliseconds(draft.at))
        return Done(draft.reply, draft.appended)

    def _holder(self, submission: Submission) -> Holder:
        return holder_among(self._holders, submission.credentials.table, submission.credentials.digest)

    def _log(self, table: str, hurried: bool) -> Log:
        """An undo may go back to a command of the same batch."""
        self._appender.write()
        return Log(self._connection, table, hurried=hurried)

    def _set_token(self, table: str, seat: str, token: str | None) -> None:
        set_token(self._connection, table, seat, token)
        self._holders = {digest: one for digest, one in self._holders.items() if one[:2] != (table, seat)}

"""Takes seats' commands to the database: light ones together, and heavy ones decided before their write begins."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from tapete_service.entropy import SameDice
from tapete_service.errors import ServiceRefusal
from tapete_service.store.appender import Appended
from tapete_service.store.batch import Batch, ClaimedElsewhere, Done
from tapete_service.store.cache import States
from tapete_service.store.database import Database
from tapete_service.store.group_commit import GroupCommit, TryApart
from tapete_service.store.history import no_trails
from tapete_service.store.submissions import Submission
from tapete_service.workload import WORKLOAD, TooSlow

_Outcomes = Sequence[Done | Exception]


class Commands:
    """All tables share a lane. A table that is claimed elsewhere waits in one of its own, and so holds up no other."""

    def __init__(self, database: Database, states: States, committed: Callable[[Appended], None]) -> None:
        self._database, self._states, self._committed = database, states, committed
        self._trails = no_trails()
        self._shared = GroupCommit(partial(self._commit, shared=True), database.backend.patience)
        self._own = GroupCommit(partial(self._commit, shared=False))

    async def execute(self, submission: Submission, *, heavy: bool) -> str:
        submission = submission._replace(give_up_at=time.monotonic() + self._database.timeout, dice=SameDice())
        return (await self._database.in_time(self._carry_out(submission, heavy))).reply

    async def _carry_out(self, submission: Submission, heavy: bool) -> Done:
        if not heavy and not WORKLOAD.is_heavy(submission.account):
            with suppress(TooSlow):
                return await self._submit(submission)
        # If the log moves between the draft and its write, the command is decided again.
        async with WORKLOAD.turn(submission.account, heavy=True):
            draft = await self._database.read(
                lambda connection: self._batch(connection, [submission]).draft(submission)
            )
            return draft if isinstance(draft, Done) else await self._submit(submission._replace(draft=draft))

    async def _submit(self, submission: Submission) -> Done:
        table = submission.credentials.table
        if not self._own.is_busy(table):
            with suppress(ClaimedElsewhere):
                return await self._shared.submit("", submission)
        return await self._own.submit(table, submission)

    def _batch(self, connection: Connection, submissions: Sequence[Submission]) -> Batch:
        return Batch(connection, self._states, self._trails, submissions, self._database.max_export_bytes)

    async def _commit(self, submissions: Sequence[Submission], *, shared: bool) -> _Outcomes:
        tables = {submission.credentials.table for submission in submissions}
        try:
            if shared:
                # Those that wait in a table's own lane came first.
                outcomes = await self._database.write_free_tables(
                    [table for table in tables if not self._own.is_busy(table)],
                    lambda connection, claimed: self._batch(connection, submissions).carry_out(claimed),
                )
            else:
                outcomes = await self._database.write_table(
                    submissions[0].credentials.table,
                    lambda connection: self._batch(connection, submissions).carry_out(tables),
                )
        except Exception as error:
            # A database that is away may have committed the group. One that refused it has not.
            if len(submissions) == 1 or (isinstance(error, ServiceRefusal) and error.code == "database_unavailable"):
                raise
            raise TryApart from error
        for outcome in outcomes:
            if isinstance(outcome, Done) and outcome.appended:
                self._committed(outcome.appended)
        return outcomes

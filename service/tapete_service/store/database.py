"""Connections, transactions and migrations. Blocking work runs in threads, off the event loop."""

import asyncio
import contextvars
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, InterfaceError, InternalError, OperationalError

from tapete_engine.base.phrase import Phrase
from tapete_service.errors import ServiceRefusal
from tapete_service.settings import Settings
from tapete_service.store.backends import backend_for
from tapete_service.store.backends.base import UnusableDatabase
from tapete_service.store.backends.sqlite import Sqlite
from tapete_service.store.migrating import bring_up_to_date
from tapete_service.telemetry.metrics import DATABASE_FAILURES
from tapete_service.turns import Turns

_Result = TypeVar("_Result")
Work = Callable[[Connection], _Result]
Turn = AbstractAsyncContextManager[None]
_log = logging.getLogger(__name__)

_AT_ONCE: Turn = nullcontext()
_SECONDS_BETWEEN_COMPLAINTS = 10
# A connection can be lost between a commit and its acknowledgement, so this promises neither outcome.
_UNAVAILABLE = Phrase("The database is not answering. Send the request again shortly, with the same Idempotency-Key.")
_FULL = Phrase("The database's disk is full, so nothing was stored. The server's operator has to free some space.")


def unavailable() -> ServiceRefusal:
    return ServiceRefusal("database_unavailable", _UNAVAILABLE)


class Database:
    def __init__(self, settings: Settings) -> None:
        self.backend = backend_for(settings)
        self.timeout = settings.database_timeout_seconds
        self.max_export_bytes = settings.max_restore_bytes
        self.readers = settings.database_connections - self.backend.writers
        self._writers = ThreadPoolExecutor(self.backend.writers, "tapete-writer")
        self._readers = ThreadPoolExecutor(self.readers, "tapete-reader")
        # Tables that another replica keeps must leave a thread for those that are free.
        self._writes, self._writes_that_may_wait = Turns(1), Turns(max(1, self.backend.writers - 1))
        self._quiet_until = 0.0

    def migrate(self) -> None:
        """All or nothing. Of processes that start together, one migrates and the others find it done."""
        try:
            with self.backend.engine.begin() as connection:
                self.backend.begin_migration(connection)
                bring_up_to_date(connection)
        except DBAPIError as error:
            raise UnusableDatabase(str(error.orig)) from error

    def require_existing(self) -> None:
        """SQLite makes a file that is missing, which would hide a wrong folder from an operator."""
        file = Path(self.backend.engine.url.database or "")
        if isinstance(self.backend, Sqlite) and not file.is_file():
            raise UnusableDatabase(f"there is no file {file.absolute()}")

    async def read(self, work: Work[_Result], turn: Turn = _AT_ONCE) -> _Result:
        return await self.in_time(self._run(self._readers, self.backend.begin_read, work, turn))

    async def require_writable(self) -> None:
        """It takes a reader's thread, so that it does not wait behind writes."""
        await self.in_time(self._run(self._readers, self.backend.try_writing, lambda _: None))

    async def write(self, work: Work[_Result]) -> _Result:
        """Returns only once the transaction is on disk. If `work` raises, nothing of it is kept."""
        return await self.in_time(self._run(self._writers, self.backend.begin_write, work))

    async def write_table(self, table: str, work: Work[_Result]) -> _Result:
        """A write that waits until it has the table to itself, across all replicas."""

        def claimed(connection: Connection) -> _Result:
            self.backend.claim(connection, table)
            return work(connection)

        @asynccontextmanager
        async def turn() -> AsyncIterator[None]:
            async with self._writes.at(table), self._writes_that_may_wait.at(""):
                yield

        result = await self.in_time(self._run(self._writers, self.backend.begin_write, claimed, turn()))
        self.backend.announce(table)
        return result

    async def write_free_tables(
        self, tables: Collection[str], work: Callable[[Connection, Collection[str]], _Result]
    ) -> _Result:
        """A write that waits for no table. `work` is told which of them it has to itself."""

        def claimed(connection: Connection) -> tuple[Collection[str], _Result]:
            free = self.backend.claim_free(connection, tables)
            return free, work(connection, free)

        written, result = await self.write(claimed)
        for table in written:
            self.backend.announce(table)
        return result

    async def in_time(self, answer: Awaitable[_Result]) -> _Result:
        try:
            async with asyncio.timeout(self.timeout):
                return await answer
        except TimeoutError:
            self._complain(f"no answer in {self.timeout:g} s")
            raise unavailable() from None

    def close(self) -> None:
        self._writers.shutdown(cancel_futures=True)
        self._readers.shutdown(cancel_futures=True)
        self.backend.close()

    async def _run(
        self, threads: ThreadPoolExecutor, begin: str, work: Work[_Result], turn: Turn = _AT_ONCE
    ) -> _Result:
        def transact() -> _Result:
            with self.backend.engine.begin() as connection:
                connection.exec_driver_sql(begin)
                return work(connection)

        try:
            async with turn:
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(threads, contextvars.copy_context().run, transact)
        except (OperationalError, InterfaceError, InternalError) as error:
            # The driver's words name hosts and users, so they go only to the log.
            self._complain(str(error.orig))
            if self.backend.is_full(error.orig):
                raise ServiceRefusal("storage_full", _FULL) from error
            raise unavailable() from error

    def _complain(self, cause: str) -> None:
        DATABASE_FAILURES.inc()
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + _SECONDS_BETWEEN_COMPLAINTS
            _log.error("The database failed: %s", cause)

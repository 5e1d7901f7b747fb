"""A SQLite file, in WAL mode with full sync."""

import sqlite3
import time
from collections.abc import Collection

from sqlalchemy import Connection, create_engine, event, make_url

from tapete_service.settings import Settings
from tapete_service.store.backends.base import UnusableDatabase, Wake
from tapete_service.store.backends.siblings import Siblings
from tapete_service.store.backends.sqlite_file import FileWatch

_BUSY_SECONDS = 10
_PRAGMAS = (
    f"busy_timeout={1000 * _BUSY_SECONDS}",
    "synchronous=FULL",
    # On macOS a plain sync stops at the drive's cache.
    "fullfsync=ON",
    "foreign_keys=ON",
    # The write-ahead log would otherwise stay as large as the largest restore.
    "journal_size_limit=8388608",
)


class Sqlite:
    # SQLite has one writer at a time, and a queue of our own is fairer and faster than its busy timeout.
    writers = 1
    patience: float | None = None
    begin_read = "BEGIN"
    begin_write = "BEGIN IMMEDIATE"
    # A server does not start on a file that it cannot write to, so it is enough that the file can still be read.
    try_writing = "SELECT count(*) FROM tables WHERE id = ''"
    siblings: Siblings | None = None
    """The server's other workers, if it has any. A file tells nobody of its changes."""

    def __init__(self, settings: Settings) -> None:
        url = make_url(settings.database_url)
        if url.database in (None, "", ":memory:"):
            raise UnusableDatabase("SQLite needs a file, as in sqlite:///tapete.db")
        self.engine = create_engine(url, pool_size=settings.database_connections, hide_parameters=True)
        event.listen(self.engine, "connect", self._prepare)
        FileWatch(self.engine)

    @staticmethod
    def _prepare(connection: sqlite3.Connection, _: object) -> None:
        # The driver's own implicit transactions would leave reads outside them.
        connection.isolation_level = None
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        # Processes that open a new file together race for this, and it does not wait as other statements do.
        give_up = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                connection.execute("PRAGMA journal_mode=WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)

    def begin_migration(self, connection: Connection) -> None:
        connection.exec_driver_sql(self.begin_write)

    def claim(self, connection: Connection, table: str) -> None:
        """A write already holds the whole file."""

    def claim_free(self, connection: Connection, tables: Collection[str]) -> Collection[str]:
        return tables

    def announce(self, table: str) -> None:
        if self.siblings:
            self.siblings.announce(table)

    async def listen(self, wake: Wake) -> None:
        if self.siblings:
            await self.siblings.listen(wake)

    def is_full(self, error: BaseException | None) -> bool:
        return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL

    def close(self) -> None:
        self.engine.dispose()

"""PostgreSQL, which several replicas can share."""

import math
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, event, func, select
from sqlalchemy.engine import ExceptionContext

from tapete_service.settings import Settings
from tapete_service.store.backends.base import UnusableDatabase, Wake
from tapete_service.store.backends.postgres_notices import Notices, engine_for
from tapete_service.store.backends.postgres_url import connection_options
from tapete_service.store.schema import TABLES

_MIGRATION_LOCK = int.from_bytes(b"tapete")
_DISK_FULL = "53100"
_READ_ONLY = "25006"
_CLAIM = select(TABLES.c.id).where(TABLES.c.id == bindparam("table")).with_for_update()
_CLAIM_FREE = "SELECT id FROM tables WHERE id = ANY(%s) FOR UPDATE SKIP LOCKED"


class Postgres:
    # One snapshot for a whole read. A write instead has to see what was committed while it waited for its claim.
    begin_read = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
    try_writing = "UPDATE tables SET seq = seq WHERE false"
    patience: float | None = 0.1

    def __init__(self, settings: Settings) -> None:
        self.writers = settings.database_connections // 2
        self.begin_write = "; ".join(
            (
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED",
                # Frees a table that a frozen replica has claimed.
                "SET LOCAL idle_in_transaction_session_timeout='20s'",
                # Frees the thread of a command that has been given up on.
                f"SET LOCAL lock_timeout={math.ceil(1000 * settings.database_timeout_seconds)}",
                # An answered command is on disk even where the cluster's default does not wait for it.
                "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit')='off'",
            )
        )
        options = connection_options(settings.database_url)
        self.engine = engine_for(options, pool_size=settings.database_connections)
        event.listen(self.engine, "handle_error", self._leave_a_standby)
        self._notices = Notices(options)

    @staticmethod
    def _leave_a_standby(failure: ExceptionContext) -> None:
        """New connections look for the primary, which the name or another of the hosts may lead to by now."""
        if getattr(failure.original_exception, "sqlstate", None) == _READ_ONLY:
            failure.is_disconnect = True

    def begin_migration(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise UnusableDatabase(f"its encoding is {encoding}, which cannot hold every name; create it as UTF8")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))

    def claim(self, connection: Connection, table: str) -> None:
        connection.execute(_CLAIM, {"table": table})

    def claim_free(self, connection: Connection, tables: Collection[str]) -> Collection[str]:
        return set(connection.exec_driver_sql(_CLAIM_FREE, (list(tables),)).scalars().all())

    def announce(self, table: str) -> None:
        self._notices.announce(table)

    async def listen(self, wake: Wake) -> None:
        await self._notices.listen(wake)

    def is_full(self, error: BaseException | None) -> bool:
        return getattr(error, "sqlstate", None) == _DISK_FULL

    def close(self) -> None:
        self._notices.close()
        self.engine.dispose()

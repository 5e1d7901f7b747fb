"""Replicas tell each other of the tables that they wrote to, with NOTIFY. A notice may be lost: they also poll."""

import asyncio
import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from sqlalchemy import Engine, create_engine, event, text
from sqlalchemy.exc import SQLAlchemyError

from tapete_service.store.backends.base import Wake

_log = logging.getLogger(__name__)
_CHANNEL = "tapete"
_TRIAL_CHANNEL = "tapete_trial"
_NOTIFY = text("SELECT pg_notify(:channel, payload) FROM unnest(CAST(:payloads AS text[])) AS payload")
# What is written meanwhile shares the next statement.
_SECONDS_BETWEEN_NOTICES = 0.005
_RELISTEN_SECONDS = 1
_TRIAL_SECONDS = 5
_SECONDS_BETWEEN_TRIALS = 60


def engine_for(options: dict[str, Any], **pooling: Any) -> Engine:
    engine = create_engine(
        "postgresql+psycopg://",
        pool_pre_ping=True,
        hide_parameters=True,
        # Prepared statements belong to a session, which a pooler in transaction mode does not keep.
        connect_args={**options, "prepare_threshold": None},
        **pooling,
    )
    # Such a pooler also hands on the notices of whoever had the session before, and psycopg keeps any not taken.
    event.listen(engine, "connect", lambda connection, _: connection.add_notify_handler(lambda _: None))
    return engine


class Notices:
    """They are sent after the commit. A transaction that notifies holds a lock on the whole cluster while it syncs."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        self._engine = engine_for(options, pool_size=1, isolation_level="AUTOCOMMIT")
        self._sender = ThreadPoolExecutor(1, "tapete-notices")
        self._unsent: set[str] = set()
        self._lock = threading.Lock()

    def announce(self, table: str) -> None:
        with self._lock:
            if not self._unsent:
                self._sender.submit(self._send_unsent)
            self._unsent.add(table)

    async def listen(self, wake: Wake) -> None:
        import psycopg  # Only here, so that a server on SQLite starts sooner.

        while True:
            try:
                await self._listen_once(wake)
                await asyncio.sleep(_SECONDS_BETWEEN_TRIALS)
            except (psycopg.Error, SQLAlchemyError) as error:
                _log.debug("Not listening for changes, so only polling: %s", error)
                await asyncio.sleep(_RELISTEN_SECONDS)

    def close(self) -> None:
        self._sender.shutdown()
        self._engine.dispose()

    async def _listen_once(self, wake: Wake) -> None:
        """Returns if a trial notice does not arrive. Behind a pooler, the real ones would go to its other clients."""
        import psycopg

        options: dict[str, Any] = {**self._options, "autocommit": True, "prepare_threshold": None}
        async with await psycopg.AsyncConnection.connect(**options) as connection:
            await connection.execute(f"LISTEN {_TRIAL_CHANNEL}")
            await asyncio.wrap_future(self._sender.submit(self._notify, _TRIAL_CHANNEL, [""]))
            if not [notice async for notice in connection.notifies(timeout=_TRIAL_SECONDS, stop_after=1)]:
                _log.debug("Notices do not arrive, as behind a pooler in transaction mode, so only polling")
                return
            await connection.execute(f"LISTEN {_CHANNEL}; UNLISTEN {_TRIAL_CHANNEL}")
            wake(None)
            async for notice in connection.notifies():
                wake(notice.payload)

    def _send_unsent(self) -> None:
        with self._lock:
            tables, self._unsent = list(self._unsent), set()
        try:
            self._notify(_CHANNEL, tables)
        except SQLAlchemyError as error:
            _log.debug("Other replicas are left to poll for a change: %s", error)
        time.sleep(_SECONDS_BETWEEN_NOTICES)

    def _notify(self, channel: str, payloads: list[str]) -> None:
        with self._engine.connect() as connection:
            connection.execute(_NOTIFY, {"channel": channel, "payloads": payloads})

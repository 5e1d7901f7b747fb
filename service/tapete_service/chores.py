"""Work that every replica does in the background."""

import asyncio
import contextlib
import logging
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial

from tapete_service.errors import ServiceRefusal
from tapete_service.store.creation import forget_unfinished, unfinished_before
from tapete_service.store.database import Database
from tapete_service.store.log import milliseconds
from tapete_service.store.replies import forget_replies

_log = logging.getLogger(__name__)

_SWEEP_SECONDS = 3_600
_LONGEST_RESTORE = timedelta(days=1)


@contextlib.contextmanager
def surviving(what: str) -> Iterator[None]:
    """For one pass of a loop that has to outlive any fault, because its next pass tries again."""
    try:
        yield
    except ServiceRefusal:
        pass  # The database is away, which it has logged.
    except Exception:
        _log.exception("Could not %s", what)


async def sweep_replies(database: Database, kept: timedelta) -> None:
    """Idempotency records expire."""
    while True:
        with surviving("delete old idempotency records"):
            while await database.write(lambda it: forget_replies(it, milliseconds(datetime.now(UTC) - kept))):
                pass
        await asyncio.sleep(_SWEEP_SECONDS)


async def sweep_unfinished_tables(database: Database) -> None:
    """A server that stops during a restore leaves part of a log, which nobody can reach."""
    while True:
        with surviving("delete unfinished tables"):
            for table in await database.read(partial(unfinished_before, datetime.now(UTC) - _LONGEST_RESTORE)):
                await database.write(partial(forget_unfinished, table))
        await asyncio.sleep(_SWEEP_SECONDS)

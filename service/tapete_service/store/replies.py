"""Idempotent replies. Each is written in the same transaction as its events."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, tuple_

from tapete_engine.base.phrase import Phrase
from tapete_service.errors import ServiceRefusal
from tapete_service.store.rows import insert_rows, select_rows
from tapete_service.store.schema import REPLIES

_KEY = (REPLIES.c.table_id, REPLIES.c.seat_id, REPLIES.c.key)
_FORGOTTEN_AT_ONCE = 500


class Idempotency(NamedTuple):
    key: str
    fingerprint: str
    """Of the request, so that the same key on another one is noticed."""


class Replies:
    """Those of one transaction."""

    def __init__(self, connection: Connection, wanted: Collection[tuple[str, str, str]]) -> None:
        """`wanted` has the table, seat and key of each reply that may be asked for."""
        self._connection = connection
        self._unwritten: list[tuple[str, str, str, str, str, int]] = []
        rows = select_rows(connection, REPLIES, list(wanted)) if wanted else ()
        self._known = {(row.table_id, row.seat_id, row.key): (row.fingerprint, row.body) for row in rows}

    def earlier(self, table: str, seat: str, sent: Idempotency) -> str | None:
        if (known := self._known.get((table, seat, sent.key))) is None:
            return None
        if known[0] != sent.fingerprint:
            raise ServiceRefusal(
                "idempotency_key_reused", Phrase("This Idempotency-Key was already used for another request.")
            )
        return str(known[1])

    def add(self, table: str, seat: str, sent: Idempotency, body: str, now: int) -> None:
        self._known[table, seat, sent.key] = (sent.fingerprint, body)
        self._unwritten.append((table, seat, sent.key, sent.fingerprint, body, now))

    def write(self) -> None:
        insert_rows(self._connection, REPLIES, self._unwritten)


def forget_replies(connection: Connection, before: int) -> int:
    """Deletes only a few, so that commands never wait long behind it, and returns how many."""
    old = select(*_KEY).where(REPLIES.c.created_at < before).limit(_FORGOTTEN_AT_ONCE).with_for_update(skip_locked=True)
    return connection.execute(delete(REPLIES).where(tuple_(*_KEY).in_(old))).rowcount

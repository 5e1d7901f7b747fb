"""Webhooks' rows. What they post, and how far they have got, is JSON that the store does not look into."""

import secrets
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from tapete_service.store.positions import Position, heads_of, is_in_log
from tapete_service.store.rows import update_rows
from tapete_service.store.schema import TABLES, WEBHOOKS

NEVER = 2**62


class StoredWebhook(NamedTuple):
    """The columns of `WebhookRow`."""

    id: str
    table_id: str
    seat_id: str
    target: str
    secret: str
    created_at: int
    paused: bool
    stamp: int
    read_to: int
    due_at: int
    wake_at: int
    progress: str


class Change(NamedTuple):
    """It is made only if the row still has the stamp that `row` was read with."""

    row: StoredWebhook
    head: Position | None = None
    """For a change that took something from the log, the head that it saw."""


class Backlog(NamedTuple):
    webhooks: int
    events: int


_ROWS = select(*(WEBHOOKS.c[name] for name in StoredWebhook._fields))
_MOVING = ("stamp", "read_to", "due_at", "wake_at", "progress")
_HAS_WORK = (~WEBHOOKS.c.paused, or_(WEBHOOKS.c.read_to < TABLES.c.seq, WEBHOOKS.c.wake_at <= bindparam("now")))
_WITH_TABLES = WEBHOOKS.join(TABLES, TABLES.c.id == WEBHOOKS.c.table_id)
_DUE = _ROWS.select_from(_WITH_TABLES).where(WEBHOOKS.c.due_at <= bindparam("now"), *_HAS_WORK)
_DUE_AT_TABLES = _DUE.where(WEBHOOKS.c.table_id.in_(bindparam("tables", expanding=True)))
_LONGEST_DUE = _DUE.order_by(WEBHOOKS.c.due_at).limit(bindparam("limit"))
_BACKLOG = (
    select(func.count(), func.coalesce(func.sum(TABLES.c.seq - WEBHOOKS.c.read_to), 0))
    .select_from(_WITH_TABLES)
    .where(WEBHOOKS.c.due_at < NEVER, *_HAS_WORK)
)


def new_stamp() -> int:
    """A count could come round again after a failover."""
    return secrets.randbits(62)


def webhooks_of(connection: Connection, table: str, seat: str, *, locked: bool = False) -> list[StoredWebhook]:
    """Oldest first."""
    own = _ROWS.where(WEBHOOKS.c.table_id == table, WEBHOOKS.c.seat_id == seat).order_by(WEBHOOKS.c.created_at)
    return [StoredWebhook(*row) for row in connection.execute(own.with_for_update() if locked else own).all()]


def add_webhook(connection: Connection, row: StoredWebhook) -> None:
    connection.execute(insert(WEBHOOKS), row._asdict())


def replace_webhook(connection: Connection, row: StoredWebhook) -> None:
    connection.execute(update(WEBHOOKS).where(WEBHOOKS.c.id == row.id), row._asdict())


def delete_webhook(connection: Connection, webhook: str) -> None:
    connection.execute(delete(WEBHOOKS).where(WEBHOOKS.c.id == webhook))


def due_at_tables(connection: Connection, now: int, tables: Collection[str]) -> list[StoredWebhook]:
    rows = connection.execute(_DUE_AT_TABLES, {"now": now, "tables": list(tables)}).all()
    return [StoredWebhook(*row) for row in rows]


def longest_due(connection: Connection, now: int, limit: int) -> list[StoredWebhook]:
    return [StoredWebhook(*row) for row in connection.execute(_LONGEST_DUE, {"now": now, "limit": limit}).all()]


def backlog(connection: Connection, now: int) -> Backlog:
    return Backlog(*map(int, connection.execute(_BACKLOG, {"now": now}).one()))


def apply_changes(connection: Connection, changes: Sequence[Change]) -> dict[str, int]:
    """The new stamps of those that were made, by id. A pause, or a log that is now another, stops any more reading."""
    heads = heads_of(connection, list({row.table_id for row, head in changes if head}))
    reading = [
        row
        for row, head in changes
        if head and (heads.get(row.table_id) == head or is_in_log(connection, row.table_id, head))
    ]
    stamps = {row.id: new_stamp() for row, _ in changes}
    made: list[str] = []
    for rows, condition in ((reading, "NOT paused"), ([row for row, head in changes if not head], "TRUE")):
        values = [(it.id, it.stamp, stamps[it.id], it.read_to, it.due_at, it.wake_at, it.progress) for it in rows]
        # In one order on every replica, so that two do not wait for each other.
        made += update_rows(connection, WEBHOOKS, ("id", "stamp"), _MOVING, sorted(values), condition)
    return {webhook: stamps[webhook] for webhook in made}

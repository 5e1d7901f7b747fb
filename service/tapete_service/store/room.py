"""Keeps a log to a size whose export this server would restore."""

from sqlalchemy import Connection, LargeBinary, bindparam, cast, func, select

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_service.store.schema import EVENTS

# Far more than a turn of play writes, so it is sheets in bulk that are refused, and play goes on.
BULKY_CHARACTERS = 200_000
_FOR_BULK = 0.8
_AROUND_THE_EVENTS = 200
_BYTES = {
    dialect: select(func.coalesce(func.sum(length + 1), 0)).where(EVENTS.c.table_id == bindparam("table"))
    for dialect, length in (
        ("sqlite", func.length(cast(EVENTS.c.body, LargeBinary))),
        ("postgresql", func.octet_length(EVENTS.c.body)),
    )
}


def export_bytes(connection: Connection, table: str) -> int:
    """At most. The database reads the whole log for it."""
    return _AROUND_THE_EVENTS + int(connection.execute(_BYTES[connection.dialect.name], {"table": table}).scalar_one())


def require_room_for_bulk(connection: Connection, table: str, size: int, max_export_bytes: int) -> None:
    if export_bytes(connection, table) + size > _FOR_BULK * max_export_bytes:
        detail = Phrase(
            "The table's log is too long to take so much at once: its export could not be restored past {most:,} "
            "bytes. Do less at once, or open a new table.",
            most=max_export_bytes,
        )
        raise Illegal("limit_reached", detail)


def require_restorable(size: int, max_export_bytes: int) -> None:
    if size > max_export_bytes:
        detail = Phrase(
            "The export would have {size:,} bytes, and this server restores at most {most:,}. Its operator can "
            "raise TAPETE_MAX_RESTORE_BYTES.",
            size=size,
            most=max_export_bytes,
        )
        raise Illegal("limit_reached", detail)

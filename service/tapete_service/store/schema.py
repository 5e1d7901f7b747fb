"""The SQL tables. A change here needs a migration, and a test fails until it has one."""

from sqlalchemy import BigInteger, ForeignKeyConstraint, Index, Table, Text
from sqlmodel import Field, SQLModel


class TableRow(SQLModel, table=True):
    __tablename__ = "tables"

    id: str = Field(primary_key=True)
    seq: int = Field(sa_type=BigInteger)
    # Times are Unix milliseconds, which both databases compare in the same way.
    next_deadline: int | None = Field(default=None, sa_type=BigInteger, index=True)
    created_at: int = Field(sa_type=BigInteger)


class _OfTable(SQLModel):
    table_id: str = Field(primary_key=True, foreign_key="tables.id", ondelete="CASCADE")


class EventRow(_OfTable, table=True):
    __tablename__ = "events"

    seq: int = Field(primary_key=True, sa_type=BigInteger)
    format: int
    body: str = Field(sa_type=Text)


class SnapshotRow(_OfTable, table=True):
    """Only a cache: one in another format is ignored, and the log is replayed instead."""

    __tablename__ = "snapshots"

    seq: int = Field(primary_key=True, sa_type=BigInteger)
    format: int
    state: str = Field(sa_type=Text)


class TokenRow(_OfTable, table=True):
    __tablename__ = "tokens"

    seat_id: str = Field(primary_key=True)
    digest: str = Field(unique=True, index=True)


class ReplyRow(_OfTable, table=True):
    """The first answer to a request that had an idempotency key."""

    __tablename__ = "replies"

    seat_id: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    fingerprint: str
    body: str = Field(sa_type=Text)
    created_at: int = Field(sa_type=BigInteger, index=True)


class WebhookRow(SQLModel, table=True):
    """It hangs on its maker's token, so it ends in the transaction that revokes or replaces that."""

    __tablename__ = "webhooks"
    __table_args__ = (
        ForeignKeyConstraint(["table_id", "seat_id"], ["tokens.table_id", "tokens.seat_id"], ondelete="CASCADE"),
        Index("ix_webhooks_seat", "table_id", "seat_id"),
    )

    id: str = Field(primary_key=True)
    table_id: str
    seat_id: str
    secret: str
    paused: bool
    created_at: int = Field(sa_type=BigInteger)
    # Changes with each save, so that of two replicas which read the row only one goes on.
    stamp: int = Field(sa_type=BigInteger)
    # The cursor: the last `seq` that it has read.
    read_to: int = Field(sa_type=BigInteger)
    # It is left alone until then, for a lease, a rate or a retry.
    due_at: int = Field(sa_type=BigInteger)
    # From then it has work even with no new event: something unsent, or a reminder.
    wake_at: int = Field(sa_type=BigInteger)
    target: str = Field(sa_type=Text)
    progress: str = Field(sa_type=Text)


class AllowanceRow(SQLModel, table=True):
    __tablename__ = "allowances"

    channel: str = Field(primary_key=True)
    # When the whole of its burst is allowed again.
    rested_at: int = Field(sa_type=BigInteger)


class RevokedLinksRow(_OfTable, table=True):
    """The links to a table's maps that were made in a span of time, in Unix microseconds."""

    __tablename__ = "revoked_links"

    made_from: int = Field(primary_key=True, sa_type=BigInteger)
    made_until: int = Field(primary_key=True, sa_type=BigInteger)


class ServerKeyRow(SQLModel, table=True):
    __tablename__ = "server_keys"

    name: str = Field(primary_key=True)
    secret: str


METADATA = SQLModel.metadata
# Queries use these directly: an ORM session costs three times as much for each command.
TABLES: Table = METADATA.tables["tables"]
EVENTS: Table = METADATA.tables["events"]
SNAPSHOTS: Table = METADATA.tables["snapshots"]
TOKENS: Table = METADATA.tables["tokens"]
REPLIES: Table = METADATA.tables["replies"]
WEBHOOKS: Table = METADATA.tables["webhooks"]
ALLOWANCES: Table = METADATA.tables["allowances"]
REVOKED_LINKS: Table = METADATA.tables["revoked_links"]
SERVER_KEYS: Table = METADATA.tables["server_keys"]

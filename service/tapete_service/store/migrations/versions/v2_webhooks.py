"""Webhooks, and the server's own keys."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "webhooks",
        sa.Column("id", sa.String, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("table_id", "seat_id", "secret")),
        sa.Column("paused", sa.Boolean, nullable=False),
        *(
            sa.Column(name, sa.BigInteger, nullable=False)
            for name in ("created_at", "stamp", "read_to", "due_at", "wake_at")
        ),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("target", "progress")),
        sa.ForeignKeyConstraint(["table_id", "seat_id"], ["tokens.table_id", "tokens.seat_id"], ondelete="CASCADE"),
        sa.Index("ix_webhooks_seat", "table_id", "seat_id"),
    )
    op.create_table(
        "server_keys", sa.Column("name", sa.String, primary_key=True), sa.Column("secret", sa.String, nullable=False)
    )

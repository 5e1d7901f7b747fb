"""The rates that webhooks share, and the links to maps that were revoked."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "allowances",
        sa.Column("channel", sa.String, primary_key=True),
        sa.Column("rested_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "revoked_links",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        *(sa.Column(name, sa.BigInteger, primary_key=True) for name in ("made_from", "made_until")),
    )

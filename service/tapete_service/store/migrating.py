"""Brings a database's schema up to date. Alembic is slow to import, so a start that needs no migration does without."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, insert, inspect, select

from tapete_service.store.backends.base import UnusableDatabase
from tapete_service.store.schema import METADATA

LATEST_REVISION = "3"
"""That of the last file in migrations/versions."""

# Alembic's own record, as it would make it.
_REVISION = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def bring_up_to_date(connection: Connection) -> None:
    if not inspect(connection).has_table(_REVISION.name):
        METADATA.create_all(connection, checkfirst=False)
        _REVISION.create(connection)
        connection.execute(insert(_REVISION), {"version_num": LATEST_REVISION})
    elif connection.scalar(select(_REVISION)) != LATEST_REVISION:
        run_migrations(connection)


def run_migrations(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise UnusableDatabase(f"a newer Tapete wrote it, so upgrade this one ({error})") from error

"""What each subcommand of `tapete` does."""

import argparse
import asyncio
import sys
from contextlib import closing

from pydantic import ValidationError

from tapete_engine.base.refusal import Refusal
from tapete_engine.base.validation import problem_with
from tapete_service.serving import listen, serve
from tapete_service.settings import Settings
from tapete_service.store.backends.base import UnusableDatabase
from tapete_service.store.database import Database
from tapete_service.store.tables import Tables
from tapete_service.store.upkeep import back_up, list_tables
from tapete_service.telemetry.logs import log_as_json
from tapete_service.workers import serve_with_workers


def run(arguments: argparse.Namespace) -> None:
    settings = _settings()
    log_as_json(settings.log_level)
    try:
        with closing(Database(settings)) as database:
            _BY_NAME[arguments.command](arguments, settings, database)
    except UnusableDatabase as error:
        sys.exit(f"Cannot use the database in TAPETE_DATABASE_URL: {error}")
    except Refusal as refusal:
        sys.exit(refusal.detail)


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        sys.exit("; ".join(f"TAPETE_{str(one['loc'][0]).upper()}: {problem_with(one)}" for one in error.errors()))


def _serve(arguments: argparse.Namespace, settings: Settings, database: Database) -> None:
    listener = listen(arguments.host, arguments.port)
    database.migrate()
    if arguments.workers == 1:
        serve(listener, settings, database)
    else:
        # Each worker has connections of its own.
        database.close()
        serve_with_workers(listener, settings, arguments.workers)


def _list_tables(_: argparse.Namespace, __: Settings, database: Database) -> None:
    database.require_existing()
    database.migrate()
    tables = asyncio.run(list_tables(database))
    print("id\tcreated\tevents\tgm_seats\tname")
    for table in tables:
        print(table.id, f"{table.created:%Y-%m-%d %H:%M}", table.events, ",".join(table.gm_seats), table.name, sep="\t")


def _reissue_token(arguments: argparse.Namespace, _: Settings, database: Database) -> None:
    database.require_existing()
    database.migrate()
    print(asyncio.run(Tables(database).reissue(arguments.table, arguments.seat)))


def _back_up(arguments: argparse.Namespace, _: Settings, database: Database) -> None:
    # Not migrated: this may be the copy that is taken before an upgrade.
    database.require_existing()
    try:
        back_up(database, arguments.file)
    except OSError as error:
        sys.exit(f"Cannot write {arguments.file}: {error.strerror or error}.")


_BY_NAME = {"serve": _serve, "tables": _list_tables, "reissue-token": _reissue_token, "backup": _back_up}

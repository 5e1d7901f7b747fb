"""All that differs between SQLite and PostgreSQL."""

from collections.abc import Callable

from sqlalchemy.exc import ArgumentError

from tapete_service.settings import Settings
from tapete_service.store.backends.base import Backend, UnusableDatabase
from tapete_service.store.backends.postgres import Postgres
from tapete_service.store.backends.sqlite import Sqlite

_BACKENDS: dict[str, Callable[[Settings], Backend]] = {
    "sqlite": Sqlite,
    "postgres": Postgres,
    "postgresql": Postgres,
    "postgresql+psycopg": Postgres,
}


def backend_for(settings: Settings) -> Backend:
    try:
        return _BACKENDS[settings.database_url.partition("://")[0]](settings)
    except (ArgumentError, KeyError, ValueError):
        # The URL may hold a password, so it is not repeated.
        raise UnusableDatabase("it must be sqlite:///path or postgresql://user:password@host/database") from None

"""What the store asks of a kind of database."""

from collections.abc import Callable, Collection
from typing import Protocol

from sqlalchemy import Connection, Engine

Wake = Callable[[str | None], None]
"""Told of a table that changed, or with None that any may have."""


class UnusableDatabase(Exception):
    """The operator has to change something. The message says what."""


class Backend(Protocol):
    engine: Engine
    writers: int
    patience: float | None
    """The seconds after which a group of commands that is slow to commit is overtaken, if one can be."""
    begin_read: str
    begin_write: str
    try_writing: str
    """A statement that changes nothing and waits for no writer, and fails where commands could not be stored."""

    def begin_migration(self, connection: Connection) -> None:
        """Waits for any other process that is migrating."""

    def claim(self, connection: Connection, table: str) -> None:
        """Keeps other writers off the table until this transaction ends."""

    def claim_free(self, connection: Connection, tables: Collection[str]) -> Collection[str]:
        """Claims those that it need not wait for, and gives them."""

    def announce(self, table: str) -> None:
        """After a commit, wakes whoever listens. It neither waits nor fails."""

    async def listen(self, wake: Wake) -> None:
        """Only a shortcut: whoever listens must also poll."""

    def is_full(self, error: BaseException | None) -> bool: ...

    def close(self) -> None: ...

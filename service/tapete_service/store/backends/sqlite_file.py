"""Notices that a backup has been moved into the place of the SQLite file. Connections would go on in the old one."""

import sqlite3
from pathlib import Path

from sqlalchemy import Engine, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

_COMPANIONS = ("-wal", "-shm")


class FileWatch:
    def __init__(self, engine: Engine) -> None:
        self._path = Path(engine.url.database or "").absolute()
        self._inode: int | None = None
        event.listen(engine, "do_connect", self._before_connecting)
        event.listen(engine, "connect", self._connected)
        event.listen(engine, "checkout", self._before_use)

    def _before_connecting(self, *_: object) -> None:
        inode = self._inode_now()
        if self._inode in (None, inode):
            return
        if inode is None:
            raise sqlite3.OperationalError(f"{self._path} is gone")
        # SQLite would replay the old file's last commits into the new one, and so damage it.
        if any(Path(f"{self._path}{suffix}").exists() for suffix in _COMPANIONS):
            raise sqlite3.OperationalError(f"{self._path} was replaced, so delete its -wal and -shm files")
        self._inode = inode

    def _connected(self, _: object, entry: ConnectionPoolEntry) -> None:
        entry.info["inode"] = self._inode = self._inode or self._inode_now()

    def _before_use(self, _: object, entry: ConnectionPoolEntry, __: object) -> None:
        if entry.info["inode"] != self._inode_now():
            raise DisconnectionError

    def _inode_now(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except FileNotFoundError:
            return None

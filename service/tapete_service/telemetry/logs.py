"""Logs, as one JSON object a line on standard error."""

import asyncio
import json
import logging
import sys
import time
from contextlib import suppress
from contextvars import ContextVar
from functools import lru_cache

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# A pipe takes this much whole, so the lines of several workers do not mix.
_WRITTEN_AT_ONCE = 4096


@lru_cache(maxsize=1)
def _to_the_second(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))


def _line(at: float, level: int, logger: str, message: str, fields: dict[str, object]) -> str:
    line = {
        "time": f"{_to_the_second(int(at))}.{int(at % 1 * 1000):03}+00:00",
        "level": logging.getLevelName(level).lower(),
        "logger": logger,
        "message": message,
        "request_id": request_id.get(),
        **fields,
    }
    return json.dumps({name: value for name, value in line.items() if value is not None})


class _JsonLines(logging.Formatter):
    """A record's own values come as `extra={"fields": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        exception = self.formatException(record.exc_info) if record.exc_info else None
        fields = {**getattr(record, "fields", {}), "exception": exception}
        return _line(record.created, record.levelno, record.name, record.getMessage(), fields)


class BusyLog:
    """The lines of one turn of the event loop share a write. A record and a write for each cost a fifth of a roll."""

    def __init__(self, logger: logging.Logger) -> None:
        self._logger = logger
        self._unwritten = ""

    def add(self, level: int, message: str, fields: dict[str, object]) -> None:
        """The caller has checked the logger's level."""
        line = _line(time.time(), level, self._logger.name, message, fields) + "\n"
        if len(self._unwritten) + len(line) > _WRITTEN_AT_ONCE:
            self._write()
        if not self._unwritten:
            asyncio.get_running_loop().call_soon(self._write)
        self._unwritten += line

    def _write(self) -> None:
        lines, self._unwritten = self._unwritten, ""
        # A log that cannot be written must not stop the server.
        with suppress(OSError):
            sys.stderr.write(lines)


def log_as_json(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    # Libraries stay at warnings: below that they log query strings and frames, which hold tokens.
    logging.basicConfig(handlers=[handler], level=logging.ERROR if level == "error" else logging.WARNING, force=True)
    logging.getLogger("tapete_service").setLevel(level.upper())
    logging.captureWarnings(True)

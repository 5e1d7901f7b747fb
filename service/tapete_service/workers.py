"""Several processes on one port. Each is a replica, but they share their rate limits and their metrics."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
import time
from contextlib import closing
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple, cast

from tapete_service.api.buckets import SharedBuckets
from tapete_service.serving import GRACE_SECONDS, announce, run_app, serve_metrics
from tapete_service.settings import Settings
from tapete_service.store.backends.siblings import Siblings
from tapete_service.store.backends.sqlite import Sqlite
from tapete_service.store.database import Database
from tapete_service.telemetry.logs import log_as_json
from tapete_service.telemetry.metrics import add_up_in, forget_process

_log = logging.getLogger(__name__)

# So that a worker that cannot start does not take a core with its attempts.
_SECONDS_BEFORE_RESTART = 1
_SECONDS_TO_STOP = GRACE_SECONDS + 5


class _Worker(NamedTuple):
    listener: socket.socket
    settings: Settings
    buckets: SharedBuckets
    siblings: Siblings

    def start(self) -> BaseProcess:
        # A fork would inherit database connections, and metrics that are kept in memory.
        process = multiprocessing.get_context("spawn").Process(target=self._serve)
        process.start()
        _log.info("A worker started", extra={"fields": {"pid": process.pid}})
        return process

    def _serve(self) -> None:
        log_as_json(self.settings.log_level)
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        with closing(Database(self.settings)) as database:
            if isinstance(database.backend, Sqlite):
                database.backend.siblings = self.siblings
            run_app(self.listener, self.settings, database, self.buckets)


def _stop_with_parent() -> None:
    """A parent that is killed would otherwise leave workers that keep its port."""
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os.kill(os.getpid(), signal.SIGTERM)


def serve_with_workers(listener: socket.socket, settings: Settings, count: int) -> None:
    """The database is already migrated. Returns once a signal has stopped every worker."""
    if sys.platform == "win32":
        sys.exit("--workers needs Linux or macOS. Run several servers on one database instead.")
    try:
        temporary = tempfile.TemporaryDirectory(prefix="tapete-metrics-")
    except OSError as error:
        sys.exit(f"--workers needs a folder that it can write to, in TMPDIR: {error}.")
    with temporary as folder:
        add_up_in(folder)
        serve_metrics(listener, settings)
        buckets = SharedBuckets()
        workers = [_Worker(listener, settings, buckets, siblings) for siblings in Siblings.group_of(count)]
        running: dict[BaseProcess, _Worker] = {}
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            for worker in workers:
                running[worker.start()] = worker
            announce(listener)
            _replace_the_dead(running)
        except KeyboardInterrupt:
            pass
        finally:
            listener.close()
            _stop(list(running))


def _replace_the_dead(running: dict[BaseProcess, _Worker]) -> None:
    while True:
        wait([process.sentinel for process in running])
        for dead in [process for process in running if not process.is_alive()]:
            _log.error("A worker ended", extra={"fields": {"pid": dead.pid, "exit_code": dead.exitcode}})
            forget_process(cast(int, dead.pid))
            time.sleep(_SECONDS_BEFORE_RESTART)
            worker = running.pop(dead)
            running[worker.start()] = worker


def _stop(processes: list[BaseProcess]) -> None:
    for interruption in (signal.SIGTERM, signal.SIGINT):
        signal.signal(interruption, signal.SIG_IGN)
    for process in processes:
        process.terminate()
    give_up = time.monotonic() + _SECONDS_TO_STOP
    for process in processes:
        process.join(max(0, give_up - time.monotonic()))
        process.kill()

"""Runs the app on a port."""

import contextlib
import gc
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn
from prometheus_client import start_http_server

from tapete_service.api.buckets import Buckets
from tapete_service.app import as_served, create_app
from tapete_service.feed.frames import MAX_FRAME_BYTES
from tapete_service.http_protocol import UpgradeDeclining
from tapete_service.settings import Settings
from tapete_service.store.database import Database
from tapete_service.telemetry.metrics import registry

GRACE_SECONDS = 20
# Longer than the two minutes for which a proxy may keep an idle connection, or it would send on one as it closes.
_KEEP_ALIVE_SECONDS = 130
_UNREAD_MILLISECONDS = 120_000


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot listen on {host}, port {port}: {error}. Try another --port.")
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for what is unsent, so a peer that never reads would otherwise keep its connection for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener


def serve(listener: socket.socket, settings: Settings, database: Database) -> None:
    serve_metrics(listener, settings)
    run_app(listener, settings, database, on_ready=lambda: announce(listener))


def announce(listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    print(f"Tapete is at http://{f'[{host}]' if ':' in host else host}:{port}", flush=True)


def serve_metrics(listener: socket.socket, settings: Settings) -> None:
    if settings.metrics_port:
        try:
            start_http_server(settings.metrics_port, listener.getsockname()[0], registry())
        except OSError as error:
            sys.exit(f"Cannot listen on TAPETE_METRICS_PORT, {settings.metrics_port}: {error}.")


def run_app(
    listener: socket.socket,
    settings: Settings,
    database: Database,
    buckets: Buckets | None = None,
    on_ready: Callable[[], None] = lambda: None,
) -> None:
    """In this process, until a signal stops it. From `on_ready` on, that is an orderly stop."""
    _allow_many_sockets()
    config = uvicorn.Config(
        as_served(create_app(settings, database), buckets),
        http=UpgradeDeclining,
        ws="websockets-sansio",
        ws_max_size=MAX_FRAME_BYTES,
        # Compressing for each socket triples the time of a broadcast, and events are small.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=GRACE_SECONDS,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        forwarded_allow_ips=list(settings.trusted_proxies),
        access_log=False,
        log_config=None,
    )
    _spare_the_collector()
    # uvicorn raises the signal again once it has shut down, and an orderly stop is not a failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    on_ready()
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _spare_the_collector() -> None:
    """Full collections would walk every schema and cached table, and stall all requests for a tenth of a second."""
    gc.freeze()
    # Nearly all that a request allocates has no cycle, and is freed without the collector.
    gc.set_threshold(20_000, 20, 20)


def _allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files is less than one table's audience may be."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

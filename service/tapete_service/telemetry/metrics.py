"""Prometheus metrics. No label holds anything that a client chose, so there are few series and no secrets."""

import os
from collections.abc import Iterable

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

_SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

REQUESTS = Counter("tapete_requests_total", "HTTP requests answered.", ["method", "route", "status"])
REQUEST_SECONDS = Histogram(
    "tapete_request_duration_seconds",
    "Time taken to answer an HTTP request.",
    ["route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
PROBLEMS = Counter("tapete_problems_total", "Requests refused, by error code.", ["code"])
EVENTS = Counter("tapete_events_total", "Events that commands and deadlines appended to logs.")
DEADLINES = Counter("tapete_deadlines_total", "Times that a table's overdue deadlines were applied.")
SOCKETS = Gauge("tapete_feed_sockets", "Open feed sockets that have authenticated.", multiprocess_mode="livesum")
SOCKET_CLOSES = Counter("tapete_feed_closes_total", "Feed sockets that the feed closed, by close code.", ["code"])
DATABASE_FAILURES = Counter("tapete_database_failures_total", "Transactions that the database did not carry out.")
WEBHOOK_POSTS = Counter("tapete_webhook_posts_total", "Posts of webhooks and pushes, by how they ended.", ["outcome"])
WEBHOOKS_DISABLED = Counter("tapete_webhooks_disabled_total", "Webhooks that the server switched off.")
WEBHOOK_BACKLOG = Gauge(
    "tapete_webhook_backlog", "Running webhooks that have something to read or to post.", multiprocess_mode="mostrecent"
)
WEBHOOK_BACKLOG_EVENTS = Gauge(
    "tapete_webhook_backlog_events", "Events that running webhooks have yet to read.", multiprocess_mode="mostrecent"
)


def add_up_in(folder: str) -> None:
    """Processes that start from now on keep their metrics there, and each reports those of all."""
    os.environ[_SHARED_FOLDER] = folder


def forget_process(pid: int) -> None:
    """Its sockets are gone. What it counted stays."""
    mark_process_dead(pid)


def registry() -> CollectorRegistry:
    if _SHARED_FOLDER not in os.environ:
        return REGISTRY
    MultiProcessCollector(of_all_workers := CollectorRegistry())
    return of_all_workers


def count_from_zero(error_codes: Iterable[str], close_codes: Iterable[int], post_failures: Iterable[str]) -> None:
    """Prometheus sees no increase in a series that first appears at 1, so an alert would miss the first error."""
    for error_code in error_codes:
        PROBLEMS.labels(error_code)
    for close_code in close_codes:
        SOCKET_CLOSES.labels(int(close_code))
    for outcome in ("delivered", *post_failures):
        WEBHOOK_POSTS.labels(outcome)

"""Turns a PostgreSQL URL into the options that libpq connects with."""

import re
from typing import Any

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

# SQLAlchemy reads neither several hosts nor a socket's folder in the place of the host, so libpq reads those.
_LIBPQ_HOSTS = re.compile(r"(?P<before>[\w+]+://(?:[^:/]*(?::[^@]*)?@)?+)(?P<hosts>[^/?]*[,%][^/?]*)(?P<after>.*)")
# Without these, a peer that vanishes holds a connection for a quarter of an hour. The URL's own values win.
_DEFAULTS = {
    "application_name": "tapete",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "20000",
}


def connection_options(address: str) -> dict[str, Any]:
    """Raises `ArgumentError` or `ValueError` for what is not a URL."""
    hosts: dict[str, Any] = {}
    if parts := _LIBPQ_HOSTS.fullmatch(address):
        address, hosts = parts["before"] + parts["after"], _hosts_in(parts["hosts"])
    url = make_url(address).set(drivername="postgresql+psycopg")
    if hosts or "," in url.query.get("host", ""):
        hosts |= {name: url.query[name] for name in ("host", "port") if name in url.query}
        url = url.difference_update_query(hosts)
    options = {**_DEFAULTS, **url.get_dialect()().create_connect_args(url)[1], **hosts, "client_encoding": "utf8"}
    if "," in options.get("host", ""):
        # libpq would settle for the first that answers, which may be a standby.
        options.setdefault("target_session_attrs", "read-write")
    return options


def _hosts_in(hosts: str) -> dict[str, Any]:
    import psycopg.conninfo  # Only here, so that a server on SQLite starts sooner.

    try:
        return psycopg.conninfo.conninfo_to_dict(f"postgresql://{hosts}")
    except psycopg.Error as error:
        raise ArgumentError("libpq cannot read the hosts") from error

"""Seat tokens. Only their digests are stored."""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from tapete_engine.base.phrase import Phrase
from tapete_service.errors import ServiceRefusal
from tapete_service.store.positions import HEAD, Position
from tapete_service.store.schema import TABLES, TOKENS

_HOLDERS = (
    select(TOKENS.c.digest, TOKENS.c.table_id, TOKENS.c.seat_id, *HEAD)
    .join_from(TOKENS, TABLES)
    .where(TOKENS.c.digest.in_(bindparam("digests", expanding=True)))
)


class Holder(NamedTuple):
    table: str
    seat: str
    head: Position


def new_token() -> str:
    return secrets.token_urlsafe(32)


def derived_token(issuer_token: str, salt: str) -> str:
    """A token that only its issuer can work out again, so an idempotent reply need store just the random salt."""
    mac = hmac.digest(issuer_token.encode(), salt.encode(), "sha256")
    return base64.urlsafe_b64encode(mac).decode().rstrip("=")


def digest_of(token: str) -> str:
    """A token has 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode()).hexdigest()


def wrong_token() -> ServiceRefusal:
    return ServiceRefusal("unauthenticated", Phrase("This token is not that of any seat at this table."))


def holders_of(connection: Connection, digests: Collection[str]) -> dict[str, Holder]:
    """By digest, for those that are a seat's."""
    rows = connection.execute(_HOLDERS, {"digests": list(digests)}).all()
    return {digest: Holder(table, seat, Position.stored(seq, last)) for digest, table, seat, seq, last in rows}


def holder_among(holders: Mapping[str, Holder], table: str, digest: str) -> Holder:
    """An unknown table looks like a wrong token."""
    holder = holders.get(digest)
    if holder is None or holder.table != table:
        raise wrong_token()
    return holder


def holder_of(connection: Connection, table: str, digest: str) -> Holder:
    return holder_among(holders_of(connection, [digest]), table, digest)


def set_token(connection: Connection, table: str, seat: str, token: str | None) -> None:
    """Replace a seat's token, or with None just remove it."""
    connection.execute(delete(TOKENS).where(TOKENS.c.table_id == table, TOKENS.c.seat_id == seat))
    if token is not None:
        connection.execute(insert(TOKENS), {"table_id": table, "seat_id": seat, "digest": digest_of(token)})

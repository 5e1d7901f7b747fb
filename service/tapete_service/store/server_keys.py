"""Secrets of the server's own. The first replica that needs one makes it, and the others find it."""

import secrets
from contextlib import suppress

from sqlalchemy import insert, select
from sqlalchemy.exc import IntegrityError

from tapete_service.store.database import Database
from tapete_service.store.schema import SERVER_KEYS


async def server_key(database: Database, name: str) -> str:
    """32 random bytes, in base64url."""
    stored = select(SERVER_KEYS.c.secret).where(SERVER_KEYS.c.name == name)
    while (secret := await database.read(lambda connection: connection.scalar(stored))) is None:
        with suppress(IntegrityError):
            await database.write(
                lambda it: it.execute(insert(SERVER_KEYS), {"name": name, "secret": secrets.token_urlsafe(32)})
            )
    return str(secret)

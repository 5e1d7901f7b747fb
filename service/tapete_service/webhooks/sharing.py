"""A chat service counts posts by channel, so all the webhooks that post to one share its rate."""

import hashlib
import time
from functools import partial
from urllib.parse import urlsplit

from sqlalchemy import Connection

from tapete_service.store.allowances import put_off, spend
from tapete_service.store.database import Database
from tapete_service.webhooks.pacing import Rate

# These count all that one sender posts, whatever the topic.
_COUNTED_BY_SENDER = ("ntfy.sh",)
# A longer wait is for the one webhook that was told it, whose seat can cut it short.
_LONGEST_SHARED_SECONDS = 60


def channel_of(url: str) -> str:
    """A digest, as the URL is a secret. Its query only picks a thread or a title."""
    parts = urlsplit(url)
    path = "" if parts.hostname in _COUNTED_BY_SENDER else parts.path.rstrip("/")
    return hashlib.sha256(f"{parts.hostname} {parts.port} {path}".encode()).hexdigest()


class SharedRate:
    def __init__(self, database: Database, url: str, rate: Rate) -> None:
        self._database, self._channel = database, channel_of(url)
        self._cost = int(1000 * rate.seconds)
        self._credit = (rate.burst - 1) * self._cost

    async def take_turn(self) -> float:
        """0 if a post may go now, which is then counted; otherwise the seconds to wait."""
        if not self._cost:
            return 0

        def work(connection: Connection) -> int:
            return spend(connection, self._channel, int(1000 * time.time()), self._cost, self._credit)

        return await self._database.write(work) / 1000

    async def hold(self, seconds: float) -> None:
        """The service has asked for a rest."""
        if self._cost and 0 < seconds <= _LONGEST_SHARED_SECONDS:
            rested_at = int(1000 * (time.time() + seconds)) + self._credit
            await self._database.write(partial(put_off, channel=self._channel, rested_at=rested_at))

"""The one place from which the server calls out. It is imported when first needed, since aiohttp is slow to load."""

import errno
import socket
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

import aiohttp
from yarl import URL

from tapete_service.webhooks.addresses import Reach
from tapete_service.webhooks.pacing import asked_wait
from tapete_service.webhooks.progress import FailureReason, WebhookFailure

# A reply's body is never read. One that has not ended with its headers costs the connection, and at most this buffer.
_BUFFER_BYTES = 16_384


class Answer(NamedTuple):
    failure: WebhookFailure | None
    asked_wait: float = 0


def _failed(reason: FailureReason, status: int | None = None) -> WebhookFailure:
    return WebhookFailure(at=datetime.now(UTC), reason=reason, status=status)


class Client:
    def __init__(self, reach: Reach, timeout_seconds: float) -> None:
        self._reach = reach
        self._sessions = {
            scheme: aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(
                    limit=0,
                    # The stock one has a few threads, which names that never resolve would keep from all the others.
                    resolver=aiohttp.AsyncResolver(),
                    socket_factory=partial(self._socket_for, scheme),
                ),
                timeout=aiohttp.ClientTimeout(total=timeout_seconds),
                cookie_jar=aiohttp.DummyCookieJar(),
                auto_decompress=False,
                read_bufsize=_BUFFER_BYTES,
            )
            for scheme in ("http", "https")
        }

    async def post(self, url: str, query: Mapping[str, str], headers: Mapping[str, str], body: bytes) -> Answer:
        """aiohttp's errors name the URL, so only their kind gets out of here."""
        try:
            address = URL(url, encoded=True)
            address = address.update_query(query) if query else address
            session = self._sessions[address.scheme]
            async with session.post(address, data=body, headers=headers, allow_redirects=False) as reply:
                failure = None if 200 <= reply.status < 300 else _failed("status", reply.status)
                return Answer(failure, asked_wait(reply.headers, datetime.now(UTC)))
        except TimeoutError:
            return Answer(_failed("timeout"))
        except aiohttp.ClientSSLError:
            return Answer(_failed("certificate"))
        except (aiohttp.ClientError, OSError, ValueError) as error:
            return Answer(_failed("address_refused" if getattr(error, "errno", 0) == errno.EACCES else "unreachable"))

    async def close(self) -> None:
        for session in self._sessions.values():
            await session.close()

    def _socket_for(self, scheme: str, found: tuple[Any, ...]) -> socket.socket:
        """This is given the very address that is connected to, so a name cannot pass and then lead elsewhere."""
        family, kind, protocol, _, address = found
        if not self._reach.allows(scheme, address[0]):
            raise PermissionError(errno.EACCES, "Webhooks may not call this address")
        return socket.socket(family, kind, protocol)

"""Posts one message: signed as Standard Webhooks says, or encrypted for a push service."""

import asyncio
from datetime import UTC, datetime
from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING

from standardwebhooks import Webhook as Signer

from tapete_service.settings import Settings
from tapete_service.store.database import Database
from tapete_service.store.server_keys import server_key
from tapete_service.telemetry.metrics import WEBHOOK_POSTS
from tapete_service.webhooks.addresses import Reach
from tapete_service.webhooks.formats import SERVICES
from tapete_service.webhooks.progress import Message
from tapete_service.webhooks.targets import Target

if TYPE_CHECKING:
    from tapete_service.webhooks.client import Answer, Client
    from tapete_service.webhooks.push import Pusher


class Sender:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.reach = Reach(settings.webhook_networks)
        self.timeout = settings.webhook_timeout_seconds
        self._database = database
        self._client: Client | None = None
        self._pusher: Pusher | None = None
        self._version = ""

    async def client(self) -> "Client":
        if self._client is None:
            # In a thread, or every request would wait for the import.
            module = await asyncio.to_thread(import_module, "tapete_service.webhooks.client")
            self._version = self._version or version("tapete")
            self._client = self._client or module.Client(self.reach, self.timeout)
        return self._client

    async def pusher(self) -> "Pusher":
        if self._pusher is None:
            module = await asyncio.to_thread(import_module, "tapete_service.webhooks.push")
            self._pusher = module.Pusher(await server_key(self._database, "push"))
        return self._pusher

    async def send(self, target: Target, secret: str, message: Message) -> "Answer":
        client = await self.client()
        headers = {"Content-Type": SERVICES[target.format].content_type, "User-Agent": f"Tapete/{self._version}"}
        query = {}
        if target.keys:
            pusher = await self.pusher()
            body = pusher.encrypted(target.keys, message.body)
            headers |= pusher.headers(target, message.body)
        else:
            body, now = message.body.encode(), datetime.now(UTC)
            headers |= {
                "webhook-id": message.id,
                "webhook-timestamp": str(int(now.timestamp())),
                "webhook-signature": Signer(secret).sign(message.id, now, message.body),
            }
        if target.format == "discord":
            # Unless it is asked to wait, Discord accepts a message that it then fails to save.
            query["wait"] = "true"
            headers["User-Agent"] = f"DiscordBot (Tapete, {self._version})"
        answer = await client.post(target.url, query, headers, body)
        WEBHOOK_POSTS.labels(answer.failure.reason if answer.failure else "delivered").inc()
        return answer

    async def close(self) -> None:
        if self._client:
            await self._client.close()

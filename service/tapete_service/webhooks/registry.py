"""A seat's own webhooks: making, listing, pausing, testing and deleting them."""

import base64
import hashlib
import secrets
from datetime import UTC, datetime

from sqlalchemy import Connection

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_service.errors import ServiceRefusal
from tapete_service.settings import Settings
from tapete_service.store.access import Credentials
from tapete_service.store.database import Database
from tapete_service.store.log import milliseconds
from tapete_service.store.tables import Tables
from tapete_service.store.tokens import holder_of
from tapete_service.store.visit import Visit
from tapete_service.store.webhooks import (
    NEVER,
    StoredWebhook,
    add_webhook,
    delete_webhook,
    new_stamp,
    replace_webhook,
    webhooks_of,
)
from tapete_service.text import Language
from tapete_service.webhooks.courier import Courier
from tapete_service.webhooks.delivery import Means
from tapete_service.webhooks.ledger import Ledger
from tapete_service.webhooks.notices import Notices, after_telling
from tapete_service.webhooks.progress import Progress, WebhookFailure
from tapete_service.webhooks.sender import Sender
from tapete_service.webhooks.targets import NewWebhook, Target


class Webhooks:
    """They belong to the token's own seat, so acting as another seat shows none of that one's."""

    def __init__(self, settings: Settings, database: Database, tables: Tables) -> None:
        self._database, self._tables = database, tables
        self._most = settings.max_webhooks_per_seat
        self._sender = Sender(settings, database)
        self._courier = Courier(Means(database, tables, Ledger(database), self._sender), settings.poll_seconds)

    async def deliver(self) -> None:
        if self._most:
            await self._courier.run()

    async def push_key(self) -> str:
        self._require_on()
        return (await self._sender.pusher()).public_key

    async def add(
        self, caller: Credentials, asked: NewWebhook, language: Language, host: str, key: str | None
    ) -> StoredWebhook:
        """`key` is the idempotency key, from which the id is made, so that a repeat finds the first."""
        await self._check(asked)
        identity = hashlib.sha256(f"{caller.token} {key}".encode() if key else secrets.token_bytes()).hexdigest()[:20]

        def draft(visit: Visit) -> tuple[Target, Progress, int]:
            target, now = asked.target(visit.seat.id, language, host), datetime.now(UTC)
            if target.on == "my_turn" and visit.seat.role in ("spectator", "bot"):
                no_turns = Phrase("A spectator or a bot has no turns. A bot follows a player with `as_seat`.")
                raise Illegal("not_applicable", no_turns)
            # What already waits is no news, though it gets its reminder.
            watches = Notices(caller.table, target, visit, now).watches({}, visit.seq) if target.on == "my_turn" else {}
            return target, Progress(watches=after_telling(watches, now)), visit.seq

        target, progress, seq = await self._tables.visit(caller, draft)

        def work(connection: Connection) -> StoredWebhook:
            holder = holder_of(connection, caller.table, caller.digest)
            others = 0
            for row in webhooks_of(connection, caller.table, holder.seat):
                other = target_of(row)
                if row.id == identity:
                    return _repeated(row, other == target)
                if _is_outdated(row, target):
                    delete_webhook(connection, row.id)
                else:
                    others += other.seat == target.seat
            if others >= self._most:
                raise Illegal("limit_reached", Phrase("A seat has at most {most} webhooks.", most=self._most))
            row = _new_row(identity, caller.table, holder.seat, target, progress, seq)
            add_webhook(connection, row)
            return row

        added = await self._database.write_table(caller.table, work)
        self._courier.nudge(caller.table)
        return added

    async def all_of(self, caller: Credentials) -> list[StoredWebhook]:
        seat = await self._tables.visit(caller, lambda visit: visit.seat.id)
        rows = await self._database.read(lambda connection: _own(connection, caller))
        return [row for row in rows if caller.as_seat is None or target_of(row).seat == seat]

    async def find(self, caller: Credentials, webhook: str) -> StoredWebhook:
        return _among(await self.all_of(caller), webhook)

    async def set_paused(self, caller: Credentials, webhook: str, paused: bool) -> StoredWebhook:
        """To resume one that is failing, or was switched off, is to try it again now."""

        def work(connection: Connection) -> StoredWebhook:
            row = _among(_own(connection, caller, locked=True), webhook)._replace(paused=paused)
            if not paused and (progress := Progress.model_validate_json(row.progress)).failures:
                row = row._replace(stamp=new_stamp(), due_at=0, progress=progress.but(failures=0).model_dump_json())
            replace_webhook(connection, row)
            return row

        changed = await self._database.write_table(caller.table, work)
        self._courier.nudge(caller.table)
        return changed

    async def remove(self, caller: Credentials, webhook: str) -> None:
        await self._database.write_table(
            caller.table, lambda it: delete_webhook(it, _among(_own(it, caller), webhook).id)
        )

    async def try_out(self, caller: Credentials, row: StoredWebhook) -> WebhookFailure | None:
        """Posts a message that is no part of the log, and changes nothing."""
        self._require_on()
        target = target_of(row)
        message = await self._tables.visit(
            Credentials(caller.table, caller.token, target.seat),
            lambda visit: Notices(caller.table, target, visit, datetime.now(UTC)).trial(),
        )
        return (await self._sender.send(target, row.secret, message)).failure

    def _require_on(self) -> None:
        if not self._most:
            raise ServiceRefusal("webhooks_off", Phrase("This server's operator has turned webhooks and push off."))

    async def _check(self, asked: NewWebhook) -> None:
        self._require_on()
        if objection := self._sender.reach.objection_to(asked.url):
            raise Malformed("invalid_request", objection)
        # Loaded now, so that the first post does not wait for it.
        await self._sender.client()
        if asked.keys and not (await self._sender.pusher()).can_reach(asked.url, asked.keys):
            raise Malformed("invalid_request", Phrase("This is not a browser's push subscription."))


def target_of(row: StoredWebhook) -> Target:
    return Target.model_validate_json(row.target)


def _new_row(identity: str, table: str, holder: str, target: Target, progress: Progress, seq: int) -> StoredWebhook:
    return StoredWebhook(
        id=identity,
        table_id=table,
        seat_id=holder,
        target=target.model_dump_json(),
        secret=f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}",
        created_at=milliseconds(datetime.now(UTC)),
        paused=False,
        stamp=new_stamp(),
        read_to=seq,
        due_at=0,
        wake_at=0 if progress.watches else NEVER,
        progress=progress.model_dump_json(),
    )


def _own(connection: Connection, caller: Credentials, *, locked: bool = False) -> list[StoredWebhook]:
    return webhooks_of(connection, caller.table, holder_of(connection, caller.table, caller.digest).seat, locked=locked)


def _among(rows: list[StoredWebhook], webhook: str) -> StoredWebhook:
    for row in rows:
        if row.id == webhook:
            return row
    raise ServiceRefusal("unknown_webhook", Phrase("This seat has no webhook {webhook!r}.", webhook=webhook))


def _repeated(row: StoredWebhook, is_the_same: bool) -> StoredWebhook:
    if not is_the_same:
        raise ServiceRefusal("idempotency_key_reused", Phrase("This Idempotency-Key made another webhook."))
    return row


def _is_outdated(row: StoredWebhook, new: Target) -> bool:
    """A browser's subscription takes the place of its own earlier one, and of any that has lapsed."""
    old = target_of(row)
    is_alike = old.format == new.format == "push" and old.seat == new.seat
    return is_alike and (old.url == new.url or row.due_at == NEVER)

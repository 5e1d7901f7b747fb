"""One pass of one webhook: read on in the log, take the lease, post, and save how it went."""

import asyncio
import logging
import time
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tapete_service.errors import ServiceRefusal
from tapete_service.store.database import Database
from tapete_service.store.log import milliseconds
from tapete_service.store.positions import Position
from tapete_service.store.tables import Tables
from tapete_service.store.visit import Visit
from tapete_service.store.webhooks import NEVER, Change, StoredWebhook, delete_webhook
from tapete_service.telemetry.metrics import WEBHOOK_POSTS, WEBHOOKS_DISABLED
from tapete_service.webhooks.formats import SERVICES
from tapete_service.webhooks.ledger import Ledger
from tapete_service.webhooks.log_messages import log_messages
from tapete_service.webhooks.notices import Notices, after_telling
from tapete_service.webhooks.pacing import back_off
from tapete_service.webhooks.progress import Progress, WebhookFailure
from tapete_service.webhooks.sender import Sender
from tapete_service.webhooks.sharing import SharedRate
from tapete_service.webhooks.targets import Target

if TYPE_CHECKING:
    from tapete_service.webhooks.client import Answer

_log = logging.getLogger(__name__)

# Short, so that a killed replica's webhooks are soon taken up. It is extended for a receiver that is slow.
LEASE_SECONDS = 5
_SLOW_SECONDS = 2
# No post begins later in a pass, which is how soon a pause, a deletion or a revoked token takes hold.
_PASS_SECONDS = 1


class Means(NamedTuple):
    database: Database
    tables: Tables
    ledger: Ledger
    sender: Sender


class Delivery:
    def __init__(self, means: Means, row: StoredWebhook) -> None:
        self._means, self._row = means, row
        self._target = Target.model_validate_json(row.target)
        self._progress = Progress.model_validate_json(row.progress)
        self._service = SERVICES[self._target.format]
        self._composed_at = datetime.now(UTC)

    async def run(self) -> float | None:
        """The seconds after which it may have more to do; None if there is no telling."""
        try:
            head = await self._means.tables.follow(self._row.table_id, self._target.seat, self._compose)
            if head is None:
                await self._means.database.write(partial(delete_webhook, webhook=self._row.id))
                return None
            if not self._progress.outbox:
                return 0 if await self._save(0, head) else None
            if not await self._save(LEASE_SECONDS, head):
                return None
            wait = await self._post_some()
        except ServiceRefusal:
            raise
        except Exception as error:
            # Not the error's own words, which may quote the URL.
            fields = {"error": type(error).__name__, "exception": "".join(traceback.format_tb(error.__traceback__))}
            _log.error("A webhook could not be served", extra={"fields": self._named | fields})
            WEBHOOK_POSTS.labels("internal_error").inc()
            wait = self._fail(WebhookFailure(at=datetime.now(UTC), reason="internal_error"))
        return wait if await self._save(wait) else None

    @property
    def _named(self) -> dict[str, str]:
        return {"table": self._row.table_id, "webhook": self._row.id}

    def _compose(self, visit: Visit) -> Position:
        """Runs in a database thread."""
        row, target, progress = self._row, self._target, self._progress
        if target.on == "my_turn":
            self._composed_at = datetime.now(UTC)
            notices = Notices(row.table_id, target, visit, self._composed_at)
            watches = notices.watches(progress.watches, row.read_to)
            message = notices.message(row.id, watches)
            self._progress = progress.but(watches=watches, outbox=(message,) if message else ())
            self._row = row._replace(read_to=visit.seq)
        elif not progress.outbox:
            seen = visit.as_spectator() if target.view == "spectator" else visit
            messages, reached = log_messages(row.id, row.table_id, target, seen, row.read_to)
            self._progress, self._row = progress.but(outbox=tuple(messages)), row._replace(read_to=reached)
        return visit.head

    async def _post_some(self) -> float | None:
        """The seconds until the next post; None if there is to be none."""
        stop_at, wait, rate = time.monotonic() + _PASS_SECONDS, 0.0, self._service.rate
        shared = SharedRate(self._means.database, self._target.url, rate)
        while self._progress.outbox and not wait and time.monotonic() < stop_at:
            if wait := await shared.take_turn():
                break
            answer, now = await self._post_first(), time.time()
            await shared.hold(answer.asked_wait)
            if answer.failure:
                return self._fail(answer.failure, answer.asked_wait)
            progress = self._progress
            self._progress = progress.but(
                outbox=progress.outbox[1:],
                watches=after_telling(progress.watches, self._composed_at),
                failures=0,
                delivered_at=datetime.now(UTC),
                rested_at=rate.spend(progress.rested_at, now),
            )
            wait = max(answer.asked_wait, rate.wait(self._progress.rested_at, now))
        return wait

    async def _post_first(self) -> "Answer":
        sender = self._means.sender
        posting = asyncio.create_task(sender.send(self._target, self._row.secret, self._progress.outbox[0]))
        try:
            with suppress(TimeoutError):
                return await asyncio.wait_for(asyncio.shield(posting), _SLOW_SECONDS)
            await self._save(sender.timeout + LEASE_SECONDS)
            return await posting
        finally:
            posting.cancel()

    def _fail(self, failure: WebhookFailure, asked_wait: float = 0) -> float | None:
        self._progress = self._progress.but(failures=self._progress.failures + 1, last_failure=failure)
        wait = None if failure.status in self._service.gone else back_off(self._progress.failures)
        if wait is not None:
            return max(wait, asked_wait)
        WEBHOOKS_DISABLED.inc()
        cause = {"reason": failure.reason, "answered": failure.status}
        _log.warning("A webhook was switched off", extra={"fields": self._named | cause})
        return None

    async def _save(self, wait: float | None, head: Position | None = None) -> bool:
        """Nobody takes it up for `wait` seconds, which is all that a lease is."""
        progress = self._progress
        reminders = (milliseconds(watch.remind_at) + 1 for watch in progress.watches.values() if watch.remind_at)
        row = self._row._replace(
            due_at=NEVER if wait is None else int(1000 * (time.time() + wait)),
            wake_at=0 if progress.outbox else min(reminders, default=NEVER),
            progress=progress.model_dump_json(),
        )
        saved = await self._means.ledger.save(Change(row, head))
        self._row = saved or self._row
        return saved is not None

"""A seat's webhooks, and the key that a browser needs for Web Push."""

import math
import time
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import Path, Request, Response

from tapete_engine.base.access import Tailored
from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.phrase import Phrase
from tapete_service.api.callers import Caller, IdempotencyKey
from tapete_service.api.envelope import json_response
from tapete_service.api.problems import problem_response
from tapete_service.api.routers import open_router, table_router
from tapete_service.store.recent import Recent
from tapete_service.store.webhooks import NEVER, StoredWebhook
from tapete_service.text import Language, language_of
from tapete_service.webhooks.pacing import Rate
from tapete_service.webhooks.progress import Progress, WebhookFailure
from tapete_service.webhooks.registry import Webhooks, target_of
from tapete_service.webhooks.targets import NewWebhook, Occasion, View, WebhookFormat

router = table_router("Webhooks")
for_browsers = open_router("Webhooks", 403, 503)

WebhookId = Annotated[Id, Path(description="The `id` that the webhook got when it was added.")]

# A service may ban the whole server for one seat's flood of refused posts.
TEST_RATE = Rate(10, 6)
_tested: Recent[float] = Recent(10_000)


class Webhook(Guarded):
    """One of a seat's webhooks. No other seat can see it."""

    id: Annotated[str, Tailored()]
    """Made by the server."""
    url: Annotated[str, Tailored()]
    """Where it posts."""
    format: Annotated[WebhookFormat, Tailored()]
    """What it posts."""
    on: Annotated[Occasion, Tailored()]
    """When it posts."""
    view: Annotated[View, Tailored()]
    """Whose view it posts."""
    lang: Annotated[Language, Tailored()]
    """The language of its words."""
    mention: Annotated[str | None, Tailored()]
    """The id of the user that it pings."""
    brief: Annotated[bool, Tailored()]
    """Whether its words are summed up."""
    seat: Annotated[str, Tailored()]
    """The id of the seat that it follows: its maker's own, unless it was made with `as_seat`."""
    status: Annotated[Literal["active", "failing", "paused", "disabled"], Tailored()]
    """One that is `failing` is still tried. The server has given up on one that is `disabled`, until it is resumed."""
    last_delivered_at: Annotated[datetime | None, Tailored()]
    """When a post was last accepted."""
    last_failure: Annotated[WebhookFailure | None, Tailored()]
    """The latest, even if posts have been accepted since."""
    next_attempt_at: Annotated[datetime | None, Tailored()]
    """While it is `failing`, the earliest that it is tried again."""


class AddedWebhook(Webhook):
    """A new webhook, with its secret."""

    secret: Annotated[str, Tailored()]
    """For checking the signatures, as Standard Webhooks says. Shown only now."""


class WebhookList(Guarded):
    """The webhooks that a seat has made."""

    webhooks: Annotated[tuple[Webhook, ...], Tailored()]
    """Oldest first. With `as_seat`, those that it made for that seat."""


class WebhookChanges(Frozen):
    """Pauses or resumes a webhook."""

    paused: bool
    """False also revives one that is disabled, and retries one that is failing. It goes on from where it stopped."""


class WebhookTest(Guarded):
    """How a test message fared."""

    delivered: Annotated[bool, Tailored()]
    """Whether the receiver accepted it."""
    failure: Annotated[WebhookFailure | None, Tailored()]
    """If not, why."""


class PushKey(Frozen):
    """The server's public key for Web Push."""

    key: str
    """The `applicationServerKey` for `PushManager.subscribe()`, in base64url."""


def _webhooks(request: Request) -> Webhooks:
    webhooks: Webhooks = request.app.state.webhooks
    return webhooks


def _shown(row: StoredWebhook) -> dict[str, Any]:
    progress = Progress.model_validate_json(row.progress)
    running = "disabled" if row.due_at == NEVER else "failing" if progress.failures else "active"
    status = "paused" if row.paused else running
    return target_of(row).model_dump(exclude={"keys", "contact"}) | {
        "id": row.id,
        "status": status,
        "last_delivered_at": progress.delivered_at,
        "last_failure": progress.last_failure,
        "next_attempt_at": datetime.fromtimestamp(row.due_at / 1000, UTC) if status == "failing" else None,
    }


@router.post("/webhooks", response_model=AddedWebhook, status_code=201)
async def add_webhook(request: Request, asked: NewWebhook, caller: Caller, key: IdempotencyKey = None) -> Response:
    """Have what this seat may see from now on posted to a URL. It ends when the seat's token does."""
    row = await _webhooks(request).add(caller, asked, language_of(request.scope), request.url.hostname or "", key)
    return json_response(AddedWebhook(**_shown(row), secret=row.secret).model_dump_json(), 201)


@router.get("/webhooks", response_model=WebhookList)
async def list_webhooks(request: Request, caller: Caller) -> Response:
    """The webhooks that this token's seat has made, and how they are faring."""
    rows = await _webhooks(request).all_of(caller)
    return json_response(WebhookList(webhooks=tuple(Webhook(**_shown(row)) for row in rows)).model_dump_json())


@router.get("/webhooks/{webhook}", response_model=Webhook)
async def get_webhook(request: Request, webhook: WebhookId, caller: Caller) -> Response:
    """One of this seat's webhooks."""
    return json_response(Webhook(**_shown(await _webhooks(request).find(caller, webhook))).model_dump_json())


@router.patch("/webhooks/{webhook}", response_model=Webhook)
async def edit_webhook(request: Request, webhook: WebhookId, changes: WebhookChanges, caller: Caller) -> Response:
    """Pause a webhook, or resume it."""
    row = await _webhooks(request).set_paused(caller, webhook, changes.paused)
    return json_response(Webhook(**_shown(row)).model_dump_json())


@router.delete("/webhooks/{webhook}", status_code=204, response_description="It is deleted.")
async def delete_webhook(request: Request, webhook: WebhookId, caller: Caller) -> None:
    """Delete a webhook, with whatever it had yet to post."""
    await _webhooks(request).remove(caller, webhook)


@router.post("/webhooks/{webhook}/test", response_model=WebhookTest)
async def test_webhook(request: Request, webhook: WebhookId, caller: Caller) -> Response:
    """Post a test message now, and wait for the receiver's answer. It changes nothing of the webhook."""
    row = await _webhooks(request).find(caller, webhook)
    rested_at, now = _tested.get(caller.digest) or 0, time.time()
    if seconds := math.ceil(TEST_RATE.wait(rested_at, now)):
        detail = Phrase("This seat has sent too many tests. Try again in {seconds} s.", seconds=seconds)
        return problem_response(request.scope, "rate_limited", detail, headers={"Retry-After": str(seconds)})
    _tested.put(caller.digest, TEST_RATE.spend(rested_at, now))
    failure = await _webhooks(request).try_out(caller, row)
    return json_response(WebhookTest(delivered=failure is None, failure=failure).model_dump_json())


@for_browsers.get("/push-key")
async def get_push_key(request: Request) -> PushKey:
    """The key that a browser subscribes with. Its subscription is then added as a webhook of the format `push`."""
    return PushKey(key=await _webhooks(request).push_key())

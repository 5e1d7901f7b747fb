"""Refusals that the service makes itself, before the engine is asked."""

from typing import Literal

from tapete_engine.base.refusal import Refusal

ServiceCode = Literal[
    "unauthenticated",
    "invalid_json",
    "body_too_large",
    "idempotency_key_reused",
    "invalid_export",
    "not_found",
    "unknown_webhook",
    "webhooks_off",
    "method_not_allowed",
    "rate_limited",
    "database_unavailable",
    "storage_full",
    "internal_error",
]


class ServiceRefusal(Refusal):
    def __init__(self, code: ServiceCode, detail: str) -> None:
        super().__init__(code, detail)

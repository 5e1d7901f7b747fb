"""The `TAPETE_*` environment variables. docs/operations.md describes each."""

from ipaddress import ip_network
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tapete_service.origins import as_browsers_send


def _comma_separated(value: Any) -> Any:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


def _network(value: str) -> str:
    return str(ip_network(value))


_Network = Annotated[str, AfterValidator(_network)]
_Origin = Annotated[str, AfterValidator(as_browsers_send)]
_Seconds = Annotated[float, Field(gt=0, le=86_400)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TAPETE_", env_ignore_empty=True, frozen=True)

    database_url: Annotated[str, Field(repr=False)] = "sqlite:///tapete.db"
    database_connections: Annotated[int, Field(ge=2, le=200)] = 8
    database_timeout_seconds: _Seconds = 30
    cached_tables: PositiveInt = 1_000
    admin_token: SecretStr | None = None
    cors_origins: Annotated[tuple[_Origin, ...], NoDecode, BeforeValidator(_comma_separated)] = ()
    trusted_proxies: Annotated[tuple[_Network, ...], NoDecode, BeforeValidator(_comma_separated)] = ("127.0.0.1", "::1")
    rate_limit: NonNegativeInt = 60_000
    table_rate_limit: NonNegativeInt = 5_000
    max_body_bytes: PositiveInt = 1_000_000
    max_restore_bytes: PositiveInt = 100_000_000
    max_sockets_per_table: PositiveInt = 5_000
    idempotency_days: Annotated[int, Field(ge=7, le=3_650)] = 7
    poll_seconds: _Seconds = 1
    feed_hello_seconds: _Seconds = 10
    feed_heartbeat_seconds: _Seconds = 20
    feed_send_seconds: _Seconds = 10
    max_webhooks_per_seat: Annotated[int, Field(ge=0, le=100)] = 10
    webhook_networks: Annotated[tuple[_Network, ...], NoDecode, BeforeValidator(_comma_separated)] = ()
    webhook_timeout_seconds: Annotated[float, Field(gt=0, le=60)] = 15
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"
    metrics_port: Annotated[int, Field(ge=1, le=65_535)] | None = None

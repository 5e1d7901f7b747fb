"""How much of each channel's rate is spent, whichever webhook or replica spent it. Times are Unix milliseconds."""

from sqlalchemy import Connection, delete, select, text

from tapete_service.store.schema import ALLOWANCES

_RAISE = (
    "INSERT INTO allowances (channel, rested_at) VALUES (:channel, :least) ON CONFLICT (channel) DO UPDATE "
    "SET rested_at = CASE WHEN allowances.rested_at + :cost > :least THEN allowances.rested_at + :cost ELSE :least END"
)
_SPEND = text(f"{_RAISE} WHERE allowances.rested_at <= :latest RETURNING channel")


def spend(connection: Connection, channel: str, now: int, cost: int, credit: int) -> int:
    """Takes `cost` unless over `credit` is owed. Gives 0 if it did, and otherwise the time to wait."""
    if connection.scalar(_SPEND, {"channel": channel, "least": now + cost, "cost": cost, "latest": now + credit}):
        return 0
    rested_at = connection.scalar(select(ALLOWANCES.c.rested_at).where(ALLOWANCES.c.channel == channel))
    return max(1, int(rested_at or 0) - credit - now)


def put_off(connection: Connection, channel: str, rested_at: int) -> None:
    connection.execute(text(_RAISE), {"channel": channel, "least": rested_at, "cost": 0})


def forget_the_rested(connection: Connection, now: int) -> None:
    connection.execute(delete(ALLOWANCES).where(ALLOWANCES.c.rested_at < now))

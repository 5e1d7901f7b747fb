"""When a receiver may next be called: within its rate, when it asks, and ever later while it fails."""

import math
import random
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

_MINUTE, _HOUR = 60, 3_600
RETRY_SECONDS = (1, 3, 10, 30, *(n * _MINUTE for n in (2, 5, 30)), *(n * _HOUR for n in (2, 5, 10, 14, 20, 24)))
_JITTER = 1.2


class Rate(NamedTuple):
    """So many calls at once, and then one every so many seconds."""

    burst: int
    seconds: float

    def spend(self, rested_at: float, now: float) -> float:
        return max(rested_at, now) + self.seconds

    def wait(self, rested_at: float, now: float) -> float:
        return max(0, rested_at - (self.burst - 1) * self.seconds - now)


def back_off(failures: int) -> float | None:
    """The seconds until the next try; None when it is time to give up."""
    return RETRY_SECONDS[failures - 1] * random.uniform(1, _JITTER) if failures <= len(RETRY_SECONDS) else None


def asked_wait(headers: Mapping[str, str], now: datetime) -> float:
    """What `Retry-After` asks for, or Discord's own headers once its allowance is spent. At most a day."""
    spent = headers.get("X-RateLimit-Remaining") == "0"
    asked = (headers.get("Retry-After", ""), headers.get("X-RateLimit-Reset-After", "") if spent else "")
    return min(max(0, *(_seconds(one, now) for one in asked)), RETRY_SECONDS[-1])


def _seconds(asked: str, now: datetime) -> float:
    with suppress(ValueError):
        return 0 if math.isnan(seconds := float(asked)) else seconds
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(asked) - now).total_seconds()
    return 0

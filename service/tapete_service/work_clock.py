"""The processor time that a thread has spent on its own work.

The garbage collector stops whichever job happens to allocate next, for longer than a slow command takes. That is not
the job's doing.
"""

import gc
import math
import threading
import time

_PRECISION_SECONDS = 0.001


class _Clock(threading.local):
    read_at = -math.inf
    worked = 0.0
    collection_began = 0.0
    collecting = 0.0


_clock = _Clock()


def worked_seconds() -> float:
    """To the millisecond, since asking the system each time would add a fifteenth to a roll."""
    if (now := time.monotonic()) - _clock.read_at > _PRECISION_SECONDS:
        _clock.read_at, _clock.worked = now, time.thread_time() - _clock.collecting
    return _clock.worked


def _time_collection(phase: str, _: dict[str, int]) -> None:
    if phase == "start":
        _clock.collection_began = time.thread_time()
    else:
        _clock.collecting += time.thread_time() - _clock.collection_began


gc.callbacks.append(_time_collection)

"""The processor time that a thread has spent on its own work.

The garbage collector stops whichever job happens to allocate next, for longer than a slow command takes. That is not
the job's doing.
"""

import gc
import threading
import time


class _Collections(threading.local):
    began = 0.0
    seconds = 0.0


_collections = _Collections()


def worked_seconds() -> float:
    return time.thread_time() - _collections.seconds


def _time_collection(phase: str, _: dict[str, int]) -> None:
    if phase == "start":
        _collections.began = time.thread_time()
    else:
        _collections.seconds += time.thread_time() - _collections.began


gc.callbacks.append(_time_collection)

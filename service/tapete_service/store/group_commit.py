"""Lets the commands that arrive during one commit share the next, and so one sync of the disk."""

import asyncio
import contextvars
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Generic, TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

# Bounds how long the first of a group waits for the last.
LARGEST_GROUP = 64
# Of the event loop: enough to answer the last group and to read what has arrived, before a thread competes with it.
_TURNS_BETWEEN_GROUPS = 4


class TryApart(Exception):
    """Nothing of a group was committed, and that may be the fault of only some of its jobs."""


class GroupCommit(Generic[_Job, _Result]):
    """`commit` gives each job's result or failure. If it raises anything but `TryApart`, all of them have failed."""

    def __init__(
        self,
        commit: Callable[[Sequence[_Job]], Awaitable[Sequence[_Result | Exception]]],
        patience: float | None = None,
    ) -> None:
        """After `patience` seconds, a lane goes on without waiting for a group. Order is then up to `commit`."""
        self._commit, self._patience = commit, patience
        self._lanes: dict[str, deque[tuple[_Job, asyncio.Future[_Result]]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def submit(self, lane: str, job: _Job) -> asyncio.Future[_Result]:
        """Jobs of one lane run in order. No timer waits for company, so a lone job is not delayed."""
        loop = asyncio.get_running_loop()
        if lane not in self._lanes:
            self._lanes[lane] = deque()
            self._start(self._drain(lane))
        outcome: asyncio.Future[_Result] = loop.create_future()
        self._lanes[lane].append((job, outcome))
        return outcome

    def is_busy(self, lane: str) -> bool:
        return lane in self._lanes

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        # It works for many requests, so it must not log under the id of the first.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _drain(self, lane: str) -> None:
        waiting = self._lanes[lane]
        try:
            while waiting:
                for _ in range(_TURNS_BETWEEN_GROUPS):
                    await asyncio.sleep(0)
                taken = (waiting.popleft() for _ in range(min(len(waiting), LARGEST_GROUP)))
                # A job whose caller has given up is dropped.
                if group := [entry for entry in taken if not entry[1].done()]:
                    settling = self._settle(*zip(*group, strict=True))
                    await (
                        asyncio.wait([self._start(settling)], timeout=self._patience) if self._patience else settling
                    )
        finally:
            del self._lanes[lane]

    async def _settle(self, jobs: Sequence[_Job], outcomes: Sequence[asyncio.Future[_Result]]) -> None:
        try:
            results = await self._commit(jobs)
        except TryApart:
            # Each is answered as soon as it is known, whatever becomes of those after it.
            for job, outcome in zip(jobs, outcomes, strict=True):
                if not outcome.done():
                    await self._settle([job], [outcome])
            return
        except Exception as error:
            results = [error] * len(jobs)
        for outcome, result in zip(outcomes, results, strict=True):
            if outcome.done():
                continue
            if isinstance(result, Exception):
                outcome.set_exception(result)
            else:
                outcome.set_result(result)

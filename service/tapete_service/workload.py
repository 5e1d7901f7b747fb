"""Keeps one caller's heavy work from slowing everybody else.

Nothing says beforehand what a request will cost, so the processor time of each job is measured. After a slow one, the
same sort of work for the same table or client is heavy for a while. Heavy work stays off the event loop and out of
write transactions, runs one job at a time, and gives the interpreter up as soon as another thread asks for it.
A command that proves slow where others wait for it is given up, and begun again as heavy work.
"""

import asyncio
import contextvars
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, contextmanager
from typing import NamedTuple, TypeVar

from tapete_engine.table.play import Watch
from tapete_service.own_process import in_own_process
from tapete_service.turns import Turns
from tapete_service.work_clock import worked_seconds

_Result = TypeVar("_Result")

SLOW_SECONDS = 0.01
# Checking a larger one is slow, whatever is in it.
LARGE_BODY_BYTES = 50_000
# A process takes a second to start.
_LARGE_FILE_BYTES = 1_000_000
# A slow job makes its account heavy for this many times its own length.
_HEAVY_FOR = 20
_HEAVY_AT_ONCE = 2
_LIGHT_AT_ONCE = 2
# A request waits this long after each of its dozens of system calls while another thread computes. It is 5 ms by
# default, which suits a server that has only quick jobs.
_SWITCH_SECONDS = 0.0001

client: contextvars.ContextVar[str] = contextvars.ContextVar("client", default="")
"""Whose request is being served. The work that is for no table is theirs."""


class Account(NamedTuple):
    owner: str
    """A table or a client."""
    sort: str


def clients_account(sort: str) -> Account:
    return Account(client.get(), sort)


class TooSlow(Exception):
    """The work has to be done where nobody waits for it."""


def hurry() -> Watch:
    """A check for work in this thread to call now and then. It raises once that work has become slow."""
    until = worked_seconds() + SLOW_SECONDS

    def check() -> None:
        if worked_seconds() > until:
            raise TooSlow

    return check


class Workload:
    def __init__(self) -> None:
        self._heavy_until: dict[Account, float] = {}
        self._lock = threading.Lock()
        self._met: set[Hashable] = set()
        self._accounts, self._owners, self._server = Turns(1), Turns(1), Turns(_HEAVY_AT_ONCE)
        self._processes = Turns(1)
        self._threads = ThreadPoolExecutor(_HEAVY_AT_ONCE + _LIGHT_AT_ONCE, "tapete-worker")
        self._long_jobs = 0
        self._usual_switch = sys.getswitchinterval()

    def is_heavy(self, account: Account) -> bool:
        return account in self._heavy_until and time.monotonic() < self._heavy_until.get(account, 0)

    def measured(self, account: Account, work: Callable[[], _Result], kind: Hashable = None) -> _Result:
        """Runs `work` in this thread. The server's first job of each `kind` builds schemas, so it does not count."""
        began = worked_seconds()
        try:
            return work()
        finally:
            if kind is not None and kind not in self._met:
                self._met.add(kind)
            elif (seconds := worked_seconds() - began) > SLOW_SECONDS:
                self._charge(account, seconds)

    @asynccontextmanager
    async def turn(self, account: Account, *, heavy: bool = False) -> AsyncIterator[None]:
        """Goes round work that a thread does. With `heavy`, it is known to be so."""
        with ExitStack() as long_job:
            if heavy or self.is_heavy(account):
                async with self._owners.at(account.owner), self._server.at(""):
                    long_job.enter_context(self._switching_often())
                    yield
            else:
                timer = asyncio.get_running_loop().call_later(
                    SLOW_SECONDS, lambda: long_job.enter_context(self._switching_often())
                )
                long_job.callback(timer.cancel)
                yield

    async def aside(self, account: Account, work: Callable[[], _Result], *, heavy: bool = False) -> _Result:
        """Runs `work` in a thread that is not one of the database's."""
        async with self._accounts.at(account), self.turn(account, heavy=heavy):
            run = contextvars.copy_context().run
            return await asyncio.get_running_loop().run_in_executor(self._threads, run, self.measured, account, work)

    async def on_file(self, account: Account, work: Callable[[], _Result], size: int) -> _Result:
        """For work that parses a file of so many bytes. It can be pickled."""
        if size <= _LARGE_FILE_BYTES:
            return await self.aside(account, work, heavy=size > LARGE_BODY_BYTES)
        async with self._accounts.at(account), self._processes.at(""):
            with self._switching_often():
                return await asyncio.to_thread(in_own_process, work)

    async def here_if_light(self, account: Account, work: Callable[[Watch | None], _Result], kind: Hashable) -> _Result:
        """For work that usually takes less time than handing it to a thread would. It is given what watches it."""
        if not self.is_heavy(account):
            try:
                return self.measured(account, lambda: work(hurry()), kind)
            except TooSlow:
                pass
        return await self.aside(account, lambda: work(None), heavy=True)

    def _charge(self, account: Account, seconds: float) -> None:
        now = time.monotonic()
        with self._lock:
            still = {other: until for other, until in self._heavy_until.items() if until > now}
            self._heavy_until = still | {account: max(still.get(account, 0), now + _HEAVY_FOR * seconds)}

    @contextmanager
    def _switching_often(self) -> Iterator[None]:
        self._long_jobs += 1
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            yield
        finally:
            self._long_jobs -= 1
            if not self._long_jobs:
                sys.setswitchinterval(self._usual_switch)


WORKLOAD = Workload()
"""There is one, as there is one interpreter to share."""

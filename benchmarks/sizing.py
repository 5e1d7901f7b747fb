"""Many tables played by post, on PostgreSQL and two replicas: `uv run python -m benchmarks.sizing`.

Commands come at random times and tables, whether or not the earlier ones have been answered. Some tables have a socket
on one replica, and get their commands on either. Some have a webhook. Some commands open a decision that times out.
"""

import argparse
import asyncio
import json
import random
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import httpx
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import skirmish
from benchmarks.run import processor_seconds, resident_kilobytes
from benchmarks.stock import copies_of, played_a_while
from tapete_service.store.tables import NewTable
from tests.support.postgres import Cluster
from tests.support.receivers import LOOPBACK, Inbox, Listener
from tests.support.server import SeatClient, Server, ok
from tests.support.stores import opened, replicas_of, sql, url_of

_HERO = {"id": "hero", "wild_card": True, "player": True, "bennies": 3}
_WOUND, _WELL = {"target": "hero", "damage": 9}, {"wounds": 0, "conditions": [], "bennies": 3}
_DEADLINE_SECONDS = 10
_SECONDS_TO_SETTLE = _DEADLINE_SECONDS + 10
_SHARE_WITH_DEADLINE = 0.05


class Plan(NamedTuple):
    tables: int
    seconds: int
    rate: float
    sockets: int
    hooks: int


class Trial:
    def __init__(self, plan: Plan, replicas: Sequence[Server], http: httpx.AsyncClient) -> None:
        self._plan, self._replicas, self._http = plan, replicas, http
        self._random = random.Random(1)
        self._replies: list[float] = []
        self._failures: Counter[str] = Counter()
        # By table and `seq`: when the command that ended with that event was due, and when a socket had the event.
        self._sent: dict[tuple[str, int], float] = {}
        self._heard: dict[tuple[str, int], float] = {}
        self._deadlines: defaultdict[str, list[float]] = defaultdict(list)

    async def watch(self, table: NewTable) -> asyncio.Task[None]:
        url = f"ws://127.0.0.1:{self._random.choice(self._replicas).port}/v1/tables/{table.id}/feed"
        socket = await connect(url, proxy=None, ping_interval=None, open_timeout=60)
        await socket.send(json.dumps({"token": table.token, "after": None}))
        while json.loads(await socket.recv())["type"] != "caught_up":
            pass
        return asyncio.create_task(self._listen(table.id, socket))

    async def _listen(self, table: str, socket: ClientConnection) -> None:
        async with socket:
            async for frame in socket:
                if "seq" in (event := json.loads(frame)):
                    self._heard.setdefault((table, event["seq"]), time.time())

    async def play(self, tables: Sequence[NewTable]) -> None:
        due = began = time.time()
        async with asyncio.TaskGroup() as commands:
            while (due := due + self._random.expovariate(self._plan.rate)) < began + self._plan.seconds:
                await asyncio.sleep(due - time.time())
                commands.create_task(self._take_turn(self._random.choice(tables), due))

    async def _take_turn(self, table: NewTable, due: float) -> None:
        deadlines = self._deadlines[table.id]
        is_waiting = deadlines and due < deadlines[-1] + _SECONDS_TO_SETTLE
        if is_waiting or self._random.random() >= _SHARE_WITH_DEADLINE:
            await self._send(table, "POST", "/resolve-attack", self._random.choice(skirmish.attacks()), due)
            return
        deadlines.append(due + _DEADLINE_SECONDS)
        await self._send(table, "PATCH", "/characters/hero", _WELL, due)
        if reply := await self._send(table, "POST", "/apply-damage", _WOUND, time.time()):
            (soak,) = reply["decisions"]
            deadlines[-1] = datetime.fromisoformat(soak["deadline"]).timestamp()

    async def _send(self, table: NewTable, method: str, path: str, body: Any, due: float) -> Any:
        url = f"{self._random.choice(self._replicas).url}/v1/tables/{table.id}{path}"
        headers = {"Authorization": f"Bearer {table.token}", "Idempotency-Key": self._random.randbytes(8).hex()}
        try:
            response = await self._http.request(method, url, json=body, headers=headers)
        except httpx.TransportError as error:
            self._failures[type(error).__name__] += 1
            return None
        if not response.is_success:
            self._failures[response.json()["code"]] += 1
            return None
        self._replies.append(time.time() - due)
        if (reply := response.json()).get("events"):
            self._sent[table.id, reply["events"][-1]["seq"]] = due
        return reply

    def report_commands(self) -> bool:
        rate = len(self._replies) / self._plan.seconds
        print(f"commands: {_spread(self._replies)}, {rate:.1f}/s; failed: {dict(self._failures) or 0}")
        return not self._failures

    def report_deliveries(self, name: str, tables: set[str], arrivals: dict[tuple[str, int], float]) -> bool:
        sent = {key: due for key, due in self._sent.items() if key[0] in tables}
        delays = [arrivals[key] - due for key, due in sent.items() if key in arrivals]
        print(f"{name}: {_spread(delays)}; missing: {len(sent) - len(delays)}")
        return len(delays) == len(sent)

    def report_sockets(self, tables: Sequence[NewTable]) -> bool:
        return self.report_deliveries("to sockets", {table.id for table in tables}, self._heard)

    def report_deadlines(self, tables: Sequence[NewTable], after: int) -> bool:
        delays, wrong = [], 0
        for table in tables:
            if deadlines := self._deadlines.get(table.id):
                events = SeatClient(self._replicas[0], table.id, "gm", table.token).events(after)
                fired = [event["at"] for event in events if event.get("command") == "expire_deadlines"]
                wrong += len(fired) != len(deadlines)
                pairs = zip(fired, deadlines, strict=False)
                delays += [datetime.fromisoformat(at).timestamp() - due for at, due in pairs]
        print(f"deadlines, late by: {_spread(delays)}; tables where one did not fire exactly once: {wrong}")
        return not wrong


def _spread(seconds: Sequence[float]) -> str:
    if not seconds:
        return "none"
    median, p99 = statistics.median(seconds), sorted(seconds)[int(0.99 * len(seconds))]
    return f"median {1000 * median:,.0f} ms, p99 {1000 * p99:,.0f} ms, of {len(seconds):,}"


def _posted(inboxes: dict[str, Inbox]) -> dict[tuple[str, int], float]:
    return {
        (table, event["seq"]): post.at
        for table, inbox in inboxes.items()
        for post in reversed(inbox.accepted)
        for event in json.loads(post.body)["data"]["events"]
    }


def _megabytes_stored(url: str) -> float:
    return float(sql(url, "SELECT pg_database_size(current_database())")[0][0] / 2**20)


async def _run(plan: Plan, replicas: Sequence[Server], listener: Listener) -> bool:
    """Whether nothing failed, went missing or happened twice."""
    url, model = url_of(replicas[0]), skirmish.open_skirmish(replicas[0])
    ok(model.post("/characters", _HERO), 201)
    model.seat("Ana", "hero")
    ok(model.request("PATCH", body={"settings": {"deadline_seconds": _DEADLINE_SECONDS}}))
    head = ok(played_a_while(model).get())["seq"]
    with opened(url) as database:
        tables = await copies_of(database, model, plan.tables)
    inboxes = {
        table.id: Inbox(listener).hook(SeatClient(replicas[0], table.id, "gm", table.token))
        for table in tables[: plan.hooks]
    }
    watched = tables[len(tables) - plan.sockets :]
    async with httpx.AsyncClient(timeout=60, trust_env=False) as http:
        trial = Trial(plan, replicas, http)
        sockets = [await trial.watch(table) for table in watched]
        pids, stored = [replica.process.pid for replica in replicas], _megabytes_stored(url)
        before = [processor_seconds(pid) for pid in pids]
        await trial.play(tables)
        for pid, seconds in zip(pids, before, strict=True):
            share = (processor_seconds(pid) - seconds) / plan.seconds
            print(f"a replica: {share:.0%} of a core, {resident_kilobytes(pid) / 1024:.0f} MB")
        await asyncio.sleep(_SECONDS_TO_SETTLE)
    closed = sum(socket.done() for socket in sockets)
    for socket in sockets:
        socket.cancel()
    await asyncio.gather(*sockets, return_exceptions=True)
    print(f"database: from {stored:,.0f} MB to {_megabytes_stored(url):,.0f} MB; sockets that closed: {closed}")
    checks = [
        trial.report_commands(),
        trial.report_sockets(watched),
        trial.report_deliveries("to webhooks", set(inboxes), _posted(inboxes)),
        trial.report_deadlines(tables, head),
    ]
    return all(checks) and not closed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sizing", description=__doc__)
    parser.add_argument("--tables", type=int, default=10_000, help="of 17 characters each (default: 10000)")
    parser.add_argument("--seconds", type=int, default=600, help="of play (default: 600)")
    parser.add_argument("--rate", type=float, default=25, help="turns a second, in all (default: 25)")
    parser.add_argument("--sockets", type=int, help="tables with a socket open (default: a fifth)")
    parser.add_argument("--hooks", type=int, help="tables with a webhook (default: half)")
    given = parser.parse_args()
    sockets = given.tables // 5 if given.sockets is None else min(given.sockets, given.tables)
    hooks = given.tables // 2 if given.hooks is None else min(given.hooks, given.tables)
    plan = Plan(given.tables, given.seconds, given.rate, sockets, hooks)
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000 + sockets), most))
    print(plan, flush=True)
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="tapete-benchmark-")))
        url = running.enter_context(Cluster()).new_database()
        listener = running.enter_context(Listener())
        replicas = running.enter_context(replicas_of(url, folder, 2, poll_seconds=1, **LOOPBACK))
        is_whole = asyncio.run(_run(plan, replicas, listener))
    sys.exit(0 if is_whole else "Something failed, went missing or happened twice.")


if __name__ == "__main__":
    main()

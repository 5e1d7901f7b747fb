"""Many readers of one long log."""

import asyncio
import json
import threading
from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import pytest

from tapete_engine.referee.commands.roll import RollNotation
from tapete_engine.referee.commands.seats import AddSeat
from tapete_engine.referee.commands.table import OpenTable
from tapete_service.feed.hub import Hub
from tapete_service.feed.socket import Feed
from tapete_service.settings import Settings
from tapete_service.store import log
from tapete_service.store.access import Credentials
from tapete_service.store.recent import Recent
from tapete_service.store.submissions import Submission
from tapete_service.store.tables import Tables
from tapete_service.store.visit import PAGE_CHARACTERS, Visit
from tests.support.server import ok
from tests.support.stores import opened

pytestmark = pytest.mark.slow

ROLLS = 300


class Socket:
    """Says hello, takes every frame at once, and leaves when it has caught up."""

    def __init__(self, token, after):
        self._hello = {"type": "websocket.receive", "text": json.dumps({"token": token, "after": after})}
        self._caught_up = asyncio.Event()
        self.scope, self.after, self.events = {}, after, []

    async def accept(self):
        pass

    async def receive(self):
        hello, self._hello = self._hello, None
        return hello or (await self._caught_up.wait() and {"type": "websocket.disconnect"})

    async def send(self, message):
        frame = json.loads(message["text"])
        self.events.append(frame) if "seq" in frame else self._caught_up.set()


def run(tables, credentials, command, **options):
    return tables.execute(Submission(credentials, command, lambda _: "", **options))


@pytest.fixture
def game(tmp_path):
    """A table where every other roll is the GM's secret."""

    async def play():
        gm = Credentials(*await tables.open(OpenTable()))
        await run(tables, gm, AddSeat(name="Ana"), seat_token="ana")
        rolls = (RollNotation(notation="d6", **({"visibility": "gm"} if number % 2 else {})) for number in range(ROLLS))
        await asyncio.gather(*(run(tables, gm, roll) for roll in rolls))
        return SimpleNamespace(database=database, tables=tables, gm=gm, ana=Credentials(gm.table, "ana"))

    with opened(f"sqlite:///{tmp_path}/tapete.db") as database:
        database.migrate()
        tables = Tables(database)
        yield asyncio.run(play())


@pytest.fixture
def parses(monkeypatch):
    """How often each stored event was parsed."""
    counts, load = Counter(), log.load_event
    monkeypatch.setattr(log, "load_event", lambda body, version: counts.update([body]) or load(body, version))
    return counts


async def serve(game, sockets):
    hub = Hub(game.tables)
    await asyncio.gather(*(Feed(socket, game.gm.table, game.tables, hub, Settings()).serve() for socket in sockets))


def whole_log(game, credentials):
    events = asyncio.run(game.tables.visit_log(credentials, lambda it: it.page(0, it.seq).events))
    return [json.loads(event.model_dump_json()) for event in events]


def test_sockets_that_reconnect_parse_the_log_once_between_them_and_each_gets_its_own_view(game, parses, monkeypatch):
    reads, events = [], Visit.events
    monkeypatch.setattr(
        Visit, "events", lambda visit, *span: reads.append((visit.seat.id, span)) or events(visit, *span)
    )
    crowds = {seat: [Socket(seat.token, after) for after in [0, 7, 150] * 10] for seat in (game.gm, game.ana)}
    asyncio.run(serve(game, [socket for crowd in crowds.values() for socket in crowd]))
    assert (len(parses) > ROLLS, set(parses.values())) == (True, {1})
    assert len(reads) == len(set(reads))
    for seat, crowd in crowds.items():
        seen = whole_log(game, seat)
        assert all(socket.events == [event for event in seen if event["seq"] > socket.after] for socket in crowd)


def test_a_crowd_that_is_catching_up_leaves_the_event_loop_after_every_few_frames(game):
    async def frames_in_each_turn():
        serving, counts = asyncio.create_task(serve(game, sockets)), [0]
        while not serving.done():
            await asyncio.sleep(0)
            counts.append(sum(len(socket.events) for socket in sockets))
        return [later - earlier for earlier, later in pairwise(counts)]

    sockets = [Socket(game.gm.token, 0) for _ in range(20)]
    assert 0 < max(asyncio.run(frames_in_each_turn())) <= 20


def test_pages_that_are_asked_for_together_parse_the_log_once(game, parses):
    async def read_together():
        pages = (game.tables.visit_log(seat, lambda it: it.page(0, 1_000)) for seat in (game.gm, game.ana) * 10)
        await asyncio.gather(*pages)

    asyncio.run(read_together())
    assert (len(parses) > ROLLS, set(parses.values())) == (True, {1})


def test_the_readers_of_one_table_leave_threads_for_the_others(game):
    async def play_beside_a_crowd():
        other, busy = Credentials(*await game.tables.open(OpenTable())), threading.Event()
        visits = (game.tables.visit, game.tables.visit_log) * 30
        crowd = asyncio.gather(*(visit(game.gm, lambda _: busy.wait(60)) for visit in visits))
        await asyncio.sleep(0)
        try:
            async with asyncio.timeout(20):
                await game.tables.recognize(other)
                await run(game.tables, other, RollNotation(notation="d6"))
                return await game.tables.visit_log(other, lambda it: it.page(it.seq - 1, 1).events)
        finally:
            busy.set()
            await crowd

    assert len(asyncio.run(play_beside_a_crowd())) == 1


def test_a_page_of_large_events_ends_early_and_the_next_goes_on(sqlite_replicas):
    gm, notes = sqlite_replicas[0].open_table(), "x" * 10_000
    for _ in range(PAGE_CHARACTERS // len(notes) // 100 + 2):
        ok(gm.post("/characters", {"id": "ork", "notes": notes}, copies=100), 201)
        head = ok(gm.post("/undo"))["seq"]
    assert ok(gm.get("/events", limit=1_000))["next_after"] < head < 1_000
    assert ok(gm.get("/text/log"))["more"]
    assert [event["seq"] for event in gm.events()] == list(range(1, head + 1))


def test_what_is_kept_for_readers_is_bounded_by_its_weight():
    recent = Recent(10)
    for key, weight in (("a", 4), ("b", 4), ("a", 5), ("c", 3)):
        recent.put(key, weight, weight)
    assert [recent.get(key) for key in "abc"] == [5, None, 3]
    recent.put("too heavy", 11, 11)
    assert [recent.get(key) for key in ("too heavy", "a", "c")] == [None, 5, 3]

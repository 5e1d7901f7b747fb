"""Slow work is done where nobody waits for it, and gives what it would have given."""

import asyncio
import gc
import json
import os
import threading
import time
from functools import partial

import pytest
from pydantic import BaseModel

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Refusal
from tapete_engine.referee.commands.pieces import AddCharacters
from tapete_engine.referee.commands.table import OpenTable
from tapete_engine.referee.stateless.requests import StatelessAttack
from tapete_service import entropy, work_clock, workload
from tapete_service.api.bodies import parse_json
from tapete_service.api.large_json import json_in_parts
from tapete_service.api.preferences import ReplyForm
from tapete_service.api.routes.verbs import resolve_attack
from tapete_service.own_process import in_own_process
from tapete_service.store import submissions
from tapete_service.store.access import Credentials
from tapete_service.store.submissions import Submission
from tapete_service.store.tables import Tables
from tapete_service.text import Style
from tapete_service.workload import Account, Workload
from tests.support.stores import opened


@pytest.fixture
def all_is_slow(monkeypatch):
    monkeypatch.setattr(workload, "SLOW_SECONDS", 0)
    monkeypatch.setattr(workload.WORKLOAD, "_heavy_until", {})


def test_dice_fall_the_same_when_a_command_is_begun_again():
    def faces(count):
        chance = dice.chance()
        return [chance.roll("trait", 1_000_000).total for _ in range(count)]

    dice = entropy.SameDice()
    first, again = faces(5), faces(10)
    assert again[:5] == first != again[5:]


def test_a_stateless_call_that_proves_slow_leaves_the_event_loop_and_keeps_its_dice(all_is_slow, monkeypatch):
    drawn_in = []
    monkeypatch.setattr(entropy, "fair_die", lambda _: drawn_in.append(threading.current_thread()) or 3)
    bomber = {"id": "bomber", "skills": {"fighting": "d12+9"}, "weapons": [{"id": "w", "damage": "9d6", "area": True}]}
    request = StatelessAttack(attacker=bomber, targets=[{"character": {"id": f"ork-{n}"}} for n in range(40)])
    reply = json.loads(asyncio.run(resolve_attack(request, ReplyForm(Style("en", "plain")))).body)
    here = drawn_in.count(threading.current_thread())
    assert 0 < here < len(drawn_in) / 2
    assert len(drawn_in) < 40 * 9 + here
    assert sum(event["type"] == "damage_rolled" for event in reply["events"]) == 40


def test_a_command_that_proves_slow_is_decided_outside_the_write(all_is_slow, monkeypatch, tmp_path):
    async def add_a_crowd():
        gm = Credentials(*await tables.open(OpenTable()))
        await tables.execute(Submission(gm, AddCharacters(sheets=[{"id": "ork"}], copies=100), lambda _: ""))
        return await tables.visit(gm, lambda it: len(it.table().characters))

    threads, decide = [], submissions.decide
    monkeypatch.setattr(
        submissions, "decide", lambda *given: threads.append(threading.current_thread()) or decide(*given)
    )
    with opened(f"sqlite:///{tmp_path}/tapete.db") as database:
        database.migrate()
        tables = Tables(database)
        assert asyncio.run(add_a_crowd()) == 100
    assert [thread.name.partition("_")[0] for thread in threads] == ["tapete-writer", "tapete-reader"]


def test_one_clients_heavy_jobs_leave_a_thread_for_another():
    async def beside_a_crowd():
        shared, busy = Workload(), threading.Event()
        jobs = (shared.aside(Account("hog", str(sort)), partial(busy.wait, 60), heavy=True) for sort in range(10))
        crowd = asyncio.gather(*jobs)
        try:
            return await asyncio.wait_for(shared.aside(Account("other", "odds"), lambda: "served", heavy=True), 20)
        finally:
            busy.set()
            await crowd

    assert asyncio.run(beside_a_crowd()) == "served"


@pytest.mark.slow
def test_a_process_of_its_own_gives_a_result_or_a_refusal_that_can_still_be_translated():
    assert in_own_process(os.getppid) == os.getpid()
    with pytest.raises(Refusal) as refused:
        in_own_process(partial(parse_json, b"{"))
    assert (refused.value.code, type(refused.value.detail)) == ("invalid_json", Phrase)


@pytest.mark.parametrize("count", [0, 50, 51, 100, 237])
def test_json_in_parts_is_the_same_json(count):
    class Reply(BaseModel):
        name: str = '"}]'
        by_id: dict[str, list[int]]
        rows: tuple[str, ...]
        last: int | None = None

    reply = Reply(by_id={f"ñ{n}": [n] for n in range(count)}, rows=tuple(map(str, range(count))))
    assert json_in_parts(reply) == reply.model_dump_json()


def test_a_job_is_not_charged_for_the_garbage_collector(monkeypatch):
    def slow_collection(phase, _):
        clock[0] += phase == "start"

    clock, load, account = [0], Workload(), Account("table", "commands")
    monkeypatch.setattr(time, "thread_time", lambda: clock[0])
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(work_clock, "_clock", work_clock._Clock())
    gc.callbacks.append(slow_collection)
    try:
        load.measured(account, lambda: gc.collect(0))
    finally:
        gc.callbacks.remove(slow_collection)
    assert clock[0] > workload.SLOW_SECONDS
    assert not load.is_heavy(account)
    load.measured(account, lambda: slow_collection("start", {}))
    assert load.is_heavy(account)

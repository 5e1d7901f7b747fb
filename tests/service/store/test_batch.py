"""Commands that are submitted in one turn of the event loop share a transaction."""

import asyncio
import sqlite3
import threading
from functools import reduce

import pytest
from sqlalchemy import event
from sqlalchemy.exc import IntegrityError, OperationalError

from tapete_engine.base.refusal import Refusal
from tapete_engine.referee.commands.roll import RollNotation
from tapete_engine.referee.commands.rulings import SetCounter
from tapete_engine.referee.commands.seats import AddSeat, RevokeSeat
from tapete_engine.referee.commands.table import OpenTable
from tapete_engine.referee.commands.undo import Undo
from tapete_engine.table.event import evolve
from tapete_engine.table.state import TableState
from tapete_service import workload
from tapete_service.store.access import Credentials
from tapete_service.store.group_commit import LARGEST_GROUP
from tapete_service.store.replies import Idempotency
from tapete_service.store.submissions import Submission
from tapete_service.store.tables import Tables
from tests.support.stores import opened

pytestmark = pytest.mark.slow


def last_seq(outcome):
    return str(outcome.reply.seq)


def counter(value, name="warp"):
    return SetCounter(action="set_counter", name=name, value=value)


class Store:
    def __init__(self, database):
        self.tables, self.commits = Tables(database), []
        self.engine = database.backend.engine
        self.gm = self.open()
        event.listen(self.engine, "commit", self.commits.append)

    def open(self):
        return Credentials(*asyncio.run(self.tables.open(OpenTable())))

    def submission(self, command, render=last_seq, **options):
        return Submission(self.gm, command, render, **options)

    def together(self, *submissions):
        async def submit():
            return await asyncio.gather(*map(self.tables.execute, submissions), return_exceptions=True)

        self.commits.clear()
        return asyncio.run(submit())

    def state(self, credentials=None):
        state, events = asyncio.run(
            self.tables.visit(credentials or self.gm, lambda it: (it._state, it._log.events(0, it._state.seq + 100)))
        )
        assert reduce(evolve, events, TableState()) == state
        return state


@pytest.fixture
def store(database_url, monkeypatch):
    # A command that a garbage collection or a busy machine made slow would leave its group, and commit alone.
    monkeypatch.setattr(workload, "SLOW_SECONDS", 60)
    with opened(database_url) as database:
        database.migrate()
        yield Store(database)


def test_commands_share_commits_and_keep_their_order(store):
    replies = store.together(*(store.submission(counter(value)) for value in range(LARGEST_GROUP + 1)))
    assert len(store.commits) == 2
    assert list(map(int, replies)) == sorted(set(map(int, replies)))
    assert store.state().counters == {"warp": LARGEST_GROUP}


def test_each_table_of_a_group_gets_only_its_own(store):
    other = store.open()
    crossed = Credentials(other.table, store.gm.token)
    replies = store.together(
        store.submission(counter(1)), Submission(other, counter(2), last_seq), Submission(crossed, counter(3), last_seq)
    )
    assert replies[2].code == "unauthenticated"
    assert (store.state().counters, store.state(other).counters) == ({"warp": 1}, {"warp": 2})


@pytest.mark.parametrize(
    ("failing", "error"),
    [
        ({"command": RollNotation(notation="d6", character="nobody")}, Refusal),
        ({"command": counter(9, "lost"), "render": lambda *_: 1 / 0}, ZeroDivisionError),
        (
            {"command": counter(9, "lost"), "render": lambda *_: None, "idempotency": Idempotency("k", "f")},
            IntegrityError,
        ),
    ],
)
def test_one_that_fails_leaves_nothing_and_stops_no_other(store, failing, error):
    replies = store.together(
        store.submission(counter(1, "a")), store.submission(**failing), store.submission(counter(2, "b"))
    )
    assert isinstance(replies[1], error)
    assert (store.state().counters, str(store.state().seq)) == ({"a": 1, "b": 2}, replies[2])


def failing_commits(store, *failures):
    """Each commit in turn fails with its SQLite error code, or with None succeeds."""
    failures = iter(failures)

    def commit(_):
        if code := next(failures, None):
            cause = sqlite3.OperationalError("the disk failed")
            cause.sqlite_errorcode = code
            raise OperationalError("COMMIT", None, cause)

    event.listen(store.engine, "commit", commit)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("failure", "code"), [(sqlite3.SQLITE_FULL, "storage_full"), (sqlite3.SQLITE_IOERR, "database_unavailable")]
)
def test_when_the_database_fails_halfway_through_a_retry_each_command_gets_its_own_outcome(store, failure, code):
    spoiling = store.submission(counter(9, "lost"), lambda _: None, idempotency=Idempotency("k", "f"))
    first, second, third = (store.submission(counter(1, name)) for name in "abc")
    failing_commits(store, None, failure)
    replies = store.together(first, spoiling, second, third)
    assert (replies[2].code, type(replies[1])) == (code, IntegrityError)
    assert int(replies[0]) < int(replies[3]) == store.state().seq
    assert store.state().counters == {"a": 1, "c": 1}


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_repeat_of_a_stored_command_is_not_told_that_nothing_was_stored(store):
    stored = store.submission(counter(1), idempotency=Idempotency("k", "f"))
    (reply,) = store.together(stored)
    failing_commits(store, sqlite3.SQLITE_FULL, sqlite3.SQLITE_FULL)
    refusal, again = store.together(store.submission(counter(2)), stored)
    assert (refusal.code, again) == ("storage_full", reply)


def test_a_command_that_is_retried_apart_is_answered_while_a_later_one_hangs(store):
    async def first_reply():
        submissions = (
            store.submission(counter(1)),
            store.submission(counter(2), lambda _: None, idempotency=Idempotency("k", "f")),
            store.submission(counter(3), lambda outcome: (store.commits and answered.wait(60), last_seq(outcome))[1]),
        )
        first, *others = (asyncio.create_task(store.tables.execute(one)) for one in submissions)
        try:
            return await asyncio.wait_for(first, 20)
        finally:
            answered.set()
            await asyncio.gather(*others, return_exceptions=True)

    answered = threading.Event()
    store.commits.clear()
    assert int(asyncio.run(first_reply())) < store.state().seq


def test_a_listener_that_fails_does_not_fail_or_repeat_a_stored_command(store):
    store.tables.listeners.append(lambda _: 1 / 0)
    first, second = map(int, store.together(store.submission(counter(1)), store.submission(counter(2))))
    assert len(store.commits) == 1
    assert first < second == store.state().seq


def test_a_key_that_repeats_inside_a_group_acts_once(store):
    first, again, other = (store.submission(counter(1), idempotency=Idempotency("k", one)) for one in ("f", "f", "g"))
    replies = store.together(first, again, other)
    assert replies[0] == replies[1] == str(store.state().seq)
    assert replies[2].code == "idempotency_key_reused"


def test_an_undo_takes_back_a_command_of_its_own_group(store):
    store.together(
        store.submission(counter(1)),
        store.submission(counter(2)),
        store.submission(Undo()),
        store.submission(counter(3, "b")),
    )
    assert store.state().counters == {"warp": 1, "b": 3}


def test_a_token_stops_working_inside_the_group_that_revokes_it(store):
    store.together(store.submission(AddSeat(name="Ana"), seat_token="ana"))
    seat = next(seat.id for seat in store.state().seats.values() if seat.name == "Ana")
    roll = Submission(Credentials(store.gm.table, "ana"), RollNotation(notation="d6"), last_seq)
    before, revoked, after = store.together(roll, store.submission(RevokeSeat(seat=seat)), roll)
    assert int(before) < int(revoked) == store.state().seq
    assert after.code == "unauthenticated"


def test_a_command_that_was_given_up_on_does_not_start_later(tmp_path):
    async def behind_a_long_write(database):
        tables, release = Tables(database), threading.Event()
        gm = Credentials(*await tables.open(OpenTable()))
        long_write = asyncio.create_task(database.write(lambda _: release.wait(60)))
        first = asyncio.create_task(tables.execute(Submission(gm, counter(1), last_seq)))
        await asyncio.sleep(database.timeout / 2)
        # Its group is taken when the first one's has timed out, and then waits longer than its caller does.
        second = asyncio.create_task(tables.execute(Submission(gm, counter(2), last_seq)))
        refusals = await asyncio.gather(first, second, return_exceptions=True)
        release.set()
        await asyncio.gather(long_write, return_exceptions=True)
        await tables.execute(Submission(gm, counter(3, "later"), last_seq))
        return [refusal.code for refusal in refusals], await tables.visit(gm, lambda it: it._state.counters)

    with opened(f"sqlite:///{tmp_path}/tapete.db", database_timeout_seconds=2) as database:
        database.migrate()
        assert asyncio.run(behind_a_long_write(database)) == (["database_unavailable"] * 2, {"later": 3})


def test_different_tables_share_a_commit(store):
    others = [store.open() for _ in range(3)]
    store.together(*(Submission(gm, counter(1), last_seq) for gm in others))
    assert len(store.commits) == 1
    assert [store.state(gm).counters for gm in others] == [{"warp": 1}] * 3


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_tables_that_another_replica_has_claimed_wait_in_order_and_hold_up_no_other(store, database_url):
    async def beside_the_claimed(holder):
        submissions = [Submission(gm, counter(value), last_seq) for gm in claimed for value in (1, 2)]
        waiting = asyncio.gather(*map(store.tables.execute, submissions))
        for value in range(3):
            await asyncio.wait_for(store.tables.execute(store.submission(counter(value))), 15)
        assert not waiting.done()
        holder.commit()
        await waiting

    claimed = [store.open() for _ in range(6)]
    with opened(database_url) as other, other.backend.engine.connect() as holder:
        other.backend.claim_free(holder, [gm.table for gm in claimed])
        asyncio.run(beside_the_claimed(holder))
    assert [store.state(gm).counters for gm in (store.gm, *claimed)] == [{"warp": 2}] * 7


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_group_that_hangs_is_overtaken(store):
    async def behind_it():
        hanging = asyncio.create_task(store.tables.execute(store.submission(counter(1), hang)))
        await asyncio.to_thread(begun.wait, 60)
        try:
            return await asyncio.wait_for(store.tables.execute(Submission(other, counter(2), last_seq)), 20)
        finally:
            released.set()
            await hanging

    def hang(outcome):
        begun.set()
        released.wait(60)
        return last_seq(outcome)

    other, begun, released = store.open(), threading.Event(), threading.Event()
    assert int(asyncio.run(behind_it())) == store.state(other).seq
    assert store.state().counters == {"warp": 1}

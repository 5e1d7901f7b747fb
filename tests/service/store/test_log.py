import asyncio
from functools import reduce

import pytest

from tapete_engine.referee.events import FORMAT
from tapete_engine.table.event import evolve
from tapete_engine.table.state import TableState
from tapete_service.store.appender import SNAPSHOT_KEPT_EVERY
from tapete_service.store.log import SNAPSHOT_EVERY, Log
from tests.support.server import ok
from tests.support.stores import on, opened, sql, url_of

pytestmark = pytest.mark.slow

HERO = {"id": "héroe 🎲", "wild_card": True, "player": True, "bennies": 3, "notes": "a\x00b", "hidden": True}


@pytest.fixture
def gm(replicas):
    """A table with several snapshots, each of which holds a paused action."""
    gm = replicas[0].open_table(HERO)
    assert ok(gm.post("/apply-damage", {"target": HERO["id"], "damage": 9}))["status"] == "awaiting"
    for batch in range(7):
        ok(gm.post("/characters", {"id": f"ork{batch}"}, copies=SNAPSHOT_EVERY - 1), 201)
    while ok(gm.post("/roll", {"notation": "d6"}))["seq"] < SNAPSHOT_KEPT_EVERY + 3 * SNAPSHOT_EVERY + 10:
        pass
    return gm


def test_a_state_from_a_snapshot_equals_a_replay_and_reads_little(gm):
    class Counting(Log):
        read = 0

        def _rows(self, after, last):
            self.read += last - after
            return super()._rows(after, last)

    def check(connection):
        events = Log(connection, gm.table).events(0, head)
        for seq in (1, snapshots[0] - 1, snapshots[0], snapshots[1] + 1, head):
            log = Counting(connection, gm.table)
            assert log.state_at(seq) == reduce(evolve, events[:seq], TableState())
            assert log.read == seq - max(one for one in (0, *snapshots) if one <= seq)

    url, head = url_of(gm.server), ok(gm.get())["seq"]
    snapshots = [seq for (seq,) in sql(url, "SELECT seq FROM snapshots WHERE table_id = :t ORDER BY seq", t=gm.table)]
    # The first of each 500 events, and the latest.
    assert [seq // SNAPSHOT_EVERY for seq in snapshots] == [1, 5, 8]
    with opened(url) as database:
        asyncio.run(database.read(check))


@pytest.mark.parametrize("spoilt", [f"format = {FORMAT + 1}, state = '{{}}'", """state = '{"gone": 1}'"""])
def test_a_snapshot_that_cannot_be_read_is_passed_over(gm, replicas, spoilt):
    sql(url_of(gm.server), f"UPDATE snapshots SET {spoilt} WHERE table_id = :t", t=gm.table)
    assert ok(on(replicas[1], gm).get()) == ok(gm.get())


def test_deleting_a_table_leaves_no_row_of_it(gm):
    ok(gm.post("/roll", {"notation": "d6"}, key="k"))
    assert gm.request("DELETE").status_code == 204
    for rows in ("events", "snapshots", "tokens", "replies"):
        assert sql(url_of(gm.server), f"SELECT count(*) FROM {rows} WHERE table_id = :t", t=gm.table) == [(0,)]

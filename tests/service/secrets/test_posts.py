"""Two games that differ only in what is secret post the same to webhooks, channels and browsers, all on loopback."""

import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.service.secrets.test_non_interference import off_stage
from tests.service.secrets.twins import WATCHERS, Twins
from tests.support.programs import eventually
from tests.support.random_games import GAMES
from tests.support.receivers import LOOPBACK, Inbox, Listener, Ntfy, browser_of
from tests.support.server import ScriptedServer, ok

pytestmark = pytest.mark.slow

# Few enough for a channel to take at once.
MOVES = 12
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:[\d.]+(Z|\+00:00)| UTC)")
_BEHIND = "SELECT 1 FROM webhooks JOIN tables ON tables.id = table_id WHERE read_to < seq OR wake_at = 0"


class PostingTwins(Twins):
    def _let_the_feeds_reach(self, seq):
        """And the webhooks, or one table alone might join two commands in a post, or skip a wait."""
        super()._let_the_feeds_reach(seq)
        with closing(sqlite3.connect(self.server.folder / "tapete.db")) as database:
            eventually(lambda: not database.execute(_BEHIND).fetchall())


@pytest.fixture(scope="module")
def scripted(tmp_path_factory):
    with ScriptedServer(tmp_path_factory.mktemp("posts"), **LOOPBACK, log_level="debug") as server:
        yield server
    assert "Traceback" not in server.log, server.log


def inboxes_at(world, listener):
    gm, ana = world.seats["gm"], world.seats["ana"]
    return {name: Inbox(listener).hook(world.seats[name]) for name in WATCHERS} | {
        "the GM's channel": Ntfy(listener).hook(gm),
        "the GM's turns, in a channel": Ntfy(listener).hook(gm, on="my_turn"),
        "turns": Inbox(listener).hook(ana, on="my_turn"),
        "push": browser_of(listener, gm.server).hook(ana),
    }


def received(inbox):
    return _TIME.sub("TIME", json.dumps(inbox.messages())).replace(inbox.seat.table, "TABLE")


@pytest.mark.parametrize("kind", ["savage-fight", "special-fight"])
def test_no_post_or_push_tells_a_secret(scripted, kind):
    random = Random(kind)
    with Listener() as listener, PostingTwins(scripted, kind) as twins:
        game = GAMES[kind](twins, random)
        game.set_up()
        start = game.set_up_at = twins.look("")["seq"]
        first, second = (inboxes_at(world, listener) for world in twins.worlds)
        for move in range(MOVES):
            game.move()
            if move % 3 == 0:
                twins.send_apart(off_stage(twins, random), off_stage(twins, random))
        for _ in range(30):
            if first["push"].accepted:
                break
            game.move()
        for name, inbox in first.items():
            assert received(inbox) == received(second[name]), name
        assert all(first[name].accepted for name in ("the GM's channel", "turns", "push"))
        for name in WATCHERS:
            assert first[name].events() == first[name].seat.events(start)
        elsewhere = scripted.log + json.dumps(ok(twins.worlds[0].seats["gm"].get("/export")))
        for inbox in first.values():
            assert inbox.url.rpartition("/")[2] not in elsewhere
            assert inbox.added["secret"] not in elsewhere

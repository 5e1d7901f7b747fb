"""After every command of a random game, each seat's patched state is its `GET`. RANDOM_GAMES=20 plays more of each."""

import os
from contextlib import ExitStack
from random import Random

import pytest

from tests.support.mirror import EVERYTHING, canonical, mirror_of
from tests.support.random_games import BOSS, GAMES, SNIPER
from tests.support.server import ok
from tests.support.stores import on

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("RANDOM_GAMES", 1)))
MOVES = 12
ONLY_STATE = {"state": True, "synced": True, "events": False}


class Mirrored(ExitStack):
    """A `table` for a random game. Commands and sockets take turns among the servers."""

    def __init__(self, servers, random):
        super().__init__()
        self.servers, self.random = servers, random
        self.seats, self.mirrors = {}, {}

    def open(self, opening):
        self.seats["gm"] = self.servers[0].open_table(**opening)
        self.connect("gm")

    def seat(self, name, role, characters):
        self.seats[name] = self.seats["gm"].seat(name, *characters, role=role)
        self.connect(name)

    def connect(self, name):
        server = self.servers[list(self.seats).index(name) % len(self.servers)]
        # The GM's agenda is the quickest of those that have offers.
        wants = {"gm": EVERYTHING, "ana": EVERYTHING | {"agenda": False}}.get(name, ONLY_STATE)
        if earlier := self.mirrors.get(name):
            earlier.socket.close()
        self.mirrors[name] = self.enter_context(mirror_of(on(server, self.seats[name]), **wants))

    def look(self, path, **query):
        return self.seats["gm"].get(path, **query).json()

    def send(self, seat, method, path, body):
        reply = on(self.random.choice(self.servers), self.seats[seat]).request(method, path, body)
        assert reply.status_code < 500, (path, body)
        if reply.is_success:
            for name, mirror in self.mirrors.items():
                mirror.reach(ok(self.seats[name].get()))
        return reply.json()


def shift_the_secrets(game, table, random):
    who, flip = random.choice([BOSS, SNIPER, "eva", "ork-1"]), random.random() < 0.5
    runs = ["lin", *random.sample([BOSS, SNIPER, "ork-2"], random.randint(0, 2))]
    random.choice(
        [
            lambda: game.edit(who, hidden=flip),
            lambda: game.edit(who, secret_stats=flip),
            lambda: game.edit(who, meta={"at": random.choice([1, True, [1, 2], {"a/b": None}])}),
            lambda: table.send("gm", "PATCH", f"/seats/{table.seats['bea'].id}", {"characters": runs}),
            lambda: table.connect(random.choice(["bea", "watcher"])),
        ]
    )()


def play(servers, kind, seed):
    random = Random(f"{kind} {seed}")
    with Mirrored(servers, random) as table:
        game = GAMES[kind](table, random)
        game.set_up()
        for move in range(1, MOVES + 1):
            game.move()
            if move % 2 == 0:
                shift_the_secrets(game, table, random)
            if move % 4 == 0:
                game.post("/undo")
        last = game.post("/roll", {"notation": "d6"})["seq"]
        for name, mirror in table.mirrors.items():
            mirror.through(last)
            assert canonical(mirror.table) == canonical(ok(table.seats[name].get()))
        assert table.mirrors["ana"].events == table.seats["ana"].events()
        gm, mirror = table.seats["gm"], table.mirrors["gm"]
        assert canonical(mirror.agenda) == canonical(ok(gm.get("/agenda")))
        assert mirror.decision_words == ok(gm.get("/text/decisions", lang="es"))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", GAMES)
def test_each_seats_patched_state_is_its_get(server, kind, seed):
    play([server], kind, seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["savage-fight", "special-fight"])
def test_and_so_it_is_across_two_replicas(postgresql_replicas, kind, seed):
    play(postgresql_replicas, kind, f"{seed} apart")

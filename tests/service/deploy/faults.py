"""The fault test: clients race, readers listen and webhooks post while servers die and PostgreSQL fails.

`python -m tests.service.deploy.faults --long` runs it at full size, and prints its figures.
"""

import argparse
import json
import random
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from itertools import accumulate, cycle, islice
from pathlib import Path

import httpx
from websockets.exceptions import ConnectionClosed, WebSocketException

from tapete_engine.referee.events import load_event
from tapete_engine.referee.table_view import view_table
from tapete_engine.table.event import evolve
from tapete_engine.table.state import TableState
from tapete_service.feed.frames import Close
from tests.support.postgres import Cluster, url_of_all
from tests.support.programs import eventually
from tests.support.receivers import LOOPBACK, Inbox, Listener
from tests.support.server import frames, ok
from tests.support.stores import on, replicas_of, sql, url_of

TABLES, CLIENTS_PER_TABLE = 3, 4
PATIENCE_SECONDS = 180
HERO = {"id": "hero", "wild_card": True, "player": True, "bennies": 3}
ORK = {"id": "ork", "skills": {"fighting": "d10"}, "weapons": [{"id": "axe", "damage": "Str+d10"}]}
COMMANDS = (
    ("POST", "/roll", {"notation": "2d6"}),
    ("POST", "/roll", {"notation": "d100", "visibility": "gm"}),
    ("POST", "/resolve-attack", {"attacker": "ork", "targets": [{"character": "hero"}]}),
    ("PATCH", "/characters/hero", {"wounds": 0, "conditions": [], "injuries": [], "bennies": 3}),
)
UNDO = ("POST", "/undo", None)


class Game:
    """One table, and every event that its clients were told of in a reply."""

    def __init__(self, server, listener):
        self.gm = server.open_table(HERO, ORK)
        self.player = self.gm.seat("Ana", "hero")
        self.acknowledged = self.gm.events()
        self.hooked_at = self.acknowledged[-1]["seq"]
        self.inboxes = [Inbox(listener).hook(seat) for seat in (self.gm, self.player)]
        self.decisions = []
        self.failovers = []
        """For each, the last `seq` that the standby surely had, and when it took over."""

    def may_have_lost(self, event):
        written = datetime.fromisoformat(event["at"])
        return any(event["seq"] > safe and written < promoted for safe, promoted in self.failovers)


class Run:
    def __init__(self, servers, listener):
        self.servers = servers
        self.games = [Game(servers[0], listener) for _ in range(TABLES)]
        self.tickets = threading.Semaphore(0)
        self.over = threading.Event()
        self._tally, self._lock = Counter(commands=0), threading.Lock()

    def count(self, what, more=1):
        with self._lock:
            self._tally[what] += more
            return self._tally[what]

    def figures(self):
        return dict(sorted(self._tally.items()))

    def play(self, game, number):
        """Each ticket is good for one command that succeeds. Clients race to answer the same decisions."""
        chance = random.Random(number)
        with httpx.Client(timeout=60, trust_env=False) as http:
            while not self.over.is_set():
                if not self.tickets.acquire(timeout=0.1):
                    continue
                # Too early, a run of undos would take the characters themselves back.
                command = chance.choice((*COMMANDS, UNDO) if len(game.acknowledged) > 200 else COMMANDS)
                if (decisions := game.decisions) and chance.random() < 0.5:
                    option = chance.choice(decisions[0]["options"])["id"]
                    command = ("POST", f"/decisions/{decisions[0]['id']}", {"option": option})
                response, sent_at = self._until_answered(http, game, command, chance)
                # A failover may have lost the decision, or given its id to another.
                forgotten = game.failovers and command[1].startswith("/decisions/") and response.is_client_error
                if response.status_code == 409 or forgotten:
                    self.count("refused by the rules or beaten in a race")
                    self.tickets.release()
                    continue
                reply = ok(response)
                game.decisions = reply["decisions"]
                game.acknowledged.extend(reply["events"])
                self.count("answers lost after the commit", datetime.fromisoformat(reply["events"][0]["at"]) < sent_at)
                self.count("commands")

    def _until_answered(self, http, game, command, chance):
        method, path, body = command
        headers = {"Authorization": f"Bearer {game.gm.token}", "Idempotency-Key": chance.randbytes(16).hex()}
        while not self.over.is_set():
            url = f"{chance.choice(self.servers).url}/v1/tables/{game.gm.table}{path}"
            sent_at = datetime.now(UTC)
            try:
                if (response := http.request(method, url, json=body, headers=headers)).status_code != 503:
                    return response, sent_at
                self.count("retries after a 503")
            except httpx.TransportError:
                self.count("retries after a failed connection")
            time.sleep(0.05)
        raise TimeoutError("the run ended with a command unanswered")

    def listen(self, seat, heard):
        while not self.over.is_set():
            try:
                with seat.feed(heard[-1]["seq"], after_at=heard[-1]["at"]) if heard else seat.feed() as socket:
                    self.count("feed connections")
                    for frame in frames(socket):
                        if "seq" in frame:
                            heard.append(frame)
                        if self.over.is_set():
                            return
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == Close.LOG_REPLACED:
                    self.count("feeds read afresh after a failover")
                    heard.clear()
                time.sleep(0.2)
            except (OSError, WebSocketException):
                time.sleep(0.2)


def _fail_over(run, clusters):
    """The standby misses a character that every replica has cached, and another is then written in its place."""

    def add_character(game, name):
        added = ok(game.gm.post("/characters", {"id": f"{name}{len(game.acknowledged)}"}), 201)
        game.acknowledged.extend(added["events"])

    primary, standby = clusters
    safe = [ok(game.gm.get())["seq"] for game in run.games]
    standby.fall_behind()
    for game in run.games:
        add_character(game, "lost")
        for server in run.servers:
            ok(on(server, game.gm).get())
    primary.stop(crash=True)
    for game, seq in zip(run.games, safe, strict=True):
        game.failovers.append((seq, datetime.now(UTC)))
    standby.promote()
    for game in run.games:
        add_character(game, "kept")
    primary.stand_by_for(standby)
    clusters.reverse()


def _faults(run, clusters):
    def restart_database(crash):
        clusters[0].stop(crash=crash)
        clusters[0].start()

    kills = [("SIGKILLs of a server", server.restart_after_sigkill) for server in run.servers]
    if not clusters:
        return kills
    crash = ("PostgreSQL crashes", lambda: restart_database(crash=True))
    failover = ("PostgreSQL failovers", lambda: _fail_over(run, clusters))
    restart = ("PostgreSQL restarts", lambda: restart_database(crash=False))
    return [kills[0], crash, failover, kills[1], restart, kills[2]]


def _check(game, servers):
    """Returns how many acknowledged events the failovers lost."""
    log = game.gm.events()
    stored = {(event["seq"], event["at"]) for event in log}
    kept = [one for one in game.acknowledged if (one["seq"], one["at"]) in stored or not game.may_have_lost(one)]
    # Equal, so no acknowledged command is missing, and no retry left a second copy that nobody was told of.
    assert sorted(kept, key=lambda event: event["seq"]) == log
    url, table = url_of(servers[0]), game.gm.table
    rows = sql(url, "SELECT body, format FROM events WHERE table_id = :t ORDER BY seq", t=table)
    states = list(accumulate((load_event(*row) for row in rows), evolve, initial=TableState()))
    assert [state.seq for state in states] == list(range(len(states)))
    for seq, snapshot in sql(url, "SELECT seq, state FROM snapshots WHERE table_id = :t", t=table):
        assert TableState.model_validate_json(snapshot) == states[seq]
    replayed = json.loads(view_table(states[-1], states[-1].seats["gm"]).model_dump_json())
    assert [ok(on(server, game.gm).get()) for server in servers] == [replayed] * len(servers)
    return len(game.acknowledged) - len(kept)


def _check_posts(game, inbox):
    """Returns how many posts were repeats. One may have gone out with events that a failover then lost."""
    log = inbox.seat.events(game.hooked_at)
    stored = {(event["seq"], event["at"]) for event in log}

    def received():
        return [one for one in inbox.events() if (one["seq"], one["at"]) in stored or not game.may_have_lost(one)]

    eventually(lambda: received()[-1:] == log[-1:], PATIENCE_SECONDS)
    assert received() == log
    return len(inbox.accepted) - len({post.headers["webhook-id"] for post in inbox.accepted})


def withstand_faults(servers, listener, clusters, commands, faults):
    """`clusters` has the primary and its standby, if any. Raises if anything went wrong. Returns the figures."""
    run, chance, began = Run(servers, listener), random.Random(0), time.monotonic()
    readers = [(on(server, seat), []) for game in run.games for seat in (game.gm, game.player) for server in servers]

    def reach(count):
        def reached():
            for worker in workers:
                if worker.done():
                    worker.result()
            return run.count("commands", 0) >= count

        eventually(reached, PATIENCE_SECONDS)

    with ThreadPoolExecutor(len(readers) + TABLES * CLIENTS_PER_TABLE) as pool:
        workers = [pool.submit(run.listen, *reader) for reader in readers]
        workers += [pool.submit(run.play, game, number) for number, game in enumerate(run.games * CLIENTS_PER_TABLE)]
        try:
            for number, (name, strike) in enumerate(islice(cycle(_faults(run, clusters)), faults)):
                # Commands are let out a share at a time, so that each fault strikes while some are under way.
                first, last = commands * number // faults, commands * (number + 1) // faults
                run.tickets.release(last - first)
                reach(first + (last - first) * chance.uniform(0.2, 0.6))
                strike()
                run.count(name)
            reach(commands)
            for seat, heard in readers:
                log = seat.events()
                eventually(lambda: heard[-1:] == log[-1:], PATIENCE_SECONDS)  # noqa: B023
                assert heard == log
        finally:
            run.over.set()
    for game in run.games:
        run.count("events that a standby had not received", _check(game, servers))
        run.count("events", len(game.acknowledged))
        for inbox in game.inboxes:
            run.count("webhook posts repeated", _check_posts(game, inbox))
            run.count("webhook posts", len(inbox.accepted))
    return run.figures() | {"readers": len(readers), "seconds": round(time.monotonic() - began)}


def fault_test(kind, folder, commands, faults):
    with ExitStack() as running:
        url, clusters = f"sqlite:///{folder}/tapete.db", []
        if kind == "postgresql":
            primary = running.enter_context(Cluster())
            url = primary.new_database()
            clusters = [primary, running.enter_context(Cluster(primary))]
            url = url_of_all(url, *clusters)
        settings = {"poll_seconds": 1, "feed_heartbeat_seconds": 1, **LOOPBACK}
        with Listener() as listener, replicas_of(url, folder, 3 if clusters else 1, **settings) as servers:
            return withstand_faults(servers, listener, clusters, commands, faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="20,000 commands and 30 faults, not 600 and 6")
    parser.add_argument("--database", choices=("postgresql", "sqlite"), default="postgresql")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        figures = fault_test(arguments.database, Path(scratch), *((20_000, 30) if arguments.long else (600, 6)))
    print(json.dumps(figures, indent=1))
    print("Nothing was repeated, and nothing was lost but what a standby had not received.")

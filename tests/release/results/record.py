"""At a release, `python -m tests.release.results.record VERSION` keeps what that version answers."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.release.results.calls import stateless_calls
from tests.release.results.recording import TableAtServer, exchange, save
from tests.support.random_games import GAMES, PLAYERS, seat_of
from tests.support.scripted import DULL
from tests.support.server import ScriptedServer, ok

RULE_TESTS = ("tests/engine/savage", "tests/engine/special", "tests/engine/map")
MOVES = 48
MOVES_BETWEEN_READS = 12
# A later version may come to accept what this one finds malformed, which is an addition.
MALFORMED = 422


class RecordedTable:
    def __init__(self, server, name):
        self.server, self.name = server, name
        self.seats, self.steps = {"gm": "gm"}, []

    def open(self, opening):
        self.opening, self.table = opening, TableAtServer.opened(self.server, opening)
        self.look = self.table.look

    def seat(self, name, role, characters):
        self.seats[name] = self.send("gm", "POST", "/seats", {"name": name, "role": role, "characters": characters})[
            "id"
        ]

    def send(self, seat, method, path, body, **query):
        step = {"seat": self.seats[seat], "method": method, "path": path, "query": query, "body": body}
        found = self.table.exchange(f"{self.name} {len(self.steps)}", step)
        if found["status"] != MALFORMED:
            self.steps.append({**step, **found, "head": self.look("")["seq"]})
        return found["reply"]

    def recorded(self):
        return {"opening": self.opening, "steps": self.steps, "export": self.look("/export")}


def recorded_game(server, name, kind):
    table = RecordedTable(server, name)
    game = kind(table, Random(name))
    game.set_up()
    for move in range(1, MOVES + 1):
        game.move()
        if move % MOVES_BETWEEN_READS == 0:
            table.send(game.random.choice(["gm", "watcher", *PLAYERS]), "GET", "", None)
            table.send(seat_of(game.up), "GET", "/agenda", None, character=game.up)
            table.send("gm", "POST", "/odds/resolve-attack", game.an_attack(game.up))
    table.send("ana", "GET", "/events", None, limit=1_000)
    table.send("gm", "DELETE", "/encounters/fight", None)
    table.send("gm", "GET", "", None)
    return table.recorded()


def harvested(python, checkout):
    """By name, the requests of each table that the checkout's rule tests play."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).with_name("harvest.py"), folder)
        variables = os.environ | {"HARVEST": f"{folder}/games.json", "PYTHONPATH": folder}
        options = ["-q", "-p", "harvest", "-o", "addopts=--import-mode=importlib", "-k", "not Random"]
        subprocess.run([python, "-m", "pytest", *options, *RULE_TESTS], cwd=checkout, env=variables, check=True)
        return json.loads(Path(variables["HARVEST"]).read_bytes())


def recorded_example(server, name, requests):
    table = RecordedTable(server, name)
    for seat, method, path, body in requests:
        if method == "open_table":
            table.open(body)
        elif method == "add_seat":
            table.seat(body["name"], body["role"], body["characters"])
        elif method != "ANSWER":
            table.send(seat, method, path, body)
        elif asked := table.look("")["decisions"][path:]:
            table.send(seat, "POST", f"/decisions/{asked[0]['id']}", body)
    return table.recorded()


def recorded_calls(server):
    kept = []
    for path, body in stateless_calls(Random("calls")):
        found = exchange(server, f"call {len(kept)}", "POST", path, body)
        if found["status"] != MALFORMED:
            kept.append({"path": path, "body": body, **found})
    return kept


def record(server, examples):
    games = {f"{name}-1": kind for name, kind in GAMES.items()}
    return {
        "event_types": sorted(ok(server.http.get("/asyncapi.json"))["components"]["messages"]),
        "calls": recorded_calls(server),
        "games": {name: recorded_game(server, name, kind) for name, kind in games.items()},
        "examples": {DULL + name: recorded_example(server, DULL + name, one) for name, one in examples.items()},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", help="the released version, which names the file")
    parser.add_argument("--python", default=sys.executable, help="one that has that version installed")
    parser.add_argument("--checkout", default=".", help="one of that version, whose rule tests are recorded too")
    given = parser.parse_args()
    examples = harvested(given.python, given.checkout)
    with tempfile.TemporaryDirectory() as folder, ScriptedServer(Path(folder), given.python) as server:
        recording = record(server, examples)
        assert "Traceback" not in server.log, server.log
    file = save(recording, given.release)
    steps = sum(len(game["steps"]) for part in ("games", "examples") for game in recording[part].values())
    print(f"{file}: {len(recording['calls'])} calls and {steps} steps of games, in {file.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()

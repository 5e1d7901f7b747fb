"""A real server process on loopback, and clients for it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from itertools import takewhile

import httpx
from websockets.sync.client import connect

from tests.support import scripted


class Server:
    """`settings` are TAPETE_* variables without the prefix. A restart keeps the port and the database."""

    def __init__(self, folder, **settings):
        self.folder = folder
        self.settings = {"poll_seconds": 0.05, **settings}
        self.program = (sys.executable, "-m", "tapete_service")
        self.options = ()
        self.port = 0
        self.process = None

    def start(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TAPETE_")}
        own = {f"TAPETE_{name.upper()}": str(value) for name, value in self.settings.items()}
        command = [*self.program, "serve", "--port", str(self.port), *self.options]
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=inherited | own, stdout=subprocess.PIPE, stderr=log, text=True
            )
        announced = self.process.stdout.readline()
        assert announced.startswith("Tapete is at http://127.0.0.1:"), self.log
        self.url = announced.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.http.get("/readyz").raise_for_status()
        return self

    def stop(self, *, kill=False):
        self.http.close()
        self.process.kill() if kill else self.process.terminate()
        self.process.communicate(timeout=30)

    def restart_after_sigkill(self):
        self.stop(kill=True)
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def open_table(self, *sheets, **opening):
        """Returns the GM's seat."""
        opened = ok(self.http.post("/v1/tables", json={"name": "Test", **opening}), 201)
        gm = SeatClient(self, opened["id"], "gm", opened["token"])
        for sheet in sheets:
            ok(gm.post("/characters", sheet), 201)
        return gm


class ScriptedServer(Server):
    """The same script gives a request the same dice and cards. Send one request at a time."""

    def __init__(self, folder, python=sys.executable, **settings):
        super().__init__(folder, **{"log_level": "warning", **settings})
        # -P keeps the names in the program's folder from hiding those of libraries.
        self.program = (python, "-P", scripted.__file__)
        self.script("")

    def script(self, name):
        (self.folder / scripted.SCRIPT).write_text(name)


class SeatClient:
    """Paths are relative to the table."""

    def __init__(self, server, table, seat, token):
        self.server, self.table, self.id, self.token = server, table, seat, token

    def request(self, method, path="", body=None, key=None, **params):
        headers = {"Authorization": f"Bearer {self.token}"} | ({"Idempotency-Key": key} if key else {})
        url = f"/v1/tables/{self.table}{path}"
        return self.server.http.request(method, url, json=body, headers=headers, params=params or None)

    def get(self, path="", **params):
        return self.request("GET", path, **params)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def seat(self, name, *characters, role="player"):
        seated = ok(self.post("/seats", {"name": name, "role": role, "characters": characters}), 201)
        return SeatClient(self.server, self.table, seated["id"], seated["token"])

    def events(self, after=0):
        events = []
        while (page := ok(self.get("/events", after=after)))["events"]:
            events += page["events"]
            after = page["next_after"]
        return events

    @contextmanager
    def feed(self, after=0, hello=None, after_at=None, **options):
        greeting = {"token": self.token, "after": after} | ({"after_at": after_at} if after_at else {})
        with connect(f"ws://127.0.0.1:{self.server.port}/v1/tables/{self.table}/feed", proxy=None, **options) as socket:
            socket.send(json.dumps(greeting) if hello is None else hello)
            yield socket


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def problem(response, status, code):
    assert response.headers["content-type"] == "application/problem+json", response.text
    body = ok(response, status)
    assert (body["status"], body["code"]) == (status, code), body
    return body["detail"]


def frames(socket):
    while True:
        yield json.loads(socket.recv(timeout=30))


def backlog(socket):
    """The events up to the `caught_up` frame."""
    return [frame for frame in takewhile(lambda frame: frame["type"] != "caught_up", frames(socket)) if "seq" in frame]


def events_through(socket, seq):
    events = []
    while not events or events[-1]["seq"] < seq:
        events.append(next(frame for frame in frames(socket) if "seq" in frame))
    return events

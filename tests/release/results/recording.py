"""What a recording holds, and how its requests are sent: the same way to record them and to replay them."""

import json
import lzma
from pathlib import Path

from tapete_service.store.exports import _checksum
from tests.support.server import ok

FOLDER = Path(__file__).parent
SUFFIX = ".json.xz"
_TIMES = ("at", "deadline")


def load(file):
    return json.loads(lzma.decompress(file.read_bytes()))


def save(recording, release):
    file = FOLDER / f"{release}{SUFFIX}"
    text = json.dumps(recording, separators=(",", ":"), ensure_ascii=False)
    file.write_bytes(lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME))
    return file


def _meaning(node):
    """One JSON object, without what no version promises: its wording, the time, and the engine's own names."""
    unpromised = {"once_only", "warnings"}
    if "code" in node:
        unpromised |= {"detail", "title", "errors"}
    if "events" in node:
        unpromised.add("text")
    node = {name: value for name, value in node.items() if name not in unpromised}
    return node | {name: "a time" for name in _TIMES if isinstance(node.get(name), str)}


def _postponed(node):
    return node | {"deadline": "2999-01-01T00:00:00Z"} if node.get("deadline") else node


def exchange(server, script, method, path, body, **options):
    """The status and the meaning of the reply."""
    server.script(script)
    content = {"content": body} if isinstance(body, str) else {"json": body}
    response = server.http.request(method, path, **content, **options)
    return {"status": response.status_code, "reply": response.json(object_hook=_meaning)}


class TableAtServer:
    """Every seat is played with the GM's token, which is the only one that a restored table has."""

    def __init__(self, server, opened):
        self.server = server
        self.path, self.headers = f"/v1/tables/{opened['id']}", {"Authorization": f"Bearer {opened['token']}"}

    @classmethod
    def opened(cls, server, opening):
        return cls(server, ok(server.http.post("/v1/tables", json=opening), 201))

    @classmethod
    def restored(cls, server, export, seq):
        """The table as it stood after that event, but that its deadlines have not passed since."""
        events = json.loads(json.dumps(export["events"][:seq]), object_hook=_postponed)
        shortened = export | {"events": events, "sha256": _checksum(events)}
        return cls(server, ok(server.http.post("/v1/restore", json=shortened), 201))

    def exchange(self, script, step):
        options = {"headers": self.headers, "params": {"as_seat": step["seat"], **step["query"]}}
        found = exchange(self.server, script, step["method"], self.path + step["path"], step["body"], **options)
        found["reply"].pop("token", None)
        return found

    def look(self, path, **query):
        return self.server.http.get(self.path + path, headers=self.headers, params=query).json()

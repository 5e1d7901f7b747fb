"""A client that keeps a table from the feed alone, with a JSON Patch library that is not the server's."""

import json
from contextlib import contextmanager

import jsonpatch

from tests.support.server import frames

EVERYTHING = {"state": True, "agenda": True, "words": {"lang": "es"}, "synced": True}


class Mirror:
    def __init__(self, socket):
        self.socket, self.frames, self.synced = socket, [], 0
        self.table = self.agenda = self.decision_words = None
        self.until(lambda frame: frame["type"] == "caught_up")

    def until(self, is_last):
        """Takes frames in, and returns the new ones."""
        known = len(self.frames)
        for frame in frames(self.socket):
            if frame["type"] != "heartbeat":
                self._take(frame)
                if is_last(frame):
                    return self.frames[known:]
        raise AssertionError

    def through(self, seq):
        """The seat must be able to see something of the command that led to `seq`."""
        if self.synced >= seq:
            return []
        return self.until(lambda frame: frame["type"] == "synced" and frame["as_of"] >= seq)

    def reach(self, view):
        """Takes frames in until the table is `view`. A patch that is wrong or missing ends in a timeout."""
        wanted = canonical(view)
        if canonical(self.table) != wanted:
            self.until(lambda frame: frame["type"] == "patch" and self._is(wanted, frame["as_of"] >= view["seq"]))

    def of_type(self, name):
        return [frame for frame in self.frames if frame["type"] == name]

    @property
    def events(self):
        return [frame for frame in self.frames if "seq" in frame]

    def _is(self, wanted, must):
        assert not must or json.loads(canonical(self.table)) == json.loads(wanted)
        return canonical(self.table) == wanted

    def _take(self, frame):
        self.frames.append(frame)
        if frame["type"] == "state":
            assert self.table is None
            self.table = json.loads(json.dumps(frame["table"]))
        elif frame["type"] == "patch":
            assert frame["ops"]
            jsonpatch.apply_patch(self.table, json.loads(json.dumps(frame["ops"])), in_place=True)
        elif frame["type"] == "synced":
            self.synced = frame["as_of"]
        elif frame["type"] == "agenda":
            self.agenda, self.decision_words = frame["agenda"], frame["words"]


def canonical(view):
    """As text, where 1 is not true."""
    return json.dumps({**view, "seq": None}, sort_keys=True)


@contextmanager
def mirror_of(seat, **hello):
    with seat.feed(hello=json.dumps({"token": seat.token, **hello}), max_queue=None, max_size=None) as socket:
        yield Mirror(socket)

"""Sends a recording's requests to a server, and finds the replies that have changed."""

import json
import re
from typing import NamedTuple

from tests.release.results.differences import Comparison, Difference
from tests.release.results.recording import TableAtServer, exchange


class Change(NamedTuple):
    case: str
    """As in `call 12` or `savage-fight-1 30`. It also names the dice script."""
    request: dict
    difference: Difference

    def __str__(self):
        was, now = (json.dumps(value, ensure_ascii=False)[:300] for value in self.difference[1:])
        return f"{self.case}, {self.request['path'] or 'the table'}: {self.difference.path} was {was}, and is {now}"


def changed(server, recording, part):
    if part == "calls":
        return list(_changed_calls(server, recording))
    return [change for game in recording[part].items() for change in _changed_steps(server, recording, *game)]


def report(changes):
    """Enough to find the cause: how many of each kind, the first of each, and the first request whole."""
    by_path = {}
    for change in changes:
        by_path.setdefault(re.sub(r"\.\d+", "", change.difference.path), []).append(change)
    kinds = (f"{len(alike)} like {alike[0]}" for alike in list(by_path.values())[:40])
    first = {name: value for name, value in changes[0].request.items() if name != "reply"}
    return "\n".join([*kinds, f"The request of {changes[0].case}: {json.dumps(first, ensure_ascii=False)}"])


def _changes(case, then, now, comparison):
    if then["status"] != now["status"]:
        return [Change(case, then, Difference("status", then["status"], now["status"]))]
    return [Change(case, then, difference) for difference in comparison.differences(then["reply"], now["reply"])]


def _changed_calls(server, recording):
    known = frozenset(recording["event_types"])
    for number, call in enumerate(recording["calls"]):
        case = f"call {number}"
        now = exchange(server, case, "POST", call["path"], call["body"])
        added = any(event["type"] not in known for event in now["reply"].get("events", ()))
        yield from _changes(case, call, now, Comparison(known, renumbered=added))


def _changed_steps(server, recording, name, game):
    """After a step that went otherwise, the game goes on from the release's own log, so one change stays one."""
    known = frozenset(recording["event_types"])
    table = TableAtServer.opened(server, game["opening"])
    for number, step in enumerate(game["steps"]):
        case = f"{name} {number}"
        now = table.exchange(case, step)
        renumbered = now["reply"].get("seq", step["head"]) != step["head"]
        changes = _changes(case, step, now, Comparison(known, renumbered))
        yield from changes
        if renumbered or (changes and step["method"] != "GET"):
            table = TableAtServer.restored(server, game["export"], step["head"])

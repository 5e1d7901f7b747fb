"""Where a reply no longer means what a recorded one did. What it adds is no difference."""

import math
import re
from difflib import SequenceMatcher
from typing import Any, NamedTuple

ABSENT = "<absent>"
# Lists that may gain items, by what tells one item from another.
_GROWING = {"offers": lambda offer: (offer["route"], sorted(offer["request"].items())), "leaves_out": str}
_MADE_FROM_SEQ = ("seq", "action_id", "first_seq", "next_after", "id", "decision", "note", "combatant", "acting")


class Difference(NamedTuple):
    path: str
    """Keys with dots between. An event stands under its type, a modifier its source, and other items their index."""
    was: Any
    now: Any


class Comparison(NamedTuple):
    event_types: frozenset[str]
    """Those that the release had."""
    renumbered: bool = False
    """The log has grown by another number of events than it did, so whatever is made from a `seq` may differ."""

    def differences(self, was, now, path=()):
        name = path[-1] if path else None
        if self.renumbered and name in _MADE_FROM_SEQ and _numbered(was) and _numbered(now):
            return
        if isinstance(was, dict) and isinstance(now, dict):
            for key, value in was.items():
                yield from self.differences(value, now.get(key, ABSENT), (*path, key))
            if name in ("characters", "vehicles"):
                yield from (Difference(_dotted(*path, key), ABSENT, "a sheet") for key in now.keys() - was.keys())
        elif isinstance(was, list) and isinstance(now, list) and (pairs := self._paired(name, was, now)) is not None:
            for key, old, new in pairs:
                yield from self.differences(old, new, (*path, key))
        elif not _same(was, now):
            yield Difference(_dotted(*path), was, now)

    def _paired(self, name, was, now):
        if name == "events":
            return list(self._paired_events(was, [event for event in now if event["type"] in self.event_types]))
        if key := _GROWING.get(name):
            return [(n, old, next((new for new in now if key(new) == key(old)), ABSENT)) for n, old in enumerate(was)]
        keys = [one["source"] for one in was] if name == "modifiers" else range(len(was))
        return list(zip(keys, was, now, strict=True)) if len(was) == len(now) else None

    def _paired_events(self, was, now):
        keys = ([(event["type"], self.renumbered or event["seq"]) for event in events] for events in (was, now))
        for change, old, old_end, new, new_end in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
            olds, news = was[old:old_end], now[new:new_end]
            if change == "equal":
                yield from ((event["type"], event, other) for event, other in zip(olds, news, strict=True))
            else:
                yield from ((event["type"], event, ABSENT) for event in olds)
                yield from ((event["type"], ABSENT, event) for event in news)


def _dotted(*path):
    return ".".join(map(str, path))


def _numbered(value):
    return all(map(_numbered, value)) if isinstance(value, list) else bool(re.fullmatch(r"[se]?\d+", str(value)))


def _same(was, now):
    if isinstance(was, float) and type(now) in (int, float):
        return math.isclose(was, now, rel_tol=1e-9, abs_tol=1e-9)
    return was == now and isinstance(was, bool) == isinstance(now, bool)

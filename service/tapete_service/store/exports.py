"""A table as one file: its whole log, with no tokens."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.phrase import Phrase
from tapete_engine.referee.events import FORMAT, load_event
from tapete_engine.referee.restoring import Replay
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState
from tapete_service.errors import ServiceRefusal
from tapete_service.store.appender import SNAPSHOT_KEPT_EVERY

# A JavaScript client saves 2.0 as 2, so whole numbers are hashed alike.
_AS_ANY_CLIENT_SAVES = json.JSONDecoder(parse_float=lambda text: int(f) if (f := float(text)).is_integer() else f)


class Export(Frozen):
    """A table's whole history, secrets included."""

    tapete_export: Literal[True]
    """Marks the file as an export."""
    format: int
    """The version of the stored events."""
    exported_at: datetime
    """When the file was made."""
    sha256: str
    """Of the events, to notice a damaged file. Spacing and key order do not matter."""
    events: list[dict[str, Any]]
    """The log in its stored form, which is no part of the API: keep it, and do not read or change it."""


def _checksum(events: Iterable[dict[str, Any]]) -> str:
    return _checksum_of_texts(map(json.dumps, events))


def _checksum_of_texts(events: Iterable[str]) -> str:
    """Of the list as JSON with sorted keys. It goes an event at a time, since no thread can interrupt the parser."""
    digest = hashlib.sha256(b"[")
    for place, event in enumerate(events):
        digest.update(
            f"{', ' if place else ''}{json.dumps(_AS_ANY_CLIENT_SAVES.decode(event), sort_keys=True)}".encode()
        )
    digest.update(b"]")
    return digest.hexdigest()


def export_of(events: Sequence[str]) -> bytes:
    """From the events as they are stored."""
    sha256 = _checksum_of_texts(events)
    empty = Export(tapete_export=True, format=FORMAT, exported_at=datetime.now(UTC), sha256=sha256, events=[])
    opening = empty.model_dump_json().removesuffix("]}").encode()
    return b"".join([opening, b",".join([event.encode() for event in events]), b"]}"])


def replayed(export: Export) -> Iterator[tuple[Sequence[Event], TableState]]:
    """The log in batches, each with its state. It is only known to be sound once the last has been taken."""
    if not 1 <= export.format <= FORMAT:
        raise ServiceRefusal(
            "invalid_export",
            Phrase(
                "The file is in format {format}; this server reads 1 to {latest}.", format=export.format, latest=FORMAT
            ),
        )
    if _checksum(export.events) != export.sha256:
        raise ServiceRefusal(
            "invalid_export", Phrase("The events do not match `sha256`: the file was damaged or edited.")
        )
    replay = Replay()
    try:
        for start in range(0, len(export.events), SNAPSHOT_KEPT_EVERY):
            events = [load_event(one, export.format) for one in export.events[start : start + SNAPSHOT_KEPT_EVERY]]
            for event in events:
                replay.add(event)
            yield events, replay.snapshot()
        replay.finish()
    except Exception as error:
        raise ServiceRefusal(
            "invalid_export", Phrase("The log does not replay after event {seq}.", seq=replay.state.seq)
        ) from error

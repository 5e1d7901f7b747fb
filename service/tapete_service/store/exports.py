"""A table as one file: its whole log, with no tokens."""

import hashlib
import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.phrase import Phrase
from tapete_engine.referee.events import FORMAT, dump_event, load_event
from tapete_engine.referee.restoring import Replay
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState
from tapete_service.errors import ServiceRefusal
from tapete_service.store.appender import SNAPSHOT_KEPT_EVERY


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


def _checksum(events: list[dict[str, Any]]) -> str:
    # A JavaScript client saves 2.0 as 2, so whole numbers are hashed alike.
    plain = json.loads(json.dumps(events), parse_float=lambda text: int(f) if (f := float(text)).is_integer() else f)
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


def export_of(log: Sequence[Event]) -> str:
    events = [json.loads(dump_event(event)) for event in log]
    export = Export(
        tapete_export=True, format=FORMAT, exported_at=datetime.now(UTC), sha256=_checksum(events), events=events
    )
    return export.model_dump_json()


def replayed(export: Export) -> list[tuple[Sequence[Event], TableState]]:
    """The log in batches, each with its state. All of it is checked before anything is stored."""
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
    replay, batches = Replay(), []
    try:
        for start in range(0, len(export.events), SNAPSHOT_KEPT_EVERY):
            events = [load_event(one, export.format) for one in export.events[start : start + SNAPSHOT_KEPT_EVERY]]
            for event in events:
                replay.add(event)
            batches.append((events, replay.snapshot()))
        replay.finish()
    except Exception as error:
        raise ServiceRefusal(
            "invalid_export", Phrase("The log does not replay after event {seq}.", seq=replay.state.seq)
        ) from error
    return list(batches)

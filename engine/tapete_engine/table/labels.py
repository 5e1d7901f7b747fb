"""Puts a sender's label in the log."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from tapete_engine.table.commands import Act
from tapete_engine.table.events.story import ActionLabeled
from tapete_engine.table.play import Play


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _strings_in(inner)


def tell_label(play: Play, command: Act, label: str) -> None:
    """Once the action has its audience. A label may speak of anybody in its request, so it is as hidden as they are."""
    if not label.strip():
        return
    request = command.model_dump(mode="json", exclude_unset=True, exclude={"label"})
    with ExitStack() as causes:
        for one in dict.fromkeys(_strings_in(request)):
            if (piece := play.state.piece(one)) and piece.hidden and play.can_see(piece):
                causes.enter_context(play.caused_by(one))
        play.emit(ActionLabeled(character=play.action.actor, label=label))

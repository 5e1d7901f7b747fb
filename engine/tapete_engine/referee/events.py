"""Every type of event, and the form in which one is stored."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Union

from pydantic import Field, TypeAdapter
from pydantic_core import from_json, to_json

import tapete_engine.referee.commands.maps
import tapete_engine.referee.commands.mob
import tapete_engine.referee.commands.plans
import tapete_engine.referee.commands.submitted
import tapete_engine.referee.commands.undo  # noqa: F401  (they import every rule, so every event and step is defined)
from tapete_engine.table.event import Event

FORMAT = 1
"""The version of stored events and snapshots."""

# By the format that each one reads: turns an event of that format into one of the next.
_UPCASTS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}


def _concrete(kind: type[Event]) -> Iterator[type[Event]]:
    for subclass in kind.__subclasses__():
        if not subclass.model_fields["type"].is_required():
            yield subclass
        yield from _concrete(subclass)


EVENT_TYPES: dict[str, type[Event]] = dict(sorted((one.model_fields["type"].default, one) for one in _concrete(Event)))

if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = Annotated[Union[*EVENT_TYPES.values()], Field(discriminator="type")]


@cache
def _private_fields(kind: type[Event]) -> dict[str, Any]:
    return {name: field.default for name, field in kind.model_fields.items() if field.exclude}


def dump_event(event: Event) -> str:
    """JSON with the private fields in it, for the log and never for a client."""
    public, values = to_json(event).decode(), vars(event)
    private = {name: values[name] for name, unset in _private_fields(type(event)).items() if values[name] != unset}
    return f"{public[:-1]},{to_json(private).decode()[1:]}" if private else public


@cache
def _reader() -> TypeAdapter[Event]:
    return TypeAdapter(AnyEvent)


def load_event(stored: str | dict[str, Any], version: int = FORMAT) -> Event:
    if not 1 <= version <= FORMAT:
        raise ValueError(f"the event is in format {version}, and this version of Tapete reads up to {FORMAT}")
    fields = from_json(stored) if isinstance(stored, str) else stored
    for older in range(version, FORMAT):
        fields = _UPCASTS[older](fields)
    return _reader().validate_python(fields)

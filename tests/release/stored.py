"""The shape of everything that can be stored. The kept databases hold only some kinds of event and of paused step."""

from collections.abc import Iterator
from typing import Any

from pydantic.json_schema import models_json_schema

import tapete_service.app  # noqa: F401  (its routes import every command)
from tapete_engine.base.stored import Stored
from tapete_engine.referee.events import EVENT_TYPES, FORMAT
from tapete_engine.table.actions import Action
from tapete_engine.table.secrecy import Secrecy
from tapete_engine.table.state import TableState
from tests.release.documents import bare
from tests.release.schemas import Json, Requests


def _tagged(kind: type[Stored]) -> Iterator[type[Stored]]:
    for subclass in kind.__subclasses__():
        if "tag" in vars(subclass) and subclass.__module__.startswith("tapete_"):
            yield subclass
        yield from _tagged(subclass)


def stored_shapes() -> Json:
    kinds: dict[str, Any] = {"state": TableState, "action": Action, "secrecy": Secrecy}
    kinds |= {f"event {name}": kind for name, kind in EVENT_TYPES.items()}
    kinds |= {f"tag {kind.tag}": kind for kind in _tagged(Stored)}
    references, definitions = models_json_schema([(kind, "validation") for kind in kinds.values()])
    shapes = {name: references[kind, "validation"] for name, kind in sorted(kinds.items())}
    return bare({"format": FORMAT, "properties": shapes, **definitions})


def stored_breaks(old: Json, new: Json) -> Iterator[str]:
    """What was stored must still be read, as a request must. A new format may differ, and upcasts the old."""
    if old["format"] == new["format"]:
        for name, shape in old["properties"].items():
            if name in new["properties"]:
                yield from Requests(old, new).compare(f"stored {name}", shape, new["properties"][name])
            else:
                yield f"stored {name}: removed"

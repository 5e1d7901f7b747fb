"""Finds the actors in a JSON file: one, a list, an object that holds a list, or one a line."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.base.validation import json_fault
from tapete_service.imports.draft import Draft
from tapete_service.imports.foundry.actors import read_actor
from tapete_service.imports.foundry.values import Values
from tapete_service.imports.text import quoted

MAX_DOCUMENTS = 20_000
MAX_OBJECTS = 200_000
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$')
_LISTS = ("actors", "entries", "documents")


def looks_like_json(text: str) -> bool:
    """BBCode also starts with a bracket."""
    return bool(_JSON.match(text))


def read_pack(text: str, warnings: list[str]) -> Iterator[Draft]:
    if text.count("{") > MAX_OBJECTS:
        raise Malformed(
            "unreadable_file", Phrase("A pack has at most {most:,} JSON objects; split it.", most=MAX_OBJECTS)
        )
    documents = [one for value in _values(text, warnings) for one in _documents(value)]
    items = (one.get("items") for one in documents if isinstance(one, dict))
    _require_few(len(documents) + sum(len(own) for own in items if isinstance(own, list | dict)))
    for document in documents:
        if not isinstance(document, dict):
            warnings.append(Phrase("{document} is not an actor, and was skipped.", document=quoted(document)))
        elif not _is_actor(actor := Values(document)):
            what = Phrase("of type {kind}", kind=quoted(actor.kind)) if actor.kind else Phrase("not an actor")
            name = quoted(actor.name or document)
            warnings.append(
                Phrase("{name} is {what}, with no SWADE attributes, and was skipped.", name=name, what=what)
            )
        else:
            yield read_actor(actor)


def _is_actor(actor: Values) -> bool:
    return actor.get("attributes.agility.die", "attributes.vigor.die") is not None


def _require_few(documents: int) -> None:
    if documents > MAX_DOCUMENTS:
        raise Malformed(
            "unreadable_file", Phrase("A pack has at most {most:,} actors and items; split it.", most=MAX_DOCUMENTS)
        )


def _values(text: str, warnings: list[str]) -> list[Any]:
    try:
        return [from_json(text)]
    except ValueError as error:
        problem = Phrase("The file is not valid JSON: {fault}.", fault=json_fault(error))
    lines = [(number, line.strip().rstrip(",")) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) == 1 or not lines[0][1].endswith("}"):
        raise Malformed("unreadable_file", problem)
    _require_few(len(lines))
    # Such a pack is a journal: a later line with the same `_id` replaces the earlier one, or deletes it.
    latest: dict[str | int, Any] = {}
    for number, line in lines:
        try:
            value = from_json(line)
        except ValueError as error:
            warnings.append(
                Phrase(
                    "Line {number} is not valid JSON ({fault}), and was skipped.",
                    number=number,
                    fault=json_fault(error),
                )
            )
            continue
        key = value.get("_id") if isinstance(value, dict) else None
        latest[key if isinstance(key, str) and key else number] = value
    return [value for value in latest.values() if not (isinstance(value, dict) and value.get("$$deleted"))]


def _documents(value: Any) -> list[Any]:
    if isinstance(value, dict):
        # An actor has `items` too.
        lists = _LISTS if Values(value).fields else (*_LISTS, "items")
        value = next((value[key] for key in lists if isinstance(value.get(key), list)), value)
    return value if isinstance(value, list) else [value]

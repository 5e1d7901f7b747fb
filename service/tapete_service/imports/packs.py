"""Finds the characters in a JSON file: one, a list, an object that holds a list, or one a line."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.base.validation import json_fault
from tapete_service.imports.draft import Draft
from tapete_service.imports.foundry.actors import is_actor, is_folder, read_actor
from tapete_service.imports.foundry.values import Values
from tapete_service.imports.records import Record
from tapete_service.imports.savagedus.characters import is_export, is_save_file, read_export
from tapete_service.imports.text import quoted

MAX_DOCUMENTS = 20_000
MAX_OBJECTS = 200_000
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$')
_JSON_INSIDE = re.compile(r"""["'“”]attributes\\?["'“”] ?: ?[\[{]""")
_YAML = re.compile(r"^(?:system|data):\n(?: .*\n){0,200}? +attributes:\n +\w+:\n", re.MULTILINE)
_LISTS = ("actors", "entries", "documents", "characters")
_COUNTED = ("items", "effects", "skills", "edges", "abilities", "weapons", "gear", "alliedExtras")


def looks_like_json(text: str) -> bool:
    """BBCode also starts with a bracket. An export that is damaged, or in YAML, must not pass for a stat block."""
    return bool(_JSON.match(text) or _JSON_INSIDE.search(text) or _YAML.search(text))


def read_pack(text: str, warnings: list[str]) -> Iterator[Draft]:
    if _YAML.search(text):
        raise Malformed(
            "unreadable_file", Phrase("This is a Foundry actor in YAML. Unpack it without `--yaml`, and send the JSON.")
        )
    if text.count("{") > MAX_OBJECTS:
        raise Malformed(
            "unreadable_file", Phrase("A pack has at most {most:,} JSON objects; split it.", most=MAX_OBJECTS)
        )
    documents = [one for value in _values(text, warnings) for one in _documents(value)]
    lists = (one.get(key) for one in documents if isinstance(one, dict) for key in _COUNTED)
    _require_few(len(documents) + sum(len(own) for own in lists if isinstance(own, list | dict)))
    for document in documents:
        if not isinstance(document, dict):
            warnings.append(Phrase("{document} is not an actor, and was skipped.", document=quoted(document)))
        elif is_export(export := Record(document)):
            yield from read_export(export)
        elif is_folder(actor := Values(document)):
            continue
        elif is_actor(actor):
            yield read_actor(actor)
        else:
            warnings.append(_why_skipped(actor))


def _why_skipped(document: Values) -> str:
    name = quoted(document.name or document.document)
    if is_save_file(document.outer):
        return Phrase(
            "{name} is a save file of Savaged.us, which names no Edges or gear. Send its generic JSON export.",
            name=name,
        )
    what = Phrase("of type {kind}", kind=quoted(document.kind)) if document.kind else Phrase("not an actor")
    return Phrase("{name} is {what}, with no SWADE attributes, and was skipped.", name=name, what=what)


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
    if isinstance(value, dict) and value and all(isinstance(one, dict) and "name" in one for one in value.values()):
        return list(value.values())
    return value if isinstance(value, list) else [value]

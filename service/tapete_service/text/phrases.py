"""Refusals, hints and warnings in the caller's language. The files in spanish/ file each under its English."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from tapete_engine.base.phrase import Joint, Listing, Named, Phrase
from tapete_service.text.catalogue import flattened, messages_in
from tapete_service.text.style import Language, Style
from tapete_service.text.words import card_face, report_missing, spanish_conjunction

_FIELD_KINDS = ("field", "trait", "setting", "order", "request_field")
_SPANISH_MARKS = str.maketrans(",.", "\u00a0,")


@cache
def spanish_files() -> list[dict[str, Any]]:
    """Each has templates, and tables of words. They are read when first needed, to keep the start quick."""
    folder = files("tapete_service.text") / "spanish"
    return [tomllib.loads(file.read_text(encoding="utf-8")) for file in folder.iterdir() if file.name.endswith(".toml")]


@cache
def _spanish() -> dict[str, str]:
    return messages_in(Style("es")) | dict(entry for entries in spanish_files() for entry in flattened(entries))


def translated(text: str, language: Language, *, of_vehicle: bool = False) -> str:
    """Whatever is not a `Phrase` or a `Listing` is a user's own words, and stays as it is.

    With `of_vehicle`, the fields that it names are those of a vehicle.
    """
    return str(text) if language == "en" else _worded(text, "", of_vehicle)


def _worded(value: object, kind: str, of_vehicle: bool) -> str:
    """`kind` is what follows the colon in a Spanish template's `{name:kind}`."""
    if isinstance(value, Phrase):
        return _filled(value, of_vehicle)
    if isinstance(value, Listing):
        return _listed([_worded(item, kind, of_vehicle) for item in value.items], value.joint)
    if isinstance(value, Named):
        return _worded(value.name, value.kind, of_vehicle) if value.kind == "field" else _term(value.kind, value.name)
    if isinstance(value, int | float):
        return _number(value, kind)
    if kind == "path":
        return _path(str(value), of_vehicle)
    if kind == "field":
        return _field(str(value), of_vehicle) or str(value)
    return card_face(str(value)) if kind == "card" else _term(kind, str(value))


def _filled(phrase: Phrase, of_vehicle: bool) -> str:
    if (template := _spanish().get(phrase.key)) is None:
        report_missing(phrase.key)
        return str(phrase)
    parts = Formatter().parse(template)
    return "".join(
        text + (_worded(phrase.values[name], kind or "", of_vehicle) if name else "") for text, name, kind, _ in parts
    )


def _listed(items: Sequence[str], joint: Joint) -> str:
    if joint in ("sentences", "semicolon") or len(items) < 2:
        return (" " if joint == "sentences" else "; ").join(items)
    last = items[-1]
    word = spanish_conjunction(last, either=joint == "or")
    return f"{', '.join(items[:-1])} {word} {last}"


def _number(value: float, nouns: str) -> str:
    """With `dado|dados`, the number and its noun."""
    number = int(value) if value == int(value) else value
    digits = format(number, "," if abs(number) >= 10_000 else "").translate(_SPANISH_MARKS)
    one, _, many = nouns.partition("|")
    return f"{digits} {one if value == 1 else many}" if many else digits


def _term(kind: str, name: str) -> str:
    return _spanish().get(f"{kind}.{name}", name) if kind else name


def _path(path: str, of_vehicle: bool) -> str:
    """`targets.0.cover` gives `Objetivos, n.º 1, cobertura`."""
    names = path.split(".")
    of_vehicle = of_vehicle or not {"vehicle", "vehicles"}.isdisjoint(names)
    steps = ", ".join(_step(name, of_vehicle) for name in names)
    return steps[:1].upper() + steps[1:]


def _step(name: str, of_vehicle: bool) -> str:
    if name.isascii() and name.isdigit():
        return f"n.º {int(name) + 1}"
    return _field(name, of_vehicle) or f"«{name}»"


def _field(name: str, of_vehicle: bool) -> str | None:
    """What a field of a request is called in Spanish."""
    if of_vehicle and name == "toughness":
        name = "vehicle_toughness"
    words = _spanish()
    return next((words[key] for kind in _FIELD_KINDS if (key := f"{kind}.{name}") in words), None)

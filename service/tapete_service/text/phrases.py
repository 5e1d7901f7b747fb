"""Refusals, hints and warnings in the caller's language. The files in spanish/ file each under its English."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from string import Formatter

from tapete_engine.base.phrase import Joint, Listing, Phrase
from tapete_service.text.catalogue import messages_in
from tapete_service.text.style import Language, Style
from tapete_service.text.words import report_missing

_BEFORE_I = re.compile(r"h?[ií](?![aeo])", re.IGNORECASE)
_BEFORE_O = re.compile(r"h?[oó]", re.IGNORECASE)
_SPANISH_MARKS = str.maketrans(",.", "\u00a0,")


@cache
def spanish_files() -> dict[str, dict[str, str]]:
    """By the name of each file. They are read when first needed, to keep the start quick."""
    folder = files("tapete_service.text") / "spanish"
    return {file.name: tomllib.loads(file.read_text(encoding="utf-8")) for file in folder.iterdir()}


@cache
def _spanish() -> dict[str, str]:
    return {key: template for entries in spanish_files().values() for key, template in entries.items()}


def translated(text: str, language: Language) -> str:
    """Whatever is not a `Phrase` or a `Listing` is a user's own words, and stays as it is."""
    return str(text) if language == "en" else _worded(text, "")


def _worded(value: object, kind: str) -> str:
    """`kind` is what follows the colon in a Spanish template's `{name:kind}`."""
    if isinstance(value, Phrase):
        return _filled(value)
    if isinstance(value, Listing):
        return _listed([_worded(item, kind) for item in value.items], value.joint)
    if isinstance(value, int | float):
        return _number(value, kind)
    return _term(kind, str(value)) if kind else str(value)


def _filled(phrase: Phrase) -> str:
    if (template := _spanish().get(phrase.key)) is None:
        report_missing(phrase.key)
        return str(phrase)
    parts = Formatter().parse(template)
    return "".join(text + (_worded(phrase.values[name], kind or "") if name else "") for text, name, kind, _ in parts)


def _listed(items: Sequence[str], joint: Joint) -> str:
    if joint in ("sentences", "semicolon") or len(items) < 2:
        return (" " if joint == "sentences" else "; ").join(items)
    last = items[-1]
    word = ("u" if _BEFORE_O.match(last) else "o") if joint == "or" else "e" if _BEFORE_I.match(last) else "y"
    return f"{', '.join(items[:-1])} {word} {last}"


def _number(value: float, nouns: str) -> str:
    """With `dado|dados`, the number and its noun."""
    number = int(value) if value == int(value) else value
    digits = format(number, "," if abs(number) >= 10_000 else "").translate(_SPANISH_MARKS)
    one, _, many = nouns.partition("|")
    return f"{digits} {one if value == 1 else many}" if many else digits


def _term(kind: str, name: str) -> str:
    return messages_in(Style("es")).get(f"{kind}.{name}", name)

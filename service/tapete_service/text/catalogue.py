"""The messages: every file in messages/, and the names that the engine already has in both languages."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from tapete_engine.model.conditions import CONDITION_NAMES
from tapete_engine.model.savage.catalogue import CONDITIONS, EDGES
from tapete_engine.model.savage.powers import POWERS
from tapete_engine.model.savage.traits import ATTRIBUTE_NAMES, SKILLS
from tapete_service.text.style import BOLD, Language, Style

LANGUAGES: tuple[Language, ...] = get_args(Language)
Entries = Iterator[tuple[str, list[str]]]


def flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _written() -> Entries:
    for file in sorted((files("tapete_service.text") / "messages").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            yield from flattened(tomllib.loads(file.read_text(encoding="utf-8")))


def _engine_names() -> Entries:
    traits = (*ATTRIBUTE_NAMES.items(), *((name, skill.spanish[0]) for name, skill in SKILLS.items()))
    yield from ((f"trait.{name}", [name.replace("_", " ").title(), es]) for name, es in traits)
    yield from ((f"condition.{name}", [name.replace("_", " ").title(), es]) for name, es in CONDITION_NAMES.items())
    for rule in CONDITIONS.values():
        if rule.spanish:
            english = rule.name.replace("_", " ")
            yield f"condition.{rule.name}", [english.title(), rule.spanish]
            yield f"modifier.{rule.name}", [english, rule.spanish]
    for power in POWERS.values():
        yield f"power.{power.name}", [power.name, power.spanish]
        yield f"condition.{power.key}", [power.name, power.spanish]
        yield f"modifier.{power.key}", [power.name, power.spanish]
    for edge in EDGES.values():
        yield f"edge.{edge.name}", [edge.name, edge.spanish]
        yield f"modifier.{edge.name}", [edge.name, edge.spanish]


def _load() -> dict[str, list[str]]:
    written: dict[str, list[str]] = {}
    for key, versions in _written():
        if key in written or len(versions) != len(LANGUAGES):
            raise ValueError(f"the message {key} must be written once, in each of {LANGUAGES}")
        written[key] = versions
    return dict(_engine_names()) | written


MESSAGES = _load()
"""By key, one version for each of `LANGUAGES`."""


@cache
def messages_in(style: Style) -> dict[str, str]:
    column, bold = LANGUAGES.index(style.language), BOLD[style.markup]
    return {key: re.sub(r"\*\*(.+?)\*\*", bold, versions[column]) for key, versions in MESSAGES.items()}

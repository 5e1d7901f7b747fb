"""Reads an actor's fields, which hold numbers as text, nulls and blanks as often as not."""

import html
import re
from typing import Any

from tapete_engine.base.phrase import Phrase
from tapete_service.imports.draft import Draft
from tapete_service.imports.text import one_line, plain, quoted

_INTEGER = re.compile(r"[+-]?[0-9]{1,9}")
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|tr|td|h[1-6])\b[^<>]{0,500}>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>|&#[0-9]{9,}")
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,300}\]\{([^{}]{0,200})\}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_LONGEST = 50_000


class Values:
    """An actor, an item or an effect. Old ones keep their fields under `data`, new ones under `system`."""

    def __init__(self, document: dict[str, Any], draft: Draft | None = None) -> None:
        own = document.get("system") or document.get("data")
        self.document = document
        self.fields: dict[str, Any] = own if isinstance(own, dict) else {}
        self.name = as_text(document.get("name") or document.get("label"))
        self.kind = as_text(document.get("type")).lower()
        self.draft = draft or Draft(self.name)

    def get(self, *paths: str) -> Any:
        """The value at the first of these dotted paths that has one."""
        for path in paths:
            value: Any = self.fields
            for step in path.split("."):
                value = value.get(step) if isinstance(value, dict) else None
            if value is not None and value != "":
                return value
        return None

    def text(self, *paths: str) -> str:
        return as_text(self.get(*paths))

    def flag(self, *paths: str) -> bool:
        return self.text(*paths).lower() in ("true", "1")

    def number(self, *paths: str) -> int | None:
        value = self.get(*paths)
        if (number := as_number(value)) is None and value is not None and plain(as_text(value)) != "-":
            self.draft.warn(
                Phrase(
                    "{path} of {name} is {value}, not a number, and was left out.",
                    path=paths[0],
                    name=quoted(self.name),
                    value=quoted(value),
                )
            )
        return number

    def children(self, key: str) -> list["Values"]:
        listed = self.document.get(key)
        listed = list(listed.values()) if isinstance(listed, dict) else listed if isinstance(listed, list) else []
        if absent := sum(not isinstance(one, dict) for one in listed):
            self.draft.warn(
                Phrase(
                    "{absent} {key} are only references; export the actor from Foundry to include them.",
                    absent=absent,
                    key=key,
                )
            )
        return [Values(one, self.draft) for one in listed if isinstance(one, dict)]


def as_number(value: Any) -> int | None:
    text = plain(as_text(value)).replace(" ", "").removesuffix(".0")
    return int(text) if _INTEGER.fullmatch(text) else None


def as_text(value: Any) -> str:
    """Without HTML or Foundry's links."""
    if not isinstance(value, str):
        return str(value).removesuffix(".0") if isinstance(value, int | float) else ""
    text = value[:_LONGEST]
    return one_line(_CONTROL.sub(" ", html.unescape(_LINK.sub(r"\1", _TAG.sub("", _BLOCK_TAG.sub(" ", text))))))

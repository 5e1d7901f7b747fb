"""Reads the fields of another tool's JSON, which hold numbers as text, nulls and blanks as often as not."""

import html
import re
from typing import Any, TypeVar

from tapete_engine.base.phrase import Phrase
from tapete_service.imports.draft import Draft
from tapete_service.imports.text import one_line, plain, quoted

_INTEGER = re.compile(r"[+-]?[0-9]{1,9}")
# With three digits after it, a comma may as well mark thousands as decimals.
_AMOUNT = re.compile(r"-?[0-9]{1,12}(?:\.[0-9]{1,20}|,[0-9]{1,2})?")
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|tr|td|h[1-6])\b[^<>]{0,500}>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>|&#[0-9]{9,}")
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,300}\]\{([^{}]{0,200})\}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_ONE_WORD = re.compile(r"[\w.+/-]{0,100}")
_LONGEST = 50_000
_BLANKS = ("-", "n/a")
MAX_LISTED = 1_000
_Item = TypeVar("_Item")


class Record:
    """A JSON object. What cannot be read of it is a warning on the sheet that it belongs to."""

    def __init__(self, fields: dict[str, Any], draft: Draft | None = None) -> None:
        self.fields = fields
        self.name = as_text(fields.get("name"))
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
        if (value := self.get(*paths)) is None:
            return None
        if (number := as_number(value)) is None:
            self._not_a_number(paths)
        return number

    def amount(self, *paths: str) -> float | None:
        """A weight or a sum of money, to two decimals."""
        if _AMOUNT.fullmatch(text := self.text(*paths)):
            return round(float(text.replace(",", ".")), 2)
        self._not_a_number(paths)
        return None

    def records(self, path: str) -> list["Record"]:
        listed = self.get(path) or []
        if not isinstance(listed, list) or not all(isinstance(one, dict) for one in listed):
            self.draft.not_understood(path, quoted(listed))
        found = [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
        return [Record(one, self.draft) for one in first_items(found, self.draft)]

    def _not_a_number(self, paths: tuple[str, ...]) -> None:
        value = self.get(*paths)
        if value is not None and plain(as_text(value)) not in _BLANKS:
            self.draft.warn(
                Phrase(
                    "{path} of {name} is {value}, not a number, and was left out.",
                    path=paths[0],
                    name=quoted(self.name or self.draft.name),
                    value=quoted(value),
                )
            )


def first_items(items: list[_Item], draft: Draft) -> list[_Item]:
    if len(items) > MAX_LISTED:
        draft.warn(Phrase("only the first {most:,} of {items:,} items were read.", most=MAX_LISTED, items=len(items)))
    return items[:MAX_LISTED]


def as_number(value: Any) -> int | None:
    text = plain(as_text(value)).replace(" ", "").removesuffix(".0")
    return int(text) if _INTEGER.fullmatch(text) else None


def as_text(value: Any) -> str:
    """Without HTML or Foundry's links."""
    if not isinstance(value, str):
        return str(value).removesuffix(".0") if isinstance(value, int | float) else ""
    return value if _ONE_WORD.fullmatch(value) else _without_markup(value[:_LONGEST])


def _without_markup(text: str) -> str:
    return one_line(_CONTROL.sub(" ", html.unescape(_LINK.sub(r"\1", _TAG.sub("", _BLOCK_TAG.sub(" ", text))))))

"""Says in one sentence what is wrong with a request."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tapete_engine.base.phrase import Listing, Named, Phrase
from tapete_engine.base.refusal import Illegal, Malformed

_Model = TypeVar("_Model", bound=BaseModel)
_SHOWN = 5


def field_path(location: Iterable[str | int]) -> str:
    """Without the tags in angle brackets that pick a member of a union, and pydantic's mark on a bad key."""
    return ".".join(str(part)[:80] for part in location if not str(part).startswith(("<", "[key]")))


def problem_with(error: Mapping[str, Any]) -> str:
    kind, values = error["type"], error.get("ctx", {})
    if kind == "union_tag_not_found":
        return Phrase(
            "the field {field} is required",
            field=Named(values["discriminator"], values["discriminator"].strip("'"), "field"),
        )
    if kind == "extra_forbidden":
        return Phrase("unknown field")
    if kind == "value_error" and isinstance(own := next(iter(values["error"].args), None), Phrase):
        return own
    return Phrase.keyed(str(error["msg"]).removeprefix("Value error, "), f"fault.{kind}", _with_choices(values))


def _with_choices(values: Mapping[str, Any]) -> Mapping[str, Any]:
    """pydantic gives the values that would do as one English string."""
    expected = values.get("expected") or values.get("expected_tags")
    choices = (one.strip("'") for one in re.split(", | or ", str(expected)))
    return {**values, "expected": Listing(choices, "or")} if expected else values


def _fault(error: Mapping[str, Any]) -> str:
    path, problem = field_path(error["loc"]), problem_with(error)
    return Phrase("{field}: {problem}", field=path, problem=problem) if path else problem


def json_fault(error: ValueError) -> str:
    """What the JSON parser said. A translation gives only where."""
    place = re.search(r"line (?P<line>\d+) column (?P<column>\d+)$", str(error))
    return Phrase.keyed(
        str(error), "fault.json_at" if place else "fault.json_invalid", place.groupdict() if place else {}
    )


def causes(errors: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Without the lists that are only too short because their items were refused."""
    every = list(errors)
    refused_items = {tuple(error["loc"][:depth]) for error in every for depth in range(len(error["loc"]))}
    return [error for error in every if error["type"] != "too_short" or tuple(error["loc"]) not in refused_items]


def describe(errors: Iterable[Mapping[str, Any]]) -> str:
    found = causes(errors)
    more = [Phrase("and {count} more", count=len(found) - _SHOWN)] if len(found) > _SHOWN else []
    return Listing([*map(_fault, found[:_SHOWN]), *more], "semicolon")


def validated(kind: type[_Model], given: Any) -> _Model:
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        raise Malformed("invalid_request", describe(error.errors())) from None


@contextmanager
def within_limits() -> Iterator[None]:
    """A valid request can still push a value that the rules work out past its bounds."""
    try:
        yield
    except ValidationError as error:
        detail = Phrase("The result would pass a limit: {problem}", problem=describe(error.errors()))
        raise Illegal("limit_reached", detail) from error

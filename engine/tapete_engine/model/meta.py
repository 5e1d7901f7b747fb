"""A client's own data, which is kept with a table, a seat, a piece or an encounter and which no rule reads."""

import json
from operator import not_
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from tapete_engine.base.phrase import Phrase

MAX_META_BYTES = 4_096
# It is stored inside sheets and events, which must stay within the nesting that JSON readers take.
MAX_META_DEPTH = 16


def _is_within(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    return depth > 0 and all(_is_within(one, depth - 1) for one in (value.values() if type(value) is dict else value))


def _storable(meta: dict[str, Any]) -> dict[str, Any]:
    if not _is_within(meta, MAX_META_DEPTH):
        raise ValueError(Phrase("it may be nested at most {most} deep", most=MAX_META_DEPTH))
    try:
        size = len(json.dumps(meta, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode())
    except (TypeError, ValueError):
        raise ValueError(Phrase("it holds a value that JSON cannot")) from None
    if size > MAX_META_BYTES:
        raise ValueError(Phrase("it may take at most {most:,} bytes of JSON", most=MAX_META_BYTES))
    return meta


GivenMeta = Annotated[dict[str, Any], AfterValidator(_storable)]
# Left out of JSON when it is empty.
Meta = Annotated[GivenMeta, Field(exclude_if=not_)]

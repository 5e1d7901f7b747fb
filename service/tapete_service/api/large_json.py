"""Turns a large reply into JSON a part at a time, since no other thread gets a turn during one call of pydantic's."""

from pydantic import BaseModel

_ITEMS_AT_ONCE = 50


def json_in_parts(reply: BaseModel) -> str:
    large = {
        name: value
        for name, value in vars(reply).items()
        if isinstance(value, dict | list | tuple) and len(value) > _ITEMS_AT_ONCE
    }
    if not large:
        return reply.model_dump_json()
    fields = (
        _field_in_parts(reply, name) if name in large else reply.model_dump_json(include={name})[1:-1]
        for name in type(reply).model_fields
    )
    return "{" + ",".join(filter(None, fields)) + "}"


def _field_in_parts(reply: BaseModel, name: str) -> str:
    whole = getattr(reply, name)
    items = list(whole.items() if isinstance(whole, dict) else whole)
    parts = (type(whole)(items[first : first + _ITEMS_AT_ONCE]) for first in range(0, len(items), _ITEMS_AT_ONCE))
    texts = [reply.model_copy(update={name: part}).model_dump_json(include={name})[1:-1] for part in parts]
    opening = len(f'"{name}":[')
    return texts[0][:opening] + ",".join([text[opening:-1] for text in texts]) + texts[0][-1]

"""The base of every value in the engine, and the bounded field types that they share."""

from collections.abc import Mapping
from functools import partial
from operator import is_, not_
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from pydantic_core import to_json
from pydantic_core.core_schema import CoreSchema, dict_schema

_Value = TypeVar("_Value")


class Frozen(BaseModel):
    __slots__ = ("_stored_size",)

    # Fields' docstrings are not read here, which would double the time to import. The API documents ask for them.
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,
        json_schema_serialization_defaults_required=True,
    )

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. It does not validate, so never pass it a user's raw input."""
        values = self.__dict__ | changes
        if len(values) != len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no field {sorted(changes.keys() - self.__dict__.keys())}")
        return _holding(type(self), values, _given_of(self).union(changes))

    @classmethod
    def unchecked(cls, **fields: Any) -> Self:
        """From every field's value, each already valid."""
        if wrong := fields.keys() ^ cls.__pydantic_fields__.keys():
            raise TypeError(f"these are missing from {cls.__name__}, or are not its fields: {sorted(wrong)}")
        return _holding(cls, fields, set(fields))


class Described(Frozen):
    """For a model whose fields' descriptions are served, as `GET /v1/rulesets` does those of settings and orders."""

    model_config = ConfigDict(use_attribute_docstrings=True)


_Model = TypeVar("_Model", bound=Frozen)
_SLOTS = vars(BaseModel)
_given_of = _SLOTS["__pydantic_fields_set__"].__get__
_set_values = _SLOTS["__dict__"].__set__
_set_given = _SLOTS["__pydantic_fields_set__"].__set__
_set_extra = _SLOTS["__pydantic_extra__"].__set__
_set_private = _SLOTS["__pydantic_private__"].__set__


class Memo(Generic[_Value]):
    """A slot in which a frozen model keeps something that was worked out from it. A copy starts with it empty."""

    def __init__(self, kind: type[Frozen], slot: str) -> None:
        self._read, self._write = vars(kind)[slot].__get__, vars(kind)[slot].__set__

    def of(self, model: Frozen) -> _Value | None:
        try:
            kept: _Value = self._read(model)
        except AttributeError:
            return None
        return kept

    def keep(self, model: Frozen, value: _Value) -> _Value:
        self._write(model, value)
        return value


_STORED_SIZE = Memo[int](Frozen, "_stored_size")


def stored_size(model: Frozen) -> int:
    """The bytes of its JSON. The model keeps the figure, so weighing a table again costs only what has changed."""
    return _STORED_SIZE.of(model) or _STORED_SIZE.keep(model, len(to_json(model)))


def _holding(kind: type[_Model], values: dict[str, Any], given: set[str]) -> _Model:
    """With `model_copy` and `model_construct`, an attack takes a seventh longer.

    The slots are pydantic's private ones, which is why pyproject.toml bounds its version.
    """
    model = object.__new__(kind)
    _set_values(model, values)
    _set_given(model, given)
    _set_extra(model, None)
    _set_private(model, None)
    return model


class _Empty(dict[Any, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return 0

    def _refuse(self, *_: Any, **__: Any) -> Any:
        raise TypeError("EMPTY is shared; use `with_item`")

    __setitem__ = __ior__ = update = setdefault = _refuse

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return dict_schema()


EMPTY: dict[Any, Any] = _Empty()
"""The default of a dict field. For each new model, pydantic would deep-copy a default that it cannot hash."""


def with_item(items: Mapping[str, _Value], key: str, value: _Value) -> dict[str, _Value]:
    return {**items, key: value}


def without_item(items: Mapping[str, _Value], key: str) -> dict[str, _Value]:
    return {other: value for other, value in items.items() if other != key}


is_none = partial(is_, None)
"""For `exclude_if`, which is asked at every dump and where a lambda is slower."""

# An id appears in URLs, so it has no slash.
Id = Annotated[str, StringConstraints(min_length=1, max_length=64, pattern=r"^[^\x00-\x1f\x7f/]+$")]
Name = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f\x7f]+$")]
Text = Annotated[str, StringConstraints(max_length=10_000)]
# Left out of JSON unless it is true.
Flag = Annotated[bool, Field(exclude_if=not_)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
Count = Annotated[int, Field(ge=0, le=1_000)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Distance = Annotated[float, Field(ge=0, le=1_000_000)]
Seconds = Annotated[int, Field(ge=0, le=10**12)]

MAX_TARGETS = 100
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_TARGETS)]

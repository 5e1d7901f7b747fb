"""Models that are stored under a tag, so that a field can hold any subclass and read it back."""

from typing import Any, ClassVar

from pydantic import PlainSerializer, PlainValidator

from tapete_engine.base.frozen import Frozen

_BY_TAG: dict[str, type["Stored"]] = {}


class Stored(Frozen):
    # Part of the stored format: a class may be renamed, its tag may not.
    tag: ClassVar[str]
    # True where it matters which fields were given, and not only their values.
    stores_only_given: ClassVar[bool] = False

    def __init_subclass__(cls, tag: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if tag is not None:
            if tag in _BY_TAG:
                raise TypeError(f"the tag {tag!r} is taken by {_BY_TAG[tag].__name__}")
            cls.tag = tag
            _BY_TAG[tag] = cls


def class_tagged(tag: str) -> type[Stored]:
    """The base class itself for a tag that nothing has, as a restored log may give."""
    return _BY_TAG.get(tag, Stored)


def _load(value: Any) -> Stored:
    return value if isinstance(value, Stored) else _BY_TAG[value["tag"]].model_validate(value["fields"])


def _dump(value: Stored) -> dict[str, Any]:
    return {"tag": value.tag, "fields": value.model_dump(mode="json", exclude_unset=value.stores_only_given)}


# Use both as annotations: `Annotated[Step, LOAD_BY_TAG, DUMP_WITH_TAG]`.
LOAD_BY_TAG = PlainValidator(_load)
DUMP_WITH_TAG = PlainSerializer(_dump, return_type=Any)

"""Values that may be sent to a seat. Defining one with a field that does not say who may read it is an error."""

from collections.abc import Iterator
from types import NoneType
from typing import Any, ClassVar, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from tapete_engine.base.access import (
    WITHHELD,
    Access,
    GmOnly,
    Naming,
    Public,
    SecretOf,
    Sight,
    Tailored,
    Unsent,
    ids_in,
)
from tapete_engine.base.frozen import Frozen


class Plain(Frozen):
    """A value with nothing secret of its own: whoever may read the field that holds it reads it all."""


class Inside(Access):
    """It holds guarded values, whose own fields say who reads them.

    One that is withheld is left out of its tuple or dict. On its own it becomes null, or takes its holder with it.
    """

    def screen(self, value: Any, owner: BaseModel, name: str, sight: Sight) -> Any:
        if not value:
            return value
        if isinstance(value, Guarded):
            seen = value.screened(sight)
            return seen or (None if NoneType in get_args(type(owner).model_fields[name].annotation) else WITHHELD)
        parts = _parts(value)
        screened = [part.screened(sight) for part in parts]
        if all(seen is part for seen, part in zip(screened, parts, strict=True)):
            return value
        if isinstance(value, dict):
            return {key: seen for key, seen in zip(value, screened, strict=True) if seen}
        return tuple(filter(None, screened))


class Guarded(Frozen):
    _restricted: ClassVar[tuple[tuple[str, Access], ...]] = ()
    _naming: ClassVar[tuple[tuple[str, bool], ...]] = ()
    """The fields that lead to ids, and whether each holds them itself."""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        super().__pydantic_init_subclass__(**options)
        marked = [(name, access) for name, field in cls.model_fields.items() for access in _access(cls, name, field)]
        cls._restricted = tuple(one for one in marked if not isinstance(one[1], Public | Tailored | Unsent))
        cls._naming = tuple((name, isinstance(it, Naming)) for name, it in marked if isinstance(it, Naming | Inside))

    @classmethod
    def is_the_gms(cls, field: str) -> bool:
        return any(name == field and isinstance(access, GmOnly) for name, access in cls._restricted)

    def subjects(self) -> list[str]:
        """The ids of all the characters and vehicles that it names."""
        found: list[str] = []
        for name, holds_ids in self._naming:
            if value := getattr(self, name):
                found += ids_in(value) if holds_ids else (one for part in _parts(value) for one in part.subjects())
        return found

    def screened(self, sight: Sight) -> Any:
        """What a reader gets of it: itself if that is all, a copy with less, or None.

        A subclass may take more away, where that depends on several fields.
        """
        changes: dict[str, Any] = {}
        for name, access in self._restricted:
            value = changes[name] if name in changes else getattr(self, name)
            if (seen := access.screen(value, self, name, sight)) is WITHHELD:
                return None
            if seen is not value:
                changes[name] = seen
        return self.but(**changes) if changes else self


def _parts(value: Any) -> list[Guarded]:
    return [value] if isinstance(value, Guarded) else list(value.values() if isinstance(value, dict) else value)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _access(kind: type[Guarded], name: str, field: FieldInfo) -> list[Access]:
    marks = [one for one in field.metadata if isinstance(one, Access)]
    is_a_tag = get_origin(field.annotation) is Literal and len(get_args(field.annotation)) == 1
    if fault := _fault(kind, field, marks) if marks or not is_a_tag else None:
        raise TypeError(f"{kind.__name__}.{name} {fault}")
    return marks


def _fault(kind: type[Guarded], field: FieldInfo, marks: list[Access]) -> str | None:
    kinds = set(map(type, marks))
    if not marks:
        return "does not say who may read it: annotate it with Public(), Subject() or another of base/access.py"
    if Unsent in kinds and not field.exclude:
        return "is Unsent(), so it must be excluded from JSON"
    for subject in (one.subject for one in marks if isinstance(one, SecretOf)):
        if subject not in kind.model_fields:
            return f"is the secret of {subject!r}, which is not a field"
    if kinds & {Unsent, Tailored} or any(isinstance(one, GmOnly) and one.is_always for one in marks):
        return None
    wanted = Guarded if Inside in kinds else Plain
    if wrong := next((one for one in _models_in(field.annotation) if not issubclass(one, wanted)), None):
        return f"holds a {wrong.__name__}: a Guarded value goes Inside(), and any other must be Plain"
    return None

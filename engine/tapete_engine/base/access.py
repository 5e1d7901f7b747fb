"""Who may read a field. Each field of an event or a view is annotated with one or more of these."""

from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import PydanticUndefined

WITHHELD: Any = object()
"""In place of a field's value: without it, nothing of the value that holds it may be shown."""


class Sight(NamedTuple):
    """What is kept from one reader, who is not a GM."""

    hidden: Container[str] = ()
    """The ids that they must not learn of."""
    secret_stats: Container[str] = ()
    """The ids of those whose numbers they may not see."""
    misses_a_cause: bool = False
    """Somebody hidden had a part in what is being shown."""

    def lacks(self, piece: str, *, numbers: bool) -> bool:
        return piece in self.hidden or (numbers and piece in self.secret_stats)


class Access:
    def screen(self, value: Any, owner: BaseModel, name: str, sight: Sight) -> Any:
        """What the reader gets of `owner`'s field. It is the same object if they get it all."""
        return value


class Public(Access):
    """Whoever is shown the value that holds it."""


class Tailored(Access):
    """It was worked out for this reader, from nothing but what they may see."""


class Unsent(Access):
    """Nobody: it is only stored. The field must be excluded from JSON."""


def ids_in(value: str | Iterable[str] | None) -> Iterable[str]:
    return () if value is None else (value,) if isinstance(value, str) else value


class Naming(Access):
    """The field holds ids of characters or vehicles: one, a tuple of them, or the keys of a dict."""

    _numbers = False

    def _known(self, value: Any, sight: Sight) -> Any:
        known = [one for one in ids_in(value) if not sight.lacks(one, numbers=self._numbers)]
        if value is None or isinstance(value, str):
            return value if known else None
        if len(known) == len(value):
            return value
        return {one: value[one] for one in known} if isinstance(value, dict) else tuple(known)


class Subject(Naming):
    """Whom the whole value is about. The hidden are left out, and if that leaves nobody, so is the whole value."""

    def __init__(self, *, with_numbers: bool = False) -> None:
        """With `with_numbers`, one whose numbers are secret counts as hidden."""
        self._numbers = with_numbers

    def screen(self, value: Any, owner: BaseModel, name: str, sight: Sight) -> Any:
        known = self._known(value, sight)
        return WITHHELD if value and not known else known


class Mention(Naming):
    """Others whom the value names. The hidden are left out, and the rest of the value stays."""

    def __init__(self, *, subject_without: str | None = None) -> None:
        """Where the field `subject_without` is null, this one is the subject in its place."""
        self._subject = subject_without

    def screen(self, value: Any, owner: BaseModel, name: str, sight: Sight) -> Any:
        known = self._known(value, sight)
        return WITHHELD if value and not known and self._subject and not getattr(owner, self._subject) else known


class Blanked(Access):
    """Some readers get a blank: `instead`, which may be a function of the value, or else the field's default."""

    def __init__(self, instead: Any = PydanticUndefined) -> None:
        self._instead = instead

    def is_kept_from(self, owner: BaseModel, sight: Sight) -> bool:
        raise NotImplementedError

    def screen(self, value: Any, owner: BaseModel, name: str, sight: Sight) -> Any:
        if not self.is_kept_from(owner, sight):
            return value
        blank = type(owner).model_fields[name].default if self._instead is PydanticUndefined else self._instead
        if callable(blank):
            blank = blank(value)
        return WITHHELD if blank is PydanticUndefined else value if blank == value else blank


class SecretOf(Blanked):
    """It gives away the numbers of whoever is named in another field."""

    def __init__(self, subject: str, *, instead: Any = PydanticUndefined) -> None:
        super().__init__(instead)
        self.subject = subject

    def is_kept_from(self, owner: BaseModel, sight: Sight) -> bool:
        return any(sight.lacks(one, numbers=True) for one in ids_in(getattr(owner, self.subject)))


class GmOnly(Blanked):
    """The GM alone. If it has no blank, the whole value is the GM's alone."""

    def __init__(self, *, when: str | None = None, instead: Any = PydanticUndefined) -> None:
        """With `when`, only while that field is true."""
        super().__init__(instead)
        self._when = when
        self.is_always = when is None

    def is_kept_from(self, owner: BaseModel, sight: Sight) -> bool:
        return self._when is None or bool(getattr(owner, self._when))


class Cause(Blanked):
    """It says why something happened, which may give away somebody hidden."""

    def is_kept_from(self, owner: BaseModel, sight: Sight) -> bool:
        return sight.misses_a_cause

"""English for people, which remembers how it was made so that the service can say it in another language."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, LiteralString, Self

Joint = Literal["comma", "and", "or", "semicolon", "sentences"]
_BETWEEN: dict[Joint, str] = {"comma": ", ", "and": ", ", "or": ", ", "semicolon": "; ", "sentences": " "}


class Phrase(str):
    """A template with named values, as in `Phrase("{who} is dead.", who=sheet.label)`. A value may be a phrase."""

    key: str
    """What its translations are filed under."""
    values: Mapping[str, object]

    def __new__(cls, template: LiteralString, /, **values: object) -> Self:
        phrase = str.__new__(cls, template.format_map(values))
        phrase.key, phrase.values = template, values
        return phrase

    @classmethod
    def keyed(cls, english: str, key: str, values: Mapping[str, object]) -> Self:
        """For English that a library wrote."""
        phrase = str.__new__(cls, english)
        phrase.key, phrase.values = key, values
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return self.keyed, (str(self), self.key, self.values)


class Named(str):
    """An id, which English shows because a program has to send it, and a translation gives by its name."""

    name: str
    kind: str
    """The catalogue's table in which the name may have a word."""

    def __new__(cls, identifier: str, name: str, kind: str = "") -> Self:
        named = super().__new__(cls, identifier)
        named.name, named.kind = name, kind
        return named

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.name, self.kind)


class Listing(str):
    """Several names or phrases in a row."""

    items: tuple[str, ...]
    joint: Joint

    def __new__(cls, items: Iterable[str], joint: Joint = "comma") -> Self:
        parts = every = tuple(items)
        if joint in ("and", "or") and len(every) > 1:
            parts = (*every[:-2], f"{every[-2]} {joint} {every[-1]}")
        listing = super().__new__(cls, _BETWEEN[joint].join(parts))
        listing.items, listing.joint = every, joint
        return listing

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.items, self.joint)

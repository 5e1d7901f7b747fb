"""What characters of both games, and vehicles, have in common."""

from collections.abc import Iterable
from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from tapete_engine.base.access import GmOnly, Public, Sight, Subject
from tapete_engine.base.frozen import EMPTY, Id, Name, Text
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.conditions import Condition, Conditions
from tapete_engine.model.meta import Meta
from tapete_engine.model.spot import DroppedThing

IGNORED_ON_INPUT = BeforeValidator(lambda _: None, json_schema_input_type=dict[str, Any] | None)


class Piece(Guarded):
    id: Annotated[Id, Subject()]
    """Chosen by the client, and unique among a table's characters and vehicles. It cannot change."""
    name: Annotated[Name | None, Public()] = None
    """What it is called in text. The id stands in when there is none."""
    hidden: Annotated[bool, Public()] = False
    """At a table, only the GM and its own player know that it exists."""
    secret_stats: Annotated[bool, Public()] = False
    """At a table, other players see that it is there but not its numbers."""
    conditions: Annotated[Conditions, Inside()] = ()
    """The states that it is in. A request may give each as a bare name."""
    notes: Annotated[Text, Public()] = ""
    """Free text that no rule reads. Everybody who sees the sheet sees it."""
    gm_notes: Annotated[Text, GmOnly()] = Field(default="", exclude_if=not_)
    """Free text for the GM alone, even after a reveal. Left out when it is empty, and for everybody else."""
    meta: Annotated[Meta, Public()] = EMPTY
    """The client's own JSON object, of up to 4 KB. No rule reads it. Left out when it is empty."""

    @property
    def label(self) -> str:
        return self.name or self.id

    def has(self, *names: str) -> bool:
        """Whether any of these conditions is on the sheet."""
        return bool(self.conditions) and any(condition.name in names for condition in self.conditions)

    def condition(self, name: str) -> Condition | None:
        return next((condition for condition in self.conditions if condition.name == name), None)

    def screened(self, sight: Sight) -> "Self | Glimpse | None":
        seen: Self | None = super().screened(sight)
        if seen is None or self.id not in sight.secret_stats:
            return seen
        on_the_ground = (one for one in getattr(self, "gear", ()) if one.state == "dropped")
        return Glimpse(
            id=self.id,
            name=self.name,
            conditions=tuple(one.by_name() for one in self.conditions),
            dropped=tuple(DroppedThing(id=one.id, name=one.label, lies_at=one.lies_at) for one in on_the_ground),
            meta=self.meta,
        )


class Glimpse(Guarded):
    """All that players see of a character or vehicle whose numbers are secret."""

    glimpse: Literal[True] = True
    """Tells it from a sheet, which has no such field."""
    id: Annotated[str, Subject()]
    """The same as on its sheet."""
    name: Annotated[str | None, Public()]
    """What it is called in text. The id stands in when there is none."""
    secret_stats: Annotated[bool, Public()] = True
    """Always true."""
    conditions: Annotated[tuple[Condition, ...], Inside()]
    """By name alone: their ends, sources and values are left blank."""
    dropped: Annotated[tuple[DroppedThing, ...], Public()] = Field(default=(), exclude_if=not_)
    """Its weapons and items that lie on the ground. Left out if empty."""
    meta: Annotated[Meta, Public()] = EMPTY
    """The client's own JSON object, of up to 4 KB. No rule reads it. Left out when it is empty."""


def require_unique(ids: Iterable[str], what: str) -> None:
    seen: set[str] = set()
    for one in ids:
        if one in seen:
            raise ValueError(Phrase("the {what} {one!r} is listed twice", what=what, one=one))
        seen.add(one)

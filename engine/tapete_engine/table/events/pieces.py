"""Events that add, change and remove characters, vehicles and encounters."""

from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from tapete_engine.base.access import GmOnly, Public, SecretOf, Sight, Subject
from tapete_engine.base.frozen import Id, Name, with_item, without_item
from tapete_engine.base.guarded import Inside
from tapete_engine.model.conditions import Condition
from tapete_engine.model.either import Encounter, Sheet
from tapete_engine.model.piece import Glimpse, Piece
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.table.event import Event, SheetEvent
from tapete_engine.table.state import TableState

_GLIMPSED = frozenset(Glimpse.model_fields)


class _PieceSet(Event):
    sheet: Annotated[Piece | Glimpse, Inside()]
    reason: Annotated[Literal["added", "edited", "revealed", "rules"], Public()]
    """`rules` marks a change that the events around it explain."""
    changed_fields: Annotated[tuple[str, ...], Public()] = ()
    """The fields that differ from before, of those that the seat may read."""

    def screened(self, sight: Sight) -> Self | None:
        seen: Self | None = super().screened(sight)
        if seen is None:
            return None
        if isinstance(seen.sheet, Glimpse):
            shows = self.reason in ("added", "revealed") or not _GLIMPSED.isdisjoint(self.changed_fields)
            return seen.but(changed_fields=()) if shows else None
        sheet, changed = seen.sheet, self.changed_fields
        # What else changed as a secret ended would tell of the sheet as it was before.
        ended = tuple(name for name in changed if name in ("hidden", "secret_stats") and not getattr(sheet, name))
        told = ended or tuple(name for name in changed if not sheet.is_the_gms(name))
        return seen if told == changed else seen.but(changed_fields=told)


class CharacterSet(_PieceSet):
    """A character's whole sheet, as it now stands."""

    type: Literal["character_set"] = "character_set"
    character: Annotated[Id, Subject()]
    """Its id."""
    sheet: Annotated[Sheet | Glimpse, Inside()]
    """Without `derived`; a glimpse when its numbers are secret."""

    def apply(self, state: TableState) -> TableState:
        return state.but(characters=with_item(state.characters, self.character, self.sheet))


class VehicleSet(_PieceSet):
    """A vehicle's whole sheet, as it now stands."""

    type: Literal["vehicle_set"] = "vehicle_set"
    vehicle: Annotated[Id, Subject()]
    """Its id."""
    sheet: Annotated[Vehicle | Glimpse, Inside()]
    """Without `derived`; a glimpse when its numbers are secret."""

    def apply(self, state: TableState) -> TableState:
        return state.but(vehicles=with_item(state.vehicles, self.vehicle, self.sheet))


class CharacterRemoved(Event):
    """A character left the table."""

    type: Literal["character_removed"] = "character_removed"
    character: Annotated[Id, Subject()]
    """The id that it had."""
    name: Annotated[Name | None, GmOnly()] = Field(default=None, exclude_if=not_)
    """The name that it had. Left out if null."""

    def apply(self, state: TableState) -> TableState:
        return state.but(
            characters=without_item(state.characters, self.character), plans=without_item(state.plans, self.character)
        )


class VehicleRemoved(Event):
    """A vehicle left the table."""

    type: Literal["vehicle_removed"] = "vehicle_removed"
    vehicle: Annotated[Id, Subject()]
    """The id that it had."""
    name: Annotated[Name | None, GmOnly()] = Field(default=None, exclude_if=not_)
    """The name that it had. Left out if null."""

    def apply(self, state: TableState) -> TableState:
        return state.but(
            vehicles=without_item(state.vehicles, self.vehicle), crews=without_item(state.crews, self.vehicle)
        )


class LostFromSight(Event):
    """The GM hid a character or vehicle that players knew of."""

    type: Literal["lost_from_sight"] = "lost_from_sight"
    target: Annotated[Id, Subject()]
    """Its id. Players get nothing more of it until it is revealed."""


class _ConditionEvent(SheetEvent):
    condition: Annotated[Condition, Inside(), SecretOf("character", instead=Condition.by_name)]
    """As the sheet's `conditions` holds it, or held it. Its name and source tell it from the others. By name alone when
    the character's numbers are secret."""

    by_traits: Annotated[bool, SecretOf("character")] = False
    """Its `traits` also tell it from the others, since the sheet has one of that name and source for other traits."""

    def others(self, sheet: Piece) -> tuple[Condition, ...]:
        if self.by_traits:
            return tuple(other for other in sheet.conditions if not other.is_same(self.condition))
        key = (self.condition.name, self.condition.origin)
        return tuple(other for other in sheet.conditions if (other.name, other.origin) != key)


class ConditionSet(_ConditionEvent):
    """A character gained a condition. It replaces one with the same name and source, and with `by_traits` the same
    `traits`."""

    type: Literal["condition_set"] = "condition_set"
    renewed: Annotated[bool, Public()] = False
    """They had it already, and only its end or value changed."""

    def screened(self, sight: Sight) -> Self | None:
        return None if self.renewed and self.character in sight.secret_stats else super().screened(sight)

    def changes(self, sheet: Piece) -> dict[str, Any]:
        return {"conditions": (*self.others(sheet), self.condition)}


class ConditionEnded(_ConditionEvent):
    """A character lost a condition."""

    type: Literal["condition_ended"] = "condition_ended"
    another_remains: Annotated[bool, Public()] = Field(default=False, exclude_if=not_)
    """A power left it, and another casting of that power is still on the character. Left out if false."""

    def changes(self, sheet: Piece) -> dict[str, Any]:
        return {"conditions": self.others(sheet)}


class EncounterStarted(Event):
    """A fight or chase began. Its combatants join in the events that follow."""

    type: Literal["encounter_started"] = "encounter_started"
    encounter: Annotated[Id, Public()]
    """Its id."""
    snapshot: Annotated[Encounter, Inside()]
    """The encounter, with nobody in it yet."""

    def apply(self, state: TableState) -> TableState:
        return state.but(encounters=with_item(state.encounters, self.encounter, self.snapshot))


class EncounterEnded(Event):
    """A fight or chase is over."""

    type: Literal["encounter_ended"] = "encounter_ended"
    encounter: Annotated[Id, Public()]
    """The id that it had."""
    name: Annotated[Name | None, GmOnly()] = Field(default=None, exclude_if=not_)
    """The name that it had. Left out if null."""
    reason: Annotated[Literal["gm", "escaped", "stopped", "gave_up", "round_limit", "goal", "task_over"], Public()]
    """`gm` and `gave_up` are the GM's word. `task_over` ends a task's own (T9), and the others a chase (C8)."""

    def apply(self, state: TableState) -> TableState:
        return state.but(encounters=without_item(state.encounters, self.encounter))

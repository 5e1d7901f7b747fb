"""Events about the GM's own dice tables."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Public, Subject
from tapete_engine.base.frozen import Id, with_item, without_item
from tapete_engine.base.names import fold
from tapete_engine.dice.traced import Die, Modifiers
from tapete_engine.model.own_tables import OwnTable
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState


class OwnTableSet(Event):
    """The GM wrote, changed or removed a dice table. Only the GM is told."""

    shown_to: ClassVar = "gm"
    type: Literal["own_table_set"] = "own_table_set"
    name: Annotated[str, GmOnly()]
    """What the table is called."""
    snapshot: Annotated[OwnTable | None, GmOnly()]
    """All of it; null if it was removed."""

    def apply(self, state: TableState) -> TableState:
        tables, key = state.dice_tables, fold(self.name)
        return state.but(
            dice_tables=with_item(tables, key, self.snapshot) if self.snapshot else without_item(tables, key)
        )


class OwnTableRolled(Event):
    """One of the GM's dice tables was rolled."""

    type: Literal["own_table_rolled"] = "own_table_rolled"
    name: Annotated[str, Public()]
    """What the table is called."""
    character: Annotated[Id | None, Subject()]
    """The id of whoever it was rolled for, if anybody."""
    dice: Annotated[tuple[Die, ...], Public()]
    """They do not ace."""
    modifiers: Annotated[Modifiers, Public()]
    """With the formula's fixed part."""
    total: Annotated[int, Public()]
    """What picked the row."""
    text: Annotated[str, Public()]
    """The row's own words."""

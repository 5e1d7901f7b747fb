"""Events about the GM's own dice tables."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Public, Subject
from tapete_engine.base.frozen import Id, with_item, without_item
from tapete_engine.base.names import fold
from tapete_engine.dice.traced import Die, Modifiers
from tapete_engine.model.own_tables import CustomDiceTable
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState


class CustomDiceTableSet(Event):
    """The GM wrote, changed or removed a dice table. Only the GM is told."""

    shown_to: ClassVar = "gm"
    type: Literal["custom_dice_table_set"] = "custom_dice_table_set"
    dice_table: Annotated[str, GmOnly()]
    """What the table is called."""
    snapshot: Annotated[CustomDiceTable | None, GmOnly()]
    """All of it; null if it was removed."""

    def apply(self, state: TableState) -> TableState:
        tables, key = state.dice_tables, fold(self.dice_table)
        return state.but(
            dice_tables=with_item(tables, key, self.snapshot) if self.snapshot else without_item(tables, key)
        )


class CustomDiceTableRolled(Event):
    """One of the GM's dice tables was rolled."""

    type: Literal["custom_dice_table_rolled"] = "custom_dice_table_rolled"
    dice_table: Annotated[str, Public()]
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

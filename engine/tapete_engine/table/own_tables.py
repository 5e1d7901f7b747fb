"""Writing and rolling the GM's own dice tables."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public
from tapete_engine.base.frozen import Name
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Missing
from tapete_engine.dice.formula import parse_formula
from tapete_engine.dice.traced import Modifiers, kept_total, labelled, sum_of
from tapete_engine.model.own_tables import CustomDiceTable, CustomDiceTableTerms
from tapete_engine.table.actions import Command, Result, Steps
from tapete_engine.table.events.own_tables import CustomDiceTableRolled, CustomDiceTableSet
from tapete_engine.table.play import Play

MAX_DICE_TABLES = 100
MAX_ROLLS_IN_A_CHAIN = 10


class DiceTableResult(Result, tag="result.dice_table"):
    """The summary of a roll on one of the GM's dice tables."""

    kind: Literal["dice_table"] = "dice_table"
    total: Annotated[int, Public()]
    """On the table that was named."""
    texts: Annotated[tuple[str, ...], Public()]
    """What it gave, and then what any tables that it led to gave."""


def find_own_table(play: Play, name: str) -> CustomDiceTable:
    """A table that the caller named. A secret one looks like an absent one."""
    table = play.state.dice_tables.get(fold(name))
    if table is None or (table.secret and not play.caller.is_gm):
        raise Missing("unknown_dice_table", Phrase("There is no dice table {name!r}.", name=name))
    return table


def roll_own_table(
    play: Play, name: str, character: str | None = None, modifiers: Modifiers = ()
) -> list[CustomDiceTableRolled]:
    """Rolls it, and any that its row leads to. One that is not there, or a chain too long, is left to the GM."""
    rolls: list[CustomDiceTableRolled] = []
    following: str | None = name
    while following:
        table = play.state.dice_tables.get(fold(following))
        if table is None or len(rolls) == MAX_ROLLS_IN_A_CHAIN:
            play.note("table_unrolled", character, following)
            break
        formula = parse_formula(table.rolled_with)
        dice = tuple(play.chance.roll("table", sides) for sides in formula.sides)
        added = (*labelled([("table_bonus", formula.fixed)]), *(() if rolls else modifiers))
        total = kept_total(dice) + sum_of(added)
        row = table.row_for(total)
        rolls.append(
            CustomDiceTableRolled(
                dice_table=table.name, character=character, dice=dice, modifiers=added, total=total, text=row.text
            )
        )
        play.emit(rolls[-1])
        following = row.next_table
    return rolls


class SetDiceTable(CustomDiceTableTerms, Command, tag="set_dice_table"):
    """Write a dice table, in place of any with this name. Roll it with `dice_table` in a `roll`."""

    action: Literal["set_dice_table"]

    def begin(self, play: Play) -> Steps:
        if len(play.state.dice_tables.keys() | {fold(self.name)}) > MAX_DICE_TABLES:
            raise Illegal("limit_reached", Phrase("A table has at most {most} dice tables.", most=MAX_DICE_TABLES))
        play.emit(CustomDiceTableSet(dice_table=self.name, snapshot=self.spelt_out()))
        return ()


class RemoveDiceTable(Command, tag="remove_dice_table"):
    """Remove one of the GM's dice tables. What it gave stays in the log."""

    action: Literal["remove_dice_table"]
    name: Name
    """In any case or accent."""

    def begin(self, play: Play) -> Steps:
        play.emit(CustomDiceTableSet(dice_table=find_own_table(play, self.name).name, snapshot=None))
        return ()

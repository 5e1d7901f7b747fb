"""Tables that are rolled on, such as the injury table."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Count, Frozen, Name
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.chance import Chance
from tapete_engine.dice.formula import Damage, parse_formula
from tapete_engine.dice.traced import Die, Role, kept_total


class TableRow(Frozen):
    """A range of totals, and what it gives."""

    up_to: Count
    """The highest total that gives this row. It starts where the row before it ends."""
    results: Annotated[tuple[Name, ...], Field(min_length=1, max_length=100)]
    """One result, or several for a second die with that many sides to choose from."""


class DiceTable(Frozen):
    """Its dice do not ace (S2)."""

    formula: Damage = "2d6"
    """The dice to roll and add, with no fixed part."""
    rows: Annotated[tuple[TableRow, ...], Field(min_length=1, max_length=100)]
    """In rising order of `up_to`. The last ends at the highest total."""

    @model_validator(mode="after")
    def _covers_every_total(self) -> Self:
        formula = parse_formula(self.formula)
        if formula.strength or formula.fixed or not formula.dice:
            raise ValueError(Phrase("a table is rolled with dice alone, as in 2d6"))
        ends = [row.up_to for row in self.rows]
        if ends != sorted(set(ends)) or ends[0] < len(formula.sides) or ends[-1] != sum(formula.sides):
            raise ValueError(
                Phrase(
                    "the rows' up_to must rise from {least} or more to {most}",
                    least=len(formula.sides),
                    most=sum(formula.sides),
                )
            )
        return self

    def roll(self, chance: Chance, role: Role) -> tuple[str, tuple[Die, ...]]:
        dice = tuple(chance.roll(role, sides) for sides in parse_formula(self.formula).sides)
        results = next(row.results for row in self.rows if kept_total(dice) <= row.up_to)
        if len(results) == 1:
            return results[0], dice
        second = chance.roll(role, len(results))
        return results[second.total - 1], (*dice, second)


def table_of(rows: dict[int, str]) -> DiceTable:
    """A 2d6 table from each row's highest total and its results, separated by spaces."""
    return DiceTable(rows=tuple(TableRow(up_to=end, results=tuple(names.split())) for end, names in rows.items()))

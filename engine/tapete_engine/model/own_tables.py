"""The dice tables that a GM writes, for either game."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from tapete_engine.base.access import GmOnly, Public
from tapete_engine.base.frozen import Frozen, Name
from tapete_engine.base.guarded import Guarded, Plain
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.formula import Damage, parse_formula

MAX_ROWS = 200
_MOST_SIDES = 1_000


class CustomDiceTableRow(Plain):
    """What a range of totals gives."""

    up_to: Annotated[int, Field(ge=-1_000, le=100_000)] | None = None
    """The highest total that gives it. By default one more than the row before, or for the first the lowest roll."""
    text: Annotated[str, Field(min_length=1, max_length=1_000)]
    """The result, which no rule reads."""
    next_table: Name | None = None
    """The name of a table to roll next."""


def _bare_text(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


_Row = Annotated[CustomDiceTableRow, BeforeValidator(_bare_text, json_schema_input_type=CustomDiceTableRow | str)]


class CustomDiceTableTerms(Frozen):
    name: Annotated[Name, GmOnly(when="secret")]
    """What a roll calls it, in any case or accent."""
    formula: Annotated[Damage | None, Public()] = None
    """A sum such as `2d6` or `d20+1`, whose dice do not ace. By default, one die that ends where the rows do."""
    rows: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_ROWS), Public()]
    """From the lowest total up. A bare text is a row for one total. The last must reach the highest roll."""
    secret: Annotated[bool, Public()] = True
    """Players can neither read it nor roll on it. They still see what it gives in a roll that they may see."""

    @model_validator(mode="after")
    def _covers_every_roll(self) -> Self:
        if not fold(self.name):
            raise ValueError(Phrase("a name needs a letter or a digit"))
        if self.formula and ((formula := parse_formula(self.formula)).strength or not formula.dice):
            raise ValueError(Phrase("a table is rolled with dice, and perhaps a number, as in 2d6 or d20+1"))
        ends = self.ends
        if ends != sorted(set(ends)):
            raise ValueError(Phrase("each row must end higher than the one before it"))
        if not self.formula and not 2 <= ends[-1] <= _MOST_SIDES:
            raise ValueError(Phrase("no die has {sides} sides: give a formula", sides=ends[-1]))
        formula = parse_formula(self.rolled_with)
        if ends[-1] < (most := sum(formula.sides) + formula.fixed):
            raise ValueError(Phrase("the rows end at {end}, and the dice reach {most}", end=ends[-1], most=most))
        return self

    @property
    def ends(self) -> list[int]:
        """Each row's highest total."""
        formula = parse_formula(self.formula) if self.formula else None
        ends = [len(formula.sides) + formula.fixed - 1 if formula else 0]
        for row in self.rows:
            ends.append(ends[-1] + 1 if row.up_to is None else row.up_to)
        return ends[1:]

    @property
    def rolled_with(self) -> str:
        return self.formula or f"d{self.ends[-1]}"

    def spelt_out(self) -> "CustomDiceTable":
        """With its formula, and every row's end."""
        rows = tuple(row.but(up_to=end) for row, end in zip(self.rows, self.ends, strict=True))
        return CustomDiceTable.unchecked(name=self.name, formula=self.rolled_with, rows=rows, secret=self.secret)


class CustomDiceTable(CustomDiceTableTerms, Guarded):
    """One of the GM's dice tables."""

    def row_for(self, total: int) -> CustomDiceTableRow:
        """A modifier can take the total past either end, where it stays."""
        return next((row for row, end in zip(self.rows, self.ends, strict=True) if total <= end), self.rows[-1])

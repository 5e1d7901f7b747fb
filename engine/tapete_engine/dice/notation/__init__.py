"""Dice notation as people type it in Roll20, Foundry, Avrae and savagebot. docs/notation.md has the grammar."""

from tapete_engine.dice.notation.line import parse_notation
from tapete_engine.dice.notation.roller import Rolled, roll_notation
from tapete_engine.dice.notation.words import reads_as_notation

__all__ = ["Rolled", "parse_notation", "reads_as_notation", "roll_notation"]

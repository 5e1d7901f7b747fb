"""A real server whose dice and cards are scripted, even those that no request can enter.

Run as a program, this file is the `tapete` command of whichever version its Python has installed.
"""

import random
from pathlib import Path

from tapete_engine.dice.chance import Chance, Draw

SCRIPT = "dice-script"
# A script whose name starts so shows what an unscripted die does in the rule tests.
DULL = "dull:"


class ScriptedChance(Chance):
    """Each role and size of die has a sequence of its own, so rolling one more die shifts no other kind."""

    def __init__(self, _generator):
        super().__init__(self._next_face)
        self._script = Path(SCRIPT).read_text()
        self._sequences = {}

    def _unentered(self, role, sides) -> Draw:
        self._role = role
        return super()._unentered(role, sides)

    def _next_face(self, sides):
        if self._script.startswith(DULL):
            return 2 if sides > 2 else 1
        name = f"{self._script} {self._role} {sides}"
        if name not in self._sequences:
            self._sequences[name] = random.Random(name)
        # Of the generator's methods, only `random` is promised to give the same in every Python.
        return 1 + int(self._sequences[name].random() * sides)


if __name__ == "__main__":
    from tapete_service import cli, entropy

    assert entropy.Chance is Chance
    entropy.Chance = ScriptedChance
    cli.main()

"""Creatures' special abilities."""

from functools import partial

from tapete_engine.model.savage.catalogue.rows import Edge
from tapete_engine.model.savage.effects import grant

Ability = partial(Edge, kind="ability")

# fmt: off
ROWS = (
    Ability("Hardy", "Robusto", None,
            ("A second Shaken is no wound.", "Un segundo aturdimiento no le causa herida."),
            [grant("ignores_second_shaken")], rule="S57"),
    Ability("Resilient", "Resistente", None,
            ("An Extra takes 1 wound and stays up.", "Un extra aguanta en pie con 1 herida."),
            [grant("stands_wounds_as_extra")], also=("Duro",), rule="S57"),
    Ability("Very Resilient", "Muy resistente", None,
            ("An Extra takes 2 wounds and stays up.", "Un extra aguanta en pie con 2 heridas."),
            [grant("stands_wounds_as_extra", 2)], also=("Muy duro",), rule="S57"),
)
# fmt: on

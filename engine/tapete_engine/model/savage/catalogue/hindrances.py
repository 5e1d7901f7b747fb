"""Hindrances."""

from functools import partial

from tapete_engine.model.savage.catalogue.rows import Edge
from tapete_engine.model.savage.effects import add, grant

Hindrance = partial(Edge, kind="hindrance")

# fmt: off
ROWS = (
    Hindrance("Bad Luck", "Mala suerte", None,
              ("−1 starting Benny.", "−1 Bennie inicial."),
              [add("starting_bennies", -1)], excludes=("Luck",), rule="S56"),
    Hindrance("Fanatic", "Fanático", None,
              ("May volunteer to take a hit meant for an adjacent Wild Card.",
               "Puede interponerse ante un golpe dirigido a un comodín adyacente."),
              [grant("volunteers")], rule="S47"),
    Hindrance("Hesitant", "Dubitativo", None,
              ("The worse of 2 action cards, but keeps a Joker.", "La peor de 2 cartas de acción, salvo un Joker."),
              [grant("worst_of_cards", 2)], also=("Titubeante",), excludes=("Quick", "Level Headed"), rule="S55"),
)
# fmt: on

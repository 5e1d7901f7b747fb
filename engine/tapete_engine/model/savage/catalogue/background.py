"""Edges that a character is born or raised with."""

from tapete_engine.model.savage.catalogue.rows import Edge, needs
from tapete_engine.model.savage.effects import add, grant

# fmt: off
ROWS = (
    Edge("Ambidextrous", "Ambidiestro", needs(agility="d8"),
         ("No off-hand penalty.", "Sin penalización por la mano torpe."),
         [grant("either_hand")], also=("Ambidextro",), rule="S54"),
    Edge("Elan", "Ardor", needs(spirit="d8"),
         ("+2 on a trait reroll.", "+2 al repetir una tirada de rasgo con un Bennie."),
         [add("trait_reroll", 2)], rule="S56"),
    Edge("Luck", "Afortunado", needs(),
         ("+1 starting Benny.", "+1 Bennie inicial."),
         [add("starting_bennies", 1)], rule="S56"),
    Edge("Great Luck", "Muy afortunado", needs("novice", "Luck"),
         ("+2 starting Bennies.", "+2 Bennies iniciales."),
         [add("starting_bennies", 2)], replaces=("Luck",), rule="S56"),
    Edge("Quick", "Rápido", needs(agility="d8"),
         ("Redraws action cards of 5 or less.", "Vuelve a robar las cartas de acción de 5 o menos."),
         [grant("redraws_low_cards")], rule="S55"),
)
# fmt: on

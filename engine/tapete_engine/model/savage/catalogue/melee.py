"""Combat Edges for fighting hand to hand."""

from tapete_engine.model.savage.catalogue.rows import Edge, needs
from tapete_engine.model.savage.effects import add, grant

# fmt: off
ROWS = (
    Edge("Block", "Bloqueo", needs("seasoned", fighting="d8"),
         ("+1 Parry, and −1 gang up against them.", "+1 a la parada, y −1 a la superioridad numérica en su contra."),
         [add("parry", 1), grant("ignored_gang_up")], also=("Parada",), rule="S58"),
    Edge("Improved Block", "Bloqueo mejorado", needs("veteran", "Block", fighting="d8"),
         ("+2 Parry, and −2 gang up against them.", "+2 a la parada, y −2 a la superioridad numérica en su contra."),
         [add("parry", 2), grant("ignored_gang_up", 2)], also=("Parada mejorada",), replaces=("Block",), rule="S58"),
    Edge("Frenzy", "Frenesí", needs("seasoned", fighting="d8"),
         ("One attack a turn rolls 2 Fighting dice.", "Un ataque por turno tira 2 dados de Pelear."),
         [grant("melee_dice", 2)], rule="S54"),
    Edge("Improved Frenzy", "Frenesí mejorado", needs("veteran", "Frenzy", fighting="d8"),
         ("One attack a turn rolls 3 Fighting dice.", "Un ataque por turno tira 3 dados de Pelear."),
         [grant("melee_dice", 3)], rule="S54"),
    Edge("Two-Fisted", "Con ambas manos", needs(agility="d8"),
         ("The other hand's melee attack adds no multi-action penalty.",
          "El ataque cuerpo a cuerpo con la otra mano no penaliza como acción múltiple."),
         [grant("paired_melee")], rule="S54"),
)
# fmt: on

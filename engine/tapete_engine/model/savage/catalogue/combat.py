"""Combat Edges that serve with any weapon: nerve, wits and staying alive."""

from tapete_engine.model.savage.catalogue.rows import Edge, needs
from tapete_engine.model.savage.effects import add, grant

# fmt: off
ROWS = (
    Edge("Combat Reflexes", "Reflejos de combate", needs("seasoned"),
         ("+2 to recover from Shaken and Stunned.", "+2 para recuperarse del aturdimiento y la conmoción."),
         [add("recover", 2)], rule="S57"),
    Edge("Dodge", "Esquiva", needs("seasoned", agility="d8"),
         ("−2 to be shot, not added to cover.", "−2 a quien le dispara, sin sumarse a la cobertura."),
         [grant("counts_as_cover", 2, "ranged")], also=("Esquivar",), rule="S58"),
    Edge("Hard to Kill", "Difícil de matar", needs(spirit="d8"),
         ("No wound penalty when incapacitated or bleeding out.",
          "Sus heridas no penalizan al quedar incapacitado ni al desangrarse."),
         [grant("ignores_wounds_to_survive")], rule="S57"),
    Edge("Iron Jaw", "Mandíbula de hierro", needs(vigor="d8"),
         ("+2 to Soak.", "+2 para absorber heridas."),
         [add("soak", 2)], rule="S57"),
    Edge("Level Headed", "Temple", needs("seasoned", smarts="d8"),
         ("The best of 2 action cards.", "La mejor de 2 cartas de acción."),
         [grant("best_of_cards", 2)], rule="S55"),
    Edge("Improved Level Headed", "Temple mejorado", needs("seasoned", "Level Headed", smarts="d8"),
         ("The best of 3 action cards.", "La mejor de 3 cartas de acción."),
         [grant("best_of_cards", 3)], rule="S55"),
    Edge("Nerves of Steel", "Nervios de acero", needs(vigor="d8"),
         ("Ignores 1 point of wound penalty.", "Ignora 1 punto de penalización por heridas."),
         [add("ignored_wounds", 1)], rule="S57"),
    Edge("Improved Nerves of Steel", "Nervios de acero mejorados", needs("novice", "Nerves of Steel", vigor="d8"),
         ("Ignores 2 points of wound penalty.", "Ignora 2 puntos de penalización por heridas."),
         [add("ignored_wounds", 2)], replaces=("Nerves of Steel",), rule="S57"),
)
# fmt: on

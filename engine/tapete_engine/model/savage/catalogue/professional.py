"""Edges of a trade."""

from collections.abc import Sequence

from tapete_engine.model.savage.catalogue.rows import Detail, Edge, needs
from tapete_engine.model.savage.effects import Effect, add, cancel, free_reroll, grant, step


def _scholar(detail: Detail) -> Sequence[Effect]:
    return [add(detail.trait, 2)] if detail.trait else []


# fmt: off
ROWS = (
    Edge("Ace", "As", needs(agility="d8"),
         ("Cancels 2 points of penalties on Boating, Driving and Piloting. A Benny Soaks for their vehicle.",
          "Anula 2 puntos de penalización en Navegar, Conducir y Pilotar. Con un Bennie absorbe por su vehículo."),
         [cancel("boating driving piloting", 2), grant("soaks_for_vehicle")]),
    Edge("Acrobat", "Acróbata", needs(agility="d8", athletics="d8"),
         ("A free reroll of Athletics to balance or tumble, and always in a grapple.",
          "Repite gratis Atletismo en equilibrios y piruetas, y siempre en una presa."),
         [free_reroll("athletics", "said"), free_reroll("athletics", "in_grapple")], applies="situational"),
    Edge("Investigator", "Investigador", needs(smarts="d8", research="d8"),
         ("+2 to Research. +2 to Notice when going through papers or clutter.",
          "+2 a Investigar. +2 a Notar al revolver papeles o trastos."),
         [add("research", 2), add("notice", 2, "said")], applies="situational"),
    Edge("Jack-of-All-Trades", "Hombre de recursos", needs(smarts="d10"),
         ("The action `study` gives one missing skill at d4, or d6 with a raise. A retry takes an hour.",
          "Con la acción `study` usa a d4 una habilidad que no tiene, o a d6 con aumento. Reintenta tras una hora."),
         [grant("studies")], applies="situational", also=("Mujer de recursos",)),
    Edge("McGyver", "McGyver", needs(smarts="d6", notice="d8", repair="d6"),
         ("The action `rig` makes a bomb or a gun that lasts for the scene.",
          "Con la acción `rig` improvisa una bomba o un arma de fuego que dura la escena."),
         [grant("rigs")], applies="situational", also=("MacGyver",)),
    Edge("Mr. Fix It", "Mr. Arreglalotodo", needs(repair="d8"),
         ("+2 to Repair. With a raise the job takes half as long.",
          "+2 a Reparar. Con aumento, el arreglo lleva la mitad de tiempo."),
         [add("repair", 2)], also=("Mr Arreglatodo", "Mister Fix It")),
    Edge("Scholar", "Erudito", needs(research="d8"),
         ("+2 to the knowledge skill that it names, as in `Scholar (Occult)`. It can be taken for others.",
          "+2 a la habilidad de saber que indica, como en `Erudito (Ocultismo)`. Se puede repetir con otras."),
         _scholar, takes_subject=True),
    Edge("Soldier", "Soldado", needs(strength="d6", vigor="d6"),
         ("Strength counts a step more for load and T22. A free reroll of Vigor against heat, cold and the like.",
          "Su Fuerza cuenta un paso más para la carga y T22. Repite gratis Vigor contra calor, frío y similares."),
         [step("gear_strength", 1), free_reroll("vigor", "said")], applies="situational"),
    Edge("Thief", "Ladrón", needs(agility="d8", stealth="d6", thievery="d6"),
         ("+1 to Thievery. In a town, +1 to Stealth and to climb.",
          "+1 a Latrocinio. En una población, +1 a Sigilo y a trepar."),
         [add("thievery", 1), add("stealth athletics", 1, "said not:ranged not:in_grapple")], applies="situational",
         also=("Ladrona",)),
    Edge("Woodsman", "Leñador", needs(spirit="d6", survival="d8"),
         ("+2 to Survival. In open country, +2 to Stealth.", "+2 a Supervivencia. En campo abierto, +2 a Sigilo."),
         [add("survival", 2), add("stealth", 2, "said")], applies="situational"),
)
# fmt: on

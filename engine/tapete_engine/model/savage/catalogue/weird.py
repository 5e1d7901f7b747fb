"""Edges that border on the supernatural."""

from tapete_engine.model.savage.catalogue.rows import Edge, needs
from tapete_engine.model.savage.effects import add, grant, step

# fmt: off
ROWS = (
    Edge("Beast Bond", "Vínculo animal", needs(),
         ("Their Bennies serve the animals that the action `bond` names. Its requirement is unsure (?).",
          "Sus Bennies sirven a los animales que indique con la acción `bond`. Su requisito es dudoso (?)."),
         [grant("bonds_animals")]),
    Edge("Beast Master", "Señor de las bestias", needs(spirit="d8"),
         ("A pet, an Extra of Size 0 at most, replaced 1d4 days after its loss. Animals leave them be.",
          "Una mascota, extra de tamaño 0 como mucho, que repone 1d4 días después de perderla. Los animales no le "
          "atacan."),
         applies="story", also=("Señora de las bestias",), repeatable=True),
    Edge("Danger Sense", "Sentir el peligro", needs(),
         ("+2 to Notice an ambush or a trap, or −2 where others get no roll (`unprompted`). A success denies the Drop, "
          "and a raise starts them on Hold.",
          "+2 a Notar una emboscada o trampa, o −2 si los demás no tiran (`unprompted`). Con éxito nadie le pilla "
          "desprevenido, y con aumento empieza en espera."),
         [add("notice", 2, "said not:unprompted"), add("notice", -2, "said unprompted"),
          grant("senses_danger", when="said trait:notice")], applies="situational"),
    Edge("Healer", "Curandero", needs(spirit="d8"),
         ("+2 to Healing, and to cast the Healing power.", "+2 a Medicina, y a lanzar el poder Curación."),
         [add("healing", 2), add("cast", 2, "power:healing")]),
    Edge("Liquid Courage", "Coraje líquido", needs(vigor="d8"),
         ("From the round after the action `drink`, for an hour: Vigor a step higher, 1 less wound penalty, and −1 to "
          "Agility, Smarts and their skills. Then 1 Fatigue for 4 hours.",
          "Desde la ronda siguiente a la acción `drink`, durante una hora: un paso más de Vigor, 1 menos de "
          "penalización por heridas, y −1 a Agilidad, Astucia y sus habilidades. Después, 1 de fatiga durante 4 horas."
          ),
         [grant("drinks_for_courage"), step("vigor", 1, "said"), add("ignored_wounds", 1, "said"),
          add("agility smarts agility_skills smarts_skills", -1, "said")], applies="situational"),
    Edge("Scavenger", "Acaparador", needs("novice", "Luck"),
         ("Turns up one handy item a scene.", "Encuentra un objeto oportuno por escena."),
         applies="story"),
)
# fmt: on

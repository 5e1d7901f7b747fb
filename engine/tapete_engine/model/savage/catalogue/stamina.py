"""Edges that bear on harm and healing."""

from tapete_engine.model.savage.catalogue.rows import Edge, needs
from tapete_engine.model.savage.effects import add, grant, step

# fmt: off
ROWS = (
    Edge("Arcane Resistance", "Resistencia arcana", needs(spirit="d8"),
         ("Hostile powers are at −2 against them, and harm with the trait `magic` does 2 less.",
          "Los poderes hostiles tienen −2 en su contra, y el daño con el rasgo `magia` se reduce en 2."),
         [add("powers_against", -2), add("damage_against", -2, "harm:magic")]),
    Edge("Improved Arcane Resistance", "Resistencia arcana mejorada", needs("novice", "Arcane Resistance"),
         ("Hostile powers are at −4 against them, and harm with the trait `magic` does 4 less.",
          "Los poderes hostiles tienen −4 en su contra, y el daño con el rasgo `magia` se reduce en 4."),
         [add("powers_against", -4), add("damage_against", -4, "harm:magic")], replaces=("Arcane Resistance",)),
    Edge("Brawny", "Fornido", needs(strength="d6", vigor="d6"),
         ("Size +1, up to 3, and so Toughness +1. Strength counts one die higher against a minimum (T22).",
          "Tamaño +1, hasta 3, y por tanto resistencia +1. Su Fuerza cuenta un dado más frente a un mínimo (T22)."),
         [add("build", 1), step("gear_strength", 1)], excludes=("Obese",)),
    Edge("Fast Healer", "Curación rápida", needs(vigor="d8"),
         ("Natural healing is rolled at +2, and every 3 days.", "La curación natural se tira con +2, y cada 3 días."),
         [add("natural_healing", 2), grant("heals_days_sooner", 2)]),
    Edge("Tough as Nails", "Hueso duro de roer", needs("legendary", vigor="d8"),
         ("Stays up with 1 more wound: 4 for a Wild Card. The penalty still stops at −3.",
          "Aguanta en pie 1 herida más: 4 si es un comodín. La penalización no pasa de −3."),
         [add("max_wounds", 1)]),
    Edge("Tougher than Nails", "Hueso muy duro de roer", needs("legendary", "Tough as Nails", vigor="d12"),
         ("Stays up with 2 more wounds: 5 for a Wild Card.", "Aguanta en pie 2 heridas más: 5 si es un comodín."),
         [add("max_wounds", 2)], replaces=("Tough as Nails",)),
)
# fmt: on

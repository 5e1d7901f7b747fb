"""Combat Edges of temper, wits and agility."""

from tapete_engine.model.savage.catalogue.rows import Edge, needs
from tapete_engine.model.savage.effects import add, cancel, grant

_ACTIONS = "roll attack test grapple escape support healing maneuver"

# fmt: off
ROWS = (
    Edge("Berserk", "Berserk", needs(),
         ("Shaken or wounded by damage, they roll Smarts or fly into a rage: Strength a step higher, +2 Toughness, 1 "
          "less wound penalty, only wild attacks in melee, and no skill that needs thought. A Fighting critical "
          "failure strikes somebody in reach. 1 Fatigue after 5 rounds, and another after 10, which ends it. The "
          "action `calm_down` ends it sooner.",
          "Si el daño le aturde o le hiere, tira Astucia o entra en furia: un paso más de Fuerza, +2 a la resistencia, "
          "1 menos de penalización por heridas, solo ataques salvajes cuerpo a cuerpo y ninguna habilidad que exija "
          "pensar. Una pifia de Pelear golpea a alguien a su alcance. 1 de fatiga a las 5 rondas, y otro a las 10, "
          "cuando termina. La acción `calm_down` la corta antes."),
         [grant("rages")]),
    Edge("Calculating", "Calculador", needs(smarts="d8"),
         ("On a card of 5 or less, the turn's first action that has penalties cancels 2 points of them.",
          "Con una carta de 5 o menos, la primera acción del turno que tenga penalizaciones anula 2 puntos."),
         [cancel(_ACTIONS, 2, when="low_card"), grant("spends_low_card", when="low_card")]),
    Edge("Free Runner", "Parkour", needs(agility="d8", athletics="d6"),
         ("+2 to Athletics to climb, and always in a chase on foot. Difficult ground does not slow them. Its "
          "requirement is unsure (?).",
          "+2 a Atletismo para trepar, y siempre en una persecución a pie. El terreno difícil no le frena. Su "
          "requisito es dudoso (?)."),
         [add("athletics", 2, "said not:ranged not:in_grapple", group="free_runner"),
          add("athletics", 2, "chase_on_foot", group="free_runner"), grant("ignores_rough_ground")],
         applies="situational"),
    Edge("Harder to Kill", "Aún más difícil de matar", needs("veteran", "Hard to Kill"),
         ("When they would die, an even die leaves them incapacitated and alive.",
          "Cuando fuera a morir, un resultado par en un dado le deja incapacitado y con vida."),
         [grant("cheats_death")]),
)
# fmt: on

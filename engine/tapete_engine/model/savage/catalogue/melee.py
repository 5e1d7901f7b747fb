"""Combat Edges for fighting hand to hand."""

from tapete_engine.model.savage.catalogue.rows import Edge, Needs, needs
from tapete_engine.model.savage.effects import Effect, add, grant, step

_NO_FIST = "not:weapon:bite not:weapon:horns"


def _martial_arts(level: int) -> list[Effect]:
    return [add("attack", level, "unarmed melee"), step("unarmed_die", level, _NO_FIST), grant("armed")]


def _mastery(level: int) -> list[Effect]:
    return [add("parry", level, "armed"), step("raise_die", level, "armed trait:fighting")]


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
    Edge("Brawler", "Matón", needs(strength="d8", vigor="d8"),
         ("+1 Toughness. Unarmed damage gains a d4, or a step on the die that it has.",
          "+1 a la resistencia. Su daño sin armas gana un d4, o un paso en el dado que ya tenga."),
         [add("toughness", 1), step("unarmed_die", 1)]),
    Edge("Bruiser", "Gorila", needs("seasoned", "Brawler"),
         ("+2 Toughness. Unarmed damage gains a d6, or two steps on the die that it has.",
          "+2 a la resistencia. Su daño sin armas gana un d6, o dos pasos en el dado que ya tenga."),
         [add("toughness", 2), step("unarmed_die", 2)], replaces=("Brawler",)),
    Edge("Martial Artist", "Artista marcial", needs(fighting="d6"),
         ("+1 to hit unarmed, and that damage gains a d4, or a step on a fist's or claw's die. Counts as armed.",
          "+1 a impactar sin armas, y ese daño gana un d4, o un paso en el dado de puño o garra. Cuenta como armado."),
         _martial_arts(1)),
    Edge("Martial Warrior", "Artista marcial mejorado", needs("seasoned", "Martial Artist"),
         ("+2 to hit unarmed, and that damage gains a d6, or two steps on a fist's or claw's die. Counts as armed.",
          "+2 a impactar sin armas, y ese daño gana un d6, o dos pasos en el dado de puño o garra. Cuenta como "
          "armado."),
         _martial_arts(2), replaces=("Martial Artist",)),
    Edge("Chi", "Chi", needs("veteran", "Martial Warrior"),
         ("Once a fight, as the order `chi` says: reroll a missed attack, even a critical failure; make a foe who hits "
          "them roll afresh; or add a d6 to an unarmed hit's damage.",
          "Una vez por combate, según la orden `chi`: repite un ataque fallado, aunque sea una pifia; obliga a repetir "
          "a quien le impacta; o suma un d6 al daño de un golpe sin armas."),
         [grant("chi")]),
    Edge("Counterattack", "Contraataque", needs("seasoned", fighting="d8"),
         ("Once a round, a free attack on a foe whose Fighting misses them (G3).",
          "Una vez por ronda, un ataque gratuito contra quien le falle con Pelear (G3)."),
         [grant("counterattacks")]),
    Edge("Improved Counterattack", "Contraataque mejorado", needs("veteran", "Counterattack"),
         ("Three times a round, a free attack on a foe whose Fighting misses them (G3).",
          "Tres veces por ronda, un ataque gratuito contra quien le falle con Pelear (G3)."),
         [grant("counterattacks", 3)], replaces=("Counterattack",)),
    Edge("First Strike", "Ataque repentino", needs(agility="d8"),
         ("Once a round, a free attack on a foe who comes into their reach (G3).",
          "Una vez por ronda, un ataque gratuito contra quien entre en su alcance (G3)."),
         [grant("first_strikes")], applies="map"),
    Edge("Improved First Strike", "Ataque repentino mejorado", needs("heroic", "First Strike"),
         ("A free attack on each of three foes a round who come into their reach (G3).",
          "Un ataque gratuito contra cada uno de hasta tres rivales por ronda que entren en su alcance (G3)."),
         [grant("first_strikes", 3)], applies="map", replaces=("First Strike",)),
    Edge("Extraction", "Fuga", needs(agility="d8"),
         ("When they leave a melee, one foe loses the free attack: the first listed who could make it.",
          "Al retirarse de un combate, un rival pierde su ataque gratuito: el primero de la lista que pueda hacerlo."),
         [grant("slips_past")], applies="map"),
    Edge("Improved Extraction", "Fuga mejorada", needs("seasoned", "Extraction"),
         ("When they leave a melee, three foes lose the free attack.",
          "Al retirarse de un combate, tres rivales pierden su ataque gratuito."),
         [grant("slips_past", 3)], applies="map", replaces=("Extraction",)),
    Edge("Mighty Blow", "Golpe poderoso", Needs(traits={"fighting": "d8"}, wild_card=True),
         ("With a Joker, the round's first Fighting hit does double its total damage.",
          "Con un Joker, el primer impacto de la ronda con Pelear hace el doble de su daño total."),
         [grant("doubles_first_hit", when="joker trait:fighting")]),
    Edge("Sweep", "Barrido", needs(strength="d8", fighting="d8"),
         ("Once a turn, `sweep` is one Fighting roll against everybody in reach, allies too, with damage rolled for "
          "each. −2 unless the weapon is two-handed (?).",
          "Una vez por turno, `sweep` es una sola tirada de Pelear contra todos a su alcance, también los aliados, con "
          "el daño por separado. −2 salvo con un arma a dos manos (?)."),
         [grant("sweep")], applies="map"),
    Edge("Improved Sweep", "Barrido mejorado", needs("veteran", "Sweep"),
         ("A Sweep that spares allies (?).", "Un barrido que no alcanza a los aliados (?)."),
         [grant("sweep"), grant("sweep_spares_allies")], applies="map", replaces=("Sweep",)),
    Edge("Weapon Master", "Maestro de armas", needs("legendary", fighting="d12"),
         ("While armed, +1 Parry, and a raise with Fighting adds a d8 to the damage.",
          "Mientras va armado, +1 a la parada, y un aumento con Pelear suma un d8 al daño."),
         _mastery(1)),
    Edge("Master of Arms", "Maestro de armas mejorado", needs("legendary", "Weapon Master"),
         ("While armed, +2 Parry, and a raise with Fighting adds a d10 to the damage.",
          "Mientras va armado, +2 a la parada, y un aumento con Pelear suma un d10 al daño."),
         _mastery(2), replaces=("Weapon Master",)),
)
# fmt: on

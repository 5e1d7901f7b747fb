"""Combat Edges that serve with any weapon: nerve, wits and staying alive."""

from functools import partial

from tapete_engine.model.savage.catalogue.rows import Detail, Edge, Needs, needs
from tapete_engine.model.savage.effects import Effect, add, cancel, damage_die, grant

_WEAPON_SKILL = {"fighting": "d8", "shooting": "d8", "athletics": "d8"}
_LONGEST_NAME = 150


def _trademark(level: int, detail: Detail) -> list[Effect]:
    """With no weapon named, the attack has to say that it is the one."""
    if not detail.subject:
        return [add("attack", level, "said")]
    return [add("attack parry", level, f"weapon:{detail.subject[:_LONGEST_NAME]}")]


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
    Edge("Assassin", "Asesino", needs(agility="d8", fighting="d6", stealth="d8"),
         ("+2 damage to a Vulnerable target, or with the Drop.",
          "+2 al daño contra un objetivo vulnerable, o con superioridad."),
         [add("damage", 2, when, group="assassin") for when in ("foe:vulnerable", "the_drop")]),
    Edge("Champion", "Campeón", needs(spirit="d8", fighting="d6"),
         ("+2 damage to supernatural beings of the opposite creed.",
          "+2 al daño contra seres sobrenaturales del credo contrario."),
         [add("damage", 2, "said")], applies="situational", also=("Campeón consagrado", "Campeón impío")),
    Edge("Combat Acrobat", "Acróbata marcial", needs("seasoned", "Acrobat"),
         ("−1 to attack them, unless they are unaware, cannot move, are `overloaded` or are too weak for their gear.",
          "−1 a quien le ataca, salvo si no lo ve venir, no puede moverse, está `overloaded` o le falta Fuerza para su "
          "equipo."),
         [add("attacks_against", -1, "not:unaware not:the_drop not:hampered not:condition:overloaded")]),
    Edge("Improved Dodge", "Esquiva mejorada", needs("seasoned", "Dodge"),
         ("+2 to evade an area attack. Dodge still applies.",
          "+2 para evitar un ataque de área. Esquiva se sigue aplicando."),
         [add("evade", 2)], also=("Esquivar mejorado",)),
    Edge("Giant Killer", "Matagigantes", needs("veteran"),
         ("+1d6 damage to a target whose Size is 3 or more above theirs. Its rank is uncertain (?).",
          "+1d6 al daño contra un objetivo que le supere en 3 o más de tamaño. Su rango no es seguro (?)."),
         [damage_die("damage", 6, "much_larger")]),
    Edge("Improvisational Fighter", "Improvisación", needs("seasoned", smarts="d6"),
         ("No −2 for an `improvised` weapon.", "Sin el −2 por un arma improvisada (`improvised`)."),
         [cancel("attack", 2, "improvised")]),
    Edge("No Mercy", "Sin piedad", needs("seasoned"),
         ("+2 to damage that a Benny rerolls.", "+2 al daño que repite con un Bennie."),
         [add("damage_reroll", 2)]),
    Edge("Trademark Weapon", "Arma distintiva", Needs(any_trait=_WEAPON_SKILL),
         ("With the weapon named after it, as in `Trademark Weapon (sabre)`: +1 to hit, and +1 Parry while it is in "
          "hand. It can be taken again for another.",
          "Con el arma que nombra, como en `Arma distintiva (sable)`: +1 a impactar, y +1 a la parada mientras la "
          "empuña. Se puede repetir para otra."),
         partial(_trademark, 1), takes_subject=True),
    Edge("Improved Trademark Weapon", "Arma distintiva mejorada", needs("seasoned", "Trademark Weapon"),
         ("With that weapon, +2 to hit and +2 Parry.", "Con esa arma, +2 a impactar y +2 a la parada."),
         partial(_trademark, 2), takes_subject=True, replaces=("Trademark Weapon",)),
)
# fmt: on

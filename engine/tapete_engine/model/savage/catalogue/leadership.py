"""Leadership Edges, and the military ranks that give them (S51, S53)."""

from typing import Literal, get_args

from tapete_engine.model.savage.catalogue.rows import Edge, needs
from tapete_engine.model.savage.effects import add, for_followers, grant

MilitaryRank = Literal["corporal", "sergeant", "lieutenant", "captain"]
_CHAIN_OF_COMMAND = ("Command", "Command Presence", "Hold the Line", "Tactician")
MILITARY_EDGES = {rank: _CHAIN_OF_COMMAND[: index + 1] for index, rank in enumerate(get_args(MilitaryRank))}
SUBSTITUTE_EDGES = ("Natural Leader", "Fervor", "Inspire", "Tactician", "Master Tactician")

# fmt: off
ROWS = (
    Edge("Command", "Mando", needs(smarts="d6"),
         ("Allied Extras within 5 squares get +1 to recover from Shaken and Stunned.",
          "Los extras aliados a 5 casillas o menos tienen +1 para recuperarse del aturdimiento y la conmoción."),
         [for_followers(add("recover", 1))], rule="S53"),
    Edge("Command Presence", "Presencia de mando", needs("seasoned", "Command", smarts="d6"),
         ("Leadership reaches 10 squares.", "Su mando alcanza 10 casillas."),
         [grant("command_reach", 10)], rule="S53"),
    Edge("Hold the Line", "Mantened la formación", needs("seasoned", "Command", smarts="d8"),
         ("Followers get +1 Toughness.", "Sus seguidores tienen +1 a la resistencia."),
         [for_followers(add("toughness", 1))], rule="S53"),
    Edge("Tactician", "Táctico", needs("seasoned", "Command", smarts="d8"),
         ("One spare card a round to offer to an ally.", "Una carta más por ronda, para ofrecerla a un aliado."),
         [grant("spare_cards")], rule="S53"),
    Edge("Master Tactician", "Genio táctico", needs("veteran", "Tactician", smarts="d8"),
         ("Two spare cards a round.", "Dos cartas más por ronda."),
         [grant("spare_cards", 2)], rule="S53"),
    Edge("Natural Leader", "Líder nato", needs("seasoned", "Command", spirit="d8"),
         ("Leadership reaches Wild Cards too.", "Su mando alcanza también a los comodines."),
         [grant("leads_wild_cards")], rule="S53"),
    Edge("Fervor", "Fervor", needs("veteran", "Command", spirit="d8"),
         ("Followers get +1 Fighting damage.", "Sus seguidores tienen +1 al daño con Pelear."),
         [for_followers(add("damage", 1, "trait:fighting"))], rule="S53"),
    Edge("Inspire", "Inspiración", needs("seasoned", "Command"),
         ("A Battle roll Supports one kind of roll for all in reach.",
          "Una tirada de Tácticas apoya un tipo de tirada de todos los que estén a su alcance."),
         [grant("inspire")], rule="S53"),
)
# fmt: on

"""Combat Edges for shooting and throwing."""

from tapete_engine.model.savage.catalogue.rows import Edge, needs
from tapete_engine.model.savage.effects import grant

# fmt: off
ROWS = (
    Edge("Rock and Roll", "Rock and Roll", needs("seasoned", shooting="d8"),
         ("No Recoil on a turn without moving.", "Sin retroceso en un turno en que no se mueve."),
         [grant("no_recoil", when="not:moved")], rule="S58"),
    Edge("Steady Hands", "Manos firmes", needs(agility="d8"),
         ("No unstable platform penalty.", "Sin penalización por plataforma inestable."),
         [grant("stable_platform")], rule="S58"),
    Edge("Two-Gun Kid", "Con un par", needs(agility="d8"),
         ("The other hand's ranged attack adds no multi-action penalty.",
          "El ataque a distancia con la otra mano no penaliza como acción múltiple."),
         [grant("paired_ranged")], also=("Kid dos pistolas",), rule="S54"),
)
# fmt: on

"""Combat Edges for shooting and throwing."""

from tapete_engine.model.savage.catalogue.rows import Edge, Needs, needs
from tapete_engine.model.savage.effects import add, cancel, grant

_SHOT_OR_THROW = {"athletics": "d8", "shooting": "d8"}
_STEADY_SHOT = "single_shot first_action not:moved not:aimed"
_MARKSMANSHIP = (
    add("attack", 1, _STEADY_SHOT, group="marksman"),
    cancel("attack", 2, "range", "cover", "called_shot", "scale", when=_STEADY_SHOT).but(group="marksman"),
)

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
    Edge("Dead Shot", "Disparo mortal", Needs(any_trait=_SHOT_OR_THROW, wild_card=True),
         ("With a Joker, the round's first shot or throw that hits does double its total damage.",
          "Con un Joker, el primer disparo o lanzamiento de la ronda que impacta hace el doble de su daño total."),
         [grant("doubles_first_hit", when="joker ranged not:power")]),
    Edge("Double Tap", "Disparo doble", needs("seasoned", shooting="d6"),
         ("At rate 1, with a gun that fires twice without loading, `double_tap` is +1 to hit and to damage for twice "
          "the ammunition (T21).",
          "Con cadencia 1 y un arma que dispare dos veces sin recargar, `double_tap` da +1 a impactar y al daño por el "
          "doble de munición (T21)."),
         [grant("double_tap")]),
    Edge("Marksman", "Puntería", Needs("seasoned", any_trait=_SHOT_OR_THROW),
         ("On a turn without moving, a first action that is a throw or a rate 1 shot has +1, or cancels 2 points of "
          "range, cover, called shot or scale if that is better. Never with aiming.",
          "En un turno en que no se mueve, si su primera acción es un lanzamiento o un disparo con cadencia 1, tiene "
          "+1, o anula 2 puntos de distancia, cobertura, ataque apuntado o escala si eso es mejor. Nunca tras "
          "apuntar."),
         _MARKSMANSHIP),
    Edge("Rapid Fire", "Disparo rápido", needs("seasoned", shooting="d6"),
         ("One shot a turn may have a `rof` 1 above the weapon's, with a revolver or anything faster.",
          "Un disparo por turno puede superar en 1 la cadencia del arma, con un revólver o algo más rápido."),
         [grant("faster_shots")]),
    Edge("Improved Rapid Fire", "Disparo rápido mejorado", needs("veteran", "Rapid Fire"),
         ("Two shots a turn may have a `rof` 1 above the weapon's.",
          "Dos disparos por turno pueden superar en 1 la cadencia del arma."),
         [grant("faster_shots", 2)], replaces=("Rapid Fire",)),
)
# fmt: on

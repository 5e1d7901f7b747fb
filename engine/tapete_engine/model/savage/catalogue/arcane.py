"""Arcane Backgrounds, and the Edges that bear on powers (P1)."""

from typing import NamedTuple

from tapete_engine.model.savage.catalogue.rows import Detail, Edge, Needs, needs
from tapete_engine.model.savage.effects import add, grant


class Background(NamedTuple):
    skills: tuple[str, ...]
    """Its skill, under each name that a sheet may have for it."""
    powers: int
    points: int
    words: tuple[str, ...]
    """Any of these in the Edge's bracket names it."""


BACKGROUNDS = {
    "weird_science": Background(("weird_science", "ciencia_extrana"), 2, 15, ("science", "ciencia")),
    "gifted": Background(("focus",), 1, 15, ("gifted", "dotado", "dotada", "don")),
    "magic": Background(("spellcasting",), 3, 10, ("magic", "magia", "wizard", "mago", "hechiceria")),
    "miracles": Background(("faith",), 3, 10, ("miracles", "milagros", "faith", "fe")),
    "psionics": Background(("psionics",), 3, 10, ("psionics", "psionica", "psionico", "psyker", "psiquico")),
}
ARCANE_BACKGROUND = "Arcane Background"
_ANY_SKILL = [skill for one in BACKGROUNDS.values() for skill in one.skills]


def background_in(detail: Detail) -> Background | None:
    return next((one for one in BACKGROUNDS.values() if not set(one.words).isdisjoint(detail.words)), None)


def _of(background: str) -> Needs:
    dice = dict.fromkeys(BACKGROUNDS[background].skills, "d6")
    return Needs("seasoned", edges=(ARCANE_BACKGROUND,), any_trait=dice, background=background)


# fmt: off
ROWS = (
    Edge(ARCANE_BACKGROUND, "Trasfondo arcano", needs(),
         ("`Arcane Background (Magic)`: a casting skill, first powers and power points (P1). Casting reads it with or "
          "without `all_edges`.",
          "`Trasfondo arcano (Magia)`: una habilidad arcana, los primeros poderes y puntos de magia (P1). Vale para "
          "lanzarlos con o sin `all_edges`."),
         also=("AB", "TA"), takes_subject=True),
    Edge("Artificer", "Artífice", needs("seasoned", ARCANE_BACKGROUND),
         ("Can put powers into objects for others.", "Puede imbuir poderes en objetos para que otros los usen."),
         applies="story"),
    Edge("Channeling", "Canalización", needs("seasoned", ARCANE_BACKGROUND),
         ("A casting with a raise costs 1 point less.", "Un lanzamiento con aumento cuesta 1 punto menos."),
         [grant("channels")], also=("Channelling",)),
    Edge("Concentration", "Concentración", needs("seasoned", ARCANE_BACKGROUND),
         ("Powers last twice as long, also when maintained.", "Sus poderes duran el doble, también al mantenerlos."),
         [grant("power_duration", 2)]),
    Edge("Extra Effort", "Esfuerzo extra", _of("gifted"),
         ("After a Focus roll, 1 power point buys +1, and 3 buy +2. Not on a critical failure.",
          "Tras tirar Control, 1 punto de magia da +1, y 3 dan +2. No vale con una pifia."),
         [grant("buys_effort", when="trait:focus")]),
    Edge("Gadgeteer", "Inventor", _of("weird_science"),
         ("Casts at −2 a power that they do not know, of their rank or lower and for 3 points at most.",
          "Lanza con −2 un poder que no conoce, de su rango o menor y de 3 puntos como mucho."),
         [grant("improvises_powers", 3, "said"), add("cast", -2, "said")], applies="situational"),
    Edge("Holy/Unholy Warrior", "Guerrero sagrado", _of("miracles"),
         ("After a Soak roll, each power point buys +1, up to 4.",
          "Tras una tirada de absorción, cada punto de magia da +1, hasta 4."),
         [grant("buys_soak", when="trait:vigor")],
         also=("Holy Warrior", "Unholy Warrior", "Guerrero impío", "Guerrero sagrado/impío")),
    Edge("Mentalist", "Mentalista", _of("psionics"),
         ("+2 to Psionics in opposed rolls, on either side.", "+2 a Psiónica en las tiradas opuestas, en ambos lados."),
         [add("oppose", 2, "trait:psionics"), add("cast resist_power", 2, "trait:psionics opposed")]),
    Edge("New Powers", "Nuevos poderes", needs("novice", ARCANE_BACKGROUND),
         ("The action `learn_power` can add 2 more powers. It can be taken again.",
          "La acción `learn_power` puede añadir 2 poderes más. Se puede repetir."),
         [grant("more_powers", 2)], repeatable=True, also=("New Power", "Nuevo poder")),
    Edge("Power Points", "Puntos de poder", needs("novice", ARCANE_BACKGROUND),
         ("5 more power points, once in each rank. At Legendary, 2 more each time (?).",
          "5 puntos de magia más, una vez por rango. En Legendario, 2 más cada vez (?)."),
         [grant("more_points", 5)], repeatable=True),
    Edge("Power Surge", "Subidón de poder",
         Needs(edges=(ARCANE_BACKGROUND,), any_trait=dict.fromkeys(_ANY_SKILL, "d8"), wild_card=True),
         ("A Joker restores 10 power points.", "Un Joker le devuelve 10 puntos de magia."), [grant("surges", 10)]),
    Edge("Rapid Recharge", "Recuperación rápida", needs("seasoned", ARCANE_BACKGROUND, spirit="d6"),
         ("An hour's rest restores 10 power points.", "Una hora de descanso le devuelve 10 puntos de magia."),
         [grant("recharges", 10)]),
    Edge("Improved Rapid Recharge", "Recuperación rápida mejorada", needs("veteran", "Rapid Recharge"),
         ("An hour's rest restores 20 power points.", "Una hora de descanso le devuelve 20 puntos de magia."),
         [grant("recharges", 20)], replaces=("Rapid Recharge",)),
    Edge("Soul Drain", "Drenar el alma",
         Needs("seasoned", edges=(ARCANE_BACKGROUND,), any_trait=dict.fromkeys(_ANY_SKILL, "d10")),
         ("The action `soul_drain` trades 1 Fatigue for 5 power points, short of incapacitation.",
          "La acción `soul_drain` cambia 1 de fatiga por 5 puntos de magia, sin llegar a la incapacitación."),
         [grant("drains_soul", 5)], also=("Drenaje de alma",)),
    Edge("Wizard", "Mago", _of("magic"),
         ("For 1 more point, casts with another `trapping`.", "Por 1 punto más, lanza con otro ornamento."),
         [grant("changes_trappings")]),
)
# fmt: on

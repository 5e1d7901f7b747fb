"""Hindrances."""

from collections.abc import Callable, Sequence
from functools import partial

from tapete_engine.model.savage.catalogue.rows import Detail, Edge
from tapete_engine.model.savage.effects import Effect, add, grant, step

Hindrance = partial(Edge, kind="hindrance")

_LIMP = (step("running_die", -1), grant("runs_below_d4"))
_SMALL = add("build", -1, group="small")
_SLOW_TO_OPPOSE = add("oppose", -2, "against:athletics not:trait:athletics")


def _by_level(minor: Sequence[Effect], major: Sequence[Effect]) -> Callable[[Detail], Sequence[Effect]]:
    """With no level written, it is minor."""
    return lambda detail: major if detail.major else minor


def _bad_eyes(detail: Detail) -> Sequence[Effect]:
    level = 1 + detail.major
    glasses = not {"glasses", "gafas", "lentes"}.isdisjoint(detail.words)
    return [add("traits", -level, "said"), *([grant("wears_glasses", level)] if glasses else [])]


# fmt: off
ROWS = (
    Hindrance("Bad Luck", "Mala suerte", None,
              ("−1 starting Benny.", "−1 Bennie inicial."),
              [add("starting_bennies", -1)], excludes=("Luck",), rule="S56", only_major=True),
    Hindrance("Fanatic", "Fanático", None,
              ("May volunteer to take a hit meant for an adjacent Wild Card.",
               "Puede interponerse ante un golpe dirigido a un comodín adyacente."),
              [grant("volunteers")], rule="S47"),
    Hindrance("Hesitant", "Dubitativo", None,
              ("The worse of 2 action cards, but keeps a Joker.", "La peor de 2 cartas de acción, salvo un Joker."),
              [grant("worst_of_cards", 2)], also=("Titubeante",), excludes=("Quick", "Level Headed"), rule="S55"),
    Hindrance("All Thumbs", "Manazas", None,
              ("−2 to work a machine or electronics. A critical failure breaks it, and the GM gets a note.",
               "−2 al manejar máquinas o aparatos. Con una pifia lo rompe, y el DJ recibe una nota."),
              [add("traits", -2, "said"), grant("breaks_things", when="said")], applies="situational"),
    Hindrance("Anemic", "Anémico", None,
              ("−2 on Vigor rolls against Fatigue.", "−2 a Vigor para resistir la fatiga."),
              [add("vigor", -2, "said", group="anemic"), add("resist_fatigue", -2, group="anemic")],
              applies="situational", also=("Anaemic",)),
    Hindrance("Bad Eyes", "Corto de vista", None,
              ("−1, or −2 if major, on rolls that need sight. Written with `glasses`, it counts only once a wound has "
               "knocked them off, which happens 1 time in 2 and leaves them Distracted, and Vulnerable if major.",
               "−1, o −2 si es mayor, a lo que exija ver. Escrita con `gafas`, solo cuenta si una herida se las quita, "
               "1 de cada 2 veces, y entonces queda distraído, y vulnerable si es mayor."),
              _bad_eyes, applies="situational"),
    Hindrance("Blind", "Ciego", None,
              ("−6 on whatever needs sight.", "−6 a todo lo que exija ver."),
              [add("traits", -6, "said")], applies="situational", only_major=True),
    Hindrance("Can't Swim", "Mal nadador", None,
              ("When swimming, −2 to Athletics, and each square costs 3.",
               "Al nadar, −2 a Atletismo, y cada casilla le cuesta 3."),
              [add("athletics", -2, "said"), grant("square_cost", 3, "said")], applies="situational",
              also=("Mala nadadora",)),
    Hindrance("Clueless", "Despistado", None,
              ("−1 to Common Knowledge and Notice.", "−1 a Conocimientos generales y a Notar."),
              [add("common_knowledge notice", -1)], only_major=True),
    Hindrance("Clumsy", "Patoso", None,
              ("−2 to Athletics and Stealth.", "−2 a Atletismo y a Sigilo."),
              [add("athletics stealth", -2)], only_major=True),
    Hindrance("Elderly", "Anciano", None,
              ("−1 to Pace, to running, to Agility, Strength and Vigor rolls, and to damage that has Strength in it.",
               "−1 al paso, a la carrera, a las tiradas de Agilidad, Fuerza y Vigor, y al daño que incluya la Fuerza."),
              [add("pace running_total agility strength vigor", -1), add("damage", -1, "uses_strength")],
              only_major=True),
    Hindrance("Habit", "Hábito", None,
              ("If major: each day with the condition `deprived`, Vigor or 1 Fatigue. Once a day, the action "
               "`ease_craving` lifts a level for 4 hours.",
               "Si es mayor: cada día con el estado `con abstinencia`, Vigor o 1 de fatiga. Una vez al día, la acción "
               "`ease_craving` le quita un nivel durante 4 horas."),
              _by_level([], [grant("craves")]), applies="situational"),
    Hindrance("Hard of Hearing", "Sordo", None,
              ("Notice by ear is at −4, or fails if it is major.", "Notar de oído tiene −4, o falla si es mayor."),
              _by_level([add("notice", -4, "said")], [grant("cannot_succeed", when="said trait:notice")]),
              applies="situational"),
    Hindrance("Mean", "Canalla", None,
              ("−1 to Persuasion.", "−1 a Persuadir."),
              [add("persuasion", -1)]),
    Hindrance("Mild Mannered", "Apacible", None,
              ("−2 to Intimidation.", "−2 a Intimidar."),
              [add("intimidation", -2)]),
    Hindrance("One Arm", "Manco", None,
              ("−4 on two-handed work, and with a two-handed weapon.", "−4 a lo que exija dos manos, armas incluidas."),
              [add("traits", -4, "said", group="one_arm"), add("attack", -4, "two_handed", group="one_arm")],
              applies="situational", only_major=True),
    Hindrance("One Eye", "Tuerto", None,
              ("−2 on rolls that need sight, beyond 5 squares.", "−2 a lo que exija ver a más de 5 casillas."),
              [add("by_sight", -2, "far", group="one_eye")], applies="map", only_major=True),
    Hindrance("Outsider", "Marginado", None,
              ("−2 to Persuasion outside their own people.", "−2 a Persuadir a quien no sea de los suyos."),
              [add("persuasion", -2, "said")], applies="situational"),
    Hindrance("Phobia", "Fobia", None,
              ("−1, or −2 if major, to every trait roll while its object is there.",
               "−1, o −2 si es mayor, a toda tirada de rasgo en presencia de lo que teme."),
              _by_level([add("traits", -1, "said", group="phobia")], [add("traits", -2, "said", group="phobia")]),
              applies="situational", takes_subject=True),
    Hindrance("Obese", "Obeso", None,
              ("Size +1, up to 3, and so Toughness +1. −1 Pace, and a running die a step lower. Strength counts a step "
               "lower against armor's minimum (T22).",
               "Tamaño +1, hasta 3, y por tanto resistencia +1. −1 al paso, y un paso menos en el dado de carrera. Su "
               "Fuerza cuenta un paso menos frente al mínimo de una armadura (T22)."),
              [add("build", 1), add("pace", -1), step("running_die", -1), step("armor_strength", -1)],
              excludes=("Brawny",)),
    Hindrance("Small", "Pequeño", None,
              ("Size −1, but not below −1. Toughness −1 even then.",
               "Tamaño −1, sin bajar de −1. Resistencia −1 en cualquier caso."),
              [_SMALL]),
    Hindrance("Slow", "Cojo", None,
              ("−1 Pace, and a running die a step lower. If major, −2 Pace, and −2 to Athletics and to oppose it.",
               "−1 al paso, y un paso menos en el dado de carrera. Si es mayor, −2 al paso, y −2 a Atletismo y a "
               "resistirlo."),
              _by_level([add("pace", -1), *_LIMP], [add("pace athletics", -2), *_LIMP, _SLOW_TO_OPPOSE]),
              also=("Lento",), excludes=("Fleet-Footed",)),
    Hindrance("Suspicious", "Suspicaz", None,
              ("If major, whoever Supports them rolls at −2.", "Si es mayor, quien le apoye tira con −2."),
              _by_level([], [add("support_from_others", -2)])),
    Hindrance("Thin Skinned", "Sensible", None,
              ("−2, or −4 if major, to oppose Taunt.", "−2, o −4 si es mayor, a resistir Provocar."),
              _by_level([add("oppose", -2, "against:taunt")], [add("oppose", -4, "against:taunt")])),
    Hindrance("Tongue-Tied", "Apocado", None,
              ("−1 to Intimidation, Performance, Persuasion and Taunt, unless the roll is `wordless`.",
               "−1 a Intimidar, Interpretar, Persuadir y Provocar, salvo que sea sin palabras (`wordless`)."),
              [add("intimidation performance persuasion taunt", -1, "not:wordless")], only_major=True),
    Hindrance("Ugly", "Feo", None,
              ("−1, or −2 if major, to Persuasion.", "−1, o −2 si es mayor, a Persuadir."),
              _by_level([add("persuasion", -1)], [add("persuasion", -2)]), also=("Fea", "Fee")),
    Hindrance("Yellow", "Cobarde", None,
              ("−2 to Fear checks, and to oppose Intimidation.", "−2 a las tiradas de miedo, y a resistir Intimidar."),
              [add("fear", -2), add("oppose", -2, "against:intimidation")], also=("Timid",), only_major=True),
    Hindrance("Young", "Joven", None,
              ("+1 starting Benny. If major, +2 (?), and it includes Small.",
               "+1 Bennie inicial. Si es mayor, +2 (?), e incluye Pequeño."),
              _by_level([add("starting_bennies", 1)], [add("starting_bennies", 2), _SMALL])),
)
# fmt: on

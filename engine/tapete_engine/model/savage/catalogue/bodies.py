"""Abilities that say what a creature is made of, and what harms it."""

from tapete_engine.model.savage.catalogue.abilities import Ability
from tapete_engine.model.savage.catalogue.parameters import mentions, modifier, natural_weapon, says_more, sources
from tapete_engine.model.savage.catalogue.rows import Detail
from tapete_engine.model.savage.effects import Effect, add, grant
from tapete_engine.model.savage.harms import harm_traits_in
from tapete_engine.model.savage.weapon import SavageWeapon

_GARGANTUAN = (grant("heavy_armor"), grant("heavy_attacks"))
# A poisoned blade still cuts them.
_LIFELESS = (
    add("ignored_wounds", 1),
    *(grant("unharmed", when=f"harm:{source} not:melee not:ranged") for source in ("poison", "disease")),
)
_NOT_A_BLADE = "not:area not:unarmed not:harm:blunt not:harm:fire not:harm:cold not:harm:acid not:harm:electricity"
_RESISTING = "roll oppose resist resist_power evade"


def _is_gargantuan(detail: Detail) -> bool:
    return mentions(detail, "gargantu")


def _size(detail: Detail) -> list[Effect]:
    return [add("base_size", detail.number(), group="size"), *(_GARGANTUAN if _is_gargantuan(detail) else ())]


def _stomp(_: Detail) -> SavageWeapon:
    return natural_weapon(Detail(), "Stomp", "Str", area=True, traits=["stomp"])


def _armor(detail: Detail) -> list[Effect]:
    heavy = [grant("heavy_armor")] if mentions(detail, "heavy", "pesad") else []
    return [add("armor", max(0, detail.number())), *heavy]


def _environmental(detail: Detail, sign: int) -> list[Effect]:
    group = "environment"
    return [
        add(_RESISTING, 4 * sign, "said", group=group),
        *(add(_RESISTING, 4 * sign, source, group=group) for source in sources(detail)),
        *(add("damage_against", -4 * sign, source, group=group) for source in sources(detail)),
    ]


def _weakness(detail: Detail) -> list[Effect]:
    more = modifier(detail, default=0 if says_more(detail) else 4)
    return [
        *(grant("weakness", when=source) for source in sources(detail)),
        *(add("damage_against", more, source, group="weakness") for source in sources(detail) if more > 0),
    ]


def _fast_regeneration(detail: Detail) -> list[Effect]:
    exceptions = harm_traits_in(detail.text)
    return [grant("regenerates"), *(grant("lasting_wounds", when=f"harm:{source}") for source in exceptions)]


def _swarm(detail: Detail) -> list[Effect]:
    return [
        add("parry", 2),
        add("recover", 2, "trait:spirit"),
        *(grant("unharmed", when=f"{attack} {_NOT_A_BLADE}") for attack in ("melee", "ranged")),
        *(grant("unharmed", when=f"harm:{source} not:area") for source in ("slashing", "piercing")),
        grant("engulfs", 1 if mentions(detail, "small", "peque") else 3 if mentions(detail, "large", "grande") else 2),
        *([grant("splits")] if mentions(detail, "split", "divi") else []),
    ]


# fmt: off
ROWS = (
    Ability("Armor", "Armadura", None,
            ("`Armor +2`: that much armor on every location.", "`Armadura +2`: esa armadura en todo el cuerpo."),
            _armor, also=("Armour", "Natural Armor", "Armadura natural")),
    Ability("Construct", "Constructo", None,
            ("+2 to recover from Shaken, and ignores 1 point of wound penalty. Does not breathe; poison and disease "
             "do nothing. Repair mends it in place of Healing, however old the wound, and rest does not (?).",
             "+2 para salir del aturdimiento, e ignora 1 punto de penalización por heridas. No respira ni le afectan "
             "venenos o enfermedades. Se arregla con Reparar y no con Medicina, sin plazo, y no sana sola (?)."),
            [add("recover", 2, "trait:spirit"), *_LIFELESS, grant("mended_by_repair")]),
    Ability("Elemental", "Elemental", None,
            ("Called shots add no damage, and it ignores 1 point of wound penalty. Does not breathe; poison and "
             "disease do nothing.",
             "Los ataques apuntados no le hacen más daño, e ignora 1 punto de penalización por heridas. No respira ni "
             "le afectan venenos o enfermedades."),
            [grant("no_vital_spots"), *_LIFELESS]),
    Ability("Environmental Resistance", "Resistencia medioambiental", None,
            ("`Environmental Resistance (Cold)`: −4 damage from that source, and +4 to resist it.",
             "`Resistencia medioambiental (frío)`: −4 al daño de esa fuente, y +4 para resistirla."),
            lambda detail: _environmental(detail, 1),
            applies="situational", takes_subject=True, also=("Resistencia ambiental",)),
    Ability("Environmental Weakness", "Susceptibilidad medioambiental", None,
            ("`Environmental Weakness (Cold)`: +4 damage from that source, and −4 to resist it.",
             "`Susceptibilidad medioambiental (frío)`: +4 al daño de esa fuente, y −4 para resistirla."),
            lambda detail: _environmental(detail, -1),
            applies="situational", takes_subject=True, also=("Debilidad medioambiental", "Debilidad ambiental")),
    Ability("Ethereal", "Incorpóreo", None,
            ("Only harm with the trait `magic` affects it, and it passes through solids. While it has vanished, "
             "attacks on it are at −6 (?).",
             "Solo le afecta el daño con el rasgo `magia`, y atraviesa los sólidos. Mientras se desvanece, los "
             "ataques que recibe tienen −6 (?)."),
            [grant("unharmed", when="not:harm:magic"), grant("crosses_solids"), add("attacks_against", -6, "said")],
            applies="situational", also=("Etéreo",)),
    Ability("Fast Regeneration", "Regeneración rápida", None,
            ("`Fast Regeneration (except fire)`: a natural healing roll every round, even when incapacitated. It "
             "does not close wounds from the source named.",
             "`Regeneración rápida (salvo fuego)`: una tirada de curación natural cada ronda, incluso incapacitado. "
             "No cierra las heridas de la fuente indicada."),
            _fast_regeneration, also=("Regeneration (Fast)",)),
    Ability("Gargantuan", "Gargantuesco", None,
            ("Size 12, unless it has another. Its armor and its attacks are heavy. Its weapon `stomp` is an area "
             "attack for Strength, less each victim's Size (?).",
             "Tamaño 12, si no tiene otro. Su armadura y sus ataques son pesados. Su arma `stomp` es un ataque de "
             "área que hace su Fuerza, menos el Tamaño de cada víctima (?)."),
            [add("base_size", 12, group="size"), *_GARGANTUAN], weapon=_stomp),
    Ability("Immunity", "Inmunidad", None,
            ("`Immunity (Fire)`: that source does it no damage, and cannot Stun it (?).",
             "`Inmunidad (fuego)`: esa fuente no le hace daño ni puede conmocionarle (?)."),
            lambda detail: [grant("unharmed", when=source) for source in sources(detail)],
            applies="situational", takes_subject=True, also=("Immune", "Inmune", "Immunities", "Inmunidades")),
    Ability("Invulnerability", "Invulnerable", None,
            ("It can be Shaken, but only its Weakness wounds it.",
             "Puede quedar aturdido, pero solo le hiere su Debilidad."),
            [grant("unwounded", when="not:weakness")], applies="situational", also=("Invulnerabilidad",)),
    Ability("Size", "Tamaño", None,
            ("`Size 4`: its Size, where the sheet gives none. It adds to Toughness, and sets scale and extra wounds.",
             "`Tamaño 4`: su Tamaño, si la ficha no da otro. Se suma a la resistencia, y fija la escala y las heridas "
             "adicionales."),
            _size, takes_subject=True, weapon=lambda detail: _stomp(detail) if _is_gargantuan(detail) else None),
    Ability("Slow Regeneration", "Regeneración lenta", None,
            ("A natural healing roll every day.", "Una tirada de curación natural cada día."),
            [grant("heals_days_sooner", 4)], also=("Regeneration (Slow)",)),
    Ability("Split", "División", None,
            ("The GM is told when a wound divides this swarm.",
             "Se avisa a quien dirige cuando una herida divide este enjambre."),
            [grant("splits")]),
    Ability("Swarm", "Enjambre", None,
            ("Parry +2, and +2 to recover from Shaken. Blades and points do nothing to it; area attacks and stamping "
             "do. Unless Shaken, the action `engulf` deals 2d4 to each figure under it, against their lowest armor. "
             "With `Split`, the GM is told when a wound divides it.",
             "Parada +2, y +2 para salir del aturdimiento. Filos y puntas no le hacen nada; los ataques de área y los "
             "pisotones, sí. Si no está aturdido, la acción `engulf` hace 2d4 a cada figura que cubre, contra su peor "
             "armadura. Con `División`, se avisa a quien dirige cuando una herida lo divide."),
            _swarm, applies="map"),
    Ability("Undead", "No muerto", None,
            ("Toughness +2, and +2 to recover from Shaken. Called shots add no damage, and it ignores 1 point of "
             "wound penalty. Does not breathe; poison and disease do nothing.",
             "Resistencia +2, y +2 para salir del aturdimiento. Los ataques apuntados no le hacen más daño, e ignora 1 "
             "punto de penalización por heridas. No respira ni le afectan venenos o enfermedades."),
            [add("toughness", 2), add("recover", 2, "trait:spirit"), grant("no_vital_spots"), *_LIFELESS],
            also=("Muerto viviente",)),
    Ability("Unstoppable", "Imparable", None,
            ("After any Soak, a hit leaves 1 wound at most, unless the attacker holds a Joker or uses its Weakness.",
             "Tras absorber, un impacto le deja como mucho 1 herida, salvo que el atacante tenga un Joker o use su "
             "Debilidad."),
            [grant("one_wound_a_hit", when="not:joker not:weakness")]),
    Ability("Weakness", "Debilidad", None,
            ("`Weakness (Silver)`: that source gets past Invulnerability and Unstoppable. It does +4 damage "
             "*(ruling)*, unless a text follows: then it adds the text's bonus, if there is one.",
             "`Debilidad (plata)`: esa fuente supera Invulnerable e Imparable. Hace +4 de daño, salvo que siga un "
             "texto: entonces suma el bono que este indique, si lo hay."),
            _weakness, applies="situational", takes_subject=True),
)
# fmt: on

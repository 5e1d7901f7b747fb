"""Abilities with which a creature sees, keeps its nerve and gets about."""

from collections.abc import Callable

from tapete_engine.model.savage.catalogue.abilities import Ability
from tapete_engine.model.savage.catalogue.parameters import die_sides
from tapete_engine.model.savage.catalogue.rows import Detail
from tapete_engine.model.savage.effects import Effect, cancel, grant, step
from tapete_engine.model.savage.vocabulary import Perk


def _moves(perk: Perk, scope: str) -> Callable[[Detail], list[Effect]]:
    return lambda detail: [grant(perk), Effect(applies_to=(scope,), value=abs(detail.number()))]


# fmt: off
ROWS = (
    Ability("Aquatic", "Acuático", None,
            ("`Aquatic: Pace 10`: it swims at that Pace, or at its own, and never drowns.",
             "`Acuático: Paso 10`: nada a ese Paso, o al suyo, y nunca se ahoga."),
            _moves("swims", "swimming_pace"), applies="situational"),
    Ability("Burrow", "Excavar", None,
            ("`Burrow (20\")`: it tunnels at that Pace, or at its own, and cannot be attacked there. The action "
             "`surface` is Stealth against Notice: a win gives +2 against that foe, and a raise the Drop.",
             "`Excavar 12`: avanza bajo tierra a ese Paso, o al suyo, y allí no se le puede atacar. La acción "
             "`surface` es Sigilo contra Notar: si gana tiene +2 contra ese enemigo, y con aumento, superioridad."),
            _moves("burrows", "burrowing_pace"), applies="situational", also=("Burrowing", "Excavador")),
    Ability("Fearless", "Impávido", None,
            ("It makes no Fear checks, and Intimidation fails on it.",
             "No hace tiradas de miedo, y no se le puede intimidar."),
            [grant("fearless"), grant("cannot_lose", when="against:intimidation")], also=("Sin miedo",)),
    Ability("Flight", "Volar", None,
            ("`Flight: Pace 12`: it flies at that Pace, or at its own.",
             "`Volar: Paso 12`: vuela a ese Paso, o al suyo."),
            _moves("flies", "flying_pace"), applies="map", also=("Vuelo", "Flying")),
    Ability("Infravision", "Infravisión", None,
            ("Against a warm target, light penalties are halved.",
             "Contra un objetivo caliente, las penalizaciones por luz se reducen a la mitad."),
            [cancel("attack", points, "light", when=f"said {light}")
             for points, light in enumerate(("dim_light", "darkness", "pitch_dark"), 1)],
            applies="situational"),
    Ability("Low Light Vision", "Visión en la penumbra", None,
            ("No penalty for dim light or the dark; pitch darkness still counts.",
             "Sin penalización por penumbra ni por oscuridad; la oscuridad total sí cuenta."),
            [cancel("attack", 4, "light", when="not:pitch_dark")], also=("Visión en penumbra",)),
    Ability("Night Vision", "Visión nocturna", None,
            ("No light penalty at all (?).", "Ninguna penalización por luz (?)."),
            [cancel("attack", 6, "light")], also=("Darkvision", "Visión en la oscuridad")),
    Ability("Speed", "Velocidad", None,
            ("`Speed: d10`: its running die, where the sheet gives no other.",
             "`Velocidad: d10`: su dado de carrera, si la ficha no da otro."),
            lambda detail: [step("running_die", (die_sides(detail, 6) - 6) // 2)], takes_subject=True),
    Ability("Wall Walker", "Trepamuros", None,
            ("It climbs walls and ceilings at its full Pace, with no roll.",
             "Anda por paredes y techos a todo su Paso, sin tirar."),
            _moves("climbs", "climbing_pace"), applies="map"),
)
# fmt: on

"""Powers whose effect the GM tells. The referee rolls, charges and keeps time."""

from functools import partial

from tapete_engine.model.savage.effects import add, grant
from tapete_engine.model.savage.powers.rows import HOUR, MINUTE, STRONG, Power, Price, Sizing

Story = partial(Power, story=True)
_ARCANA = ("Detect/Conceal Arcana", "Detección/Ocultamiento arcano")
_LIGHT_DARKNESS = ("Light/Darkness", "Luz/Oscuridad")
_SOUND_SILENCE = ("Sound/Silence", "Sonido/Silencio")
_RIDER = {"rider": 1}
# By the largest Size that each allows.
_SHAPES = {-1: Price(3), 0: Price(5, "seasoned"), 2: Price(8, "veteran"), 4: Price(11, "heroic")}
_ALLIES = {
    "attendant": Price(1),
    "bodyguard": Price(3, "seasoned"),
    "sentinel": Price(5, "veteran"),
    "mirror_self": Price(7, "heroic"),
}


def _shape_price(size: int) -> Price:
    return next((price for most, price in _SHAPES.items() if size <= most), Price(15, "legendary"))


# fmt: off
ROWS = (
    Story("Barrier", "Barrera", "seasoned", 2, 1,
          ("A wall 5 squares long and 1 high, of Hardness 10.", "Un muro de 5 casillas por 1 de alto, de dureza 10."),
          rounds=5, modifiers={"harmful": 1, "hardened": 1, "larger": 1, "shaped": 2}),
    Story("Beast Friend", "Amistad animal", "novice", 1, 1,
          ("Animals follow simple orders; with a raise, even against their fears. Each costs its Size, or 1.",
           "Los animales cumplen órdenes sencillas; con aumento, aunque les asusten. Cuesta sus Tamaños, al menos 1 "
           "cada uno."),
          seconds=10 * MINUTE, more=0, modifiers=_RIDER, sizing=Sizing(1, 100, 1, Price)),
    Story("Burrow", "Cavar", "novice", 2, 1,
          ("Moves through earth at half Pace, or at full Pace with a raise, and can ambush from it.",
           "Avanza bajo tierra a medio Paso, o al suyo con aumento, y puede emboscar desde allí."),
          rounds=5, more=1, modifiers={"through_stone": 1}),
    Story("Detect Arcana", "Detección arcana", "novice", 2, 1,
          ("Sees the supernatural, and ignores 4 points of penalty for magical hiding. With a raise, all, and knows "
           "its kind.",
           "Ve lo sobrenatural, e ignora 4 puntos de penalización por ocultación mágica. Con aumento, todos, y sabe de "
           "qué tipo es."),
          rounds=5, more=1, whole=_ARCANA),
    Story("Conceal Arcana", "Ocultamiento arcano", "novice", 2, 1,
          ("−2 to detect one being or thing, or −4 with a raise (?).",
           "−2 para detectar a un ser o una cosa, o −4 con aumento (?)."),
          seconds=HOUR, more=1, modifiers={"medium": 1, "large": 2} | STRONG, whole=_ARCANA),
    Story("Disguise", "Disfraz", "seasoned", 2, 1,
          ("Passes for someone of the same Size. A doubter's Notice is at −2, or −4 with a raise.",
           "Pasa por alguien de su Tamaño. Quien sospeche tira Notar con −2, o −4 con aumento."),
          seconds=10 * MINUTE, more=1, modifiers={"other_size": 1}),
    Story("Divination", "Adivinación", "seasoned", 5, "self",
          ("After a minute, a spirit answers questions; better with a raise. Its rank and duration are unsure (?).",
           "Tras un minuto, un espíritu responde a preguntas; mejor con aumento. Su rango y duración son dudosos (?)."),
          seconds=5 * MINUTE, is_slow=True),
    Story("Elemental Manipulation", "Manipulación elemental", "novice", 1, 1,
          ("Moves or shapes an element with Strength d6, or attacks for 2d4; d8 and 3d4 with a raise.",
           "Mueve o moldea un elemento con Fuerza d6, o ataca con 2d4; d8 y 3d4 con aumento."),
          rounds=5),
    Story("Environmental Protection", "Protección medioambiental", "novice", 2, 1,
          ("At ease in one deadly environment. Damage of that kind is 4 less, or 6 with a raise.",
           "Aguanta un entorno mortal. El daño de ese tipo baja 4 puntos, o 6 con aumento."),
          lambda it: [add("damage_against", it.by_raise(-4, -6), f"harm:{it.choice}")] if it.choice else [],
          seconds=HOUR, more=1, asks="harm", also=("Protección ambiental",)),
    Story("Illusion", "Ilusión", "novice", 3, 1,
          ("A soundless image, up to a medium blast. Whoever doubts it rolls Smarts, at −2 with a raise.",
           "Una imagen muda, de hasta un área mediana. Quien dude de ella tira Astucia, con −2 si hay aumento."),
          rounds=5, modifiers={"sound": 1, "strong": 2}),
    Story("Light", "Luz", "novice", 2, 1,
          ("Lights a large blast; with a raise it may be a beam of 5 squares.",
           "Ilumina un área grande; con aumento puede ser un haz de 5 casillas."),
          seconds=10 * MINUTE, modifiers={"mobile": 1}, whole=_LIGHT_DARKNESS),
    Story("Darkness", "Oscuridad", "novice", 2, 1,
          ("A large blast is dark, or pitch dark with a raise.",
           "Un área grande queda a oscuras, o en oscuridad total con aumento."),
          seconds=10 * MINUTE, modifiers={"mobile": 1}, whole=_LIGHT_DARKNESS),
    Story("Mind Link", "Vínculo mental", "novice", 1, 1,
          ("Two willing minds talk within a mile, or five with a raise. A wound to one may Shake the others.",
           "Dos mentes hablan hasta a kilómetro y medio, u ocho con aumento. Si hieren a una, las demás pueden quedar "
           "aturdidas."),
          seconds=30 * MINUTE, more=1),
    Story("Mind Reading", "Lectura de mentes", "novice", 2, 1,
          ("Against Smarts, one true answer. The target notices, unless there is a raise.",
           "Contra Astucia, una respuesta sincera. El objetivo lo nota, salvo con aumento."),
          hostile=True, opposed_by="smarts"),
    Story("Mind Wipe", "Manipulación de recuerdos", "veteran", 3, 1,
          ("After a minute, against Smarts, erases 30 minutes of memory, or hours with a raise. One try a day.",
           "Tras un minuto, contra Astucia, borra 30 minutos de recuerdos, u horas con aumento. Un intento al día."),
          hostile=True, opposed_by="smarts", is_slow=True, modifiers={"rewrite": 1, "fast": 2}),
    Story("Object Reading", "Lectura de objetos", "seasoned", 2, "touch",
          ("A hazy view of a thing's past, or a clear one with a raise (?).",
           "Una visión borrosa del pasado de un objeto, o nítida con aumento (?).")),
    Story("Puppet", "Marioneta", "veteran", 3, 1,
          ("Against Spirit, the target obeys, short of harming self or friends. With a raise that too, but each such "
           "order gets a Spirit roll.",
           "Contra Espíritu, el objetivo obedece, salvo para dañarse o dañar a los suyos. Con aumento también eso, "
           "pero tira Espíritu ante cada orden así."),
          rounds=5, hostile=True, opposed_by="spirit", more=2),
    Story("Resurrection", "Resurrección", "heroic", 30, "touch",
          ("After 4 hours, at −8, someone dead a year at most lives, with 2 Fatigue and 3 wounds; no wounds with a "
           "raise.",
           "Tras 4 horas, con −8, revive a quien lleve muerto un año como mucho, con 2 de fatiga y 3 heridas; sin "
           "heridas con aumento."),
          is_slow=True, penalty=-8, modifiers={"long_dead": 5}),
    Story("Shape Change", "Cambio de forma", "novice", 3, "self",
          ("Becomes a creature of Size up to −1, 0, 2, 4 or 10, one for each rank. With a raise, Strength and Vigor "
           "are a step higher.",
           "Se convierte en una criatura de Tamaño hasta −1, 0, 2, 4 o 10, uno por rango. Con aumento, Fuerza y Vigor "
           "suben un dado."),
          rounds=5, sizing=Sizing(-4, 10, -1, _shape_price)),
    Story("Sound", "Sonido", "novice", 1, 5,
          ("Any sound up to a shout.", "Cualquier sonido que no pase de un grito."), whole=_SOUND_SILENCE),
    Story("Silence", "Silencio", "novice", 1, 1,
          ("Notice by ear is at −4 in or into a large blast, and fails with a raise. On persons, it costs 1 each.",
           "Notar de oído tiene −4 en un área grande o hacia ella, y falla con aumento. Sobre personas, cuesta 1 por "
           "cada una."),
          rounds=5, resisted_by="spirit", more=1, modifiers={"mobile": 1}, whole=_SOUND_SILENCE),
    Story("Speak Language", "Lenguas", "novice", 1, 1,
          ("Speaks and writes one language; with a raise, its slang too.",
           "Habla y escribe un idioma; con aumento, también su jerga."),
          seconds=10 * MINUTE, more=1),
    Story("Summon Ally", "Invocación de aliados", "novice", 1, 1,
          ("An Extra appears and acts on the caster's card. With a raise it is Resilient. Its costs are unsure (?).",
           "Aparece un extra que actúa con la carta de quien lo invoca. Con aumento es Resistente. Sus costes son "
           "dudosos (?)."),
          rounds=5, routine="summon", choices=_ALLIES, modifiers={"claws": 1, "flight": 2} | _RIDER),
    Story("Telekinesis", "Telequinesis", "seasoned", 5, 2,
          ("Strength d10 at a distance, or d12 with a raise. The unwilling oppose it with Spirit, again on each turn.",
           "Fuerza d10 a distancia, o d12 con aumento. Quien no quiera se opone con Espíritu, de nuevo en cada turno."),
          rounds=5, opposed_by="spirit"),
    Story("Teleport", "Teleportación", "seasoned", 2, 1,
          ("Moves 12 squares, or 24 with a raise, and draws no attack. −2 if the spot is unseen.",
           "Se traslada 12 casillas, o 24 con aumento, sin provocar ataques. −2 si no ve el lugar."),
          more=1, modifiers={"foe": 2}, also=("Teletransporte",)),
    Story("Wall Walker", "Trepamuros", "novice", 2, 1,
          ("Half Pace on walls and ceilings, and +4 to climb (?). With a raise, full Pace and running.",
           "Medio Paso por paredes y techos, y +4 para trepar (?). Con aumento, todo su Paso, y puede correr."),
          lambda it: [grant("climbs")] * it.raised, rounds=5, more=1),
    Story("Zombie", "Zombi", "veteran", 3, 1,
          ("A corpse obeys speech, with Smarts and Spirit d4. With a raise, one trait is a step higher.",
           "Un cadáver obedece de palabra, con Astucia y Espíritu d4. Con aumento, un rasgo sube un dado."),
          seconds=HOUR, more=1, modifiers={"armed": 1, "permanent": 0} | _RIDER, per_target_modifiers=("armed",),
          sizing=Sizing(-2, 20, 0, lambda size: Price(2 if size < 0 else 3 + size))),
)
# fmt: on

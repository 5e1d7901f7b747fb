"""Powers that are cast on foes."""

from tapete_engine.model.savage.effects import add, grant, step
from tapete_engine.model.savage.powers.rows import AREA, HOUR, STRONG, Power

BOOST_LOWER = ("Boost/Lower Trait", "Mejora/Reducción de rasgo", "Aumento/Reducción de rasgo")
SLOTH_SPEED = ("Sloth/Speed", "Lentitud/Rapidez", "Speed/Sloth")
_BLASTS = {"small": 0, "large": 1}

# fmt: off
ROWS = (
    Power("Banish", "Destierro", "veteran", 3, 1,
          ("Against Spirit, a being from another plane is Shaken and takes a wound for each raise. If that fells it, "
           "it goes home.",
           "Contra Espíritu, un ser de otro plano queda aturdido y sufre una herida por aumento. Si cae, vuelve a su "
           "plano."),
          hostile=True, opposed_by="spirit", routine="banish"),
    Power("Blast", "Explosión", "seasoned", 3, 2,
          ("2d6 damage in a medium blast, or 3d6 with a raise.", "2d6 de daño en un área mediana, o 3d6 con aumento."),
          hostile=True, damage="2d6", template="medium", modifiers=_BLASTS | {"damage": 2}),
    Power("Blind", "Ceguera", "novice", 2, 1,
          ("−2 on what needs sight, or −4 with a raise. Vigor shakes off 2 points, or all with a raise.",
           "−2 a lo que exija ver, o −4 con aumento. Una tirada de Vigor quita 2 puntos, o todos con aumento."),
          lambda it: [add("by_sight", it.by_raise(-2, -4)), add("attack", it.by_raise(-2, -4), "melee")],
          hostile=True, shaken_off_by="vigor", eases=True, modifiers=AREA | STRONG),
    Power("Bolt", "Proyectil", "novice", 1, 2,
          ("2d6 damage, or 3d6 with a raise. Cover and light count.",
           "2d6 de daño, o 3d6 con aumento. Cuentan la cobertura y la luz."),
          hostile=True, damage="2d6", modifiers={"damage": 2}),
    Power("Burst", "Chorro", "novice", 2, "cone",
          ("2d6 damage in a cone, or 3d6 with a raise.", "2d6 de daño en un cono, o 3d6 con aumento."),
          hostile=True, damage="2d6", template="cone", modifiers={"damage": 2}),
    Power("Confusion", "Confusión", "novice", 1, 1,
          ("All in a medium blast are Distracted, or all Vulnerable; both with a raise (?).",
           "Todos los de un área mediana quedan distraídos, o todos vulnerables; ambas cosas con aumento (?)."),
          hostile=True, template="medium", routine="confuse", modifiers=_BLASTS,
          choices=dict.fromkeys(("distracted", "vulnerable"))),
    Power("Dispel", "Disipación", "seasoned", 1, 1,
          ("Against the other's casting skill, at −2 across backgrounds, one power ends. With a raise its bearer is "
           "Distracted (?).",
           "Contra la habilidad arcana del otro, con −2 si su trasfondo es distinto, un poder termina. Con aumento, su "
           "portador queda distraído (?)."),
          routine="dispel", asks="power", modifiers={"item": 1, "all_powers": 3}, also=("Disipar",)),
    Power("Drain Power Points", "Drenaje de puntos de poder", "veteran", 2, 1,
          ("Against Spirit, at −2 across backgrounds, the target loses 1d6 points. With a raise the caster gains them.",
           "Contra Espíritu, con −2 si su trasfondo es distinto, el objetivo pierde 1d6 puntos. Con aumento, los gana "
           "quien lo lanza."),
          hostile=True, opposed_by="spirit", routine="drain"),
    Power("Empathy", "Empatía", "novice", 1, 1,
          ("Against Spirit, +1 to Intimidation, Performance, Persuasion, Riding and Taunt on the target, or +2 with a "
           "raise.",
           "Contra Espíritu, +1 a Intimidar, Interpretar, Persuadir, Cabalgar y Provocar con el objetivo, o +2 con "
           "aumento."),
          lambda it: [add("intimidation performance persuasion riding taunt", it.by_raise(1, 2), "foe_is_source")],
          rounds=5, hostile=True, opposed_by="spirit", routine="empathy", more=1),
    Power("Entangle", "Captura", "novice", 2, 1,
          ("Entangled, or Bound with a raise, until an escape against 4 or the bonds are cut: Hardness 8 (?).",
           "Aferrado, o inmovilizado con aumento, hasta que escape contra 4 o se corten las ataduras: dureza 8 (?)."),
          hostile=True, conditions=("entangled",), raise_conditions=("bound",), modifiers=AREA | {"tough": 1},
          also=("Enmarañar",)),
    Power("Fear", "Miedo", "novice", 2, 1,
          ("A Fear check against terror. With a raise it is at −2, and the table at +2.",
           "Una tirada de miedo, de las de terror. Con aumento tiene −2, y la tabla +2."),
          hostile=True, routine="frighten", modifiers=AREA),
    Power("Havoc", "Empujón", "novice", 2, 1,
          ("All in a medium blast or a cone are Distracted, and roll Strength or are thrown 2d6 squares. A wall does "
           "2d4, non-lethal.",
           "Todos los de un área mediana o un cono quedan distraídos, y tiran Fuerza o salen despedidos 2d6 casillas. "
           "Un muro causa 2d4, no letal."),
          hostile=True, template="medium", routine="hurl", modifiers={"cone": 0, "large": 1} | STRONG),
    Power("Lower Trait", "Reducción de rasgo", "novice", 3, 1,
          ("A trait is a step lower, or two with a raise. Spirit shakes off a step, or all with a raise.",
           "Un rasgo baja un dado, o dos con aumento. Una tirada de Espíritu recupera uno, o todos con aumento."),
          lambda it: [step(it.choice, it.by_raise(-1, -2))],
          hostile=True, shaken_off_by="spirit", eases=True, asks="trait", modifiers=STRONG, whole=BOOST_LOWER),
    Power("Sloth", "Lentitud", "seasoned", 2, 1,
          ("Movement is halved until Spirit shakes it off. With a raise, moving takes an action.",
           "Se mueve la mitad hasta que se libre con Espíritu. Con aumento, moverse le cuesta una acción."),
          lambda it: [grant("half_speed"), *[grant("moving_is_action")] * it.raised],
          hostile=True, shaken_off_by="spirit", modifiers=AREA | STRONG, whole=SLOTH_SPEED),
    Power("Slumber", "Sueño", "seasoned", 2, 1,
          ("A Spirit roll, at −2 with a raise, or asleep. A din or a shaking gives another.",
           "Tira Espíritu, con −2 si hay aumento, o se duerme. Un estruendo o una sacudida le dan otra tirada."),
          seconds=HOUR, hostile=True, resisted_by="spirit", conditions=("unconscious",), modifiers=AREA),
    Power("Stun", "Conmoción", "novice", 2, 1,
          ("A Vigor roll, at −2 with a raise, or Stunned.", "Tira Vigor, con −2 si hay aumento, o queda conmocionado."),
          hostile=True, resisted_by="vigor", conditions=("stunned",), modifiers=AREA),
)
# fmt: on

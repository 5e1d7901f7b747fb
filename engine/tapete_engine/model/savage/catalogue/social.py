"""Edges for dealing with people, and for Tests and Support."""

from tapete_engine.model.savage.catalogue.rows import Edge, Needs, needs
from tapete_engine.model.savage.effects import add, free_reroll, grant

_STRONG_WILLED = (add("oppose", 2, "in_test trait:smarts"), add("oppose", 2, "in_test trait:spirit"))

# fmt: off
ROWS = (
    Edge("Bolster", "Animar", needs(spirit="d8"),
         ("Winning a Test also lifts Distracted or Vulnerable from one ally.",
          "Al ganar un truco, un aliado deja de estar distraído o vulnerable."),
         [grant("bolsters")]),
    Edge("Common Bond", "Vínculo", Needs(traits={"spirit": "d8"}, wild_card=True),
         ("The action `give_benny` hands a Benny to anyone in contact.",
          "Con la acción `give_benny` cede un Bennie a alguien con quien esté en contacto."),
         [grant("shares_bennies")]),
    Edge("Connections", "Conexiones", needs(),
         ("One favor a chapter from the group that it names.", "Un favor por capítulo del grupo que indica."),
         applies="story", takes_subject=True, repeatable=True),
    Edge("Feint", "Finta", needs(fighting="d8"),
         ("Their Fighting Test is opposed by Smarts when that is the foe's lower die, or when they say so.",
          "Su truco de Pelear se enfrenta a Astucia si es el dado más bajo del rival, o si así lo elige."),
         [grant("tests_smarts", when="trait:fighting")]),
    Edge("Humiliate", "Humillar", needs(taunt="d8"),
         ("A free reroll of a Taunt Test.", "Repite gratis un truco de Provocar."),
         [free_reroll("test", "trait:taunt")]),
    Edge("Killer Instinct", "Instinto asesino", needs("seasoned"),
         ("A free reroll of a Test that they start. Its requirement is unsure (?).",
          "Repite gratis un truco que inicie. Su requisito es dudoso (?)."),
         [free_reroll("test")]),
    Edge("Menacing", "Amenazador", Needs(any_edge=("Bloodthirsty", "Mean", "Ruthless", "Ugly")),
         ("+2 to Intimidation.", "+2 a Intimidar."),
         [add("intimidation", 2)]),
    Edge("Provoke", "Ofuscar", needs(taunt="d6"),
         ("Once a turn, a Taunt Test won with a raise also puts the foe at −2 against everybody else, until a Joker, "
          "another's Provoke or the fight's end.",
          "Una vez por turno, un truco de Provocar ganado con aumento deja además al rival a −2 contra los demás, "
          "hasta que salga un Joker, lo ofusque otro o acabe el combate."),
         [grant("provokes", when="trait:taunt")]),
    Edge("Rabble-Rouser", "Demagogo", needs("seasoned", spirit="d8"),
         ("Once a turn, one Taunt or Intimidation Test covers the foes in a medium blast, who each resist alone.",
          "Una vez por turno, un truco de Provocar o Intimidar alcanza a los rivales de un área mediana, que resisten "
          "por separado."),
         [grant("tests_a_crowd", when="trait:taunt"), grant("tests_a_crowd", when="trait:intimidation")],
         applies="map"),
    Edge("Reliable", "Responsable", needs(spirit="d8"),
         ("A free reroll of Support.", "Repite gratis una tirada de apoyo."),
         [free_reroll("support")]),
    Edge("Retort", "Replicar", needs(taunt="d6"),
         ("Beating a Taunt or Intimidation Test by a raise makes its author Distracted.",
          "Si supera con aumento un truco de Provocar o Intimidar, su autor queda distraído."),
         [grant("retorts", when="against:taunt"), grant("retorts", when="against:intimidation")]),
    Edge("Streetwise", "Callejear", needs(smarts="d6"),
         ("In the underworld, +2 to Common Knowledge, and to Persuasion or Intimidation for its favors or news.",
          "En los bajos fondos, +2 a Conocimientos generales, y a Persuadir o Intimidar para lograr favores o noticias."
          ),
         [add("common_knowledge persuasion intimidation", 2, "said")], applies="situational"),
    Edge("Strong Willed", "Fuerza de voluntad", needs(spirit="d8"),
         ("+2 when Smarts or Spirit opposes a Test.", "+2 al resistir un truco con Astucia o Espíritu."),
         _STRONG_WILLED),
    Edge("Iron Will", "Voluntad de hierro", needs("seasoned", "Strong Willed", "Brave"),
         ("As Strong Willed, and +2 to resist or throw off a power, not added to Brave. Its requirement is unsure (?).",
          "Como Fuerza de voluntad, y +2 a resistir o librarse de un poder, que no se suma a Osado. Su requisito es "
          "dudoso (?)."),
         [*_STRONG_WILLED, add("resist_power", 2, group="resolve"), add("fear", 2, "power", group="resolve")],
         replaces=("Strong Willed",)),
    Edge("Work the Room", "Voz potente", needs(spirit="d8"),
         ("Once a turn, Support by Persuasion or Performance rolls a die for each of 2 allies.",
          "Una vez por turno, al apoyar con Persuadir o Interpretar tira un dado para cada uno de 2 aliados."),
         [grant("supported_allies", 2, "trait:persuasion"), grant("supported_allies", 2, "trait:performance")]),
    Edge("Work the Crowd", "Voz muy potente", needs("seasoned", "Work the Room"),
         ("As Work the Room, for 3 allies (?).", "Como Voz potente, para 3 aliados (?)."),
         [grant("supported_allies", 3, "trait:persuasion"), grant("supported_allies", 3, "trait:performance")],
         replaces=("Work the Room",)),
)
# fmt: on

"""The words of a stat block, in English and Spanish, as patterns over `plain` text."""

import re

SECTIONS = {
    "abilities": "special abilities|special ability|racial abilities|abilities|capacidades especiales"
    "|habilidades especiales|aptitudes especiales|capacidades raciales|capacidades",
    "attributes": "attributes|atributos|caracteristicas",
    "skills": "skills|habilidades",
    # With no number, `Velocidad` is the ability.
    "pace": r"pace|paso|movimiento|velocidad(?=\s?:?\s?[0-9])",
    "parry": "parry|parada",
    "toughness": "toughness|dureza|resistencia",
    "edges": "edges|hindrances|ventajas|desventajas|complicaciones",
    "gear": "gear|equipment|weapons|equipo|equipamiento|armas",
    "power_points": "power points|puntos de poder|puntos de magia",
    "powers": "powers|poderes",
    "bennies": "bennies|benis",
    # Kept as notes. They are listed so that they end the section before them even in the middle of a line.
    "other": "charisma|carisma|languages|idiomas|cybertech|cyberware|ciberimplantes|strain|street cred"
    "|treasure|tesoro|rank|rango|advances|avances|notes|notas|description|descripcion",
}
NUMBERED = ("pace", "parry", "toughness")
LABEL = "|".join(f"(?P<{name}>{words})" for name, words in SECTIONS.items()).replace(" ", r"\s")

ATTRIBUTE_WORDS = {
    "agility": "agility|agilidad|agi|agl|ag",
    "smarts": "smarts|astucia|sma|smt|ast|sm",
    "spirit": "spirit|espiritu|spi|spr|esp|sp",
    "strength": "strength|fuerza|str|fue|st",
    "vigor": "vigor|vigour|vig|vi",
}
ATTRIBUTE = re.compile("|".join(f"(?P<{name}>{words})" for name, words in ATTRIBUTE_WORDS.items()))
DIE = r"(?<![a-z0-9])1?d(?P<sides>[0-9]{1,3})(?:\s?(?P<plus>[+-]\s?[0-9]{1,2}))?(?![a-z0-9])"
_WILD_CARD = r"\b(?:(?:npc|pnj) )?(?:wild[ -]?card|comodin|carta salvaje|wc)(?: (?:npc|pnj))?\b"
WILD_CARD = re.compile(rf"[(\[]? ?{_WILD_CARD} ?[)\]]?|[★☆♠\U0001f0cf]")
SAYS_WILD_CARD = re.compile(rf"(?:(?:type|tipo): )?(?:{WILD_CARD.pattern})(?:: (?!no\b|false).*)?")
EXTRA = re.compile(r"[(\[] ?extras? ?[)\]]| - extra$")
HEADING = "\x01"
"""Starts a heading's line. Tidying has removed any that the file had."""
ASTERISK = "\u2731"
"""Stands for one beside a name, which would otherwise be taken for markup."""

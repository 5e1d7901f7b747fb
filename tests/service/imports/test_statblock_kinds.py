"""The ways in which real bestiaries write things, a kind at a time."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapete_engine.model.either import Rules
from tapete_engine.savage.stats import derived
from tapete_engine.table.state import TableState
from tapete_service.imports import read_file
from tapete_service.imports.files import reading_of

TRAITS = "Attributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d8\n"
ALL_EDGES = TableState(rules=Rules(all_edges=True))


def read(text):
    return read_file(text.encode())


def one(rest):
    (sheet,) = read(f"Rat\n{TRAITS}{rest}").sheets
    return sheet


def able(*abilities):
    return one("Special Abilities:\n" + "\n".join(f"• {ability}" for ability in abilities))


def has(model, **fields):
    assert {name: getattr(model, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("ability", "name", "damage"),
    [
        ("Bite: Str.", "Bite", "Str"),
        ("Bite: Str", "Bite", "Str"),
        ("Peck: Str+1.", "Peck", "Str+1"),
        ("Peck: Str. It goes for the eyes.", "Peck", "Str"),
        ("Tail: Str–2; knocks over.", "Tail", "Str-2"),
        ("Mordisco: Fuerza.", "Mordisco", "Str"),
        ("Pinzas: FUE + 2", "Pinzas", "Str+2"),
        ("Claws (Str+d6)", "Claws", "Str+d6"),
        ("Claws Str+d6, AP 1", "Claws", "Str+d6"),
        ("Claws - Str+d6, AP 1", "Claws", "Str+d6"),
        ("Tusks: It tears at its foes for Str+d8 damage.", "Tusks", "Str+d8"),
        ("Sting: 1d6", "Sting", "d6"),
    ],
)
def test_a_natural_attack_is_a_weapon(ability, name, damage):
    sheet = able(ability)
    assert ([(weapon.name, weapon.damage) for weapon in sheet.weapons], sheet.edges) == ([(name, damage)], ())


@pytest.mark.parametrize(
    "line",
    [
        "Botín: 1d4",
        "TPC: 2d6 (manada)",
        "Gear: Rope\nCordura: 2d6",
        "Gear: coins (2d6), potions (1d4)",
        "Linked attribute: Str",
        "Special Abilities:\n• Number appearing: 2d6\n• Susto: 1d8\n• Mighty: Strength +2",
        "Special Abilities:\n• Sneak Attack: It adds 1d6 damage from behind.",
    ],
)
def test_dice_that_count_something_else_are_no_weapon(line):
    sheet = one(line)
    assert (sheet.weapons, line.rpartition(": ")[2] in sheet.notes) == ((), True)


@pytest.mark.parametrize(
    ("legend", "title"),
    [
        ("Los seres con el símbolo ☾ son comodines.", "Reina ☾"),
        ("Wild Cards are marked with a ⚜.", "⚜ Reina"),
        ("Wild Cards are marked with a ⚜.", "Rei⚜na"),
        ("† = Wild Card", "Reina (†)"),
        ("Los marcados con &#35; son\ncomodines.", "Reina &#35;"),
        ("An asterisk marks a Wild Card.", "Reina*"),
        ("The icon \ue001 denotes a Wild Card.", "\ue001 Reina"),
        ("", "![Wild Card](joker.png) Reina"),
    ],
)
def test_a_wild_card_is_marked_with_the_books_own_symbol(legend, title):
    queen, drone = read(f"# Book\n\n{legend}\n\n## {title}\n\n{TRAITS}\n## Drone\n\n{TRAITS}").sheets
    assert (queen.name, queen.wild_card, drone.wild_card) == ("Reina", True, False)


def test_a_symbol_that_nothing_explains_is_reported():
    (sheet,), warnings = read(f"Reina ☾\n{TRAITS}")
    assert (sheet.name, sheet.wild_card, "☾" in warnings[0]) == ("Reina", False, True)


@pytest.mark.parametrize(
    ("ability", "armor"),
    [
        ("Armadura de placas: +2", 2),
        ("Armadura quitinosa +4: Como un cangrejo.", 4),
        ("Thick Hide: Armor +2.", 2),
        ("Scales (+3 Armor)", 3),
        ("Caparazón: +2", 2),
        ("Stony skin: Its skin grants +2 Armor.", 2),
        ("Armor piercing +2: Its teeth are long.", 0),
        ("Fireproof hide: +4 Armor against fire.", 0),
        ("Chameleon skin: +2 to Stealth.", 0),
    ],
)
def test_armor_under_its_own_name_counts_once(ability, armor):
    sheet = able(ability)
    assert [derived(state, sheet).toughness for state in (TableState(), ALL_EDGES)] == [6 + armor] * 2


def test_tagged_abilities():
    sheet = one("Special Abilities:\n@a Clay +2\n@w Gaze: 1d8\n@e Hardy: stout\n@h Slow\n@sa Fearless: unmoved")
    assert (sheet.armor, sheet.weapons[0].damage, sheet.edges) == (2, "d8", ("Hardy", "Slow", "Fearless"))


@pytest.mark.parametrize("line", ["TG 10(1) PR 5 PC 7", "Pac 7 | Par 5 | Tgh 10 (1)", "Paso: 7, Par: 5, Dur: 10(1)"])
@pytest.mark.parametrize(
    "layout", ["{name}\n{line}\n{traits}", "{name}\n{traits}{line}\n", "\n{name}\n{line}\n{traits}"]
)
def test_shorthand_above_or_below_the_attributes(line, layout):
    traits = "Agi d6 Sma d4 Spi d8 Str d12 Vig d10\n"
    sheets, warnings = read("".join(layout.format(name=name, line=line, traits=traits) for name in ("Brute", "Ogre")))
    found = [(sheet.name, sheet.toughness, sheet.armor, sheet.parry, sheet.pace) for sheet in sheets]
    assert (found, warnings) == ([("Brute", 10, 1, 5, 7), ("Ogre", 10, 1, 5, 7)], ())


@pytest.mark.parametrize(
    "separator", ["==page==", "--- Page {} ---", "[p. {}]", "Página {}", "{}", "<<<>>>", "%%NEXT%%", "Marsh Book {}"]
)
def test_what_separates_pages_is_no_name(separator):
    names = ["Mud imp", "Reed hag", "Bog cat", "Eel"]
    pages = (f"{separator.format(n)}\n{name}\n\nIt lurks.\n\n{TRAITS}Pace: 6\n\n" for n, name in enumerate(names))
    sheets = read("".join(pages).replace("[p. ", "[page ")).sheets
    assert [(sheet.name, sheet.notes) for sheet in sheets] == [(name, "It lurks.") for name in names]


@pytest.mark.parametrize(
    "skills", ["d6, Notice d8, Fighting d10", "d6 Notice d8, Fighting d10", "Notice d8, d6, Fighting d10"]
)
def test_a_stray_die_is_reported_and_shifts_nothing(skills):
    (sheet,), warnings = read(f"Rat\n{TRAITS}Skills: {skills}")
    assert (sheet.skills, '"d6"' in warnings[0]) == ({"notice": "d8", "fighting": "d10"}, True)


@pytest.mark.parametrize(
    "line",
    [
        "Agility 8, Smarts 6, Spirit 6, Strength 6, Vigor 6",
        "Agility d8, Wits d6, Spirit d6, Strength d6, Vigor d6",
        "Agility d8, Smarts d6, Spirit d6, Strength d6 (d10 in rage), Vigor d6",
        "Agility d8/d10, Smarts d6, Spirit d6, Strength d6, Vigor d6",
        "Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d6, Luck d8",
        "Agility d8, Smarts d6, Spirit d6, Strength d14, Vigor d6",
        "Agility d8, Smarts —, Spirit d6, Strength d6, Vigor d6",
    ],
)
def test_attributes_that_are_not_all_understood_are_reported(line):
    sheets, warnings = read(f"Rat\n{TRAITS}\nBat\nAttributes: {line}")
    assert ([sheet.name for sheet in sheets], {warning[:4] for warning in warnings}) == (["Rat", "Bat"], {"Bat:"})


TABLES = """# Nessa
## Attributes
| Attribute | Die |
|---|---|
| Agility | **d10** |
| Smarts | d6 |
| Spirit | d8 |
| Strength | d6 |
| Vigor | d8 |
## Derived statistics
| Stat | Value |
|---|---|
| Parry | 6 |
## Skills
| Skill | Attribute | Die |
|---|---|---|
| Fighting | Agility | d8 |
| Notice* (Smarts) | | d6 |
## Edges & Hindrances
| Edge | Effect |
|---|---|
| Quick | Redraws low cards, always |
| Block | +1 Parry |
## Weapons
| Weapon | Range | Damage | AP | Notes |
|---|---|---|---|---|
| Pistol | 12/24/48 | 2d6 | 1 | — |
| Pike | — | Str+d8 | — | Reach 2 |
"""


def in_tags(text, opening, closing):
    def row(line):
        cells = "".join(f"[td]{cell.strip()}[/td]" for cell in line[1:-1].split("|"))
        return f"[tr]{cells}[/tr]".replace("[", opening).replace("]", closing)

    return "\n".join(row(line) if line[0] == "|" else line for line in text.splitlines() if "---" not in line)


@pytest.mark.parametrize("text", [TABLES, in_tags(TABLES, "[", "]"), in_tags(TABLES, "<", ">")], ids=range(3))
def test_a_sheet_made_of_tables(text):
    (sheet,), warnings = read(text)
    has(sheet, name="Nessa", parry=6, skills={"fighting": "d8", "notice": "d6"}, edges=("Quick", "Block"))
    has(sheet.weapons[0], name="Pistol", damage="2d6", range=(12, 24, 48), ap=1)
    has(sheet.weapons[1], name="Pike", damage="Str+d8", reach=2)
    assert (sheet.attributes.agility, sheet.attributes.vigor, warnings) == ("d10", "d8", ())


def test_a_table_with_a_creature_on_each_row():
    rows = "| Rat | d8 | d4 | d6 | d4 | d6 | d6 | 5 |\n| Ox | d4 | d4 | d6 | d12 | d10 | d4 | 9 (1) |"
    rat, ox = read(f"| Name | Agi | Sma | Spi | Str | Vig | Fighting | Toughness |\n|-|-|\n{rows}").sheets
    assert (rat.name, rat.skills, ox.attributes.strength, ox.armor) == ("Rat", {"fighting": "d6"}, "d12", 1)


@pytest.mark.parametrize(
    ("gear", "fields"),
    [
        ("javelin (3/6/12, Str+d6)", {"attack_skill": "athletics", "melee": False}),
        ("javelin (3/6/12, Str+d6)\nSkills: Throwing d10", {"attack_skill": "throwing"}),
        ("jabalina (3/6/12, FUE+d6)\nHabilidades: Lanzar d10", {"attack_skill": "lanzar"}),
        ("frag (5/10/20, 3d6, MBT, thrown)", {"attack_skill": "athletics", "template": "medium"}),
        ("bote (5/10/20, 3d6, arrojadiza, plantilla de área pequeña)", {"thrown": True, "template": "small"}),
        ("3 grenades (5/10/20, 3d6, LBT)", {"thrown": True, "quantity": 3, "name": "grenades", "template": "large"}),
        ("grenade launcher (24/48/96, 4d8, MBT)", {"attack_skill": "shooting"}),
        ("composite bow (12/24/48, Str+d6)", {"attack_skill": "shooting"}),
        ("spear x2 (Str+d6, Reach 1, Range 3/6/12)", {"melee": True, "reach": 1, "quantity": 2}),
        ("coach gun (Range 12/24/48, Damage 1–3d6, RoF 1)", {"damage": "1-3d6", "range": (12, 24, 48)}),
        ("escopeta de dos cañones (12/24/48, 3d6/2d6/1d6)", {"damage": "1-3d6", "double_barreled": True}),
        ("maul (Str+d10, Min Str d10, two hands)", {"min_strength": "d10", "damage": "Str+d10"}),
        ("alabarda (FUE+d8, Alcance 1, FUE mín. d8)", {"min_strength": "d8", "reach": 1}),
        ("rifle (24/48/96, 2d8, 3RB, Snapfire)", {"three_round_burst": True, "snapfire": True}),
        ("flamer (Cone Template, 3d6)", {"template": "cone", "damage": "3d6"}),
        ("silver knife (Str+d4)", {"traits": ("silver",)}),
        (".45 pistol (12/24/48, 2d6+1)", {"quantity": None}),
        ("Ruger — 10/20/40, 2d4, AP 1, Shots 9, rope", {"name": "Ruger", "damage": "2d4", "ap": 1, "ammo": 9}),
        ("club (Str+1)", {"damage": "Str+1"}),
        ("rifle láser (24/48/96, 2d6, CdF 3, 30 disparos)", {"rof": 3, "ammo": 30}),
        ("revolver (12/24/48, 2d6+1 Shots 6)", {"damage": "2d6+1", "ammo": 6}),
        ("repeater (12/24/48, 2d6, 3 shots a round)", {"ammo": None}),
    ],
)
def test_how_a_weapon_is_used(gear, fields):
    (weapon,) = one(f"Gear: {gear}").weapons
    has(weapon, **fields)


@pytest.mark.parametrize(
    ("ability", "harm"),
    [
        ("Fiery Breath: 2d10 damage in a cone.", "fire"),
        ("Breath Weapon: All under a Cone Template evade or suffer 2d10 acid damage.", "acid"),
        ("Aliento helado: 2d10 de daño de frío.", "cold"),
        ("Frost breath: 2d10", "cold"),
    ],
)
def test_a_breath_is_one_cone_with_or_without_all_edges(ability, harm):
    sheet = able(ability)
    (weapon,) = sheet.weapons
    has(weapon, id="breath", damage="2d10", template="cone", skill="athletics", traits=(harm,))
    assert (derived(ALL_EDGES, sheet).natural_weapons, len(derived(ALL_EDGES, sheet).applied_edges)) == ((), 1)


@pytest.mark.parametrize("ability", ["Horns: Str+d6", "Cuernos: FUE+d6", "Tentacles (4): Str+d6"])
def test_a_limb_with_a_rule_keeps_it_and_is_one_weapon(ability):
    effective = derived(ALL_EDGES, sheet := able(ability))
    assert (len(sheet.weapons), effective.natural_weapons, len(effective.applied_edges)) == (1, (), 1)


@pytest.mark.parametrize(
    ("ability", "entry"),
    [
        ("Flight: It flies at Pace 12, and never lands.", "Flight (12)"),
        ("Fear: Those who see it make a check at -2.", "Fear (-2)"),
        ("Fear (-2): It is dreadful.", "Fear (-2)"),
        ("Poison (-4): Its venom is lethal.", "Poison (-4): lethal"),
        ("Inmunidad: No le afectan el fuego ni el frío.", "Inmunidad (fuego, frío)"),
        ("Immunity: Only silver harms it.", "Immunity"),
        ("Weakness (Sunlight): It cannot leave its cave by day.", "Weakness (Sunlight): +0"),
        ("Fast Regeneration: It heals all but the wounds of fire.", "Fast Regeneration (fire)"),
        ("Swarm: Scores of small rats, under a Medium Blast Template.", "Swarm"),
        ("Swarm: Rats, under a Large Blast Template.", "Swarm (Large)"),
        ("Undead: +2 Toughness.", "Undead"),
    ],
)
def test_an_ability_keeps_its_parameters_and_not_its_prose(ability, entry):
    assert able(ability).edges == (entry,)


def test_nothing_printed_counts_twice():
    sheet = one(
        "Pace: 8 (d8); Parry: 7; Toughness: 16 (2)\nEdges: Block, Fleet-Footed\nGear: shield (+1 Parry)\n"
        "Special Abilities:\n• Hide: Armor +2\n• Undead\n• Tamaño grande (6)"
    )
    for state in (TableState(), ALL_EDGES):
        has(derived(state, sheet), pace=8, running_die="d8", parry=7, toughness=16, armor=2, size=6)


@pytest.mark.parametrize(
    "text",
    [
        "Powers: Bolt (fire), boost/lower Trait, and healing. Power Points: 15",
        "Powers (15 PP): Bolt (fire), boost/lower Trait, healing",
        "Powers: Bolt (fire), boost/lower Trait, healing (15 PP)",
        "Powers:\n• Bolt (fire): a dart, hot\n• boost/lower Trait\n• healing\nPower Points: 15/15",
        "Special Abilities:\n• Spells: It has 15 Power Points and knows Bolt (fire), boost/lower Trait and healing.",
        "Special Abilities:\n• Powers: Bolt (fire), boost/lower Trait, healing\n• Power Points: 15",
    ],
)
def test_powers_and_their_points(text):
    sheet = one(text)
    assert [power.name for power in sheet.powers] == ["Bolt", "boost/lower Trait", "healing"]
    assert (sheet.powers[0].trappings, sheet.power_points, sheet.max_power_points) == (("fire",), 15, 15)
    assert sheet.edges == ()


def test_abilities_go_on_after_the_powers_among_them():
    assert able("Powers: bolt", "Hardy", "Fearless: unmoved").edges == ("Hardy", "Fearless")


def test_gear_becomes_items_and_money():
    sheet = one("Gear: plate (+4, Min Str d10), 3 torches, 50 feet of rope, arrows (20), lamp (dented), $1,250.50")
    items = [(item.name, item.quantity, item.state) for item in sheet.items]
    assert items[:4] == [
        ("plate", 1, "equipped"),
        ("torches", 3, "stowed"),
        ("50 feet of rope", 1, "stowed"),
        ("arrows", 20, "stowed"),
    ]
    has(sheet, money=1250.5, armor=4, armor_min_strength=("d10",))
    has(sheet.items[4], name="lamp", notes="dented")


def test_what_no_field_holds_is_listed():
    text = f"Rat\n{TRAITS}Gear: rifle (24/48/96, 2d8, +1 Shooting), revolver, rope, charm (+1 Notice)\nGrit: +2"
    assert reading_of(text.encode()).unapplied == (("rifle: +1 Shooting", "revolver", "charm (+1 Notice)", "Grit: +2"),)


def test_a_character_builders_labels():
    sheet = one("Armor: mail (+3), helmet (+3)\nCurrent Wealth: $140\nArcane Background: Magic (p148)\nAdvances: 5")
    has(sheet, armor=3, money=140, edges=("Arcane Background (Magic)",), advances=5)


def test_a_size_needs_no_colon_before_its_prose():
    has(
        able("Tamaño +7 Entre siete y ocho metros de altura, o algo más si le da por ponerse de puntillas."),
        size=7,
        edges=(),
    )


def test_two_armors_that_disagree_are_reported():
    assert "armor 14" in read(f"Rat\n{TRAITS}Toughness: 18 (14)\nSpecial Abilities:\n• Armor +4").warnings[0]


@pytest.mark.parametrize("name", ["Ñu", "刽爸丁涟", "Reina “la Coja” – 3º"])
def test_a_short_text_in_utf_8_is_not_taken_for_another_encoding(name):
    assert read(f"Name: {name}\n{TRAITS}").sheets[0].name == name


PIECES = ["\nGear: ", "\nPowers: ", "\nSpecial Abilities:\n• ", "\n• ", "\n|", "|", "(", ")", ", ", ": ", "@w ", "@a "]
WORDS = [
    "Bite",
    "Breath",
    "Horns",
    "Armor +999",
    "Size 99",
    "Flight",
    "Str",
    "2d6",
    "1-3d6",
    "3/6/12",
    "x0",
    "$9",
    "TG 1",
]


@given(st.lists(st.sampled_from([*PIECES, *WORDS, " ", "\n"]) | st.text(max_size=3), max_size=30))
def test_any_mixture_gives_sheets_that_the_engine_can_work_out(parts):
    for sheet in read(f"Rat\n{TRAITS}{''.join(parts)}").sheets:
        assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet
        assert derived(ALL_EDGES, sheet).max_wounds >= 0


def test_the_words_of_the_tables_own_spanish():
    sheet = one(
        "Velocidad: 8; Resistencia: 7\nPuntos de magia: 10\nCapacidades especiales:\n• Velocidad: Corre con d10."
    )
    has(sheet, pace=8, toughness=7, power_points=10, edges=("Velocidad (d10)",))

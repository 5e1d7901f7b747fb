"""Varied sheets, options and settings of both games, as JSON, drawn from a seeded generator."""


def _names(listed):
    return [name.strip() for name in listed.split(",")]


APPLIED_EDGES = _names("""
    Command, Command Presence, Hold the Line, Tactician, Natural Leader, Fervor, Inspire, Two-Fisted, Two-Gun Kid,
    Ambidiestro, Frenesí, Improved Frenzy, Quick, Temple, Improved Level Headed, Hesitant, Luck, Great Luck, Bad Luck,
    Elan, Combat Reflexes, Nerves of Steel, Improved Nerves of Steel, Hard to Kill, Iron Jaw, Hardy, Resilient,
    Very Resilient, Rock and Roll, Steady Hands, Dodge, Block, Improved Block, Fanatic
""")
# Real sheets list these. They are kept as written and change nothing, unless a table asks for that.
OTHER_EDGES = _names("""
    Alertness, Alerta, Arcane Background (Magic), Arcane Resistance, Attractive, Berserk, Brave, Brawny, Fornido, Brute,
    Charismatic, Fast Healer, Fleet-Footed, Pies ligeros, Brawler, Bruiser, Calculating, Counterattack, Dead Shot,
    Improved Dodge, Double Tap, Extraction, Feint, First Strike, Free Runner, Giant Killer, Harder to Kill,
    Killer Instinct, Marksman, Puntería, Martial Artist, Martial Warrior, Mighty Blow, No Mercy, Rapid Fire, Sweep,
    Trademark Weapon (sword), Ace, Acrobat, Combat Acrobat, Assassin, Jack-of-All-Trades, Soldier, Thief, Woodsman,
    Bolster, Humiliate, Menacing, Provoke, Reliable, Retort, Strong Willed, Work the Room, Champion, Danger Sense,
    Healer, Professional (Fighting), Tough as Nails, Weapon Master, Master of Arms, Anemic, Bad Eyes (Major), Blind,
    Clueless, Clumsy, Elderly, Hard of Hearing (Minor), Mean, Obese, One Arm, One Eye, Slow (Major), Small,
    Thin Skinned, Ugly (Major), Young (Minor), Armor +2, Construct, Elemental, Ethereal, Incorpóreo, Fear (-2),
    Fearless, Flight, Immunity (Fire), Infravision, Invulnerability, Low Light Vision, Night Vision, Pack Tactics,
    Paralysis, Poison (-2), Pounce, Fast Regeneration, Size 4, Tamaño -1, Stun, Swarm, Undead, No muerto, Unstoppable,
    Weakness (Head), Loyal, Goblinoid
""")
SAVAGE_ATTRIBUTES = _names("agility, smarts, spirit, strength, vigor")
SKILLS = _names("athletics, fighting, shooting, notice, stealth, persuasion, taunt, healing, driving, battle, survival")
SPECIAL_ATTRIBUTES = _names("strength, perception, endurance, charisma, intelligence, agility, luck")
BANDS = _names("close, near, far, extreme")
SAVAGE_WEAPONS = (
    {"id": "sword", "name": "Sword", "damage": "Str+d8", "parry": 1},
    {"id": "maul", "damage": "Str+d10+1", "ap": 2, "two_handed": True, "heavy": True},
    {"id": "rifle", "damage": "2d6+1", "ap": 1, "range": [12, 24, 48], "rof": 3, "ammo": 40},
    {"id": "shotgun", "damage": "3d6", "range": [6, 12, 24], "ammo": 4, "shot": True, "state": "holstered"},
    {"id": "grenade", "damage": "3d6", "range": [5, 10, 20], "thrown": True, "area": True},
    {"id": "javelin", "damage": "Str+d6", "range": [3, 6, 12]},
)
_DICE = _names("d4, d6, d6, d8, d8, d10, d12, d12+2")
_CONDITIONS = _names("shaken, distracted, vulnerable, prone, stunned, entangled, defending, aiming, on fire")
_INJURIES = _names("broken, battered, busted, leg, scar, blinded, brain_damage")
_SCOPES = _names("traits, notice, attack, damage, melee_damage, soak, recover, maneuver, parry, toughness, pace")
_TAGS = _names("""
    Rango cercano, area, auto, Atroz, volley, knockdown, bolt, lever, scarce, reload, unstable, short, light, precise,
    burn 2, poison 3, disintegrate, heavy 1, silent, Rusty
""")


def some(random, share, **fields):
    """Each field with that chance. A list gives one of its values."""
    chosen = {name: value for name, value in fields.items() if random.random() < share}
    return {name: random.choice(value) if isinstance(value, list) else value for name, value in chosen.items()}


def savage_sheet(random, name, **fields):
    skills = dict.fromkeys(["fighting", "shooting", *random.sample(SKILLS, 6)])
    modifier = {"source": random.choice(OTHER_EDGES), "value": 2, "applies_to": [random.choice(_SCOPES)]}
    return {
        "id": name,
        "name": name.title(),
        "wild_card": random.random() < 0.6,
        "attributes": {attribute: random.choice(_DICE) for attribute in SAVAGE_ATTRIBUTES},
        "skills": {skill: random.choice(_DICE) for skill in skills},
        "edges": random.sample(APPLIED_EDGES, 4) + random.sample(OTHER_EDGES, 8),
        "weapons": random.sample(SAVAGE_WEAPONS, 2),
        **some(random, 0.4, armor=[1, 2, 4], orders=[{"preset": "prudent"}, {"preset": "heroic"}], bennies=[0, 1, 5]),
        **some(random, 0.15, size=[-1, 1, 4], shield=1, toughness=[5, 9], parry=7, fatigue=1, modifiers=(modifier,)),
        **some(random, 0.1, scale=["small", "large"], armor_at={"head": 3}, military_rank="sergeant", advances=9),
        **fields,
    }


def battered_sheet(random, name, **fields):
    harm = some(random, 0.25, conditions=(random.choice(_CONDITIONS),), injuries=(random.choice(_INJURIES),))
    sheet = savage_sheet(random, name, **harm, **fields)
    return sheet | (some(random, 0.4, wounds=[1, 2, 3]) if sheet["wild_card"] else {})


def vehicle(random, name, **fields):
    return {
        "id": name,
        "name": name.title(),
        "toughness": random.randint(7, 14),
        "top_speed": random.choice([40, 90, 200]),
        **some(random, 0.4, armor=2, handling=[-1, 1], scale=["large", "huge"], cover=2, safety_dice=1),
        **some(random, 0.15, wounds=[1, 2], heavy_armor=True, skill=["boating", "piloting"]),
        **fields,
    }


def savage_rules(random):
    settings = some(random, 0.1, gritty_damage=False, kill_order=False, fanatics=False, starting_bennies=2)
    return some(random, 0.3, preset="standard") | settings


def attack_options(random, weapon):
    options = some(random, 0.15, modifier=[-2, 2, 4], light=["dim", "dark"], damage_modifier=3, off_hand=True)
    if not weapon.get("area"):
        options |= some(random, 0.2, called_shot=["head", "arm", "leg", "eye"])
    if not weapon.get("range"):
        return options | some(random, 0.3, wild_attack=True)
    return options | some(random, 0.6 * (weapon.get("rof", 1) > 1), rof=[2, 3]) | some(random, 0.1, bipod=True)


def special_sheet(random, name, **fields):
    gun = {"id": "gun", "damage": "2d6+2", "skill": "guns", "ammo": 6, "capacity": 6, "tags": random.sample(_TAGS, 4)}
    blade = {"id": "blade", "damage": "d8+1", "tags": random.sample(_TAGS[-9:], 2), "state": "stowed"}
    modifier = {"source": "Perk", "value": 1, "applies_to": [random.choice(["checks", "attack", "damage", "dr"])]}
    return {
        "id": name,
        "name": name.title(),
        "system": "special",
        "max_hp": random.randint(12, 40),
        "attributes": {attribute: random.randint(-1, 3) for attribute in SPECIAL_ATTRIBUTES},
        "weapons": [gun, blade],
        "items": [{"id": "stimpak", "quantity": 2, "consumable": True, "heals": "2d6", "cures": ["poisoned"]}],
        **some(random, 0.5, dr=[1, 3], skills=("guns",), orders=[{"preset": "prudent"}, {"preset": "heroic"}]),
        **some(random, 0.2, modifiers=(modifier,), talents=("Dual Wield", "Toughness"), conditions=("inspired",)),
        **fields,
    }


def special_rules(random):
    menu = ("A slip", {"name": "A graze", "damage": 3}, {"name": "A burst", "ammo": 2, "worse": True})
    return some(random, 0.4, cost_menu=menu, overheating=["ask", "never"], critical_damage="2d6", action_points=4)


def check_options(random):
    return some(random, 0.2, advantage=True, disadvantage=True, modifier=[-1, 2, 4], use_skill=[True, False])

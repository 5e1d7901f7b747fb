"""Plays a seeded game through the API alone, by taking up the agenda's offers and meddling as a GM does.

A `table` has `open(opening)`, `seat(name, role, characters)`, `send(seat, method, path, body)`, which returns the
reply's JSON, and `look(path, **query)`, which reads as the GM. Any request may be refused.
"""

from tapete_engine.model.savage.catalogue import EDGES
from tapete_engine.model.savage.powers import POWERS
from tests.support.casters import a_casting
from tests.support.random_maps import a_map, a_mob_order, a_square, an_aim
from tests.support.random_scenes import WithScenes
from tests.support.random_sheets import (
    BANDS,
    SAVAGE_WEAPONS,
    SKILLS,
    SPECIAL_ATTRIBUTES,
    attack_options,
    check_options,
    savage_rules,
    savage_sheet,
    some,
    special_rules,
    special_sheet,
    vehicle,
)

PLAYERS = {"ana": ["eva", "max"], "bea": ["lin"]}
HEROES = [hero for heroes in PLAYERS.values() for hero in heroes]
MOB = ["ork-1", "ork-2", "ork-3"]
BOSS, SNIPER = "boss", "sniper"
EVERYONE = [*HEROES, *MOB, BOSS, SNIPER]


def seat_of(character):
    return next((seat for seat, heroes in PLAYERS.items() if character in heroes), "gm")


class Game:
    """Three heroes against a mob, a boss whose numbers are secret, and a hidden sniper."""

    def __init__(self, table, random):
        self.table, self.random = table, random

    def set_up(self):
        self.table.open({"name": "Test", "settings": {"deadline_seconds": 86_400}, **self.opening()})
        for sheet in self.sheets():
            self.post("/characters", sheet)
        for seat, heroes in PLAYERS.items():
            self.table.seat(seat, "player", heroes)
        self.table.seat("watcher", "spectator", [])
        self.begin()
        self.set_up_at = self.table.look("")["seq"]

    def move(self):
        view, luck = self.table.look(""), self.random.random()
        acting = [
            character
            for encounter in view["encounters"]
            for one in encounter["combatants"]
            if [one["id"]] == encounter["acting"][-1:]
            for character in one["characters"]
        ]
        self.view, self.up = view, self.random.choice(acting or EVERYONE)
        if view["decisions"] and luck < 0.8:
            self.answer(self.random.choice(view["decisions"]))
        elif luck < 0.3:
            self.attack(self.up)
        elif luck < 0.6:
            self.take_up_an_offer(self.up)
        elif luck < 0.72 and acting:
            self.act(self.up, "end_turn")
        else:
            self.random.choice(self.meddlings())()

    def post(self, path, body=None, by="gm"):
        return self.table.send(by, "POST", path, body)

    def act(self, character, action, **fields):
        return self.post("/actions", {"action": action, "character": character, **fields}, seat_of(character))

    def rule(self, action, **fields):
        return self.post("/rulings", {"action": action, **fields})

    def edit(self, character, **changes):
        return self.table.send("gm", "PATCH", f"/characters/{character}", changes)

    def anyone(self):
        return self.random.choice(EVERYONE)

    def foes_of(self, character, count):
        return self.random.sample([*MOB, BOSS] if character in HEROES else HEROES, count)

    def answer(self, decision):
        option = self.random.choice(decision["options"])
        taken = {"characters": {"characters": ["lin"]}, "text": {"text": "A favor"}}.get(option["takes"], {})
        self.post(f"/decisions/{decision['id']}", {"option": option["id"], **taken}, seat_of(decision["character"]))

    def take_up_an_offer(self, character):
        agendas = self.table.look("/agenda", character=character).get("characters", [])
        kinds = {}
        for offer in (offer for agenda in agendas for offer in agenda["offers"]):
            request = offer["request"]
            kinds.setdefault(request.get("action") or request.get("maneuver") or offer["route"], []).append(offer)
        if kinds:
            offer = self.random.choice(kinds[self.random.choice(sorted(kinds))])
            request = offer["request"]
            if request.get("action") in ("give", "drop", "pick_up") and request.get("item"):
                # Whoever is handed a whole pile rightly learns its size, which twin tables keep different.
                request = request | {"quantity": 1}
            # The GM's offers may name those whom a player does not know of.
            self.post(f"/{offer['route']}", request, seat_of(character))

    def attack(self, character):
        if character in self.view["characters"]:
            body = self.an_attack(character) | some(self.random, 0.4, end_turn=True)
            self.post("/resolve-attack", body, seat_of(character))

    def plan(self, character):
        if character in self.view["characters"]:
            step = {"resolve_attack": self.an_attack(character), "fallback_targets": [{"character": "max"}]}
            self.table.send(seat_of(character), "PUT", f"/characters/{character}/plan", {"steps": [step]})

    def roll(self, character, **fields):
        self.post("/roll", self.a_roll(character) | fields, seat_of(character))

    def undo(self):
        if self.view["seq"] > self.set_up_at + 60:
            self.post("/undo")

    def meddlings(self):
        who, choice = self.anyone(), self.random.choice
        notes = [note["id"] for note in self.view["notes"]]
        condition = {"name": choice(["prone", "poisoned", "cursed"]), "value": 3, "until": self.view["clock"] + 30}
        return [
            self.undo,
            lambda: self.post("/amend", {"changes": {"options": {"modifier": 4}}}),
            lambda: self.plan(who),
            lambda: self.roll(who),
            lambda: self.roll(who, visibility=choice(["whisper", "gm"])),
            lambda: self.post("/roll", {"notation": "2d6!+1 luck", "character": who}, seat_of(who)),
            lambda: self.post("/apply-damage", {"target": who, "damage": choice([6, 14, "4d6"])}),
            lambda: self.rule("set_condition", character=who, condition=condition),
            lambda: self.rule("set_modifier", character=who, source="Blessing", value=choice([0, 1])),
            lambda: self.rule("advance_clock", seconds=40),
            lambda: self.rule("set_counter", name="Warp", value=choice([1, 2, None])),
            lambda: self.rule("close_note", note=choice(notes or ["none"]), text="So be it"),
            lambda: self.table.send("gm", "DELETE", f"/encounters/fight/combatants/{choice([*MOB, SNIPER])}", None),
            lambda: self.post("/encounters/fight/combatants", {"combatants": [choice([*MOB, SNIPER])]}),
        ]


class SavageFight(Game):
    def opening(self):
        return {"rules": savage_rules(self.random)}

    def sheets(self):
        def sheet(name, **fields):
            return savage_sheet(self.random, name, **{"wild_card": True, **fields})

        led = {"leaders": {BOSS: 2, SNIPER: 3}, "wild_card": False, "bennies": 0}
        yield from (sheet(hero, player=True, max_power_points=10, leaders={"eva": 3}) for hero in HEROES)
        yield sheet(BOSS, secret_stats=True)
        yield sheet(SNIPER, hidden=True)
        yield from (sheet(ork, **led) for ork in MOB)

    def begin(self):
        self.post("/encounters", {"id": "fight", "combatants": EVERYONE})

    def an_attack(self, character):
        weapon = self.random.choice(self.view["characters"][character]["weapons"])
        first, *others = self.foes_of(character, 3)
        scene = some(self.random, 0.25, cover=2, distance=[2, 5], may_evade=True, adjacent_allies=(others[1],))
        targets = [{"character": first, **scene}, *[{"character": others[0]}] * bool(weapon["range"])]
        options = attack_options(self.random, weapon) | some(self.random, 0.2, actions=2)
        return {"attacker": character, "weapon": weapon["id"], "targets": targets, "options": options}

    def a_roll(self, character):
        own = {"character": character, "trait": self.random.choice(SKILLS)}
        if self.random.random() < 0.6:
            return own | some(self.random, 0.3, modifier=-2, modifiers=({"source": "Rain", "value": -1},))
        opponent = {"character": self.foes_of(character, 1)[0], "trait": "notice"}
        return {"kind": "opposed", "actor": own, "opponent": opponent}

    def meddlings(self):
        who, choice = self.anyone(), self.random.choice
        return [
            *super().meddlings(),
            lambda: self.rule("set_condition", character=who, condition=choice(["shaken", "stunned"])),
            lambda: self.rule("apply_fatigue", character=who),
            lambda: self.rule("award_bennies", characters=choice([[], [who]])),
            lambda: self.rule("next_round", encounter="fight"),
            lambda: self.act(self.up, "lead", followers={choice(HEROES): choice([2, 8])}),
            lambda: self.act(who, "nominate", nominee="eva", text="Brave"),
            lambda: self.act(who, "spend_benny", use=choice(["new_card", "power_points"])),
        ]


class SavageEdgeFight(SavageFight):
    """With `all_edges`, and sheets drawn from the whole catalogue."""

    def opening(self):
        return {"rules": savage_rules(self.random) | {"all_edges": True}}

    def sheets(self):
        for sheet in super().sheets():
            yield sheet | {"edges": self.random.sample(sorted(EDGES), 25)}


class SavageCoven(SavageFight):
    """Everybody with a name casts."""

    def opening(self):
        return {"rules": savage_rules(self.random) | {"all_edges": True, "backlash_counter": "Warp"}}

    def sheets(self):
        for sheet in super().sheets():
            arcane = {
                "powers": ["Bolt", *self.random.sample(sorted(POWERS), 5)],
                "power_points": 60,
                "max_power_points": 60,
            }
            yield sheet if sheet["id"] in MOB else sheet | arcane | {"skills": {"psionics": "d10"}}

    def attack(self, character):
        if "powers" not in self.view["characters"].get(character, {}):
            super().attack(character)
        else:
            known = [one["name"] for one in self.view["characters"][character]["powers"]]
            casting = a_casting(self.random, character, [*HEROES, *MOB, BOSS], known=known)
            self.post("/cast", casting, seat_of(character))

    def take_up_an_offer(self, character):
        (self.attack if self.random.random() < 0.7 else super().take_up_an_offer)(character)


class SavageChase(SavageFight):
    def begin(self):
        turret = {**SAVAGE_WEAPONS[2], "id": "turret", "powered": True}
        for name in ("car", "truck"):
            self.post("/vehicles", vehicle(self.random, name, weapons=[turret], secret_stats=name == "truck"))
        groups = [
            {"id": "squad", "side": "guard", "position": 3, "leader": "eva", "members": ["max"], "vehicle": "car"},
            {"id": "runner", "side": "guard", "position": 2, "leader": "lin"},
            {"id": "mob", "side": "orks", "position": 3, "leader": BOSS, "members": [SNIPER], "vehicle": "truck"},
            {"id": "pack", "side": "orks", "position": 2, "leader": MOB[0], "members": MOB[1:]},
        ]
        self.post("/encounters", {"id": "fight", "chase": {"groups": groups, "increment": 2}})

    def maneuver(self):
        own, rival = self.random.choice([("squad", "mob"), ("mob", "squad"), ("pack", "runner")])
        maneuver = self.random.choice(["change_position", "drop_back", "evade", "complication", "ram", "force"])
        against = {"target_group": rival} if maneuver in ("ram", "force") else {}
        self.post("/chase-maneuver", {"group": own, "maneuver": maneuver, "force": True, **against})

    def meddlings(self):
        hit = {"vehicle": self.random.choice(["car", "truck"]), "damage": self.random.randint(10, 24)}
        return [*super().meddlings(), *[self.maneuver] * 12, *[lambda: self.post("/apply-damage", hit)] * 4]


class SavageCamp(SavageFight):
    """Between fights."""

    def begin(self):
        self.post("/vehicles", vehicle(self.random, "car"))
        self.rule("grant_advances", characters=EVERYONE, count=2)

    def meddlings(self):
        who, choice = self.anyone(), self.random.choice
        advance = choice([{"edge": "Brawny"}, {"edge": "Luck"}, {"attribute": "smarts"}, {"skills": ["shooting"]}])
        between_fights = [
            lambda: self.act(who, "advance", **advance),
            lambda: self.act(who, "heal", target=choice(HEROES), kit=choice([True, False])),
            lambda: self.act(who, "board", vehicle="car", drive=choice([True, False])),
            lambda: self.rule("advance_clock", days=6),
            lambda: self.rule("set_military_rank", character=who, military_rank=choice(["corporal", "captain"])),
            lambda: self.rule("start_chapter"),
        ]
        return super().meddlings() + 5 * between_fights


class SpecialFight(Game):
    uses_initiative = True

    def opening(self):
        return {"system": "special", "rules": special_rules(self.random)}

    def sheets(self):
        yield from (special_sheet(self.random, hero, player=True) for hero in HEROES)
        yield special_sheet(self.random, BOSS, secret_stats=True)
        yield special_sheet(self.random, SNIPER, hidden=True)
        yield from (special_sheet(self.random, raider) for raider in MOB)

    def begin(self):
        self.rule("set_task", id="hack", goal=4, hidden_goal=True, attribute="intelligence")
        self.rule("set_task", id="dig", goal=2, counts="actions")
        self.post("/encounters", {"id": "fight", "combatants": EVERYONE, "uses_initiative": self.uses_initiative})

    def an_attack(self, character):
        foes = self.foes_of(character, self.random.choice([1, 1, 1, 2]))
        targets = [{"character": foe, "band": self.random.choice(BANDS[:3])} for foe in foes]
        return {"attacker": character, "weapon": "gun", "targets": targets, "options": check_options(self.random)}

    def a_roll(self, character):
        attribute = self.random.choice(SPECIAL_ATTRIBUTES)
        return {"kind": "special", "character": character, "attribute": attribute, **check_options(self.random)}

    def meddlings(self):
        who = self.anyone()
        return [
            *super().meddlings(),
            lambda: self.rule("restore_hp", character=who, amount="3d6"),
            lambda: self.rule("name_cost", character=who, cost={"name": "A fall", "condition": "prone"}),
            lambda: self.rule("award_xp", characters=[who]),
            lambda: self.rule("call_initiative", encounter="fight"),
        ]


class SpecialBrawl(SpecialFight):
    uses_initiative = False


class OnAMap:
    """The same fight, where the map says who stands how."""

    def begin(self):
        super().begin()
        self.table.send("gm", "PUT", "/encounters/fight/map", a_map(self.random, EVERYONE))

    def an_attack(self, character):
        attack = super().an_attack(character)
        foe = attack["targets"][0]["character"]
        return {"attacker": character, "weapon": attack["weapon"], **an_aim(self.random, foe)}

    def walk(self):
        for agenda in self.table.look("/agenda", character=self.up).get("characters", []):
            goal = self.random.choice([*agenda["destinations"], a_square(self.random)])
            self.act(self.up, "move", to={"x": goal["x"], "y": goal["y"]})

    def meddlings(self):
        order = a_mob_order(self.random, self.random.sample(HEROES, 2)) | {"attackers": MOB, "force": True}
        elsewhere = {"pieces": {self.anyone(): a_square(self.random)}}
        on_the_map = [
            self.walk,
            lambda: self.post("/mob-attack", order),
            lambda: self.table.send("gm", "PATCH", "/encounters/fight/map", elsewhere),
        ]
        return super().meddlings() + 6 * on_the_map


class SavageBattle(OnAMap, SavageFight):
    pass


class SpecialBattle(OnAMap, SpecialFight):
    pass


class SavageScenes(WithScenes, SavageEdgeFight):
    pass


class SpecialScenes(WithScenes, SpecialFight):
    pass


GAMES = {
    "savage-fight": SavageFight,
    "savage-edges": SavageEdgeFight,
    "savage-coven": SavageCoven,
    "savage-battle": SavageBattle,
    "savage-chase": SavageChase,
    "savage-camp": SavageCamp,
    "savage-scenes": SavageScenes,
    "special-scenes": SpecialScenes,
    "special-fight": SpecialFight,
    "special-battle": SpecialBattle,
    "special-brawl": SpecialBrawl,
}

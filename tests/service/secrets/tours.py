"""Scripted games in which every type of event befalls a hero, a boss whose numbers are secret and a hidden sniper."""

from tests.support.cast import LASGUN, boss, hero, ork, rolled, vehicle
from tests.support.maps import drawn, square
from tests.support.random_games import BOSS, EVERYONE, HEROES, MOB, SNIPER, SavageFight, SpecialFight
from tests.support.wasteland import CRITICAL, MISS, PARTIAL, SUCCESS, gun, raider, wanderer

TOURISTS = ("eva", BOSS, SNIPER)


class Tour:
    def post(self, path, body=None, by="gm"):
        reply = super().post(path, body, by)
        assert "code" not in reply, (path, body, reply)
        return reply

    def force(self, path, **body):
        return self.post(path, {"force": True, **body})

    def do(self, character, action, **fields):
        return self.force("/actions", action=action, character=character, **fields)

    def strike(self, attacker, weapon, *targets, **faces):
        listed = [{"character": one} if isinstance(one, str) else one for one in targets]
        self.force("/resolve-attack", attacker=attacker, weapon=weapon, targets=listed, faces=faces)
        self.take_defaults()

    def take_defaults(self):
        while decisions := self.table.look("")["decisions"]:
            self.post(f"/decisions/{decisions[0]['id']}", {"option": decisions[0]["default"]})

    def delete(self, path):
        assert "code" not in self.table.send("gm", "DELETE", path, None)

    def opening(self):
        return {"system": self.system}

    def begin(self):
        pass


class SavageTour(Tour, SavageFight):
    system = "savage"

    def sheets(self):
        able = {
            "bennies": 9,
            "edges": ["Tactician"],
            "max_power_points": 10,
            "max_wounds": 20,
            "injuries": [{"name": "scar", "until": 60}],
        }
        yield from (ork(name, leaders={BOSS: 2, SNIPER: 3}) for name in MOB)
        yield from (hero(name, **able) for name in HEROES)
        yield boss(BOSS, secret_stats=True, **able)
        yield boss(SNIPER, hidden=True, **able)

    def play(self):
        self.table.send("gm", "PATCH", "", {"name": "Renamed"})
        for name in ("car", "truck"):
            self.post("/vehicles", vehicle(name, weapons=[LASGUN], secret_stats=name == "truck"))
        for who in TOURISTS:
            self.between_fights(who)
        self.rule("advance_clock", days=6, faces={"vigor": [3] * 3, "vigor_wild": [5] * 3})
        self.take_defaults()
        for who in TOURISTS:
            self.edit(who, conditions=[])
        self.post(
            "/encounters", {"id": "fight", "combatants": EVERYONE, "next_cards": ["AS", "9S", "8S", "7S", "KS", "QS"]}
        )
        for who in TOURISTS:
            self.take_defaults()
            self.do(who, "hold")
        for who in TOURISTS:
            self.in_a_fight(who)
        self.on_a_map()
        self.with_every_edge()
        self.rule("next_round", encounter="fight", next_cards=["JOKER"])
        self.rule("next_round", encounter="fight")
        self.delete(f"/encounters/fight/combatants/{SNIPER}")
        self.delete("/encounters/fight")
        self.in_a_chase()
        self.rule("start_chapter")
        self.rule("set_counter", name="Warp", value=2)
        self.in_a_scene()
        self.with_players_sheets()

    def with_players_sheets(self):
        actor = {"name": "Nix", "type": "character", "system": {"attributes": {"vigor": {"die": {"sides": 8}}}}}
        for answer in ("decline", "accept"):
            self.post("/submitted-sheets", actor, by="ana")
            self.post(f"/submitted-sheets/{self.table.look('')['submitted_sheets'][0]['id']}/{answer}")
        for who in TOURISTS:
            self.post(f"/import?character={who}", actor | {"name": who, "type": "npc"})

    def in_a_scene(self):
        self.rule("set_dice_table", name="Perils", rows=["Frost", "Whispers"])
        for who in TOURISTS:
            self.post("/roll", {"dice_table": "Perils", "character": who})
        for visibility in ("all", "whisper", "gm"):
            self.rule(
                "call_roll", characters=TOURISTS, trait="notice", label=f"Where is {SNIPER}?", visibility=visibility
            )
            self.take_defaults()
            self.rule("close_roll_call", call=self.table.look("")["roll_calls"][0]["id"])
        self.table.send("gm", "PATCH", "", {"rules": {"all_edges": True}})
        for who in TOURISTS:
            self.edit(who, conditions=[], orders={"reroll": "never"})
            fails = {"resist": [1], "resist_wild": [2], "fear": [15]}
            self.rule("call_fear", characters=[who], source=SNIPER, label=f"{who} sees it", modifier=-2, faces=fails)
            self.rule("call_fear", characters=["max"], source=who, label=f"{who} howls")
            self.take_defaults()
            self.edit(who, edges={"-": "Fearless"})
            self.rule("call_fear", characters=[who])
        self.rule("start_chapter", new_adventure=True)
        for who in TOURISTS:
            self.edit(who, conditions=[], wounds=0)
        self.delete("/encounters/fight")
        lock = {"id": "lock", "characters": TOURISTS, "next_cards": ["KS", "QS", "JS"]}
        self.rule("set_dramatic_task", rounds=2, goal=50, hidden_goal=True, **lock)
        self.delete(f"/encounters/{self.table.look('')['tasks'][0]['encounter']}")
        self.rule("set_dramatic_task", **lock)
        for who in TOURISTS:
            self.do(who, "attempt_task", task="lock", skill="athletics", faces=rolled(7))
            self.take_defaults()
        self.rule("next_round", encounter=self.table.look("")["tasks"][0]["encounter"])
        self.take_defaults()
        self.rule("end_task", task="lock")
        self.table.send("gm", "PATCH", "", {"rules": {"all_edges": False}})

    def between_fights(self, who):
        self.rule("grant_advances", characters=[who])
        self.do(who, "advance", edge="Luck")
        self.rule("set_military_rank", character=who, military_rank="corporal")
        self.rule("apply_fatigue", character=who)
        self.rule("set_condition", character=who, condition={"name": "cursed"})
        self.do(who, "spend_benny", use="power_points")
        self.do("max", "nominate", nominee=who)
        self.rule("close_note", note=self.table.look("")["notes"][0]["id"], text="Well done")
        self.do(who, "lead", followers={"max": 2, BOSS: 4})
        self.do(who, "board", vehicle="car")
        self.do(who, "board")
        self.rule("award_money", characters=[who], money=20)
        self.edit(who, items=[{"id": "rations", "quantity": 3}])
        self.do(who, "give", target="max", item="rations", quantity=1, money=5)
        self.do(who, "drop", item="rations", quantity=1)
        self.force("/roll", character=who, notation="2d6", label=f"{who} looks about")
        self.post("/messages", {"character": who, "text": f"I am {who}"})
        self.post("/messages", {"text": f"Beware of {who}", "visibility": "whisper"})
        self.edit(who, meta={"token": who})
        self.force(
            "/apply-damage", target=who, damage=13, orders={"soak": "always"}, faces={"soak": [4], "soak_wild": [2]}
        )
        self.take_defaults()

    def in_a_fight(self, who):
        self.take_defaults()
        self.strike(who, "lasgun", {"character": "max", "adjacent_allies": [MOB[0]]}, **rolled(7, damage=[2, 2]))
        self.strike(who, "grenade", "lin", **rolled(2))
        self.strike("lin", "sword", who, **rolled(7, damage=[5, 5]))
        self.do(who, "grapple", target="lin", faces=rolled(7, opposed=[2], opposed_wild=[2]))
        self.take_defaults()
        self.do(who, "run")
        self.table.send("gm", "PUT", f"/characters/{who}/plan", {"steps": []})
        self.post("/undo")

    def on_a_map(self):
        field = drawn("E.B.S... ........ .LM...#. ......#O", E="eva", B=BOSS, S=SNIPER, L="lin", M="max", O=MOB[0])
        self.table.send("gm", "PUT", "/encounters/fight/map", field)
        for column, who in zip((0, 2, 4), TOURISTS, strict=True):
            self.table.send("gm", "PATCH", "/encounters/fight/map", {"pieces": {who: square(column + 1, 0)}})
            self.do(who, "move", to=square(column + 1, 1))
            self.strike(who, "lasgun", {"character": "max", "cover": 4}, **rolled(2))
        self.force("/resolve-attack", attacker="lin", weapon="grenade", at=square(4, 1), faces=rolled(7))
        self.take_defaults()
        self.edit("max", conditions=[])
        self.force("/apply-damage", target="max", damage=13, orders={"soak": "ask"})
        self.force("/mob-attack", attackers=[BOSS, SNIPER], targets=[{"character": "max"}])
        self.take_defaults()
        self.force("/mob-attack", attackers=[BOSS, SNIPER], weapon="none", targets=[{"character": "lin"}])
        self.delete("/encounters/fight/map")

    def with_every_edge(self):
        """Chi makes the biter roll again, and the bite still paralyzes."""
        self.take_defaults()
        self.table.send("gm", "PATCH", "", {"rules": {"all_edges": True}})
        self.edit(MOB[2], edges=["Paralysis", "Bite"], conditions=[])
        for who in TOURISTS:
            self.edit(who, edges={"-": "Chi"}, conditions=[])
            bite = {"attacker": MOB[2], "weapon": "bite", "options": {"modifier": 4}, "faces": {"damage": [3, 3]}}
            self.force("/resolve-attack", targets=[{"character": who}], **bite)
            self.take_defaults()
            self.edit(who, conditions=[])
        self.table.send("gm", "PATCH", "", {"rules": {"all_edges": False}})

    def in_a_chase(self):
        groups = [
            {"id": "squad", "side": "guard", "leader": "eva", "members": [SNIPER], "vehicle": "car"},
            {"id": "mob", "side": "orks", "leader": BOSS, "vehicle": "truck"},
            {"id": "pack", "side": "orks", "leader": MOB[1]},
        ]
        self.post("/encounters", {"id": "fight", "chase": {"groups": groups}})
        self.take_defaults()
        self.force("/chase-maneuver", group="mob", maneuver="ram", target_group="squad", faces=rolled(7))
        self.take_defaults()
        self.force("/apply-damage", vehicle="truck", damage=60)
        self.take_defaults()
        self.rule("chase_to_fight", encounter="fight")
        self.delete("/vehicles/truck")


class SpecialTour(Tour, SpecialFight):
    system = "special"

    def sheets(self):
        kit = {"weapons": [gun("precise", "reload", "burn 2")], "items": [{"id": "stimpak", "heals": "d6"}]}
        yield from (wanderer(name, **kit, max_hp=500) for name in HEROES)
        yield from (raider(name) for name in MOB)
        yield wanderer(BOSS, secret_stats=True, **kit)
        yield wanderer(SNIPER, hidden=True, **kit)

    def play(self):
        self.rule("set_task", id="hack", goal=50, hidden_goal=True)
        self.post("/encounters", {"id": "fight", "combatants": EVERYONE, "uses_initiative": False})
        self.rule("call_initiative", encounter="fight", faces={"initiative": [3] * len(EVERYONE)})
        self.do(self.table.look("")["encounters"][0]["acting"][0], "other_action", text="Shouts", end_turn=True)
        for who in TOURISTS:
            self.rule("name_cost", character=who, cost={"name": "A graze", "damage": 1})
            for faces in (MISS, PARTIAL, SUCCESS, CRITICAL):
                self.strike(who, "gun", "max", check=faces)
            self.force(
                "/resolve-attack",
                attacker="lin",
                targets=[{"character": who}],
                options={"hit_location": "leg"},
                faces={"check": SUCCESS},
            )
            self.do(who, "use_item", item="stimpak")
            self.do(who, "other_action", text="Runs")
            self.force("/roll", character=who, attribute="perception", task="hack", faces={"check": SUCCESS})
        self.rule("end_task", task="hack")

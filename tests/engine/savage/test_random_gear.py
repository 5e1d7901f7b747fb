"""Random fights in which gear and money go round, and none is lost or doubled. RANDOM_GAMES=500 plays more."""

import os
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis.stateful import rule

from tapete_engine.table.gear.things import count_of
from tests.support.cast import GRENADE, SWORD
from tests.support.random_play import HEROES, ORKS, SNIPER, RandomGame

pytestmark = pytest.mark.slow

SPEAR = {"id": "spear", "damage": "Str+d6", "range": [3, 6, 12], "melee": True, "parry": 1, "quantity": 3}
ITEMS = [{"id": "rations", "quantity": 4, "consumable": True}, {"id": "rope"}]
COUNTED = ("sword", "axe", "spear", "grenade", "rations", "rope")
EVERYONE = [*HEROES, "boss", SNIPER, *ORKS]


def wealth(state):
    found = Counter(cents=sum(round(sheet.money * 100) for sheet in state.characters.values()))
    for thing in (thing for sheet in state.characters.values() for thing in sheet.gear if thing.label in COUNTED):
        found[thing.label] += count_of(thing)
    return found


def used_up(events):
    found = Counter()
    for event in events:
        if event.type == "money_changed" and event.reason == "spent":
            found["cents"] -= round(event.change * 100)
        elif event.type == "gear_changed" and (
            event.reason == "thrown" or (event.reason, event.item_name) == ("used", "rations")
        ):
            found[event.item_name] += 1
    return found


class RandomTrade(RandomGame):
    def quirks(self):
        return super().quirks() | {"weapons": [SWORD, SPEAR, GRENADE | {"quantity": 2}], "items": ITEMS, "money": 10.1}

    def start_encounter(self):
        pieces = {one: {"x": n % 4, "y": n // 4} for n, one in enumerate(EVERYONE)}
        battle_map = {"width": 6, "height": 6, "pieces": pieces} if self.random.random() < 0.5 else None
        self.table.fight({}, combatants=[*HEROES, "boss", SNIPER, {"characters": ORKS}], map=battle_map)
        send = self.table.send

        def send_and_count(command, by="gm"):
            before = wealth(self.table.state)
            send(command, by)
            events = self.table.last.events
            if not {"undone", "character_removed"} & {event.type for event in events}:
                assert wealth(self.table.state) + used_up(events) == before
            return self.table

        self.table.send = send_and_count

    @rule()
    def pass_things_round(self):
        for _ in range(6):
            who, other = self.anyone(2)
            action = self.random.choice(["give", "drop", "pick_up", "pick_up", "use_item", "equip"])
            owner = self.random.choice([who, other]) if action == "pick_up" else who
            things = self.table.state.characters[owner].gear
            dropped = [one for one in things if one.state == "dropped" and action == "pick_up"]
            if not things:
                continue
            fields = {"item": self.random.choice(dropped or things).id}
            if action in ("give", "drop", "pick_up"):
                fields["quantity"] = self.random.choice([None, 1, 2])
            if action in ("give", "pick_up"):
                fields |= {"target": other} if action == "give" else {"owner": owner}
                fields["money"] = self.random.choice([None, None, 0.1, 7.77])
            with self.may_be_refused():
                self.table.act(who, action, force=True, **fields)


TestRandomTrade = RandomTrade.TestCase
TestRandomTrade.settings = settings(
    max_examples=int(os.environ.get("RANDOM_GAMES", 3)), stateful_step_count=30, phases=["generate"]
)

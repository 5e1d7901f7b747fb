"""Random fights and chases. RANDOM_GAMES=500 plays more of them."""

import os

import pytest
from hypothesis import settings
from hypothesis.stateful import rule

from tapete_engine.referee.commands.encounters import StartEncounter
from tests.support.cast import LASGUN, vehicle
from tests.support.random_play import HEROES, ORKS, SNIPER, RandomGame

pytestmark = pytest.mark.slow

MANEUVERS = ["change_position", "drop_back", "evade", "hold_steady", "flee", "complication", "ram", "force"]


class RandomFight(RandomGame):
    def start_encounter(self):
        self.table.fight({}, combatants=[*HEROES, "boss", SNIPER, {"characters": ORKS[:5]}, {"characters": ORKS[5:]}])


class RandomChase(RandomGame):
    vehicles = (vehicle("car", weapons=[{**LASGUN, "id": "turret"}]), vehicle(scale="large"), vehicle("bike", cover=2))
    groups = (
        {"id": "squad", "side": "guard", "position": 2, "leader": "hero0", "members": HEROES[1:3], "vehicle": "car"},
        {"id": "rider", "side": "guard", "position": 2, "leader": "hero3", "mount": "ork-9"},
        {"id": "runner", "side": "guard", "position": 7, "leader": "hero4"},
        {
            "id": "mob",
            "side": "orks",
            "position": 2,
            "leader": "boss",
            "members": [SNIPER, *ORKS[:3]],
            "vehicle": "truck",
        },
        {"id": "bikes", "side": "orks", "leader": "ork-3", "members": ORKS[4:6], "vehicle": "bike", "one_each": True},
        {"id": "pack", "side": "orks", "position": 2, "leader": "ork-6", "members": ORKS[7:9]},
    )

    def start_encounter(self):
        self.table.send(StartEncounter(id="fight", chase={"groups": self.groups, "increment": 2}))

    @rule()
    def maneuver_out_of_turn(self):
        own, other = (group["id"] for group in self.random.sample(self.groups, 2))
        maneuver = self.random.choice(MANEUVERS)
        with self.may_be_refused():
            rival = other if maneuver in ("ram", "force") else None
            self.table.maneuver(own, maneuver, target_group=rival, force=True, modifier=self.random.choice([-3, 4]))

    @rule()
    def turn_into_a_fight_now_and_then(self):
        if self.random.random() < 0.1:
            with self.may_be_refused():
                self.table.rule("chase_to_fight", encounter="fight")


TestRandomFight, TestRandomChase = RandomFight.TestCase, RandomChase.TestCase
TestRandomFight.settings = TestRandomChase.settings = settings(
    max_examples=int(os.environ.get("RANDOM_GAMES", 8)), stateful_step_count=60, phases=["generate"]
)

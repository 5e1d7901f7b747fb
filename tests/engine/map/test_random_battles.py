"""Random fights on a map. RANDOM_GAMES=500 plays more of them."""

import os

import pytest
from hypothesis import settings
from hypothesis.stateful import invariant, rule

from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.maps import EditMap
from tapete_engine.referee.commands.mob import MobAttack
from tapete_engine.referee.commands.verbs import ResolveAttack
from tests.support.random_maps import a_map, a_mob_order, a_square, an_aim
from tests.support.random_play import HEROES, ORKS, SNIPER, RandomGame

pytestmark = pytest.mark.slow


class RandomBattle(RandomGame):
    def start_encounter(self):
        combatants = [*HEROES, "boss", SNIPER, {"characters": ORKS}]
        self.table.fight({}, combatants=combatants, map=a_map(self.random, list(self.table.state.characters)))

    def somebody_acting(self):
        return self.random.choice(self.table.encounter.acting_now or [self.anyone()])

    @rule()
    def go_where_the_agenda_says(self):
        """It is never refused, and costs what was said."""
        by = self.seat_of(character := self.somebody_acting())
        (agenda,) = agenda_of(self.table.state, self.table.seats[by], character).characters
        if agenda.destinations:
            goal = self.random.choice(agenda.destinations)
            self.table.act(character, "move", by, to={"x": goal.x, "y": goal.y})
            if not self.table.told("attack_declared") and not self.table.decisions:
                assert sum(one.squares for one in self.table.told("piece_moved")) == pytest.approx(
                    goal.squares, abs=0.01
                )

    @rule()
    def attack_by_the_map(self):
        attacker = self.somebody_acting()
        weapon = "axe" if attacker in ORKS else self.random.choice(["sword", "lasgun", "grenade"])
        with self.may_be_refused():
            attack = {"attacker": attacker, "weapon": weapon, **an_aim(self.random, self.anyone())}
            self.table.send(ResolveAttack.model_validate(attack), self.seat_of(attacker))

    @rule()
    def send_in_the_mob(self):
        for _ in range(7):
            if set(self.table.encounter.acting_now).isdisjoint(ORKS):
                with self.may_be_refused():
                    self.table.act(self.somebody_acting(), "end_turn")
        with self.may_be_refused():
            self.table.send(MobAttack.model_validate(a_mob_order(self.random, self.anyone(2))))

    @rule()
    def put_somebody_elsewhere(self):
        with self.may_be_refused():
            place = self.random.choice([a_square(self.random)] * 4 + [None])
            self.table.send(EditMap(encounter="fight", changes={"pieces": {self.anyone(): place}}))

    @invariant()
    def a_mob_waits_only_for_a_decision(self):
        state = self.table.state
        assert bool(state.actions) == bool(state.decisions) or len(self.table.encounter.acting) > 1


TestRandomBattle = RandomBattle.TestCase
TestRandomBattle.settings = settings(
    max_examples=int(os.environ.get("RANDOM_GAMES", 4)), stateful_step_count=50, phases=["generate"]
)
